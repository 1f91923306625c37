"""The tags that say how a PBN board came out: Contract, Declarer, Result and Score."""

import re
from functools import lru_cache

from handrec.formats.pbn.moves import Moves, pack_of
from handrec.formats.pbn.tags import BoardDraft, Tags
from handrec.model.contracts import ALL_PASS, PASS, PASSED_OUT
from handrec.model.problems import Unreadable
from handrec.model.record import Figures, StatedTricks
from handrec.model.seating import SEATS, Seat, left_of, right_of, side_of
from handrec.model.spelling import words
from handrec.model.spelling.contracts import Declared, parse_contract, parse_result
from handrec.model.spelling.figures import parse_score
from handrec.model.words import Message

NOT_DUPLICATE = re.compile("rubber|chicago|oldmp", re.IGNORECASE)
# An award such as `A+` or `NS 60%`, or a score that the standard's `^` marks as artificial.
_ADJUSTED = re.compile(
    r"(?:(?:NS|EW|A(?:VE?|VG|VERAGE)?[-+=]?|\d++ ?%|\^-?\d++)[\s/]*+)++(?<!NS)(?<!EW)", re.I
)
_NO_TRICKS = re.compile(r"(?:NS|EW|PASS|[0\s])++", re.IGNORECASE)
_WELL_SHORT = 4  # tricks still to play


def read_contract(draft: BoardDraft, tags: Tags) -> None:
    declarer = tags.value("Declarer", _parse_declarer)
    if declared := tags.value("Contract", _parse_contract):
        draft.contract, draft.declarer = declared.contract, declared.declarer
    if declarer:
        if draft.declarer not in (None, declarer[0]):
            raise Unreadable(Message("errors/pbn.two_declarers"))
        draft.declarer, draft.swapped = declarer


def read_result(draft: BoardDraft, tags: Tags, moves: Moves) -> None:
    if draft.contract == PASSED_OUT or _all_pass(draft.auction):
        _read_passed_out(draft, tags)
        return
    result = tags.value("Result", _parse_result)
    if result is None:
        return
    if moves.awaited:
        _check_so_far(draft, tags, result)
        tags.keep("Result")  # the tricks so far, which are no result
    elif moves.open_ended and _counts_only_the_play(draft, tags, result):
        tags.keep("Result")
    elif moves.claimed and result == StatedTricks(result.value):
        draft.claim = result.value
    else:
        draft.result = result


def read_score(draft: BoardDraft, tags: Tags) -> None:
    """A score that is adjusted, or is not by the duplicate table, is kept as a tag and not checked."""
    text = tags.stated.get("Score")
    if text is None:
        return
    if scoring := NOT_DUPLICATE.search(tags.kept.get("Scoring", "")):
        tags.warn("Score", Message("errors/pbn.other_scoring", scoring=scoring[0]), "unchecked")
        tags.keep("Score")
        return
    try:
        draft.score = tags.value("Score", parse_sides_score) or ()
    except Unreadable as fault:
        if fault.rule == "limit":
            raise
        if not _ADJUSTED.fullmatch(text):
            tags.warn("Score", Message("errors/pbn.unread_score", text=text))
        tags.keep("Score")


@lru_cache(maxsize=1024)
def parse_sides_score(text: str) -> Figures:
    """In PBN only a partnership has a score."""
    score = parse_score(text)
    if any(figure.who in SEATS for figure in score):
        raise Unreadable(Message("errors/pbn.unread_score", text=text))
    return score


def _counts_only_the_play(draft: BoardDraft, tags: Tags, result: StatedTricks) -> bool:
    """Many programs leave out the `*` and state the final result. A score shows that it is final."""
    if "Score" in tags.stated or result.relative or _tricks_left(draft) < _WELL_SHORT:
        return False
    return result.value == _won_so_far(draft, tags, result)


def _check_so_far(draft: BoardDraft, tags: Tags, result: StatedTricks) -> None:
    """Beside a `+`, files state the tricks won so far or those won in the end."""
    won = _won_so_far(draft, tags, result)
    if won is not None and not result.relative and not won <= result.value <= won + _tricks_left(draft):
        tags.warn("Result", Message("errors/pbn.result_so_far", won=won))


def _tricks_left(draft: BoardDraft) -> int:
    return 13 - len(draft.play) // 4


def _won_so_far(draft: BoardDraft, tags: Tags, result: StatedTricks) -> int | None:
    """The tricks of the side that a result speaks of."""
    pack, won = pack_of(draft), [0, 0]
    for at in range(len(draft.play) // 4):
        trick = draft.play[4 * at : 4 * at + 4]
        if pack is None or max(trick) >= len(pack.suit):
            return None
        won[side_of(left_of(draft.leaders[at], pack.winner(trick)))] += 1
    declarer = right_of(tags.board.columns.first) if draft.declarer is None else draft.declarer
    return won[side_of(declarer) if result.side is None else result.side]


def _read_passed_out(draft: BoardDraft, tags: Tags) -> None:
    """Programs fill in a declarer and 0 tricks. Any other count is for the replay to refute."""
    draft.declarer, draft.swapped = None, False
    refuted = draft.contract not in (None, PASSED_OUT)  # by the auction, which is error enough
    if refuted or _NO_TRICKS.fullmatch(tags.stated.get("Result", "0")):
        tags.stated.pop("Result", None)
    else:
        draft.result = tags.value("Result", _parse_result)


def _all_pass(calls: tuple[str, ...]) -> bool:
    return bool(calls) and (calls[-1] == ALL_PASS or len(calls) == 4) and set(calls) <= {PASS, ALL_PASS}


def _parse_contract(text: str) -> Declared:
    try:
        return parse_contract(text)
    except Unreadable:
        raise Unreadable(Message("errors/pbn.not_a_contract", text=text)) from None


def _parse_declarer(text: str) -> tuple[Seat, bool]:
    return words.parse_seat(text.removeprefix("^")), text[0] == "^"


def _parse_result(text: str) -> StatedTricks:
    return parse_result(text[1:])._replace(agreed=True) if text[0] == "^" else parse_result(text)
