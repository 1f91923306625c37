"""A review of boards: the place, each board against the field and par, and the cards that cost."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction

from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.solver import DDS
from handrec.commands.analysing import AnalysedLine
from handrec.commands.costly_cards import CostlyCard, costly_cards
from handrec.events import tables
from handrec.events.contestants import Appearance
from handrec.events.review.boards import ReviewedBoard, reviewed, unit_of
from handrec.events.review.causes import ResultLine
from handrec.events.review.layout import Bar, CostlyDeal, ReviewPage
from handrec.events.review.subjects import Subject
from handrec.events.score_sheet import rank_fields, rounded
from handrec.events.session import Session
from handrec.events.sheet_page import date_in_words
from handrec.model.cards import CODES
from handrec.model.seating import SIDES, seat_code
from handrec.model.words import Message
from handrec.pages.fields import Fields

COSTLIEST = 3


class BoardsReview:
    def __init__(
        self, subject: Subject, tables: Sequence[Sequence[Appearance]], session: Session, *, solve: bool
    ) -> None:
        self.subject, self.tables, self.session, self.solve = subject, tables, session, solve
        self.unit, self.steps = unit_of(subject.sittings), len(tables) + COSTLIEST
        self.boards: list[ReviewedBoard] = []
        self.costliest: list[int] = []  # places in `boards`
        self.cards: dict[int, list[CostlyCard]] = {}

    def work(self, advance: Callable[[], object]) -> None:
        contests = [each for each in self.session.contests if each.is_for_teams and not self.session.method]
        in_matches = {board for each in contests for board in each.travellers}
        for seated in self.tables:
            in_match = seated[0].board in in_matches
            self.boards.append(reviewed(seated, self.unit, solve=self.solve, in_match=in_match))
            advance()
        swings = {at: each.swing for at, each in enumerate(self.boards) if each.swing and each.ours}
        if not any(each.swing is not None for each in self.boards):
            thrown = {at: self._our_cards(at, brief=True) for at in range(len(self.boards))}
            swings = {at: -Fraction(sum(each.point.cost for each in own)) for at, own in thrown.items()}
        lost = [at for at in swings if swings[at] < 0]
        self.costliest = sorted(lost, key=lambda at: (swings[at], self.boards[at].margin))[:COSTLIEST]
        for at in self.costliest:
            self.cards[at] = self._our_cards(at, brief=False)
            advance()

    def _our_cards(self, at: int, brief: bool) -> list[CostlyCard]:
        board = self.boards[at]
        if not board.is_recorded:
            return []
        return costly_cards(board.record, DDS if self.solve else ENDINGS, brief, board.side)

    @property
    def total(self) -> Fraction | None:
        """What these boards come to, where no ranking says it."""
        figures = [each.figure for each in self.boards if each.figure is not None]
        if not figures:
            return None
        return sum(figures, Fraction(0)) / (len(figures) if self.unit == "percent" else 1)

    def fields(self) -> Fields:
        rank, ranking, total = self.subject.rank, self.subject.ranking, self.total
        return {
            "pair": self.subject.label,
            "names": self.subject.names,
            "ranking": rank_fields(rank, ranking) | {"of": len(ranking.ranks)} if rank and ranking else None,
            "unit": self.unit,
            "total": None if total is None else rounded(total),
            "costliest": [self.boards[at].sitting.board.label for at in self.costliest],
            "boards": [self._board_fields(at, each) for at, each in enumerate(self.boards)],
            "notes": [str(each) for each in self._notes()],
        }

    def _board_fields(self, at: int, board: ReviewedBoard) -> Fields:
        cause, usual = board.cause, board.usual
        return {
            "board": board.sitting.board.label,
            "side": SIDES[board.side],
            "ours": _line_fields(board.ours),
            "adjusted": board.sitting.result.adjusted,
            "field": usual and (_line_fields(usual) or {}) | {"tables": usual.tables, "of": _tables(board)},
            "par": _line_fields(board.par),
            "figure": None if board.figure is None else rounded(board.figure),
            "where": cause and cause.part,
            "whose": cause and cause.whose,
            "why": cause and str(cause.said),
            "cards": AnalysedLine(board.record, self.cards[at], None).cost_fields()
            if at in self.cards and board.is_recorded
            else None,
        }

    def layout(self) -> ReviewPage:
        subject = self.subject
        occasions = {each.result.occasion for each in subject.sittings}
        titles, dates = {each.title for each in occasions}, {each.date for each in occasions}
        title, date = (found.pop() if len(found) == 1 else None for found in (titles, dates))
        is_team = any(len(each) > 1 for each in self.tables)
        label = (
            subject.label if subject.names or is_team or not subject.rank else subject.rank.contestant.label
        )
        is_number = any(each.entrant.number and not each.result.individual for each in subject.sittings)
        return ReviewPage(
            Message("review.title", label=label, names=subject.names, is_team=is_team, is_pair=is_number),
            [each for each in (title, date and date_in_words(date)) if each],
            self._summary(),
            Message("review.chart", unit=self.unit),
            [Bar(each.sitting.board.label, each.swing, self._figure(each.figure)) for each in self.boards],
            {"percent": Fraction(50), "won": Fraction(1, 2)}.get(self.unit, Fraction(10)),
            Message("review.costliest", count=len(self.costliest), noun="board"),
            [self._costly_deal(at) for at in self.costliest],
            Message("review.all", noun="board"),
            [self._row(each) for each in self.boards],
            [
                Message("review.reason", label=each.sitting.board.label, verdict=_verdict(each))
                for at, each in enumerate(self.boards)
                if each.cause and at not in self.costliest
            ],
            self._notes(),
        )

    def _figure(self, figure: Fraction | None) -> tables.Cell:
        if figure is None:
            return None
        if self.unit == "percent":
            return Message("review.percent", value=int(figure + Fraction(1, 2)))
        if self.unit == "won":
            return str(rounded(figure))
        return tables.signed(figure, decimals=any(each.figure and each.figure % 1 for each in self.boards))

    def _summary(self) -> list[Message]:
        rank, ranking, said = self.subject.rank, self.subject.ranking, []
        if rank and ranking:
            row = tables.ranking_rows(ranking)[ranking.ranks.index(rank)]
            unit = next((name for name in ("percent", "vps", "won", "imps") if row[name] is not None), None)
            level = sum(each.place == rank.place for each in ranking.ranks) > 1
            team = (
                rank.contestant.label
                if rank.matches and self.subject.label != rank.contestant.label
                else None
            )
            place = {"place": rank.place, "level": level, "among": len(ranking.ranks), "field": ranking.field}
            said.append(Message("review.place", **place, figure=unit and row[unit], unit=unit, team=team))
        if not rank or (rank.matches and self.boards):
            points = sum(each.ours.score for each in self.boards if each.ours)
            counted = sum(each.figure is not None for each in self.boards) or len(self.boards)
            said.append(
                Message(
                    "review.total",
                    boards=counted,
                    figure=self._figure(self.total),
                    unit=self.unit,
                    points=points,
                )
            )
        for won in (True, False):
            causes = [each.cause for each in self.boards if each.cause and ((each.swing or 0) > 0) == won]
            whose = Counter((each.part, each.whose) for each in causes)
            parts = tuple(
                (part, boards, whose[part, "us"], whose[part, "them"])
                for part, boards in Counter(each.part for each in causes).most_common()
            )
            said += [Message("review.tally", won=won, parts=parts)] if parts else []
        return said

    def _costly_deal(self, at: int) -> CostlyDeal:
        board = self.boards[at]
        figure = self._figure(board.figure)
        title = Message(
            "review.costly_deal", noun="board", label=board.sitting.board.label, figure=figure, unit=self.unit
        )
        lines = [Message("review.ours", line=board.ours, side=board.side)]
        if usual := board.usual:
            lines.append(Message("review.field", line=usual, side=board.side, among=_tables(board)))
        lines += [Message("review.par", line=board.par)] if board.par else []
        lines += [_verdict(board)] if board.cause else []
        cards = [
            Message("review.card", point=each.point, is_dummys=each.is_dummys, judged=each.judgement)
            for each in self.cards[at]
        ]
        return CostlyDeal(title, board.record, board.sitting.result.record is not None, lines, cards)

    def _row(self, board: ReviewedBoard) -> tables.Row:
        def short(line: ResultLine | None) -> Message | None:
            return Message("review.short", line=line) if line else None

        cause, both_ways = board.cause, len({each.side for each in self.boards}) > 1
        return {
            "board": board.sitting.board.label,
            "sat": Message("events.direction", side=SIDES[board.side]) if both_ways else None,
            "ours": short(board.ours) or board.sitting.result.adjusted,
            "field": short(board.usual),
            "par": short(board.par),
            self.unit if self.unit != "par" else "imps": self._figure(board.figure),
            "where": cause and Message("review.where", part=cause.part, whose=cause.whose),
        }

    def _notes(self) -> list[Message]:
        if not self.boards:
            return [Message("review.no_boards")]
        titles = {None, *(each.result.occasion.title for each in self.subject.sittings)}
        has_field = any(each.field for each in self.boards)
        notes = [each.said for each in self.session.notes if each.event in titles and has_field]
        has_hands = any(all(each.sitting.board.layout.hands) for each in self.boards)
        if not has_hands or not self.solve:
            notes.append(Message("review.no_solver" if has_hands else "review.no_hands"))
        has_par = any(each.par for each in self.boards)
        has_cause = any(each.cause for each in self.boards)
        return [Message("review.key", field=has_field, par=has_par, where=has_cause), *notes]


def _tables(board: ReviewedBoard) -> int:
    return sum(each.tables for each in board.field)


def _verdict(board: ReviewedBoard) -> Message:
    assert board.cause and board.swing
    part, whose, said = board.cause
    return Message("review.verdict", won=board.swing > 0, part=part, whose=whose, said=said)


def _line_fields(line: ResultLine | None) -> Fields | None:
    if not line:
        return None
    return {
        "contract": line.contract and line.contract.code,
        "declarer": seat_code(line.declarer),
        "tricks": line.tricks,
        "lead": None if line.lead is None else CODES[line.lead],
        "score": line.score,
    }
