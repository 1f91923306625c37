"""What is particular to PTN, the PBN of Spades that Trickster Cards exports."""

import json
import re
from collections.abc import Callable, Collection

from handrec.formats.boards import BRIDGE
from handrec.formats.pbn.tags import BoardDraft
from handrec.model.cards import BIG_JOKER, LITTLE_JOKER, Card, Hand, holder
from handrec.model.problems import Unreadable
from handrec.model.record import Figure, Figures, Head
from handrec.model.seating import (
    ALL_SEATS,
    EAST,
    NORTH,
    PARTNERSHIPS,
    SEAT_NAMES,
    SEATS,
    SOUTH,
    WEST,
    Seat,
    Seating,
    left_of,
    opposite,
)
from handrec.model.spelling import hands, words
from handrec.model.spelling.people import WHO_SITS, alone
from handrec.model.words import Message

_GAME = "spades"
_TOP_TRUMPS: dict[int | str, str | None] = {0: None, 1: "BJ LJ", 3: "BJ LJ D2 S2"}
_NUMBERS = {"gameOverScore": "target", "minBid": "minimum-bid"}
_SWITCHES: dict[tuple[str, object], tuple[str, str]] = {
    ("failBidScoring", 1): ("set", "bid"),
    ("mercyRule", 1): ("floor", "-200"),
    ("tenForTwoHundred", True): ("ten-for", "200"),
    ("tenBagsPenalty", False): ("bag-limit", "0"),
    ("leadSpades", 2): ("break-spades", "no"),
    ("nilOrZero", 1): ("nil", "0"),
    ("isPartnership", False): ("partners", "no"),
    ("players", 2): ("players", "2"),
    ("players", 3): ("players", "3"),
}
_BLIND = re.compile(r"b(?:lind)?[\s-]*+(nil|\d++)", re.IGNORECASE)
_USUAL_BLIND_NIL = "200"

# The values that mean the usual rules. Cards that were passed are found in the play.
_USUAL: dict[str, tuple[object, ...]] = {
    "players": (4,),
    "isPartnership": (True,),
    "variation": tuple(_TOP_TRUMPS),
    "mercyRule": (0,),
    "tenForTwoHundred": (False,),
    "tenBagsPenalty": (True,),
    "leadSpades": (0,),
    "nilOrZero": (0,),
    "firstHandBidsItself": (True, False),
    "nilPass": (0, 1, 2, 3, 4),
}
_NOT_A_RULE = re.compile("chat|hint|suggest|watch|review|visib|invit|private|speed|sound|gameCode", re.I)


def _lacks(what: Message) -> Unreadable:
    return Unreadable(Message("errors/ptn.lacks", what=what), rule="unsupported")


def is_ptn(head: Head) -> bool:
    """Whether a board under this head has PTN's bids and jokers."""
    return head.game == _GAME


def is_other_game(tags: dict[str, str]) -> bool:
    return "GameCode" in tags and tags["GameCode"].strip().lower() != BRIDGE


def _settings(tags: dict[str, str]) -> dict[str, int | str]:
    try:
        settings = json.loads(tags.get("GameOptionsJson") or "{}")
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise Unreadable(Message("errors/ptn.options_not_json"))
    return {key: value if isinstance(value, int) else _as_text(value) for key, value in settings.items()}


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _is_understood(key: str, value: object) -> bool:
    known = key in _NUMBERS or (key, value) in _SWITCHES or value in _USUAL.get(key, ())
    return known or bool(_NOT_A_RULE.search(key))


def read_head(tags: dict[str, str], warn: Callable[[Message], None]) -> Head:
    if tags["GameCode"].strip().lower() != _GAME:
        raise _lacks(Message("errors/ptn.other_game", name=tags["GameCode"]))
    settings = _settings(tags)
    if settings.get("players", 4) not in WHO_SITS:
        raise _lacks(Message("errors/ptn.table_size", players=str(settings["players"])))
    if settings.get("variation", 0) not in _TOP_TRUMPS:
        raise _lacks(Message("errors/ptn.other_pack", variation=str(settings["variation"])))
    for key, value in settings.items():
        if not _is_understood(key, value):
            setting = f"{key}: {_as_text(value)}"
            warn(Message("errors/ptn.unknown_setting", setting=setting))
    options = {_NUMBERS[key]: str(value) for key, value in settings.items() if key in _NUMBERS}
    options |= dict(_SWITCHES[setting] for setting in settings.items() if setting in _SWITCHES)
    if top := _TOP_TRUMPS[settings.get("variation", 0)]:
        options["top-trumps"] = top
    has_partners = not options.keys() & {"partners", "players"}
    if has_partners and settings.get("nilPass") in _USUAL["nilPass"][1:]:
        options["nil-pass"] = str(int(settings["nilPass"]))
    return _head(options)


def _head(options: dict[str, str]) -> Head:
    return Head(game=_GAME, options=tuple(sorted(options.items())))


def seating_of(head: Head) -> Seating:
    options = dict(head.options)
    if "players" in options or "partners" in options:
        return alone(int(options.get("players", 4)), words.parse_seat(options.get("empty-seat", "west")))
    return PARTNERSHIPS


