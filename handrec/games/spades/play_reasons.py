"""Why a Spades player plays a card: for a nil, against one, for the bid, or to keep off bags."""

from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.play import Aims
from handrec.model.cards import SPADES, Card
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.robots.following import still_to_play
from handrec.robots.reasons import leads
from handrec.robots.reasons.choice import CardChoice
from handrec.robots.reasons.following import why_follow


def _say(name: str, **facts: object) -> Message:
    return Message(f"spades/hints.{name}", **facts)


def spades_reasons(choice: CardChoice, bidding: SpadesOpening) -> list[Message]:
    view, aims = choice.view, Aims(choice.view, bidding)
    if aims.is_live_nil(view.seat):
        return _after(_say("own_nil"), _ducks(choice, nil=True))
    if aims.is_live_nil(view.partner):
        return _after(_say("partners_nil"), _covers(choice)) or _for_tricks(choice, aims, covering=True)
    if (nil := aims.nil_to_attack()) is not None:
        if found := _after(_say("their_nil", seat=nil), _attacks(choice, nil)):
            return found
        if aims.wants_tricks() and not view.trick and not choice.is_master:
            return []  # the maxims for winning tricks are not why a low card is led at a nil
    if not aims.wants_tricks():
        return _after(_no_bags(choice, aims), _ducks(choice, nil=False))
    return _for_tricks(choice, aims, covering=False)


def _after(aim: Message | None, reason: Message | None) -> list[Message]:
    return [aim, reason] if aim and reason else []


def _for_tricks(choice: CardChoice, aims: Aims, *, covering: bool) -> list[Message]:
    view = choice.view
    if view.trick:
        found = why_follow(choice)
    else:
        lead = None if covering else _long_spades(choice) or leads.why_lead(choice) or _forces(choice)
        found = [lead] if lead else []
    # A nil is not there to win the trick, whatever the maxims say of a partner.
    if covering and any(each.id.endswith(("second_low", "partner_to_come", "no_better")) for each in found):
        found = []
    # To cover an honour gives a nil that has yet to play more room to duck.
    if view.trick and any(map(aims.is_live_nil, still_to_play(view))):
        found = [each for each in found if each.id != "hints.cover"]
    if covering and not found and view.trick and choice.is_lowest and not choice.beats:
        return [_say("partners_nil"), _say("keep_cover")]
    aim = _wanted(choice, aims) if found and (choice.beats or not view.trick) else None
    return [aim, *found] if aim else found


def _knows_the_score(aims: Aims) -> bool:
    """An ending does not say who won the tricks before it."""
    view = aims.view
    return bool(aims.bidding.contracts) and sum(view.won) + view.tricks_left == view.rules.setup.hand_size


def _wanted(choice: CardChoice, aims: Aims) -> Message | None:
    view, alone = choice.view, choice.view.partner is None
    if aims.bidding.bids_itself:
        return _say("no_bids")
    if not _knows_the_score(aims):
        return None
    if 0 < aims.needs(view.seat) <= view.tricks_left and aims.counts(view.seat):
        return _say("needs", tricks=aims.needs(view.seat), alone=alone)
    near = [
        seat for seat in view.opponents if max(0, view.tricks_left - 4) < aims.needs(seat) <= view.tricks_left
    ]
    if not near:
        return None
    seat = max(near, key=aims.needs)
    return _say("set_them", seat=seat, tricks=aims.needs(seat), left=view.tricks_left, alone=alone)


def _no_bags(choice: CardChoice, aims: Aims) -> Message | None:
    view = choice.view
    needs, alone = aims.needs(view.seat), view.partner is None
    if aims.wants_tricks() or not _knows_the_score(aims):
        return None
    if not aims.counts(view.seat):
        return _say("broken_nil")
    if needs <= 0:
        return _say("made", alone=alone)
    sure = tuple(view.mine(SPADES)[::-1][:needs])
    return None if choice.card in sure else _say("in_hand", cards=sure, alone=alone)


