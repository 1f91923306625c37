"""What each sentence of a hint claims, checked against all four hands by code that shares nothing with it."""

from collections import Counter

CODES = [suit + rank for suit in "SHDC" for rank in "23456789TJQKA"] + ["LJ", "BJ"]
SEATS = "NESW"


class Truth:
    """The table with every card face up, and the move that is advised."""

    def __init__(self, table, move, top_trumps=()):
        view = table.view(table.turn)
        self.view, self.top_trumps = view, [CODES.index(code) for code in top_trumps]
        self.seats = [SEATS.index(seat) for seat in view.won]
        self.hands = {at: [CODES.index(code) for code in table.hand(SEATS[at])] for at in self.seats}
        self.won = {at: view.won[SEATS[at]] for at in self.seats}
        self.me, self.move = SEATS.index(table.turn), move
        self.mine = self.hands[self.me]
        paired = len(self.seats) == 4 and view.options.get("partners") != "no"
        self.partner = (self.me + 2) % 4 if paired else None
        self.partners = self.hands.get(self.partner, [])
        self.opponents = [at for at in self.seats if at not in (self.me, self.partner)]
        self.theirs = [card for at in self.opponents for card in self.hands[at]]
        self.declarer = SEATS.index(view.declarer) if view.declarer else None
        self.dummy = None if self.declarer is None else (self.declarer + 2) % 4
        self.trumps = "SHDC".find(view.trumps or "-")
        self.card = CODES.index(move) if move in CODES else None
        self.trick = {SEATS.index(seat): CODES.index(code) for seat, code in view.trick}
        self.waiting = [at for at in self.opponents if at not in self.trick]
        if view.phase == "play":
            self.legal = [CODES.index(code) for code in view.legal_moves]
            self.led = self.suit(next(iter(self.trick.values()), self.card))
            self.winning = max(self.trick, key=lambda at: self.power(self.trick[at]), default=None)
            self.top = self.trick.get(self.winning)

    def suit(self, card):
        return 0 if card in self.top_trumps else card // 13

    def rank(self, card):
        return 20 - self.top_trumps.index(card) if card in self.top_trumps else card % 13

    def power(self, card):
        return self.rank(card) + {self.led: 50, self.trumps: 100}.get(self.suit(card), 0)

    def of(self, cards, suit):
        return sorted((card for card in cards if self.suit(card) == suit), key=self.rank)

    def over(self, card, cards):
        return [each for each in self.of(cards, self.suit(card)) if self.rank(each) > self.rank(card)]

    def master(self, card):
        return not self.over(card, self.theirs)

    def beats(self, card):
        return self.top is None or self.power(card) > self.power(self.top)

    def answers(self, card, unless_trumped=False):
        """The cards with which a waiting opponent can beat this one."""
        playable = [
            each for at in self.waiting for each in self.of(self.hands[at], self.led) or self.hands[at]
        ]
        found = [each for each in playable if self.power(each) > self.power(card)]
        return self.of(found, self.suit(card)) if unless_trumped else found

    def same(self, one, other):
        rest = [*self.theirs, *self.partners, *self.trick.values()]
        return self.suit(one) == self.suit(other) and self.over(one, rest) == self.over(other, rest)

    @property
    def in_suit(self):
        return self.of(self.mine, self.suit(self.card))

    @property
    def lowest(self):
        return self.same(self.card, self.in_suit[0])

    @property
    def highest(self):
        return self.same(self.card, self.in_suit[-1])

    @property
    def all_win(self):
        return all(map(self.beats, self.legal))

    @property
    def none_win(self):
        return not any(map(self.beats, self.legal))

    def void(self, seat, suit):
        return not self.of(self.hands[seat], suit)

    def length(self, seat, suit):
        return len(self.of(self.hands[seat], suit))

    def ours(self, suit):
        return self.of([*self.mine, *self.partners], suit)

    def partners_top(self, top):
        return top == self.top and self.winning == self.partner

    def side_won(self, seat):
        return self.won[seat] + (0 if self.partner is None else self.won[(seat + 2) % 4])

    def needs(self, seat):
        side = [seat] if self.partner is None else [seat, (seat + 2) % 4]
        bids = {at: self.view.bids[SEATS[at]] for at in side}
        counting = [at for at in side if bids[at] or self.view.options["nil-tricks"] == "partner"]
        return max(sum(bids.values()), int(self.view.options["minimum-bid"])) - sum(
            self.won[at] for at in counting
        )

    def live_nil(self, seat):
        return self.view.bids[SEATS[seat]] == 0 == self.won[seat]

    def target(self):
        contract = self.view.contract
        if contract[0].isdigit():
            return 6 + int(contract[0])
        return 7 if contract.startswith("part") else {"S": 10, "H": 10, "T": 9}.get(contract[-1], 11)

    def top_winners(self, suit):
        """Played from the top, with all the defenders' cards in one hand."""
        ours, theirs = self.ours(suit)[::-1], self.of(self.theirs, suit)
        rounds = max(self.length(self.me, suit), self.length(self.partner, suit))
        for won in range(rounds):
            if len(theirs) > won and self.over(ours[won], theirs):
                return won
        return rounds

    def drives_out(self, higher, suit, tricks, using, mate):
        if using not in (self.partners if mate else [self.card]):
            return False
        rest = [card for card in self.theirs if card not in higher]
        good = [card for card in self.ours(suit) if not self.over(card, rest)]
        return set(higher) == set(self.over(using, self.theirs)) and len(good) >= tricks + len(higher)

    def points(self, cards):
        return sum(max(0, card % 13 - 8) for card in cards)

    def counted(self, honours, long, ruffs, total):
        spare = len(self.of(self.mine, 0)) - len(self.of(honours, 0))
        guarded = all(
            len(self.over(card, self.theirs)) < self.length(self.me, self.suit(card)) for card in honours
        )
        short = all(self.length(self.me, suit) < 2 for suit in ruffs)
        self.count = total
        fits = set(honours) <= set(self.mine) and long + len(ruffs) <= spare
        return fits and guarded and short and total == len(honours) + long + len(ruffs)

    def action(self, card, does, from_dummy):
        follows = self.suit(card) == self.led
        fits = {
            "forced": len(self.legal) == 1,
            "leads": not self.trick,
            "follows": bool(self.trick) and follows,
            "trumps": not follows and self.beats(card),
            "discards": not follows and not self.beats(card),
        }
        return card == self.card and fits[does] and from_dummy == (self.me == self.dummy)


