"""The Record tab's requests. Each brings the text, and one that changes it gets the new text back."""

import json
from collections import Counter
from dataclasses import replace

from handrec.commands.rendering import write_up_text
from handrec.engine.outcome import Outcome
from handrec.engine.registry import presets
from handrec.files.inputs import from_text
from handrec.formats.text.write import write
from handrec.games import GAMES
from handrec.model.cards import CODES, cards_in
from handrec.model.problems import RequestError
from handrec.model.record import Figure
from handrec.model.seating import SEATS, SIDES, VULNERABILITIES, Seat
from handrec.model.spelling.words import parse_number
from handrec.model.words import Message, own_words
from handrec.pages.document import PageOptions, own_renderer
from handrec.pages.frames import Frames
from handrec.pages.player_data import json_of
from handrec.pages.so_far import records_so_far
from handrec.pages.writeup import WriteUp
from handrec.studio import annotating, asked, files, pad, taps
from handrec.studio.asked import Op, Reply, Request
from handrec.studio.desk import desk_view
from handrec.studio.draft import Draft, first_line, problem_rows, read_draft
from handrec.studio.pad_view import pad_view

MOST = 10**7  # more lines, deals or stops than a request can hold
LONGEST_NAME = 60
HIGHEST_TARGET = 100_000
KINDS = ("note", "question", "variation")
STYLES = {"story": "story", "player": "walkthrough"}


def _optional(request: Request, key: str) -> int | None:
    return None if request.get(key) is None else asked.number(request, key, 0, MOST)


def _draft(request: Request) -> Draft:
    line = _optional(request, "line")
    draft = read_draft(asked.text(request, "text"), _optional(request, "deal"), line)
    return draft if line is not None else draft.in_way(_optional(request, "way") or 0)


def _seat(request: Request, draft: Draft) -> Seat:
    return SEATS.index(asked.choice(request, "seat", [SEATS[seat] for seat in draft.outcome.seating.seats]))


def _deal_names(outcomes: list[Outcome]) -> list[str]:
    """Tables that played one board are told apart by their rooms or their players, or else by number."""

    def name(outcome: Outcome, table: int | None) -> str:
        details, room = outcome.deal.details(), outcome.deal.details().tag("Room")
        where = {"room": room and room.value, "pairs": details.pairs, "players": details.players}
        facts = {"label": outcome.label, "running": outcome.deal.running, "table": table}
        return str(Message("studio/record.deal_name", **facts, **where))

    times, seen = Counter(each.label for each in outcomes), Counter[str | None]()
    names = [name(each, None if times[each.label] == 1 else 0) for each in outcomes]
    alike = Counter(names)
    for place, each in enumerate(outcomes):
        seen[each.label] += 1
        if alike[names[place]] > 1:
            names[place] = name(each, seen[each.label])
    return names


def _alone(draft: Draft) -> str | None:
    """The deal in hand as a record of its own, with what earlier deals settled. None if it is one already."""
    if len(draft.outcomes) < 2 or not draft.is_readable:
        return None
    outcome, deal = draft.outcome, draft.outcome.deal
    start = outcome.before.figures(outcome.seating) if deal.running and outcome.before.carried else ()
    dealer = outcome.dealer if deal.running else deal.dealer
    own = replace(deal.own, start=start) if start else deal.own
    return "".join(write([replace(deal, own=own, dealer=dealer)]))


def _view(draft: Draft, row: int | None = None) -> Reply:
    reply = {"text": draft.text, "deal": draft.place, "way": draft.way, **problem_rows(draft)}
    if not draft.outcomes:
        return reply | {"deals": [], "desk": None, "pad": None}
    ways = [
        str(Message("studio/record.way_name", way=way, title=each.deal.own.title))
        for way, each in enumerate((draft.outcome, *draft.outcome.variations))
    ]
    scores = pad_view(draft, row) if pad.has_pad(draft) else None
    return reply | {
        "deals": _deal_names(draft.outcomes),
        "ways": ways,
        "alone": _alone(draft),
        "line": first_line(draft.line),
        "desk": desk_view(draft),
        "pad": scores,
    }


