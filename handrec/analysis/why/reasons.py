"""The reasons why a card can cost. Each gives its cause if the two lines bear it out, and otherwise None."""

from collections.abc import Callable
from itertools import takewhile

from handrec.analysis import finesse
from handrec.analysis.best_play import Line, LineTrick, rivals_of
from handrec.analysis.why.comparison import Cause, Held, TwoLines
from handrec.model.cards import JACK, NOTRUMP, SUITS, TEN, Card, Suit, cards_in, rank_of, suit_of
from handrec.model.contracts import TRICKS
from handrec.model.seating import left_of, opposite

_SOON = 3  # tricks, within which a finesse or a ruff is still the point of a lead
_MOST_OF_A_SUIT = 7


def wrong_ruff(c: TwoLines) -> Cause | None:
    if not c.is_ruff(c.card):
        return None
    bad, good = c.bad.tricks[0], c.good.tricks[0]
    if c.same_suit and c.better_wins and bad.winner in c.them:
        name = "underruffed" if bad.best in c.table.trick else "overruffed"
        return c.cause(name, "ruff_higher", winner=c.held(bad.best))
    if c.is_discard(c.better) and good.winner == c.partner:
        return c.cause("ruffed_partners_trick", "discard", winner=c.held(good.best))
    if c.is_discard(c.better) and c.saved(c.trumps, *c.us) >= 0:
        return c.cause("ruffed_for_nothing", "discard", winner=c.held(good.best))
    return None


def threw_a_guard(c: TwoLines) -> Cause | None:
    if not (c.is_discard(c.card) and c.is_discard(c.better)):
        return None
    gainer = c.made_good(c.suit, c.them)
    if gainer and c.holding(c.seat, c.suit)[0] > gainer.card:
        wins = bool(c.good.winners(c.seat) >> c.card & 1)
        if wins and c.card < gainer.card and threw_a_winner(c):
            return None  # it would have won by a finesse, which is more than guarding
        return c.cause("threw_a_guard", "discard", gainer=gainer, could_win=wins and c.card > gainer.card)
    return None


def threw_a_winner(c: TwoLines) -> Cause | None:
    if c.is_discard(c.card) and c.is_discard(c.better) and c.saved(c.suit, c.seat) > 0:
        return c.cause("threw_a_winner", "discard") if c.saved(c.suit, *c.us) > 0 else None
    return None


def failed_to_cover(c: TwoLines) -> Cause | None:
    if c.place != 2 or not c.follows(c.card):
        return None
    [lead] = c.table.trick
    if rank_of(lead) >= TEN and c.card < lead < c.better and not c.is_master(c.better) and c.loses_in_suit:
        promoted = None if c.better_wins else c.made_good(c.suit, c.us)
        return c.cause("failed_to_cover", "cover", lead=c.held(lead), promoted=promoted)
    return None


def losing_finesse(c: TwoLines) -> Cause | None:
    if not (c.declares and c.place in (2, 3) and c.follows(c.card) and c.better > c.card and c.better_wins):
        return None
    bad = c.bad.tricks[0]
    if bad.winner != left_of(c.seat) or bad.is_ruffed or rank_of(bad.best) < TEN:
        return None
    ours = max(c.card, c.table.trick[0]) if c.place == 3 else c.card
    is_winning = all(card <= ours for card in c.table.trick if suit_of(card) == c.suit)
    is_a_try = _honours_against(c, bad, ours) >> bad.best & 1 if c.place == 3 else rank_of(ours) >= TEN
    if is_winning and is_a_try and all(map(c.follows, c.table.trick)):
        return c.cause("losing_finesse", "rise", finessed=c.held(ours), honour=c.held(bad.best))
    return c.cause("let_honour_win", "rise", honour=c.held(bad.best))


def third_hand_low(c: TwoLines) -> Cause | None:
    if c.declares or c.place != 3 or not c.follows(c.card):
        return None
    bad = c.bad.tricks[0]
    is_cheap = bad.winner == left_of(c.seat) or (bad.winner in c.them and rank_of(bad.best) < TEN)
    if is_cheap and not bad.is_ruffed and bad.best < c.better and (c.better_wins or c.loses_in_suit):
        return c.cause("third_hand_low", "rise", winner=c.held(bad.best))
    return None


