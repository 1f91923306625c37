"""Spades: a bid from each player, spades as trumps, nils and bags."""

from handrec.engine import parts
from handrec.engine.registry import register
from handrec.games.spades.game import Spades


def _story() -> parts.StoryPart:
    from handrec.games.spades.story import SpadesStory

    return SpadesStory


def _stops() -> parts.StopsPart:
    from handrec.games.spades.stops import SpadesStops

    return SpadesStops


def _worksheet() -> parts.WorksheetPart:
    from handrec.games.spades.worksheet import SpadesWorksheet

    return SpadesWorksheet


def _guide() -> parts.GuidePart:
    from handrec.games.spades.guide import SpadesGuide

    return SpadesGuide


def _host() -> parts.HostPart:
    from handrec.games.spades.robot import SpadesHost

    return SpadesHost


def _wording() -> parts.WordingPart:
    from handrec.games.spades.wording import SpadesWording

    return SpadesWording


def _players() -> parts.PlayersPart:
    from handrec.games.spades.players import showings

    return showings


def _review() -> parts.ReviewPart:
    from handrec.games.spades.review import SpadesReviewer

    return SpadesReviewer


def _teacher() -> parts.TeacherPart:
    from handrec.games.spades.lessons.teacher import SpadesTeacher

    return SpadesTeacher


def _themes() -> parts.ThemesPart:
    from handrec.games.spades.nils import THEMES

    return THEMES


_PARTS = parts.GameParts(
    story=_story,
    stops=_stops,
    worksheet=_worksheet,
    guide=_guide,
    host=_host,
    wording=_wording,
    players=_players,
    review=_review,
    teacher=_teacher,
    themes=_themes,
)
register(Spades(_PARTS))