def games_to_record() -> list[Reply]:
    return [
        {
            "name": name,
            "title": str(game.title),
            "presets": [(each, str(Message("studio/shell.preset", name=each))) for each in presets(game)],
            "pad": game.kept_on_pad,
        }
        for name, game in GAMES.items()
    ]


def setup(request: Request) -> Reply:
    """The table's words, which do not depend on the record."""
    frames = Frames(own_words(), str, lambda rules, id: id)
    return {"data": json.loads("".join(json_of([], frames.shared)))}


def check(request: Request) -> Reply:
    return _view(_draft(request), _optional(request, "row"))


def write_up(request: Request) -> Reply:
    """The deal in hand as a story or in the player, as far as it goes."""
    draft, style = _draft(request), STYLES[asked.choice(request, "style", list(STYLES))]
    look = PageOptions("html", style, fragment=True, embedded=True, assets=False)
    return {"html": write_up_text([draft.outcome], look, own_renderer())[0]}


def new(request: Request) -> Reply:
    game = GAMES[asked.choice(request, "game", list(GAMES))]
    preset = asked.text(request, "rules", "")
    return _view(pad.new_record(game, None if preset in ("", *list(presets(game))[:1]) else preset))


def deal_card(request: Request) -> Reply:
    draft = _draft(request)
    code = asked.choice(request, "card", [CODES[card] for card in cards_in(taps.whole_pack(draft.outcome))])
    return _view(taps.deal_card(draft, _seat(request, draft), CODES.index(code)))


def move(request: Request) -> Reply:
    return _view(taps.make_move(_draft(request), asked.text(request, "move")))


def claim(request: Request) -> Reply:
    draft = _draft(request)
    if not (totals := taps.claims_of(draft.line)):
        raise RequestError(Message("studio/record.no_move_due"))
    tricks = asked.number(request, "tricks", totals[0], totals[-1])
    return _view(taps.lawful(taps.set_fact(draft, "claim", str(tricks), in_line=True)))


def take_back(request: Request) -> Reply:
    return _view(taps.take_back(_draft(request)))


def dealer(request: Request) -> Reply:
    draft = _draft(request)
    return _view(taps.set_fact(draft, "dealer", SEATS[_seat(request, draft)]))


def vul(request: Request) -> Reply:
    return _view(taps.set_fact(_draft(request), "vul", asked.choice(request, "vul", VULNERABILITIES)))


def name(request: Request) -> Reply:
    draft, typed = _draft(request), " ".join(asked.text(request, "name").split())
    if len(typed) > LONGEST_NAME:
        raise RequestError(Message("studio/record.long_name", most=LONGEST_NAME))
    return _view(taps.set_name(draft, _seat(request, draft), typed))


def next_deal(request: Request) -> Reply:
    return _view(pad.next_deal(_draft(request)))


def write_on_pad(request: Request) -> Reply:
    """The next figures, or those of the earlier deal at `row`."""
    bids, tricks = (
        {who: asked.text(request, f"{key}-{who}", "") for who in (*SEATS, *SIDES)}
        for key in ("bid", "tricks")
    )
    for value in (*bids.values(), *tricks.values()):
        if value and not value.replace(" ", "").isalnum():
            raise RequestError(Message("errors/table.not_a_move", move=value))
    entry = pad.PadEntry(bids, tricks, _points(request, "adjust"))
    draft, row = _draft(request), _optional(request, "row")
    return _view(pad.write_on_pad(draft, entry) if row is None else pad.correct(draft, row, entry))


def _points(request: Request, key: str) -> dict[str, int]:
    """As typed for each side that has such a field. An empty one is 0."""
    typed = {
        who: asked.text(request, f"{key}-{who}") for who in (*SIDES, *SEATS) if f"{key}-{who}" in request
    }
    return {who: parse_number(text) if text.strip() else 0 for who, text in typed.items()}


