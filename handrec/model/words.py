"""Messages, and the way to their words. Python decides what to say, and a template says it."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from handrec import resources
from handrec.model import markers
from handrec.model.cards import (
    BIG_JOKER,
    LITTLE_JOKER,
    NOTRUMP,
    SOME_SMALL,
    UNKNOWN,
    Card,
    rank_name,
    suit_of,
)
from handrec.model.contracts import BIDS

# A game from outside this package keeps `words/NAME/` in a folder of its own.
GAME_FOLDERS: dict[str, Path] = {}

_SPACE_BEFORE = re.compile(r" (?=[,.;:)](?:\s|$)|\)[,.;]|[,.;]\*\*)")


class Message:
    """Something to say. The id `errors/play.not_held` is the macro `not_held` in `words/errors/play.jinja`.

    Arguments are values, such as seats, cards, numbers, a user's own text and other messages, and never
    words of ours. They must be hashable.
    """

    __slots__ = ("arguments", "id")

    def __init__(self, id: str, /, **arguments: object) -> None:
        self.id, self.arguments = id, arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.id == other.id and self.arguments == other.arguments

    def __hash__(self) -> int:
        return hash((self.id, *self.arguments.values()))

    def __repr__(self) -> str:
        return f"Message({self.id!r}, **{self.arguments!r})"

    def __str__(self) -> str:
        return own_words().say(self)


def sentences(*parts: Message | None) -> Message:
    """Several messages, one after another."""
    said = tuple(part for part in parts if part is not None)
    return said[0] if len(said) == 1 else Message("names.sentences", parts=said)


def tidy(text: object) -> str:
    """Fold the white space that lays a macro out."""
    return _SPACE_BEFORE.sub("", " ".join(str(text).split()))


def quote(text: str) -> str:
    """A user's words inside a message, cut short if they are long."""
    text = " ".join(markers.plain(text[:200]).split())
    return f"`{markers.verbatim(text if len(text) <= 40 else text[:39] + '…')}`"


def _upper_first(text: object) -> str:
    text = str(text).lstrip()
    return text[:1].upper() + text[1:]


def _signed(number: int, plus: bool = False) -> str:
    if number < 0:
        return f"−{-number}"
    return f"+{number}" if plus and number else str(number)


def _percent(share: float) -> str:
    """Two decimals, or two significant figures for a very small share."""
    return f"{100 * share:.{max(2, 1 - math.floor(math.log10(100 * share)))}f}%"


def _game_template(name: str) -> str | None:
    _, game, file = [*name.split("/", 2), "", ""][:3]
    path = GAME_FOLDERS[game] / file if game in GAME_FOLDERS else None
    return path.read_text(encoding="utf-8") if path and path.is_file() else None


class Words:
    """The templates, with any that a site has put in their place."""

    def __init__(self, overrides: Path | None = None) -> None:
        import jinja2  # a run that finds nothing to say does without it

        from handrec.model.template_cache import CachingEnvironment

        own = jinja2.ChoiceLoader(
            [jinja2.FileSystemLoader(resources.folder("templates")), jinja2.FunctionLoader(_game_template)]
        )
        theirs = [jinja2.FileSystemLoader(overrides)] if overrides else []
        self._word = lru_cache(maxsize=20_000)(self._run_macro)
        self.environment = CachingEnvironment(
            loader=jinja2.ChoiceLoader([jinja2.PrefixLoader({"handrec": own}), *theirs, own]),
            autoescape=lambda name: bool(name and name.endswith(".html")),
            undefined=jinja2.StrictUndefined,
            extensions=["jinja2.ext.do"],
            finalize=lambda value: self._word(value) if isinstance(value, Message) else value,
            auto_reload=False,
        )
        self.environment.filters.update(
            tidy=self.tidied,
            quote=quote,
            upper_first=_upper_first,
            signed=_signed,
            percent=_percent,
            card=self._card,
            holding=self._holding,
            call=self._call,
            suit=markers.suit,
            in_words=lambda key, table: table[key],
        )
        self.module = cache(self._module)
        self.find = cache(self._find)

    def _module(self, name: str) -> Any:
        return self.environment.get_template(f"words/{name}.jinja").module

    def _find(self, id: str) -> Any:
        """The macro for a message. A game that has no words of its own for it uses the shared ones."""
        from jinja2 import TemplateNotFound

        module, _, name = id.rpartition(".")
        game, _, shared = id.partition("/")
        if game not in GAME_FOLDERS:
            return getattr(self.module(module), name)
        try:
            return getattr(self.module(module), name, None) or self.find(shared)
        except TemplateNotFound:
            return self.find(shared)

    def say(self, message: Message) -> str:
        """As plain text."""
        return markers.plain(self._word(message))

    def marked(self, said: object) -> str:
        """With markers for its cards and its bold parts, for a page to draw."""
        return markers.with_bold(self._word(said) if isinstance(said, Message) else tidy(said))

    def tidied(self, said: object) -> str:
        """A message, or what a macro gave, on one line and with markers for its cards."""
        return self._word(said) if isinstance(said, Message) else tidy(said)

    def _run_macro(self, message: Message) -> str:
        arguments = {name: self._argument(value) for name, value in message.arguments.items()}
        return tidy(self.find(message.id)(**arguments))

    def _argument(self, value: object) -> object:
        if isinstance(value, Message):
            return self._word(value)
        if isinstance(value, str):
            return markers.verbatim(value)
        return tuple(map(self._argument, value)) if type(value) is tuple else value

    def _card(self, card: Card) -> str:
        named = {LITTLE_JOKER: "little-joker", BIG_JOKER: "big-joker", UNKNOWN: "unknown"}
        if card in named:
            return str(self.module("names").ODD_CARDS[named[card]])
        return markers.card(card) if card < LITTLE_JOKER else markers.suit(card - SOME_SMALL) + "x"

    def _holding(self, cards: Sequence[Card]) -> str:
        """Some cards as a player lists them: `♥9 7 2`."""
        suits = [None, *(suit_of(card) if card < LITTLE_JOKER else None for card in cards)]
        same = [suit is not None and suit == before for before, suit in pairwise(suits)]
        return " ".join(
            rank_name(card) if short else self._card(card) for card, short in zip(cards, same, strict=True)
        )

    def _call(self, call: str) -> str:
        if call not in BIDS:
            return str(self.module("names").CALLS.get(call, call))
        bid = BIDS[call]
        return call if bid.strain == NOTRUMP else f"{bid.level}{markers.suit(bid.strain)}"


@cache
def own_words() -> Words:
    return Words()


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:40].lower(), list(choices), 1, cutoff)), None)


def not_one_of(word: str, what: Message, choices: Iterable[str]) -> Message:
    """The message for a word that is not among the choices."""
    choices = tuple(choices)
    return Message(
        "errors/common.not_one_of", word=word, what=what, close=nearest(word, choices), choices=choices
    )
