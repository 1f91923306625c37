"""What a Spades story claims, in chosen positions and against a replay that shares no code with it."""

import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

import handrec
from handrec.analysis.themes import themes_of
from handrec.games.spades.moments import moments_of
from handrec.games.spades.nils import dangers_of
from handrec.games.spades.shortfall import missed_by
from handrec.model.cards import CODES, card_symbol
from handrec.model.seating import SEAT_NAMES
from tests.support import HANDS, SAMPLES, outcome

NIL = re.sub(r"(?s)\{.*?\}|tricks:.*", "", (SAMPLES / "spades-nil.hand").read_text(encoding="utf-8"))
BROKEN = NIL[: NIL.index("11. E")] + "11. E: C8 C9 C7 C5\n12. S: CT S8 CQ H6\n13. W: S7 D4 H9 D6\n"
TABLES = {"": "NESW", "rules: solo": "NESW", "rules: three": "NES", "rules: two": "NS"}


def story(text, **options):
    return handrec.render(handrec.parse(text), **options)


@pytest.mark.parametrize(
    ("hand", "dangers"),
    [
        ("5.754.Q965.KJT94", "DQ CK CJ CT C9"),
        ("5.A5432.J432.732", ""),
        ("5432.A.Q32.76432", "S5 HA DQ"),
        ("Q2.5432.65432.K2", "SQ CK"),
        ("432.KJ976.3.T543", "HK HJ H9 H7 H6"),
    ],
)
def test_a_danger_has_too_few_low_cards_beneath_it(hand, dangers):
    found = dangers_of(outcome(f"game: spades\nS: {hand}\nbids: N 4, E 3, S nil, W 4"), 2)
    assert [CODES[card] for danger in found for card in danger.cards] == dangers.split()


def test_an_unknown_hand_has_no_dangers_to_tell():
    assert "danger" not in story("game: spades\nbids: N 4, E 3, S nil, W 4\ntricks: N 6, E 3, S 0, W 4")


def test_a_made_nil_is_followed_card_by_card():
    told = story(NIL)
    assert "South's ♦Q goes under North's ♦A at trick 2" in told
    assert "Out of spades, South throws the ♣K and ♣J" in told
    assert "West has only spades left and must ruff" in told
    assert "nil is broken" not in told
    assert themes_of(outcome(NIL)) == {"nil-made"}


def test_a_nil_with_no_danger_is_followed_by_its_high_cards():
    deals = (each for each in map(Deal, range(300)) if 0 in each.bids.values())
    safe = [
        (deal, seat)
        for deal in deals
        for seat, bid in deal.bids.items()
        if not bid and seat not in deal.winners and not dangers_of(outcome(deal.text), seat)
    ]
    high = [(deal, card) for deal, seat in safe for card in deal.dealt[seat] if card % 13 >= 8]
    assert high
    assert all(card_symbol(card) in story(deal.text).partition("looks a danger")[2] for deal, card in high)


def test_a_broken_nil_says_what_choice_there_was():
    told = story(BROKEN)
    assert "East leads the ♣8, and South wins with the ♣9, unable to duck" in told
    assert "North holds the ♣Q but does not cover" in told
    assert "nil is made" not in told
    assert themes_of(outcome(BROKEN)) == {"nil-broken"}


def test_a_broken_nil_names_the_leads_that_used_up_its_low_cards():
    assert re.search("South's nil is broken .* clubs: .* uses up the ♣4", story(BROKEN))


def test_a_set_names_the_counted_trick_that_did_not_come():
    def lost_ace(deal):
        return [
            (seat, trick[seat])
            for trick, winner in zip(deal.tricks, deal.winners, strict=True)
            for seat in trick
            if trick[seat] % 13 == 12 and seat != winner and deal.winners.count(seat) < deal.bids[seat]
        ]

    solos = [deal for deal in map(Deal, range(60)) if deal.rules == "rules: solo" and lost_ace(deal)]
    assert solos
    for deal in solos:
        for seat, ace in lost_ace(deal):
            assert re.search(
                f"{SEAT_NAMES[seat]} bid [^.]*no trick came from[^.]*{card_symbol(ace)}", story(deal.text)
            )


