"""BRI, DGE and DUP, in which each board is a record of a fixed size."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from typing import IO

from handrec.formats.chunks import Chunk, Losses, file_error
from handrec.formats.machines.cards import PACK, BoardPlace, board, hand_of, masks
from handrec.model.cards import FULL_PACK, RANKS, Hand, card_of, cards_in, holdings
from handrec.model.problems import Problem, Unreadable
from handrec.model.record import Deal
from handrec.model.words import Message

_NUMBERS, _LETTERS = 78, 68  # the bytes of a deal, as BRI and as DGE write it
_SETTINGS = _NUMBERS + _LETTERS
_SIZES = {"bri": 128, "dge": 128, "dup": 156}
_SUITS = "\x06\x03\x04\x05"
_HAND = re.compile("".join(f"{suit}([{RANKS}]*)" for suit in _SUITS))
_CARDS = {f"{number:02}": card for number, card in enumerate(PACK, 1)}
_CODES = {card: code for code, card in _CARDS.items()}
_BLANK = " \0\r\n\x1a"
_MOST_FAULTS = 100  # in a row; what follows is hardly boards


def _numbered(record: str) -> list[Hand]:
    cards = []
    for at in range(0, _NUMBERS, 2):
        if record[at : at + 2] not in _CARDS:
            raise Unreadable(Message("errors/machines.not_a_card", seat=at // 26), at)
        cards.append(_CARDS[record[at : at + 2]])
    north, east, south = (hand_of(cards[at : at + 13]) for at in (0, 13, 26))
    if len(set(cards)) < len(cards):
        at = next(at for at, card in enumerate(cards) if card in cards[:at])
        raise Unreadable(Message("errors/machines.card_twice", card=cards[at]), 2 * at)
    return [north, east, south, Hand(FULL_PACK ^ north.cards ^ east.cards ^ south.cards)]


def _lettered(record: str, at: int = 0) -> list[Hand]:
    hands, end = [], at + _LETTERS
    for seat in range(4):
        found = _HAND.match(record, at, end)
        if not found or record[found.end() : end][:1] not in _BLANK + _SUITS[0]:
            raise Unreadable(Message("errors/machines.not_a_hand", seat=seat), found.end() if found else at)
        suits = enumerate(found.groups())
        hands.append(hand_of([card_of(suit, RANKS.index(rank)) for suit, ranks in suits for rank in ranks]))
        at = found.end()
    return hands


def _both(record: str) -> list[Hand]:
    hands = _numbered(record)
    if record[_NUMBERS:_SETTINGS].strip(_BLANK) and _lettered(record, _NUMBERS) != hands:
        raise Unreadable(Message("errors/machines.copies_differ"), _NUMBERS)
    return hands


def _split(
    name: str, read: Callable[[str], list[Hand]], file: IO[bytes], game: str | None
) -> Iterator[Chunk]:
    size, first, faults = _SIZES[name], 1, 0
    for index in count():
        record = file.read(size).decode("latin-1")
        if len(record) < size and not record.strip(_BLANK):
            return
        if name == "dup" and not index and len(record) == size:
            stated = record[_SETTINGS + 2 : _SETTINGS + 5].strip(_BLANK)
            if stated.isdecimal() and int(stated):
                first = int(stated)
            elif stated.strip("0"):
                span = BoardPlace(name, 1, byte=_SETTINGS + 3).span()
                yield file_error(Problem("syntax", Message("errors/machines.no_first_board"), span))
        place = BoardPlace(name, first + index, byte=index * size + 1)
        try:
            if len(record) < size:
                raise Unreadable(Message("errors/machines.cut", size=len(record), whole=size))
            hands, faults = read(record), 0
        except Unreadable as fault:
            faults += 1
            why = (
                fault.message if faults < _MOST_FAULTS else Message("errors/machines.gave_up", boards=faults)
            )
            yield board(place._replace(byte=index * size + fault.offset + 1), game, not index, fault=why)
            if faults == _MOST_FAULTS:
                return
        else:
            yield board(place, game, not index, hands)


split_bri = partial(_split, "bri", _numbered)
split_dge = partial(_split, "dge", _lettered)
split_dup = partial(_split, "dup", _both)


def _numbers(deal: Deal) -> str:
    return "".join(_CODES[card] for mask in masks(deal)[:3] for card in cards_in(mask))


def _letters(deal: Deal) -> str:
    hands = (zip(_SUITS, holdings(Hand(mask)), strict=True) for mask in masks(deal))
    return "".join(suit + ranks for hand in hands for suit, ranks in hand)


def write_bri(deals: Iterable[Deal], losses: Losses) -> Iterator[str]:
    return (_numbers(deal) + " " * 32 + "\0" * 18 for deal in deals)


def write_dge(deals: Iterable[Deal], losses: Losses) -> Iterator[str]:
    return (_letters(deal) + "\0" * 60 for deal in deals)


def write_dup(deals: Iterable[Deal], losses: Losses) -> Iterator[str]:
    boards = list(deals)
    for deal in boards:
        yield f"{_numbers(deal)}{_letters(deal)}YN{boards[0].number:<3}0 {boards[-1].number:<3}"