def no_plain_winner(t):
    """Every plain card can be beaten by one that this seat has not seen in its own hand, or trumped."""
    gone = {CODES.index(code) for _, code in t.view.played} | set(t.mine)
    unplayed = [card for card in range(52) if card not in gone]
    plain = [card for card in t.legal if t.suit(card) != t.trumps]
    return all(
        t.over(card, unplayed) or any(t.void(at, t.suit(card)) for at in t.opponents) for card in plain
    )


ANY_GAME = {
    "play": Truth.action,
    "give": lambda t, card: card == t.card,
    "look": lambda t: t.move == "look",
    "no_reason": lambda t: True,
    "equals": lambda t, cards: set(cards) == set(t.legal) and all(t.same(t.card, each) for each in cards),
    "wins": lambda t, last, unless_trumped, cheaply: (
        t.beats(t.card)
        and not t.answers(t.card, unless_trumped)
        and last == (len(t.trick) == len(t.seats) - 1)
    ),
    "cannot_beat": lambda t, top: top == t.top and t.none_win and t.lowest,
    "partner_has_it": lambda t, top, mate, sure: t.partners_top(top) and not t.answers(top, not sure),
    "no_better": lambda t, top, mate: (
        t.partners_top(top) and (t.none_win or t.answers(top) == t.answers(t.in_suit[-1]))
    ),
    "must_overtake": lambda t, top, mate: t.partners_top(top) and t.all_win and t.lowest,
    "second_low": lambda t, keeps: len(t.trick) == 1 and t.lowest and keeps in t.over(t.card, t.mine),
    "would_be_trumped": lambda t, seat, suit: seat in t.waiting and t.void(seat, suit),
    "makes_them_trump": lambda t, top, seat, suit: (
        t.beats(t.card) and seat in t.waiting and t.void(seat, suit)
    ),
    "cover": lambda t, top: [top] == list(t.trick.values()) and t.beats(t.card) and t.rank(top) >= 8,
    "splits": lambda t, cards, seat: t.waiting == [seat] and all(t.same(t.card, each) for each in cards),
    "third_high": lambda t, seat, equal: (
        t.waiting == [seat] and t.highest and all(t.rank(each) >= 8 for each in t.answers(t.card, True))
    ),
    "only_beaten_by": lambda t, cards, unless_trumped: (
        t.beats(t.card) and set(t.answers(t.card, unless_trumped)) <= set(cards)
    ),
    "beats_cheaply": lambda t, top, keeps: (
        top == t.top and t.beats(t.card) and keeps in t.over(t.card, t.mine)
    ),
    "ruff": lambda t, suit, top, sure, cheaply: (
        t.void(t.me, suit) and t.beats(t.card) and not (sure and t.answers(t.card))
    ),
    "ruff_high": lambda t, suit: t.void(t.me, suit) and t.beats(t.card) and not t.answers(t.card),
    "ruff_to_be_safe": lambda t, suit, top, mate, by_trump: (
        t.partners_top(top) and t.waiting and t.void(t.me, suit)
    ),
    "only_trumps": lambda t: t.in_suit == t.of(t.mine, t.trumps) and len(t.in_suit) == len(t.mine),
    "void": lambda t, suit: t.void(t.me, suit) and t.none_win,
    "void_partner_has_it": lambda t, suit, top, mate: t.void(t.me, suit) and t.partners_top(top),
    "void_other_hand_wins": lambda t, suit, card, mate: (
        card in t.partners and t.beats(card) and t.master(card)
    ),
    "void_partner_to_come": lambda t, suit, top: t.partner not in t.trick and not t.none_win,
    "all_winners": lambda t: all(t.master(card) for card in t.mine if t.suit(card) != t.trumps),
    "one_suit_to_throw": lambda t, suit, trumps: (
        {t.suit(card) for card in t.mine} == {suit, *[t.trumps] * trumps}
    ),
    "shortens": lambda t, suit, left: len(t.in_suit) == left + 1 and t.of(t.mine, t.trumps),
    "keeps_guard": lambda t, honour, guards: (
        t.of(t.mine, t.suit(honour))[guards:] == [honour]
        and len(t.over(honour, t.theirs)) <= guards
        and t.suit(honour) != t.suit(t.card)
    ),
    "keeps_winners": lambda t, cards: all(
        card in t.mine and card != t.card and t.master(card) for card in cards
    ),
    "least_use": lambda t, suit, higher: len(t.over(t.card, t.theirs)) <= higher,
    "cash": lambda t, suit, unless_trumped, none_left: (
        t.master(t.card)
        and not (none_left and t.of(t.theirs, suit))
        and not t.answers(t.card, unless_trumped)
    ),
    "give_ruff": lambda t, suit: suit == t.led != t.trumps and t.void(t.partner, suit),
    "sequence": lambda t, equals, higher: (
        all(t.same(t.card, each) for each in equals)
        and set(t.over(t.card, t.theirs)) <= set(higher)
        and len(equals) > len(higher)
    ),
    "one_suit_to_lead": lambda t, suit: t.of(t.legal, suit) == t.in_suit and len(t.legal) == len(t.in_suit),
    "waits": lambda t, keeps, trumps: keeps in t.mine and t.suit(keeps) != t.led and no_plain_winner(t),
    "nothing_to_cash": lambda t, suit, trumps: no_plain_winner(t),
}

