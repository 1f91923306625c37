"""How to deal to a theme: sift declarer's cards, then the defenders', and ask the solver only after that.

The sifting only makes a clean lesson likely. Whether the play shows the theme is for `analysis/` to say.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, product
from random import Random
from typing import ClassVar, NamedTuple

from handrec.analysis.count import Kind, TrickSource, count_tricks
from handrec.analysis.finesse import offered
from handrec.analysis.guidelines import FIT
from handrec.analysis.one_suit import Combination, ranks_in
from handrec.analysis.played_deal import PlayedDeal
from handrec.lessons.teacher import Role
from handrec.lessons.textbook import Step
from handrec.model.cards import (
    ACE,
    FULL_PACK,
    HEARTS,
    NOTRUMP,
    RANKS,
    SPADES,
    SUIT_MASKS,
    SUITS,
    Card,
    Suit,
    card_of,
    length_in,
    mask_of,
    suit_of,
)
from handrec.model.contracts import GAME_TARGETS
from handrec.model.seating import Seat, left_of, opposite, right_of

MAJORS = (SPADES, HEARTS)
LONGEST = 6


def has_plain_shape(hand: int, shortest: int = 1) -> bool:
    for mask in SUIT_MASKS:  # noqa: SIM110 - the search spends its time here, and `all` is slower
        if not shortest <= (hand & mask).bit_count() <= LONGEST:
            return False
    return True


class DeclaringHands:
    """Declarer's and dummy's cards, in the game that the guidelines choose."""

    def __init__(self, hand: int, dummy: int, trumps: Suit) -> None:
        self.hand, self.dummy, self.trumps, self.target = hand, dummy, trumps, GAME_TARGETS[trumps]
        self.side_suits = [suit for suit in SUITS if suit != trumps]
        self.suits = [Combination(ranks_in(hand, suit), ranks_in(dummy, suit)) for suit in SUITS]
        self.sure = [cards.sure for cards in self.suits]
        self.short = self.target - sum(self.sure)

    def length(self, suit: Suit) -> int:
        return length_in(self.hand | self.dummy, suit)

    @cached_property
    def promoted(self) -> list[int]:
        return [len(cards.promoted) for cards in self.suits]

    @cached_property
    def _sources(self) -> tuple[TrickSource, ...]:
        return count_tricks(self.hand, self.dummy, self.trumps).sources

    def sources(self, kind: Kind) -> list[TrickSource]:
        """These are slow to find, so a theme asks for them last."""
        return [source for source in self._sources if source.kind == kind]

    def has_finesse(self, suit: Suit) -> bool:
        """This too is slow, unless the suit has no trick left to gain."""
        cards = self.suits[suit]
        return self.sure[suit] < len(cards.best) and offered(cards, suit) is not None

    @property
    def has_a_plain_count(self) -> bool:
        """No suit's long cards depend on the fall of an honour that the count also drives out."""
        count = count_tricks(self.hand, self.dummy, self.trumps)
        to_lose = {each.suit: count.price(each) for each in self.sources("promotion")}
        return all(count.price(each) >= to_lose.get(each.suit, 0) for each in self.sources("length"))

    @property
    def has_solid_trumps(self) -> bool:
        return self.trumps == NOTRUMP or self.sure[self.trumps] == length_in(self.hand, self.trumps)


