"""The trick table and par as PBN tags: the standard's two, and any other program's that a board has."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from handrec.analysis.board import BoardAnalysis, Par, ParContract, board_analysis
from handrec.engine.match import Referee
from handrec.games import rules_for
from handrec.model.cards import NOTRUMP, STRAINS, SUITS
from handrec.model.record import TOP, Deal, Head, Mark, StatedTricks, Tag
from handrec.model.seating import ALL_SEATS, PARTNERSHIPS, SEATS, Seat
from handrec.model.spelling.contracts import result_words
from handrec.model.words import Message

_COLUMNS = r"Declarer;Denomination\2R;Result\2R"
_STRAINS = (NOTRUMP, *SUITS)
BY_SIDE = tuple(seat for side in PARTNERSHIPS.sides for seat in side)
_STANDARD = ("optimumscore", "optimumresulttable")
# OptimumPlayTable speaks of the cards as played, which no trick table contradicts.
ANALYSIS = re.compile(
    r"par(?:[\W_]|$|score|contract|result|trick)|optim(?!umplaytable)"
    r"|double[\W_]?dummy|dd|minimax|ability|make?able"
)


def with_optimum(deals: Iterable[Deal], warnings: list[Message]) -> Iterator[Deal]:
    """After the last board, `warnings` has what could not be solved and what was dropped."""
    referee, unsolved, dropped = Referee(), 0, set[str]()
    for deal in deals:
        found = board_analysis(referee.judge(deal, rules_for(deal.head)))
        unsolved += not found
        yield _renewed(deal, found, dropped) if found else deal
    if unsolved:
        warnings.append(Message("analysis.unsolved", boards=unsolved))
    if dropped:
        warnings.append(Message("errors/pbn.old_analysis", names=tuple(sorted(dropped)[:10])))


def _renewed(deal: Deal, found: BoardAnalysis, dropped: set[str]) -> Deal:
    """Old analysis is corrected where its form is known, and otherwise dropped."""
    new = {tag.name.lower(): tag for tag in _tags(found)}
    old = {tag.name.lower(): tag.name for tag in deal.details().tags if ANALYSIS.match(tag.name.lower())}
    dropped.update(name for key, name in old.items() if key not in new)
    wanted = [tag for key, tag in new.items() if key in old or key in _STANDARD]
    own = _without_analysis(deal.own)
    places = {tag: at for at, tag in enumerate((*own.tags, *wanted))}
    moved = [places.get(new.get(tag.name.lower(), tag)) for tag in deal.own.tags]
    return replace(
        deal,
        head=_without_analysis(deal.head),
        match=deal.match and _without_analysis(deal.match),
        own=replace(own, tags=(*own.tags, *wanted)),
        marks=tuple(with_its_tag(mark, moved) for mark in deal.marks),
    )


def _without_analysis(head: Head) -> Head:
    tags = tuple(tag for tag in head.tags if not ANALYSIS.match(tag.name.lower()))
    return head if tags == head.tags else replace(head, tags=tags)


def with_its_tag(mark: Mark, moved: list[int | None]) -> Mark:
    part, index = mark.spot
    if part != "tags" or index >= len(moved):
        return mark
    place = moved[index]
    return mark._replace(spot=TOP if place is None else (part, place))


def _tags(found: BoardAnalysis) -> Iterator[Tag]:
    def digits(seat: Seat) -> str:
        return "".join(f"{found.tricks[strain][seat]:x}" for strain in _STRAINS)

    if found.par:
        yield from _par_tags(found.par)
    rows = tuple(
        f"{SEATS[seat]} {STRAINS[strain]:>2} {found.tricks[strain][seat]:>2}"
        for seat in BY_SIDE
        for strain in _STRAINS
    )
    yield Tag("OptimumResultTable", _COLUMNS, rows)
    yield Tag("DoubleDummyTricks", "".join(map(digits, BY_SIDE)))
    yield Tag("Ability", " ".join(f"{SEATS[seat]}:{digits(seat).upper()}" for seat in ALL_SEATS))


def _par_tags(par: Par) -> Iterator[Tag]:
    yield Tag("OptimumScore", f"NS {par.score}")
    yield Tag("ParContract", "; ".join(map(_par_contract, par.contracts)) or "Pass")
    for contract, declarers, *_ in par.contracts[:1]:
        yield Tag("Minimax", f"{contract.code[:2]}{'D' * contract.doubled}{SEATS[declarers[-1]]}{par.score}")


def _par_contract(par: ParContract) -> str:
    """As BridgeComposer writes it: `EW 4NX-2`."""
    who = "".join(SEATS[seat] for seat in par.declarers)
    return (
        f"{who} {par.contract.code.replace('NT', 'N')}{result_words(StatedTricks(par.over, relative=True))}"
    )
