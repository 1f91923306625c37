"""Know a row of sums by its arithmetic, since a spreadsheet gives it no label."""

from collections import Counter
from collections.abc import Collection

from handrec.formats.sheets.rows import Row, number_in


class Sums:
    """The sum of each column, since each of several places from which a row might add up."""

    def __init__(self) -> None:
        self.since: dict[str, Counter[int]] = {}
        self.last: dict[int, int] = {}
        self.rows = 0  # since the last place

    def restart(self, *places: str) -> None:
        self.since |= {place: Counter() for place in places}
        self.rows = 0

    def add(self, row: Row, taken_off: Collection[int] = ()) -> None:
        numbers = {at: number for at in row.filled if (number := number_in(row.cells[at])) is not None}
        for sums in self.since.values():
            sums.update({at: -abs(number) if at in taken_off else number for at, number in numbers.items()})
        self.last |= numbers
        self.rows += 1

    def fit(self, row: Row, columns: Collection[int], running: Collection[int] = ()) -> bool:
        """Whether each of these cells is its column's sum. A `running` column may repeat its last figure."""
        numbers = {at: number_in(row.cell(at)) for at in columns if row.cell(at)}
        return any(numbers.values()) and any(
            all(
                number == sums[at] or (at in running and number == self.last.get(at, 0))
                for at, number in numbers.items()
            )
            for sums in self.since.values()
        )