class Layout(NamedTuple):
    ours: DeclaringHands
    left: int  # the opening leader's hand
    right: int
    declarer: Seat

    @property
    def hands(self) -> list[int]:
        seat = self.declarer
        held = {seat: self.ours.hand, opposite(seat): self.ours.dummy}
        held |= {left_of(seat): self.left, right_of(seat): self.right}
        return [held[each] for each in sorted(held)]

    def split(self, suit: Suit) -> list[int]:
        """The defenders' lengths, the shorter first."""
        return sorted((length_in(self.left, suit), length_in(self.right, suit)))

    def extra(self, suit: Suit) -> int:
        """The tricks beyond the sure ones that a suit gives with no finesse or ruff, as it splits."""
        return self.ours.suits[suit].won(self.split(suit)[1]) - self.ours.sure[suit]

    def extra_outside(self, suit: Suit | None) -> int:
        return sum(self.extra(other) for other in SUITS if other != suit)

    def swapped(self, card: Card) -> "Layout":
        """With a defender's card exchanged for partner's lowest in that suit."""
        other = (self.right if self.left >> card & 1 else self.left) & SUIT_MASKS[suit_of(card)]
        both = 1 << card | other & -other
        return self._replace(left=self.left ^ both, right=self.right ^ both)

    @property
    def is_clean(self) -> bool:
        trumps = self.ours.trumps
        splits_well = trumps == NOTRUMP or self.split(trumps)[1] <= 3
        return splits_well and has_plain_shape(self.left) and has_plain_shape(self.right)


class Idea(NamedTuple):
    """How a deal is to be played, and the one card with which a pupil who misses the point goes wrong."""

    steps: tuple[Step, ...]  # declarer's
    mistake: Step | None  # the first card that it offers and that fails. None if it is the next best contract
    answers: int = FULL_PACK  # those of these that do as well as the model's card are right
    key: Step | None = None  # the question comes when this offers a card; else at declarer's first lead
    only_way: bool = False  # no card but the answers may succeed
    lead: Suit | None = None  # the suit that has to be led
    pupil: Seat | None = None  # if a defender
    defence: tuple[Step, ...] = ()
    after: tuple[Step, ...] = ()  # how declarer goes on from the mistake
    doubt: Card | None = None  # a card that the pupil must be unable to place


class Facts(NamedTuple):
    """What a lesson's sentences speak of. Each theme's words say which of the last three they use."""

    suit: Suit
    right: Card
    wrong: Card
    card: Card = 0
    other: Suit = NOTRUMP
    number: int = 0


class Shown(NamedTuple):
    """The two lines of a lesson, and the trick at which they part."""

    model: PlayedDeal
    mistake: PlayedDeal
    trick: int
    facts: Facts

    def won(self, suit: Suit, *, by_declarer: bool = True) -> tuple[int, int]:
        """A side's tricks with cards of a suit: in the model line, and after the mistake."""
        model, mistake = (
            sum(suit_of(trick.best.card) == suit for trick in (line.won if by_declarer else line.lost))
            for line in (self.model, self.mistake)
        )
        return model, mistake

    def loses_to(self, card: Card) -> bool:
        """Whether this card wins the very trick in which the mistake is made."""
        return self.mistake.tricks[self.trick].best.card == card

    @property
    def gains_in_one_suit(self) -> bool:
        """Whether every other trick of the model line was a sure one, so that no second idea hides there."""
        model = self.model
        return all(model.ledger[each.number] == "sure" for each in model.won if each.suit != self.facts.suit)


class Placed(NamedTuple):
    """Cards for each hand of declarer's side, for either defender, and for each of them."""

    one: int = 0
    other: int = 0
    theirs: int = 0
    left: int = 0
    right: int = 0


def cards_of(suit: Suit, ranks: str) -> int:
    return mask_of(card_of(suit, RANKS.index(rank)) for rank in ranks)


def shared(suit: Suit, ranks: str, random: Random) -> Placed:
    """Each card goes to either hand."""
    one = cards_of(suit, "".join(rank for rank in ranks if random.random() < 0.5))
    return Placed(one, cards_of(suit, ranks) ^ one)


def from_the_top(suit: Suit, winners: int, random: Random) -> Placed:
    """So many top cards, and not the next two, which would offer a finesse or a promotion."""
    ranks = RANKS[::-1]
    return shared(suit, ranks[:winners], random)._replace(theirs=cards_of(suit, ranks[winners : winners + 2]))


def together(*parts: Placed) -> Placed:
    return Placed(*map(sum, zip(*parts, strict=True)))


