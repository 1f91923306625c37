"""What a touch does to the text: a card dealt, a move made or taken back, a name or a dealer given."""

from collections import Counter
from collections.abc import Sequence, Sized

from handrec.engine.outcome import Outcome
from handrec.engine.results import Turn
from handrec.engine.steps import Position
from handrec.formats.text.escapes import escape_line
from handrec.formats.text.marks import WORDED
from handrec.formats.text.write import hand_words
from handrec.model.cards import CODES, FULL_PACK, UNKNOWN, Card, Hand, cards_in, holder, mask_of
from handrec.model.problems import RequestError, errors_in
from handrec.model.record import Deal
from handrec.model.seating import SEAT_NAMES, SEATS, SIDES, Seat, seat_code
from handrec.model.spelling.figures import bid_words, figure_words
from handrec.model.words import Message
from handrec.studio.draft import Draft
from handrec.studio.text_editor import TextEditor

CANNOT_EDIT = Message("studio/record.cannot_edit")


def pencil_for(draft: Draft, *, in_line: bool = False) -> TextEditor:
    """For the deal's own lines or, if `in_line`, for those of the variation in hand."""
    if not draft.is_readable:
        raise RequestError(Message("studio/record.mend_first"))
    deal, way = draft.outcome.deal, draft.way if in_line else 0
    return TextEditor(draft.text, (deal, *deal.variations)[way].source, deal.variations[way:])


def _remarks(draft: Draft) -> Counter[tuple[str, str]]:
    deal = draft.outcome.deal
    marks = [*deal.head.marks, *deal.marks, *(mark for each in deal.variations for mark in each.marks)]
    return Counter((mark.kind, mark.text) for mark in marks if mark.kind in WORDED)


def checked(draft: Draft, text: str) -> Draft:
    """The edited draft, provided that it still reads and has lost no note."""
    after = draft.edited(text)
    same_deals = len(after.outcomes) == len(draft.outcomes)
    if not same_deals or not after.is_readable or _remarks(after) != _remarks(draft):
        raise RequestError(CANNOT_EDIT)
    return after


def lawful(draft: Draft) -> Draft:
    """Refuses, in the engine's own words, a deal that breaks a rule."""
    for problem in errors_in(draft.line.own_problems):
        raise RequestError(problem.said, problem.rule)
    return draft


# The hands


def whole_pack(outcome: Outcome) -> int:
    return FULL_PACK | mask_of(outcome.rules.setup.top_trumps)


def _with_hand(draft: Draft, seat: Seat, cards: int) -> Draft:
    hand = Hand(cards, (draft.outcome.deal.hands[seat] or Hand(0)).small)
    words = hand_words(hand) if hand.size else None
    return checked(draft, pencil_for(draft).set_line(("hands", seat), SEATS[seat], words))


def hands_shown(outcome: Outcome) -> list[Hand]:
    """As written, and with the last hand if it follows from the others."""
    holdings, written = outcome.holdings, outcome.deal.hands
    known = holdings.known if holdings and holdings.whole else [0] * len(SEATS)
    return [hand or Hand(cards) for hand, cards in zip(written, known, strict=True)]


def deal_card(draft: Draft, seat: Seat, card: Card) -> Draft:
    """Put a card in a hand, from the pack or from another hand; or, if it is there, take it out."""
    for each, hand in enumerate(hands_shown(draft.outcome)):
        if hand.cards and not draft.outcome.deal.hands[each]:
            draft = _with_hand(draft, each, hand.cards)  # or it would stop following from the others
    hands, size = hands_shown(draft.outcome), draft.outcome.rules.setup.hand_size
    had = holder(hands, card)
    if hands[seat].cards >> card & 1:
        return _with_hand(draft, seat, hands[seat].cards & ~(1 << card))
    if hands[seat].size >= size:
        raise RequestError(Message("studio/record.hand_full", seat=seat, size=size))
    if had is not None:
        draft = _with_hand(draft, had, hands[had].cards & ~(1 << card))
    return _with_last_hand(_with_hand(draft, seat, hands[seat].cards | 1 << card))


