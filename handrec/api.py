"""The library's functions. Cards and seats cross it as strings, and every option is a keyword."""

import inspect
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from handrec.batch.heeding import Setup, idle_defaults, setup_of
from handrec.batch.judging import judge, read_all, record_chunks
from handrec.batch.verdicts import Checks, PlacedVerdict, as_fields
from handrec.commands import converting
from handrec.commands.reports import problems_with_rules
from handrec.commands.systems import unheeded_systems, with_system, with_systems_named_from
from handrec.commands.validating import validate_inputs, validate_record
from handrec.files.defaults import Defaults, RulesArgument, defaults_from
from handrec.files.inputs import Input, from_text, gather, one_input
from handrec.formats import FORMATS
from handrec.formats.chunks import Losses
from handrec.formats.data.json_format import as_json
from handrec.model.problems import Problem, RequestError
from handrec.model.record import Record
from handrec.model.words import Message, not_one_of
from handrec.pages.fields import DealFields

PathArgument = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Result:
    """What the replay of one deal found. The fields are those of `handrec validate --json`."""

    file: str | None
    index: int | None
    deal: str | None
    name: str | None = None  # a variation's
    game: str | None
    valid: bool
    complete: bool
    dealer: str | None
    declarer: str | None
    contract: str | dict[str, int] | None
    hands: dict[str, str | None] | None
    bids: dict[str, int | None] | None
    tricks_by_seat: dict[str, int] | None
    cards_played: int
    tricks: dict[str, int] | None
    score: dict[str, int] | None
    total: dict[str, int] | None
    bags: dict[str, int] | None
    winner: str | None
    variations: list["Result"]
    results: list[dict[str, Any]]
    problems: list[Problem]
    id: str | int | None = None  # a log's own; the JSON has it only where the record does

    def to_dict(self) -> dict[str, Any]:
        """The object that `handrec validate --json` prints for this deal."""
        return self._plain(("name",))

    def _plain(self, without: tuple[str, ...]) -> dict[str, Any]:
        data = {each.name: getattr(self, each.name) for each in fields(self) if each.name not in without}
        if self.id is None:
            del data["id"]
        variations = [each._plain(("file", "index", "deal")) for each in self.variations]
        return data | {"variations": variations, "problems": [problem.to_dict() for problem in self.problems]}


def result_of(found: DealFields, file: str | None, index: int | None, label: str | None) -> Result:
    variations = [result_of(each, file, index, label) for each in found["variations"]]
    known: dict[str, Any] = {**found, "variations": variations}
    return Result(file=file, index=index, deal=label, **known)


def _record(source: Input, defaults: Defaults) -> Record:
    record = read_all(source.chunks(defaults.game), defaults)
    _warn(*idle_defaults(defaults, {setup_of(deal.head) for deal in record.deals}))
    return record


def read(
    path: PathArgument, *, game: str | None = None, rules: RulesArgument = None, encoding: str | None = None
) -> Record:
    """Read a file in any format. Raises HandrecError if it cannot be read; a broken rule is no bar."""
    source = one_input(path, encoding)
    return _record(source, defaults_from(game, rules).beside(source))


def parse(
    text: str | bytes | Mapping[str, Any],
    *,
    format: str | None = None,
    game: str | None = None,
    rules: RulesArgument = None,
    encoding: str | None = None,
) -> Record:
    """Read a record from text, or from a mapping shaped as its JSON. A text's content tells its format.

    >>> parse("game: spades\\nbids: 3 nil 4 5").game
    'spades'
    """
    if format is not None and format not in FORMATS:
        raise RequestError(not_one_of(format, Message("errors/request.a_format"), FORMATS))
    if encoding and not isinstance(text, bytes):
        _warn(Message("unheeded.already_text"))
    if isinstance(text, Mapping):
        text, format = as_json(text), "json"
    return _record(from_text(text, format=format, encoding=encoding), defaults_from(game, rules))


def dumps(record: Record, *, to: str = "text", path: PathArgument | None = None) -> str:
    """Write a record in any format that `convert --to` takes, with a warning of what it drops or turns.

    `path` is where the text will be saved: the file of a bidding system is then named from there.

    >>> record = parse("game: spades\\nbids: 3 nil 4 5")
    >>> parse(dumps(record, to="json")) == record
    True
    """
    losses = Losses()
    deals = with_systems_named_from(None if path is None else Path(path), record.deals)
    text = "".join(converting.convert(deals, to, losses))
    _warn(*(problem for found in record.warnings.values() for problem in found))
    _warn(*losses.changes)
    if losses:
        _warn(Message("commands.cannot_hold", format=to, losses=tuple(losses)))
    return text


