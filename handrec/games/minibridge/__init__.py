"""Minibridge: points are announced, dummy goes down, and declarer names the contract."""

from handrec.engine import parts
from handrec.engine.registry import register
from handrec.games.declaring import DECLARING_PARTS
from handrec.games.minibridge.game import Minibridge


def _story() -> parts.StoryPart:
    from handrec.games.minibridge.story import MinibridgeStory

    return MinibridgeStory


def _stops() -> parts.StopsPart:
    from handrec.games.minibridge.stops import MinibridgeStops

    return MinibridgeStops


def _worksheet() -> parts.WorksheetPart:
    from handrec.games.minibridge.worksheet import MinibridgeWorksheet

    return MinibridgeWorksheet


def _guide() -> parts.GuidePart:
    from handrec.games.minibridge.guide import MinibridgeGuide

    return MinibridgeGuide


def _host() -> parts.HostPart:
    from handrec.games.minibridge.robot import MinibridgeHost

    return MinibridgeHost


_PARTS = DECLARING_PARTS._replace(story=_story, stops=_stops, worksheet=_worksheet, guide=_guide, host=_host)
register(Minibridge(_PARTS))
