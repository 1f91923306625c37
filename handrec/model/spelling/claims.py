"""Find what a page's sentences plainly say of a deal. In doubt, it finds nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrec.model.cards import Card
from handrec.model.prose import MARKUP
from handrec.model.spelling.prose import CARD, PLAYER, Ownership, card_in, owners_in

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen"
_VALUES = {word: value for value, word in enumerate(_NUMBERS.split())} | {"nil": 0, "first": 1, "last": -1}
_NUMBER = rf"(?P<number>\d{{1,4}}|{_NUMBERS.replace(' ', '|')})\b"
_WHO = rf"(?P<who>{PLAYER})"
_SIDE = rf"(?P<who>North[-–/]South|East[-–/]West|{PLAYER})"
_CARD = rf"(?:the )?(?P<card>{CARD})(?![\w+-])"
_TRICK = r"(?:[Tt]rick (?P<trick>\d{1,2}|" + _NUMBERS[3:].replace(" ", "|") + r")\b"
_TRICK += r"|[Tt]he (?P<end>first|last) trick\b(?! (?:for|in|of|that|he|she|they)\b))"
_AT = rf"(?:at|to|on) {_TRICK}"
_WINS = r"(?:wins|won|takes|took)"
_ENDS = r"(?=[.,;:!]| and | but |$)"
_SUITS = r"(?P<suit>spade|heart|diamond|club)s?"
# A claim opens its sentence, or follows a clause that is as plain.
_OPENS = r"(?:^(?:(?:Here|But|So|And|Then|Now),? )?|[;:] |,? (?:and|but|so) )"
_FORMS = [
    (kind, re.compile(rf"{_OPENS}(?P<claim>{form})"))
    for kind, form in (
        ("leads", rf"{_WHO} (?:leads|led) {_CARD}(?: {_AT})?"),
        ("leads", rf"(?i:{_AT}),? {_WHO} (?:leads|led) {_CARD}"),
        ("opens", rf"(?:[Tt]he|{_WHO}['’]s) opening lead (?:is|was) {_CARD}"),
        ("on-lead", rf"{_WHO} (?:makes|made) the opening lead\b"),
        ("wins", rf"{_WHO} {_WINS} {_TRICK}(?: with {_CARD})?"),
        ("wins", rf"{_WHO} (?:wins|won) with {_CARD}"),
        ("wins", rf"(?:[Tt]he|{PLAYER}['’]s) {_CARD} {_WINS} {_TRICK}"),
        ("wins", rf"{_TRICK} (?:goes to|went to|is won by|was won by) {_WHO}{_ENDS}"),
        ("declares", rf"{_WHO} (?:declares{_ENDS}|(?:is|was|becomes) (?:the )?declarer\b(?!['’]))"),
        ("declares", rf"(?:[Tt]he d|[Dd])eclarer is {_WHO}{_ENDS}"),
        ("dummy", rf"{_WHO} (?:is|was|becomes) (?:the )?dummy\b(?!['’])"),
        ("deals", rf"{_WHO} (?:deals{_ENDS}|(?:is|was) (?:the )?dealer\b(?!['’]))"),
        (
            "bids",
            rf"{_WHO} bids? (?P<number>nil|\d{{1,2}}|{_NUMBERS[3:].replace(' ', '|')})(?: tricks?)?{_ENDS}",
        ),
        ("points", rf"{_SIDE} (?:has|have|holds?) {_NUMBER} (?:high-card points?|HCP){_ENDS}"),
        ("announces", rf"{_WHO} (?:announces|has|holds) {_NUMBER} points?{_ENDS}"),
        ("dealt", rf"{_WHO} (?:was dealt|is dealt) {_NUMBER} {_SUITS}{_ENDS}"),
        ("has", rf"{_WHO} (?:has|holds) {_NUMBER} {_SUITS}{_ENDS}"),
        ("ends", rf"{_SIDE} (?:ends?|finish(?:es)?) with {_NUMBER} tricks?\b"),
        ("ends", rf"{_SIDE} (?:takes?|makes?|wins?) {_NUMBER} tricks? (?:in all|altogether)\b"),
        ("takes", rf"{_SIDE} (?:takes?|makes?|wins?) {_NUMBER} tricks?{_ENDS}"),
        ("scores", rf"{_SIDE} scores? {_NUMBER}(?: points)?(?: in all)?(?=\.?$)"),
    )
]
# "In notrump, ..." or "After a club switch, ..." may speak of another line of play.
_PLAIN_START = re.compile(
    rf"(?:(?:Here|But|So|And|Then|Now),? )?"
    rf"(?:{PLAYER}|At trick|Trick|[Tt]he (?:{CARD}|opening|first|last|decl))"
)
_UNSURE = re.compile(
    r"\b(?:could|may|maybe|probably|possibl\w+|says?|said|thinks?|thought|believes?|expect\w*|fear\w*|guess\w*"
    r"|wish\w*|wrongly|untrue|false)\b",
    re.IGNORECASE,
)
_DOUBT = re.compile(
    r"\b(?:not|never|nobody|can|cannot|must|should|will|usually|often|always|sometimes|or|once|until|when"
    r"|wrong|best|better|next|previous|earlier|another|match)\b|n['’]t\b|[?\"“”]",
    re.IGNORECASE,
)
_OF_THE_PLAY = re.compile(r"\b(?:leads|led|wins|won|plays|[Tt]rick \w+)\b")
_LATER = re.compile(r"\b(?:then|now|later|after|back)\b", re.IGNORECASE)
_OTHER_LINE = re.compile(
    r"\b(?:if|unless|would|might|could|instead|otherwise|other|another|try|tries|alternative\w*|variation"
    r"|replay\w*|example|usually|whenever)\b|^(?:Had|Were|Should|When)\b",
    re.IGNORECASE,
)
_OTHER_CARDS = re.compile(
    r"\b(?:suppos\w+|imagin\w+|swap\w*|exchang\w+|assum\w+|pretend\w*|what if"
    r"|(?:next|another|other) (?:deal|board))\b"
    r"|^(?:(?:Now|But|Let['’]s|Let us),? )?(?:give|move|say|change|switch|put)\b",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"(?:Then|Now|And|So|In that case|That way)\b")
_PASSAGE = re.compile(r"(?:[^\n|]|\n(?![ \t]*(?:\n|[-+*] |\d+[.)] )))++")  # a paragraph, an item or a cell
_BULLET = re.compile(r"\s*(?:(?:[-+*]|\d+[.)]) +)*")
_SEEN = re.compile(rf"[^\s*_\[\]{MARKUP}]+|\s+")
_SENTENCE = re.compile(r"\S.*?(?:[.!?][\"”’')]*(?= )|$)")


class Claim(NamedTuple):
    """What is None was not said."""

    kind: str
    who: str | None = None
    card: Card | None = None
    trick: int | None = None  # -1 for the last
    number: int | None = None
    suit: str | None = None
    first: bool = False  # it opens its sentence, and nothing before has told of the play


class Placed(NamedTuple):
    said: Claim | Ownership
    start: int
    end: int


def claims_in(text: str) -> Iterator[Placed]:
    """In the plain text of some prose. What follows an "if" in a paragraph is as doubtful as the "if"."""
    told = supposed = other_line = other_cards = in_list = False
    for passage in _PASSAGE.finditer(text):
        seen, places = _as_seen(passage)
        if not seen.strip():
            continue
        if not in_list and not _GOES_ON.match(seen):
            supposed = other_line = other_cards = False
        for found in _SENTENCE.finditer(seen):
            sentence, at = found[0], found.start()
            goes_on = supposed and bool(_GOES_ON.match(sentence))
            supposed = goes_on or bool(_OTHER_LINE.search(sentence))
            other_cards |= bool(_OTHER_CARDS.search(sentence))
            other_line |= supposed or other_cards
            said = list[Placed]()
            if not (other_cards or goes_on or _UNSURE.search(sentence)):
                said += [Placed(each, each.start, each.end) for each in owners_in(sentence)]
            if not other_line:
                said += _plain_claims(sentence, told)
            told = told or bool(_OF_THE_PLAY.search(sentence))
            for each, start, end in sorted(said, key=lambda each: each.start):
                yield Placed(each, places[at + start], places[at + end - 1] + 1)
        # What leads into a list holds for its items. Below a question, some of them are wrong on purpose.
        bullet = _BULLET.match(text, passage.end())
        item_next = bool(bullet and bullet[0].strip())
        leads_in = seen.endswith(":") or (item_next and seen.endswith("?"))
        other_cards |= leads_in and (seen.endswith("?") or (other_line and item_next))
        in_list = leads_in or (in_list and item_next)


def _as_seen(passage: re.Match[str]) -> tuple[str, list[int]]:
    """On one line and without emphasis, and where each of its characters stood."""
    pieces, places = list[str](), list[int]()
    bullet = _BULLET.match(passage.string, *passage.span())
    for found in _SEEN.finditer(passage.string, bullet.end() if bullet else 0, passage.end()):
        piece = found[0].strip() or " "
        if piece != " " or pieces[-1:] != [" "]:
            pieces.append(piece)
            places += range(found.start(), found.start() + len(piece))
    return "".join(pieces).rstrip(), places


def _plain_claims(sentence: str, told: bool) -> Iterator[Placed]:
    if not _PLAIN_START.match(sentence) or _DOUBT.search(sentence) or _UNSURE.search(sentence):
        return
    first = not told and not _LATER.search(sentence)
    for kind, form in _FORMS:
        for found in form.finditer(sentence):
            parts = found.groupdict()
            claim = Claim(
                kind,
                parts.get("who"),
                card_in(parts["card"]) if parts.get("card") else None,
                _value(parts.get("trick") or parts.get("end")),
                _value(parts.get("number")),
                parts.get("suit"),
                first and not found.start(),
            )
            yield Placed(claim, *found.span("claim"))


def _value(word: str | None) -> int | None:
    return None if word is None else int(word) if word.isdecimal() else _VALUES[word.lower()]
