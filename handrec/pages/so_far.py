"""A deal as a text record that breaks off at a stop, for a studio to play on from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile

from handrec.engine.game import AnyRules
from handrec.engine.outcome import Outcome
from handrec.engine.results import Standing
from handrec.model.cards import cards_in
from handrec.model.record import Deal, Figures, Given, Head
from handrec.narrate.stops import Stop


def records_so_far(outcome: Outcome, stops: Sequence[Stop], details: Head) -> Iterator[tuple[int, str]]:
    """For each stop: how many lines of the last stop's record stand, and the text that follows them."""
    from handrec.formats.text.write import write  # it brings Lark, which most pages do without

    dealt, before, settled = _as_dealt(outcome, details), list[str](), False
    for stop in stops:
        settled = settled or stop.settles or stop.phase != "before"
        deal = _settled(dealt, outcome, stop) if settled else _spoken(dealt, outcome, stop.spoken)
        lines = "".join(write([deal])).split("\n")
        kept = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(before, lines[:-1], strict=False))))
        yield kept, "\n".join(lines[kept:])
        before = lines


def _as_dealt(outcome: Outcome, details: Head) -> Deal:
    """With no note, which might give the play away, and with all that earlier deals had settled."""
    deal, rules = outcome.deal, outcome.rules
    head = Head(
        game=rules.game.name,
        title=deal.head.title,
        players=details.players,
        teams=details.teams,
        system=details.system,
        options=tuple(_options(outcome).items()),
        start=_start(outcome),
    )
    return Deal(
        head,
        opens_record=True,
        running=deal.running,
        label=deal.label,
        dealer=outcome.dealer,
        vul=outcome.vul,
        ending=deal.ending,
        on_lead=deal.on_lead,
        trumps=deal.trumps,
        hands=deal.hands,
        trick_size=outcome.seating.size,
        first_trick=deal.first_trick,
    )


def _options(outcome: Outcome) -> dict[str, str]:
    """The earlier deals are left out, so a match of a fixed length has only those that remain."""
    options, left = dict(outcome.rules.changes), deals_left(outcome.rules, outcome.before)
    return options if left is None else options | {"deals": str(max(left, 1))}


def deals_left(rules: AnyRules, standing: Standing) -> int | None:
    """Of a match that has a fixed number of them."""
    deals = rules.written.get("deals", "")
    return max(int(deals) - standing.played, 0) if deals.isdecimal() else None


def _start(outcome: Outcome) -> Figures:
    return outcome.before.figures(outcome.seating) if outcome.before.carried else ()


def _spoken(dealt: Deal, outcome: Outcome, moves: int) -> Deal:
    deal, spots, place = outcome.deal, [move.spot for move in outcome.steps.spoken[:moves]], count()
    counts = (tuple(each for each in said if ("points", next(place)) in spots) for said in deal.points)
    return replace(
        dealt,
        bids=tuple(deal.bids[index] for part, index in spots if part == "bids"),
        points=tuple(filter(None, counts)),
        auction=tuple(deal.auction[index] for part, index in spots if part == "auction"),
        first_caller=deal.first_caller if spots else None,
        marks=tuple(mark for mark in deal.marks if mark.kind == "accepted" and mark.spot in spots),
    )


def _settled(dealt: Deal, outcome: Outcome, stop: Stop) -> Deal:
    deal, size, cards = outcome.deal, outcome.seating.size, outcome.steps.cards[: stop.played]
    spoken = _spoken(dealt, outcome, len(outcome.steps.spoken))
    # The bids of whole sides are no moves.
    by_sides = len(spoken.bids) < len(deal.bids) and not outcome.opening.stopped
    return replace(
        spoken,
        bids=deal.bids if by_sides else spoken.bids,
        passed=tuple(
            Given(each.giver, tuple(cards_in(each.cards))) for each in outcome.opening.passed[: stop.passed]
        ),
        contract=outcome.contract,
        declarer=outcome.declarer,
        swapped=deal.swapped,
        play=tuple(each.card for each in cards),
        leaders=tuple(each.seat for each in cards[::size]),
        revokes=tuple(each for each in deal.revokes if (each.trick - deal.first_trick) * size < len(cards)),
        marks=tuple(
            mark
            for mark in deal.marks
            if mark.kind == "accepted" and (mark.spot[0] != "play" or mark.spot[1] < len(cards))
        ),
    )
