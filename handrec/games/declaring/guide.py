"""What the rules pages of games with a declarer share."""

from collections.abc import Iterator, Sequence

from handrec.engine.game import OptionsT
from handrec.engine.results import Working
from handrec.engine.seat_view import SeatView
from handrec.model.cards import NOTRUMP, high_card_points, mask_of
from handrec.model.pack import pack_for
from handrec.model.words import Message
from handrec.narrate.guide import Guide, cards_named, net_score
from handrec.narrate.guide_parts import Bullets, GuideText, HandCount, Part, SuitCount, suits_of
from handrec.narrate.primers import Primer

_HAND = "SA SQ S8 S5 HK HJ H4 DK D9 D6 D2 C7 C3"


def counted_hand() -> HandCount:
    hand = mask_of(cards_named(_HAND))
    suits = [
        SuitCount(suit, cards, high_card_points(mask_of(cards)))
        for suit, cards in suits_of(hand, pack_for(NOTRUMP))
    ]
    caption = Message("declaring/guide.hand_points", total=high_card_points(hand))
    return HandCount(suits, Message("declaring/guide.points"), caption)


def worked(case: Message, tricks: int, working: Working) -> Message:
    return Message(
        "declaring/guide.worked", case=case, tricks=tricks, items=working, total=net_score(working)
    )


class DeclarerGuide(Guide[OptionsT]):
    def planning(self) -> list[Part]:
        ways = ("promoting", "long_suit", "finessing", "ruffing")
        return [
            GuideText(Message("declaring/guide.sure_tricks")),
            Bullets([Message(f"declaring/guide.{way}") for way in ways]),
            GuideText(Message("declaring/guide.drawing")),
            GuideText(Message("declaring/guide.defending")),
        ]

    def primers(self, view: SeatView) -> Iterator[Primer]:
        if view.phase != "play":
            yield self.primer(view.phase, view.phase)
            return
        name = "declaring" if view.opening.player_of(view.seat) == view.opening.declarer else "defending"
        advice = Message(f"declaring/primers.{name}_advice", trumps=view.trumps != NOTRUMP)
        yield Primer(name, "planning", Message(f"declaring/primers.{name}"), advice)
        yield from super().primers(view)

    def terms(self) -> Sequence[str]:
        return (
            *("declarer", "defenders", "draw", "drive-out", "duck", "dummy", "entry", "finesse", "fit"),
            *("hold-up", "honour", "major", "notrump", "points", "revoke", "set-up", "split", "sure"),
        )
