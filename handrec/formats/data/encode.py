"""From a record to plain data."""

import json
from typing import Any

from handrec.model.cards import CODES, STRAINS, dotted
from handrec.model.record import FORMAT, Deal, Figure, Figures, Head, Mark, Spot, StatedTricks
from handrec.model.seating import SEATS, SIDES, VULNERABILITIES, seat_code
from handrec.model.spelling.contracts import result_words
from handrec.model.spelling.figures import bid_words

Data = dict[str, Any]
# A spot in one of these has an index.
LISTS = ("tags", "options", "bids", "passed", "points", "auction", "play", "revokes")
BY_SEAT = ("players", "hands")
BY_SIDE = ("teams",)


def _present(**fields: Any) -> Data:
    return {key: value for key, value in fields.items() if value is not None and value not in ([], {})}


def spot_name(spot: Spot) -> str:
    part, index = spot
    if part in BY_SIDE:
        return f"{part}.{SIDES[index]}"
    return f"{part}[{index}]" if part in LISTS else f"{part}.{SEATS[index]}" if part in BY_SEAT else part


def _mark(mark: Mark) -> Data:
    place = {"before" if mark.before else "after": spot_name(mark.spot)}
    return (
        {"kind": mark.kind}
        | place
        | _present(text=mark.text or None, answer=mark.answer, seat=seat_code(mark.seat))
    )


def _named(figures: Figures) -> Any:
    if figures and figures[0].who is None:
        return figures[0].value
    bags = {figure.who: figure.bags for figure in figures if figure.bags is not None}
    return {figure.who: figure.value for figure in figures} | _present(bags=bags)


def _spoken(figure: Figure, key: str) -> Any:
    value = bid_words(figure) if key == "bid" and (figure.blind or not figure.value) else figure.value
    return value if figure.who is None else {"seat": figure.who, key: value}


def _result(result: StatedTricks | None) -> int | str | None:
    if result is None:
        return None
    return result.value if result == StatedTricks(result.value) else result_words(result)


def _by_side(names: tuple[str | None, ...]) -> Data:
    return {side: name for side, name in zip(SIDES, names, strict=True) if name is not None}


def _trick(deal: Deal, number: int) -> Any:
    places = slice(deal.trick_size * number, deal.trick_size * (number + 1))
    cards: list[Any] = [CODES[card] for card in deal.play[places]]
    for index, seat in enumerate(deal.seats[places]):
        if seat is not None:
            cards[index] = {"seat": SEATS[seat], "card": cards[index]}
    leader, winner = deal.leaders[number], deal.winners[number] if number < len(deal.winners) else None
    if winner is not None:
        return _present(leader=seat_code(leader), cards=cards, winner=SEATS[winner])
    return cards if leader is None else {"leader": SEATS[leader], "cards": cards}


def encode_head(head: Head) -> Data:
    data = _present(
        game=head.game,
        title=head.title,
        id=head.id,
        event=head.event,
        site=head.site,
        date=head.date,
        players={SEATS[seat]: name for seat, name in enumerate(head.players) if name is not None},
        teams=_by_side(head.teams),
        pairs=_by_side(head.pairs),
        system=head.system[0] if len(set(head.system)) == 1 else _by_side(head.system),
        tags=[_present(name=tag.name, value=tag.value, rows=list(tag.rows)) for tag in head.tags],
        rules=head.rules,
        options=dict(head.options),
        start=_named(head.start),
        notes=list(map(_mark, head.marks)),
    )
    return data if head.meta is None else data | {"meta": json.loads(head.meta)}


def encode_record_head(head: Head) -> Data:
    return {"format": FORMAT} | encode_head(head)


def encode_deal(deal: Deal, *, repeat_match: bool = False) -> Data:
    """`repeat_match` gives the match's head again, for a deal that is written apart from its first."""
    data: Data = {}
    if deal.match and (deal.opens_match or repeat_match):
        data["match"] = encode_head(deal.match) | ({} if deal.opens_match else {"continues": True})
    if deal.running or deal.label:
        data["deal" if deal.running else "board"] = deal.label or ""
    return data | _facts(deal)


def _facts(deal: Deal) -> Data:
    listed = deal.listed
    counts = [[_spoken(figure, "points") for figure in count] for count in deal.points]
    return encode_head(deal.own) | _present(
        dealer=seat_code(deal.dealer),
        vul=None if deal.vul is None else VULNERABILITIES[deal.vul],
        excerpt=deal.excerpt or None,
        ending=(seat_code(deal.on_lead) or True) if deal.ending else None,
        trumps=None if deal.trumps is None else STRAINS[deal.trumps],
        hands={SEATS[seat]: dotted(hand) for seat, hand in enumerate(deal.hands) if hand},
        bids=[_spoken(figure, "bid") for figure in deal.bids],
        passed=[
            {"seat": SEATS[seat], "cards": [CODES[card] for card in cards]} for seat, cards in deal.passed
        ],
        miscounts=counts[:-1],
        points=counts[-1] if counts else None,
        first_caller=seat_code(deal.first_caller),
        auction=list(deal.auction),
        contract=deal.contract and deal.contract.code,
        declarer=seat_code(deal.declarer),
        swapped=deal.swapped or None,
        first_trick=None if deal.first_trick == 1 else deal.first_trick,
        play=[_trick(deal, number) for number in range(len(deal.leaders))],
        revokes=[{"trick": revoke.trick, "seat": SEATS[revoke.seat]} for revoke in deal.revokes],
        claim=deal.claim,
        result=_result(deal.result),
        tricks=_named(deal.tricks),
        listed=listed
        and _present(
            contract=listed.contract.code, declarer=seat_code(listed.declarer), result=_result(listed.result)
        ),
        adjust=_named(deal.adjust),
        score=_named(deal.score),
        total=_named(deal.total),
        expect=deal.expect,
        notes=list(map(_mark, deal.marks)),
        variations=list(map(_facts, deal.variations)),
    )
