"""The page that teaches a lesson's ideas, each with a worked deal."""

from collections.abc import Sequence

from handrec.commands.course.syllabus import MOST_THEMES, Week
from handrec.commands.course.weeks import Course, rule_sections
from handrec.commands.dealing import themes_for
from handrec.engine.deal import replay
from handrec.files.inputs import from_text
from handrec.games import rules_for
from handrec.lessons.drills import DRILLS
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head
from handrec.model.words import Message
from handrec.narrate.guide import guide_for
from handrec.narrate.questions import theme_of
from handrec.pages.document import Document, PageOptions, own_renderer
from handrec.studio import asked, files, progress
from handrec.studio.coaching import defaults_for
from handrec.studio.teaching import WEEK_TAG, course_of, weeks_of, worked_deal

_LOOK = PageOptions("html", "story")


def week_title(course: Course, week: Week) -> str:
    return str(Message("studio/lesson.week", number=week.number, title=course.title_of(week)))


def _worked(head: Head, themes: Sequence[str]) -> dict[str, Deal]:
    advance, found = progress.begin(len(themes)), {}
    for theme in themes:
        if deal := worked_deal(head, theme):
            found[theme] = deal
        advance()
    return found


def page_for(text: str) -> asked.Reply:
    """On the record's week of the course, or else on its deals' themes."""
    deals = files.deals_in(from_text(text))
    head = deals[0].head
    rules, tag = rules_for(head), head.tag(WEEK_TAG)
    course, week = course_of(rules.game), weeks_of(rules.game).get(f"week-{tag.value}") if tag else None
    known = (*DRILLS, *themes_for(rules.game))
    met = [name for name in dict.fromkeys(map(theme_of, deals)) if name and name in known]
    if not (week or met):
        raise RequestError(Message("studio/lesson.no_idea"))
    # More ideas than a week can have are only summed up.
    themes, briefly = (
        (week.themes, week.review) if week else (met, ()) if len(met) <= MOST_THEMES else ((), met)
    )
    worked = _worked(Head(head.game, rules=head.rules, options=head.options, system=head.system), themes)
    renderer = own_renderer()
    doc = Document([replay(each, rules) for each in worked.values()], [], _LOOK, renderer.words, None)
    shown = dict(zip(worked, doc.deals, strict=True))
    alone = course.idea(themes[0]).title if len(themes) == 1 else str(Message("studio/lesson.ideas"))
    # Other rules may do without a section of the usual ones.
    chapters = {each.name for each in guide_for(rules).chapters()}
    taught = week and week._replace(rules=tuple(name for name in week.rules if name in chapters))
    page = renderer.template(
        "html",
        "studio-idea",
        doc=doc,
        look=_LOOK,
        title=week_title(course, week) if week else head.title or alone,
        other_rules=rules.written != course.defaults.rules().written,
        rules=rule_sections(course._replace(defaults=defaults_for(rules)), taught) if taught else [],
        taught=[(course.idea(name), shown.get(name)) for name in themes],
        reviewed=[course.idea(name) for name in briefly],
        is_week=bool(week),
    )
    return {"name": f"{files.file_stem(deals[0])}-idea.html", "text": page, "notes": []}
