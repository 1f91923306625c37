"""Have the robots finish the deals of a record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from handrec.analysis import solver
from handrec.commands.dealing import game_names
from handrec.engine.deal import replay
from handrec.engine.match import Referee
from handrec.engine.moves import hands_now, resumed
from handrec.engine.outcome import Outcome
from handrec.games import GAMES
from handrec.model.problems import HandrecError, Problem, RequestError, errors_in
from handrec.model.record import TOP, Deal
from handrec.model.words import Message
from handrec.robots.bot import seated
from handrec.robots.expert import Expert
from handrec.robots.guessing import Spread
from handrec.robots.host import Host, awaits_calls, host_for, with_default_system
from handrec.robots.playing import Player, perfected, played_out


class Skill(NamedTuple):
    """How well the robots are to play."""

    expert: bool = False
    perfect: bool = False
    seed: int = 0
    spread: Spread = map

    def check(self) -> None:
        if self.expert and self.perfect:
            raise RequestError(Message("errors/request.not_both", one="--expert", other="--perfect"))
        if self.expert or self.perfect:
            solver.require_solver()

    def player(self, host: Host) -> Player:
        if not self.expert and not self.perfect:
            return host.choose
        if not host.rules.game.solvable:
            games = game_names(game for game in GAMES.values() if game.solvable)
            flag = "--expert" if self.expert else "--perfect"
            raise RequestError(Message("dealing.only_for", flags=(flag,), games=games))
        return (
            seated(Expert(host.bot, self.seed, spread=self.spread)) if self.expert else perfected(host.choose)
        )


def is_unfinished(outcome: Outcome) -> bool:
    """A deal that shows a promised error ends there."""
    return not outcome.complete and not outcome.faults


def obstacles(outcomes: list[Outcome]) -> list[Problem]:
    """Why these valid deals cannot be played. Among others that can, a finished deal needs no hands."""
    found = []
    for outcome in list(filter(is_unfinished, outcomes)) or outcomes:
        if not outcome.faults and (why := _obstacle(outcome)):
            message = Message("errors/playing.cannot_play", label=outcome.label, why=why)
            found.append(Problem("unsupported", message, outcome.deal.source.locate(TOP)))
    return found


def _obstacle(outcome: Outcome) -> Message | None:
    deal, holdings = outcome.deal, hands_now(outcome)
    hidden = tuple(seat for seat in outcome.seating.seats if not holdings or not holdings.is_known(seat))
    if hidden:
        return Message("errors/playing.hidden", seats=hidden)
    if outcome.complete:
        return None
    if outcome.halted or outcome.cards_played < len(deal.play):
        return Message("errors/playing.cards_not_followed")
    return Message("errors/playing.no_start") if deal.ending and not outcome.play else None


def finish_all(outcomes: Sequence[Outcome], skill: Skill) -> Iterator[Deal]:
    """Each deal in turn, so that a match keeps its score.

    Raises HandrecError if a line of the record no longer holds once the robots have played.
    """
    referee = Referee()
    # The head names the system only if robots bid in every deal, since people may have played another.
    all_bid = all(map(awaits_calls, outcomes)) and len({each.deal.systems.names for each in outcomes}) == 1
    for outcome in outcomes:
        deal, rules = outcome.deal, outcome.rules
        if all_bid:
            deal = replace(deal, head=with_default_system(deal.head, outcome))
        now = Referee(referee.carried).judge(deal, rules)
        if is_unfinished(now):
            host = host_for(rules)
            deal = finished(now, host, skill.player(host))
            deal = _with_result(Referee(referee.carried).judge(deal, rules), host)
        if errors := errors_in(referee.judge(deal, rules).problems):
            message = Message("errors/playing.no_longer_holds", label=outcome.label, why=errors[0].said)
            raise HandrecError(replace(errors[0], said=message))
        yield deal


def finished(outcome: Outcome, host: Host, player: Player) -> Deal:
    """The deal with every move that was still to come. The hands must be known."""
    opened = replay(host.opened(resumed(outcome), outcome.before), outcome.rules, outcome.before)
    return played_out(opened, player) if opened.play else opened.deal


def _with_result(outcome: Outcome, host: Host) -> Deal:
    """What was stated stays."""
    deal = outcome.deal
    if not outcome.score or not outcome.play:
        return deal
    scored = host.with_result(deal, outcome)
    return replace(scored, score=deal.score or scored.score, total=deal.total or scored.total)
