"""An auction as its systems read it: what each side learned, and why it stopped where it did."""

from collections.abc import Iterator

from handrec.games.bridge.bidding import AuctionReading, Meaning
from handrec.games.bridge.bidding.slams import ASKING, RAISES
from handrec.games.bridge.bidding.system import PREEMPTS
from handrec.model.cards import NOTRUMP, SUITS
from handrec.model.contracts import BIDS, BOOK, DOUBLE, GAME_TARGETS, HEIGHT, PASS, SLAM_LEVEL, Contract
from handrec.model.seating import Seat, opposite, other_side, side_of
from handrec.model.words import Message

_FOR_GAME, _FOR_SLAM = 25, 33  # high-card points between two hands
_WEAK = 11  # the most that a hand which obstructs has shown
_STRONG = 15  # a hand that shows so much is doing more than compete
_SLAM_TRIES = ASKING | {"control", "invite-slam", "slam-try"}


def what_was_learned(reading: AuctionReading, contract: Contract, declarer: Seat) -> Iterator[Message]:
    """From the calls alone, so that it tells nothing more of a hidden hand."""
    ours, theirs = (_calls_of(reading, side) for side in (side_of(declarer), other_side(side_of(declarer))))
    for calls in (theirs, ours):
        callers = dict.fromkeys(each.seat for each in calls if each.call != PASS)
        usual = {seat: [t for c in calls if c.seat == seat for t in c.usual_points] for seat in callers}
        shown = {seat: said for seat in callers if (said := reading.shown(seat).said_with(usual[seat]))}
        if shown:
            yield Message("bridge/auction_story.showed", seats=tuple(shown), shown=tuple(shown.values()))
    if theirs and contract.doubled == 1 and (left_in := _left_in(theirs)):
        yield left_in
    elif ours and (why := _why_there(reading, ours, contract)):
        yield why


def _calls_of(reading: AuctionReading, side: int) -> list[Meaning]:
    """None at all if the system lacks one of them, since the later ones then mean nothing sure."""
    calls = [each for each in reading.meanings if each and side_of(each.seat) == side]
    return calls if all(each.known for each in calls) else []


def _left_in(defenders: list[Meaning]) -> Message | None:
    double = [each for each in defenders if each.call != PASS][-1]
    if double.force != "takeout":
        return None
    return Message("bridge/auction_story.left_in", seat=double.seat, partner=opposite(double.seat))


def _why_there(reading: AuctionReading, calls: list[Meaning], contract: Contract) -> Message | None:
    last = max(at for at, each in enumerate(calls) if each.call in BIDS)
    bid, before = calls[last], calls[last - 1] if last else None
    own, partners = (reading.shown(seat).points for seat in (bid.seat, opposite(bid.seat)))
    low, high = own[0] + partners[0], own[1] + partners[1]
    is_game = contract.level + BOOK >= GAME_TARGETS[contract.strain]
    invited = before is not None and (before.force == "invite" or "game-try" in before.ids)
    ids = {id for each in calls for id in each.ids}
    if bid.force in ("round", "takeout") or (not is_game and any(each.force == "game" for each in calls)):
        return None  # a forcing call was passed, which the system cannot account for
    if bid.ids == {"two-aces-missing"}:
        why = "aces"
    elif contract.level >= SLAM_LEVEL:
        was_tried = invited and ids & _SLAM_TRIES  # an invitation to game is no reason for a slam
        judged = "asked_aces" if ids & ASKING else "accepted" if was_tried else "judges_slam"
        why = "slam" if low >= _FOR_SLAM else judged
    elif bid.force == "invite" and not contract.doubled:
        why = "declined"
    elif bid.ids <= PREEMPTS and own[1] <= _WEAK:
        why = "preempt"
    elif is_game and low < _FOR_GAME and before and before.force == "takeout" and _had_to_bid(reading):
        why = "answered"
    elif is_game:
        why = "accepted" if invited and not ids & _SLAM_TRIES else _why_game(calls, bid, low, high)
    elif invited and bid.ids <= {"decline", "game-try-reply"}:
        why = "signs_off"
    elif bid.ids <= RAISES and before is not None and before.ids <= PREEMPTS and partners[1] <= _WEAK:
        why = "preempt"
    elif bid.ids <= {"compete", "long-suit", "second-suit"} and own[0] < _STRONG and _outbids_them(reading):
        why = "competes"
    elif bid.ids <= RAISES and contract.level > 2 and own[1] < _WEAK:
        why = "competes" if _outbids_them(reading) else "preempt"
    elif contract.doubled:
        return None  # it was the double that ended the auction
    elif high < _FOR_GAME:
        why = "part_score"
    elif bid.force == "signoff":
        why = "told_to_pass"
    else:
        why = "too_few" if own[0] + partners[1] < _FOR_GAME and partners[1] <= _WEAK + 1 else "not_promised"
        if low >= _FOR_GAME:
            return None
    facts = {"seat": bid.seat, "partner": opposite(bid.seat), "bid": bid.call, "low": low, "high": high}
    return Message("bridge/auction_story.stops", why=why, most=partners[1], **facts)


def _outbids_them(reading: AuctionReading) -> bool:
    """Whether the bid before the last was the opponents'."""
    places = [at for at, call in enumerate(reading.calls) if call in BIDS]
    return len(places) > 1 and (places[-1] - places[-2]) % 2 == 1


def _had_to_bid(reading: AuctionReading) -> bool:
    """Whether the last bid was the lowest in its suit, after partner's double and a pass."""
    *_, theirs, ours = (at for at, call in enumerate(reading.calls) if call in BIDS)
    answer = BIDS[reading.calls[ours]]
    is_lowest = HEIGHT[reading.calls[ours]] - HEIGHT[reading.calls[theirs]] <= len(SUITS)
    return is_lowest and answer.strain != NOTRUMP and tuple(reading.calls[ours - 2 : ours]) == (DOUBLE, PASS)


def _why_game(calls: list[Meaning], bid: Meaning, low: int, high: int) -> str:
    ids = {id for each in calls for id in each.ids}
    if ids & _SLAM_TRIES:
        return "settles"
    if bid.ids == {"better-game"}:
        return "better_game"
    forcing = (each for each in calls if each.force == "game" and "feature" not in each.ids)
    if low < _FOR_GAME and any(each.seat != bid.seat for each in forcing):
        return "was_forced"
    if low >= _FOR_GAME:
        return "game" if high < _FOR_SLAM else "enough"
    is_weak = all(any(term.kind == "points" and term.high < _WEAK for term in way) for way in bid.ways)
    if "compete" in bid.ids or (bid.ids <= RAISES and (is_weak or ids & PREEMPTS)):
        return "either_way"
    return "judges_game" if any(each.call != PASS and each.seat != bid.seat for each in calls) else "alone"