def _warn(*said: Message | Problem) -> None:
    """Each warning points at the line that called into this module."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals is globals():
        level, frame = level + 1, frame.f_back
    for each in said:
        warnings.warn(str(each), stacklevel=level)


def _results(places: Iterable[PlacedVerdict[DealFields]], defaults: Defaults) -> Iterator[Result]:
    setups = set[Setup]()
    for each in places:
        if each.verdict.setup:
            setups.add(each.verdict.setup)
        yield result_of(each.verdict.detail, each.file or None, each.position, each.label)
    _warn(*idle_defaults(defaults, setups))


def iter_validate(
    source: Record | PathArgument | Iterable[PathArgument],
    *,
    game: str | None = None,
    rules: RulesArgument = None,
    require_complete: bool = False,
    executor: Executor | None = None,
    encoding: str | None = None,
) -> Iterator[Result]:
    """Like `validate`, but one result at a time, in memory that does not grow with the input."""
    checks = Checks(defaults_from(game, rules), as_fields, require_complete)
    if isinstance(source, Record):
        idle = [name for name, given in (("executor", executor), ("encoding", encoding)) if given]
        _warn(*(Message("unheeded.already_read", name=name) for name in idle))
        places = validate_record(source, checks)
    else:
        inputs = gather([source] if isinstance(source, str | os.PathLike) else source, encoding)
        places = validate_inputs(inputs, checks, executor, os.cpu_count() or 1, _warn)
    return _results(places, checks.defaults)


def validate(
    source: Record | PathArgument | Iterable[PathArgument],
    *,
    game: str | None = None,
    rules: RulesArgument = None,
    require_complete: bool = False,
    executor: Executor | None = None,
    encoding: str | None = None,
) -> list[Result]:
    """Replay a record, or files and folders, and return a result for each deal, in order.

    A fault in a record is a problem in its result, and never an exception.

    >>> [result] = validate(parse("game: bridge\\nvul: none\\ncontract: 4S by South\\nresult: ="))
    >>> result.valid, result.score
    (True, {'NS': 420, 'EW': 0})
    """
    return list(
        iter_validate(
            source,
            game=game,
            rules=rules,
            require_complete=require_complete,
            executor=executor,
            encoding=encoding,
        )
    )


def render(
    record: Record,
    *,
    to: str = "markdown",
    style: str | None = None,
    deal: str | None = None,
    index: int | None = None,
    fragment: bool = False,
    south: bool = False,
    templates: PathArgument | None = None,
    analyse: bool = False,
    seat: str | None = None,
    hide: str | None = None,
    trick: int | None = None,
    studio: str | None = None,
    names: bool | None = None,
    system: PathArgument | None = None,
) -> str:
    """Write a record up as markdown or html, or draw it as svg. A deal with an error is told up to the error.

    >>> "420" in render(parse("game: bridge\\nvul: none\\ncontract: 4S by South\\nresult: ="))
    True
    """
    from handrec.commands import ignored_options, rendering
    from handrec.formats.choices import choices_from
    from handrec.pages.document import PageOptions

    if to == "png":  # it is not text
        raise RequestError(not_one_of(to, Message("errors/pages.a_format"), ("html", "markdown", "svg")))
    defaults = with_system(Defaults(), system)
    judged = rendering.select(judge(record_chunks(record), defaults), deal, index)
    look = PageOptions(to, style, fragment, south, embedded=fragment and to != "html")
    look = look.choosing(choices_from(seat=seat, hide=hide, trick=trick, studio=studio, names=names))
    renderer = rendering.renderer_for(templates)
    analyser = rendering.solver_analyser() if analyse else None
    text, written = rendering.write_up_text(judged, look, renderer, analyser)
    _warn(*(problem for problem, _ in problems_with_rules(written.judged) if problem.severity == "warning"))
    _warn(*unheeded_systems(written.outcomes, defaults))
    folder = Path(templates) if templates else None
    _warn(*ignored_options.warnings(written.outcomes, written.styles, look, folder, analysed=analyse))
    return text
