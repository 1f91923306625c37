"""The rules page of a game, one rule by its id, or the list of them all."""

from collections.abc import Sequence
from typing import NamedTuple

from handrec.commands.systems import systems_of
from handrec.engine.game import AnyRules
from handrec.engine.rule_words import rule_name, rule_sentence
from handrec.files.defaults import Defaults
from handrec.formats.rules_block import Excerpt
from handrec.games import GAMES, presets
from handrec.model.problems import ERROR_IDS, WARNING_IDS, RequestError
from handrec.model.record import Head, StatedSystems
from handrec.model.words import Message, Words, not_one_of
from handrec.narrate.guide import Guide, guide_for, rule_ids
from handrec.narrate.guide_parts import Chapter, Sample
from handrec.pages.document import Document, PageOptions, Renderer
from handrec.robots.fresh import sample_deal

_CARD = "card"


class RuleWording(NamedTuple):
    games: list[Message]  # those that word the rule this way, or none if they all do
    sentence: Message


class ListedRule(NamedTuple):
    id: str
    name: Message
    warning: bool
    readings: list[RuleWording]


def _listed(rule: str, games: Sequence[AnyRules], words: Words) -> ListedRule | None:
    """A rule as each game that has it words it. None if no game has it."""
    holders = [rules for rules in games if rule in rule_ids([rules.game])]
    alike: dict[str, list[AnyRules]] = {}
    for rules in holders:
        alike.setdefault(words.say(rule_sentence(rules, rule)), []).append(rules)
    readings = [
        RuleWording(
            [] if group == games else [rules.game.title for rules in group], rule_sentence(group[0], rule)
        )
        for group in alike.values()
    ]
    return ListedRule(rule, rule_name(holders[0], rule), rule in WARNING_IDS, readings) if holders else None


def _chapter_named(section: str, guide: Guide[object]) -> Chapter:
    chapters = {chapter.name: chapter for chapter in guide.chapters()}
    name = "-".join(section.lower().replace("_", " ").split())
    if name not in chapters:
        what = Message("errors/excerpts.a_section", game=guide.game.title)
        raise RequestError(not_one_of(section, what, chapters))
    return chapters[name]


def _game_page(defaults: Defaults, section: str | None, look: PageOptions, renderer: Renderer) -> str:
    rules = defaults.rules()
    guide = guide_for(rules)
    chapters = guide.chapters() if section is None else [_chapter_named(section, guide)]
    has_sample = any(isinstance(part, Sample) for chapter in chapters for part in chapter.parts)
    samples = [sample_deal(rules, defaults.applied_to(Head(game=defaults.game)))] if has_sample else []
    return renderer.template(
        look.to,
        "rules",
        doc=Document(samples, [], look, renderer.words, None),
        look=look,
        guide=guide,
        title=guide.title if section is None else chapters[0].heading,
        chapters=chapters,
        alone=section is not None,
        presets=presets(rules.game),
    )


def _system_page(defaults: Defaults, section: str | None, look: PageOptions, renderer: Renderer) -> str:
    assert defaults.system
    if section is not None and section.lower() != _CARD:
        raise RequestError(not_one_of(section, Message("system_page.a_section"), [_CARD]))
    page = systems_of(defaults).page(defaults.system, StatedSystems(folder=defaults.system_folder))
    doc = Document([], [], look, renderer.words, None)
    return renderer.template(look.to, "system", doc=doc, look=look, page=page, card_only=section is not None)


def excerpt_text(excerpt: Excerpt, site: Defaults, look: PageOptions, renderer: Renderer) -> str | Message:
    """The section that a block in a page asks for, or why there is none."""
    game = excerpt.game or site.game
    if not game:
        return Message("errors/excerpts.no_game")
    inherits = not (excerpt.preset or excerpt.options) and site.suits(game)
    defaults = (
        site._replace(game=game, system=None) if inherits else Defaults(game, excerpt.preset, excerpt.options)
    )
    try:
        return _game_page(defaults, excerpt.section, look._replace(style="rules"), renderer)
    except RequestError as fault:
        return fault.problems[0].said


def _games(defaults: Defaults) -> list[AnyRules]:
    if defaults.game:
        return [defaults.rules()]
    return [defaults.rules(name) if defaults.suits(name) else Defaults().rules(name) for name in GAMES]


def explain(
    rule: str | None, defaults: Defaults, look: PageOptions, renderer: Renderer, section: str | None = None
) -> str:
    known = rule_ids(GAMES.values())
    if rule is not None and rule not in known:
        raise RequestError(not_one_of(rule, Message("errors/pages.a_game_or_rule"), [*GAMES, *known]))
    if defaults.system and rule:
        raise RequestError(Message("errors/request.not_both", one=rule, other="--system"))
    if defaults.system:
        return _system_page(defaults, section, look, renderer)
    if rule is None and defaults.game:
        return _game_page(defaults, section, look, renderer)
    if section is not None:
        raise RequestError(Message("errors/excerpts.section_needs_game"))
    games = _games(defaults)
    wanted = [rule] if rule else [*ERROR_IDS, *WARNING_IDS]
    listed = [found for each in wanted if (found := _listed(each, games, renderer.words))]
    if not listed:
        raise RequestError(Message("errors/pages.no_such_rule", game=games[0].game.title, rule=rule))
    document = Document([], [], look, renderer.words, None)
    return renderer.template(look.to, "rule-list", doc=document, look=look, listed=listed, games=list(GAMES))
