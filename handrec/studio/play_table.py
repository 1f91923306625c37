"""What the Play tab is told of a sitting: the table, the question that is due, and how the match stands."""

from handrec.engine.seat_view import LOOK
from handrec.model.contracts import HEIGHT
from handrec.model.words import Message, own_words
from handrec.pages.player_data import Piece, pieces
from handrec.pages.so_far import deals_left
from handrec.studio import coaching
from handrec.studio.asked import Reply
from handrec.studio.play_frames import player_data, seen_by
from handrec.studio.sitting import Sitting


def prose(message: Message) -> list[Piece]:
    return pieces(own_words().marked(message))


def table_of(sitting: Sitting) -> Reply:
    """`state` is what the next request brings back."""
    note, game = _note(sitting), sitting.now.rules.game
    onward = Message(
        "studio/play.onward", goes_on=sitting.goes_on, tied=_is_tied(sitting), match=sitting.now.deal.running
    )
    return {
        "state": {"record": sitting.text, "seat": sitting.seat, "looked": sitting.looked},
        **_labels(sitting),
        "data": player_data(sitting),
        "seen": sorted(seen_by(sitting)),
        "player": sitting.player,
        "ask": _question(sitting),
        "primers": [
            {"name": f"{game.name}/{name}", "chapter": chapter, "said": [prose(what), prose(advice)]}
            for name, chapter, what, advice in coaching.primers_for(sitting)
        ],
        "hasSystem": coaching.system_of(sitting) is not None,
        "note": note and prose(note),
        "over": sitting.due is None,
        "goesOn": sitting.goes_on,
        "onward": str(onward),
    }


def _is_tied(sitting: Sitting) -> bool:
    """Nothing else takes a match past its last deal."""
    now = sitting.now
    return sitting.goes_on and now.after is not None and deals_left(now.rules, now.after) == 0


def _note(sitting: Sitting) -> Message | None:
    now = sitting.now
    if not sitting.due and now.deal.running and (after := now.after):
        if after.over:
            winners = () if after.winner is None else now.seating.sides[after.winner]
            return Message("labels.match_ends", seats=winners)
        if _is_tied(sitting):
            return Message("studio/play.tied")
        if left := deals_left(now.rules, after):
            return Message("studio/play.to_come", deals=left, counts=sitting.counts)
    if sitting.player != sitting.seat:
        return Message("studio/play.from_dummy", seat=sitting.seat, declarer=sitting.player)
    return None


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
    prompt = Message(
        "studio/play.prompt", part=due.part, dummy=due.seat != sitting.player, unseen=sitting.is_unseen
    )
    question = {
        "by": by,
        "prompt": prose(prompt),
        "moves": [(move, prose(sitting.now.rules.game.move_name(due, move))) for move in moves],
        "mayLook": LOOK in sitting.view.moves,
    }
    if coaching.is_calling(sitting):
        # A call is looked at before it is made. A bid's height keeps its place in the box.
        question["calls"] = {
            move: {"height": HEIGHT.get(move), "make": prose(Message("studio/play.make_call", call=move))}
            for move in moves
        }
    return question