def start(request: Request) -> Reply:
    """The score, and any bags, before the deal at `row`."""
    totals, bags = _points(request, "total"), _points(request, "bags")
    if any(count < 0 for count in bags.values()):
        raise RequestError(Message("studio/record.bad_bags"))
    figures = tuple(Figure(who, total, bags.get(who) or None) for who, total in totals.items())
    return _view(pad.set_start(_draft(request), asked.number(request, "row", 0, MOST), figures))


def target(request: Request) -> Reply:
    draft, points = _draft(request), asked.text(request, "points").strip()
    if not draft.outcomes or not pad.has_pad(draft):
        raise RequestError(Message("studio/record.pad_closed"))
    if not (points.isdecimal() and len(points) < 7 and 0 < int(points) <= HIGHEST_TARGET):
        raise RequestError(Message("studio/record.bad_target", most=HIGHEST_TARGET))
    return _view(taps.set_option(draft, "target", str(int(points))))


def places(request: Request) -> Reply:
    """Where a `kind` of remark can go. The one chosen is nearest to the player's `stop`, or to the end."""
    draft, kind = _draft(request), asked.choice(request, "kind", KINDS)
    taps.pencil_for(draft)
    found, moves = annotating.places(draft, kind), annotating.moves_of(draft)
    if not found:
        raise RequestError(Message("studio/record.no_places", kind=kind))
    made = sum(bool(each.move) for each in moves)
    wanted = made if kind == "question" else made - 1
    if request.get("stop") is not None:
        stops = WriteUp(draft.line).stops
        stop = stops[asked.number(request, "stop", 0, len(stops) - 1)]
        wanted = annotating.moves_before(moves, stop) - (kind == "note")
    earlier = sum(each["at"] is None or each["at"] <= wanted for each in found)
    return {"places": found, "chosen": max(0, earlier - 1)}


def remark(request: Request) -> Reply:
    """`moves` are a question's right answers, with commas between, or a variation's first move."""
    draft, kind, words = (
        _draft(request),
        asked.choice(request, "kind", KINDS),
        asked.text(request, "words", ""),
    )
    moves = asked.text(request, "moves", "")
    if kind == "variation":
        return _view(annotating.add_variation(draft, asked.number(request, "at", 0, MOST), moves, words))
    answers = list(dict.fromkeys(filter(None, moves.split(","))))
    return _view(annotating.annotate(draft, kind, _optional(request, "at"), words, answers))


def drop_variation(request: Request) -> Reply:
    return _view(annotating.drop_variation(_draft(request)))


def as_text(request: Request) -> Reply:
    """A record of any format, rewritten in the one that a touch can edit."""
    text, notes = files.rewritten(files.record_in(from_text(asked.text(request, "text"))), "text")
    return _view(read_draft(text, _optional(request, "deal"))) | {"notes": notes}


def so_far(request: Request) -> Reply:
    """The deal in hand up to a stop of the player: by default its last or, once it is over, its first."""
    main = WriteUp(_draft(request).outcome)
    lines_of_play = [main, *main.variations]
    deal = lines_of_play[asked.number(request, "way", 0, len(lines_of_play) - 1, 0)]
    last = len(deal.stops) - 1
    stop = asked.number(request, "stop", 0, last, 0 if deal.outcome.complete else last)
    lines: list[str] = []
    for kept, more in records_so_far(deal.outcome, deal.stops[: stop + 1], deal.details):
        lines[kept:] = more.split("\n")
    return {"text": "\n".join(lines)}


OPS: dict[str, Op] = {
    "record-setup": setup,
    "record-check": check,
    "record-write-up": write_up,
    "record-new": new,
    "record-deal-card": deal_card,
    "record-move": move,
    "record-claim": claim,
    "record-take-back": take_back,
    "record-dealer": dealer,
    "record-vul": vul,
    "record-name": name,
    "record-next-deal": next_deal,
    "record-pad": write_on_pad,
    "record-start": start,
    "record-target": target,
    "record-places": places,
    "record-remark": remark,
    "record-drop-variation": drop_variation,
    "record-as-text": as_text,
    "record-so-far": so_far,
}
