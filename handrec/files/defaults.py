"""What `--game` and `--rules` say, for a record that does not say it itself, and what `--system` says."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Protocol, runtime_checkable

from handrec.engine.game import AnyRules
from handrec.files.inputs import Input
from handrec.formats.stream import MB, whole
from handrec.games import GAMES, presets, rules_for
from handrec.model.problems import HandrecError, RequestError, Unreadable
from handrec.model.record import NO_SYSTEM, Deal, Head
from handrec.model.spelling.words import parse_game
from handrec.model.words import Message, not_one_of

RulesArgument = str | os.PathLike[str] | Mapping[str, Any] | None


@runtime_checkable
class _TwoNames(Protocol):
    """A source that took two names for two sides, since it could not know that the rules seat only two."""

    def for_two_players(self, deal: Deal) -> Deal: ...


class Defaults(NamedTuple):
    game: str | None = None
    preset: str | None = None
    options: tuple[tuple[str, str], ...] = ()
    only_for: str | None = None  # a rules file that names its game leaves other games alone
    system: str | None = None  # it takes the place of any that the record names
    system_folder: Path | None = None  # where its path starts
    system_bounds: Path | None = None
    folder: Path | None = None  # where the path of a record's own system starts. With none, no file is read
    bounds: Path | None = None  # a folder that a system's path may not leave

    def beside(self, source: Input) -> "Defaults":
        """For the records of a file that the user has named."""
        return self._replace(folder=(source.path.parent if source.path else Path()).absolute())

    def applied_to(self, head: Head) -> Head:
        if self.system and head.game in GAMES and GAMES[head.game].parts.systems():
            head = replace(
                head,
                system=(self.system,) * len(NO_SYSTEM),
                folder=self.system_folder,
                bounds=self.system_bounds,
            )
        if (
            not (self.preset or self.options)
            or head.rules
            or head.options
            or self.only_for not in (None, head.game)
        ):
            return head
        return replace(head, rules=self.preset, options=self.options)

    def applied(self, deal: Deal) -> Deal:
        head = self.applied_to(deal.head)
        if head.system is not deal.head.system:
            match = deal.match and _without_system(deal.match)
            deal = replace(deal, own=_without_system(deal.own), match=match)
        elif self.folder and any(deal.systems.names):
            head = replace(head, folder=self.folder, bounds=self.bounds)
        if head is deal.head:
            return deal
        deal = replace(deal, head=head)
        if isinstance(deal.source, _TwoNames):
            with suppress(HandrecError):  # whoever judges the deal reports rules that are at fault
                return deal.source.for_two_players(deal) if rules_for(head).seating.size == 2 else deal
        return deal

    def suits(self, game: str) -> bool:
        """Whether this game has the preset and the options."""
        names = {option.name for option in GAMES[game].options}
        return self.preset in (None, *presets(GAMES[game])) and all(name in names for name, _ in self.options)

    def rules(self, game: str | None = None) -> AnyRules:
        """The rules for a game with no record behind it."""
        head = self.applied_to(Head(game=game or self.game))
        try:
            return rules_for(head)
        except HandrecError as fault:
            raise RequestError(fault.problems[0].said) from None


NO_DEFAULTS = Defaults()


def _without_system(head: Head) -> Head:
    return replace(head, system=NO_SYSTEM) if any(head.system) else head


def defaults_from(game: str | None = None, rules: RulesArgument = None) -> Defaults:
    """`rules` is a preset's name, the path of a YAML file, or a mapping like that file's."""
    try:
        game = game and parse_game(game)
        if rules is None:
            return Defaults(game)
        found = _from_mapping(dict(rules)) if isinstance(rules, Mapping) else _from_name(os.fspath(rules))
    except Unreadable as fault:
        raise RequestError(fault.message, fault.rule) from None
    # Check the options now, against the game that they seem to be for.
    names = {name for name, _ in found.options}
    likely = max(
        GAMES,
        key=lambda each: (
            found.preset in presets(GAMES[each]),
            sum(o.name in names for o in GAMES[each].options),
        ),
    )
    found.rules(found.only_for or game or likely)
    return found._replace(game=game or found.only_for)


def _from_name(name: str) -> Defaults:
    every = [preset for game in GAMES.values() for preset in presets(game)]
    if name.lower() in every:
        return Defaults(preset=name.lower())
    if not os.path.isfile(name):
        if name.lower().endswith((".yaml", ".yml")):
            raise Unreadable(Message("errors/files.no_file", name=name))
        raise Unreadable(not_one_of(name, Message("errors/request.a_preset_or_file"), every))
    from handrec.formats.data.yaml_format import load

    try:
        piece = whole(Input(name, Path(name)).blocks(), Message("errors/files.a_rules_file"), MB)
        if piece.fault:
            raise HandrecError(piece.fault)
        documents = load(piece.text)
        if len(documents) != 1 or not isinstance(documents[0].data, dict):
            raise Unreadable(Message("errors/files.not_options"))
        return _from_mapping(documents[0].data)
    except HandrecError as fault:
        place, cause = fault.problems[0].place(name), fault.problems[0].said
    except Unreadable as fault:
        place, cause = name, fault.message
    except OSError as fault:
        place, cause = name, Message("errors/files.system", reason=str(fault), name=None)
    raise Unreadable(Message("errors/files.at", place=place, cause=cause))


def _from_mapping(data: dict[str, Any]) -> Defaults:
    from handrec.formats.data import parts, values

    given = dict(values.fields(data))
    game, preset = given.pop("game", None), given.pop("rules", None) or given.pop("preset", None)
    nested = given.pop("options", None) or {}
    options = parts.options(values.make_object([*given.items(), *values.fields(nested).items()]))
    return Defaults(
        None, preset and values.text(preset).lower(), options, game and parse_game(values.text(game))
    )
