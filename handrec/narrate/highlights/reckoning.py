"""After the play: where each of declarer's tricks came from, and why there were too few."""

from collections import Counter
from collections.abc import Iterator, Sequence

from handrec.analysis import verbs
from handrec.analysis.ledger import CLASSES
from handrec.analysis.played_deal import PlayedDeal
from handrec.analysis.shortfall import Denial, blames_the_layout, can_be_trapped, is_whole_reason, points_held
from handrec.engine.steps import Trick
from handrec.model.cards import NOTRUMP, QUEEN, Suit, suit_of
from handrec.model.words import Message
from handrec.narrate.highlights.events import Teller
from handrec.narrate.highlights.slips import slip_facts
from handrec.narrate.highlights.telling import lost_tricks


def ledger_message(teller: Teller, told: Sequence[Trick]) -> Message:
    """In the count's own terms, so that each trick can be ticked off against it and the tricks `told`."""
    parts = tuple(_ledger_parts(teller, told))
    deal = teller.deal
    none_sure = bool(deal.count.total) and "sure" not in deal.ledger.values()
    return Message(
        "declaring/count.ledger", parts=parts, tricks=len(deal.won), none_sure=none_sure, way=teller.way(2)
    )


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
        ours = [t for t in ruffs if t in deal.won and not verbs.overruffs(deal.outcome, t.best)]
        cards = (each for t in deal.tricks if t.suit != suit for each in t.cards if deal.is_ours(each.seat))
        thrown = sum(
            verbs.suit_of(each) == suit != deal.trumps and each.known.is_master(each.seat, each.card)
            for each in cards
        )
        overruffed = (t for t in deal.lost if suit == deal.trumps and verbs.overruffs(deal.outcome, t.best))
        shortened, crashed = _rounds_thrown(deal, suit), _crashes(deal, suit)
        fates = {
            "overruffed": sum(_ruffs_first(deal, trick) for trick in overruffed),
            "ruffed": len(ruffs) - len(ours),
            "own_ruff": sum(t.winner == deal.declarer for t in ours),
            "dummy_ruff": sum(t.winner == deal.dummy for t in ours),
            "thrown": max(shortened, min(thrown, missing - crashed)),
            "crashed": crashed,
            "unused": missing,
        }
        for fate, tricks in fates.items():
            if tricks := min(tricks, missing):
                yield suit, tricks, fate
                missing -= tricks


def _rounds_thrown(deal: PlayedDeal, suit: Suit) -> int:
    """The sure rounds of a side suit for which discards have left neither hand long enough."""
    thrown = [each.seat for each in deal.discards(suit) if suit != deal.trumps]
    rounds = max(deal.length(seat, suit) - thrown.count(seat) for seat in (deal.declarer, deal.dummy))
    return max(0, deal.count.sure[suit] - rounds)


def _crashes(deal: PlayedDeal, suit: Suit) -> int:
    """The rounds that take two of the suit's top cards, beyond those that it can afford."""
    tops = set(deal.masters(deal.dealt, suit))
    rounds = sum(len(tops.intersection(each.card for each in t.cards)) > 1 for t in deal.rounds[suit])
    return max(0, rounds - max(0, len(tops) - deal.count.sure[suit]))


def _ruffs_first(deal: PlayedDeal, trick: Trick) -> bool:
    return any(deal.is_ours(each.seat) and verbs.is_trump(each) for each in trick.cards)


def _takes_a_master(deal: PlayedDeal, trick: Trick) -> bool:
    """One of declarer's or dummy's, played before the ruff or after it."""
    ours = (each for each in trick.cards if deal.is_ours(each.seat) and verbs.is_in_suit(each))
    return any(each.card > deal.theirs(trick.lead.hands, trick.suit).bit_length() - 1 for each in ours)


