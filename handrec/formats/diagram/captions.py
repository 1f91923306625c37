"""Tell the captions around a diagram from its prose, and take what they say.

A caption is a clause that holds nothing else. The same words within a sentence are prose, and set nothing."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from handrec.formats.diagram.grid import Grid, Place
from handrec.formats.diagram.phrases import HEADING, KEY, LEAD, PHRASES, meaning
from handrec.model.contracts import BIDS, BOOK
from handrec.model.problems import Severity, Unreadable
from handrec.model.record import Deal
from handrec.model.spelling.words import SEAT_WORD
from handrec.model.words import Message

MOST_PHRASES = 12  # in one row
_BREAK = re.compile(
    r"(?P<stop>[.!?]+(?!\S)|\s{2,})|(?P<pause>[,;()\[\]•·*#\"“”]|(?<!\S)[-–—/]+(?!\S)|[/–—])| "
)
_WORD = re.compile(r"[^\s,;()\[\]]*[^\s,;()\[\].!?]|.")
_OF_THE_HANDS = re.compile(
    r"(?:[♠♥♦♣]|!?[SHDC])?[-–—:=+]*+(?:(?:10|[AKQJT2-9x])-?)*+|\d\d?"
    rf"|(?i:{SEAT_WORD}:?|void|none)"
)
_JOINING = re.compile(r"(?i)and|with|for|imps?|mps?|matchpoints?|pairs|teams|rubber|scoring:?")
_SUPPOSING = re.compile(r"(?i)if|when|had|would|suppose|imagine|say|unless|otherwise|not|but")

_SETTING = {"top", "dealer", "vul", "unexposed"}
_OUTCOME = {"result", "score"}
_OF_THE_LEAD = re.compile(LEAD, re.IGNORECASE)
_MAKING = re.compile(r"(?i)\b(?:made|making|makes) \w+$")
_JOINED = re.compile(r" ?(?:(?:and|with|for) )?")
_SMALL_WORDS = "a an and as at but for had if in is of on or than that the then to was were when with would"
_RUNS_ON = re.compile(rf"(?:\b(?:{_SMALL_WORDS.replace(' ', '|')})|[a-z],)$")
_BEARS_ON_THE_SCORE = re.compile(
    r"(?i)\b(?:(?:re)?doubled|dbl|xx?|down|off|made|making|not|or|revoke)\b|[-+]\d|\?"
)


class RowClause(NamedTuple):
    phrases: list[re.Match[str]]
    words: list[re.Match[str]]  # all else but the words that join captions

    @property
    def strays(self) -> list[re.Match[str]]:
        """The words that are no part of a hand either."""
        return [word for word in self.words if not _OF_THE_HANDS.fullmatch(word[0])]

    @property
    def is_prose(self) -> bool:
        words = [word[0] for word in self.strays]
        return sum(map(str.islower, words)) > 2 - bool(self.phrases) or any(map(_SUPPOSING.fullmatch, words))


def phrase_at(text: str, at: int) -> re.Match[str] | None:
    return next((found for phrase in PHRASES if (found := phrase.match(text, at))), None)


def sentences_of(text: str) -> list[list[RowClause]]:
    sentences, at, phrases = [[RowClause([], [])]], 0, 0
    while at < len(text):
        clause = sentences[-1][-1]
        if found := _BREAK.match(text, at):
            if found["stop"]:
                sentences.append([])
            if found.lastgroup:
                sentences[-1].append(RowClause([], []))
        elif phrases < MOST_PHRASES and (found := phrase_at(text, at)):
            if "top" in found.re.groupindex and found[0][0].isdecimal() and text[:at].strip():
                clause.words.append(found)  # a number that ends a sentence
            else:
                clause.phrases.append(found)
                phrases += 1
        elif (found := KEY.match(text, at) or _WORD.match(text, at)) and not _JOINING.fullmatch(found[0]):
            clause.words.append(found)
        at = found.end() if found else len(text)
    return sentences


def is_prose(sentence: list[RowClause]) -> bool:
    """The dealer and the vulnerability side by side are a caption, whatever else is listed with them."""
    alone = [found for clause in sentence if not clause.strays for found in clause.phrases]
    if {"dealer", "vul"} <= {part for found in alone for part in found.re.groupindex}:
        return any(_SUPPOSING.fullmatch(word[0]) for clause in sentence for word in clause.words)
    return any(clause.is_prose for clause in sentence)


class Caption(NamedTuple):
    places: tuple[Place, ...]
    text: str
    values: dict[str, Any]
    in_prose: bool = False  # a sentence of its own, in a paragraph


def _said(grid: Grid, found: re.Match[str], *places: Place, in_prose: bool = False) -> Iterator[Caption]:
    try:
        yield Caption(places, " ".join(found[0].split()), meaning(found), in_prose)
    except Unreadable:
        _refuse(grid, places[0])


def _refuse(grid: Grid, place: Place) -> None:
    text = " ".join(grid.rows[place.row][place.start : place.end].split())
    severity: Severity = "warning" if _OF_THE_LEAD.match(text) else "error"  # a lead changes no score
    grid.report(place, Message("errors/diagrams.caption_unread", text=text), severity)
    grid.lift(place)


def _is_a_heading(text: str) -> bool:
    return bool(KEY.fullmatch(text) or (text[0].isupper() and HEADING.fullmatch(text) and text[-1] != "."))


def _over_two_rows(grid: Grid) -> Iterator[Caption]:
    """A value may stand on the line below its caption."""
    filled = grid.filled_rows()
    for row, under in pairwise(filled):
        keys = [each for each in grid.cells(row) if _is_a_heading(each[1])][:MOST_PHRASES]
        for place, key in keys:
            beside = phrase_at(grid.rows[row], place.start)
            below = next((each for each in grid.cells(under) if abs(each[0].start - place.start) <= 2), None)
            found = phrase_at(f"{key.rstrip(': ')}: {below[1]}", 0) if below else None
            if (
                below
                and found
                and found.end() == len(found.string)
                and not (beside and "    " not in beside[0])
            ):
                yield from _said(grid, found, place, below[0])
                grid.lift(below[0])
                if not beside:
                    grid.lift(place)


def _place(row: int, found: re.Match[str]) -> Place:
    """A phrase takes its punctuation with it."""
    if found.groupdict().get("aside"):
        return Place(row, *found.span("aside"))
    after = re.match(r" ?[.,;/–—-](?!\S)|[.,;/]|", found.string[found.end() : found.end() + 3])
    return Place(row, found.start(), found.end() + (after.end() if after else 0))


def _in_a_clause(grid: Grid, row: int, clause: RowClause, *, in_a_sentence: bool) -> Iterator[re.Match[str]]:
    """The phrases that are captions. A key such as `Contract:` that opens no phrase is refused."""
    strays, cell_end = clause.strays, re.compile(r"  |\.(?!\S)|$")
    opening = strays[0].start() if strays else len(grid.rows[row])
    for found in clause.phrases:
        is_setting = bool(_SETTING & found.re.groupindex.keys())
        if ":" not in found[0]:
            is_title = "top" in found.re.groupindex and all(word.start() < found.start() for word in strays)
            if not in_a_sentence and (is_title or not (strays if is_setting else clause.words)):
                yield found
        elif in_a_sentence and found[0][0].islower() and not is_setting:
            continue  # as in "... with the expected / result: down one"
        elif found.start() < opening or (is_setting and not clause.is_prose):
            end = next(cell_end.finditer(found.string, found.end())).start()
            rest = [word for word in strays if word.start() > found.start()]
            if (
                rest
                and _JOINED.fullmatch(found.string, found.end(), rest[0].start())
                and not _may_follow(found, end)
            ):
                _refuse(grid, Place(row, found.start(), end))
            else:
                yield found
    if strays and KEY.fullmatch(strays[0][0]) and not (in_a_sentence and strays[0][0].islower()):
        key = strays[0]
        value = re.match(r" *\S+(?: \S+)*", key.string[key.end() :])
        if value and not _is_left_blank(value[0]) and not _may_be_left(key, value[0]):
            _refuse(grid, Place(row, key.start(), key.end() + value.end()))


def _is_left_blank(value: str) -> bool:
    """What comes next on the row is another caption, or a hand that stands beside this one."""
    is_a_hand = value.startswith("    ") and not any(
        clause.strays for clause in sentences_of(value.strip())[0]
    )
    return is_a_hand or bool(KEY.match(value.strip()))


def _may_follow(found: re.Match[str], end: int) -> bool:
    """Words may run on after a caption if they cannot change what it says."""
    rest = found.string[found.end() : end]
    if found.re.groupindex.keys() & {"contract", "result"}:
        return bool(re.match(r" [A-Z][a-z]+(?: \w+)?:", rest))  # another key
    if "vul" in found.re.groupindex and (len(rest) < 4 or rest[1].islower()):
        return False
    return not _BEARS_ON_THE_SCORE.search(rest)


def _may_be_left(key: re.Match[str], value: str) -> bool:
    """A lead that names no card, a match's score, and a key that a sentence ends on, can only be notes."""
    if _OF_THE_LEAD.match(key[0]):
        return not re.fullmatch(r"\W*\S{1,4}(?: \S)?\.?", value) or value.strip(" .") in ("?", "-")
    if key[0].lower().startswith("score"):
        return bool(re.search(r"(?i)%|imps?\b|mps?\b|vps?\b|matchpoints|pairs|teams", value))
    return key[0].islower() and len(value.split()) > 4


