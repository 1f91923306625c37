"""Duplicate bridge, under the 2017 Laws."""

from typing import TYPE_CHECKING

from handrec.engine import parts
from handrec.engine.registry import register
from handrec.games.bridge.game import Bridge
from handrec.games.declaring import DECLARING_PARTS

if TYPE_CHECKING:
    from handrec.engine.systems import BiddingSystems


def _story() -> parts.StoryPart:
    from handrec.games.bridge.story import BridgeStory

    return BridgeStory


def _stops() -> parts.StopsPart:
    from handrec.games.bridge.stops import BridgeStops

    return BridgeStops


def _worksheet() -> parts.WorksheetPart:
    from handrec.games.bridge.worksheet import BridgeWorksheet

    return BridgeWorksheet


def _guide() -> parts.GuidePart:
    from handrec.games.bridge.guide import BridgeGuide

    return BridgeGuide


def _host() -> parts.HostPart:
    from handrec.games.bridge.robot import BridgeHost

    return BridgeHost


def _par() -> parts.ParPart:
    from handrec.games.bridge.par import par_of

    return par_of


def _teacher() -> parts.TeacherPart:
    from handrec.games.bridge.teacher import BridgeTeacher

    return BridgeTeacher


def _systems() -> "BiddingSystems":
    from handrec.games.bridge.stated_systems import BridgeSystems

    return BridgeSystems()


_PARTS = DECLARING_PARTS._replace(
    story=_story,
    stops=_stops,
    worksheet=_worksheet,
    guide=_guide,
    host=_host,
    par=_par,
    systems=_systems,
    teacher=_teacher,
)
register(Bridge(_PARTS))
