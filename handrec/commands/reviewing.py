"""“How did we do?”: read an evening's files, and review one pair or player."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from handrec.analysis import dds
from handrec.batch.judging import outcomes_in
from handrec.commands.review_bids import BidsReview
from handrec.commands.review_boards import BoardsReview
from handrec.commands.scoring import ScoredDeal, Scoring, without_codes
from handrec.engine.outcome import Outcome
from handrec.events.review import bids
from handrec.events.review.boards import by_board
from handrec.events.review.layout import ReviewPage
from handrec.events.review.subjects import Entries, Subject, is_among, people_in
from handrec.events.table_results import occasion_of, results_of
from handrec.events.travellers import Traveller, Travellers
from handrec.files.defaults import Defaults
from handrec.files.inputs import Input
from handrec.model.problems import RequestError
from handrec.model.seating import SEAT_NAMES
from handrec.model.words import Message
from handrec.pages.fields import Fields


class AnyReview(Protocol):
    @property
    def steps(self) -> int:
        """How many times `work` calls back."""

    def work(self, advance: Callable[[], object]) -> None:
        """The slow part, which comes before the other two."""

    def layout(self) -> ReviewPage: ...

    def fields(self) -> Fields: ...


class Evening:
    """Some files, scored as `score` would."""

    def __init__(
        self,
        inputs: Sequence[Input],
        defaults: Defaults,
        method: str | None = None,
        winners: int | None = None,
    ) -> None:
        self.scoring = Scoring(inputs, defaults, in_text=False, method=method, winners=winners)
        self.deals: list[ScoredDeal] = list(self.scoring.deals())

    def _outcomes(self) -> list[tuple[str, Outcome]]:
        return [(deal.file, each) for deal in self.deals for each in outcomes_in(deal.judged)]

    def _boards(self) -> list[Traveller]:
        contests = self.scoring.sheet.session.contests
        return [*(board for each in contests for board in each.travellers), *_unlabelled(self._outcomes())]

    def pairs(self) -> list[Subject]:
        """Those that have a number, or a team's name, to be asked for by."""
        return [each for each in Entries(self.scoring.sheet.session, self._boards()).everyone if each.label]

    def players(self) -> list[str]:
        """The names to ask for, or else the seats."""
        names = [
            name
            for _, each in self._outcomes()
            if bids.showings_in(each)
            for name in bids.names_at(each).values()
        ]
        sittings = Entries(self.scoring.sheet.session, self._boards()).sittings
        names += [name for each in sittings for name in people_in(each.entrant.names)]
        return list(dict.fromkeys(names or (SEAT_NAMES if sittings else ())))

    def review(self, pair: str | None = None, player: str | None = None) -> AnyReview:
        """Raises `RequestError` unless exactly one pair or player answers to the name."""
        deals, session, boards = self._outcomes(), self.scoring.sheet.session, self._boards()
        with_bids = [each for _, each in deals if bids.showings_in(each)]
        seated = {name for each in with_bids for name in bids.names_at(each).values()}
        if with_bids and (not boards or is_among(player or "", seated)):
            return BidsReview(*bids.deals_of(player or "", with_bids))
        if not boards and not session.rankings:
            raise RequestError(Message("review.no_results"))
        entries = Entries(session, boards)
        subject = entries.pair(pair or "") if player is None else entries.player(player)
        return BoardsReview(subject, by_board(subject.sittings), session, solve=dds.folder() is not None)

    def as_json(self, review: AnyReview) -> str:
        problems = [{"file": file} | problem.to_dict() for file, problem in self.scoring.problems]
        found = without_codes(review.fields() | {"problems": problems})
        return json.dumps(found, ensure_ascii=False, indent=2) + "\n"


def _unlabelled(deals: Iterable[tuple[str, Outcome]]) -> Iterable[Traveller]:
    """A deal with no board number is compared with no other table, but it is still one of a player's."""
    for file, outcome in deals:
        deal, details = outcome.deal, outcome.deal.details()
        if deal.label is None and outcome.rules.game.comparisons and not (outcome.rows or deal.ending):
            occasion = occasion_of(file, details)
            board, _ = Travellers().place(outcome, occasion)
            board.results = results_of(outcome, details, occasion)
            yield from [board] if board.results else []
