"""The paragraphs that tell the play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.engine.steps import Trick
from handrec.model.seating import BySide
from handrec.model.words import Message
from handrec.narrate.cast import Cast
from handrec.narrate.episodes import Aside, Episode
from handrec.narrate.game_story import GameStory, Sentences
from handrec.narrate.sentences import Statement, sentences_of

_FULL_PARAGRAPH = 9  # episodes and asides


class Passage(NamedTuple):
    sentences: Sequence[Message]
    until: int | None  # how many tricks have been told by its end; None for the last


def passages_of(thread: GameStory, main: Outcome | None) -> list[Passage]:
    """For a variation, `main` is the deal that it departs from."""
    outcome = thread.outcome
    if not outcome.steps.cards:
        return []
    shared, plot = _tricks_in_common(outcome, main) if main else 0, thread.plot_type(outcome)
    highlights = thread.highlights(shared)
    start, end = list(_as_before(outcome, shared)), list(_breaking_off(thread, in_brief=bool(highlights)))
    if highlights:
        return [Passage([*start, *highlights, *end], None)]
    told = [(episode, plot.asides_in(episode)) for episode in plot.episodes(shared)]
    statements = list(_statements(thread.cast, told))
    half = _halfway(outcome, told)
    if half is None:
        return [Passage([*start, *sentences_of(statements), *end], None)]
    tricks = told[half - 1][0].tricks[-1].number + 1
    return [
        Passage([*start, *sentences_of(statements[:half])], tricks),
        Passage([_tally(thread, tricks), *sentences_of(statements[half:]), *end], None),
    ]


def _statements(cast: Cast, told: Sequence[tuple[Episode, list[Aside]]]) -> Iterator[Statement]:
    seen: Counter[type[Episode]] = Counter()
    for episode, asides in told:
        clause = episode.clause(cast, seen[type(episode)])
        if not episode.opens:  # the opening lead has a wording of its own
            seen[type(episode)] += 1
        folded = asides[0].folded_into(episode, clause) if asides else None
        remarks = [
            aside.sentence(cast, at_once=at == 0 and len(episode.tricks) == 1)
            for at, aside in enumerate(asides[1:] if folded else asides)
        ]
        yield Statement(folded or clause, remarks)


def _halfway(outcome: Outcome, told: Sequence[tuple[Episode, list[Aside]]]) -> int | None:
    """How many episodes go in the first paragraph, if there is enough for two."""
    middle = outcome.rules.setup.hand_size // 2
    half = next((at for at, (episode, _) in enumerate(told, 1) if episode.tricks[-1].number + 1 >= middle), 0)
    is_long = sum(1 + len(asides) for _, asides in told) > _FULL_PARAGRAPH
    return half if is_long and 0 < half < len(told) - 1 else None


def _tricks_in_common(outcome: Outcome, main: Outcome) -> int:
    def same(pair: tuple[Trick, Trick]) -> bool:
        one, other = ([(p.seat, p.card, p.hands, p.known.pack) for p in trick.cards] for trick in pair)
        return one == other

    return len(list(takewhile(same, zip(outcome.steps.tricks, main.steps.tricks, strict=False))))


def _as_before(outcome: Outcome, shared: int) -> Sentences:
    if shared == len(outcome.steps.tricks) and outcome.steps.finished:
        yield Message("story.same_play")
    elif shared:
        yield Message("story.as_before", tricks=shared)


def _won(outcome: Outcome, tricks: Sequence[Trick]) -> BySide:
    return tuple(sum(trick.winner in side for trick in tricks) for side in outcome.seating.sides)


def _tally(thread: GameStory, tricks: int) -> Message:
    won = _won(thread.outcome, thread.outcome.steps.tricks[:tricks])
    return Message("story.level", tricks=tricks, each=won[0]) if len(set(won)) == 1 else thread.tally(won)


def _breaking_off(thread: GameStory, *, in_brief: bool) -> Sentences:
    """How the play ends, if not with the last trick."""
    outcome, cast, steps = thread.outcome, thread.cast, thread.outcome.steps
    on_the_table = steps.cards[len(steps.tricks) * outcome.seating.size :]
    claim = None if steps.finished or outcome.halted else thread.claim(_won(outcome, steps.tricks))
    # A lone lead before a claim decides nothing.
    if len(on_the_table) > (1 if claim and in_brief else 0):
        lead, more = on_the_table[0], tuple(map(cast.played, on_the_table[1:])) if claim else ()
        player = cast.player(lead.seat).name
        yield Message(
            "story.open_lead", player=player, card=cast.own(lead), first=not steps.tricks, more=more
        )
    if steps.finished or outcome.halted:
        return
    if claim:
        yield claim
    elif outcome.cards_played < len(outcome.deal.play):
        yield Message("story.unknown_card")
    else:
        yield Message("story.stops_in_trick") if len(on_the_table) > 1 else Message("story.rest_not_recorded")