def allow_blind_bids(head: Head, bids: Figures, warn: Callable[[Message], None]) -> Head:
    """No known setting says what a blind bid is worth, so it gets the usual price, and a warning."""
    options, blind = dict(head.options), [bid.value for bid in bids if bid.blind]
    if not blind:
        return head
    if 0 in blind:
        options["blind-nil"] = _USUAL_BLIND_NIL
    if any(blind):
        options["blind-bid"] = str(min(filter(None, blind)))
    warn(Message("errors/ptn.blind_price", nil=options.get("blind-nil"), tricks=any(blind)))
    return _head(options)


def allow_no_bids(draft: BoardDraft, tags: dict[str, str]) -> None:
    """Every deal of a game carries `firstHandBidsItself`. It holds for the one with no bids and no score."""
    has_begun = re.search("[1-9]", tags.get("GameScores", ""))
    if not draft.bids and not has_begun and _settings(tags).get("firstHandBidsItself") == 1:
        draft.head = _head(dict(draft.head.options) | {"first-hand": "itself"})


def top_trumps(head: Head) -> tuple[Card, ...]:
    return tuple(map(words.parse_card, dict(head.options).get("top-trumps", "").split()))


def parse_deal(text: str) -> tuple[Hand | None, ...]:
    """A fifth group holds the jokers, where `H` is the big one."""
    return hands.parse_deal(re.sub(r"(?<=\.)L?HL?(?!\S)", lambda jokers: jokers[0].replace("H", "B"), text))


def take_seats(draft: BoardDraft, stated: dict[str, str]) -> None:
    """Three hands of 17 or 18 show a table of three. With no dash for an empty seat, the hands go round."""
    options, dealt = dict(draft.head.options), [hand for hand in draft.hands if hand]
    if "players" not in options and len(dealt) == 3 and all(hand.size in (17, 18) for hand in dealt):
        options.pop("nil-pass", None)
        options["players"] = "3"
    if "players" not in options:
        return
    first, _, rest = stated.get("Deal", "").partition(":")
    start, goes_round = words.SEAT_OF.get(first.strip().upper()), len(rest.split()) == int(options["players"])
    shown = {start} if goes_round else {seat for seat, hand in enumerate(draft.hands) if hand}
    if options["players"] == "3" and (empty := _empty_seat(shown, stated)) != WEST:
        options["empty-seat"] = SEAT_NAMES[empty].lower()
    draft.head = _head(options)
    seats = seating_of(draft.head).seats
    if goes_round and start is not None and start in seats:
        as_written = [draft.hands[left_of(start, steps)] for steps in range(len(seats))]
        by_seat = dict(zip(seating_of(draft.head).clockwise(start), as_written, strict=True))
        draft.hands = tuple(map(by_seat.get, ALL_SEATS))
    if any(hand and seat not in seats for seat, hand in enumerate(draft.hands)):
        raise _lacks(Message("errors/ptn.other_seats", seats=tuple(SEATS[seat] for seat in seats)))


def _empty_seat(dealt_to: Collection[Seat | None], stated: dict[str, str]) -> Seat:
    """Trickster leaves North empty. A file that seats North says which other seat is."""
    acting = {words.SEAT_OF.get(stated.get(name, "").upper()) for name in ("Dealer", "Auction", "Play")}
    return min(
        (NORTH, WEST, EAST, SOUTH),
        key=lambda seat: (seat in dealt_to, seat in acting, SEAT_NAMES[seat] in stated),
    )


def sitting(seat: Seat, seating: Seating) -> Seat:
    if seat not in seating.seats:
        raise Unreadable(Message("errors/deal.empty_seat", seat=SEATS[seat], seats=seating.side_codes))
    return seat


def parse_card(text: str) -> Card:
    return {"JH": BIG_JOKER, "JL": LITTLE_JOKER}.get(text.upper()) or words.parse_card(text)


def parse_bid(text: str) -> Figure:
    if text.lower() == "nil":
        return Figure(None, 0)
    if blind := _BLIND.fullmatch(text):
        return parse_bid(blind[1])._replace(blind=True)
    if not text.isdecimal():
        raise _lacks(Message("errors/ptn.odd_bid", text=text, blind=text[0] in "bB"))
    return Figure(None, words.parse_number(text))


def refuse_bids(auction: str) -> None:
    """An auction of numbers, in a game that is not marked as Spades."""
    if re.fullmatch(r"(?:\s*+\d{1,2}(?!\S)){4}\s*+", auction):
        raise Unreadable(Message("errors/ptn.spades_bids"))


def check_passing(draft: BoardDraft, tags: dict[str, str]) -> None:
    """PTN gives the hands as dealt, so a pass that no setting allows would look like cards not held."""
    if dict(draft.head.options).keys() & {"nil-pass", "partners", "players"}:
        return
    about = f"{' '.join(tags)} {tags.get('GameOptionsJson')} {tags.get('Event')}".lower()
    if "pass" not in about and all(bid.value for bid in draft.bids):
        return
    for index, card in enumerate(draft.play):
        trick, turn = divmod(index, 4)
        if holder(draft.hands, card) == opposite(left_of(draft.leaders[trick], turn)):
            raise _lacks(Message("errors/ptn.passed_cards"))
