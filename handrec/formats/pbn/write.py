"""Write PBN in the standard's export form. The deals come filled in with what the replay found."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from handrec.calls import ALL_PASS, PASS
from handrec.cards import CODES, NO_SMALL, SEAT_NAMES, SEATS, STRAINS, dotted
from handrec.formats.chunks import Losses
from handrec.formats.pbn.layout import SPOTS
from handrec.formats.pbn.ptn import is_other_game
from handrec.formats.pbn.sections import ALERT_NOTE
from handrec.formats.pbn.tokens import ITEM
from handrec.record import TOP, Deal, Head, Mark, Spot, Tag
from handrec.spelling.contracts import result_words
from handrec.spelling.figures import figure_words
from handrec.tables import cells_of, is_table

HEADER = ("% PBN 2.1", "% EXPORT", "%Content-type: text/x-pbn; charset=UTF-8")
LONGEST_LINE = 250
MAX_NOTES = 32
_RESERVED = {name.lower() for name in (*SPOTS, "Note") if name not in ("Result", "Score")}
_CALLS = {PASS: "Pass"}


def write(deals: Iterable[Deal], losses: Losses) -> Iterator[str]:
    lines = list(HEADER)
    for position, deal in enumerate(deals, 1):
        lines += _Game(deal, losses).lines(position)
        yield "".join(f"{line}\n" for line in lines).replace("\n", "\r\n")
        lines = [""]


class _Game:
    def __init__(self, deal: Deal, losses: Losses) -> None:
        self.deal, self.losses = deal, losses
        self.details: Head = deal.details()
        self.marks: dict[Spot, list[Mark]] = defaultdict(list)
        for mark in deal.marks:
            self.marks[mark.spot].append(mark)
        self.awaited = {mark.text for mark in deal.marks if mark.kind == "awaited"}

    def tag(self, name: str, value: str, *spots: Spot) -> list[str]:
        plain = re.sub(r"[\x00-\x1f]", " ", value)
        if plain == "#" or plain.startswith("##"):
            plain = " " + plain  # or it would stand for an earlier game's value
        self.losses.note(
            "line ends, tabs or a leading # in a tag's value (a space is written)", plain != value
        )
        return [f"[{name} {_quoted(plain)}]", *(line for spot in spots for line in self.comments(spot))]

    def comments(self, spot: Spot) -> list[str]:
        return list(filter(None, map(self.comment, self.marks.pop(spot, ()))))

    def comment(self, mark: Mark) -> str | None:
        if mark.kind not in ("note", "question", "explanation", "comment"):
            return None
        text = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", mark.text).expandtabs()
        if mark.kind == "comment" and "\n" not in text and len(text) < LONGEST_LINE:
            return text if text.startswith("%") else f"; {text}".rstrip()
        if mark.answer:
            text += f" (Answer: {mark.answer})"
        self.losses.note("that a note is a question (it is written as a comment)", mark.kind == "question")
        self.losses.note("the `}` inside a note (a `)` is written)", "}" in text)
        text = "\n".join(map(_wrapped, text.replace("}", ")").split("\n")))
        text = re.sub(r'\n(?=\[\w++ ?")', "\n ", text)  # so that no reader takes the line for a tag
        return "{" + "\n" * text[:1].isspace() + text + "}"

    def lines(self, position: int) -> list[str]:
        deal, details = self.deal, self.details
        plain, tables = self.other_tags()
        lines = [text for mark in deal.head_marks() if (text := self.comment(mark))]
        lines += self.comments(TOP)
        for name in ("Event", "Site", "Date"):
            lines += self.tag(name, getattr(details, name.lower()) or "?", (name.lower(), 0))
        # Other programs want a number, but one would imply any dealer or vulnerability that is not known.
        lines += self.tag("Board", deal.label or ("?" if None in (deal.dealer, deal.vul) else str(position)))
        for seat in (3, 0, 1, 2):
            lines += self.tag(SEAT_NAMES[seat], details.players[seat] or "?", ("players", seat))
        lines += self.tag("Dealer", "?" if deal.dealer is None else SEATS[deal.dealer], ("dealer", 0))
        lines += self.tag(
            "Vulnerable", "?" if deal.vul is None else ("None", "NS", "EW", "All")[deal.vul], ("vul", 0)
        )
        lines += self.tag("Deal", self.hands(), ("ending", 0), *(("hands", seat) for seat in range(4)))
        lines += plain.pop("Scoring", self.tag("Scoring", "?"))
        lines += self.contract(plain.pop("Result", None))
        if deal.score:
            plain["Score"] = self.tag("Score", " ".join(map(figure_words, deal.score)), ("score", 0))
        sections = self.auction() + self.play()
        lines += [text for spot in list(self.marks) for text in self.comments(spot)]
        lines += [line for name in sorted(plain, key=str.lower) for line in plain[name]]
        return lines + sections + [line for name in sorted(tables, key=str.lower) for line in tables[name]]

    def other_tags(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        deal = self.deal
        plain: dict[str, list[str]] = {}
        tables: dict[str, list[str]] = {}
        title = self.details.title or (deal.match and deal.match.title) or deal.head.title
        if title:
            plain["Title"] = self.tag("Title", title)
        for index, tag in enumerate(self.details.tags):
            name = _tag_name(tag)
            if (
                name in plain
                or name in tables
                or name.lower() in _RESERVED
                or is_other_game({name: tag.value})
            ):
                self.losses.note(f"the tag {tag.name}, whose name is taken", tag.name != "Vulnerable")
                continue
            self.losses.note(f"the name of the tag {tag.name} (it is written as {name})", name != tag.name)
            lines = self.tag(name, tag.value, ("tags", index)) + list(filter(None, map(self.row, tag.rows)))
            (tables if is_table(name) else plain)[name] = lines
        return plain, tables

    def row(self, text: str) -> str:
        """A line of a table. What would open a tag or a comment there is put in quotes."""
        line = re.sub(r"[\x00-\x1f]", " ", text.expandtabs()).strip()
        if all(item[0][0] == '"' for item in ITEM.finditer(line)):
            return line
        return " ".join(
            cell if re.fullmatch(r'[^\s\[{;%"]+', cell) else _quoted(cell) for cell in cells_of(line)
        )

    def hands(self) -> str:
        hands, first = self.deal.hands, self.deal.dealer or 0
        self.losses.note(
            "hands with x for a small card", any(hand and hand.small != NO_SMALL for hand in hands)
        )
        written = [
            dotted(hand) if hand and hand.small == NO_SMALL else "-" for hand in hands[first:] + hands[:first]
        ]
        return f"{SEATS[first]}:{' '.join(written)}"

    def contract(self, kept_result: list[str] | None) -> list[str]:
        deal = self.deal
        passed = deal.contract is not None and not deal.contract.played
        blank = "" if passed else "?"
        declarer = blank if deal.declarer is None else "^" * deal.swapped + SEATS[deal.declarer]
        if deal.contract:
            contract = "Pass" if passed else deal.contract.code
        else:
            contract = "?" if deal.trumps is None else STRAINS[deal.trumps]
        result = blank if deal.claim is None else str(deal.claim)
        if deal.result:
            result = "^" * deal.result.agreed + result_words(deal.result._replace(agreed=False))
        # Commentary on a board with no result still belongs below the Result tag, where viewers look for it.
        early = [("contract", 0)] * (result != blank)
        lines = self.tag("Declarer", declarer, ("declarer", 0)) + self.tag(
            "Contract", contract, ("trumps", 0), *early
        )
        if kept_result and result == blank:
            return lines + kept_result
        return lines + self.tag("Result", result, ("contract", 0), ("claim", 0), ("result", 0))

    def annotated(self, spot: Spot, move: str, notes: list[str]) -> str:
        """A move with its marks, and the space or line end after them."""
        marks = self.marks.pop(spot, [])
        if any(mark.kind == "accepted" for mark in marks):
            move = ("^I " if spot[0] == "auction" else "^L ") + move
        alerted = any(mark.kind == "alert" for mark in marks)
        explained = [mark for mark in marks if mark.kind == "explanation"][:1]
        text = " ".join(explained[0].text.split()) if explained else ALERT_NOTE if alerted else None
        self.losses.note("the alert on a call that is also explained", alerted and explained)
        if text is not None and len(text) < LONGEST_LINE - 20 and (text in notes or len(notes) < MAX_NOTES):
            notes += [text] * (text not in notes)
            move += f" ={notes.index(text) + 1}="
            marks = [mark for mark in marks if mark not in explained]
        move += "".join(f" ${nag}" for nag in sorted(int(mark.text) for mark in marks if mark.kind == "nag"))
        comments = list(filter(None, map(self.comment, marks)))
        return "\n".join([move, *comments, ""]) if comments else move + " "

    def section(self, name: str, seat: int, moves: list[str], notes: list[str], end: str) -> list[str]:
        rows = ["".join(moves[at : at + 4]).rstrip() for at in range(0, len(moves), 4)]
        lines = self.tag(name, SEATS[seat]) + rows + [end] * bool(end)
        return lines + [self.tag("Note", f"{number}:{text}")[0] for number, text in enumerate(notes, 1)]

    def auction(self) -> list[str]:
        deal, notes = self.deal, list[str]()
        if not deal.auction and "auction" not in self.awaited:
            return []
        first = deal.dealer if deal.first_caller is None else deal.first_caller
        calls = [
            self.annotated(("auction", at), _CALLS.get(call, call), notes)
            for at, call in enumerate(deal.auction)
        ]
        over = deal.auction[-1:] == (ALL_PASS,) or (len(calls) > 3 and deal.auction[-3:] == (PASS,) * 3)
        lines = self.section(
            "Auction", first or 0, calls, notes, "+" if "auction" in self.awaited else "" if over else "*"
        )
        return lines if first is not None else ['[Auction "?"]', *lines[1:]]

    def play(self) -> list[str]:
        deal, notes = self.deal, list[str]()
        leaders = [leader for leader in deal.leaders if leader is not None]
        first = leaders[0] if leaders else deal.on_lead
        if deal.declarer is not None and (
            first is None or any(m.kind == "accepted" for m in self.marks["play", 0])
        ):
            first = (deal.declarer + 1) & 3
        if first is None or len(leaders) < len(deal.leaders):
            self.losses.note("play whose leaders are not known", deal.play)
            return []
        if not (deal.play or deal.ending or "play" in self.awaited):
            return []
        cells, revokes = ["- "] * (4 * len(leaders)), set(deal.revokes)
        for index, card in enumerate(deal.play):
            trick, seat = index >> 2, (leaders[index >> 2] + index) & 3
            self.losses.note("the suit of a small card that is not known", 54 <= card < 58)
            revoked = (trick + deal.first_trick, seat) in revokes
            move = self.annotated(
                ("play", index), "^R " * revoked + (CODES[card] if card < 54 else "-"), notes
            )
            cells[4 * trick + (seat - first) % 4] = move
        end = "" if len(deal.play) == 52 else "*"
        if "play" in self.awaited:
            end = "" if len(deal.play) & 3 else "+"
            if not end:
                cells[len(cells) - 4 + (leaders[-1] + len(deal.play) - first) % 4] = "+ "
        return self.section("Play", first, cells, notes, end)


def _tag_name(tag: Tag) -> str:
    name = re.sub(r"\W", "_", tag.name, flags=re.ASCII)
    return name[0].upper() + name[1:] if name[:1].isalpha() else "X" + name


def _wrapped(line: str) -> str:
    """A line that is too long is broken between words."""
    if len(line) < LONGEST_LINE:
        return line
    return "\n".join(part.strip() for part in re.findall(r"\S.{0,77}(?!\S)|\S{1,240}", line))


def _quoted(text: str) -> str:
    return '"' + re.sub(r'\\(?=[\\"]|$)|"', r"\\\g<0>", text) + '"'
