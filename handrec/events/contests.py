"""Sort travellers into contests: the boards whose tables make up one field, or one set of matches."""

import re
from collections import defaultdict
from collections.abc import Sequence

from handrec.events.matches import meetings
from handrec.events.methods import Lacking
from handrec.events.table_results import Occasion, TableResult
from handrec.events.travellers import Traveller

_PAIRS = re.compile(r"\bMP|match ?point|pairs|individual", re.IGNORECASE)
_IMPS = re.compile(r"IMP", re.IGNORECASE)
_PAIRS_AT_IMPS = re.compile(r"Butler|Cross|\bX.?IMP", re.IGNORECASE)
_OTHER_SCALE = re.compile(r"aggregate|total.?points|IMP_19|\bEMP\b|hybrid", re.IGNORECASE)
_BOARD_A_MATCH = re.compile(r"\bBAM\b|\bPAB\b|board.a.match|point.a.board", re.IGNORECASE)

Group = tuple[str | None, ...]  # an event, a date, a stage and a section


class Contest:
    def __init__(self, title: str | None, travellers: list[Traveller]) -> None:
        self.title, self.travellers = title, travellers
        self.results: list[TableResult] = [result for each in travellers for result in each.results]
        files = {each.occasion.file for each in self.results}
        # A file of hands alone was often made before anyone chose the scoring.
        self._tags = {
            tag for each in travellers for file, tags in each.tags.items() if file in files for tag in tags
        }

    @property
    def scorings(self) -> set[str]:
        return {value for name, value in self._tags if name == "Scoring"}

    @property
    def winners(self) -> int | None:
        """As stated."""
        stated = {value.strip() for name, value in self._tags if name == "Winners"}
        return int(stated.pop()) if stated in ({"1"}, {"2"}) else None

    def is_board_a_match(self) -> bool:
        """Or else its matches are at IMPs. Raises `Lacking` if they are neither."""
        if self._says(_OTHER_SCALE):
            raise Lacking(self.scorings)
        return self._says(_BOARD_A_MATCH)

    def _says(self, words: re.Pattern[str]) -> bool:
        return any(words.search(value) for _, value in self._tags)

    @property
    def is_for_teams(self) -> bool:
        results, by_boards = self.results, self._says(_BOARD_A_MATCH)
        if self._says(_PAIRS) or any("imps" not in each.comparisons for each in self.travellers):
            return False
        if all(all(each.teams) for each in results):
            return True
        if self._says(_PAIRS_AT_IMPS) or (any(each.in_score_table for each in results) and not by_boards):
            return False
        numbered = any(entrant.number for each in results for entrant in each.entrants)
        if numbered and not (self._says(_IMPS) or by_boards or any(each.room for each in results)):
            return False
        return all(len(tables) <= 2 for each in self.travellers for tables in meetings(each.results))


def contests(travellers: Sequence[Traveller]) -> list[Contest]:
    """Events and sections are apart, unless they played a board in common."""
    restarted = _restarted(travellers)

    def group(occasion: Occasion) -> Group:
        session = (occasion.date, occasion.stage) if occasion.title in restarted else (None, None)
        return occasion.title, *session, occasion.section

    leaders: dict[Group, Group] = {}
    for traveller in travellers:
        first = _leader(leaders, group(traveller.occasion))
        for result in traveller.results:
            leaders[_leader(leaders, group(result.occasion))] = first
    found: dict[Group, list[Traveller]] = defaultdict(list)
    for traveller in travellers:
        found[_leader(leaders, group(traveller.occasion))].append(traveller)
    return [
        Contest(_title({group(r.occasion) for each in boards for r in each.results}), boards)
        for boards in found.values()
    ]


def _restarted(travellers: Sequence[Traveller]) -> set[str | None]:
    """The events that use a board's label again on another day or at another stage, as a weekly game does."""
    sessions: dict[tuple[str | None, str], set[Group]] = defaultdict(set)
    for each in travellers:
        sessions[each.occasion.title, each.label].add((each.occasion.date, each.occasion.stage))
    return {event for (event, _), found in sessions.items() if len(found) > 1}


def _leader(leaders: dict[Group, Group], group: Group) -> Group:
    """The group that stands for all those joined to this one."""
    while (above := leaders.setdefault(group, group)) != group:
        leaders[group] = leaders[above]
        group = above
    return group


def _title(groups: set[Group]) -> str | None:
    """What all the groups have in common."""
    shared = [parts[0] for parts in zip(*groups, strict=True) if len(set(parts)) == 1]
    return ", ".join(filter(None, shared)) or None