def shortfall_message(teller: Teller, denials: Sequence[Denial]) -> Message:
    first, deal = denials[0], teller.deal
    told: dict[str, object] = {"declarer": teller.declarer}
    match first.kind:
        case "had_enough":
            told |= {"trick": teller.cast.number(first.tricks[0]), "way": teller.way(2)}
        case "slip":
            assert first.played
            told |= slip_facts(teller, first.played, first.cards[0])
        case "at_once":
            told |= {"spare": deal.spare, "way": teller.way(2)}
        case "on_top":
            ruffs = sum(trick in deal.ruffed and trick not in first.tricks for trick in deal.lost)
            told |= {"spare": deal.spare, "tricks": len(first.tricks), "ruffs": ruffs, "way": teller.way(2)}
            told["others"] = deal.spare + deal.short - len(first.tricks)
        case "losers":
            # A late round of a suit is only one more loser, and is not set forward as the cause.
            slow = [e for e in denials[1:] if e.kind in ("must_follow", "unruffed")]
            # A suit that is listed anyway is listed once.
            listed = {trick.suit for trick in first.tricks if trick not in deal.ruffed}
            plain = [*first.tricks, *(trick for e in slow if e.suit in listed for trick in e.tricks)]
            late = (_reason(teller, each) for each in slow if each.suit not in listed)
            told |= {
                "spare": deal.spare,
                "lost": (*lost_tricks(deal, plain, of_all=True), *late),
                "others": sum(len(each.tricks) for each in (first, *slow)),
                "reasons": tuple(_reason(teller, each) for each in denials[1:] if each not in slow),
                "tricks": deal.spare + deal.short,
                "conceded": deal.spare + deal.short - len(deal.lost),
            }
        case _:
            reasons = tuple(_reason(teller, each) for each in denials)
            if not is_whole_reason(deal, denials):
                return Message("declaring/shortfall.in_part", reason=reasons[0])
            told |= {"target": deal.outcome.opening.target, "short": deal.short, "reasons": reasons}
            told["this_line"] = blames_the_layout(denials) and first.kind != "outgunned"
            return Message("declaring/shortfall.missing", **told, way=teller.way(4) // 2)
    return Message(f"declaring/shortfall.{first.kind}", **told)


def _owes_to_the_split(deal: PlayedDeal, ruffs: Denial) -> bool:
    """It is a bad one, and on an even split the defender would have had to follow to each of these tricks."""
    last = ruffs.tricks[-1]
    rounds = deal.rounds[last.suit].index(last) + 1
    is_early = deal.length(last.winner, last.suit) < rounds <= sum(deal.split(last.suit)) // 2
    return is_early and deal.breaks_badly(last.suit)


def _how_ruffed(deal: PlayedDeal, ruffs: Denial, suit: Suit | None) -> str | None:
    """A ruff that declarer walks into is not put down to the split."""
    if all(verbs.overruffs(deal.outcome, trick.best) for trick in ruffs.tricks):
        return "over"
    return "led" if suit is not None and all(_could_draw(deal, t) for t in ruffs.tricks) else None


def _could_draw(deal: PlayedDeal, trick: Trick) -> bool:
    """Declarer leads to this trick, with the top trumps to take all of the ruffer's instead."""
    hands, leader = trick.lead.hands, trick.lead.seat
    if not deal.is_ours(leader) or not deal.length(leader, deal.trumps, hands):
        return False
    rounds = max(deal.length(seat, deal.trumps, hands) for seat in (deal.declarer, deal.dummy))
    return deal.length(trick.winner, deal.trumps, hands) <= min(rounds, len(deal.masters(hands, deal.trumps)))


def _trapped(teller: Teller, run: Denial) -> Message | None:
    """A king or queen of declarer's that is winning a round of the run until a defender beats it."""
    for trick in run.tricks:
        ours = trick.cards[len(trick.best.trick) - 1]
        if trick.best.trick and verbs.is_in_suit(ours) and verbs.rank_of(ours) >= QUEEN:
            return teller.cards(ours.card)
    return None


def _reason(teller: Teller, denial: Denial) -> Message:
    deal, suit, tricks, cards = teller.deal, denial.suit, len(denial.tricks), tuple(denial.cards)
    facts: dict[str, object]
    match denial.kind:
        case "run":
            facts = {"suit": suit, "tricks": tricks}
        case "unstopped":
            facts = {"suit": suit, "stopper": teller.cards(*cards) if cards else None}
            facts["trapped"] = None if cards else _trapped(teller, denial)
            facts["won"] = sum(trick.suit == suit for trick in deal.won)
        case "no_drop":
            facts = {"honour": teller.cards(*cards), "tops": tuple(t.best.card for t in denial.tricks)}
            facts["onside"] = can_be_trapped(deal, cards[0], denial.tricks[-1].lead.hands)
        case "unguarded":
            assert denial.played
            trick = teller.cast.number(deal.tricks[denial.played.trick_number])
            facts = {"suit": suit, "tricks": tricks, "card": teller.cards(denial.played.card), "trick": trick}
        case "offside":
            assert denial.played
            facts = {
                "card": teller.cards(denial.played.card),
                "won": teller.cards(denial.tricks[0].best.card),
            }
        case "outgunned":
            facts = {"points": points_held(deal)}
        case "outtrumped":
            facts = {"trumps": sum(deal.split(deal.trumps))}
        case "no_source":
            facts = {"several": deal.short > 1, "further": bool(denial.sources)}
        case "put_off":
            facts = {"suit": suit, "stoppers": tuple(map(suit_of, cards))}
        case "ruffs":
            ruffs = Counter(trick.suit for trick in denial.tricks)
            only = next(iter(ruffs)) if len(ruffs) == 1 else None
            facts = {
                "suit": only,
                "tricks": tricks,
                "seat": denial.seat,
                "how": _how_ruffed(deal, denial, only),
            }
            facts["split"] = (
                deal.split(only) if only is not None and _owes_to_the_split(deal, denial) else None
            )
        case "finesse_lost":
            facts = {"suits": tuple(trick.suit for trick in denial.tricks)}
            # Two finesses, or one that makes a card good, have been told in the play.
            is_told = tricks > 1 or deal.high_cards_made_good(denial.tricks[0])
            facts["won"] = None if is_told else teller.cards(denial.tricks[0].best.card)
        case "split":
            split, hoped = deal.split(suit), denial.sources[0] and denial.sources[0].split
            facts = {
                "suit": _named(deal, suit),
                "split": split,
                "hoped": hoped if hoped and hoped < split else None,
            }
        case "set_up":
            assert denial.played
            led = deal.is_ours(deal.tricks[denial.played.trick_number].lead.seat)
            facts = {"suit": suit, "tricks": tricks, "stopper": teller.cards(denial.played.card), "led": led}
        case "unruffed":
            facts = {"suit": suit, "round": deal.rounds[suit].index(denial.tricks[0]) + 1}
        case "must_follow":
            facts = {"suit": suit, "rounds": tuple(deal.rounds[suit].index(t) + 1 for t in denial.tricks)}
            facts["won"] = tuple(trick.best.card for trick in denial.tricks)
        case "no_entry" | "misplaced" | "unfinessed" | "unrepeated":
            facts = {"cards": teller.cards(*cards)}
        case "no_ruff":
            seat = None if denial.seat == deal.dummy else denial.seat
            facts = {"seat": seat, "suit": suit, "round": deal.rounds[suit].index(denial.tricks[0]) + 1}
        case "no_trumps":
            facts = {"suits": tuple(dict.fromkeys(t.suit for t in denial.tricks))}
        case "left":
            trumps = 0 if deal.trumps == NOTRUMP else deal.ours(deal.tricks[-1].after.hands, deal.trumps)
            facts = {"suits": tuple(map(suit_of, cards)), "trumps": trumps.bit_count()}
        case _:
            facts = {"suit": suit}
    return Message(f"declaring/shortfall.{denial.kind}", **facts)