def _in_the_rows(grid: Grid) -> Iterator[Caption]:
    after_prose, above = False, ""
    for row, text in enumerate(list(grid.rows)):
        sentences = sentences_of(text)
        prose = [is_prose(sentence) for sentence in sentences]
        runs_on = after_prose and (_RUNS_ON.search(above) or (above[-1].isalpha() and text[:1].islower()))
        after_words = False
        for at, sentence in enumerate(sentences):
            in_a_sentence = prose[at] or bool(runs_on and not at)
            for clause in sentence:
                for found in _in_a_clause(grid, row, clause, in_a_sentence=in_a_sentence):
                    has_key = ":" in found[0]
                    for said in _said(grid, found, _place(row, found), in_prose=after_prose and not has_key):
                        # Another table's result, or the par, is worded just as this deal's would be.
                        is_aside = after_words or (said.in_prose and said.values.keys() & _OUTCOME)
                        if has_key or said.values.keys() <= _SETTING or not is_aside:
                            yield said
                after_words = after_words or bool(clause.strays)
                if clause.phrases and not clause.strays and not in_a_sentence and not after_prose:
                    _lift_joining_words(grid, row, clause)
            after_prose = after_prose or prose[at]
        after_prose, above = any(prose), text


def _lift_joining_words(grid: Grid, row: int, clause: RowClause) -> None:
    for found in clause.phrases:
        word = re.search(r"(?i)\b(?:and|with|for) $", found.string[max(0, found.start() - 6) : found.start()])
        if word and not clause.words:
            grid.lift(Place(row, found.start() - len(word[0]), found.start()))


