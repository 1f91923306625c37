"""The ways that a caption is worded, and what each says. A pattern's groups are named for a deal's parts."""

import re
from collections.abc import Callable

from handrec.model.cards import RANKS, Card, is_real
from handrec.model.contracts import Contract
from handrec.model.problems import Unreadable
from handrec.model.record import StatedTricks
from handrec.model.spelling.contracts import parse_contract, parse_result
from handrec.model.spelling.figures import parse_score
from handrec.model.spelling.words import (
    SEAT_WORD,
    STRAIN_OF,
    VUL_WORD,
    parse_card,
    parse_seat,
    parse_vul,
    plain,
)
from handrec.model.words import Message

_NUMBERS = "ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE THIRTEEN"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)}
_RANK_WORDS = dict(zip([*list(_DIGITS)[1:10], "JACK", "QUEEN", "KING", "ACE"], RANKS, strict=True))
_RANK_WORDS |= {"DEUCE": "2", "KNAVE": "J"}

_ANY_SEAT = rf"{SEAT_WORD}\b"
# Not the first half of a side, nor the S before a holding in spades.
SEAT = rf"(?!s[:-]? ?(?:10|[AKQJT2-9])++(?![\w♠♥♦♣])){_ANY_SEAT}(?![-–/&]{_ANY_SEAT}|['’])"
_AND = r"(?: and |\.? ?[-–—/&+]? ?)"
_SIDE = rf"(?:n(?:orth)?{_AND}s(?:outh)?|e(?:ast)?{_AND}w(?:est)?)\b(?:(?<=\.[sw])\.)?"
_EVERYONE, _NO_ONE = "both|all|every(?:one|body)", "none|neither|nobody|no[ -]one|no side|nil|love"
_BOTH_SIDES = rf"{_SIDE}(?: and |, ?| ?[&+] ?){_SIDE}(?! (?:is |are )?no[nt]|:| ?[-+\d])"
WHO = rf"(?:{_BOTH_SIDES}|{_SIDE}|(?:{_EVERYONE}|{_NO_ONE})\b(?: (?:sides?|pairs?|all)\b)?)"
VUL = rf"{VUL_WORD}\b"
_DEALER = r"(?:dealer|dlr)\b"
_IS = r"(?: (?:is|are|was|were))?"
_NOT = "no[nt]"
_COLON = r"\.? ?[:=] *+"
_THEN = rf"(?:{_COLON}|\.?{_IS} ?(?:[—–-]++)? {{0,3}})"

_COUNT = rf"(?:1[0-3]|\d|{'|'.join(_DIGITS)})\b"
_SUIT = r"(?:[♠♥♦♣]|spades?|hearts?|diamonds?|clubs?|!?[shdc])"
STRAIN = r"(?:no[ -]?trumps?|nt\b|none|spades?|hearts?|diamonds?|clubs?|[♠♥♦♣])"
_RANK = rf"(?:10|{'|'.join(_RANK_WORDS)}|[2-9TJQKA])"
_CARD = rf"(?:the )?(?P<play>{_SUIT}[ -]?{_RANK}|{_RANK}(?: of | )?{_SUIT})"
_DOUBLE = r"(?:,? {0,6}+\(?(?:(?:re)?doubled|r?dbld?|xx?|\*\*?)\)?)"
_BID = rf"(?:[1-7]|{'|'.join(list(_DIGITS)[:7])})[ -]?(?:no[ -]?trumps?|nt|{_SUIT}|n){_DOUBLE}?"
_OVER = r"(?:=|[-+−–]\d\d?\b)"
_DECLARER = rf"(?P<declarer>{_ANY_SEAT})(?! (?:{_DEALER}(?!:)|deals|leads|led)|[-–/&]{_ANY_SEAT})"
_BY = r",? {1,6}+(?:played |declared )?(?:by|in the) "
_PLAYED = rf"(?:(?:{_BY}|,? ?[-–/(]? ?){_DECLARER}\)?(?P<double>{_DOUBLE})?)?(?: ?(?P<result>{_OVER}))?"
_OUTCOME = (
    rf"(?:(?:made|making|makes|took|takes) )?{_COUNT} tricks?(?: made| taken)?"
    rf"|(?:down|off|minus|plus) {_COUNT}|{_COUNT} (?:down|off|overtricks?|undertricks?)"
    rf"|(?:made|making|makes) (?:with )?(?:an|{_COUNT}) overtricks?"
    rf"|(?:just )?(?:made|making|makes)(?: exactly| ?[+]\d| {_COUNT})?"
)
_POINTS = r"[-+−–]?(?!10\b)\d{1,3}0\b"
_SCORE = (
    rf"(?P<score>{_SIDE}:? ?{_POINTS}(?:,? {_SIDE}:? ?(?:{_POINTS}|0))?|{_POINTS}(?: (?:to |for )?{_SIDE})?)"
)
LEAD = r"(?:the )?(?:opening lead|lead|led|o\.?l)\b"
_CONTRACT = r"(?:the )?(?:final )?contract\b"
_RESULT = r"(?:table |final )?(?:result|outcome)\b"

