"""Move a deal to another board: its number, its seats and its vulnerability."""

from dataclasses import replace
from itertools import count

from handrec.commands.board_tags import for_other_vulnerability, turned_tag
from handrec.commands.optimum import with_its_tag
from handrec.engine.match import judge_deal
from handrec.engine.outcome import Outcome
from handrec.model.boards import board_dealer
from handrec.model.record import TOP, Deal, Tag, in_order
from handrec.model.seating import steps_between
from handrec.model.words import Message
from handrec.narrate.turning import Rotation, said_outright


def board_name(outcome: Outcome, label: str) -> Message:
    return Message("boards.board", label=label, was=outcome.deal.label)


def steps_to_number(outcome: Outcome, number: int) -> int:
    """The turn that gives the dealer's cards to the dealer of this board."""
    if outcome.dealer is None or (outcome.deal.ending and outcome.deal.dealer is None):
        return 0
    return steps_between(outcome.dealer, board_dealer(number))


def moved(outcome: Outcome, label: str, steps: int, vul: int | None, said: list[Message]) -> Deal:
    """A board that stands alone. With no `vul`, each side keeps its own. `said` gets what changed."""
    turn, board, details = Rotation(steps), board_name(outcome, label), outcome.deal.details()
    deal = said_outright(outcome)
    own = replace(deal.own, event=details.event, site=details.site, date=details.date, tags=details.tags)
    own = replace(own, players=details.players, teams=details.teams, pairs=details.pairs, start=())
    own = replace(own, system=details.system)
    deal = replace(deal, own=own, label=label, running=False, total=())
    game, old = outcome.rules.game, outcome.deal
    if deal.vul is None:
        deal = replace(deal, vul=game.vulnerability(None))
    if steps:
        deal = turn.deal(deal)
        said.append(Message("boards.turned", board=board, steps=steps))
    if old.vul is None and not (old.number or old.contract or old.auction):  # none was meant, so none changes
        deal = replace(deal, vul=game.vulnerability(deal.number))
    changed = vul is not None and vul != deal.vul
    if changed:
        notes = any(mark.kind in ("note", "question") for mark in deal.marks)
        said.append(Message("boards.vulnerability", board=board, before=deal.vul, now=vul, notes=notes))
        deal = _rescored(replace(deal, vul=vul), outcome, turn, board, said)
    if deal.own.tag("Vulnerable") and (steps or deal.number != old.number):  # kept by a game that has none
        said.append(Message("boards.tags_dropped", board=board, names=("Vulnerable",)))
        deal = with_tags(deal, [None if tag.name == "Vulnerable" else tag for tag in deal.own.tags])
    return _with_tags(deal, turn, changed, board, said)


def _rescored(deal: Deal, before: Outcome, turn: Rotation, board: Message, said: list[Message]) -> Deal:
    rules = before.rules

    def line(own: Deal, old: Outcome, new: Outcome) -> Deal:
        if not own.score or (old.score and turn.by_side(old.score) == new.score):
            return own
        if new.score and not any(problem.rule == "score" for problem in (*old.own_problems, *old.expected)):
            said.append(Message("boards.score_corrected", board=board))
            return replace(own, score=rules.game.written_score(rules, new.score))
        said.append(Message("boards.score_dropped", board=board))
        marks = (m._replace(spot=TOP) if m.spot[0] == "score" else m for m in own.marks)
        return replace(
            own, score=(), marks=in_order(marks), expect=None if own.expect == "score" else own.expect
        )

    after = judge_deal(deal, rules, rules.fresh)
    variations = tuple(map(line, deal.variations, before.variations, after.variations))
    return replace(line(deal, before, after), variations=variations)


def _with_tags(deal: Deal, turn: Rotation, other_vul: bool, board: Message, said: list[Message]) -> Deal:
    tags, dropped = list[Tag | None](), list[str | Message]()
    for old in deal.own.tags:
        turned = turned_tag(old, turn)
        tags.append(new := for_other_vulnerability(turned) if turned and other_vul else turned)
        if new is None or new != turned:
            dropped.append(Message("boards.table_scores") if new else old.name)
    if dropped:
        said.append(Message("boards.tags_dropped", board=board, names=tuple(dropped)))
    return with_tags(deal, tags)


def with_tags(deal: Deal, tags: list[Tag | None]) -> Deal:
    """With these in the places of its own tags. A note on one that goes stays on the board."""
    kept = count()
    places = [next(kept) if tag else None for tag in tags]
    marks = in_order(with_its_tag(mark, places) for mark in deal.marks)
    return replace(deal, own=replace(deal.own, tags=tuple(filter(None, tags))), marks=marks)
