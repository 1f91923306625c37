"""What a game's rules page holds. A game gives its own in `guide.py`, and the words in its `guide.jinja`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Generic

from handrec.engine.game import AnyGame, AnyRules, OptionsT, Rules
from handrec.engine.outcome import Outcome
from handrec.engine.results import Item, total_of
from handrec.engine.seat_view import SeatView
from handrec.model.cards import FULL_PACK, NOTRUMP, SPADES, Card, Suit, cards_in, mask_of
from handrec.model.problems import WARNING_IDS
from handrec.model.spelling.words import parse_card
from handrec.model.words import Message
from handrec.narrate.guide_parts import (
    Bullets,
    Chapter,
    GuideText,
    Part,
    RuleList,
    Sample,
    Variants,
    trick_of,
)
from handrec.narrate.primers import Primer

# The rules that every game has, in the order that a deal meets them, and then those of a record.
SHARED_RULES = (
    *("dealing", "dealer-rotation", "hand-size", "duplicate-card", "ending", "turn", "leading"),
    *("follow-suit", "ruffing", "discarding", "winning", "winner", "card-not-held", "taking-back", "revoke"),
    *("result", "score", "match-over", "syntax", "limit", "unsupported", "incomplete", "expect", "internal"),
    *WARNING_IDS,
)


_PLAIN_TRICKS = ("H9 HK H4 HJ", "D7 CA DQ D3")
_TRUMPED_TRICKS = ("DA S3 D5 DK", "CK S4 S9 CA")


def cards_named(codes: str) -> list[Card]:
    return [parse_card(code) for code in codes.split()]


class Guide(Generic[OptionsT]):
    # The game's own rules, each group with the shared rule that it follows.
    own_rules: ClassVar[tuple[tuple[str, tuple[str, ...]], ...]] = ()

    def __init__(self, rules: Rules[OptionsT]) -> None:
        self.rules, self.game = rules, rules.game

    @property
    def title(self) -> Message:
        return self.game.says("guide.title", game=self.game.title)

    @property
    def introduction(self) -> Message:
        return self.game.says("guide.introduction", game=self.game.title, rules=self.rules)

    def option(self, name: str) -> Message:
        """What an option decides."""
        return self.game.says("guide.option", name=name)

    def settings(self) -> dict[str, str]:
        """Each option as it works out at this table, but for any that has no meaning here."""
        return self.rules.written

    def chapters(self) -> list[Chapter]:
        """The page, in order. A chapter that these rules leave empty is left out."""
        every = [
            self.chapter("players", *self.prose("players")),
            self.chapter("cards", *self.cards()),
            self.chapter("tricks", *self.tricks()),
            self.chapter("trumps", *self.trumps()),
            *self.course(),
            self.chapter("sample", Sample()),
            self.chapter("mistakes", *self.bullets(*self.mistakes())),
            self.chapter("variants", *([Variants()] if list(self.game.options) else [])),
            *self.further(),
            self.chapter("glossary", self.glossary()),
            self.chapter("rules", RuleList(self.listed())),
        ]
        return [chapter for chapter in every if chapter.parts]

    # What each game fills in

    def course(self) -> Iterator[Chapter]:
        """From the deal to the end of the match."""
        yield self.chapter("deal", *self.prose("deal"))
        yield self.chapter("play", *self.prose("play"))

    def further(self) -> Iterator[Chapter]:
        return iter(())

    def mistakes(self) -> Sequence[str]:
        return ()

    def terms(self) -> Sequence[str]:
        """The glossary's entries, beyond those of every game."""
        return ()

    def listed(self) -> Sequence[str]:
        """The rules that a player needs, which leaves out those of a record."""
        return ("dealing", "dealer-rotation", "leading", "follow-suit", "ruffing", "discarding", "winning")

    def about_sample(self, sample: Outcome) -> list[Message]:
        return []

    # For one who learns at the table

    def overview(self) -> Primer:
        """The game in a few words, before anybody moves."""
        return self.primer("game", "players")

    def primers(self, view: SeatView) -> Iterator[Primer]:
        """For the decision that this seat has now, the widest first."""
        if view.phase != "play":
            return
        if view.led is None:
            yield self.primer("lead", "play")
        elif view.mine(view.led):
            yield self.primer("follow", "tricks")
        else:
            yield self.primer("discard" if view.trumps == NOTRUMP else "ruff", "trumps")

    def primer(self, name: str, chapter: str) -> Primer:
        what, advice = self.messages_from("primers", name, f"{name}_advice")
        return Primer(name, chapter, what, advice)

    def messages_from(self, file: str, *names: str) -> list[Message]:
        return [self.game.says(f"{file}.{name}", rules=self.rules) for name in names]

    # The parts

    def chapter(self, name: str, *parts: Part) -> Chapter:
        return Chapter(name, self.game.says("guide.heading", name=name), parts)

    def messages(self, *names: str, **only_if: object) -> list[Message]:
        """These macros of `guide.jinja`, and then each of the others whose condition holds."""
        wanted = [*names, *(name for name, holds in only_if.items() if holds)]
        return self.messages_from("guide", *wanted)

    def prose(self, *names: str, **only_if: object) -> list[Part]:
        return [GuideText(text) for text in self.messages(*names, **only_if)]

    def bullets(self, *names: str, **only_if: object) -> list[Part]:
        items = self.messages(*names, **only_if)
        return [Bullets(items)] if items else []

    def cards(self) -> list[Part]:
        in_use = self.game.cards_in_use(self.rules)
        out = cards_in(FULL_PACK & ~in_use) if isinstance(in_use, int) else []
        return [*self.prose("pack"), *self.changes_to_pack(tuple(reversed(out)))]

    def changes_to_pack(self, out: tuple[Card, ...]) -> list[Part]:
        return [GuideText(Message("guide.taken_out", cards=out))] if out else []

    def tricks(self) -> list[Part]:
        return [*self.prose("tricks", "following"), *self.examples(NOTRUMP, _PLAIN_TRICKS)]

    def trumps(self) -> list[Part]:
        if self.game.fixed_trumps not in (None, SPADES):
            return self.prose("trumps")
        shown = _TRUMPED_TRICKS if self.rules.seating.size > 2 else _TRUMPED_TRICKS[:1]
        return [*self.prose("trumps"), *self.examples(SPADES, shown)]

    def examples(self, trumps: Suit, tricks: Sequence[str]) -> list[Part]:
        """A trick with a card that a house rule has moved would teach something else."""
        moved, pack = mask_of(self.rules.setup.top_trumps), self.rules.pack(trumps)
        every = map(cards_named, tricks)
        return [
            trick_of(pack, self.rules.seating.seats, cards) for cards in every if not mask_of(cards) & moved
        ]

    def glossary(self) -> Part:
        shared = ("cash", "discard", "follow", "hand", "lead", "master", "ruff", "trick", "trumps", "void")
        entries = [Message("glossary.entry", term=term) for term in shared]
        entries += [self.game.says("glossary.entry", term=term) for term in self.terms()]
        return Bullets(entries, alphabetical=True)


def _guide_type(game: AnyGame) -> type[Guide[object]]:
    return game.parts.guide() or Guide


def guide_for(rules: AnyRules) -> Guide[object]:
    return _guide_type(rules.game)(rules)


def rule_ids(games: Iterable[AnyGame]) -> list[str]:
    """Every rule that any of these games has."""
    groups = [group for game in games for group in _guide_type(game).own_rules]
    ids = []
    for shared in SHARED_RULES:
        ids += [shared, *(rule for follows, own in groups if follows == shared for rule in own)]
    return list(dict.fromkeys(reversed(ids)))[::-1]  # one that games share comes after all that lead up to it


def net_score(working: Sequence[Item] | None) -> int:
    """What the first of two sides gains on the other."""
    ours, theirs = total_of(tuple(working or ()))
    return ours - theirs
