"""Pick out the deals that match, each made to stand alone."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from handrec.analysis.guidelines import side_holding
from handrec.batch.heeding import Setup, setups_in
from handrec.batch.judging import OutcomeOrProblem, judge
from handrec.engine.match import Referee
from handrec.engine.outcome import Outcome
from handrec.events.row_deals import RowDeals
from handrec.files.defaults import Defaults
from handrec.files.inputs import Input
from handrec.games import GAMES
from handrec.model.contracts import Contract
from handrec.model.fits import FITS
from handrec.model.problems import RequestError, Unreadable
from handrec.model.record import Deal, Figures
from handrec.model.seating import Side
from handrec.model.spelling.contracts import parse_contract
from handrec.model.words import Message, not_one_of

Test = Callable[[Outcome], bool]


class Search(NamedTuple):
    """As it was typed. A deal must match all of it."""

    themes: tuple[str, ...] = ()
    player: str | None = None
    contract: str | None = None
    points: str | None = None
    fit: str | None = None
    made: bool = False
    down: bool = False


@dataclass
class SearchTally:
    read: int = 0
    found: int = 0
    left_out: int = 0
    setups: set[Setup] = field(default_factory=set)


def tests_for(search: Search) -> list[Test]:
    """The cheapest first. Raises RequestError for what cannot be understood."""
    tests: list[Test] = []
    if search.made and search.down:
        raise RequestError(Message("finding.made_and_down"))
    if search.contract is not None:
        tests.append(_contract_test(search.contract))
    if search.player is not None:
        tests.append(lambda outcome: bool(_sides_of(outcome, search.player)))
    if search.made or search.down:
        tests.append(lambda outcome: search.made in _results(outcome, search.player))
    if search.points is not None:
        tests.append(_points_test(search.points))
    if search.fit is not None:
        tests.append(_fit_test(search.fit))
    if search.themes:
        tests.append(_theme_test(search.themes))
    return tests


def _theme_test(words: Iterable[str]) -> Test:
    from handrec.analysis.themes import themes_of  # only a theme needs the analysis

    known = dict.fromkeys(theme.name for game in GAMES.values() for theme in game.parts.themes())
    themes = {"-".join(word.lower().split()) for word in words}
    if unknown := sorted(themes - set(known)):
        raise RequestError(not_one_of(unknown[0], Message("finding.a_theme"), known))
    return lambda outcome: themes_of(outcome, themes) == themes


def _sides_of(outcome: Outcome, player: str | None) -> set[Side]:
    """The sides with a player whose name has these words in it, or all of them."""
    names, seating = outcome.deal.details().players, outcome.seating
    wanted = set(re.findall(r"\w+", (player or "").casefold()))
    return {
        seating.side_of(seat)
        for seat in seating.seats
        if player is None or (wanted and wanted <= set(re.findall(r"\w+", (names[seat] or "").casefold())))
    }


def _results(outcome: Outcome, player: str | None) -> list[bool]:
    """Whether each contract was made. Where every side has one, a named player's is the one that counts."""
    return outcome.rules.game.contracts_made(outcome.opening, outcome.settlement, _sides_of(outcome, player))


def _declaring_side(outcome: Outcome) -> Side | None:
    played = outcome.contract and outcome.contract.played and not outcome.deal.ending
    return outcome.seating.side_of(outcome.declarer) if played and outcome.declarer is not None else None


def _contract_test(text: str) -> Test:
    kind = {"partscore": "part-score", "game": "game", "slam": "slam"}.get(re.sub(r"[\s-]", "", text.lower()))
    if kind:
        return lambda outcome: outcome.contract is not None and outcome.contract.size == kind
    try:
        wanted, declarer, _ = parse_contract(text)
    except Unreadable:
        raise RequestError(Message("finding.not_a_contract", text=text)) from None
    if wanted.kind == "bid" and not 1 <= wanted.level <= 7:
        raise RequestError(Message("finding.not_a_contract", text=text))
    return lambda outcome: declarer in (None, outcome.declarer) and _is_such(outcome, wanted)


