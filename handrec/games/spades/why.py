"""Why a card gave up a bid or a nil. As in bridge, a reason must hold however best play breaks its ties."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from handrec.analysis.best_play import HABITS, Habit, Line, LineTrick, best_line
from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.open_table import OpenTable
from handrec.analysis.why import Explanation, explain
from handrec.analysis.why.comparison import Cause, Held
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played
from handrec.games.spades.stakes import Stake, stakes_at
from handrec.games.spades.verbs import nil_is_live, would_win
from handrec.model.cards import SPADES, Card, Suit, cards_in
from handrec.model.seating import Seat
from handrec.model.words import Message


class StakeLines(NamedTuple):
    """Best play for one stake, after the card that was played and after a better one."""

    played: Played
    stake: Stake
    better: Card
    bad: Line
    good: Line

    @property
    def bidder(self) -> Seat:
        return self.stake.seats[0]

    @property
    def is_ours(self) -> bool:
        return self.is_with(self.bidder)

    def is_with(self, seat: Seat) -> bool:
        """Whether a seat wants the same of the stake as the player does."""
        return (seat in self.stake.aim.players) == (self.played.seat in self.stake.aim.players)

    def won_with(self, line: Line, suit: Suit, *, ours: bool) -> int:
        return sum(self.suit(each.best) == suit and self.is_with(each.winner) == ours for each in line.tricks)

    def suit(self, card: Card) -> Suit:
        return self.played.known.pack.suit[card]

    def outranks(self, card: Card, other: Card) -> bool:
        return bool(self.played.known.pack.above[other] >> card & 1)

    def leaves_as_high(self, card: Card) -> bool:
        """Whether the bidder, having played it, still holds a higher card of its suit or an equal one."""
        pack, hands = self.played.known.pack, self.bad.tricks[0].hands
        own = hands[self.bidder]
        as_high = pack.above[card] | pack.equals(card, own, sum(hands) ^ own)
        return bool(own & as_high & ~(1 << card))

    def breaking(self, line: Line) -> LineTrick:
        """The trick that the nil's bidder is made to win."""
        return next(trick for trick in line.tricks if trick.winner == self.bidder)

    def cause(self, name: str, move: str | None = None, **facts: object) -> Cause:
        played = self.played
        said = Message(f"spades/review.{name}", seat=played.seat, card=played.card, **facts)
        return Cause(said, move or _move(played, self.better))


def _move(played: Played, card: Card) -> str:
    pack = played.known.pack
    if not played.trick:
        return "lead"
    return (
        "play" if pack.suit[card] == played.led else "ruff" if pack.suit[card] == pack.trumps else "discard"
    )


# The nil's own bidder


def did_not_duck(c: StakeLines) -> Cause | None:
    played, now = c.played, c.bad.tricks[0]
    if played.seat != c.bidder or now.winner != c.bidder:
        return None
    if not played.trick:
        return c.cause("led_too_high")
    top = played.trick[played.known.pack.winner(played.trick)]
    return None if would_win(played, c.better) else c.cause("did_not_duck", top=top)


def kept_a_danger(c: StakeLines) -> Cause | None:
    if c.played.seat != c.bidder or (broken := c.breaking(c.bad)) is c.bad.tricks[0]:
        return None
    # Beside several high cards, what matters is the low one that was spent.
    if c.suit(c.played.card) == c.suit(c.better) and c.leaves_as_high(c.better):
        return None
    if c.suit(broken.best) == c.suit(c.better) and not c.outranks(broken.best, c.better):
        return c.cause("kept_a_danger", kept=c.better, suit=c.suit(c.better))
    return None


def spent_a_low_card(c: StakeLines) -> Cause | None:
    """The bidder needs it to duck with, and an opponent to lead or play under the bidder's."""
    card, pack = c.played.card, c.played.known.pack
    broken = c.breaking(c.bad if c.is_ours else c.good)
    if broken.is_ruffed or c.suit(card) != broken.suit or not c.outranks(broken.best, card):
        return None
    if c.played.seat == c.bidder:
        others = [each for each in broken.cards if each != broken.best]
        ducks = pack.winner((card, *others)) != 0
        return c.cause("spent_the_duck", suit=broken.suit) if ducks else None
    if not c.is_ours and card in broken.cards:
        return c.cause("spent_the_attack", bidder=c.bidder, suit=broken.suit)
    return None


# The bidder's partner


def did_not_cover(c: StakeLines) -> Cause | None:
    now = c.bad.tricks[0]
    if not c.is_ours or c.played.seat == c.bidder or now.winner != c.bidder:
        return None
    if now.best in c.played.trick:
        move = "cover" if would_win(c.played, c.better) else None
        return c.cause("did_not_cover", move, bidder=c.bidder, winner=now.best) if move else None
    return c.cause("left_exposed", bidder=c.bidder, is_lead=not c.played.trick)


