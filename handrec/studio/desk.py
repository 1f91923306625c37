"""What the Record tab draws for the deal in hand: the grid of cards, the table, and the moves on offer."""

from typing import Any

from handrec.engine.outcome import Outcome
from handrec.engine.results import Turn
from handrec.model.cards import CODES, NOTRUMP, SUITS, Hand, cards_in, holder
from handrec.model.contracts import BIDS
from handrec.model.seating import ALL_SEATS, SEATS, VULNERABILITIES, is_vulnerable, seat_code
from handrec.model.words import Message, own_words
from handrec.narrate.wording import results_of
from handrec.pages.frame_types import Frame
from handrec.pages.player_data import Piece, pieces
from handrec.pages.table import laid_out, table_at
from handrec.studio.draft import Draft
from handrec.studio.pad import may_go_on
from handrec.studio.taps import can_take_back, claims_of, hands_shown, last_move, turn_of, whole_pack


def _prose(message: Message) -> list[Piece]:
    return pieces(own_words().marked(message))


def desk_view(draft: Draft) -> dict[str, Any]:
    outcome, editable = draft.line, draft.is_text and draft.is_readable
    turn = turn_of(outcome) if editable else None
    return {
        "editable": editable,
        "foreign": not draft.is_text,
        "dealer": seat_code(draft.outcome.dealer),
        "vul": _vul(draft.outcome),
        "grid": _grid(draft.outcome),
        "line": _line(outcome),
        "frame": _frame(outcome, turn),
        "heading": _prose(_heading(outcome)),
        "prompt": _prose(_prompt(draft, turn)),
        "moves": _moves(outcome, turn),
        "claims": list(claims_of(outcome)) if editable else [],
        "undo": editable and can_take_back(draft),
        "next": editable and draft.place == len(draft.outcomes) - 1 and may_go_on(draft),
        "playable": bool(outcome.holdings and outcome.holdings.whole),
    }


def _vul(outcome: Outcome) -> str | None:
    """A replay that stops at the hands, as it does while they are dealt, has settled none."""
    usual = outcome.rules.game.vulnerability(outcome.deal.number)
    if usual is None:
        return None
    return VULNERABILITIES[next(each for each in (outcome.vul, outcome.deal.vul, usual) if each is not None)]


def _grid(outcome: Outcome) -> dict[str, Any]:
    hands, size, names = hands_shown(outcome), outcome.rules.setup.hand_size, outcome.deal.details().players
    cards = cards_in(whole_pack(outcome))
    short = [seat for seat in outcome.seating.seats if hands[seat].size < size]
    return {
        "cards": [(CODES[card], holder(hands, card)) for card in cards],
        "seats": [
            {"seat": seat, "code": SEATS[seat], "name": names[seat] or "", "held": hands[seat].size}
            for seat in outcome.seating.seats
        ],
        "size": size,
        "short": short,
        "first": bool(short) and last_move(outcome.deal) is None and not outcome.deal.ending,
    }


def _line(outcome: Outcome) -> dict[str, Any]:
    """As much of a `LineOfPlay` as the table needs."""
    seating, game, steps = outcome.seating, outcome.rules.game, outcome.steps
    said = [each for each in steps.spoken if each.turn.part not in ("passed", "contract")]
    return {
        "seats": seating.seats,
        "sides": [str(Message("score.short_side", seats=seats)) for seats in seating.sides],
        "players": outcome.deal.details().players,
        "dealer": outcome.dealer,
        "declarer": outcome.declarer,
        "dummy": outcome.opening.dummy,
        "trumps": outcome.trumps if outcome.trumps in SUITS else None,
        "vulnerable": [seat for seat in seating.seats if is_vulnerable(outcome.vul, seating.side_of(seat))],
        "plays": [(played.seat, CODES[played.card]) for played in steps.cards],
        "said": [
            {"seat": each.turn.seat, "text": _prose(game.move_name(each.turn, each.move))} for each in said
        ],
        "auction": bool(outcome.deal.auction) and outcome.dealer is not None,
        "plaque": list(map(_prose, results_of(outcome).plaque)) if outcome.complete else [],
    }


def _frame(outcome: Outcome, turn: Turn | None) -> Frame:
    steps, seating = outcome.steps, outcome.seating
    frame = table_at(steps.end, outcome.opening) if steps.end else Frame(played=0, gathered=0)
    frame.pop("turn", None)
    frame.pop("legal", None)
    frame.update(_hands(outcome))
    frame.update({"spoken": len(steps.spoken), "settled": outcome.contract is not None})
    if turn and turn.seat is not None:
        frame["turn"] = turn.seat
        if turn.part in ("play", "passed"):
            frame["legal"] = " ".join(turn.moves)
    if steps.tricks:
        won = [sum(trick.winner == seat for trick in steps.tricks) for seat in ALL_SEATS]
        frame["won"] = won if outcome.rules.game.tricks_by_seat else None
        frame["tricks"] = (outcome.tricks or seating.side_totals(won)) if seating.partners else None
        if frame["gathered"] == frame["played"]:  # a full trick stays in view until the next card is led
            frame.update({"gathered": frame["played"] - seating.size, "winner": steps.tricks[-1].winner})
    if outcome.complete and not turn:
        frame["closing"] = "laid-out" if steps.finished else "as-left"
    return frame


def _hands(outcome: Outcome) -> Frame:
    holdings = outcome.cardplay.holdings or (
        outcome.holdings and outcome.holdings.after_passing(outcome.opening.passed)
    )
    if holdings:
        hands = [Hand(holdings.known[seat], holdings.small[seat]) for seat in ALL_SEATS]
        sizes = [hands[seat].size + holdings.blank[seat] for seat in ALL_SEATS]
    else:
        hands = hands_shown(outcome)
        sizes = [hand.size for hand in hands]
    return Frame(hands=[laid_out(hand, outcome.rules.pack(NOTRUMP)) for hand in hands], sizes=sizes)


def _heading(outcome: Outcome) -> Message:
    results = results_of(outcome)
    what = results.contract if results.contract_parts else outcome.rules.game.title
    return Message("labels.heading", what=what, vul=outcome.vul)


def _prompt(draft: Draft, turn: Turn | None) -> Message:
    outcome = draft.line
    if not draft.is_text:
        return Message("studio/record.not_text")
    if turn:
        players = outcome.deal.details().players
        return Message("studio/record.turn", seat=turn.seat, part=turn.part, players=players)
    if draft.is_being_dealt:
        return Message("studio/record.deal_first")
    if outcome.faults:
        return Message("studio/record.stopped", why=outcome.faults[0].said, line=outcome.faults[0].line)
    if outcome.complete:
        return results_of(outcome).summary
    return Message("studio/record.needs_dealer" if outcome.dealer is None else "studio/record.no_move_due")


def _moves(outcome: Outcome, turn: Turn | None) -> list[dict[str, Any]]:
    """The moves that need a button. A card that lies on the table is touched there."""
    if not turn or turn.part == "passed":
        return []
    if turn.part != "play":
        return [_button(outcome, turn, move) for move in turn.moves]
    seen = [CODES[card] for card in outcome.steps.end.playable] if outcome.steps.end else []
    return [{"move": code, "name": [{"card": code}]} for code in turn.moves if code not in seen]


def _button(outcome: Outcome, turn: Turn, move: str) -> dict[str, Any]:
    """A bid has a rank, by which it keeps its column in the bidding box."""
    rank = list(BIDS).index(move) if move in BIDS else None
    return {"move": move, "name": _prose(outcome.rules.game.move_name(turn, move)), "rank": rank}
