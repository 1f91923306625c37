"""An auction as its systems read it: what each side learned, and why it stopped where it did."""

from collections.abc import Iterator

from handrec.games.bridge.bidding import AuctionReading, Meaning
from handrec.model.contracts import BIDS, BOOK, GAME_TARGETS, PASS, SLAM_LEVEL, Contract
from handrec.model.seating import Seat, opposite, other_side, side_of
from handrec.model.words import Message

_FOR_GAME, _FOR_SLAM = 25, 33  # high-card points between two hands


def what_was_learned(reading: AuctionReading, contract: Contract, declarer: Seat) -> Iterator[Message]:
    """From the calls alone, so that it tells nothing more of a hidden hand."""
    ours, theirs = (_calls_of(reading, side) for side in (side_of(declarer), other_side(side_of(declarer))))
    for calls in (theirs, ours):
        callers = dict.fromkeys(each.seat for each in calls if each.call != PASS)
        shown = {seat: said for seat in callers if (said := reading.shown(seat).said)}
        if shown:
            yield Message("bridge/auction_story.showed", seats=tuple(shown), shown=tuple(shown.values()))
    if ours and (why := _why_there(reading, ours, contract, declarer)):
        yield why


def _calls_of(reading: AuctionReading, side: int) -> list[Meaning]:
    """None at all if the system lacks one of them, since the later ones then mean nothing sure."""
    calls = [each for each in reading.meanings if each and side_of(each.seat) == side]
    return calls if all(each.known for each in calls) else []


def _why_there(
    reading: AuctionReading, calls: list[Meaning], contract: Contract, declarer: Seat
) -> Message | None:
    last = max(at for at, each in enumerate(calls) if each.call in BIDS)
    bid, before = calls[last], calls[last - 1] if last else None
    low, high = map(
        sum, zip(*(reading.shown(seat).points for seat in (declarer, opposite(declarer))), strict=True)
    )
    is_game, asked = contract.level + BOOK >= GAME_TARGETS[contract.strain], before and before.force
    if bid.force in ("round", "takeout") or (not is_game and any(each.force == "game" for each in calls)):
        why = None  # a forcing call was passed, which the system cannot account for
    elif "two-aces-missing" in bid.ids and len(bid.ids) == 1:
        why = "aces"
    elif contract.level >= SLAM_LEVEL:
        why = "slam" if low >= _FOR_SLAM else "judges_slam"
    elif bid.force == "invite" and not contract.doubled:
        why = "declined"
    elif is_game and asked == "invite":
        why = "accepted"
    elif is_game and low >= _FOR_GAME:
        why = "game" if high < _FOR_SLAM else "enough"
    elif is_game and bid.ids <= {"game", "better-game"}:
        why = "judges_game"
    elif not is_game and high < _FOR_GAME:
        why = "part_score"
    elif before and asked == "invite" and bid.ids == {"decline"}:
        why = "signs_off"
    else:
        why = "competes" if bid.ids == {"compete"} else "left"
    facts = {"seat": bid.seat, "partner": opposite(bid.seat), "bid": bid.call, "low": low, "high": high}
    return Message("bridge/auction_story.stops", why=why, name=bid.name, **facts) if why else None
