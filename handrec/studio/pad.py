"""New records and deals, and the score pad of a table that writes down only its bids and tricks."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from handrec.engine.game import AnyGame
from handrec.engine.outcome import Outcome
from handrec.formats.text.write import write
from handrec.games import rules_for
from handrec.model.problems import RequestError, errors_in
from handrec.model.record import Deal, Figure, Figures, Head
from handrec.model.seating import ALL_SEATS, NORTH, SEATS, SIDES, VULNERABILITIES, seat_code
from handrec.model.spelling.figures import bid_words, figure_words
from handrec.model.words import Message
from handrec.pages.scoreboard import scoreboards
from handrec.studio.draft import Draft, read_draft
from handrec.studio.taps import checked, lawful, pencil_for, set_fact
from handrec.studio.text_editor import TextEditor


class PadEntry(NamedTuple):
    """One deal's figures, each by seat or side."""

    bids: Mapping[str, str]
    tricks: Mapping[str, str]  # all may be empty: a table bids long before it counts them
    adjust: Mapping[str, int]  # a side that is left out keeps what it has


def new_record(game: AnyGame, preset: str | None) -> Draft:
    """A game with a vulnerability is played in boards, and any other as a match."""
    head, vul = Head(game=game.name, rules=preset), game.vulnerability(1)
    rules_for(head)
    return read_draft("".join(write([Deal(head, running=vul is None, label="1", dealer=NORTH, vul=vul)])))


def may_go_on(draft: Draft) -> bool:
    """Whether another deal can follow the last."""
    last = draft.outcomes[-1]
    return not (last.after and last.after.over) and (last.complete or not last.deal.running)


def next_deal(draft: Draft) -> Draft:
    last = draft.outcomes[-1] if draft.outcomes else draft.outcome
    if not draft.is_text:
        raise RequestError(Message("studio/record.not_text"))
    if not may_go_on(draft):
        raise RequestError(Message("studio/record.no_next_deal", over=bool(last.after and last.after.over)))
    number = (last.deal.number or last.index) + 1
    lines = [f"deal {number}" if last.deal.running else f"board {number}"]
    if not last.deal.running:
        left_of = last.seating.left_of
        dealer = left_of(last.seating.seats[0], number - 1) if last.dealer is None else left_of(last.dealer)
        lines.append(f"dealer: {SEATS[dealer]}")
    if (vul := last.rules.game.vulnerability(number)) is not None:
        lines.append(f"vul: {VULNERABILITIES[vul]}")
    return read_draft("\n".join([draft.text.rstrip(), "", *lines, ""]))


def has_pad(draft: Draft) -> bool:
    last = draft.outcomes[-1]
    return last.rules.game.kept_on_pad and last.deal.running


def open_deal(draft: Draft) -> Draft | None:
    """The draft with the deal in hand that the pad would fill: the last if it is unfinished, or a new one."""
    last = draft.outcomes[-1]
    if not draft.is_text or not last.valid or not has_pad(draft):
        return None
    if not last.complete:
        return None if last.deal.play else Draft(draft.text, draft.outcomes, [], len(draft.outcomes) - 1)
    return next_deal(draft) if may_go_on(draft) else None


def whose_figures(outcome: Outcome, key: str) -> list[str]:
    """Whose figures a line of the pad holds: as it was written if that was by sides, or else each seat's."""
    written = [each.who or "" for each in getattr(outcome.deal, key)]
    if key == "tricks" and outcome.deal.play and not written:
        return []  # the cards say who won them
    return written if set(written) & set(SIDES) else [SEATS[seat] for seat in outcome.seating.seats]


def figures_of(outcome: Outcome, key: str) -> dict[str, str]:
    deal = outcome.deal
    if key == "tricks":
        return {each.who or "": str(each.value) for each in deal.tricks}
    spoken = {
        seat_code(each.turn.seat) or "": each.move for each in outcome.steps.spoken if each.turn.part == key
    }
    return spoken | {each.who: bid_words(each) for each in deal.bids if each.who and each.who not in spoken}


def name_of(outcome: Outcome, who: str) -> str:
    if who in SIDES:
        return side_names(outcome)[SIDES.index(who)]
    return str(Message("studio/record.player", seat=SEATS.index(who), players=outcome.deal.details().players))


def _line_of(figures: Iterable[Figure]) -> str | None:
    return ", ".join(map(figure_words, figures)) or None


def _adjusted(opened: Draft, changes: Mapping[str, int]) -> Draft:
    had = {each.who: each.value for each in opened.outcome.deal.adjust if each.value}
    sides = opened.outcome.seating.side_codes
    wanted = {who: value for who in sides if (value := changes.get(who, had.get(who)))}
    if wanted == had:
        return opened
    return set_fact(opened, "adjust", _line_of(Figure(who, value) for who, value in wanted.items()))