_TRICKS = r"(?:declarer(?:['’]s)? |total )?tricks(?: made| taken| won)?"

_WORDINGS = (
    r"(?:board|bd)\b\.?(?: no\b\.?| number)?:? {0,3}#? ?(?P<top>\d{1,9})(?: of \d+)?",
    r"(?P<top>\d{1,9})\.$",
    rf"(?:{_DEALER} ?/ ?{VUL}{_THEN})?(?P<dealer>{_ANY_SEAT}) ?/ ?(?P<vul>{WHO}|-(?!\S))(?: {VUL}(?!:))?",
    rf"(?:the )?{VUL}{_THEN}(?P<vul>{WHO}|game all)(?: only)?(?: {VUL}(?![.:]? ?{WHO}))?",
    rf"{VUL}\.?: ?(?P<vul>[-–—0o])(?!\S)",
    rf"(?:only )?(?P<vul>{WHO}){_IS} {VUL}(?!:)(?:,(?: and)? {_SIDE}{_IS} {_NOT}(?:[ -]{VUL})?)?",
    rf"(?P<unexposed>both|all)(?: sides)?{_IS} {_NOT}[ -]?{VUL}",
    rf"(?:at )?(?P<vul>love all|game all|{_SIDE}(?= game))(?: game)?",
    rf"game (?:to )?(?P<vul>{_SIDE})",
    rf"(?P<dealer>{SEAT}){_IS}(?: the)? (?:{_DEALER}(?! ?:| {SEAT}(?! and))|deals|dealt|to deal|dealing)",
    rf"(?:(?:the )?{_DEALER}{_THEN}|dealt by |deal: ?)(?P<dealer>{SEAT})",
    rf"(?P<dealer>{SEAT}) (?P<aside>\({_DEALER}\))",
    rf"{_CONTRACT}{_THEN}(?P<contract>{_BID}){_PLAYED}",
    rf"{_CONTRACT}{_THEN}(?P<contract>(?:game|part[- ]?score|(?:small )?slam)(?: in)? (?:{STRAIN}|[shdc])"
    rf"|{STRAIN}|[shdc]|passed out|all pass|pass(?:ed)?){_PLAYED}",
    rf"(?:(?:{_RESULT}{_COLON})|(?={_BID}(?:{_BY}| ?(?:[nesw] ?)?{_OVER}|,? (?:{_OUTCOME}))))"
    rf"(?P<contract>{_BID}){_PLAYED}(?:{_BY}(?P<by>{SEAT}))?",
    rf"(?P<declarer>{SEAT}) (?:plays|declares|is declarer|to play|is)(?: in)? (?P<contract>{_BID})",
    rf"(?:declarer{_THEN}|(?:played|declared) by |by: ?)(?P<declarer>{SEAT})",
    rf"(?P<declarer>{SEAT})(?: is(?: the)? declarer| declares)",
    rf"{LEAD}{_THEN}{_CARD}(?: (?:by|from) (?P<leader>{SEAT}))?",
    rf"(?P<leader>{SEAT}) (?:leads|led):? {_CARD}",
    rf"(?:{_RESULT}|score){_THEN}{_SCORE}",
    rf"(?:{_RESULT}{_THEN}|{_CONTRACT} |declarer )?(?P<result>{_OUTCOME})",
    rf"{_RESULT}{_THEN}(?P<contract>passed out|all pass)",
    rf"(?:{_RESULT}|{_TRICKS})(?:{_COLON}| {{1,3}})"
    rf"(?P<result>(?:{_SIDE} {_COUNT}(?:,? {_SIDE} {_COUNT})?|{_COUNT}|=|[-+−–] ?\d\d?)"
    r"(?: tricks)?(?: \(agreed\))?)",
    rf"(?={_SIDE}:? ?[-+−–]|[-+−–]\d|{_POINTS} (?:to|for) ){_SCORE}",
)
PHRASES = [re.compile(rf"(?:{each})(?![\w♠♥♦♣'’]|[-+]\w)", re.IGNORECASE) for each in _WORDINGS]
# Whatever follows one of these must be read.
HEADING = re.compile(rf"(?i)(?:{_DEALER}|{VUL}|{_CONTRACT}|{_TRICKS}|declarer|{LEAD}|{_RESULT}|score)\.?")
KEY = re.compile(rf"{HEADING.pattern} ?:")


