"""How declarer's high cards came to win: by finesse, by promotion, or because a higher one fell."""

from collections.abc import Iterator

from handrec.analysis import verbs
from handrec.analysis.declarer import has_touching_card
from handrec.engine.steps import Trick
from handrec.model.cards import ACE, JACK, NOTRUMP, SUITS, TEN, Card, Suit, cards_in, rank_of, suit_of
from handrec.model.words import Message
from handrec.narrate.highlights.played_deal import LAST_CHOICE, Event, PlayedDeal


def _higher(course: PlayedDeal, trick: Trick, card: Card, seat: int | None = None) -> tuple[Card, ...]:
    """The defenders' cards that could beat this one as the trick began."""
    hands = trick.lead.hands
    theirs = course.theirs(hands, suit_of(card)) if seat is None else hands[seat]
    return tuple(cards_in(theirs & trick.lead.known.pack.above[card]))


def _good(course: PlayedDeal, cards: list[Card]) -> Message | None:
    return course.cards(cards) if cards else None


def _high_cards_made_good(course: PlayedDeal, trick: Trick) -> list[Card]:
    """A small card that is good only because the suit has run out belongs to its length."""
    new = course.made_good(trick, trick.suit)
    return [card for card in new if rank_of(card) >= TEN or course.theirs(trick.after.hands, trick.suit)]


def finesses(course: PlayedDeal) -> Iterator[Event]:
    for suit in SUITS:
        tricks = [trick for trick in course.rounds(suit) if trick.number in course.finessed]
        held = [trick for trick in tricks if trick.best is course.finessed[trick.number]]
        for trick in tricks:
            if trick not in held:
                yield _finesse_beaten(course, trick)
        if held:
            yield _finesse_holds(course, held)


def _finesse_holds(course: PlayedDeal, tricks: list[Trick]) -> Event:
    first = tricks[0]
    second, fourth = first.cards[1].seat, first.cards[3].seat
    ducked = _higher(course, first, first.best.card, fourth)
    seat, honours = (fourth, ducked) if ducked else (second, _higher(course, first, first.best.card))
    words = course.says(
        "finesse_holds",
        declarer=course.declarer,
        card=course.card(first.best.card),
        seat=seat,
        honours=honours,
        ducked=bool(ducked),
        again=len(tricks) - 1,
    )
    return Event(
        "finesse",
        first.number,
        1 if ducked else 1.2 + 0.5 * len(tricks),
        words,
        (*tricks,),
        course.count.source("finesse", first.suit),
    )


def _finesse_beaten(course: PlayedDeal, trick: Trick) -> Event:
    card, good = course.card(course.finessed[trick.number].card), _high_cards_made_good(course, trick)
    told = {"declarer": course.declarer, "card": card, "won": course.card(trick.best.card)}
    if course.is_ours(trick.winner):
        cover = course.card(trick.cards[1].card)
        words = course.says("finesse_covered", **told, cover=cover, good=_good(course, good))
        return Event(
            "finesse",
            trick.number,
            1.6 if good else 0.8,
            words,
            (trick,),
            course.count.source("finesse", trick.suit),
        )
    # Against two honours, it has done its work if only the higher one could beat it.
    lower = min(_higher(course, trick, course.finessed[trick.number].card))
    if trick.best.card > lower and trick.lead.hands[trick.cards[1].seat] >> lower & 1:
        words = course.says("finesse_forces", **told, seat=trick.cards[1].seat, honours=(lower,))
    else:
        words = course.says("finesse_loses", **told, good=_good(course, good))
    weight = (2 if course.fails else 1.2) + 0.3 * len(good)
    return Event("finesse", trick.number, weight, words, (trick,), course.count.source("finesse", trick.suit))


def uncaptured(course: PlayedDeal) -> Iterator[Event]:
    """A card wins although a defender holds a higher one, and no finesse explains it."""
    for trick in course.won:
        is_told = trick.number in course.finessed or course.is_ruff(trick)
        is_news = not is_told and course.ledger[trick.number] != "sure"
        if is_news and _higher(course, trick, trick.best.card) and (event := _uncaptured(course, trick)):
            yield event


def _uncaptured(course: PlayedDeal, trick: Trick) -> Event | None:
    kind, card = course.ledger[trick.number], trick.best.card
    higher = _higher(course, trick, card)
    played = next(each for each in trick.cards if course.dealt[each.seat] >> higher[0] & 1)
    honours = _higher(course, trick, card, played.seat)
    told = {"card": course.card(card), "seat": played.seat, "honours": honours[:2]}
    came_first = honours == higher and played.index < trick.best.index
    if came_first and kind == "finesse" and played is trick.cards[1]:
        words = course.says("towards", declarer=course.declarer, **told)
        return Event(None, trick.number, 1.3, words, (trick,), course.count.source("finesse", trick.suit))
    has_tenace = course.ours(trick.after.hands, trick.suit) > 1 << higher[0]
    gains = has_tenace or (kind != "promoted" and not has_touching_card(trick.best))
    if came_first and played is trick.lead and gains:
        return Event(None, trick.number, 1.3, course.says("leads_away", **told), (trick,))
    if kind == "gift":
        return Event(None, trick.number, 1.1, course.says("slips_past", **told), (trick,))
    return None


