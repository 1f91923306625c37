"""The Play tab's help for a learner: primers, what a call would mean, and the pages of rules."""

from functools import lru_cache

from handrec.commands.rules_page import explain
from handrec.engine.game import AnyRules
from handrec.files.defaults import Defaults
from handrec.model.problems import RequestError
from handrec.model.words import Message
from handrec.narrate.guide import guide_for
from handrec.narrate.primers import Primer
from handrec.pages.document import PageOptions, own_renderer
from handrec.studio.sitting import Sitting


def primers_for(sitting: Sitting) -> list[Primer]:
    """The game's own comes first, and then those of the decision that is due."""
    guide = guide_for(sitting.now.rules)
    return [guide.overview(), *(guide.primers(sitting.view) if sitting.is_mine else ())]


def is_calling(sitting: Sitting) -> bool:
    return sitting.is_mine and sitting.view.phase == "auction"


def meaning_of(sitting: Sitting, call: str) -> Message:
    systems = sitting.now.rules.game.parts.systems()
    if not systems or not is_calling(sitting) or call not in sitting.view.moves:
        raise RequestError(Message("studio/play.no_such_call"))
    return systems.meaning(sitting.view, call)


def system_of(sitting: Sitting) -> str | None:
    """What the person's side bids, if it is one that needs no file."""
    now = sitting.now
    if not (systems := now.rules.game.parts.systems()):
        return None
    name = now.deal.systems.names[now.seating.side_of(sitting.seat)]
    return name if name and name.lower() in systems.built_in() else None


def defaults_for(rules: AnyRules) -> Defaults:
    """With any house rules."""
    usual = Defaults(rules.game.name, rules.preset)
    own = rules.written.items() - usual.rules().written.items()
    return usual._replace(options=tuple(sorted(own)))


@lru_cache(maxsize=16)
def page_for(defaults: Defaults) -> str:
    return explain(None, defaults, PageOptions("html", "rules"), own_renderer())