def _is_such(outcome: Outcome, wanted: Contract) -> bool:
    contract = outcome.contract
    if contract is None or not contract.played or not wanted.played:
        return contract == wanted
    if contract.strain != wanted.strain or wanted.doubled not in (0, contract.doubled):
        return False
    if contract.kind == wanted.kind == "bid":
        return contract.level == wanted.level
    return wanted.kind == "trumps" or contract.size == wanted.size


def _points_test(text: str) -> Test:
    found = re.fullmatch(r"([0-9]{1,2})(?: ?[-–] ?([0-9]{1,2})|(\+))?", text.strip())
    wanted = range(int(found[1]), 41 if found[3] else int(found[2] or found[1]) + 1) if found else range(0)
    if not wanted or wanted.start > 40:
        raise RequestError(Message("finding.not_points", text=text))

    def test(outcome: Outcome) -> bool:
        if (side := _declaring_side(outcome)) is None:
            return False
        held = side_holding(outcome.holdings, side)
        return (held.points if held else outcome.opening.points_of(outcome.seating.sides[side])) in wanted

    return test


def _fit_test(text: str) -> Test:
    if (suits := FITS.get(text.lower())) is None:
        raise RequestError(not_one_of(text, Message("declaring/dealing.a_fit"), FITS))

    def test(outcome: Outcome) -> bool:
        side = _declaring_side(outcome)
        held = None if side is None else side_holding(outcome.holdings, side)
        return held is not None and (held.fits[0] in suits if held.fits else not suits)

    return test


def _start(outcome: Outcome) -> Figures:
    """Where bags are kept, a deal's score and its bids can depend on how the match stood."""
    before = outcome.before
    if not before.bags or not before.total or not (any(before.total) or any(before.bags)):
        return ()
    return before.figures(outcome.seating)


def standing_alone(outcome: Outcome) -> Deal:
    """The deal as a board, with what its match and its place in the record said of it."""
    deal, before = outcome.deal, outcome.before
    if deal.opens_record and not deal.running and not deal.label and not deal.match:
        return deal
    own = deal.own
    if deal.match:
        own = replace(deal.details(), marks=own.marks, id=own.id, meta=own.meta, source=own.source)
    bags_known = not before.bags or (before.total is not None and None not in before.bags)
    return replace(
        deal,
        head=replace(deal.head, start=(), marks=()),
        match=None,
        own=replace(own, start=_start(outcome)),
        opens_record=False,
        opens_match=False,
        running=False,
        label=outcome.label,
        dealer=outcome.dealer if deal.dealer is None and outcome.dealers else deal.dealer,
        vul=outcome.vul if deal.vul is None else deal.vul,
        score=deal.score if bags_known else (),
        total=(),
        marks=tuple(mark for mark in deal.marks if mark.spot[0] != "total"),
    )


def _tables(outcome: Outcome, rows: Iterable[Deal]) -> Iterator[Outcome]:
    """A board matches if one of the tables that played it does."""
    yield outcome
    for deal in rows:
        yield Referee().judge(deal, outcome.rules)


def find(
    sources: Iterable[Input],
    tests: list[Test],
    defaults: Defaults,
    tally: SearchTally,
    report: Callable[[str, OutcomeOrProblem], object],
) -> Iterator[Deal]:
    """Every problem is reported. A deal with an error is left out: nobody can say whether it matches."""
    for source in sources:
        rows = RowDeals()
        for each in judge(source.chunks(defaults.game), defaults.beside(source)):
            tally.read += isinstance(each, Outcome)
            tally.setups |= setups_in([each])
            report(source.name, each)
            if not isinstance(each, Outcome):
                tally.left_out += each.severity == "error"
            elif not each.valid:
                tally.left_out += 1
            elif any(all(test(table) for test in tests) for table in _tables(each, rows.of(each))):
                tally.found += 1
                yield standing_alone(each)