DECLARING = {
    "count": lambda t, needed, winners: (
        needed == t.target() - t.side_won(t.me)
        and winners == min(len(t.mine), sum(map(t.top_winners, range(4))))
    ),
    "draw": lambda t, out, to, mate: (
        t.led == t.trumps
        and out == len(t.of(t.theirs, t.trumps))
        and not t.answers(t.card if to is None else to)
        and to in (None, *t.partners)
    ),
    "draw_slowly": lambda t, ours, out: (ours, out) == (len(t.ours(t.trumps)), len(t.of(t.theirs, t.trumps))),
    "finesse_lead": lambda t, card, honours, seat, mate, runs: (
        set(honours) == set(t.over(card, t.theirs))
        and seat == (t.me + 1) % 4
        and (card == t.card if runs else card in t.partners)
    ),
    "counted_finesse": lambda t, card, honours, seat, unless_trumped: (
        seat == (t.me + 1) % 4 and not t.over(card, t.hands[seat])
    ),
    "marked_finesse": lambda t, honours, seat, mate, counted: (
        seat == (t.me + 1) % 4 and all(card in t.hands[seat] for card in honours)
    ),
    "for_extra": lambda t: t.side_won(t.me) < t.target(),
    "drive_out": Truth.drives_out,
    "ruff": lambda t, suit, mate: (
        not t.master(t.card) and t.void(t.partner, suit) and not t.void(t.partner, t.trumps)
    ),
    "prepare_ruff": lambda t, suit, left, in_dummy: (
        t.length(t.dummy if in_dummy else t.declarer, suit)
        == left + 1
        < t.length(t.declarer if in_dummy else t.dummy, suit)
        and not t.void(t.dummy if in_dummy else t.declarer, t.trumps)
    ),
    "discard_on": lambda t, suit, loser, mate: (
        t.master(t.card) and t.void(t.partner, suit) and t.length(t.partner, loser) > t.top_winners(loser)
    ),
    "long_suit": lambda t, suit, ours, out: (ours, out) == (len(t.ours(suit)), len(t.of(t.theirs, suit))),
    "short_hand_first": lambda t, suit, mate: (
        len(t.in_suit) < t.length(t.partner, suit)
        and t.card != t.in_suit[0]
        and t.over(t.in_suit[0], t.partners)
    ),
    "cross": lambda t, to, mate, towards: (
        to in t.over(t.card, t.partners)
        and t.master(to)
        and towards in t.mine
        and not t.master(towards)
        and not t.void(t.partner, t.suit(towards))
    ),
    "to_winner": lambda t, to, mate, unless_trumped: (
        to in t.over(t.card, t.partners) and not t.answers(to, unless_trumped)
    ),
    "give_up": lambda t, trumps: not any(t.top_winners(suit) for suit in range(4) if suit != t.trumps),
    "leave_master": lambda t, card: t.of(t.theirs, t.trumps) == [card] and not t.over(card, t.ours(t.trumps)),
    "trumps_wait": lambda t, few: few == min(t.length(t.me, t.trumps), t.length(t.partner, t.trumps)),
    "finesse": lambda t, card, honours, seat, unless_trumped: (
        t.waiting == [seat]
        and card in (t.card, t.top)
        and set(t.answers(card, unless_trumped)) <= set(honours) <= set(t.theirs)
    ),
    "other_hand_wins": lambda t, card, mate: (
        card in t.partners and t.beats(card) and not t.answers(card, True)
    ),
    "plays_last": lambda t, card, mate, seat: (
        card in t.partners and t.waiting == [seat] and len(t.trick) == 1
    ),
    "overtake": lambda t, suit, mate: t.void(t.partner, suit) and t.beats(t.card),
    "duck": lambda t, keeps, suit: keeps in t.mine and t.master(keeps) and not t.beats(t.card),
    "hold_up": lambda t, keeps, suit: keeps in t.mine and t.master(keeps) and not t.beats(t.card),
    "throw_loser": lambda t, top, mate: t.partners_top(top) and not t.master(t.card),
    "long_lead": lambda t, suit, length: t.trumps < 0 and len(t.in_suit) == length > 3,
    "top_of_honours": lambda t, next, master: (
        t.in_suit[-2:] == [next, t.card] == [t.card - 1, t.card] and master == (t.card % 13 == 12)
    ),
    "not_from_ace": lambda t, suit: 13 * suit + 12 in t.mine and suit != t.led,
    "partners_bid": lambda t, suit: (
        suit == t.led
        and any(seat == SEATS[t.partner] and call[1:] == "SHDC"[suit] for seat, _, call in t.view.spoken)
    ),
    "no_sequence": lambda t: (
        not any(
            card % 13 > 8 and card - 1 in t.mine and not t.over(card, t.mine)
            for card in t.mine
            if t.suit(card) != t.trumps
        )
    ),
    "fourth_highest": lambda t, suit: len(t.over(t.card, t.mine)) == 3,
    "top_of_two": lambda t, suit: t.in_suit[1:] == [t.card],
    "low_from_three": lambda t, keeps: t.in_suit[::2] == [t.card, keeps] and len(t.in_suit) == 3,
    "sets": lambda t: t.side_won(t.me) == 13 - t.target(),
    "cut_ruffs": lambda t, suit, length: (
        t.length(t.dummy, suit) == length and t.led == t.trumps and not t.void(t.dummy, t.trumps)
    ),
    "force": lambda t, suit: t.void(t.declarer, suit) and not t.answers(t.card, True),
    "return_suit": lambda t, suit: any(
        (seat, code[0]) == (SEATS[t.partner], "SHDC"[suit]) for seat, code in t.view.played[::4]
    ),
    "keep_on": lambda t, suit, length, again: len(t.in_suit) == length,
    "up_to_weakness": lambda t, card: t.dummy == (t.me + 3) % 4 and t.of(t.hands[t.dummy], t.led)[-1] == card,
    "through_strength": lambda t, card, over: (
        t.dummy == (t.me + 1) % 4
        and card in t.hands[t.dummy]
        and over in t.over(card, t.partners + t.hands[t.declarer])
    ),
    "dummy_sits_over": lambda t, keeps, card: (
        t.dummy in t.waiting and keeps in t.mine and card in t.over(keeps, t.hands[t.dummy])
    ),
    "keep_over_dummy": lambda t, keeps, card: (
        t.beats(t.card) and card in t.hands[t.dummy] and keeps in t.over(card, t.mine)
    ),
    "hold_up_dummy": lambda t, keeps, suit: (
        keeps in t.mine and t.master(keeps) and t.length(t.dummy, suit) > 2
    ),
    "match_dummy": lambda t, suit, length: t.length(t.me, suit) == t.length(t.dummy, suit) == length,
}

