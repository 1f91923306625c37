"""What a quiz tells of any wrong call: what it shows, and where the system's bidding goes from there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handrec.analysis import dds
from handrec.analysis.solver import TrickTable, trick_table
from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.games.bridge.bidding import read_auction
from handrec.games.bridge.bidding.meanings import Meaning
from handrec.games.bridge.call_lessons import against, say, score_for
from handrec.games.bridge.stated_systems import systems_to_bid
from handrec.lessons.declaring import at_best_in
from handrec.lessons.teacher import before_the_play
from handrec.model.record import StatedTricks
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences
from handrec.narrate.refutations import Refutation, what_follows
from handrec.narrate.stops import Stop


def wrong_calls(lesson: Outcome, stop: Stop, calls: Sequence[str]) -> Iterator[Refutation]:
    deal, pupil = lesson.deal, stop.choice.seat
    assert lesson.holdings and lesson.dealer is not None and pupil is not None
    if not any(deal.systems.names) or stop.spoken >= len(deal.auction):
        return
    hands, systems = lesson.holdings.known, systems_to_bid(deal.systems, pupil)
    start = read_auction(deal.auction[: stop.spoken], lesson.dealer, lesson.vul, systems)
    table = trick_table(hands) if dds.folder() else None
    for call in calls:
        reading = start.then(call)
        reason = _reason(reading.meanings[-1], call, hands[pupil], deal.auction[stop.spoken])
        while not reading.position.auction.over:
            reading = reading.then(reading.choose(hands[reading.position.seat])[0].call)
        line = replay(replace(before_the_play(deal), auction=reading.calls), lesson.rules)
        yield Refutation([call], reason, (), _result(lesson, line, pupil, table), what_follows(line, stop))


def _reason(meaning: Meaning | None, call: str, hand: int, right: str) -> Message:
    if not (meaning and meaning.known):
        return say("no_meaning", call=call)
    facts = against(meaning, hand)
    if facts["shows"] and facts["has"]:
        return say("misleads", seat=meaning.seat, call=call, right=right, theme=None, **facts)
    return say("second_best", call=call, right=right)


def _result(lesson: Outcome, line: Outcome, pupil: Seat, table: TrickTable | None) -> Message:
    if line.declarer is None or line.trumps is None:
        return say("passed_out")
    if not table:
        return say("ends_in", contract=line.contract, declarer=line.declarer)
    scored = replay(replace(line.deal, result=StatedTricks(table[line.trumps][line.declarer])), line.rules)
    is_lucky = score_for(scored, pupil) >= score_for(lesson, pupil)
    return sentences(at_best_in(line, table), Message("quiz.luckily") if is_lucky else None)