def top_tricks(course: PlayedDeal) -> Iterator[Event]:
    """In notrump, the contract is made by sure tricks alone, all in a row."""
    target = course.outcome.opening.target
    if course.trumps != NOTRUMP or not target or len(course.won) < target:
        return
    run = course.won[:target]
    from_the_top = (
        course.ledger[each.number] == "sure" and each.lead.known.is_master(each.winner, each.best.card)
        for each in run
    )
    if run[-1].number - run[0].number < target and all(from_the_top):
        words = course.says("top_tricks", declarer=course.declarer, tricks=target)
        yield Event("top-tricks", run[-1].number, 2, words)


def promotions(course: PlayedDeal) -> Iterator[Event]:
    for suit in SUITS:
        lost = [trick for trick in course.rounds(suit) if trick in course.lost and not course.is_ruff(trick)]
        plain = [trick for trick in lost if trick.number not in course.finessed]
        if trick := next((each for each in plain if _high_cards_made_good(course, each)), None):
            yield _promotion(course, suit, [each for each in plain if each.number <= trick.number])


def _promotion(course: PlayedDeal, suit: Suit, lost: list[Trick]) -> Event:
    last = lost[-1]
    good = _high_cards_made_good(course, last)
    lost = [trick for trick in lost if trick.best.card > good[0]]
    gone, told = course.cards(trick.best.card for trick in lost), course.cards(good)
    spent = verbs.drives_out(last) if course.is_ours(last.lead.seat) and len(lost) == 1 else None
    if spent:
        words = course.says("drives_out", spent=course.card(spent.card), gone=gone, good=told)
    elif last.best.index == 0:
        words = course.says("lead_promotes", good=told)
    else:
        words = course.says("promotes", gone=gone, several=len(lost) > 1, good=told)
    weight = 0.4 * len(good) if suit == course.trumps else 0.7 + 0.5 * len(good)
    if course.fails and not course.is_ours(last.lead.seat):
        weight /= 2  # the defenders were only cashing their tricks
    source = course.count.source("promotion", suit)
    return Event("promotion" if source else None, last.number, weight, words, (*lost,), source)


def drops(course: PlayedDeal) -> Iterator[Event]:
    """A defender's honour falls under one of declarer's cards, and leaves a new master."""
    for trick in (each for each in course.won if each.number <= LAST_CHOICE):
        good = _high_cards_made_good(course, trick)
        if not good or trick.number in course.finessed or trick.suit in course.unguarded:
            continue
        theirs = [each for each in trick.cards if verbs.is_in_suit(each) and not course.is_ours(each.seat)]
        fallen = max(theirs, key=lambda played: played.card)
        if verbs.rank_of(fallen) < JACK:
            continue
        forced = fallen is not trick.lead and fallen.legal.bit_count() == 1
        drops = forced and trick.lead.known.is_master(trick.winner, trick.best.card)
        words = course.says(
            "falls",
            fallen=course.card(fallen.card),
            won=None if course.is_ruff(trick) else course.card(trick.best.card),
            drops=drops,
            good=course.cards(good),
        )
        yield Event("drop" if drops else None, trick.number, 0.9 + 0.4 * len(good), words, (trick,))


def failed_drops(course: PlayedDeal) -> Iterator[Event]:
    """The count lists a finesse, declarer plays the top cards instead, and the missing honour wins later."""
    for source in (each for each in course.count.sources if each.kind == "finesse"):
        honour, tops = source.cards[0], course.count.sure[source.suit]
        rounds = course.rounds(source.suit)[:tops]
        from_the_top = all(course.is_ours(trick.lead.seat) and trick.best.card > honour for trick in rounds)
        is_tried = (
            0 < len(rounds) == ACE - rank_of(honour) and from_the_top and not any(map(course.is_ruff, rounds))
        )
        if is_tried and any(t.best.card == honour and t.number > rounds[-1].number for t in course.lost):
            cards = course.cards(trick.best.card for trick in rounds)
            words = course.says("no_drop", declarer=course.declarer, cards=cards, honour=course.card(honour))
            yield Event(None, rounds[-1].number, 1.8 if course.fails else 0.6, words, (), source)
