"""What the page is told of a score pad: its rows, its start, and the form for the figures."""

from typing import Any

from handrec.engine.deal import replay
from handrec.engine.game import AnyRules
from handrec.engine.outcome import Outcome
from handrec.engine.results import Turn
from handrec.model.record import Deal
from handrec.model.seating import SEATS, SIDES, Seat
from handrec.model.words import Message
from handrec.pages.scoreboard import Scoreboard, scoreboards
from handrec.studio.draft import Draft
from handrec.studio.pad import (
    figures_of,
    name_of,
    open_deal,
    rows_of,
    side_names,
    starting_row,
    whose_figures,
)


def pad_view(draft: Draft, row: int | None = None) -> dict[str, Any]:
    """With the form for a `row` that is being corrected, or else for the next figures."""
    board, opened = scoreboards(draft.outcomes)[-1], open_deal(draft)
    row = row if draft.is_text and row in rows_of(draft) else None
    filling = (opened and opened.outcome) if row is None else draft.outcomes[row]
    return {
        "sides": side_names(board.deals[0]),
        "rows": _carried_over(board)
        + [
            _row(board, each) | {"row": place if draft.is_text else None}
            for place, each in enumerate(board.deals, board.first)
            if each.deal.bids or each.complete
        ],
        "verdict": str(_verdict(board) or (board.goal if opened else Message("studio/record.pad_closed"))),
        "target": board.deals[0].rules.written.get("target"),
        "start": _start(draft, starting_row(draft, row)) if draft.is_text else None,
        "form": _form(filling, row) if filling else None,
    }


def _start(draft: Draft, row: int) -> dict[str, Any]:
    outcome = draft.outcomes[row]
    before, sides = outcome.before, zip(outcome.seating.side_codes, side_names(outcome), strict=True)
    return {
        "row": row,
        "heading": str(Message("studio/record.start_heading", label=outcome.label)),
        "stated": before.carried,
        "sides": [
            {
                "side": code,
                "name": name,
                "total": before.total[side] if before.total else 0,
                "bags": (before.bags[side] or 0) if before.bags else None,
            }
            for side, (code, name) in enumerate(sides)
        ],
    }


def _verdict(board: Scoreboard) -> Message | None:
    last = next((each for each in board.deals if each.after and each.after.over), None)
    if not last or not last.after or last.after.winner is None or not last.after.total:
        return board.verdict
    side, totals = last.after.winner, last.after.total
    return Message(
        "studio/record.winners",
        name=side_names(last)[side],
        alone=not last.seating.partners,
        totals=(totals[side], *sorted((*totals[:side], *totals[side + 1 :]), reverse=True)),
        label=None if last is board.deals[-1] else last.label,
    )


def _carried_over(board: Scoreboard) -> list[dict[str, Any]]:
    """A row for what the sides bring to the first deal, if they bring anything."""
    cells = [
        [
            str(Message("studio/record.carried_over")),
            "",
            str(Message("studio/record.total", total=row.total)),
            *(str(Message("studio/record.bags", bags=count)) for count in row.carried),
        ]
        for row in board.start
    ]
    return [{"label": "–", "row": None, "cells": cells}] if cells else []


def _row(board: Scoreboard, outcome: Outcome) -> dict[str, Any]:
    adjust = {each.who: each.value for each in outcome.deal.adjust}
    cells = [
        [
            str(
                Message("studio/record.bid_and_won", bid=row.bid, tricks=row.tricks, adjust=adjust.get(code))
            ),
            str(Message("studio/record.scored", score=row.score)),
            str(Message("studio/record.total", total=row.total if outcome.complete else None)),
            *(str(Message("studio/record.bags", bags=n if outcome.complete else None)) for n in row.carried),
        ]
        for code, row in zip(outcome.seating.side_codes, board.rows(outcome), strict=True)
    ]
    return {"label": outcome.label, "cells": cells}


def _form(outcome: Outcome, row: int | None) -> dict[str, Any]:
    rules, names = outcome.rules, outcome.deal.details().players
    bids, tricks = figures_of(outcome, "bids"), figures_of(outcome, "tricks")
    bidders, takers = whose_figures(outcome, "bids"), whose_figures(outcome, "tricks")
    first = rules.seating.seats[0] if outcome.dealer is None else rules.seating.left_of(outcome.dealer)
    heading = Message(
        "studio/record.pad_heading",
        label=outcome.label,
        seat=outcome.dealer,
        players=names,
        again=row is not None,
    )
    adjust = {each.who: each.value for each in outcome.deal.adjust}
    counts = [(str(count), str(count)) for count in range(rules.setup.hand_size + 1)]

    def choices(who: str) -> list[tuple[str, str]]:
        legal = counts if who in SIDES else _choices(rules, _bids_for(outcome, SEATS.index(who)))
        return [*legal, (bids[who], bids[who])] if bids.get(who, "") not in ("", *dict(legal)) else legal

    return {
        "heading": str(heading),
        "row": row,
        "adjust": [
            {"side": code, "name": name, "points": adjust.get(code)}
            for code, name in zip(outcome.seating.side_codes, side_names(outcome), strict=True)
        ],
        "players": [
            {
                "seat": who,
                "name": name_of(outcome, who),
                "bids": choices(who) if who in bidders else [],
                "bid": bids.get(who, ""),
                "counts": counts if who in takers else [],
                "tricks": tricks.get(who, ""),
            }
            for who in (*(SEATS[seat] for seat in rules.seating.clockwise(first)), *SIDES)
            if who in bidders + takers
        ],
    }


def _bids_for(outcome: Outcome, seat: Seat) -> Turn | None:
    """What a player could bid, speaking first. Partners' bids are checked together once written."""
    rules = outcome.rules
    deal = Deal(outcome.deal.head, running=True, dealer=rules.seating.right_of(seat))
    return replay(deal, rules, outcome.before._replace(dealers=())).steps.turn


def _choices(rules: AnyRules, turn: Turn | None) -> list[tuple[str, str]]:
    return [(move, str(rules.game.move_name(turn, move))) for move in turn.moves] if turn else []