def _long_spades(choice: CardChoice) -> Message | None:
    is_long = len(choice.mine) * (choice.view.seating.size - 1) > len(choice.theirs) > 0
    if not choice.is_trump or choice.is_master or not is_long or len(choice.mine) < 3:
        return None
    return leads.sequence(choice) or _say("long_spades", length=len(choice.mine))


def _forces(choice: CardChoice) -> Message | None:
    is_forcing = choice.is_master and choice.trumper is not None
    return _say("force_a_trump", seat=choice.trumper, suit=choice.suit) if is_forcing else None


def _others_below(choice: CardChoice) -> tuple[int, int]:
    """How many unseen cards of its suit are lower, and how many higher."""
    others = list({*choice.theirs, *choice.partners})
    higher = choice.view.beaten_by(choice.card, others)
    return len(others) - higher, higher


def _ducks(choice: CardChoice, *, nil: bool) -> Message | None:
    view, top = choice.view, choice.view.top
    lower, higher = _others_below(choice)
    if top is None:
        if higher:
            return _say("lead_to_lose", suit=choice.suit, lower=lower, higher=higher)
        has_loser = any(_others_below(CardChoice(view, card))[1] for card in view.legal)
        return None if has_loser else _say("no_loser_to_lead")
    losers = [card for card in view.legal if card not in view.winners()]
    if not losers:
        if view.plays_last:
            return _say("must_win", nil=nil) if choice.is_highest else None
        return _say("hope_to_lose", top=top) if choice.is_lowest and not choice.is_master else None
    if choice.beats:
        return None
    if choice.suit == choice.led:
        return (
            _say("under", top=top, trumped=view.pack.suit[top] != choice.led)
            if losers[-1] in choice.equals
            else None
        )
    if not choice.is_highest and higher >= lower:
        return None
    equal = None if choice.card == choice.equals[-1] else choice.equals[-1]
    return _say("shed", led=choice.led, suit=choice.suit, risky=lower > 0, equal=equal)


def _covers(choice: CardChoice) -> Message | None:
    view, top = choice.view, choice.view.top
    if top is None:
        if not choice.partners:
            return _say("lead_to_void", suit=choice.suit)
        is_high = choice.is_highest and not _is_low(choice, choice.card)
        return _say("lead_high", master=not choice.above(choice.card, choice.partners)) if is_high else None
    if not choice.beats:
        return _say("cannot_rescue", top=top) if choice.partner_is_winning and not view.winners() else None
    if choice.partner_is_winning:
        return _say("rescue", top=top)
    may_win = view.pack.suit[top] == choice.led and choice.above(top, view.may_hold(view.partner, choice.led))
    if view.partner in still_to_play(view) and may_win:
        return _say("shield", top=top, trumps=choice.suit != choice.led)
    return None


def _attacks(choice: CardChoice, nil: Seat) -> Message | None:
    view, card, top = choice.view, choice.card, choice.view.top
    if top is None:
        may_win = choice.above(card, view.may_hold(nil, choice.suit))
        return (
            _say("lead_low_at", seat=nil, suit=choice.suit)
            if choice.is_lowest and may_win and _is_low(choice, card)
            else None
        )
    if view.winning == nil:
        if not choice.beats:
            return _say("leave_it", seat=nil, top=top)
        is_forced = len(view.winners()) == len(view.legal)
        return _say("must_overtake_nil", seat=nil, top=top) if is_forced else None
    best = card if choice.beats else top
    if nil not in still_to_play(view) or view.pack.suit[best] != choice.led or not view.winners():
        return None
    may_win = choice.above(best, view.may_hold(nil, choice.led))
    if may_win and _is_low(choice, best) and (choice.is_lowest or not choice.beats):
        return _say("keep_it_low", seat=nil, card=best)
    return None


def _is_low(choice: CardChoice, card: Card) -> bool:
    """No more than half of the unseen cards of the suit led can go under it."""
    others = list({*choice.view.against(choice.led), *choice.view.may_hold(choice.view.partner, choice.led)})
    return 2 * choice.view.beaten_by(card, others) >= len(others)