def second_hand_high(c: TwoLines) -> Cause | None:
    if c.place != 2 or not c.follows(c.card) or rank_of(c.card) < TEN:
        return None
    if c.card > max(c.table.trick[0], c.better) and c.loses_in_suit:
        return c.cause("second_hand_high", "play", gainer=c.made_good(c.suit, c.them))
    return None


def won_too_early(c: TwoLines) -> Cause | None:
    ducks = c.better < c.card and c.good.tricks[0].winner in c.them
    if not (c.follows(c.card) and c.bad.tricks[0].best == c.card and ducks) or c.loses_in_suit:
        return None
    lets_them_run = c.saved(c.suit, *c.them) < 0
    # Unless the suit itself shows the gain, the duck may matter for any reason at all.
    if not lets_them_run and c.saved(c.suit, *c.us) <= 0:
        return None
    # A duck that keeps the way open to partner's ruff is no matter of the suit's own tricks.
    if c.defends and any(t.suit == c.suit and t.is_ruffed and t.winner in c.us for t in c.good.tricks):
        return None
    move = "duck" if c.leader in c.us else "hold_up"
    link = _link(c) if lets_them_run and c.declares and move == "hold_up" else None
    return c.cause("won_too_early", move, round=c.round, lets_them_run=lets_them_run, link=link)


def _link(c: TwoLines) -> Held | None:
    """A card with which one defender reaches the other's winners in the suit, only in the bad line."""

    def leads(line: Line) -> list[Card]:
        later = (trick for trick in line.tricks[1:] if trick.suit == c.suit and not trick.is_ruffed)
        return [t.cards[0] for t in later if t.leader in c.them and t.winner == opposite(t.leader)]

    bad, cut_off = leads(c.bad), set(c.them) - {c.held(card).seat for card in leads(c.good)}
    return next((held for held in map(c.held, bad) if held.seat in cut_off and _is_shorter(c, held)), None)


def _is_shorter(c: TwoLines, held: Held) -> bool:
    return len(c.holding(held.seat, c.suit)) < len(c.holding(opposite(held.seat), c.suit))


def ruff_and_discard(c: TwoLines) -> Cause | None:
    if not c.defends or c.place != 1 or c.same_suit:
        return None
    if any(c.holding(seat, c.suit) or not c.holding(seat, c.trumps) for seat in c.them):
        return None
    bad = c.bad.tricks[0]
    thrown = bad.card_from(opposite(bad.winner))
    if c.saved(suit_of(thrown), *c.us) <= 0 and missed_partners_ruff(c):
        return None  # no loser went away, and the trick was the ruff
    if bad.winner in c.them and suit_of(thrown) != c.trumps:
        return c.cause("ruff_and_discard", "lead", ruffer=c.held(bad.best), thrown=c.held(thrown))
    return None


def did_not_draw_trumps(c: TwoLines) -> Cause | None:
    if c.defends or not (c.place == 1 and c.suit != c.trumps == suit_of(c.better)):
        return None
    if c.good.ruffs(*c.them) or c.saved(c.trumps, *c.them) >= 0:
        return None
    for ruff in c.bad.ruffs(*c.them):
        if ruff in c.bad.tricks[: _SOON + 1] and not c.good.winners(*c.them) >> ruff.best & 1:
            return c.cause("did_not_draw_trumps", "draw", ruffer=c.held(ruff.best), suit=ruff.suit)
    return None