def _with_last_hand(draft: Draft) -> Draft:
    rules, hands = draft.outcome.rules, [hand or Hand(0) for hand in draft.outcome.deal.hands]
    held, size = mask_of(card for hand in hands for card in cards_in(hand.cards)), rules.setup.hand_size
    short = [seat for seat in rules.seating.seats if hands[seat].cards.bit_count() != size]
    pack = rules.game.cards_in_use(rules, held)
    if isinstance(pack, Message):
        raise RequestError(pack)
    if len(short) != 1 or any(hands[short[0]].small):
        return draft
    rest = hands[short[0]].cards | pack & ~held
    return _with_hand(draft, short[0], rest) if rest.bit_count() == size else draft


# The moves


def turn_of(outcome: Outcome) -> Turn | None:
    """The move that a touch may make now, and every legal way to make it."""
    steps, deal = outcome.steps, outcome.deal
    stops_early = outcome.cards_played < len(deal.play) or deal.claim is not None
    if outcome.halted or stops_early or steps.finished:
        return None
    if steps.turn:
        return None if deal.play or steps.turn.seat is None else steps.turn
    if not (now := steps.end) or (outcome.complete and not _may_add_its_play(deal)):
        return None
    return Turn(now.seat, "play", cards_open(outcome, now))


def _may_add_its_play(deal: Deal) -> bool:
    """A board with its hands and a result may. A line of a score pad is finished."""
    return bool(deal.play and deal.tricks) or (bool(deal.result or deal.listed) and any(deal.hands))


def cards_open(outcome: Outcome, now: Position) -> list[str]:
    """A hand that is not wholly known may play any card that it could hold."""
    cards = cards_in(whole_pack(outcome) & now.known.may_hold[now.seat])
    return [CODES[card] for card in cards if not now.why_not(now.seat, card)]


def claims_of(outcome: Outcome) -> range:
    """The totals that declarer might claim now."""
    now, due = outcome.steps.end, turn_of(outcome)
    if outcome.declarer is None or not now or not now.index or not due or outcome.complete:
        return range(0)
    tricks, size = outcome.steps.tricks, outcome.rules.setup.hand_size
    won = sum(outcome.seating.same_side(trick.winner, outcome.declarer) for trick in tricks)
    return range(0) if outcome.deal.ending else range(won, won + size - len(tricks) + 1)


def make_move(draft: Draft, move: str) -> Draft:
    pencil, outcome = pencil_for(draft, in_line=True), draft.line
    turn = turn_of(outcome)
    if not turn or turn.seat is None:
        raise RequestError(Message("studio/record.no_move_due"))
    if turn.part == "play":
        if move not in CODES[:UNKNOWN]:
            raise RequestError(Message("errors/table.not_a_move", move=move))
        text = _with_card(pencil, outcome, turn.seat, move)
    elif move in turn.moves:
        if (
            draft.way
            and turn.part != "contract"
            and getattr(outcome.deal, turn.part) != getattr(draft.written, turn.part)
        ):
            raise RequestError(CANNOT_EDIT)  # the moves before it are on a line of the deal above
        text = _with_words(pencil, outcome.rules.game.with_move(outcome.deal, turn, move), turn, move)
    else:
        raise RequestError(Message("errors/table.not_a_move", move=move))
    after = checked(draft, text)
    return after if move in turn.moves and not after.line.halted else lawful(after)


def _with_card(pencil: TextEditor, outcome: Outcome, seat: Seat, code: str) -> str:
    deal, last = outcome.deal, pencil.last_line("play")
    tricks, on_table = divmod(len(deal.play), outcome.seating.size)
    if on_table and last and pencil.source.play:
        return pencil.extend(last, code)
    # A lead that has a line of its own is played again, and so is a trick that a variation inherits.
    cards = [*(CODES[card] for card in deal.play[len(deal.play) - on_table :]), code]
    leader = outcome.steps.cards[-on_table].seat if on_table else seat
    trick = f"{deal.first_trick + tricks}. {SEATS[leader]}: {' '.join(cards)}"
    is_open = last and last is not pencil.line(("lead", 0))
    return pencil.add_line(("play", 0), trick if is_open else f"play:\n{trick}")


