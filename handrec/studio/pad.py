"""New records and deals, and the score pad of a table that writes down only its bids and tricks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from handrec.engine.deal import replay
from handrec.engine.game import AnyGame, AnyRules
from handrec.engine.outcome import Outcome
from handrec.engine.results import Turn
from handrec.formats.text.write import write
from handrec.games import rules_for
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head
from handrec.model.seating import ALL_SEATS, NORTH, SEATS, SIDES, VULNERABILITIES, Seat, seat_code
from handrec.model.spelling.figures import bid_words, figure_words
from handrec.model.words import Message
from handrec.pages.scoreboard import Scoreboard, scoreboards
from handrec.studio.draft import Draft, read_draft
from handrec.studio.taps import checked, lawful, set_fact
from handrec.studio.text_editor import TextEditor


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


def _open_deal(draft: Draft) -> Draft | None:
    """The draft with the deal in hand that the pad would fill: the last if it is unfinished, or a new one."""
    last = draft.outcomes[-1]
    if not draft.is_text or not last.valid or not has_pad(draft):
        return None
    if not last.complete:
        return None if last.deal.play else Draft(draft.text, draft.outcomes, [], len(draft.outcomes) - 1)
    return next_deal(draft) if may_go_on(draft) else None


def _bids_for(outcome: Outcome, seat: Seat) -> Turn | None:
    """What a player could bid, speaking first. Partners' bids are checked together once written."""
    rules = outcome.rules
    deal = Deal(outcome.deal.head, running=True, dealer=rules.seating.right_of(seat))
    return replay(deal, rules, outcome.before._replace(dealers=())).steps.turn


def _who(outcome: Outcome, key: str) -> list[str]:
    """Whose figures a line of the pad holds: as it was written if that was by sides, or else each seat's."""
    written = [each.who or "" for each in getattr(outcome.deal, key)]
    if key == "tricks" and outcome.deal.play and not written:
        return []  # the cards say who won them
    return written if set(written) & set(SIDES) else [SEATS[seat] for seat in outcome.seating.seats]


def _figures(outcome: Outcome, key: str) -> dict[str, str]:
    deal = outcome.deal
    if key == "tricks":
        return {each.who or "": str(each.value) for each in deal.tricks}
    spoken = {
        seat_code(each.turn.seat) or "": each.move for each in outcome.steps.spoken if each.turn.part == key
    }
    return spoken | {each.who: bid_words(each) for each in deal.bids if each.who and each.who not in spoken}


def _called(outcome: Outcome, who: str) -> str:
    if who in SIDES:
        return _side_names(outcome)[SIDES.index(who)]
    return str(Message("studio/record.player", seat=SEATS.index(who), players=outcome.deal.details().players))


def _written_down(opened: Draft, bids: Mapping[str, str], tricks: Mapping[str, str]) -> Draft:
    outcome = opened.outcome
    empty = [seat for seat in ALL_SEATS if seat not in outcome.seating.seats]
    if seat := [seat for seat in empty if bids[SEATS[seat]] or tricks[SEATS[seat]]]:
        raise RequestError(Message("studio/play.empty_seat", seat=seat[0]))
    for key, values in (("bids", bids), ("tricks", tricks)):
        had, whose = _figures(outcome, key), _who(outcome, key)
        is_due = key == "bids" and (outcome.steps.turn or not any(tricks.values()))
        if not any(values[who] for who in whose) and not is_due and not (key == "tricks" and had):
            continue
        if gaps := [who for who in whose if not values[who]]:
            raise RequestError(Message("studio/record.pad_gap", name=_called(outcome, gaps[0]), key=key))
        order = [who for who in dict.fromkeys([*had, *whose]) if who in whose]
        if any(had.get(who) != values[who] for who in order):
            opened = set_fact(opened, key, ", ".join(f"{who} {values[who]}" for who in order))
    return opened


def write_on_pad(draft: Draft, bids: Mapping[str, str], tricks: Mapping[str, str]) -> Draft:
    """Each is by seat or side. The tricks may all be empty: a table bids long before it counts them."""
    opened = _open_deal(draft) if draft.outcomes else None
    if not opened:
        raise RequestError(Message("studio/record.pad_closed"))
    return lawful(_written_down(opened, bids, tricks))


def correct(draft: Draft, row: int, bids: Mapping[str, str], tricks: Mapping[str, str]) -> Draft:
    """Change an earlier deal. A stated score or total that rested on its old figures is worked again."""
    if not draft.outcomes or not has_pad(draft) or row not in _rows(draft):
        raise RequestError(Message("studio/record.no_such_row"))
    after = _written_down(replace(draft, place=row, way=0), bids, tricks)
    text = after.text
    # From the last line up, so that one reading places them all.
    for was, now in reversed(list(zip(draft.outcomes, after.outcomes, strict=True))):
        pencil = TextEditor(text, now.deal.source)
        stated = {line.offset: key for key in ("score", "total") if (line := pencil.line((key, 0)))}
        for _, key in sorted(stated.items(), reverse=True):
            if (figures := _worked_out(now, key)) and figures != _worked_out(was, key):
                text = TextEditor(text, now.deal.source).set_line((key, 0), key, figures)
    return lawful(after if text == after.text else checked(after, text))


