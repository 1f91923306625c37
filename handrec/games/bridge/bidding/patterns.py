"""Patterns for auctions and calls, such as `1M (X)`, `stayman 2D` and `jump y`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from handrec.games.bridge.bidding.terms import LETTERS
from handrec.model.cards import CLUBS, DIAMONDS, HEARTS, NOTRUMP, SPADES, STRAINS, SYMBOLS, Suit
from handrec.model.contracts import BIDS, DOUBLE, PASS, REDOUBLE
from handrec.model.problems import Unreadable
from handrec.model.spelling.words import CALL_OF
from handrec.model.words import Message

Letters = dict[str, Suit]

UPWARDS = (CLUBS, DIAMONDS, HEARTS, SPADES)
ROW_NAME = re.compile(r"[a-z][a-z0-9-]{2,39}")
ANY, EARLIER = "any", "..."
JUMPS = {"cheapest": 0, "jump": 1, "double jump": 2}
_MAJORS, _MINORS = (HEARTS, SPADES), (CLUBS, DIAMONDS)
_RANGE_OF = {"M": _MAJORS, "OM": _MAJORS, "m": _MINORS, "om": _MINORS}
_STRAINS: dict[str, Suit | str] = {
    **{word: strain for strain, code in enumerate(STRAINS) for word in (code, code.lower())},
    **{symbol: suit for suit, symbol in enumerate(SYMBOLS)},
    **{letter: letter for letter in LETTERS},
    "N": NOTRUMP,
}
_BID = re.compile(rf"(?:([1-7])(?:[-–]([1-7]))?)?({'|'.join(_STRAINS)})")


class Bids(NamedTuple):
    """Bids in one strain, or in the suit that a letter stands for."""

    low: int
    high: int
    strain: Suit | str

    def bound(self, strain: Suit, letters: Letters) -> Letters | None:
        """The letters, if the strain can be this one. No two letters stand for one suit."""
        if not isinstance(self.strain, str):
            return letters if strain == self.strain else None
        if self.strain in letters:
            return letters if letters[self.strain] == strain else None
        free = strain in _RANGE_OF.get(self.strain, UPWARDS) and strain not in letters.values()
        return {**letters, self.strain: strain} if free else None


Choice = Bids | str  # a str is a pass, a double, a redouble, `any` or the id of a row
Step = tuple[Choice, ...]


class Made(NamedTuple):
    """A call of the auction, with the ids of the rows that it was made by."""

    call: str
    ids: frozenset[str] = frozenset()


class AuctionPattern(NamedTuple):
    """The calls so far, from the first that is no pass. The last is an opponent's."""

    steps: tuple[Step, ...]
    open_ended: bool  # any calls may have come before

    def match(self, made: Sequence[Made]) -> Letters | None:
        extra = len(made) - len(self.steps)
        if extra < 0 or (extra and not self.open_ended):
            return None
        letters: Letters | None = {}
        for step, each in zip(self.steps, made[extra:], strict=True):
            assert letters is not None
            if (letters := matched(step, each, letters)) is None:
                break
        return letters

    @property
    def names(self) -> set[str]:
        """The ids that it mentions."""
        return {choice for step in self.steps for choice in step if is_row_name(choice)}  # type: ignore[misc]


def is_row_name(choice: Choice) -> bool:
    return isinstance(choice, str) and choice not in (PASS, DOUBLE, REDOUBLE, ANY)


def matched(step: Step, made: Made, letters: Letters) -> Letters | None:
    for choice in step:
        if isinstance(choice, str):
            if choice == ANY and made.call in BIDS:  # its suit is no longer free for a letter
                return {**letters, made.call: BIDS[made.call].strain}
            if choice in (made.call, ANY) or choice in made.ids:
                return letters
        elif (bid := BIDS.get(made.call)) and choice.low <= bid.level <= choice.high:
            bound = choice.bound(bid.strain, letters)
            if bound is not None:
                return bound
    return None


def _choice(word: str, *, level_needed: bool = True) -> Choice | None:
    found = _BID.fullmatch(word.replace("\ufe0f", ""))
    if found and (found[1] or not level_needed):
        return Bids(int(found[1] or 1), int(found[2] or found[1] or 7), _STRAINS[found[3]])
    call = CALL_OF.get(word.upper())
    return call if call in (PASS, DOUBLE, REDOUBLE) else None


def _step(word: str) -> Step:
    choices = [_choice(each) or (each if ROW_NAME.fullmatch(each) else "") for each in word.split("|")]
    if not all(choices):
        raise Unreadable(Message("bridge/systems.unreadable_after", text=word))
    return tuple(choices)


@lru_cache(1024)
def read_pattern(text: str) -> AuctionPattern:
    """The opponents' calls are in brackets, and their passes may be left out. Raises Unreadable."""
    words = text.replace("…", EARLIER).split()
    open_ended = words[:1] == [EARLIER]
    steps: list[Step] = []
    theirs_last = None
    for word in words[open_ended:]:
        theirs = word.startswith("(") and word.endswith(")")
        if theirs and theirs_last:
            raise Unreadable(Message("bridge/systems.out_of_turn", text=text))
        if not theirs and theirs_last is False:
            steps.append((PASS,))
        steps.append(_step(word[1:-1] if theirs else word))
        theirs_last = theirs
    if theirs_last is False:
        steps.append((PASS,))
    if not open_ended and steps[:1] == [(PASS,)]:
        raise Unreadable(Message("bridge/systems.begins_with_a_pass"))
    return AuctionPattern(tuple(steps), open_ended or any(map(is_row_name, steps[0] if steps else ())))


class CallPattern(NamedTuple):
    choice: Choice
    jumps: int | None = None  # how many levels it skips, if that matters

    def calls(self, letters: Letters, cheapest: Sequence[int]) -> Iterator[tuple[str, Letters]]:
        """Each call that it stands for, lowest first, given the lowest level open in each strain."""
        if isinstance(self.choice, str):
            yield self.choice, letters
            return
        for level in range(self.choice.low, self.choice.high + 1):
            for strain in (*UPWARDS, NOTRUMP):
                skipped = level - cheapest[strain]
                wanted = skipped >= 0 and self.jumps in (None, skipped)
                if wanted and (bound := self.choice.bound(strain, letters)) is not None:
                    yield bid_of(level, strain), bound


def bid_of(level: int, strain: Suit) -> str:
    return f"{level}{STRAINS[strain]}"


def read_call(text: str) -> CallPattern:
    how, _, word = " ".join(text.split()).rpartition(" ")
    choice = _choice(word, level_needed=not how)
    if choice is None or (how and (how not in JUMPS or isinstance(choice, str))):
        raise Unreadable(Message("bridge/systems.unreadable_call", text=text))
    return CallPattern(choice, JUMPS.get(how))


def with_the_others(letters: Letters) -> Letters:
    """`OM` is the major that `M` is not, and `om` the other minor."""
    others = {}
    for letter, other, pair in (("M", "OM", _MAJORS), ("m", "om", _MINORS)):
        if letter in letters:
            others[other] = pair[1 - pair.index(letters[letter])]
    return others | letters
