"""The facts of a deal, as a snapshot stores them. This is a file format: no line of it may change."""

from collections import Counter
from collections.abc import Iterable, Iterator

from handrec.engine.outcome import Outcome
from handrec.model.cards import CODES, cards_in, dotted
from handrec.model.seating import PARTNERSHIPS, SEATS, VULNERABILITIES, Seating, seat_code

Fact = tuple[str, str | int | None]  # one that is None or empty is left out


def _by_side(seating: Seating, values: Iterable[object] | None) -> str | None:
    if not values:
        return None
    return ", ".join(f"{side} {value}" for side, value in zip(seating.side_codes, values, strict=True))


def _of_the_deal(outcome: Outcome) -> Iterator[Fact]:
    changes = (f"{name}: {value}" for name, value in outcome.rules.changes.items())
    yield "game", ", ".join([outcome.rules.game.name, *changes])
    yield "dealer", seat_code(outcome.dealer)
    yield "vul", None if outcome.vul is None else VULNERABILITIES[outcome.vul]
    for seat in outcome.seating.seats:
        hand = outcome.holdings.hand(seat) if outcome.holdings else outcome.deal.hands[seat]
        yield f"hand {SEATS[seat]}", dotted(hand) if hand else None


def _of_the_opening(outcome: Outcome) -> Iterator[Fact]:
    yield from outcome.rules.game.opening_facts(outcome.deal, outcome.seating, outcome.opening)
    for given in outcome.opening.passed:
        yield f"passed {SEATS[given[0]]}", " ".join(CODES[card] for card in cards_in(given.cards))
    yield "contract", outcome.contract.code if outcome.contract else None
    yield "declarer", seat_code(outcome.declarer)


def _of_the_play(outcome: Outcome) -> Iterator[Fact]:
    size = outcome.seating.size
    if table := outcome.play:
        for number, leader in enumerate(table.leaders):
            cards = " ".join(CODES[card] for card in table.cards[size * number : size * (number + 1)])
            won = f", won by {SEATS[table.winners[number]]}" if number < len(table.winners) else ""
            yield f"trick {number + outcome.deal.first_trick}", f"{SEATS[leader]} leads {cards}{won}"
    yield "revokes", ", ".join(f"trick {each.trick + 1} by {SEATS[each.seat]}" for each in outcome.revokes)
    yield "claim", outcome.deal.claim
    yield "tricks", _by_side(outcome.seating, outcome.tricks)


def _of_the_score(outcome: Outcome) -> Iterator[Fact]:
    for item in outcome.working or ():
        words = outcome.seating.side_codes[item.side], f"{item.amount:+}", item.reason, seat_code(item.seat)
        yield "working", " ".join(filter(None, words))
    yield "score", _by_side(outcome.seating, outcome.score)
    for row in outcome.rows:
        score = row.adjusted or _by_side(PARTNERSHIPS, row.score)
        told = row.contract.code if row.contract else None, seat_code(row.declarer), score
        yield "table", f"{_by_side(PARTNERSHIPS, row.pairs)}: {' '.join(filter(None, told))}"


def _of_the_match(outcome: Outcome) -> Iterator[Fact]:
    if after := outcome.after:
        yield "total", _by_side(outcome.seating, after.total)
        yield "bags", None if None in after.bags else _by_side(outcome.seating, after.bags)
        yield "winner", None if after.winner is None else outcome.seating.side_codes[after.winner]


def _block(prefix: str, outcome: Outcome) -> str:
    parts = _of_the_deal, _of_the_opening, _of_the_play, _of_the_score, _of_the_match
    found = [fact for part in parts for fact in part(outcome)]
    found.append(("breaks", ", ".join(problem.rule for problem in outcome.faults)))
    return "".join(f"{prefix} | {key}: {value}\n" for key, value in found if value not in (None, ""))


def deal_name(outcome: Outcome) -> tuple[str, str]:
    """The keyword that opens this deal in a text record, and its label."""
    return "deal" if outcome.deal.running else "board", outcome.label


def facts(outcomes: Iterable[Outcome]) -> str:
    """Every line names its deal, so that any line of a diff can be read alone."""
    blocks, seen = [], Counter[str]()
    for outcome in outcomes:
        name = " ".join(" ".join(deal_name(outcome)).split())
        seen[name] += 1
        if seen[name] > 1:  # at another table, or in another match
            name += f" ({seen[name]})"
        blocks.append(_block(name, outcome))
        for number, variation in enumerate(outcome.variations, 1):
            blocks.append(_block(f"{name}, variation {number}", variation))
    return "\n".join(blocks)