def missed_a_ruff(c: TwoLines) -> Cause | None:
    if not (c.declares and c.place == 1 and suit_of(c.better) != c.trumps and c.saved(c.trumps, *c.us) > 0):
        return None
    for short in c.us:
        trumps = len(c.holding(short, c.trumps))
        good, bad = ([ruff.suit for ruff in line.ruffs(short)] for line in (c.good, c.bad))
        if trumps > len(c.holding(opposite(short), c.trumps)) or len(good) <= len(bad):
            continue
        suit = next(suit for suit in good if good.count(suit) > bad.count(suit))
        # A ruff that is many tricks away may come of anything that happens in between.
        if not any(ruff.suit == suit and ruff in c.good.tricks[: _SOON + 1] for ruff in c.good.ruffs(short)):
            continue
        ruffer = c.held(c.holding(short, c.trumps)[0])
        if c.suit == c.trumps and not c.best & c.mask(c.trumps):  # or else only this trump was wrong
            facts = {"ruffer": ruffer, "suit": suit, "round": c.round, "was_last": trumps == 1}
            cause = c.cause("drew_trumps_too_soon", "ruff_first", **facts)
        else:
            cause = c.cause("missed_a_ruff", "play_for_ruff", ruffer=ruffer, suit=suit, another=suit in bad)
        return cause._replace(is_roundabout=suit_of(c.better) != suit)
    return None


def missed_partners_ruff(c: TwoLines) -> Cause | None:
    if c.declares or c.place != 1 or c.same_suit or c.saved(c.trumps, *c.us) <= 0:
        return None
    for ruff in c.good.ruffs(c.partner):
        if ruff in c.good.tricks[:2] and ruff.suit == suit_of(c.better):
            at_once = ruff is c.good.tricks[0]
            return c.cause("missed_partners_ruff", "lead", suit=ruff.suit, at_once=at_once)
    return None


def missed_finesse(c: TwoLines) -> Cause | None:
    if not c.declares:
        return None
    return _led_away_from_finesse(c) if c.place == 1 else _rose_instead_of_finessing(c)


def _rose_instead_of_finessing(c: TwoLines) -> Cause | None:
    good, in_front = c.good.tricks[0], left_of(c.partner)
    if c.place == 4 or not c.follows(c.card) or c.better > c.card or good.is_ruffed:
        return None
    if not (c.better_wins or (c.place == 3 and good.winner == c.partner)):
        return None
    honours = [card for card in c.holding(in_front, c.suit) if good.best < card < c.card]
    if honours and rank_of(honours[0]) >= TEN and not c.holding(left_of(c.seat), c.suit)[:1] > [good.best]:
        return c.cause("rose", "finesse", honour=c.held(honours[0]), winner=c.held(good.best))
    return None


def _led_away_from_finesse(c: TwoLines) -> Cause | None:
    for suit in SUITS:
        good, bad = (_winning_finesses(c, line, suit) for line in (c.good, c.bad))
        if len(good) > len(bad) and c.saved(suit, *c.us) > 0 and (suit == c.suit or good[0][0] < _SOON):
            if _can_still_finesse(c, suit):
                continue
            at, honour = good[0]
            cause = c.cause(
                "missed_finesse", "prepare_finesse" if at else "lead_to_finesse", honour=c.held(honour)
            )
            return cause._replace(is_roundabout=at > 0)
    return None


def _can_still_finesse(c: TwoLines, suit: Suit) -> bool:
    """Whether the bad line leaves an entry for each finesse, so that something else was lost."""
    if suit == c.suit or not (finesses := _winning_finesses(c, c.good, suit)):
        return False
    hand = c.good.tricks[finesses[0][0]].leader
    entries = [trick.best for trick in c.bad.tricks if trick.winner == hand != trick.leader]
    return sum(map(c.is_master, entries)) >= len(finesses)


def _winning_finesses(c: TwoLines, line: Line, suit: Suit) -> list[tuple[int, Card]]:
    """Where each comes in the line, and the honour that it catches."""
    found = []
    for at, trick in enumerate(line.tricks):
        if trick.suit == suit and trick.leader in c.us and trick.winner in c.us and not trick.is_ruffed:
            lead, second = trick.cards[:2]
            is_covered = suit_of(second) == suit and second > lead and rank_of(lead) >= TEN
            honours = _honours_against(c, trick, lead if is_covered else trick.best)
            in_front = trick.hands[left_of(trick.leader)] & c.mask(suit)
            if not honours or honours & ~in_front:
                continue
            honour = cards_in(honours)[0]
            if in_front.bit_count() > (c.table.pack.above[honour] & sum(trick.hands)).bit_count():
                found.append((at, honour))  # it would not have dropped
    return found


