"""The ops of the Play tab. Each takes a record and a seat, and gives the table when that seat is to move."""

from random import Random

from handrec.engine.game import AnyGame
from handrec.engine.outcome import Outcome
from handrec.engine.seat_view import LOOK
from handrec.files.defaults import Defaults
from handrec.games import GAMES, presets, rules_for
from handrec.model.problems import HandrecError, RequestError
from handrec.model.record import Head
from handrec.model.seating import ALL_SEATS
from handrec.model.words import Message, own_words
from handrec.narrate.stops import Stop
from handrec.narrate.wording import results_of
from handrec.pages.document import Document, PageOptions, own_renderer
from handrec.robots.host import host_for
from handrec.studio import asked, coaching, links, sitting_down
from handrec.studio.asked import Op, Reply, Request
from handrec.studio.costly import account_of, verdict_for
from handrec.studio.play_table import prose, table_of
from handrec.studio.sitting import Sitting, deals_in

_LAST_SEED, _MOST_MOVES, _DEALS_LISTED = 2**32, 1000, 200


def _seat(request: Request) -> int:
    return asked.number(request, "seat", ALL_SEATS[0], ALL_SEATS[-1])


def _sitting(request: Request) -> Sitting:
    return Sitting.at(asked.text(request, "record"), _seat(request), looked=asked.flag(request, "looked"))


def _offer(game: AnyGame) -> Reply:
    say, systems = own_words().say, sitting_down.systems(game)
    return {
        "game": game.name,
        "name": say(Message("studio/play.game", title=game.title)),
        "presets": [
            (
                name,
                say(Message("studio/shell.preset", name=name)),
                rules_for(Head(game.name, rules=name)).seating.seats,
            )
            for name in presets(game)
        ],
        "lengths": [
            (deals, say(Message("studio/play.length", deals=deals))) for deals in sitting_down.lengths(game)
        ],
        "roles": [
            (role, say(Message("studio/play.role", name=role, has_auction=bool(systems))))
            for role in sitting_down.roles(game)
        ],
        "systems": list(systems.items()),
    }


def games(request: Request) -> Reply:
    """What one may sit down to."""
    return {"games": list(map(_offer, GAMES.values())), "seats": own_words().module("names").SEATS}


def _game(request: Request) -> tuple[AnyGame, str]:
    game = GAMES[asked.choice(request, "game", list(GAMES))]
    return game, asked.choice(request, "rules", list(presets(game)), next(iter(presets(game))))


def deal(request: Request) -> Reply:
    game, preset = _game(request)
    deals = asked.number(request, "deals", 0, max(sitting_down.lengths(game)), 1)
    if deals not in sitting_down.lengths(game):
        raise RequestError(Message("studio/play.no_such_length", game=game.title))
    role, seed = (
        asked.choice(request, "role", sitting_down.roles(game), "any"),
        asked.number(request, "seed", 0, _LAST_SEED),
    )
    systems = sitting_down.systems(game)
    system = asked.choice(request, "system", systems) if systems and request.get("system") else None
    return table_of(sitting_down.fresh(game, preset, _seat(request), deals, role, seed, system))


def _chosen(request: Request, outcomes: list[Outcome]) -> Outcome:
    return outcomes[asked.number(request, "deal", 1, len(outcomes), len(outcomes)) - 1]


def _point_name(outcome: Outcome, stop: Stop) -> Message:
    card, turn = stop.choice.position, stop.choice.turn
    return Message(
        "studio/play.point",
        seat=stop.choice.seat,
        part=turn.part if turn else "play" if card and card.trick else "lead",
        trick=card and card.trick_number + outcome.deal.first_trick,
    )


def points(request: Request) -> Reply:
    """The deals of a record, and the moves of one of them from which it can be played."""
    say = own_words().say
    try:
        outcomes = deals_in(asked.text(request, "record"))[:_DEALS_LISTED]
    except HandrecError as fault:
        return {"deals": [], "points": [], "why": say(fault.problems[0].said)}
    outcome = _chosen(request, outcomes)
    reply = {
        "deals": [(at, say(results_of(each).name)) for at, each in enumerate(outcomes, 1)],
        "deal": outcomes.index(outcome) + 1,
    }
    try:
        outcome, found = sitting_down.ready(outcome)
    except HandrecError as fault:
        return reply | {"points": [], "why": say(fault.problems[0].said)}
    return reply | {
        "points": [(made, say(_point_name(outcome, stop))) for made, stop in found.items()],
        "move": sitting_down.usual_start(outcome, found),
        "seats": outcome.seating.seats,
    }


