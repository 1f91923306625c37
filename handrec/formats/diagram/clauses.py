"""Cut a row into sentences and clauses, find the captions' phrases in them, and say which are prose."""

import re
from typing import NamedTuple

from handrec.formats.diagram.phrases import KEY, PHRASES

MOST_PHRASES = 12  # in one row
_BREAK = re.compile(
    r"(?P<stop>[.!?]+(?!\S)|\s{2,})|(?P<pause>[,;()\[\]•·*#\"“”]|(?<!\S)[-–—/]+(?!\S)|[/–—])| "
)
_WORD = re.compile(r"[^\s,;()\[\]]*[^\s,;()\[\].!?]|.")
_OF_THE_HANDS = re.compile(
    r"(?:[♠♥♦♣]|!?[SHDC])?[-–—:=+]*+(?:(?:10|[AKQJT2-9x])-?)*+|\d\d?"
    r"|(?i:(?:north|east|south|west|[nesw]):?|void|none)"
)
_JOINING = re.compile(r"(?i)and|with|for|imps?|mps?|matchpoints?|pairs|teams|rubber|scoring:?")
_SUPPOSING = re.compile(r"(?i)if|when|had|would|suppose|imagine|say|unless|otherwise|not|but")


class Clause(NamedTuple):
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


def sentences_of(text: str) -> list[list[Clause]]:
    sentences, at, phrases = [[Clause([], [])]], 0, 0
    while at < len(text):
        clause = sentences[-1][-1]
        if found := _BREAK.match(text, at):
            if found["stop"]:
                sentences.append([])
            if found.lastgroup:
                sentences[-1].append(Clause([], []))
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


def is_prose(sentence: list[Clause]) -> bool:
    """The dealer and the vulnerability side by side are a caption, whatever else is listed with them."""
    alone = [found for clause in sentence if not clause.strays for found in clause.phrases]
    if {"dealer", "vul"} <= {part for found in alone for part in found.re.groupindex}:
        return any(_SUPPOSING.fullmatch(word[0]) for clause in sentence for word in clause.words)
    return any(clause.is_prose for clause in sentence)
