"""Contracts, results and revokes."""

import re
from functools import lru_cache
from typing import NamedTuple

from handrec.model.contracts import PASSED_OUT, REDEAL, Contract, Kind
from handrec.model.problems import Unreadable
from handrec.model.record import Revoke, StatedTricks
from handrec.model.seating import SIDES, Seat, other_side
from handrec.model.spelling.words import SEAT_OF, SIDE_OF, STRAIN_OF, parse_number, plain
from handrec.model.words import Message

_TRICKS = 13  # in a deal with a declarer, which is the only kind that has a result
_SEAT = "|".join(SEAT_OF)
_STRAIN = "|".join(sorted(STRAIN_OF, key=len, reverse=True))
_DOUBLES = {"X": 1, "DOUBLED": 1, "DBL": 1, "*": 1, "XX": 2, "REDOUBLED": 2, "RDBL": 2, "R": 2, "**": 2}
_DOUBLE = "|".join(map(re.escape, _DOUBLES))
_KINDS: dict[str, Kind] = {"PARTSCORE": "part-score", "GAME": "game", "SLAM": "slam", "": "trumps"}
_CONTRACT = re.compile(
    rf"(?:(?P<level>\d) ?|(?P<kind>PARTSCORE|GAME|SLAM) (?:IN )?)?"
    rf"(?P<strain>{_STRAIN}) ?(?P<double>{_DOUBLE})?"
    rf"(?: ?(?:BY )?(?P<seat>{_SEAT}) ?(?P<late>{_DOUBLE})?(?P<swapped> \(SWAPPED\))?)?"
)
_COUNTS = {
    word: str(count) for count, word in enumerate(("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN"), 1)
}
_PASSED_OUT = re.compile(r"A?P|P[./]?O\.?|PASS(?:ED)?(?:[- ]?OUT)?|ALL[- ]?PASS(?:ED)?")


class Declared(NamedTuple):
    contract: Contract
    declarer: Seat | None = None
    swapped: bool = False


def _words(text: str) -> str:
    return " ".join(re.sub("[,;]", " ", plain(text)).split())


def is_passed_out(text: str) -> bool:
    """Whether a contract, or what stands for its score, says that nobody bid."""
    return bool(_PASSED_OUT.fullmatch(_words(text).rstrip(".")))


@lru_cache(maxsize=2048)
def parse_contract(text: str) -> Declared:
    """A contract of any game. Whether it exists under the rules in force is for the engine to say."""
    words = re.sub(r"PART[- ]?SCORE", "PARTSCORE", _words(text).replace("NO TRUMP", "NOTRUMP"))
    words = words.removeprefix("SMALL ").rstrip(".")
    if is_passed_out(words):
        return Declared(PASSED_OUT)
    if words == "REDEAL":
        return Declared(REDEAL)
    found = _CONTRACT.fullmatch(words)
    doubled = _DOUBLES.get(found["double"] or found["late"], 0) if found else 0
    if not found or (doubled and not found["level"]):
        raise Unreadable(Message("errors/values.not_a_contract", text=text))
    if found["late"] and _DOUBLES[found["late"]] != doubled:
        raise Unreadable(Message("errors/values.doubled_twice", text=text))
    strain = STRAIN_OF[found["strain"]]
    if found["level"]:
        contract = Contract("bid", strain, int(found["level"]), doubled)
    else:
        contract = Contract(_KINDS[found["kind"] or ""], strain)
    return Declared(contract, SEAT_OF.get(found["seat"]), bool(found["swapped"]))


@lru_cache(maxsize=256)
def parse_result(text: str) -> StatedTricks:
    words = _words(text)
    agreed = words.endswith("(AGREED)")
    words = re.sub(r" ?TRICKS?$", "", words.removesuffix("(AGREED)").strip())
    match [_COUNTS.get(word, word) for word in words.split()]:
        case ["=" | "MADE"] | ["MADE", "EXACTLY"] | ["JUST", "MADE"]:
            return StatedTricks(0, True, agreed=agreed)
        case ["MADE" | "MAKING", number] if number.isdecimal():
            return StatedTricks(6 + parse_number(number), agreed=agreed)
        case ["DOWN" | "-", number] | [number, "DOWN" | "OFF"] if number.isdecimal():
            return StatedTricks(-parse_number(number), True, agreed=agreed)
        case [number] | ["MADE", number] if number.lstrip("+-").isdecimal():
            return StatedTricks(parse_number(number), number[0] in "+-", agreed=agreed)
        case ["+", number] if number.isdecimal():
            return StatedTricks(parse_number(number), True, agreed=agreed)
        case [side, number] if side in SIDE_OF and number.isdecimal():
            return StatedTricks(parse_number(number), False, SIDE_OF[side], agreed)
        case [side, number, other, rest] if side in SIDE_OF and SIDE_OF.get(other) == other_side(
            SIDE_OF[side]
        ):
            if parse_number(number) + parse_number(rest) != _TRICKS:
                raise Unreadable(Message("errors/values.wrong_sum", text=text, tricks=_TRICKS), rule="result")
            return parse_result(f"{side} {number}")._replace(agreed=agreed)
    raise Unreadable(Message("errors/values.not_a_result", text=text))


def result_words(result: StatedTricks) -> str:
    if result.relative:
        words = f"{result.value:+}" if result.value else "="
    else:
        words = str(result.value) if result.side is None else f"{SIDES[result.side]} {result.value}"
    return f"{words} (agreed)" if result.agreed else words


def parse_revoke(text: str) -> Revoke:
    match [word for word in _words(text).split() if word not in ("TRICK", "BY", "AT", "ON", "IN")]:
        case [number, seat] | [seat, number] if seat in SEAT_OF:
            return Revoke(parse_number(number), SEAT_OF[seat])
    raise Unreadable(Message("errors/values.not_a_revoke", text=text))