MINIBRIDGE = {
    "announce": lambda t, points, held: (
        points == t.points(t.mine)
        and held == tuple(Counter(card % 13 for card in t.mine)[rank] for rank in (12, 11, 10, 9))
    ),
    "contract": lambda t, value, points, game, slam: (
        points == t.points(t.mine + t.partners) and (value.kind == "part-score") == (points < game)
    ),
    "fit": lambda t, suit, cards: len(t.ours(suit)) == cards > 7,
    "minor_fit": lambda t, suit, cards: len(t.ours(suit)) == cards and suit > 1 and t.move.startswith("game"),
    "no_fit": lambda t, fit: all(len(t.ours(suit)) < fit for suit in range(4)),
}

SPADES = {
    "bid": lambda t, tricks, blind: t.move == "blind " * blind + str(tricks or "nil"),
    "only_bid": lambda t: t.view.legal_moves == (t.move,),
    "count": Truth.counted,
    "nearest_bid": lambda t, risky_nil: str(t.count) not in t.view.legal_moves,
    "careful": lambda t, fewer: int(t.move) == t.count - fewer,
    "crowded": lambda t, bid, fewer: (
        int(t.move) == t.count - fewer and bid == sum(each or 0 for each in t.view.bids.values())
    ),
    "ten_for": lambda t, partners, points: t.view.bids[SEATS[t.partner]] == partners == 10 - int(t.move),
    "small_table": lambda t, players, more: players == len(t.seats) and int(t.move) == t.count + more,
    "hopeful": lambda t, more, cards, short: (
        int(t.move) == t.count + more
        and set(cards) <= set(t.mine)
        and all(t.length(t.me, suit) < 3 for suit in short)
    ),
    "nil_hand": lambda t, spades, lowest: (
        list(spades) == t.of(t.mine, 0)[::-1]
        and all(t.of(t.mine, t.suit(card))[0] == card for card in lowest)
    ),
    "nil_risks": lambda t, cards, passed: (
        set(t.mine) >= set(cards) >= {card for card in t.mine if t.rank(card) > 7 and not t.suit(card)}
    ),
    "pass_low": lambda t, spade: (
        t.view.bids[SEATS[t.partner]] == 0
        and t.rank(t.card) == min(t.rank(card) for card in t.mine if spade or t.suit(card))
    ),
    "pass_high": lambda t, suit, lower: t.in_suit[lower:] == [t.card],
    "one_must": lambda t: (
        t.view.options["bidding"] == "suicide" and SEATS[t.partner] not in [by for by, *_ in t.view.spoken]
    ),
    "own_nil": lambda t: t.live_nil(t.me),
    "partners_nil": lambda t: t.live_nil(t.partner),
    "their_nil": lambda t, seat: seat in t.opponents and t.live_nil(seat),
    "no_bids": lambda t: not t.view.bids,
    "needs": lambda t, tricks, alone: tricks == t.needs(t.me) and alone == (t.partner is None),
    "set_them": lambda t, seat, tricks, left, alone: tricks == t.needs(seat) <= left == len(t.mine),
    "made": lambda t, alone: t.needs(t.me) <= 0,
    "in_hand": lambda t, cards, alone: (
        len(cards) == t.needs(t.me) and all(card in t.of(t.mine, 0) and t.master(card) for card in cards)
    ),
    "broken_nil": lambda t: t.view.bids[SEATS[t.me]] == 0 < t.won[t.me],
    "force_a_trump": lambda t, seat, suit: t.void(seat, suit) and not t.over(t.card, t.theirs),
    "no_loser_to_lead": lambda t: not any(t.over(card, t.theirs + t.partners) for card in t.legal),
    "lead_to_lose": lambda t, suit, lower, higher: (
        len(t.over(t.card, t.theirs + t.partners)) <= higher
        and len(t.of(t.theirs + t.partners, suit)) - len(t.over(t.card, t.theirs + t.partners)) <= lower
    ),
    "must_win": lambda t, nil: t.all_win and len(t.trick) == len(t.seats) - 1,
    "hope_to_lose": lambda t, top: t.all_win and t.lowest and len(t.trick) < len(t.seats) - 1,
    "under": lambda t, top, trumped: (
        top == t.top
        and not t.beats(t.card)
        and all(t.beats(each) or t.same(each, t.card) for each in t.over(t.card, t.mine))
    ),
    "shed": lambda t, led, suit, risky, equal: (
        t.void(t.me, led) and not t.beats(t.card) and equal in (None, *t.in_suit)
    ),
    "lead_to_void": lambda t, suit: t.void(t.partner, suit),
    "lead_high": lambda t, master: t.highest and not (master and t.over(t.card, t.partners)),
    "rescue": lambda t, top: t.partners_top(top) and t.beats(t.card),
    "cannot_rescue": lambda t, top: t.partners_top(top) and t.none_win,
    "shield": lambda t, top, trumps: t.partner not in t.trick and t.beats(t.card),
    "keep_cover": lambda t: t.lowest and not t.beats(t.card),
    "lead_low_at": lambda t, seat, suit: t.lowest and suit == t.led,
    "leave_it": lambda t, seat, top: (t.winning, t.top) == (seat, top) and not t.beats(t.card),
    "must_overtake_nil": lambda t, seat, top: (t.winning, t.top) == (seat, top) and t.all_win,
    "keep_it_low": lambda t, seat, card: seat in t.waiting and card == (t.card if t.beats(t.card) else t.top),
    "long_spades": lambda t, length: t.led == 0 and len(t.in_suit) == length,
}

CLAIMS = {
    f"{folder}hints.{name}": check
    for folder, checks in {
        "": ANY_GAME,
        "declaring/": DECLARING,
        "minibridge/": MINIBRIDGE,
        "spades/": SPADES,
    }.items()
    for name, check in checks.items()
}