def spent_the_cover(c: StakeLines) -> Cause | None:
    card, broken = c.played.card, c.breaking(c.bad) if c.is_ours else None
    if not broken or c.played.seat == c.bidder:
        return None
    # In the good line that very card takes care of the bidder's.
    covers = (t for t in c.good.tricks[1:] if t.best == card and broken.best in t.cards)
    if any(t.suit == c.suit(broken.best) for t in covers):
        return c.cause("spent_the_cover", bidder=c.bidder, suit=c.suit(broken.best))
    return None


def missed_a_discard(c: StakeLines) -> Cause | None:
    if not c.is_ours or c.played.seat == c.bidder or (shed := _shed(c, c.good, c.bad)) is None:
        return None
    return c.cause("kept_partners_danger", bidder=c.bidder, shed=shed, suit=c.suit(shed))


# The bidder's opponents


def overtook_the_nil(c: StakeLines) -> Cause | None:
    now = c.good.tricks[0]
    if not c.is_ours and now.winner == c.bidder and now.best in c.played.trick:
        return c.cause("overtook_the_nil", bidder=c.bidder, winner=now.best)
    return None


def missed_the_attack(c: StakeLines) -> Cause | None:
    """The better card breaks the nil on this trick, or wins it for a lead that does."""
    if c.is_ours:
        return None
    broken, now = c.breaking(c.good), c.good.tricks[0]
    if broken is now:
        is_lead = not c.played.trick
        return c.cause("missed_the_attack", bidder=c.bidder, suit=now.suit, is_lead=is_lead)
    takes_the_lead = now.winner == c.played.seat != c.bad.tricks[0].winner
    if takes_the_lead and broken is c.good.tricks[1]:
        return c.cause("missed_the_lead", bidder=c.bidder, suit=broken.suit)
    return None


def let_a_danger_go(c: StakeLines) -> Cause | None:
    if c.is_ours or (shed := _shed(c, c.bad, c.good)) is None:
        return None
    return c.cause("let_a_danger_go", bidder=c.bidder, shed=shed, suit=c.suit(shed))


def _shed(c: StakeLines, safe: Line, broken: Line) -> Card | None:
    """A card that the bidder is rid of on this trick only in the safe line, in the suit that breaks it."""
    shed, winner = safe.tricks[0].card_from(c.bidder), c.breaking(broken).best
    if c.suit(shed) == safe.tricks[0].suit and c.leaves_as_high(shed):
        return None  # the danger is still there, so being rid of this card is not the point
    is_kept = shed not in broken.tricks[0].cards
    return shed if is_kept and (shed == winner or c.outranks(shed, winner)) else None


# A bid, where the reasons of bridge do not reach


def ducked_a_trick(c: StakeLines) -> Cause | None:
    bad, good = c.bad.tricks[0], c.good.tricks[0]
    if c.played.trick and not c.is_with(bad.winner) and good.best == c.better:
        move = "ruff" if good.is_ruffed else "win"
        return c.cause("ducked_a_trick", move, taker=bad.winner, winner=bad.best)
    return None


def threw_a_winner(c: StakeLines) -> Cause | None:
    card, seat, now = c.played.card, c.played.seat, c.bad.tricks[0]
    if not c.played.trick or now.winner == seat or not c.good.winners(seat) >> card & 1:
        return None
    if c.won_with(c.good, c.suit(card), ours=True) <= c.won_with(c.bad, c.suit(card), ours=True):
        return None
    if _move(c.played, card) == "discard":
        return c.cause("threw_a_winner")
    return c.cause("wasted_a_winner", taker=now.winner)


def lead_gave_a_trick(c: StakeLines) -> Cause | None:
    """Only a spade trick is claimed: in the other suits, losers move about at the end."""
    now = c.bad.tricks[0]
    if c.played.trick or c.won_with(c.bad, SPADES, ours=False) <= c.won_with(c.good, SPADES, ours=False):
        return None
    if now.is_ruffed and not c.is_with(now.winner):
        return c.cause("led_into_a_ruff", taker=now.winner)
    if now.suit != SPADES:
        return None
    same_suit, worth = c.suit(c.better) == SPADES, c.stake.worth(OpenTable.at(c.played))
    if not same_suit and any(worth[card] > worth[c.played.card] for card in worth if c.suit(card) == SPADES):
        return None  # another spade gives nothing away, and is only ruled out by some other stake
    return c.cause("led_a_spade", same_suit=same_suit)


