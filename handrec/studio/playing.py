"""The ops of the Play tab. Each takes a record and a seat, and gives the table when that seat is to move."""

from random import Random

from handrec.engine.game import AnyGame
from handrec.engine.outcome import Outcome
from handrec.engine.seat_view import LOOK
from handrec.games import GAMES, presets, rules_for
from handrec.model.problems import HandrecError, RequestError
from handrec.model.record import Head
from handrec.model.seating import ALL_SEATS
from handrec.model.words import Message, own_words
from handrec.narrate.stops import Stop
from handrec.narrate.wording import results_of
from handrec.pages.document import Document, PageOptions, own_renderer
from handrec.pages.player_data import Piece, pieces
from handrec.robots.host import host_for
from handrec.studio import asked, links, sitting_down
from handrec.studio.asked import Op, Reply, Request
from handrec.studio.costly import account_of
from handrec.studio.play_frames import player_data, seen_by
from handrec.studio.sitting import Sitting, deals_in

_LAST_SEED, _MOST_MOVES, _DEALS_LISTED = 2**32, 1000, 200


def _prose(message: Message) -> list[Piece]:
    return pieces(own_words().marked(message))


def _seat(request: Request) -> int:
    return asked.number(request, "seat", ALL_SEATS[0], ALL_SEATS[-1])


def _sitting(request: Request) -> Sitting:
    return Sitting.at(asked.text(request, "record"), _seat(request), looked=asked.flag(request, "looked"))


def _table(sitting: Sitting) -> Reply:
    """`state` is what the next request brings back."""
    after, note = sitting.now.after, None
    if sitting.player != sitting.seat:
        note = Message("studio/play.from_dummy", seat=sitting.seat, declarer=sitting.player)
    if not sitting.due and sitting.now.deal.running and after and after.over:
        winners = () if after.winner is None else sitting.now.seating.sides[after.winner]
        note = Message("labels.match_ends", seats=winners)
    return {
        "state": {"record": sitting.text, "seat": sitting.seat, "looked": sitting.looked},
        **_labels(sitting),
        "data": player_data(sitting),
        "seen": sorted(seen_by(sitting)),
        "player": sitting.player,
        "ask": _question(sitting),
        "note": note and _prose(note),
        "over": sitting.due is None,
        "goesOn": sitting.goes_on,
    }


def _labels(sitting: Sitting) -> Reply:
    """For the list of earlier games, which must give no card away."""
    now = sitting.now
    number = now.label if now.deal.running else None
    progress = Message("studio/play.progress", deal=number, cards=now.cards_played, finished=not sitting.due)
    return {
        "title": str(Message("studio/play.title", game=now.rules.game.title, seat=sitting.seat)),
        "progress": str(progress),
    }


def _question(sitting: Sitting) -> Reply | None:
    """How the person gives the next move: by touching a card, by typing a count, or with a button."""
    due = sitting.due
    if due is None:
        return None
    by = "count" if sitting.is_counting else "card" if due.part in ("play", "passed") else "button"
    moves = [move for move in sitting.view.moves if move != LOOK] if by == "button" else []
    return {
        "by": by,
        "prompt": _prose(
            Message(
                "studio/play.prompt",
                part=due.part,
                dummy=due.seat != sitting.player,
                unseen=sitting.is_unseen,
            )
        ),
        "moves": [(move, _prose(sitting.now.rules.game.move_name(due, move))) for move in moves],
        "mayLook": LOOK in sitting.view.moves,
    }


def _offer(game: AnyGame) -> Reply:
    say = own_words().say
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
        "roles": [(role, say(Message("studio/play.role", name=role))) for role in sitting_down.roles(game)],
    }


def games(request: Request) -> Reply:
    """What one may sit down to."""
    return {"games": list(map(_offer, GAMES.values())), "seats": own_words().module("names").SEATS}


def deal(request: Request) -> Reply:
    game = GAMES[asked.choice(request, "game", list(GAMES))]
    preset = asked.choice(request, "rules", list(presets(game)), next(iter(presets(game))))
    deals = asked.number(request, "deals", 0, max(sitting_down.lengths(game)), 1)
    if deals not in sitting_down.lengths(game):
        raise RequestError(Message("studio/play.no_such_length", game=game.title))
    role, seed = (
        asked.choice(request, "role", sitting_down.roles(game), "any"),
        asked.number(request, "seed", 0, _LAST_SEED),
    )
    return _table(sitting_down.fresh(game, preset, _seat(request), deals, role, seed))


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
    return _table(
        sitting_down.from_record(outcome, moves, None if request.get("seat") is None else _seat(request))
    )


def from_link(request: Request) -> Reply:
    random = Random(asked.number(request, "seed", 0, _LAST_SEED))
    sitting, lacking = links.sitting_for(asked.text(request, "record"), random)
    return _table(sitting) | {
        "madeUp": str(Message("studio/play.made_up", seats=lacking)) if lacking else None
    }


def show(request: Request) -> Reply:
    return _table(_sitting(request).with_robots())


def move(request: Request) -> Reply:
    after = _sitting(request).after(asked.text(request, "move"))
    return {"refused": _prose(after)} if isinstance(after, Message) else _table(after)


def next_deal(request: Request) -> Reply:
    return _table(sitting_down.next_deal(_sitting(request), asked.number(request, "seed", 0, _LAST_SEED)))


def hint(request: Request) -> Reply:
    sitting = _sitting(request)
    if not sitting.is_mine:
        raise RequestError(Message("studio/play.not_yours"))
    advice = host_for(sitting.now.rules).bot.advise(sitting.view)
    said = Message("studio/play.hint", why=advice.said)
    return {"move": None if advice.move == LOOK else advice.move, "said": _prose(said)}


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
    said, cards = account_of(sitting.now, sitting.player)
    return {"said": _prose(said), "cards": [(place, _prose(why)) for place, why in cards]}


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
}
