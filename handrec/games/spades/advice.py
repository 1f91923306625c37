"""Where a bid is far from what the hand holds."""

from handrec.engine.outcome import Outcome
from handrec.games.spades.valuation import likely_tricks, sure_tricks, too_strong_for_nil
from handrec.games.spades.verbs import bidding_of
from handrec.model.cards import SPADES
from handrec.model.seating import Seat
from handrec.model.words import Message


def on_bid(outcome: Outcome, seat: Seat) -> list[Message]:
    bid, holdings = bidding_of(outcome).bids[seat], outcome.holdings
    if not bid or bid.blind or not holdings or not holdings.is_known(seat):
        return []
    if outcome.rules.options.bidding != "free" or outcome.seating.size < 4:
        return []  # the rules chose the bid, or the usual count does not hold
    hand, pack = holdings.known[seat], outcome.rules.pack(SPADES)
    sure, likely = sure_tricks(hand, pack), likely_tricks(hand, pack, outcome.seating)
    if bid.value == 0 and too_strong_for_nil(hand, pack, outcome.rules.options.nil_pass):
        return [Message("spades/story.bold_nil", seat=seat, sure=sure)]
    if 0 < bid.value <= sure - 2:
        return [Message("spades/story.low_bid", seat=seat, bid=bid.value, sure=sure)]
    if bid.value >= max(sure + 3, likely + 2, outcome.rules.options.minimum_bid + 1):
        return [Message("spades/story.high_bid", seat=seat, bid=bid.value, sure=sure)]
    return []
