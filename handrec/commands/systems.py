"""Choosing a bidding system, and saying when one cannot be used."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from handrec.engine.outcome import Outcome
from handrec.engine.systems import BiddingSystems
from handrec.files.defaults import Defaults
from handrec.files.output import refuse_own_input
from handrec.games import GAMES
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head, StatedSystems
from handrec.model.words import Message

SystemArgument = str | os.PathLike[str] | None


def systems_of(defaults: Defaults) -> BiddingSystems:
    """Raises RequestError if the game that was asked for has no auction."""
    games = [GAMES[defaults.game]] if defaults.game else list(GAMES.values())
    systems = next(filter(None, (game.parts.systems() for game in games)), None)
    if systems is None:
        raise RequestError(Message("unheeded.no_auction", game=games[0].title))
    return systems


def with_system(defaults: Defaults, system: SystemArgument, output: Path | None = None) -> Defaults:
    """A file is named from where the record is to be written.

    Raises RequestError for a system that cannot be used.
    """
    if system is None:
        return defaults
    systems = systems_of(defaults)
    name, folder = os.fspath(system), Path().absolute()
    if fault := systems.fault(name, StatedSystems(folder=folder)):
        raise RequestError(fault)
    if systems.fault(name, StatedSystems()) is None:  # it needs no file
        return defaults._replace(system=name.strip().lower())
    refuse_own_input(output, [folder / name])
    if output and not os.path.isabs(name):
        with suppress(ValueError):  # it is on another drive
            name, folder = os.path.relpath(folder / name, output.parent), output.parent.absolute()
    return defaults._replace(system=Path(name).as_posix(), system_folder=folder)


def with_systems_named_from(output: Path | None, deals: Iterable[Deal]) -> Iterator[Deal]:
    """The path of a system's file starts at the record, so it changes when that is written elsewhere."""
    for deal in deals:
        if output and (folder := deal.head.folder) and folder != (to := output.parent.absolute()):
            head, own = replace(_moved(deal.head, folder, to), folder=to), _moved(deal.own, folder, to)
            deal = replace(deal, head=head, own=own, match=deal.match and _moved(deal.match, folder, to))
        yield deal


def _moved(head: Head, folder: Path, to: Path) -> Head:
    def renamed(name: str | None) -> str | None:
        if not name or os.path.isabs(name) or not os.path.isfile(folder / name):
            return name
        if name.lower() in systems_of(Defaults()).built_in():
            return name
        try:
            return Path(os.path.relpath(folder / name, to)).as_posix()
        except ValueError:  # it is on another drive
            return (folder / name).as_posix()

    return replace(head, system=tuple(map(renamed, head.system))) if any(head.system) else head


def or_default_system(defaults: Defaults) -> Defaults:
    """For a record in which robots bid."""
    systems = defaults.rules().game.parts.systems()
    return defaults._replace(system=defaults.system or (systems.default if systems else None))


def unheeded_systems(outcomes: Iterable[Outcome], defaults: Defaults) -> list[Message]:
    """That `--system` met no game with an auction, and each stated system that cannot be used."""
    stated = {(each.rules.game, each.deal.systems): None for each in outcomes}
    games = [game for game, _ in stated if game.parts.systems()]
    if defaults.system and stated and not games:
        return [Message("unheeded.no_auction", game=next(iter(stated))[0].title)]
    faults = {
        name: fault
        for game, each in stated
        for name in dict.fromkeys(each.names)
        if name and (systems := game.parts.systems()) and (fault := systems.fault(name, each))
    }
    return [Message("unheeded.no_system", name=name, why=why) for name, why in faults.items()]
