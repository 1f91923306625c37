"""What a game may bring besides its rules."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:  # the one place that names the layers above, and only for their types
    from handrec.analysis.board import Par
    from handrec.analysis.ending import Reviewer
    from handrec.analysis.solver import TrickTable
    from handrec.analysis.themes import Theme
    from handrec.engine.outcome import Outcome
    from handrec.engine.results import BidAndTricks
    from handrec.engine.systems import BiddingSystems
    from handrec.lessons.teacher import Teacher
    from handrec.narrate.exercises import Worksheet
    from handrec.narrate.game_story import GameStory
    from handrec.narrate.guide import Guide
    from handrec.narrate.stops.game import GameStops
    from handrec.narrate.wording import ResultWording
    from handrec.robots.host import Host

StoryPart = type["GameStory"]
StopsPart = type["GameStops"]
WordingPart = type["ResultWording"]
WorksheetPart = type["Worksheet"]
GuidePart = type["Guide[Any]"]
HostPart = type["Host"]
TeacherPart = type["Teacher"]
ParPart = Callable[["Outcome", "TrickTable"], "Par"]
ReviewPart = Callable[["Outcome"], "Reviewer"]
ThemesPart = tuple["Theme", ...]
PlayersPart = Callable[["Outcome"], Iterable["BidAndTricks"]]


def _none() -> None:
    return None


class GameParts(NamedTuple):
    """Each field imports one part when it is called, so that no command pays for a part that it does not use.

    A part that is left out gives None. Its base class then serves, as it does for any plain game of tricks.
    """

    story: Callable[[], StoryPart | None] = _none
    stops: Callable[[], StopsPart | None] = _none
    wording: Callable[[], WordingPart | None] = _none
    worksheet: Callable[[], WorksheetPart | None] = _none
    guide: Callable[[], GuidePart | None] = _none  # the rules page
    host: Callable[[], HostPart | None] = _none
    # A game without one of these has no lessons, no par, or no players' figures under a score sheet.
    teacher: Callable[[], TeacherPart | None] = _none
    par: Callable[[], ParPart | None] = _none
    players: Callable[[], PlayersPart | None] = _none
    review: Callable[[], ReviewPart | None] = _none  # judges an ending, in a game that DDS cannot play
    systems: Callable[[], "BiddingSystems | None"] = _none  # for a game with an auction
    themes: Callable[[], ThemesPart] = tuple  # what `find` can look for