def from_record(request: Request) -> Reply:
    outcome = _chosen(request, deals_in(asked.text(request, "record")))
    moves = None if request.get("move") is None else asked.number(request, "move", 0, _MOST_MOVES)
    return table_of(
        sitting_down.from_record(outcome, moves, None if request.get("seat") is None else _seat(request))
    )


def from_link(request: Request) -> Reply:
    random = Random(asked.number(request, "seed", 0, _LAST_SEED))
    sitting, lacking = links.sitting_for(asked.text(request, "record"), random)
    return table_of(sitting) | {
        "madeUp": str(Message("studio/play.made_up", seats=lacking)) if lacking else None
    }


def show(request: Request) -> Reply:
    return table_of(_sitting(request).with_robots())


def move(request: Request) -> Reply:
    after = _sitting(request).after(asked.text(request, "move"))
    return {"refused": prose(after)} if isinstance(after, Message) else table_of(after)


def next_deal(request: Request) -> Reply:
    return table_of(sitting_down.next_deal(_sitting(request), asked.number(request, "seed", 0, _LAST_SEED)))


def hint(request: Request) -> Reply:
    sitting = _sitting(request)
    if not sitting.is_mine:
        raise RequestError(Message("studio/play.not_yours"))
    advice = host_for(sitting.now.rules).bot.advise(sitting.view)
    said = Message("studio/play.hint", why=advice.said)
    return {"move": None if advice.move == LOOK else advice.move, "said": prose(said)}


def meaning(request: Request) -> Reply:
    """What a call would say, before it is made."""
    return {"said": prose(coaching.meaning_of(_sitting(request), asked.text(request, "move")))}


def rules_page(request: Request) -> Reply:
    """For the table, or for a game that one has not yet sat down to."""
    if "record" in request:
        return {"html": coaching.page_for(coaching.defaults_for(_sitting(request).now.rules))}
    game, preset = _game(request)
    return {"html": coaching.page_for(Defaults(game.name, preset))}


def system_page(request: Request) -> Reply:
    sitting = _sitting(request)
    if not (system := coaching.system_of(sitting)):
        raise RequestError(Message("studio/play.no_system"))
    return {"html": coaching.page_for(Defaults(sitting.now.rules.game.name, system=system))}


def _finished(request: Request) -> Sitting:
    sitting = _sitting(request)
    if sitting.due:
        raise RequestError(Message("studio/play.not_over"))
    return sitting


def story(request: Request) -> Reply:
    """The deal's story, and in a match the score sheet so far."""
    sitting, renderer = _finished(request), own_renderer()
    look = PageOptions("html", "story", fragment=True, embedded=True, assets=False)
    doc = Document([*sitting.earlier, sitting.now], [], look, renderer.words, None)
    return {"html": renderer.template("html", "parts/last-deal", doc=doc, look=look)}


def costly(request: Request) -> Reply:
    """The person's own cards that cost a trick, each with the number of cards played before it."""
    sitting = _finished(request)
    account = account_of(sitting.now, sitting.player)
    return {
        "said": prose(account.said),
        "cards": [(place, prose(said)) for place, said in account.cards],
        "toJudge": account.to_judge,
    }


def verdict(request: Request) -> Reply:
    """Why one of them cost, and whether it was a mistake. Each takes a while, so each is asked for alone."""
    sitting = _finished(request)
    return {"said": prose(verdict_for(sitting.now, asked.number(request, "card", 0, _MOST_MOVES)))}


OPS: dict[str, Op] = {
    "play-games": games,
    "play-deal": deal,
    "play-points": points,
    "play-from": from_record,
    "play-link": from_link,
    "play-show": show,
    "play-move": move,
    "play-next": next_deal,
    "play-hint": hint,
    "play-story": story,
    "play-costly": costly,
    "play-verdict": verdict,
    "play-meaning": meaning,
    "play-rules": rules_page,
    "play-system": system_page,
}