def _worked_out(outcome: Outcome, key: str) -> str | None:
    if not outcome.score or not outcome.after:
        return None
    scores = outcome.rules.game.written_score(outcome.rules, outcome.score)
    return ", ".join(map(figure_words, scores if key == "score" else outcome.after.figures(outcome.seating)))


def _rows(draft: Draft) -> range:
    """The places of the last match's deals."""
    return range(scoreboards(draft.outcomes)[-1].first, len(draft.outcomes))


def pad_view(draft: Draft, row: int | None = None) -> dict[str, Any]:
    """With the form for a `row` that is being corrected, or else for the next figures."""
    board, opened = scoreboards(draft.outcomes)[-1], _open_deal(draft)
    row = row if draft.is_text and row in _rows(draft) else None
    filling = (opened and opened.outcome) if row is None else draft.outcomes[row]
    return {
        "sides": _side_names(board.deals[0]),
        "rows": [
            _row(board, each) | {"row": place if draft.is_text else None}
            for place, each in enumerate(board.deals, board.first)
            if each.deal.bids or each.complete
        ],
        "verdict": str(_verdict(board) or (board.goal if opened else Message("studio/record.pad_closed"))),
        "target": board.deals[0].rules.written.get("target"),
        "form": _form(filling, row) if filling else None,
    }


def _verdict(board: Scoreboard) -> Message | None:
    last = next((each for each in board.deals if each.after and each.after.over), None)
    if not last or not last.after or last.after.winner is None or not last.after.total:
        return board.verdict
    side, totals = last.after.winner, last.after.total
    return Message(
        "studio/record.winners",
        name=_side_names(last)[side],
        alone=not last.seating.partners,
        totals=(totals[side], *sorted((*totals[:side], *totals[side + 1 :]), reverse=True)),
        label=None if last is board.deals[-1] else last.label,
    )


def _side_names(outcome: Outcome) -> list[str]:
    details, sides = outcome.deal.details(), outcome.seating.sides
    teams = details.teams if outcome.seating.partners else (None,) * len(sides)
    return [
        str(Message("studio/record.side", seats=seats, team=team, players=details.players))
        for team, seats in zip(teams, sides, strict=True)
    ]


def _row(board: Scoreboard, outcome: Outcome) -> dict[str, Any]:
    cells = [
        [
            str(Message("studio/record.bid_and_won", bid=row.bid, tricks=row.tricks)),
            str(Message("studio/record.scored", score=row.score)),
            str(Message("studio/record.total", total=row.total if outcome.complete else None)),
            *(str(Message("studio/record.bags", bags=n if outcome.complete else None)) for n in row.carried),
        ]
        for row in board.rows(outcome)
    ]
    return {"label": outcome.label, "cells": cells}


def _form(outcome: Outcome, row: int | None) -> dict[str, Any]:
    rules, names = outcome.rules, outcome.deal.details().players
    bids, tricks = _figures(outcome, "bids"), _figures(outcome, "tricks")
    bidders, takers = _who(outcome, "bids"), _who(outcome, "tricks")
    first = rules.seating.seats[0] if outcome.dealer is None else rules.seating.left_of(outcome.dealer)
    heading = Message(
        "studio/record.pad_heading",
        label=outcome.label,
        seat=outcome.dealer,
        players=names,
        again=row is not None,
    )
    counts = [(str(count), str(count)) for count in range(rules.setup.hand_size + 1)]

    def choices(who: str) -> list[tuple[str, str]]:
        legal = counts if who in SIDES else _choices(rules, _bids_for(outcome, SEATS.index(who)))
        return [*legal, (bids[who], bids[who])] if bids.get(who, "") not in ("", *dict(legal)) else legal

    return {
        "heading": str(heading),
        "row": row,
        "players": [
            {
                "seat": who,
                "name": _called(outcome, who),
                "bids": choices(who) if who in bidders else [],
                "bid": bids.get(who, ""),
                "counts": counts if who in takers else [],
                "tricks": tricks.get(who, ""),
            }
            for who in (*(SEATS[seat] for seat in rules.seating.clockwise(first)), *SIDES)
            if who in bidders + takers
        ],
    }


def _choices(rules: AnyRules, turn: Turn | None) -> list[tuple[str, str]]:
    return [(move, str(rules.game.move_name(turn, move))) for move in turn.moves] if turn else []