def test_a_set_names_the_cards_that_won_in_place_of_the_counted_ones():
    named = [
        (deal, seat, card)
        for deal in map(Deal, range(60))
        for seat in deal.seats
        for said in re.findall(f"{SEAT_NAMES[seat]} bid [^.]*, though ([^.]*) won\\.", story(deal.text))
        for card in range(52)
        if card_symbol(card) in said
    ]
    assert named
    for deal, seat, card in named:
        assert any(trick[seat] == card == top(list(trick.values())) for trick in deal.tricks)


def test_a_nil_that_is_still_alive_is_neither_made_nor_broken():
    assert not themes_of(outcome(NIL[: NIL.index("11. E")]))


def test_the_last_trick_can_set_a_bid():
    assert "sets" not in story(NIL.replace("N 4", "N 6"))
    assert "the last trick. That trick sets North–South, who have six" in story(NIL.replace("N 4", "N 7"))


@pytest.mark.parametrize(
    ("held", "said"), [(2, None), (7, "one short of the penalty"), (9, "falling at ten")]
)
def test_bags_are_set_against_the_limit_when_it_is_near(held, said):
    told = story(NIL.replace("dealer: N", f"start: NS 100 bags {held}, EW 0\ndeal 1\ndealer: N"))
    assert said in told if said else "already had" not in told


def test_a_nil_is_judged_on_the_cards_that_it_is_played_with():
    text = (
        NIL[: NIL.index("play:")].replace("dealer", "option nil-pass: 1\ndealer")
        + "passed S: DQ\npassed N: D4\n"
    )
    assert "South passes the ♦Q to North, and gets back the ♦4. South's nil has one danger" in story(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("option first-hand: itself\ndeal 1\ntricks: NS 6, EW 7", "The first hand bids itself"),
        ("option blind-bid: 6\nbids: NS blind 6, EW 5\ntricks: NS 6, EW 7", "North–South bid blind 6"),
        ("bids: N nil, S 5, EW 7\ntricks: N 0, S 6, EW 7", "East–West bid 7 in all"),
        (f"rules: mirror\ndealer: W\n{HANDS}bids: 4 1 5 3", "must bid the number of spades held"),
        ("rules: three\ndeal 1\nbids: N 6, E 6, S 3\ntricks: N 6, E 6, S 5", "North and East share the lead"),
        (
            "option boston: win\nstart: NS 0, EW 400\ndeal 1\nbids: NS 7, EW 1\ntricks: NS 13, EW 0",
            "North–South win it outright",
        ),
    ],
)
def test_each_table_is_told_in_its_own_terms(text, said):
    assert said in story(f"game: spades\n{text}\n")


def beats(card, other):
    return card > other if card // 13 == other // 13 else card // 13 == 0


def top(cards):
    best = cards[0]
    for card in cards:
        best = card if beats(card, best) else best
    return best