def _report_rivals(grid: Grid, said: Caption, rival: Caption) -> None:
    line = grid.first_line + rival.places[0].row
    message = Message("errors/diagrams.captions_differ", text=said.text, other=rival.text, line=line)
    grid.report(said.places[0], message)


def lift_captions(grid: Grid) -> list[Caption]:
    """One that stands apart outranks one in a paragraph, and equals must agree."""
    first: dict[str, Caption] = {}
    captions = []
    for said in sorted([*_over_two_rows(grid), *_in_the_rows(grid)], key=lambda each: each.in_prose):
        # A result may be counted from the contract, so `check_results` compares those.
        parts = [part for part in said.values if part in first and part != "result"]
        rivals = [first[part] for part in parts if first[part].values[part] != said.values[part]]
        if rivals and said.in_prose and not rivals[0].in_prose:
            continue
        if rivals:
            _report_rivals(grid, said, rivals[0])
        for part in said.values:
            first.setdefault(part, said)
            grid.places.setdefault((part, 0), said.places[0])
        captions.append(said)
        row, start, _ = said.places[0]
        if not (said.in_prose and re.search("[a-z]{2}", grid.rows[row][:start])):
            grid.lift(said.places[0])  # the rest stay in their paragraphs
    return captions


def check_results(grid: Grid, deal: Deal, captions: list[Caption]) -> None:
    """Once the auction has been read, since it may be all that gives the contract."""
    contract = deal.contract or next((BIDS[call] for call in reversed(deal.auction) if call in BIDS), None)
    target = BOOK + contract.level if contract and contract.level else 0
    results = [(said, said.values["result"]) for said in captions if "result" in said.values]
    counts = [(result.value + target * result.relative, result.side) for _, result in results]
    for (said, result), count in zip(results, counts, strict=True):
        if count != counts[0]:
            _report_rivals(grid, said, results[0][0])
        elif count[0] < target and not result.relative and _MAKING.search(said.text):
            grid.report(said.places[0], Message("errors/diagrams.made_too_few", text=said.text))


def with_captions(deal: Deal, captions: list[Caption]) -> Deal:
    said = {part: value for each in reversed(captions) for part, value in each.values.items()}
    return replace(
        deal,
        label=said.get("top"),
        dealer=said.get("dealer"),
        vul=said.get("vul"),
        contract=said.get("contract"),
        declarer=said.get("declarer"),
        play=(said["play"],) if "play" in said else (),
        leaders=(said.get("leader"),) if "play" in said else (),
        result=said.get("result"),
        score=said.get("score", ()),
    )
