"""Sort travellers into contests: the boards whose tables make up one field, or one set of matches."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from handrec.events.matches import meetings
from handrec.events.table_results import Occasion, TableResult
from handrec.events.travellers import Traveller

_PAIRS = re.compile(r"\bMP|match ?point|pairs|individual", re.IGNORECASE)
_IMPS = re.compile(r"IMP|Butler", re.IGNORECASE)
_BOARD_A_MATCH = re.compile(r"\bBAM\b|\bPAB\b|board.a.match|point.a.board", re.IGNORECASE)

Group = tuple[str | None, ...]  # an event, a date, a stage and a section


class Contest(NamedTuple):
    title: str | None
    travellers: list[Traveller]

    @property
    def results(self) -> list[TableResult]:
        return [result for each in self.travellers for result in each.results]

    @property
    def says_imps(self) -> bool:
        return self._says(_IMPS)

    @property
    def says_board_a_match(self) -> bool:
        return self._says(_BOARD_A_MATCH)

    def _says(self, words: re.Pattern[str]) -> bool:
        return any(words.search(scoring) for each in self.travellers for scoring in each.scorings)

    @property
    def is_for_teams(self) -> bool:
        results = self.results
        if self._says(_PAIRS) or any("imps" not in each.comparisons for each in self.travellers):
            return False
        if all(all(each.teams) for each in results):
            return True
        if any(each.in_score_table for each in results) and not self.says_board_a_match:
            return False
        numbered = any(entrant.number for each in results for entrant in each.entrants)
        if numbered and not (self.says_imps or self.says_board_a_match or any(each.room for each in results)):
            return False
        return all(len(tables) <= 2 for each in self.travellers for tables in meetings(each.results))


def contests(travellers: Sequence[Traveller]) -> list[Contest]:
    """Events and sections are apart, unless they played a board in common."""
    restarted = _restarted(travellers)

    def group(occasion: Occasion) -> Group:
        session = (occasion.date, occasion.stage) if occasion.event in restarted else (None, None)
        return occasion.event, *session, occasion.section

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
        sessions[each.occasion.event, each.label].add((each.occasion.date, each.occasion.stage))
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
