"""After the play: where each of declarer's tricks came from, and why there were too few."""

from collections import Counter
from collections.abc import Iterator, Sequence

from handrec.analysis import verbs
from handrec.analysis.ledger import CLASSES
from handrec.analysis.played_deal import PlayedDeal
from handrec.analysis.shortfall import Denial, tricks_in
from handrec.engine.steps import Trick
from handrec.model.cards import NOTRUMP, Suit, suit_of
from handrec.model.contracts import TRICKS
from handrec.model.words import Message
from handrec.narrate.highlights.events import Teller
from handrec.narrate.highlights.telling import lost_tricks


def ledger_message(teller: Teller, told: Sequence[Trick]) -> Message:
    """In the count's own terms, so that each trick can be ticked off against it and the tricks `told`."""
    parts = tuple(_ledger_parts(teller, told))
    return Message("declaring/count.ledger", parts=parts, tricks=len(teller.deal.won), way=teller.way(2))


def _ledger_parts(teller: Teller, told: Sequence[Trick]) -> Iterator[Message]:
    deal = teller.deal
    for kind in CLASSES:
        tricks = [trick for trick in deal.won if deal.ledger[trick.number] == kind]
        suits = Counter(verbs.suit_of(trick.best) for trick in tricks)
        if kind == "sure" and tricks:
            yield Message(
                "declaring/count.sure_won",
                won=len(tricks),
                counted=deal.count.total,
                ruffs=sum(trick in deal.ruffed and trick in told for trick in tricks),
                missing=tuple(_sure_tricks_missed(deal, suits)),
            )
        elif kind == "ruff":
            for seat, ruffs in Counter(trick.winner for trick in tricks).items():
                yield Message("declaring/count.ruffs_won", tricks=ruffs, in_dummy=seat == deal.dummy)
        elif kind == "gift":
            yield from (Message("story.own_card", card=trick.best.card) for trick in tricks)
        else:
            for suit, won in suits.items():
                yield Message("declaring/count.gained", kind=kind, suit=_named(deal, suit), tricks=won)


def _named(deal: PlayedDeal, suit: Suit) -> Suit | None:
    return None if suit == deal.trumps else suit


def _sure_tricks_missed(deal: PlayedDeal, won: Counter[Suit]) -> Iterator[tuple[Suit, int, str]]:
    for suit, counted in enumerate(deal.count.sure):
        if not (missing := counted - won[suit]):
            continue
        ruffs = [t for t in deal.rounds[suit] if t in deal.ruffed and _takes_a_master(deal, t)]
        ruffed = sum(t in deal.lost for t in ruffs)
        cards = (each for t in deal.tricks if t.suit != suit for each in t.cards if deal.is_ours(each.seat))
        thrown = sum(
            verbs.suit_of(each) == suit != deal.trumps and each.known.is_master(each.seat, each.card)
            for each in cards
        )
        fates = {
            "ruffed": ruffed,
            "own_ruff": sum(t.winner == deal.declarer for t in ruffs),
            "dummy_ruff": sum(t.winner == deal.dummy for t in ruffs),
            "thrown": thrown,
            "unused": missing,
        }
        for fate, tricks in fates.items():
            if tricks := min(tricks, missing):
                yield suit, tricks, fate
                missing -= tricks


def _takes_a_master(deal: PlayedDeal, trick: Trick) -> bool:
    """One of declarer's or dummy's, played before the ruff or after it."""
    ours = (each for each in trick.cards if deal.is_ours(each.seat) and verbs.is_in_suit(each))
    return any(each.card > deal.theirs(trick.lead.hands, trick.suit).bit_length() - 1 for each in ours)


def shortfall_message(teller: Teller, denials: Sequence[Denial], won: int) -> Message:
    declarer, target = teller.declarer, teller.deal.outcome.opening.target or 0
    first, deal = denials[0], teller.deal
    if first.kind in ("on_top", "at_once", "losers"):
        others = [trick for trick in deal.lost if trick not in first.tricks] if first.kind == "losers" else []
        return Message(
            "declaring/shortfall.losers",
            declarer=declarer,
            spare=TRICKS - target,
            at_once=first.kind == "at_once",
            on_top=len(first.tricks),
            others=tuple(lost_tricks(deal, others)),
        )
    return Message(
        "declaring/shortfall.missing",
        declarer=declarer,
        target=target,
        short=target - won,
        reasons=tuple(_reason(teller, each) for each in denials),
        way=teller.way(4) // 2,
    )


def _reason(teller: Teller, denial: Denial) -> Message:
    deal, suit, tricks, cards = teller.deal, denial.suit, len(denial.tricks), tuple(denial.cards)
    facts: dict[str, object]
    match denial.kind:
        case "run":
            facts = {"suit": suit, "tricks": tricks}
        case "unstopped":
            facts = {"suit": suit, "stopper": teller.cards(*cards) if cards else None}
        case "no_drop":
            facts = {"honour": teller.cards(*cards), "tops": tuple(t.best.card for t in denial.tricks)}
        case "had_enough":
            facts = {"trick": teller.cast.number(denial.tricks[0])}
        case "outgunned":
            facts = {"points": denial.counted}
        case "put_off":
            trick = teller.cast.number(denial.tricks[0]) if tricks else None
            facts = {"suit": suit, "trick": trick}
        case "ruffs":
            ruffs = Counter(trick.suit for trick in denial.tricks)
            facts = {"suit": next(iter(ruffs)) if len(ruffs) == 1 else None, "tricks": tricks}
        case "finesse_lost":
            facts = {"suit": suit, "times": tricks}
        case "offside" | "finesse_untried":
            facts = {"cards": cards}
        case "split":
            split, hoped = deal.split(suit), denial.source and denial.source.split
            facts = {
                "suit": _named(deal, suit),
                "split": split,
                "hoped": hoped if hoped and hoped < split else None,
            }
        case "no_entry":
            facts = {"cards": teller.cards(*cards)}
        case "uncashed":
            facts = {"cards": teller.cards(*cards), "several": len(cards) > 1}
        case "fewer":
            facts = {"suit": _named(deal, suit), "won": tricks_in(deal, suit), "counted": denial.counted}
        case "no_ruff":
            seat = None if denial.seat == deal.dummy else denial.seat
            facts = {"seat": seat, "suit": suit, "round": deal.rounds[suit].index(denial.tricks[0]) + 1}
        case "no_trumps":
            facts = {"declarer": deal.declarer, "suits": tuple(dict.fromkeys(t.suit for t in denial.tricks))}
        case "left":
            trumps = 0 if deal.trumps == NOTRUMP else deal.ours(deal.tricks[-1].after.hands, deal.trumps)
            facts = {"suits": tuple(map(suit_of, cards)), "trumps": trumps.bit_count()}
        case _:
            facts = {"suit": suit}
    return Message(f"declaring/shortfall.{denial.kind}", **facts)