class Recipe(ABC):
    """One try at a theme. Its suits and holding are drawn first, or the commonest would prevail."""

    name: ClassVar[str]
    role: ClassVar[Role] = "declarer"
    strains: ClassVar[tuple[Suit, ...]] = (NOTRUMP,)
    holdings: ClassVar[tuple[str, ...]] = ("",)
    question: ClassVar[str] = "what_card"  # themes that can be mixed share one, so that it gives nothing away
    lead_question: ClassVar[str | None] = None  # asked first, as declarer leads the suit
    is_told: ClassVar[bool] = False  # whether the deal's story must tell a theme of this name
    is_seated: ClassVar[bool] = False  # whether `Placed.one` must be declarer's hand
    is_exact: ClassVar[bool] = True  # whether a declarer's model line has no overtrick

    def __init__(self, strain: Suit, random: Random) -> None:
        self.strain, self.holding = strain, random.choice(self.holdings)
        side_suits = [suit for suit in SUITS if suit != strain]
        self.suits = random.sample(side_suits, len(side_suits))

    def placed(self, random: Random) -> Placed:
        """A rare theme lays out its key cards before the rest are shuffled."""
        return Placed()

    @abstractmethod
    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        """The suit that the lesson turns on, or None if these cards cannot teach it."""

    @abstractmethod
    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        """None if the defenders' cards spoil the lesson."""

    def depends_on(self, layout: Layout, idea: Idea) -> bool:
        """Any more that the solver must confirm of the deal, before its lines are played."""
        return True

    @abstractmethod
    def facts(self, shown: Shown) -> Facts | None:
        """None unless the two lines bear out all that the theme's words say."""


class SetPiece(Recipe):
    """A holding is whole suits, apart by commas: for dummy, third hand, declarer and the leader."""

    is_seated = True
    top_cards: ClassVar[tuple[tuple[int, ...], ...]] = ((),)  # ways to hold the suits that are left

    def __init__(self, strain: Suit, random: Random) -> None:
        super().__init__(strain, random)
        fits = [len("".join(each.split()[::2])) >= FIT for each in self.holding.split(",")]
        while strain == NOTRUMP and any(suit in MAJORS for suit in compress(self.suits, fits)):
            random.shuffle(self.suits)  # that would be the trump suit

    def placed(self, random: Random) -> Placed:
        suits = zip(self.suits, self.holding.split(","), strict=False)
        whole = [laid_out(suit, holding, random) for suit, holding in suits]
        rest = zip(self.suits[len(whole) :], random.choice(self.top_cards), strict=False)
        return together(*whole, *(from_the_top(suit, winners, random) for suit, winners in rest))

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        return self.suits[0] if self.suits_declarer(ours) else None

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        return True


def laid_out(suit: Suit, holding: str, random: Random) -> Placed:
    """Each `x` is any card that is not named, and `-` leaves a hand to the shuffle."""
    small = [rank for rank in RANKS if rank not in holding]
    random.shuffle(small)
    dummy, right, hand, left = (
        cards_of(suit, "".join(small.pop() if rank == "x" else rank for rank in ranks.strip("-")))
        for ranks in holding.split()
    )
    return Placed(hand, dummy, 0, left, right)


def each_with(*choices: Sequence[str]) -> tuple[str, ...]:
    """Holdings for several suits, in every combination."""
    return tuple(map(", ".join, product(*choices)))


def only(suits: list[Suit]) -> Suit | None:
    return suits[0] if len(suits) == 1 else None


def ace_of(suit: Suit) -> Card:
    return card_of(suit, ACE)


def suit_to_promote(ours: DeclaringHands) -> Suit | None:
    """The one suit with tricks to promote, if it lacks only the ace and gives all that are needed."""
    suit = only([suit for suit in SUITS if ours.promoted[suit]]) if 1 <= ours.short <= 4 else None
    if suit is None or ours.promoted[suit] != ours.short:
        return None
    losses = ours.suits[suit].losses()[: ours.short + 1]
    return suit if losses == (ACE, *[None] * ours.short) else None
