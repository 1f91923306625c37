"""The filters by which a layout shows a message, a card or an author's own text."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from markupsafe import Markup, escape

from handrec.model import markers
from handrec.model.cards import DIAMONDS, HEARTS, SYMBOLS, Suit, rank_name, suit_of
from handrec.model.words import Message, Words
from handrec.narrate.notes import Note
from handrec.pages import markup
from handrec.pages.scoreboard import chart_of


def _card_html(suit: Suit, rank: str, spoken: str) -> str:
    symbol = f'<span class="hr-red">{SYMBOLS[suit]}</span>' if suit in (HEARTS, DIAMONDS) else SYMBOLS[suit]
    return f'<span class="hr-c" role="img" aria-label="{escape(spoken)}">{symbol}{rank}</span>'


class Filters:
    def __init__(self, words: Words) -> None:
        self.words = words
        self._prose = lru_cache(maxsize=2000)(lambda marked: self._drawn(str(escape(marked))))

    def by_name(self) -> dict[str, Callable[..., object]]:
        return {
            "say": self.say,
            "named": lambda said, naming: naming.applied(said, self.words),
            "md_named": lambda said, naming: naming.applied(said, self.words, markup.markdown_text),
            "text": self.text,
            "note": self.note,
            "md": self.markdown,
            "as_text": lambda worded: markup.markdown_text(markers.plain(str(worded))),
            "md_note": lambda note: markup.note_markdown(markup.prepared(note.text, note.from_pbn)),
            "suited": markup.prepared,
            "one_line": markup.plain_title,
            "chart": chart_of,
        }

    def say(self, said: object) -> Markup:
        """A message as HTML."""
        return self._prose(self.words.marked(said))

    def text(self, text: str | Message) -> Markup:
        """An author's title or name as HTML, on one line."""
        if isinstance(text, Message):
            return self.say(text)
        return self._drawn(markup.with_cards_found(str(escape(markup.plain_title(text)))))

    def note(self, note: Note) -> Markup:
        html = markup.note_html(markup.prepared(note.text, note.from_pbn))
        return self._drawn(markup.with_cards_found(html))

    def markdown(self, text: str | Message) -> str:
        return markup.markdown_text(self.words.say(text) if isinstance(text, Message) else text)

    def _drawn(self, html: str) -> Markup:
        drawings = self._drawings
        return Markup(markers.ANY.sub(lambda found: drawings.get(found[0]) or markers.plain(found[0]), html))

    @cached_property
    def _drawings(self) -> dict[str, str]:
        """By marker: a card or a suit in its colour, with the words that a screen reader should say."""
        say = self.words.say
        drawings = {markers.BOLD: "<strong>", markers.END_BOLD: "</strong>"}
        for marker, card in markers.CARDS.items():
            spoken = say(Message("names.spoken", value=card))
            drawings[marker] = _card_html(suit_of(card), rank_name(card), spoken)
        for marker, suit in markers.SUITS.items():
            drawings[marker] = _card_html(suit, "", say(Message("names.strain", value=suit)))
        return drawings
