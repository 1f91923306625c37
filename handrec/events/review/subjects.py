"""Find the pair, team or player that a review is asked for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from handrec.events.contestants import Appearance
from handrec.events.rankings import Rank, Ranking
from handrec.events.session import Session
from handrec.events.travellers import Traveller
from handrec.model.problems import RequestError
from handrec.model.seating import SEAT_NAMES, SEATS, SIDES, side_of
from handrec.model.words import Message


class Subject(NamedTuple):
    """Whose boards are reviewed."""

    label: str | None  # a pair's number, or a team's
    names: str | None
    sittings: Sequence[Appearance]
    rank: Rank | None = None
    ranking: Ranking | None = None

    @property
    def is_team(self) -> bool:
        return bool(self.rank and self.rank.matches) and self.label is not None


def _key(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _number(text: str) -> str:
    """`3 NS`, `3ns` and `03 N-S` are one."""
    return re.sub(r"(?<!\d)0+(?=\d)|\s|(?<=[ne])[-–/](?=[sw]$)", "", _key(text))


def _in_order(text: str) -> list[str]:
    """2 comes before 10."""
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", _key(text))]


def people_in(names: str | None) -> list[str]:
    return [each.strip() for each in re.split(" [&-] ", names or "") if each.strip()]


def _named(name: str, among: Iterable[str]) -> list[str]:
    """The whole name, or else whole words of it, or else any part."""
    wanted, known = _key(name), {_key(each): each for each in among}
    found = (
        [key for key in known if key == wanted]
        or [key for key in known if wanted and set(wanted.split()) <= set(key.split())]
        or [key for key in known if wanted and wanted in key]
    )
    return [known[key] for key in found]


def one_name(name: str, among: Sequence[str]) -> str:
    """Raises `RequestError`, with the choices."""
    found = _named(name, among)
    if len(found) == 1:
        return found[0]
    choices = tuple(sorted({_key(each): each for each in found or among}.values(), key=_in_order))
    raise RequestError(Message("review.which_player", name=name, choices=choices, several=bool(found)))


def seat_or_name(name: str) -> str:
    return dict(zip(SEATS, SEAT_NAMES, strict=True)).get(name.upper(), name)


def is_among(name: str, names: Iterable[str | None]) -> bool:
    return any(_key(name) == _key(each) for each in names if each)


class Entries:
    """Everyone who played. `boards` includes those that no other table played."""

    def __init__(self, session: Session, boards: Sequence[Traveller]) -> None:
        self.ranked = [
            Subject(rank.contestant.label, rank.names, rank.sittings, rank, ranking)
            for ranking in session.rankings
            for rank in ranking.ranks
        ]
        self.sittings = [
            Appearance(board, result, entrant)
            for board in boards
            for result in board.results
            for entrant in result.entrants
        ]

    @property
    def everyone(self) -> list[Subject]:
        """The pairs or the teams, in the order of any ranking."""
        return self.ranked or self._unranked_teams() or self._unranked_pairs()

    def pair(self, number: str) -> Subject:
        """Raises `RequestError`, with the choices."""
        everyone = self.everyone
        found = _numbered(number, everyone)
        if not found and (teams := [each for each in self.ranked if each.is_team]):
            found = _numbered(number, [pair for team in teams for pair in _pairs_of(team)])
        if len(found) == 1:
            return found[0]
        raise RequestError(
            Message(
                "review.which_pair",
                number=number,
                choices=_choices(found or everyone),
                several=bool(found),
                events=_several_events(found),
            )
        )

    def player(self, name: str) -> Subject:
        """Raises `RequestError`, with the choices."""
        known = [person for each in self.ranked for person in _people(each)]
        known += [person for each in self.sittings for person in people_in(each.entrant.names)]
        if not known and not any(each.entrant.number for each in self.sittings):
            return self._by_seat(name)
        person = one_name(name, known)
        found = [each for each in self.ranked if is_among(person, _people(each))]
        if len(found) > 1:
            raise RequestError(
                Message(
                    "review.plays_twice", name=person, choices=_choices(found), events=_several_events(found)
                )
            )
        if found and not found[0].is_team:
            return found[0]
        among = found[0].sittings if found else self.sittings
        own = [each for each in among if is_among(person, people_in(each.entrant.names))]
        if not found:
            return Subject(None, person, own)
        return found[0]._replace(label=None, names=person, sittings=own) if own else found[0]

    def _by_seat(self, name: str) -> Subject:
        """Where nobody has a name or a number."""
        seat = one_name(seat_or_name(name), SEAT_NAMES)
        side = side_of(SEAT_NAMES.index(seat))
        return Subject(None, seat, [each for each in self.sittings if each.entrant.side == side])

    def _unranked_teams(self) -> list[Subject]:
        """The two of a single match. The home team sits North–South in the open room."""
        teams = defaultdict(list)
        for each in self.sittings:
            room = (each.result.room or "").lower()[:1]
            if all(each.result.teams) and room in ("o", "c"):
                teams[each.result.teams[each.entrant.side ^ (room == "c")]].append(each)
        return [Subject(name, None, sittings) for name, sittings in teams.items()]

    def _unranked_pairs(self) -> list[Subject]:
        """With no ranking to tell, a number that sits both ways on one board is two pairs."""
        pairs = defaultdict(list)
        for each in self.sittings:
            if each.entrant.number:
                pairs[each.result.occasion.section, each.entrant.number].append(each)
        found = []
        for (section, number), sittings in pairs.items():
            ways = [[each for each in sittings if each.entrant.side == side] for side, _ in enumerate(SIDES)]
            is_two = {each.board for each in ways[0]} & {each.board for each in ways[1]}
            for way, own in zip(SIDES, ways, strict=True) if is_two else [("", sittings)]:
                found.append(
                    Subject(" ".join(filter(None, (section, number, way))), own[0].entrant.names, own)
                )
        return found


def _people(subject: Subject) -> list[str]:
    names = dict.fromkeys([subject.names, *(each.entrant.names for each in subject.sittings)])
    return [person for each in names for person in people_in(each)]


def _pairs_of(team: Subject) -> list[Subject]:
    pairs = defaultdict(list)
    for each in team.sittings:
        pairs[each.entrant.number].append(each)
    return [
        team._replace(label=number, names=own[0].entrant.names, sittings=own)
        for number, own in pairs.items()
        if number
    ]


def _numbered(number: str, among: Sequence[Subject]) -> list[Subject]:
    """By the whole label, or else without its section, its direction or both."""
    wanted = _number(number)

    def short_forms(label: str) -> set[str]:
        forms = {label, re.sub(r"^.*? (?=\S+(?: NS| EW)?$)(?!NS$|EW$)", "", label)}
        return {_number(re.sub(end, "", form)) for form in forms for end in ("$", "(?:NS|EW)$")}

    exact = [each for each in among if _number(each.label or "") == wanted]
    return exact or [
        each
        for each in among
        if wanted in short_forms(each.label or "")
        or (each.rank and wanted == _number(f"{each.label} {each.rank.way}"))
    ]


def _several_events(subjects: Sequence[Subject]) -> bool:
    return len({each.ranking.title for each in subjects if each.ranking}) > 1


def _choices(subjects: Sequence[Subject]) -> tuple[Message, ...]:
    events = _several_events(subjects)
    return tuple(
        Message(
            "review.choice",
            label=each.label,
            names=each.names,
            event=each.ranking.title if each.ranking and events else None,
        )
        for each in sorted(subjects, key=lambda each: _in_order(each.label or ""))
    )