def _written_down(opened: Draft, entry: PadEntry) -> Draft:
    outcome, (bids, tricks, adjust) = opened.outcome, entry
    empty = [seat for seat in ALL_SEATS if seat not in outcome.seating.seats]
    if seat := [seat for seat in empty if bids[SEATS[seat]] or tricks[SEATS[seat]]]:
        raise RequestError(Message("studio/play.empty_seat", seat=seat[0]))
    for key, values in (("bids", bids), ("tricks", tricks)):
        had, whose = figures_of(outcome, key), whose_figures(outcome, key)
        is_due = key == "bids" and (outcome.steps.turn or not any(tricks.values()))
        if not any(values[who] for who in whose) and not is_due and not (key == "tricks" and had):
            continue
        if gaps := [who for who in whose if not values[who]]:
            raise RequestError(Message("studio/record.pad_gap", name=name_of(outcome, gaps[0]), key=key))
        order = [who for who in dict.fromkeys([*had, *whose]) if who in whose]
        if any(had.get(who) != values[who] for who in order):
            opened = set_fact(opened, key, ", ".join(f"{who} {values[who]}" for who in order))
    return _adjusted(opened, adjust)


def write_on_pad(draft: Draft, entry: PadEntry) -> Draft:
    opened = open_deal(draft) if draft.outcomes else None
    if not opened:
        raise RequestError(Message("studio/record.pad_closed"))
    return lawful(_written_down(opened, entry))


def _at_row(draft: Draft, row: int) -> Draft:
    if not draft.outcomes or not has_pad(draft) or row not in rows_of(draft):
        raise RequestError(Message("studio/record.no_such_row"))
    return replace(draft, place=row, way=0)


def correct(draft: Draft, row: int, entry: PadEntry) -> Draft:
    """Change an earlier deal. If its stated score or total was a slip, that is mended too."""
    return _worked_again(draft, _written_down(_at_row(draft, row), entry), mend=True)


def _start_of(outcome: Outcome) -> Head:
    """Where the `start:` that applies to this deal is written, or would be."""
    deal = outcome.deal
    heads = (deal.own, deal.match, deal.head if outcome.index == 1 or outcome.before.carried else None)
    return next(
        (each for each in heads if each and each.start), deal.head if outcome.index == 1 else deal.own
    )


def starting_row(draft: Draft, row: int | None) -> int:
    """The match's first deal, unless the one in hand states a start of its own."""
    return row if row is not None and draft.outcomes[row].deal.own.start else rows_of(draft)[0]


def set_start(draft: Draft, row: int, start: Figures) -> Draft:
    """Change the score from which the match goes on at this deal."""
    at_row = _at_row(draft, row)
    outcome = at_row.outcome
    head, start = _start_of(outcome), tuple(each for each in start if each.who in outcome.seating.side_codes)
    if row != starting_row(draft, row):
        raise RequestError(Message("studio/record.no_such_row"))
    is_needless = head is outcome.deal.head and not any(each.value or each.bags for each in start)
    pencil = pencil_for(at_row) if head is outcome.deal.own else TextEditor(draft.text, head.source)
    text = pencil.set_line(("start", 0), "start", None if is_needless else _line_of(start))
    return _worked_again(draft, checked(at_row, text))


def _worked_again(before: Draft, after: Draft, *, mend: bool = False) -> Draft:
    """Rewrite each stated score or total that rested on the old figures, or on a slip being mended."""
    text = after.text
    has_slip = mend and any(each.rule == "score" for each in errors_in(after.outcome.own_problems))
    # From the last line up, so that one reading places them all.
    for place, (was, now) in reversed(list(enumerate(zip(before.outcomes, after.outcomes, strict=True)))):
        pencil = TextEditor(text, now.deal.source)
        stated = {line.offset: key for key in ("score", "total") if (line := pencil.line((key, 0)))}
        for _, key in sorted(stated.items(), reverse=True):
            has_slipped = has_slip and (place == after.place or (place > after.place and key == "total"))
            if (figures := _worked_out(now, key)) and (has_slipped or figures != _worked_out(was, key)):
                text = TextEditor(text, now.deal.source).set_line((key, 0), key, figures)
    return lawful(after if text == after.text else checked(after, text))


def _worked_out(outcome: Outcome, key: str) -> str | None:
    if not outcome.score or not outcome.after:
        return None
    scores = outcome.rules.game.written_score(outcome.rules, outcome.score)
    return _line_of(scores if key == "score" else outcome.after.figures(outcome.seating))


def rows_of(draft: Draft) -> range:
    """The places of the last match's deals."""
    return range(scoreboards(draft.outcomes)[-1].first, len(draft.outcomes))


def side_names(outcome: Outcome) -> list[str]:
    details, sides = outcome.deal.details(), outcome.seating.sides
    teams = details.teams if outcome.seating.partners else (None,) * len(sides)
    return [
        str(Message("studio/record.side", seats=seats, team=team, players=details.players))
        for team, seats in zip(teams, sides, strict=True)
    ]
