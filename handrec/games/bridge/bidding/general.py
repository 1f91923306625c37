"""The general rules, for hands and auctions that no row covers. They too look at the calls alone."""

from handrec.games.bridge.bidding import games, part_scores, slams
from handrec.games.bridge.bidding.offers import CallOffer, Offers
from handrec.games.bridge.bidding.position import AuctionPosition
from handrec.games.bridge.bidding.sums import HandSums
from handrec.games.bridge.bidding.system import INVITE, SIGNOFF
from handrec.model.contracts import BIDS, PASS


def add_general_rules(at: AuctionPosition, offers: Offers) -> None:
    """After this, every hand has a call."""
    sums = HandSums(at, offers)
    if slams.place_the_contract(sums):
        return
    if at.auction.bid and not at.penalising and not slams.is_placed(sums):
        if not _has_finished(sums):
            _look_for_a_contract(sums)
        elif not at.ours and not sums.has_preempted(4):
            part_scores.push_with_nine(sums)
            part_scores.double(sums)
    if at.answering:
        part_scores.answer(sums)
    else:
        offers.add(CallOffer(PASS, _why_pass(sums), ((),)))


def _has_finished(sums: HandSums) -> bool:
    """After a pre-empt or either partner's sign-off, a player bids again only when asked."""
    at = sums.at
    told_to_stop = at.last_action(2).force == SIGNOFF
    has_stopped = sums.has_preempted(4) or (at.last_action(4).force == SIGNOFF and at.ago(2).call == PASS)
    return (told_to_stop or has_stopped) and not (at.answering or sums.invited)


def _look_for_a_contract(sums: HandSums) -> None:
    at = sums.at
    # What a call outside the system shows is a guess, and too little to bid a slam on.
    if at.has_acted(2) and not sums.has_settled and all(each.expected for each in at.calls_of(2)):
        slams.bid_slam(sums)
    if at.at_game:
        games.correct_game(sums)
        return
    tried_notrump = at.ago(4).force == INVITE and at.ago(4).call == "2NT"
    was_declined = tried_notrump and at.ago(2).ids <= {"support", "preference", "long-suit"}
    only_competes = sums.contested and at.ago(2).expected and at.ago(2).ids <= {"compete", "long-suit"}
    has_told_all = was_declined or (only_competes and at.has_acted(4) and at.me.is_limited)
    if (at.has_acted(2) or at.has_acted(4)) and not (sums.has_settled or has_told_all):
        games.bid_game(sums)
        games.invite(sums)
    part_scores.bid_part_score(sums)


def _why_pass(sums: HandSums) -> str:
    at = sums.at
    if not at.auction.bid:
        return "no-opening"
    if at.penalising:
        return "penalty-pass"
    if at.ours and at.ago(2).call in BIDS and at.ago(1).call == PASS:
        return "decline" if sums.invited and (not at.at_game or at.ago(2).call == "4NT") else "content"
    return "pass"
