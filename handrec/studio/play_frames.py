"""The player's frames for a sitting, with nothing in them that the person's seat may not know."""

import json
from dataclasses import replace
from typing import Any, cast

from handrec.model.words import Message
from handrec.narrate.stops import Stop
from handrec.pages.document import own_renderer
from handrec.pages.frame_types import Frame, LineOfPlay, Shared, Status
from handrec.pages.frames import Frames
from handrec.pages.player_data import json_of
from handrec.pages.writeup import WriteUp
from handrec.robots.host import host_for
from handrec.studio.sitting import Sitting

_TEXTS = ("what", "next", "blind", "barred", "count", "insight", "total", "contract")
_NO_CARDS = ("",) * 4


def player_data(sitting: Sitting) -> dict[str, Any]:
    """One deal of one line, as the player's scripts take it, but with every frame whole."""
    words = own_renderer().words
    frames = Frames(words, words.environment.filters["note"], lambda rules, id: id)
    line = frames.line(_write_up(sitting))
    for frame in line["frames"]:
        _count_cards(frame)
    if sitting.due:
        _keep_back(line, sitting)
    you = words.say(Message("studio/play.you"))
    line["players"] = [you if seat == sitting.player else name for seat, name in enumerate(line["players"])]
    data: dict[str, Any] = json.loads("".join(json_of([[line]], lambda: _in_use(frames.shared(), line))))
    carried: dict[str, object] = {}
    for each in data["deals"][0][0]["frames"]:
        each.update(carried | each)
        carried = {key: each[key] for key in Status.__optional_keys__ if key in each}
    return data


def _write_up(sitting: Sitting) -> WriteUp:
    """Its stops end where the person is to move, and not with a record that breaks off."""
    now = sitting.now
    # An announcement has its stop only once it is made.
    ahead = (
        sitting.holding(host_for(now.rules).opened(now.deal, now.before)).now if sitting.is_counting else now
    )
    deal = WriteUp(replace(ahead, deal=replace(ahead.deal, marks=()), variations=()))
    if sitting.due:
        spoken = len(now.steps.spoken)

        def is_reached(stop: Stop) -> bool:
            if sitting.is_counting:
                return stop.spoken <= spoken
            return stop.phase != "after"

        deal.stops = list(filter(is_reached, deal.stops))
    return deal


def seen_by(sitting: Sitting) -> set[int]:
    """The hands that are face up now."""
    return set(sitting.view.in_view if sitting.due else sitting.now.seating.seats)


def _keep_back(line: LineOfPlay, sitting: Sitting) -> None:
    seen, frames, due = seen_by(sitting), line["frames"], sitting.due
    for frame in frames:
        _veil(frame, seen, is_declarer=sitting.player == sitting.now.declarer)
    line.update({"contract": "", "result": "", "plaque": []})
    if sitting.is_counting:
        said = line["said"][: len(sitting.now.steps.spoken)]
        line.update({"said": said, "declarer": None, "dummy": None, "trumps": None})
    if due and due.part == "passed":
        frames[-1]["legal"] = " ".join(due.moves)


def _count_cards(frame: Frame) -> None:
    """While cards are being passed, the hands are of different sizes."""
    if "hands" in frame:
        frame["sizes"] = [len(" ".join(hand).split()) for hand in frame["hands"]]


def _veil(frame: Frame, seen: set[int], *, is_declarer: bool) -> None:
    secrets = ["insight", "advice", "unplayed"] if is_declarer else ["insight", "advice", "unplayed", "count"]
    if "hands" in frame:
        frame["hands"] = [hand if seat in seen else _NO_CARDS for seat, hand in enumerate(frame["hands"])]
    if frame.get("turn") not in seen:
        secrets += ["legal", "barred"]
        frame["next"] = frame.get("blind", frame["next"])
    for key in secrets:
        cast(dict[str, object], frame).pop(key, None)


def _in_use(shared: Shared, line: LineOfPlay) -> Shared:
    """A text that no frame names any longer may tell of a hidden hand."""
    used = {*line["others"], *(frame.get(key) for frame in line["frames"] for key in _TEXTS)}
    used |= {said.get("shows") for said in line["said"]}
    shared["texts"] = [text if at in used else "" for at, text in enumerate(shared["texts"])]
    return shared
