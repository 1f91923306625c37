"""The general rules, for hands and auctions that no row covers. They too look at the calls alone."""

from handrec.games.bridge.bidding import games, part_scores, slams
from handrec.games.bridge.bidding.offers import CallOffer, Offers
from handrec.games.bridge.bidding.position import AuctionPosition
from handrec.games.bridge.bidding.sums import HandSums
from handrec.games.bridge.bidding.system import SIGNOFF
from handrec.model.contracts import BIDS, PASS


def add_general_rules(at: AuctionPosition, offers: Offers) -> None:
    """After this, every hand has a call."""
    sums = HandSums(at, offers)
    told_to_stop = at.ago(2).force == SIGNOFF and not at.must_bid
    if slams.place_the_contract(sums):
        return
    if at.auction.bid and not at.penalising and not slams.is_placed(sums):
        if at.has_acted(2) and not told_to_stop:
            slams.bid_slam(sums)
        if at.at_game:
            if not told_to_stop:
                games.correct_game(sums)
        elif not (told_to_stop and at.ours):
            if (at.has_acted(2) or at.has_acted(4)) and not told_to_stop:
                games.bid_game(sums)
                games.invite(sums)
            part_scores.bid_part_score(sums)
    if at.answering:
        part_scores.answer(sums)
    else:
        offers.add(CallOffer(PASS, _why_pass(sums), ((),)))


def _why_pass(sums: HandSums) -> str:
    at = sums.at
    if not at.auction.bid:
        return "no-opening"
    if at.penalising:
        return "penalty-pass"
    if at.ours and at.ago(2).call in BIDS and at.ago(1).call == PASS:
        return "decline" if sums.invited and not at.at_game else "content"
    return "pass"