def _honours_against(c: TwoLines, trick: LineTrick, card: Card) -> int:
    hands, leader = trick.hands, trick.leader
    return finesse.against(
        c.table.pack, card, hands[leader], hands[opposite(leader)], rivals_of(hands, leader)
    )


def blocked_the_suit(c: TwoLines) -> Cause | None:
    if not c.same_suit or (c.place > 1 and not c.follows(c.card)) or c.saved(c.suit, *c.us) <= 0:
        return None
    alone, trick = c.alone(c.seat), c.table.trick
    if c.lost_alone or (run := alone.run(c.leader, (*trick, c.better))) <= alone.run(
        c.leader, (*trick, c.card)
    ):
        return None
    gone = c.bad.tricks[0].cards
    short, long = sorted(([x for x in c.holding(seat, c.suit) if x not in gone] for seat in c.us), key=len)
    if not short or len(long) == len(short) or short[0] < long[-1]:
        return None
    blocker, behind = c.held(short[0]), c.held(long[0])
    if run > len(c.holding(blocker.seat, c.suit)) and c.good.winners(behind.seat) & c.mask(c.suit):
        move = "unblock" if c.better > c.card and blocker.seat == c.seat else c.plain_move(c.better)
        return c.cause("blocked_the_suit", move, blocker=blocker, long=behind)
    return None


def lead_gave_a_trick(c: TwoLines) -> Cause | None:
    if c.place != 1 or c.best & c.mask(c.suit) or not c.loses_in_suit or _had_to_cash(c):
        return None
    top, rivals = c.holding(c.seat, c.suit)[0], rivals_of(c.hands, c.seat)
    is_away = not c.declares and rank_of(top) >= JACK and not c.table.pack.are_equals(top, c.card, rivals)
    gainer = c.made_good(c.suit, c.them)
    if gainer and rank_of(gainer.card) < TEN:
        gainer = None  # which small card wins the extra trick is an accident of the line
    return c.cause("lead_gave_a_trick", "lead", honour=top if is_away else None, gainer=gainer)


def _had_to_cash(c: TwoLines) -> bool:
    """Whether a lead of a third suit costs too, because a master in the better one goes away."""
    suit = suit_of(c.better)
    has_third = c.hands[c.seat] & ~c.mask(suit) & ~c.mask(c.suit)
    if not (c.defends and has_third) or c.best & ~c.mask(suit):
        return False
    return any(map(c.is_master, c.extra_winners(suit, c.us)))


def wrong_card_of_suit(c: TwoLines) -> Cause | None:
    if not (c.same_suit and c.loses_in_suit):
        return None
    facts = {"gainer": c.made_good(c.suit, c.them), "too_high": c.card > c.better, "is_lead": c.place == 1}
    return c.cause("wrong_card_of_suit", c.plain_move(c.better), **facts)


def used_the_entry(c: TwoLines) -> Cause | None:
    entry, hand = c.bad.tricks[0].best, c.bad.tricks[0].winner
    later = [at for at, trick in enumerate(c.good.tricks) if at and trick.best == entry]
    if hand not in c.us or not later or c.saved(c.trumps, *c.us) > 0:
        return None
    if sum(map(c.is_master, c.holding(hand, suit_of(entry)))) > 2:
        return None  # with so many left beside it, the lack of one entry is not the point
    after = c.good.tricks[later[0] + 1 :]
    if c.trumps != NOTRUMP:
        # A ruff may be the real way back, so the entry must lead straight to the suit.
        after = tuple(takewhile(lambda trick: trick.winner == hand and not trick.is_ruffed, after))
    reached = [trick.best for trick in after if trick.winner == hand]
    for trick in c.bad.tricks:
        thrown = trick.card_from(hand)
        suit = suit_of(thrown)
        if suit in (trick.suit, c.trumps, suit_of(entry)) or suit not in map(suit_of, reached):
            continue
        if len(c.holding(hand, suit)) < len(c.holding(opposite(hand), suit)):
            continue  # the suit is partner's, and it is not this hand that must be reached
        # A card that is already good could be cashed at once, and needs no entry.
        is_good = thrown in reached or c.table.pack.is_master(thrown, rivals_of(trick.hands, hand))
        if is_good and not c.is_top(thrown) and c.saved(suit, hand) > 0 and c.saved(suit, *c.us) > 0:
            return c.cause("used_the_entry", c.plain_move(c.better), entry=c.held(entry), suit=suit)
    return None


