"""A seat's view and the robots as the library shows them: in strings, spelt as in a JSON record."""

import json
from dataclasses import dataclass
from typing import Any

from handrec.engine.seat_view import SeatView, codes_of
from handrec.model.cards import CODES, STRAINS
from handrec.model.problems import RequestError
from handrec.model.record import StatedSystems
from handrec.model.seating import SEATS, VULNERABILITIES, seat_code
from handrec.model.words import Message
from handrec.robots.bot import Advice
from handrec.robots.named import bot_named


@dataclass(frozen=True, eq=False, repr=False)
class View:
    """All that one seat has seen, and nothing else. Each dict that it gives is a fresh copy."""

    _seen: SeatView

    @property
    def game(self) -> str:
        return self._seen.rules.game.name

    @property
    def options(self) -> dict[str, str]:
        return dict(self._seen.rules.written)

    @property
    def start(self) -> dict[str, int] | None:
        """The score of the match before this deal."""
        return self._seen.seating.keyed_by_side(self._seen.standing.total)

    @property
    def bags(self) -> dict[str, int | None] | None:
        return self._seen.seating.keyed_by_side(self._seen.standing.bags or None)

    @property
    def dealer(self) -> str | None:
        return seat_code(self._seen.dealer)

    @property
    def vul(self) -> str | None:
        vul = self._seen.opening.vul
        return None if vul is None else VULNERABILITIES[vul]

    @property
    def seat(self) -> str:
        return SEATS[self._seen.seat]

    @property
    def turn(self) -> str | None:
        return seat_code(self._seen.turn)

    @property
    def phase(self) -> str:
        return self._seen.phase

    @property
    def hand(self) -> tuple[str, ...]:
        return codes_of(self._seen.hand)

    @property
    def hands(self) -> dict[str, tuple[str, ...]]:
        """Those that the seat can see."""
        return {SEATS[seat]: codes_of(self._seen.known.holds[seat]) for seat in sorted(self._seen.in_view)}

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """There are none while it is another seat's turn."""
        return self._seen.moves

    @property
    def spoken(self) -> tuple[tuple[str | None, str, str | None], ...]:
        """The seat, the phase and the move, of each move before the play."""
        return tuple((seat_code(seat), part, move) for seat, part, move in self._seen.heard)

    @property
    def bids(self) -> dict[str, int | None] | None:
        bids: dict[str, int | None] | None = self._seen.opening.fields(self._seen.seating)["bids"]
        return bids

    @property
    def points(self) -> dict[str, int]:
        """Each player's high-card points, once all have announced them."""
        points = {SEATS[seat]: self._seen.opening.points_of([seat]) for seat in self._seen.seating.seats}
        return {seat: count for seat, count in points.items() if count is not None}

    @property
    def contract(self) -> str | dict[str, int] | None:
        contract: str | dict[str, int] | None = self._seen.opening.fields(self._seen.seating)["contract"]
        return contract

    @property
    def declarer(self) -> str | None:
        return seat_code(self._seen.opening.declarer)

    @property
    def trumps(self) -> str | None:
        trumps = self._seen.opening.trumps
        return None if trumps is None else STRAINS[trumps]

    @property
    def played(self) -> tuple[tuple[str, str], ...]:
        """Each card so far, after the seat that played it."""
        seats = (seat for lead in self._seen.leads for seat in self._seen.seating.clockwise(lead.seat))
        return tuple((SEATS[seat], CODES[card]) for seat, card in zip(seats, self._seen.played, strict=False))

    @property
    def trick(self) -> tuple[tuple[str, str], ...]:
        return self.played[len(self._seen.played) - len(self._seen.trick) :]

    @property
    def won(self) -> dict[str, int]:
        return {SEATS[seat]: self._seen.won[seat] for seat in self._seen.seating.seats}

    def to_dict(self) -> dict[str, Any]:
        """Every attribute, as plain JSON values."""
        fields: dict[str, Any] = json.loads(self._as_json())
        return fields

    def _as_json(self) -> str:
        names = (name for name, member in vars(View).items() if isinstance(member, property))
        return json.dumps({name: getattr(self, name) for name in names})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._as_json() == other._as_json()

    def __hash__(self) -> int:
        return hash(self._as_json())

    def __repr__(self) -> str:
        return f"View(seat={self.seat!r}, phase={self.phase!r}, hand={self.hand!r})"


@dataclass(frozen=True)
class Adviser:
    """A robot for whichever game a view is of."""

    name: str
    systems: StatedSystems | None = None  # for its own side, and for opponents who state none

    def advise(self, view: View) -> Advice:
        """Raises HandrecError if the seat has no move to make."""
        seen = view._seen
        if not seen.moves:
            if seen.turn is None:
                raise RequestError(Message("errors/table.deal_is_over"), "turn")
            raise RequestError(Message("errors/table.not_your_turn", due=seen.turn, seat=seen.seat), "turn")
        if self.systems:
            own = seen.seating.side_of(seen.seat)
            names = zip(self.systems.names, seen.systems.names, strict=False)
            both = tuple(mine if side == own else stated or mine for side, (mine, stated) in enumerate(names))
            seen = seen._replace(systems=self.systems._replace(names=both))
        return bot_named(self.name, seen.rules.game).advise(seen)