def _with_words(pencil: TextEditor, after: Deal, turn: Turn, move: str) -> str:
    """`after` is the deal with the move made."""
    part, key, index, words = turn.part, turn.part, 0, move
    if part == "bids":
        words = f"{after.bids[-1].who} {bid_words(after.bids[-1])}"
    elif part == "points":
        index, words = len(after.points) - 1, figure_words(after.points[-1][-1])
    elif part == "passed":
        index, key = len(after.passed) - 1, f"passed {SEATS[after.passed[-1].seat]}"
    elif after.contract and after.contract.played and after.declarer is not None:
        words += "" if pencil.line(("declarer", 0)) else f" by {SEAT_NAMES[after.declarer]}"
    if line := pencil.line((part, index)):
        return pencil.extend(line, words, comma=part in ("bids", "points"))
    return pencil.add_line((part, index), f"{key}: {words}")


def last_move(deal: Deal) -> tuple[str, int, bool] | None:
    """Its part, its place in that part, and whether it is the first on its line."""
    if deal.claim is not None:
        return "claim", 0, True
    if deal.tricks and not deal.play:
        return "tricks", 0, True
    if deal.play:
        return "play", len(deal.play) - 1, (len(deal.play) - 1) % deal.trick_size == 0
    if deal.passed:
        return "passed", len(deal.passed) - 1, True
    if deal.contract:
        return "contract", 0, True
    lines: dict[str, Sequence[Sized]] = {
        "auction": [deal.auction],
        "bids": [deal.bids],
        "points": deal.points,
    }
    for part, said in lines.items():
        if said and said[-1]:
            return part, sum(map(len, said)) - 1, len(said[-1]) == 1
    return None


def _is_a_list(outcome: Outcome, part: str) -> bool:
    """Whether a line gives its figures by side or by seat, and not in turn. Then it can only go whole."""
    deal = outcome.deal
    figures = {"bids": deal.bids, "points": deal.points[-1] if deal.points else ()}.get(part, ())
    in_turn = [move.turn.seat for move in outcome.steps.spoken if move.turn.part == part][-len(figures) :]
    written = zip(figures, in_turn, strict=False)
    return any(each.who in SIDES for each in figures) or any(
        each.who not in (None, seat_code(seat)) for each, seat in written
    )


def can_take_back(draft: Draft) -> bool:
    """A variation keeps its first move, without which it would be the deal again."""
    own = draft.written
    moves = len(own.play) + len(own.auction) + bool(own.contract) + (own.claim is not None)
    return last_move(own) is not None and (not draft.way or moves > 1)


def take_back(draft: Draft) -> Draft:
    pencil, last = pencil_for(draft, in_line=True), last_move(draft.written)
    if not last or not can_take_back(draft):
        raise RequestError(Message("studio/record.nothing_to_undo"))
    part, index, opens_line = last
    opens_line = opens_line or _is_a_list(draft.line, part)
    line = pencil.last_line(part)
    if not line:
        raise RequestError(CANNOT_EDIT)
    after = checked(draft, pencil.cut(line, line.offset if opens_line else pencil.offset_of((part, index))))
    if part == "play" and not after.written.play:
        return checked(after, pencil_for(after, in_line=True).set_line(("play", 0), "play", None))
    return after


# The facts


def set_fact(draft: Draft, key: str, value: str | None, *, in_line: bool = False) -> Draft:
    return checked(draft, pencil_for(draft, in_line=in_line).set_line((key, 0), key, value))


def set_option(draft: Draft, name: str, value: str) -> Draft:
    head = draft.outcome.deal.head
    names = [each.lower() for each, _ in head.options]
    spot = ("options", names.index(name) if name in names else len(names))
    return checked(draft, TextEditor(draft.text, head.source).set_line(spot, f"option {name}", value))


def set_name(draft: Draft, seat: Seat, name: str) -> Draft:
    """The name changes where it is given, and a new one goes in the record's head."""
    deal, spot = draft.outcome.deal, ("players", seat)
    heads = (deal.own, deal.match, deal.head)
    head = next((each for each in heads if each and each.players[seat] is not None), deal.head)
    pencil = TextEditor(draft.text, head.source, deal.variations if head.source is deal.source else ())
    line, value = pencil.line(spot), escape_line(name) or None
    if line and line.text.partition(":")[0].strip().lower() == "players":
        names = (*head.players[:seat], name, *head.players[seat + 1 :])
        value = ", ".join(escape_line(names[each] or "?", ",;") for each in draft.outcome.seating.seats)
    return checked(draft, pencil.set_line(spot, f"player {SEATS[seat]}", value))