def ducked_a_trick(c: TwoLines) -> Cause | None:
    bad = c.bad.tricks[0]
    if c.place > 1 and bad.winner in c.them and c.better_wins:
        move = "ruff" if c.is_ruff(c.better) else "win"
        return c.cause("ducked_a_trick", move, winner=c.held(bad.best), is_discard=c.is_discard(c.card))
    return None


def did_not_cash(c: TwoLines) -> Cause | None:
    good, suit = c.good.tricks[0], suit_of(c.better)
    if not c.defends or c.place != 1 or suit == c.trumps or c.same_suit or good.winner not in c.us:
        return None
    lost = [card for card in c.extra_winners(suit, c.us) if c.is_master(card)]
    if good.is_ruffed or not c.is_master(good.best) or not lost:
        return None
    sets = c.to_set == 1 and not c.bad.winners(*c.us)
    move = "cash" if c.is_top(c.better) else "lead"
    if c.is_top(lost[0]) and not c.bad.winners(*c.us) & c.mask(suit):
        return c.cause("did_not_cash", move, master=c.held(lost[0]), sets=sets)
    top = max(card for seat in c.us for card in c.holding(seat, suit))
    return c.cause("did_not_cash_suit", move, top=c.held(top), sets=sets)


def did_not_set_up(c: TwoLines) -> Cause | None:
    suit = suit_of(c.better)
    if c.trumps != NOTRUMP or c.place != 1 or c.same_suit or c.best & ~c.mask(suit):
        return None
    # The better suit may be only a safe exit: from a lead that gave a trick, or a short suit at trick one.
    led, better = (sum(len(c.holding(seat, each)) for seat in c.us) for each in (c.suit, suit))
    if c.saved(c.suit, *c.them) < 0 or (c.table.tricks_left == TRICKS and better < max(led, _MOST_OF_A_SUIT)):
        return None
    if c.declares and _can_still_finesse(c, suit):
        return None
    # A small card of a short suit wins by accident.
    winner = c.made_good(suit, c.us)
    if winner and (rank_of(winner.card) >= TEN or len(c.holding(winner.seat, suit)) > 2):
        return c.cause("did_not_set_up", "set_up", winner=winner)._replace(forgone=winner.card)
    return None


# In the order in which they are tried.
REASONS: dict[str, Callable[[TwoLines], Cause | None]] = {
    "wrong-ruff": wrong_ruff,
    "threw-a-guard": threw_a_guard,
    "threw-a-winner": threw_a_winner,
    "failed-to-cover": failed_to_cover,
    "losing-finesse": losing_finesse,
    "third-hand-low": third_hand_low,
    "second-hand-high": second_hand_high,
    "won-too-early": won_too_early,
    "ruff-and-discard": ruff_and_discard,
    "did-not-draw-trumps": did_not_draw_trumps,
    "missed-a-ruff": missed_a_ruff,
    "missed-partners-ruff": missed_partners_ruff,
    "missed-finesse": missed_finesse,
    "blocked-the-suit": blocked_the_suit,
    "lead-gave-a-trick": lead_gave_a_trick,
    "wrong-card-of-suit": wrong_card_of_suit,
    "used-the-entry": used_the_entry,
    "ducked-a-trick": ducked_a_trick,
    "did-not-cash": did_not_cash,
    "did-not-set-up": did_not_set_up,
}
