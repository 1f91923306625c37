"""What each week of a course teaches, as its YAML file says."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from handrec.engine.game import AnyRules
from handrec.lessons.drills import DRILLS
from handrec.lessons.teacher import topics_of
from handrec.model.plain_yaml import MOST_BYTES, YamlNode, fault, read_yaml
from handrec.model.problems import RequestError
from handrec.model.words import Message, not_one_of
from handrec.narrate.guide import guide_for
from handrec.narrate.guide_parts import Sample

MOST_WEEKS, MOST_THEMES = 52, 8
_FOLDER = Path(__file__).with_name("syllabuses")
_QUIZ_DEALS = range(2, 13)
_USUAL_QUIZ, _FOR_A_MIXED_IDEA = 4, 3
_MIXED = "mixed"


class Week(NamedTuple):
    number: int
    title: str | None
    text: str | None  # the teacher's own words, in Markdown
    rules: tuple[str, ...]  # sections of the rules page
    themes: tuple[str, ...]
    review: tuple[str, ...]  # themes that are asked and not taught
    deals: int  # in the quiz
    mixed: bool = False  # the quiz has deals on which the week's idea is wrong


class Syllabus(NamedTuple):
    title: str | None
    weeks: tuple[Week, ...]
    source: bytes


def read_syllabus(
    rules: AnyRules, path: Path | None = None, lacking: Mapping[str, Message] | None = None
) -> Syllabus:
    """The game's own, unless a file is named. Raises RequestError, with the line of the fault.

    `lacking` says why a theme cannot be taught. The game's own syllabus leaves it out.
    """
    refused, dropped = (lacking or {}, {}) if path else ({}, lacking or {})
    path = path or _FOLDER / f"{rules.game.name}.yaml"
    try:
        with path.open("rb") as file:
            source = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RequestError(Message("course.unreadable", name=str(path), why=error.strerror)) from None
    top = read_yaml(source, str(path))
    keys = top.mapping(("title", "game", "weeks"))
    if "game" in keys and keys["game"].text().lower() != rules.game.name:
        raise fault(
            keys["game"], Message("course.other_game", theirs=keys["game"].text(), ours=rules.game.name)
        )
    weeks = keys.get("weeks", top)
    if not isinstance(weeks.value, list) or not weeks.value:
        raise fault(weeks, Message("course.no_weeks"))
    if len(weeks.value) > MOST_WEEKS:
        raise fault(weeks.value[MOST_WEEKS], Message("course.too_many_weeks", most=MOST_WEEKS), "limit")
    read = (_week(node, rules, refused) for node in weeks.value)
    kept = (week for week in read if not any(theme in dropped for theme in week.themes))
    numbered = (
        week._replace(number=number, review=tuple(theme for theme in week.review if theme not in dropped))
        for number, week in enumerate(kept, 1)
    )
    return Syllabus(_text(keys.get("title")), tuple(numbered), source)


def _text(node: YamlNode | None) -> str | None:
    return (node.text() or None) if node else None


def _week(node: YamlNode, rules: AnyRules, refused: Mapping[str, Message]) -> Week:
    """A week may be no more than the name of its theme."""
    is_bare = isinstance(node.value, str)
    keys = (
        {"theme": node} if is_bare else node.mapping(("title", "text", "rules", "theme", "review", "deals"))
    )
    known, a_theme = [*DRILLS, *topics_of(rules.game), _MIXED], rules.game.title
    themes, review = (
        _names(keys.get(key), known, Message("course.a_theme", game=a_theme)) for key in ("theme", "review")
    )
    mixed = _MIXED in themes + review
    themes = tuple(name for name in themes if name != _MIXED)
    review = tuple(name for name in review if name not in (*themes, _MIXED))
    if not 0 < len(themes + review) <= MOST_THEMES:
        raise fault(node, Message("course.themes_in_a_week", most=MOST_THEMES))
    if lack := next((refused[name] for name in themes + review if name in refused), None):
        raise fault(node, lack)
    chapters = guide_for(rules).chapters()
    sections = [each.name for each in chapters if not any(isinstance(part, Sample) for part in each.parts)]
    # A mixed idea needs two deals on which it is right, beside the one on which it is wrong.
    usual = len(themes) * (_FOR_A_MIXED_IDEA if mixed else 1) + len(review)
    return Week(
        0,
        _text(keys.get("title")),
        _text(keys.get("text")),
        _names(keys.get("rules"), sections, Message("course.a_section")),
        themes,
        review,
        _deals(keys["deals"]) if "deals" in keys else min(max(_USUAL_QUIZ, usual), _QUIZ_DEALS[-1]),
        mixed,
    )


def _names(node: YamlNode | None, known: Collection[str], what: Message) -> tuple[str, ...]:
    """From a list, or apart by commas as on the command line."""
    names: dict[str, None] = {}
    for item in node.items() if node else ():
        for name in filter(None, (each.strip().lower() for each in item.text().split(","))):
            if name not in known:
                raise fault(item, not_one_of(name, what, known))
            names[name] = None
    return tuple(names)


def _deals(node: YamlNode) -> int:
    if node.text() not in map(str, _QUIZ_DEALS):
        raise fault(node, Message("course.deals", least=_QUIZ_DEALS[0], most=_QUIZ_DEALS[-1]))
    return int(node.text())
