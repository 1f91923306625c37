"""The house rules of Spades."""

import re
from collections.abc import Collection
from typing import Annotated, Literal, NamedTuple

from handrec.engine.game import Conflict
from handrec.engine.options import Option, amount, choice, switch
from handrec.games.spades.table import with_jokers
from handrec.model.cards import Card, is_real
from handrec.model.spelling.words import parse_card, parse_number
from handrec.model.words import Message


def _top_trumps(text: str) -> tuple[Card, ...]:
    cards = () if text == "none" else tuple(map(parse_card, re.split(r"[\s,;]+", text)))
    if len(set(cards)) < len(cards) or not all(map(is_real, cards)) or with_jokers(cards) is None:
        raise ValueError(text)
    return cards


def _boston(text: str) -> int | Literal["win"]:
    if text == "win":
        return "win"
    if parse_number(text) < 0:
        raise ValueError(text)
    return parse_number(text)


class Options(NamedTuple):
    target: Annotated[int, amount("500", None)]
    floor: Annotated[int | None, amount("-200", None, none=True)]
    deals: Annotated[int | None, amount("none", 1, none=True)]
    nil: Annotated[int, amount("100", common="100 50 0 60 75 150 200")]
    blind_nil: Annotated[int, amount("0", common="100 150 200 250 300 400")]
    bag_limit: Annotated[int, amount("10", common="10 0 5 7")]
    bag_penalty: Annotated[int, amount("100", common="100 50")]
    nil_tricks: Annotated[str, choice("partner", "bags", "ignored", scoring=True)]
    set: Annotated[str, choice("bid", "short", "zero", scoring=True)]
    ten_for: Annotated[int, amount("0", common="0 200")]
    minimum_bid: Annotated[int, amount("0", 0, 13)]
    break_spades: Annotated[bool, switch("yes", "no")]
    top_trumps: Annotated[
        tuple[Card, ...], Option("none", _top_trumps, Message("spades/errors.allowed_trumps"))
    ]
    revoke: Annotated[str, choice("set", "three", "none", scoring=True)]
    players: Annotated[int, amount("4", 2, 4)]
    empty_seat: Annotated[str, choice("west", "north", "east", "south")]
    partners: Annotated[bool, switch("yes", "no")]
    nil_pass: Annotated[int, amount("0", 0, 13)]
    blind_nil_pass: Annotated[int, amount("0", 0, 13)]
    blind_bid: Annotated[int, amount("0", 0, 13)]
    blind_set: Annotated[str, choice("double", "single", scoring=True)]
    blind_behind: Annotated[int, amount("0")]
    first_hand: Annotated[str, choice("bid", "itself")]
    boston: Annotated[
        int | Literal["win"],
        Option("0", _boston, Message("spades/errors.allowed_boston"), ("0", "100", "200")),
    ]
    bidding: Annotated[str, choice("free", "mirror", "whiz", "suicide")]
    bag_score: Annotated[int, amount("1", None, common="1 0 -1 -10")]

    @property
    def has_partners(self) -> bool:
        return self.partners and self.players == 4

    def cards_to_pass(self, blind: bool) -> int:
        """A blind nil with no number of its own passes what any nil does."""
        return (self.blind_nil_pass if blind else 0) or self.nil_pass


def conflict(options: Options, named: Collection[str]) -> Conflict | None:
    alone = "partners" if options.players == 4 else "players"
    by_spades = options.bidding in ("mirror", "whiz")
    clashes = [
        (
            options.partners and options.players < 4 and "partners" in named,
            "partners",
            "players",
            "four_for_partners",
        ),
        (
            options.empty_seat != "west" and options.players != 3,
            "empty-seat",
            "players",
            "three_leave_a_seat",
        ),
        (options.nil_pass and not options.has_partners, "nil-pass", alone, "nobody_to_pass_to"),
        (options.blind_nil_pass and not options.has_partners, "blind-nil-pass", alone, "nobody_to_pass_to"),
        (
            options.bidding == "suicide" and not options.has_partners,
            "bidding",
            alone,
            "suicide_needs_partners",
        ),
        (
            options.blind_nil_pass and not options.blind_nil,
            "blind-nil-pass",
            "blind-nil",
            "no_blind_nil_to_pass",
        ),
        (by_spades and options.blind_bid, "bidding", "blind-bid", "spades_must_be_seen"),
        (options.bidding == "mirror" and options.blind_nil, "bidding", "blind-nil", "spades_must_be_seen"),
        (by_spades and options.minimum_bid, "bidding", "minimum-bid", "spades_may_be_few"),
    ]
    found = (
        Conflict(one, other, Message(f"spades/errors.{why}")) for clash, one, other, why in clashes if clash
    )
    return next(found, None)
