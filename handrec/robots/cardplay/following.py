"""The features of a card that follows suit, of a ruff and of a discard."""

from handrec.analysis.suit_layout import DECLARER, DUMMY, LEFT
from handrec.model.cards import NINE, NOTRUMP, SUIT_MASKS, Card, rank_of, suit_of
from handrec.robots.cardplay.features import Features, of_the_card, under
from handrec.robots.cardplay.forecast import forecast, partner_will_win, tricks_lost
from handrec.robots.cardplay.guesses import Guesses
from handrec.robots.cardplay.plan import Plan
from handrec.robots.following import partner_has_it

_PLACES = ("", "second", "third", "fourth")


def follows(guesses: Guesses, card: Card, plan: Plan | None) -> Features:
    """Only declarer has a plan."""
    view, suit, found = guesses.view, suit_of(card), forecast(guesses, card)
    wins, after = 1 - found.loses, found.after
    kind = "notrump" if view.trumps == NOTRUMP else "trump" if suit == view.trumps else "side suit"
    is_ours = partner_has_it(view)
    tops = card in view.winners() and not is_ours
    in_suit = {
        "wins": wins,
        "wins in this hand": 0 if is_ours else found.wins,
        "declarer's tricks": after.declarers,
        "declarer's top tricks": after.declarers_top,
        "defenders' tricks": after.defenders,
        "defenders' top tricks": after.defenders_top,
    }
    in_place = {"wins": wins, "tops the trick": tops, "declarer's tricks": after.declarers}
    features = under(kind, in_suit) | under(_PLACES[len(view.trick)], in_place | of_the_card(view, card))
    features["wins early"] = wins * view.tricks_left / 13
    features["wastes an honour"] = (1 if is_ours else 1 - found.wins) * max(0, rank_of(card) - NINE) / 5
    if plan is None:
        return features | {"wins declarer's lead": wins * (view.leads[-1].seat in view.opponents)}
    own = plan.suits[suit]
    open_suits = [each for each in plan.suits if each.lie[:1] == LEFT and {DECLARER, DUMMY} <= set(each.lie)]
    return features | {
        "wins with the rest on top": wins * min(1, plan.sure / view.tricks_left) ** 2,
        "wins before a switch": wins * sum(each is not own for each in open_suits) / 2,
        "spends the last stopper": wins * (kind == "notrump" and own.sure == 1 and own.lie.count(LEFT) > 3),
    }


def ruffs(guesses: Guesses, card: Card) -> Features:
    view, trumps = guesses.view, suit_of(card)
    assert view.led is not None
    tops, partners = card in view.winners(), partner_will_win(guesses)
    led, above = SUIT_MASKS[view.led], view.pack.above[card]
    overruffs = sum(not hand & led and hand & above > 0 for hand in guesses.hands[guesses.left])
    overruffed = 0 if view.plays_last else overruffs / guesses.number
    features = {
        "wins": tops * (1 - overruffed) * (1 - partners),
        "partner would win": partners,
        "is too low": not tops,
        "in the short hand": tops
        and guesses.length(guesses.me, trumps) < guesses.length(guesses.partner, trumps),
        "spends a master": view.is_master(card) and bool(view.against(trumps)),
    }
    return under("ruff", of_the_card(view, card) | features)


def discards(guesses: Guesses, card: Card, plan: Plan | None) -> Features:
    view, suit = guesses.view, suit_of(card)
    mine, partners = view.mine(suit), guesses.length(guesses.partner, suit)
    above = view.beaten_by(mine[-1], view.against(suit))
    guard, long_card = _uses(guesses, card)
    features = of_the_card(view, card) | {
        "a guard": guard,
        "a long card": long_card,
        "a long card of a winning suit": 0 if above else long_card,
        "a weak suit": min(above, 3) / 3,
        "length": len(mine) / 4,
        "the shorter holding": len(mine) <= partners,
        "the last": len(mine) == 1,
        "towards a ruff": (len(mine) <= 2 and bool(view.mine(view.trumps))) / len(mine),
        "partner could ruff it": partners < len(mine) and guesses.length(guesses.partner, view.trumps) > 0,
        "costs a trick in the suit": tricks_lost(guesses, card),
        "a loser": plan is not None and len(mine) > plan.suits[suit].sure,
    }
    del features["lowest"]  # a discard always is
    return under("notrump" if view.trumps == NOTRUMP else "side suit", features)


def _uses(guesses: Guesses, card: Card) -> tuple[float, float]:
    """The chance that the suit's best card needs every guard, and that this is the longest holding."""
    mask, guards, longest = SUIT_MASKS[suit_of(card)], 0, 0
    seats = (guesses.me, guesses.left, guesses.partner, guesses.right)
    for hands in zip(*(guesses.hands[holder] for holder in seats), strict=True):
        mine, left, partners, right = (hand & mask for hand in hands)
        held, theirs = mine.bit_count(), max(left.bit_count(), right.bit_count())
        above = ((left | right) >> mine.bit_length()).bit_count()
        guards += above == held - 1 and theirs >= held and mine > partners
        longest += held > max(theirs, partners.bit_count())
    return guards / guesses.number, longest / guesses.number
