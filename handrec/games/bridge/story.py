"""The thread of a bridge story, which begins with the auction."""

from handrec.analysis.guidelines import side_holding
from handrec.engine.outcome import Outcome
from handrec.games.bridge.auction_story import what_was_learned
from handrec.games.bridge.opening import BridgeOpening
from handrec.games.bridge.stated_systems import reading_of
from handrec.games.declaring.story import DeclarerStory, partnership_of
from handrec.model.cards import NOTRUMP
from handrec.model.contracts import BIDS, BOOK, DOUBLE, GAME_TARGETS, REDOUBLE, SLAM_LEVEL, Contract
from handrec.model.seating import Seat, left_of, other_side, same_side, side_of
from handrec.model.words import Message
from handrec.narrate.game_story import Sentences

Calls = list[tuple[Seat, str]]


def _calls_made(outcome: Outcome) -> int:
    assert isinstance(outcome.opening, BridgeOpening)
    return outcome.opening.calls


def _auction_for(outcome: Outcome, contract: Contract) -> Calls:
    """The calls, if they are a regular auction that ends in this contract."""
    if outcome.dealer is None or outcome.irregular or outcome.deal.swapped:
        return []
    made = outcome.deal.auction[: _calls_made(outcome)]
    calls = [(left_of(outcome.dealer, turn), call) for turn, call in enumerate(made)]
    bids = [call for call in made if call in BIDS]
    return calls if bids and BIDS[bids[-1]] == contract._replace(doubled=0) else []


def _could_stop_in(outcome: Outcome, contract: Contract, lower: Contract) -> bool:
    """It outbids the opponents, and the side either bid it or jumped past it with its last bid."""
    bids = [(seat, call) for seat, call in _auction_for(outcome, contract) if call in BIDS]
    if not bids or outcome.declarer is None:
        return False
    order = list(BIDS)
    beyond = [seat for seat, call in bids if order.index(call) >= order.index(lower.code)]
    is_ours = all(same_side(seat, outcome.declarer) for seat in beyond)
    return is_ours and (len(beyond) == 1 or any(call == lower.code for _, call in bids))


def _contest(bids: Calls, declarer: Seat, doubles: bool) -> Message:
    """From the opening bid to the last."""
    (opener, first), (_, last), side = bids[0], bids[-1], side_of(declarer)
    rivals = [call for seat, call in bids if not same_side(seat, declarer)]
    opens = Message("bridge/story.opens", seat=opener, bid=first)
    if first == last:
        return Message("bridge/story.only_bid", opens=opens)
    if not rivals:
        return Message("bridge/story.unopposed", opens=opens, side=side, bid=last, silent=not doubles)
    if same_side(opener, declarer):
        return Message(
            "bridge/story.compete",
            opens=opens,
            rivals=other_side(side),
            theirs=rivals[-1],
            side=side,
            bid=last,
        )
    theirs = None if rivals[-1] == first else rivals[-1]
    return Message("bridge/story.outbid", opens=opens, theirs=theirs, side=side, bid=last)


class BridgeStory(DeclarerStory):
    def opening(self) -> Sentences:
        outcome, contract = self.outcome, self.outcome.contract
        if outcome.dealer is not None:
            yield Message("bridge/story.deals", dealer=outcome.dealer, vul=outcome.vul)
        if not contract:
            yield from self._no_contract()
        elif not contract.played:
            yield Message("bridge/story.passed_out")
        else:
            yield from self._auction(contract)
            if side := partnership_of(outcome):
                trumps = None if contract.strain == NOTRUMP else side.lengths[contract.strain]
                yield Message(
                    "bridge/story.between_them", points=side.points, trumps=trumps, suit=contract.strain
                )

    def _no_contract(self) -> Sentences:
        outcome = self.outcome
        sides = [side_holding(outcome.holdings, side) for side in range(len(self.seating.sides))]
        if all(sides):
            yield Message("bridge/story.points", points=tuple(side.points for side in sides if side))
        if not outcome.halted:
            yield (
                Message("bridge/story.unfinished")
                if _calls_made(outcome)
                else Message("bridge/story.no_auction")
            )

    def _auction(self, contract: Contract) -> Sentences:
        declarer, target = self.outcome.declarer, self.outcome.opening.target
        calls = _auction_for(self.outcome, contract)
        if declarer is None or not calls:
            yield Message("bridge/story.contract_is", contract=contract, declarer=declarer, target=target)
            return
        bids = [(seat, call) for seat, call in calls if call in BIDS]
        yield _contest(bids, declarer, any(call == DOUBLE for _, call in calls))
        since = {call: seat for seat, call in calls[calls.index(bids[-1]) :]}
        if contract.doubled and DOUBLE in since:
            yield Message("bridge/story.doubles", doubler=since[DOUBLE], redoubler=since.get(REDOUBLE))
        if reading := reading_of(self.outcome):
            yield from what_was_learned(reading, contract, declarer)
        # It needs explaining only if partner bid last, and the opening bid does not show it.
        is_partners = bids[-1][0] != declarer and BIDS[bids[0][1]].strain != contract.strain
        yield Message(
            "bridge/story.declares",
            seat=declarer,
            named=contract.strain if is_partners else None,
            target=target,
        )

    def other_contract(self, contract: Contract, tricks: int) -> Contract | None:
        made, game = tricks - BOOK, GAME_TARGETS[contract.strain] - BOOK
        if contract.doubled:
            return None  # nobody can say whether another contract would have been doubled
        if made < contract.level:
            lower = contract._replace(level=made)
            return lower if made > 0 and _could_stop_in(self.outcome, contract, lower) else None
        if made >= SLAM_LEVEL and made > contract.level >= game:
            return contract._replace(level=made)
        return contract._replace(level=game) if contract.level < game <= made else None