class Deal:
    """Random legal play, in which a nil bidder mostly plays the lowest card. Spades are cards 0 to 12."""

    def __init__(self, seed):
        random = Random(seed)
        self.rules = ["", "", "", *TABLES][seed % 7]
        self.seats = ["NESW".index(each) for each in TABLES[self.rules]]
        size = 17 if len(self.seats) == 3 else 13
        pack = random.sample([card for card in range(52) if size == 13 or card != 39], size * len(self.seats))
        self.dealt = {seat: set(pack[at * size : (at + 1) * size]) for at, seat in enumerate(self.seats)}
        self.bids = {seat: random.choice((0, 2, 3, 3, 4, 4, 5)) for seat in self.seats}
        self.tricks, self.legal, self.winners = [], {}, []
        hands, leader = {seat: set(hand) for seat, hand in self.dealt.items()}, 0
        for _ in range(size):
            trick, at = {}, self.seats.index(leader)
            for seat in self.seats[at:] + self.seats[:at]:
                led = [card // 13 for card in trick.values()][:1]
                legal = sorted({card for card in hands[seat] if card // 13 in led} or hands[seat])
                careful = not self.bids[seat] and random.random() < 0.9
                trick[seat] = min(legal, key=lambda c: (c < 13, c % 13)) if careful else random.choice(legal)
                self.legal[trick[seat]] = legal
                hands[seat].remove(trick[seat])
            leader = next(seat for seat in trick if trick[seat] == top(list(trick.values())))
            self.tricks.append(trick)
            self.winners.append(leader)

    @property
    def text(self):
        def hand(cards):
            return ".".join(
                "".join(CODES[c][1] for c in sorted(cards)[::-1] if c // 13 == s) for s in range(4)
            )

        lines = ["game: spades", self.rules, "option break-spades: no", f"dealer: {'NESW'[self.seats[-1]]}"]
        lines += [f"{'NESW'[seat]}: {hand(cards)}" for seat, cards in self.dealt.items()]
        lines += ["bids: " + " ".join(str(bid or "nil") for bid in self.bids.values()), "play:"]
        return "\n".join(lines + [" ".join(CODES[card] for card in trick.values()) for trick in self.tricks])

    def partners(self, one, other):
        return not self.rules and one % 2 == other % 2

    def before(self, number, seat):
        trick = self.tricks[number - 1]
        return list(trick.values())[: list(trick).index(seat)]

    def wins_with(self, number, seat, card):
        return top(list((self.tricks[number - 1] | {seat: card}).values())) == card

    def won(self, side, number):
        return [at for at in range(number) if "NESW"[self.winners[at]] in side]


def check_shed(deal, kind, seat, cards, void=None):
    for card, number, (other, by), ruff in cards:
        trick, before = deal.tricks[number - 1], deal.before(number, seat)
        assert (trick[seat], trick[other], deal.bids[seat]) == (card, by, 0)
        assert seat not in deal.winners[:number]
        if kind == "thrown":
            assert card // 13 not in (0, before[0] // 13)
            assert void in (None, before[0] // 13)
            continue
        assert (beats(by, card), ruff) == (True, by // 13 != card // 13)
        assert (by in before) == (kind == "under")
        assert kind == "under" or (deal.partners(seat, other) and top(deal.before(number, other)) == card)


def check_attack(deal, seat, suit, round, leaders, numbers, cards, thrown):
    number = deal.winners.index(seat) + 1
    assert round == [next(iter(trick.values())) // 13 for trick in deal.tricks[:number]].count(suit)
    winner = deal.tricks[number - 1][seat]
    assert not any(deal.wins_with(number, seat, card) for card in (*cards, *thrown))
    assert cards == tuple(deal.tricks[number - 1][seat] for number in numbers)
    assert all(card // 13 == suit == winner // 13 and card < winner for card in cards)
    assert set(leaders) == {next(iter(deal.tricks[number - 1])) for number in numbers}


def check_broken(deal, number, seat, lead, by_partner, how, partner):
    assert lead in (None, next(iter(deal.tricks[number - 1].items())))
    assert not by_partner or deal.partners(lead[0], seat)
    card, kind = deal.tricks[number - 1][seat], how.id.partition(".")[2]
    assert (deal.winners.index(seat) + 1, how.arguments["card"]) == (number, card)
    losers = [each for each in deal.legal[card] if not deal.wins_with(number, seat, each)]
    if kind == "chosen":
        assert how.arguments["other"] in losers
    elif kind != "led":
        assert not losers
        assert how.arguments.get("only") in (None, len(deal.legal[card]) == 1)
        assert kind == "forced" or max(deal.legal[card]) < 13
    if partner and kind == "must_ruff":
        assert deal.tricks[number - 1][partner.arguments["seat"]] // 13 != lead[1] // 13
    if partner and "threw" in partner.arguments:
        led, theirs = lead[1] // 13, deal.tricks[number - 1][partner.arguments["seat"]]
        assert partner.arguments["threw"] == (theirs // 13 not in (0, led))
    elif partner:
        covers = [c for c in deal.legal[deal.tricks[number - 1][(seat + 2) % 4]] if beats(c, card)]
        assert partner.arguments["card"] in (covers or [None])


def check_discards(deal, seat, cards, numbers, chance):
    for card, number in zip(cards, numbers, strict=True):
        assert deal.tricks[number - 1][seat] == card
        assert card // 13 not in (0, next(iter(deal.tricks[number - 1].values())) // 13)
    if chance:
        winner, legal = deal.winners[chance - 1], deal.legal[deal.tricks[chance - 1][seat]]
        assert chance < numbers[0] and winner != seat and not deal.partners(seat, winner)
        assert any(card in legal and deal.wins_with(chance, seat, card) for card in cards)


def check_loss(deal, kind, number, lost, by=None, seat=None, seats=()):
    trick, winner = deal.tricks[number - 1], deal.winners[number - 1]
    assert trick[lost[0]] == lost[1] != trick[winner]
    assert not by or deal.partners(lost[0], winner) == (kind == "crashed")
    if by:
        assert (by, by[1] // 13) == ((winner, trick[winner]), lost[1] // 13)
    else:
        seat = seats[-1] if seats else seat
        assert all(trick[each] < 13 for each in seats)
        led, order = next(iter(trick.values())) // 13, list(trick)
        assert (seat, trick[winner] // 13, lost[1] // 13) == (winner, 0, led)
        assert (order.index(lost[0]) < order.index(winner)) == (kind == "ruffed")


def check_bid(deal, kind, side, bid, number, **facts):
    number = number or len(deal.tricks)
    won, left = deal.won(side, number), len(deal.tricks) - number
    assert bid == sum(deal.bids["NESW".index(each)] for each in side)
    if kind == "sets":
        assert (len(won), left, len(won) + left + 1) == (facts["won"], facts["left"], bid)
        assert number - 1 not in won
        return
    assert (len(won), won[-1]) == (bid, number - 1)
    pairs = [(next(iter(deal.tricks[at].values())), top(list(deal.tricks[at].values()))) for at in won]
    plain = Counter(led // 13 for led, best in pairs if led // 13 == best // 13)
    assert (dict(facts["suits"]), facts["ruffs"]) in ((plain, bid - plain.total()), ({}, 0))


def check(deal, kind, facts):
    spades = [
        (deal.winners[at], at + 1, next(iter(t.values())) // 13)
        for at, t in enumerate(deal.tricks)
        if min(t.values()) < 13
    ]
    if kind in ("under", "thrown", "covered"):
        check_shed(deal, kind, **facts)
    elif kind == "attack":
        check_attack(deal, **facts)
    elif kind in ("nothing_low", "too_long", "broken_in"):
        number, suit = deal.winners.index(facts["seat"]) + 1, facts["suit"]
        assert deal.tricks[number - 1][facts["seat"]] // 13 == suit
        if held := facts.get("held"):
            assert held == sum(card // 13 == suit for card in deal.dealt[facts["seat"]])
        if lowest := facts.get("card"):
            # A low card that has gone already is not what broke the nil.
            assert lowest % 13 >= 3 or all(lowest not in t.values() for t in deal.tricks[: number - 1])
            assert lowest == min(card for card in deal.dealt[facts["seat"]] if card // 13 == suit)
            assert deal.wins_with(number, facts["seat"], lowest)
            leads = [next(iter(trick.values())) // 13 for trick in deal.tricks[:number]]
            assert facts["round"] == leads.count(suit)
    elif kind == "honour_overruffed":
        check_loss(deal, kind, **facts)
        assert next(iter(deal.tricks[facts["number"] - 1].values())) >= 13 > facts["lost"][1]
    elif kind == "spades_kept":
        before = deal.tricks[: deal.winners.index(facts["seat"])]
        assert facts["rounds"] == sum(next(iter(trick.values())) < 13 for trick in before)
        assert facts["held"] == sum(card < 13 for card in deal.dealt[facts["seat"]])
    elif kind == "broken":
        check_broken(deal, **facts)
    elif kind in ("ruffed", "under_a_ruff", "captured", "crashed"):
        check_loss(deal, kind, **facts)
    elif kind == "discarded":
        check_discards(deal, **facts)
    elif kind == "both_fall":
        trick, winner = deal.tricks[facts["number"] - 1], deal.winners[facts["number"] - 1]
        assert facts["by"] == (winner, trick[winner])
        assert all(trick[seat] == card and seat != winner for seat, card in facts["lost"])
    elif kind in ("made", "sets"):
        check_bid(deal, kind, **facts)
    elif kind == "overtaken":
        (_, card), (seat, by) = facts["nil"], facts["by"]
        assert top(deal.before(facts["number"], seat)) == card
        assert (beats(by, card), facts["must"]) == (True, all(beats(each, card) for each in deal.legal[by]))
    elif kind == "overruffed":
        for number in facts["numbers"]:
            trick = deal.tricks[number - 1]
            assert next(iter(trick.values())) >= 13
            assert deal.winners[number - 1] == facts["winner"]
            assert trick[facts["loser"]] < 13 and not deal.partners(facts["winner"], facts["loser"])
    elif kind == "ruffs":
        assert facts["numbers"] == tuple(
            at for who, at, led in spades if (who, led) == (facts["seat"], facts["suit"])
        )
        assert facts["held"] == sum(card // 13 == facts["suit"] for card in deal.dealt[facts["seat"]])
    else:
        assert kind == "long_spades"
        leads = [led for who, _, led in spades if who == facts["seat"]]
        assert (facts["wins"], facts["ruffs"]) == (len(leads), sum(map(bool, leads)))


def test_every_moment_is_true_and_every_set_and_broken_nil_is_told():
    seen = set()
    for deal in map(Deal, range(1000)):
        found = outcome(deal.text)
        assert found.valid, deal.text
        kinds = Counter()
        moments = moments_of(found)
        for before, moment in pairwise(moments):
            if moment.clause.id.endswith((".made", ".sets")):
                assert moment.clause.arguments["again"] == (before.trick is moment.trick and not before.spans)
        for moment in moments:
            kinds[kind := moment.clause.id.partition(".")[2]] += 1
            check(deal, kind, moment.clause.arguments)
        sides = ["NESW"[seat] for seat in deal.seats] if deal.rules else ["NS", "EW"]
        bids = [sum(deal.bids["NESW".index(each)] for each in side) for side in sides]
        assert kinds["sets"] == sum(
            len(deal.won(side, len(deal.tricks))) < bid for side, bid in zip(sides, bids, strict=True)
        )
        assert kinds["broken"] == sum(not bid and seat in deal.winners for seat, bid in deal.bids.items())
        assert kinds["broken"] == sum(
            map(kinds.__getitem__, ("attack", "nothing_low", "too_long", "broken_in", "spades_kept"))
        )
        seen |= set(kinds)
    assert len(seen) == 22


@pytest.mark.parametrize("style", ["story", "walkthrough", "worksheet"])
def test_every_table_gets_clean_prose(style):
    for deal in map(Deal, range(14)):
        prose = [line for line in story(deal.text, style=style).split("\n") if line.endswith(".")]
        assert len(prose) > 2
        assert not re.search(r"None|  | [,.]|\.\.|,,", "\n".join(prose))
        assert not deal.rules or "–South" not in "".join(prose)


def test_a_broken_nil_is_told_in_the_order_of_play():
    told = [story(deal.text) for deal in map(Deal, range(200)) if list(deal.bids.values()).count(0) == 1]
    before = [each.partition("nil is broken")[::2] for each in told if re.search("uses? up", each)]
    assert before
    for earlier, attack in before:
        tricks = re.findall(r"tricks? (\d+)", earlier.rpartition("\n\n")[2])
        assert int(tricks[0] if tricks and "goes under" in earlier else 0) <= int(
            re.search(r"tricks? (\d+)", attack)[1]
        )


ACE_AND_KING_RUFFED = """\
game: spades
dealer: N
N: ♠J96432 ♥JT4 ♦AT9 ♣9
E: ♠A875 ♥A97532 ♦5 ♣KT
S: ♠KQT ♥6 ♦432 ♣J87543
W: ♠- ♥KQ8 ♦KQJ876 ♣AQ62
bids: E 4, S 2, W 2, N 4
play:
1. E: HA H6 H8 H4
2. E: D5 D2 DJ DA
3. N: C9 CT CJ CQ
4. W: HK HT H2 ST
5. S: D3 DQ D9 H3
6. W: CA S2 CK C3
7. N: HJ H5 SQ HQ
8. S: C8 C2 DT S5
9. E: SA SK C6 S3
10. E: H7 D4 D6 S4
11. N: SJ S7 C4 D7
12. N: S9 S8 C5 D8
13. N: S6 H9 C7 DK
"""


def test_two_counted_cards_lost_to_one_ruff_are_told_once():
    told = story(ACE_AND_KING_RUFFED)
    assert "East's ♣K and West's ♣A fall together to North's ruff at trick 6." in told
    assert told.count("at trick 6") == 1


def test_the_tricks_of_a_hand_that_fell_short_add_up():
    for deal in map(Deal, range(200)):
        found = outcome(deal.text)
        for seat in deal.seats:
            missed = missed_by(found, seat)
            assert missed.counted - sum(map(len, missed[:3])) <= deal.winners.count(seat)