def _in_digits(text: str) -> str:
    return re.sub("[A-Z]+", lambda word: _DIGITS.get(word[0], word[0]), plain(text))


def _card(text: str) -> Card:
    """As a column writes it: `♦J`, `C K`, `Queen of H`, `club king`."""
    words = [word for word in re.findall(r"\w+", plain(text)) if word != "OF"]
    card = parse_card("".join(_RANK_WORDS.get(w) or (w[0] if w in STRAIN_OF else w) for w in words))
    if not is_real(card):
        raise Unreadable(Message("errors/diagrams.caption_unread", text=text))
    return card


def _side_letters(text: str) -> str:
    return re.sub(_SIDE, lambda side: "NS" if side[0][0] in "Nn" else "EW", text, flags=re.IGNORECASE)


def _vulnerability(text: str) -> int:
    if re.match(_NO_ONE, text, re.IGNORECASE):
        return parse_vul("none")
    return parse_vul(
        "both" if re.match(f"{_EVERYONE}|{_BOTH_SIDES}", text, re.IGNORECASE) else _side_letters(text)
    )


def _contract(text: str) -> Contract:
    words = re.sub(r"[()!]|(?<=\d)-", "", _in_digits(text)).replace("DBLD", "DBL")
    return parse_contract(words).contract


def _result(text: str) -> StatedTricks:
    words = _in_digits(_side_letters(text)).replace(" AN ", " 1 ")
    found = re.search(r"(\d+) (OVER|UNDER|)TRICK", words)
    if found and not words.startswith(("NS", "EW", "+", "-")):
        words = {"OVER": "+", "UNDER": "-", "": ""}[found[2]] + found[1]
    words = re.sub(r"MAK(?:ING|ES) ?|MADE ?", "MADE ", re.sub("^(?:MINUS|OFF) ", "-", words))
    # Nobody makes more than seven, so a higher number counts every trick.
    return parse_result(re.sub(r"MADE (?=[89]|1\d)", "", words.replace("PLUS ", "+")))


def _score(text: str) -> object:
    return parse_score(re.sub(r"(\S+) (?:to |for )?(NS|EW)$", r"\2 \1", _side_letters(text), flags=re.I))


_READERS: dict[str, Callable[[str], object]] = {
    "top": str,
    "vul": _vulnerability,
    "contract": _contract,
    "play": _card,
    "result": _result,
    "score": _score,
    **dict.fromkeys(("dealer", "declarer", "leader"), parse_seat),
}


def meaning(found: re.Match[str]) -> dict[str, object]:
    """What a phrase says, by the part of the deal. Raises `Unreadable`."""
    said = {part: text for part, text in found.groupdict().items() if text}
    if "unexposed" in said:
        said["vul"] = "none"
    if "double" in said:
        said["contract"] += said["double"]
    if "by" in said and said.setdefault("declarer", said["by"])[0].upper() != said["by"][0].upper():
        raise Unreadable(Message("errors/diagrams.caption_unread", text=found[0]))
    return {part: _READERS[part](text) for part, text in said.items() if part in _READERS}