def _suit_at_risk(c: StakeLines) -> Cause | None:
    """It is no reason, but tells where to look."""
    broken = c.breaking(c.bad if c.is_ours else c.good)
    return c.cause("suit_at_risk", bidder=c.bidder, suit=c.suit(broken.best), is_ours=c.is_ours)


_Test = Callable[[StakeLines], Cause | None]
# In the order in which they are tried.
NIL_REASONS: dict[str, _Test] = {
    "did-not-duck": did_not_duck,
    "kept-a-danger": kept_a_danger,
    "did-not-cover": did_not_cover,
    "spent-the-cover": spent_the_cover,
    "missed-a-discard": missed_a_discard,
    "overtook-the-nil": overtook_the_nil,
    "missed-the-attack": missed_the_attack,
    "let-a-danger-go": let_a_danger_go,
    "spent-a-low-card": spent_a_low_card,
}
_BID_REASONS: dict[str, _Test] = {
    "ducked-a-trick": ducked_a_trick,
    "threw-a-winner": threw_a_winner,
    "lead-gave-a-trick": lead_gave_a_trick,
}


def explain_stake(outcome: Outcome, played: Played, stake: Stake, better: Sequence[Card]) -> Explanation:
    table, pack = OpenTable.at(played), played.known.pack
    if stake.kind != "nil" and _is_like_bridge(outcome, played):
        found = explain(outcome, played, ENDINGS, better)
        if found and found.reason and found.better in better:
            return found._replace(cost=0)

    @cache
    def line(card: Card, habit: Habit) -> Line:
        return best_line(table, card, stake, habit)

    habits: Sequence[Habit] = [partial(_for_nil, stake, order) for order in (1, -1)]
    reasons: list[tuple[str | None, _Test]] = [*NIL_REASONS.items(), (None, _suit_at_risk)]
    if stake.kind != "nil":
        # A trick that a live nil would have to win is no threat to a bid.
        takers = (line(played.card, habit).tricks[0].winner for habit in HABITS)
        is_unreal = any(nil_is_live(outcome, seat, played.trick_number) for seat in takers)
        habits, reasons = HABITS, [] if is_unreal else [*_BID_REASONS.items()]
    held = Held(played.seat, played.card, False)
    # The nearest card of the same suit is the plainest to compare.
    suit, rank = pack.suit[played.card], pack.rank[played.card]
    better = sorted(better, key=lambda card: (pack.suit[card] != suit, abs(pack.rank[card] - rank)))
    for reason, test in reasons:
        for card in better:
            first, second = (
                test(StakeLines(played, stake, card, line(played.card, h), line(card, h))) for h in habits
            )
            if first and first == second:
                return Explanation(held, 0, reason, first.said, card, first.move, line(card, habits[0]).cards)
    card = better[0]
    return Explanation(held, 0, None, None, card, _move(played, card), line(card, habits[0]).cards)


def spares(own: Stake, attacked: Stake, table: OpenTable, card: Card) -> bool:
    """Whether best play from this card breaks the opponents' nil without breaking the side's own."""

    def each_for_its_nil(order: int, now: OpenTable, option: Card) -> tuple[int, ...]:
        return _for_nil(own if now.seat in attacked.aim.players else attacked, order, now, option)

    lines = (best_line(table, card, attacked, partial(each_for_its_nil, order)) for order in (1, -1))
    return any(not line.winners(*own.seats) for line in lines)


def _is_like_bridge(outcome: Outcome, played: Played) -> bool:
    """Two partnerships with the plain pack, where every trick counts and nobody avoids one."""
    is_plain = outcome.seating.partners and not outcome.rules.options.top_trumps
    return is_plain and all(each.aim.takers == each.aim.players for each in stakes_at(outcome, played))


def _for_nil(stake: Stake, order: int, table: OpenTable, card: Card) -> tuple[int, ...]:
    """Opponents break a nil as soon as they can, and its side puts that off. Then high cards go, or low."""
    bidder, rank = stake.seats[0], table.pack.rank[card]
    is_wanted = _wins_this_trick(table, card, stake) == (table.seat in stake.aim.players)
    if table.seat == bidder and table.trick:
        return not is_wanted, -rank, order * card
    return not is_wanted, order * rank


def _wins_this_trick(table: OpenTable, card: Card, stake: Stake) -> bool:
    """Whether the nil's bidder can be made to."""
    table = table.after(card)
    if not table.trick:
        return table.seat == stake.seats[0]
    choose = any if table.seat in stake.aim.players else all
    return choose(_wins_this_trick(table, each, stake) for each in cards_in(table.legal))
