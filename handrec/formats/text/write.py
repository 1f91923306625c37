"""Write records as text, in one style."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from handrec.formats.chunks import Losses
from handrec.formats.logs import is_whole_number
from handrec.formats.text.escapes import coded, escape_json, escape_line, escape_note, hide_openers
from handrec.formats.text.marks import WORDED
from handrec.model.cards import CODES, NOTRUMP, STRAIN_NAMES, SYMBOLS, Hand, holdings
from handrec.model.record import NO_HEAD, TOP, Deal, Figure, Head, Listed, Mark, Spot
from handrec.model.seating import SEAT_NAMES, SEATS, SIDES, VULNERABILITIES
from handrec.model.spelling.contracts import result_words
from handrec.model.spelling.figures import bid_words, figure_words

_BRACES = {"note": "{", "question": "{?", "explanation": "{=", "comment": "{#"}

# What would end a pair's name, or begin the next.
_WITHIN_A_PAIR = re.compile(r"[,;=]|(?<!\S)(?:n(?=(?:orth)?\W?s)|e(?=(?:ast)?\W?w))", re.IGNORECASE)


def mark_words(mark: Mark, part: str) -> str:
    if mark.kind in _BRACES:
        text = escape_note(mark.text)
        if mark.kind == "question":
            text += "" if mark.answer is None else f" =\0{escape_note(mark.answer)}"
            text = text.replace("=>", "=" + coded(">")).replace("\0", ">")
        return hide_openers(f"{_BRACES[mark.kind]}{text} }}")
    if mark.kind == "taken-back":
        return f"({mark.text})" if mark.seat is None else f"({SEATS[mark.seat]}: {mark.text})"
    accepted = "^I" if part == "auction" else "^L"
    return {"alert": "!", "nag": f"${mark.text}", "awaited": "+", "accepted": accepted}[mark.kind]


class MarkedLines:
    """The lines of one section, each with the marks that hang on it."""

    def __init__(self, marks: Iterable[Mark]) -> None:
        self.lines: list[str] = []
        self.before: dict[Spot, list[Mark]] = defaultdict(list)
        self.after: dict[Spot, list[Mark]] = defaultdict(list)
        # A mark such as a card taken back can only stand among moves, even where none was recorded.
        self.homeless: dict[str, list[Mark]] = defaultdict(list)
        for mark in marks:
            home = mark.text if mark.kind == "awaited" else "play"
            at_home = ("auction", "play") if mark.kind in ("alert", "nag", "accepted") else (home,)
            if mark.kind in WORDED or mark.spot[0] in at_home:
                (self.before if mark.before else self.after)[mark.spot].append(mark)
            else:
                self.homeless[home].append(mark)

    def put(self, spot: Spot, text: str | None, *, inline: bool = False) -> None:
        self.lines += [mark_words(mark, spot[0]) for mark in self.before.get(spot, ())]
        if text is not None:
            self.lines.append(text.rstrip())
        self._close(spot[0], self.after.get(spot, ()), inline)

    def _close(self, part: str, marks: Sequence[Mark], inline: bool) -> None:
        """End a line with its marks. A comment, and whatever follows one, takes a line of its own."""
        last_inline = max((at for at, mark in enumerate(marks) if mark.kind not in WORDED), default=-1)
        for at, mark in enumerate(marks):
            if at > last_inline and mark.kind == "comment" and escape_line(mark.text) == mark.text:
                self.lines.append(f"# {mark.text}".rstrip())
                inline = False
            elif inline:
                self.lines[-1] += _glued(mark, part)
            else:
                self.lines.append(mark_words(mark, part))

    def moves(self, key: str, part: str, first: int, moves: Sequence[str], joint: str = " ") -> None:
        line = " ".join([key, *(mark_words(mark, part) for mark in self.homeless.pop(part, ()))])
        for index, move in enumerate(moves, first):
            line += joint if index > first else " "
            line += (
                "".join(mark_words(mark, part) + " " for mark in self.before.get((part, index), ())) + move
            )
            if index < first + len(moves) - 1:
                line += "".join(_glued(mark, part) for mark in self.after.get((part, index), ()))
        self.lines.append(line)
        self._close(part, self.after.get((part, first + len(moves) - 1), ()), True)


def _glued(mark: Mark, part: str) -> str:
    return ("" if mark.kind == "alert" else " ") + mark_words(mark, part)


def write(deals: Iterable[Deal], losses: Losses | None = None) -> Iterator[str]:
    head = None
    for deal in deals:
        blocks = []
        opens = head is None or deal.opens_record or deal.head != head
        if opens:
            lines = _SectionWriter(deal.head.marks).head(deal.head)
            blocks.append(lines if head is None else ["record:", *lines])
        if deal.match and (deal.opens_match or opens):
            blocks.append(_SectionWriter(deal.match.marks).head(deal.match, f"match:{_titled(deal.match)}"))
        blocks.append(
            _SectionWriter(deal.marks).deal(deal, None if opens and _needs_no_opener(deal) else _opener(deal))
        )
        blocks += [
            _SectionWriter(each.marks).deal(each, f"variation:{_titled(each.own)}")
            for each in deal.variations
        ]
        text = "\n".join("".join(f"{line}\n" for line in block) for block in blocks)
        yield text if head is None else f"\n{text}"
        head = deal.head


def _needs_no_opener(deal: Deal) -> bool:
    if deal.label or deal.running or deal.match or deal.own != NO_HEAD:
        return False
    return all(mark.spot != TOP for mark in deal.marks) and bool(_SectionWriter(()).deal(deal, None))


def _titled(head: Head) -> str:
    return f" {escape_line(head.title)}" if head.title else ""


def _opener(deal: Deal) -> str:
    opener = "deal" if deal.running else "board"
    if deal.label:
        wordy = deal.label[0] in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        label = _bare(deal.label)
        opener += " " + (label if wordy else "".join(coded(c) if c.isspace() else c for c in label))
    title = _titled(deal.own)
    if not deal.label and title.strip().isdecimal():
        title = " " + coded(title[1]) + title[2:]  # or it would read as the label
    return f"{opener}:{title}" if title else opener


def hand_words(hand: Hand) -> str:
    groups = holdings(hand)
    suits = [symbol + (ranks or "-") for symbol, ranks in zip(SYMBOLS, groups, strict=False)]
    return " ".join(suits + [f"{joker}J" for joker in "".join(groups[4:])])


def _listed_words(listed: Listed) -> str:
    by = "" if listed.declarer is None else f" by {SEAT_NAMES[listed.declarer]}"
    return listed.contract.words + by + (f", {result_words(listed.result)}" if listed.result else "")


def _id_words(value: str | int) -> str:
    if isinstance(value, str) and is_whole_number(value):
        return coded(value[0]) + value[1:]  # or it would read as a number
    return escape_line(str(value))


def _pairs_words(pairs: Sequence[str | None]) -> str:
    def words(pair: str) -> str:
        return _WITHIN_A_PAIR.sub(lambda found: coded(found[0]), _bare(pair))

    return ", ".join(f"{side} {words(pair)}" for side, pair in zip(SIDES, pairs, strict=True) if pair)


class _SectionWriter(MarkedLines):
    """A head, a deal or a variation, with its lines in their one order."""

    def head(self, head: Head, opener: str | None = None) -> list[str]:
        self.put(TOP, opener)
        self.put(("game", 0), head.game and f"game: {head.game}")
        if head.title is not None and not opener:
            self.put(("title", 0), f"title: {escape_line(head.title)}")
        if head.id is not None:
            self.put(("id", 0), f"id: {_id_words(head.id)}")
        for key in ("event", "site", "date"):
            if (text := getattr(head, key)) is not None:
                self.put((key, 0), f"{key}: {escape_line(text)}")
        for seat, name in enumerate(head.players):
            if name is not None:
                self.put(("players", seat), f"player {SEATS[seat]}: {escape_line(name)}")
        for side, name in enumerate(head.teams):
            if name is not None:
                self.put(("teams", side), f"team {SIDES[side]}: {escape_line(name)}")
        if any(head.pairs):
            self.value("pairs", _pairs_words(head.pairs))
        self._system(head.system)
        for index, tag in enumerate(head.tags):
            name = escape_line(tag.name, ":").replace("\\{", coded("{"))
            rows = "".join(f"\n| {escape_line(row)}" for row in tag.rows)
            self.put(("tags", index), f"tag {name}: {escape_line(tag.value)}".rstrip() + rows)
        if head.meta is not None:
            self.put(("meta", 0), f"meta: {escape_json(head.meta)}")
        if head.rules is not None:
            self.put(("rules", 0), f"rules: {_bare(head.rules)}")
        for index, (name, value) in enumerate(head.options):
            self.put(("options", index), f"option {_bare(name)}: {_bare(value)}")
        self.figures("start", head.start)
        return self.lines

    def _system(self, names: Sequence[str | None]) -> None:
        keys = ["system"] if len(set(names)) == 1 else [f"system {side}" for side in SIDES]
        lines = [f"{key}: {_bare(name)}" for key, name in zip(keys, names, strict=False) if name]
        if lines:
            self.put(("system", 0), "\n".join(lines), inline=True)

    def figures(self, key: str, figures: Sequence[Figure]) -> None:
        if figures:
            self.put((key, 0), f"{key}: {', '.join(map(figure_words, figures))}", inline=True)

    def value(self, key: str, words: object) -> None:
        if words is not None:
            self.put((key, 0), f"{key}: {words}", inline=True)

    def deal(self, deal: Deal, opener: str | None) -> list[str]:
        if opener:
            self.head(deal.own, opener)
        self.value("dealer", None if deal.dealer is None else SEATS[deal.dealer])
        self.value("vul", None if deal.vul is None else VULNERABILITIES[deal.vul])
        self.value("excerpt", "yes" if deal.excerpt else None)
        if deal.ending:
            self.value("ending", "" if deal.on_lead is None else f"{SEATS[deal.on_lead]} to lead")
        if deal.trumps is not None:
            self.value("trumps", "none" if deal.trumps == NOTRUMP else STRAIN_NAMES[deal.trumps])
        for seat, hand in enumerate(deal.hands):
            if hand or ("hands", seat) in self.after:
                self.put(("hands", seat), f"{SEATS[seat]}: {hand_words(hand) if hand else '?'}")
        self._opening(deal)
        self._play(deal)
        for index, revoke in enumerate(deal.revokes):
            self.put(("revokes", index), f"revoke: trick {revoke.trick} by {SEATS[revoke.seat]}", inline=True)
        self.value("claim", deal.claim)
        self.value("result", deal.result and result_words(deal.result))
        self.figures("tricks", deal.tricks)
        self.value("listed", deal.listed and _listed_words(deal.listed))
        self.figures("adjust", deal.adjust)
        self.figures("score", deal.score)
        self.figures("total", deal.total)
        self.value("expect", deal.expect)
        return self.lines

    def _opening(self, deal: Deal) -> None:
        if deal.bids:
            self.moves(
                "bids:", "bids", 0, [f"{b.who or ''} {bid_words(b)}".lstrip() for b in deal.bids], ", "
            )
        for index, given in enumerate(deal.passed):
            cards = " ".join(CODES[card] for card in given.cards)
            self.put(("passed", index), f"passed {SEATS[given.seat]}: {cards}", inline=True)
        said = 0
        for count in deal.points:
            self.moves("points:", "points", said, list(map(figure_words, count)), ", ")
            said += len(count)
        key = "auction:" if deal.first_caller is None else f"auction: {SEATS[deal.first_caller]}:"
        if deal.auction:
            self.moves(key, "auction", 0, deal.auction)
        elif "auction" in self.homeless or deal.first_caller is not None:
            self.moves(key, "auction", 0, ())
        self._contract(deal)

    def _contract(self, deal: Deal) -> None:
        by = "" if deal.declarer is None else f" by {SEAT_NAMES[deal.declarer]}"
        if by and deal.swapped:
            by += " (swapped)"
        if deal.contract and deal.contract.played and ("declarer", 0) not in self.after:
            self.value("contract", deal.contract.words + by)
        else:
            self.value("contract", deal.contract and deal.contract.words)
            self.value("declarer", None if deal.declarer is None else SEATS[deal.declarer])

    def _play(self, deal: Deal) -> None:
        codes = [CODES[card] for card in deal.play]
        if len(codes) == 1 and deal.leaders[0] is None and deal.first_trick == 1 and not deal.winners:
            self.moves("lead:", "play", 0, codes)
        elif codes:
            self.lines.append("play:")
            for index, seat in enumerate(deal.seats):
                if seat is not None and index % deal.trick_size:
                    codes[index] = f"{SEATS[seat]}: {codes[index]}"
            for trick, winner in enumerate(deal.winners):
                if winner is not None:
                    codes[min(len(codes), (trick + 1) * deal.trick_size) - 1] += f" won by {SEATS[winner]}"
            for trick, leader in enumerate(deal.leaders):
                key = f"{deal.first_trick + trick}." + ("" if leader is None else f" {SEATS[leader]}:")
                first = trick * deal.trick_size
                self.moves(key, "play", first, codes[first : first + deal.trick_size])
        elif marks := self.homeless.get("play"):
            self.lines += ["play:", " ".join(mark_words(mark, "play") for mark in marks)]


def _bare(text: str) -> str:
    """Text for a line where `#` begins a comment and a brace takes no escape."""
    return escape_line(text, ":#").replace("\\{", coded("{")).replace("\\}", coded("}"))
