"""Turn one section of text into a head, or into a deal with its variations."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from handrec.formats.chunks import MAX_VARIATIONS, TOO_MANY_VARIATIONS, Entry
from handrec.formats.fields import Context, GatheredDeal
from handrec.formats.stream import Piece
from handrec.formats.text import keys
from handrec.formats.text.escapes import unescape
from handrec.formats.text.lines import SourceLine, read_lines
from handrec.formats.text.marks import WORDED
from handrec.formats.text.names import declared_in, names_for
from handrec.formats.text.openings import hide_early_keys, respell_opener
from handrec.formats.text.section import Section, SectionKind
from handrec.formats.text.source import TextSource
from handrec.model.problems import Problem, Unreadable
from handrec.model.record import HEAD_PARTS, NO_HEAD, TOP, Deal, Head, Mark, in_order
from handrec.model.spelling.words import parse_label
from handrec.model.words import Message

_OPENER = re.compile(r"([^\W\d]+)\s*#?([^:]*)(?::(.*))?")


class Parsed(NamedTuple):
    sections: list[Section]
    label: str | None
    problems: tuple[Problem, ...]


class _Reading(NamedTuple):
    lines: list[SourceLine]
    sections: list[Section]
    label: str | None
    fault: Unreadable | None


def _read(piece: Piece, kind: SectionKind, spelt: str) -> _Reading:
    """`spelt` is the piece's text as the grammar should see it, and is just as long."""
    lines, unclosed = read_lines(spelt)
    if spelt is not piece.text:
        for line in lines:
            if line.kind == "OTHER":
                line.text = piece.text[line.offset : line.offset + len(line.text)]
    sections = [Section(TextSource(piece.text, piece.line), kind)]
    label, fault = _take_lines(lines, sections)
    return _Reading(lines, sections, label, fault or _lead_fault(sections) or unclosed)


def _read_with_names(
    piece: Piece, kind: SectionKind, spelt: str, first: _Reading, above: Iterable[Head | None]
) -> _Reading:
    """Names are looked for only in a section that cannot be read without them, so others pay nothing."""
    main = first.sections[0]
    declared = declared_in([_own_head(main), *filter(None, above)])
    if not declared:
        return first
    names, prose = names_for(declared), set(main.prose)
    respelt, shared = names.respell(spelt, (line for line in first.lines if line not in prose))
    second = first if respelt == spelt else _read(piece, kind, respelt)
    fault = second.fault
    if shared and fault and respelt.find("\n", fault.offset, shared.offset) < 0:
        return second._replace(fault=shared)
    return second._replace(fault=fault and names.explain(fault, respelt))


def _parse(piece: Piece, kind: SectionKind, *above: Head | None) -> Parsed:
    """Only the first fault is reported, since later ones often follow from it."""
    spelt = hide_early_keys(piece.text) if kind == "record" else respell_opener(piece.text)
    reading = _read(piece, kind, spelt)
    if reading.fault and reading.fault.rule == "syntax":
        reading = _read_with_names(piece, kind, spelt, reading, above)
    _, sections, label, fault = reading
    if piece.fault:
        return Parsed(sections, label, (piece.fault,))
    if fault:
        span = sections[0].source.span(fault.offset, fault.length)
        return Parsed(sections, label, (Problem(fault.rule, fault.message, span),))
    return Parsed(sections, label, _swallowed_line(sections[0]) if kind == "deal" else ())


def _take_lines(lines: list[SourceLine], sections: list[Section]) -> tuple[str | None, Unreadable | None]:
    """Fill the section, and add one for each variation. Returns the label and the first fault."""
    section, label, fault = sections[0], None, None
    for line in lines:
        try:
            if line.kind == "OPENER":
                if line.text[0] in "dDbB" and section.takes_prose:
                    line.kind = "OTHER"  # "Deal of the week"
                else:
                    if line is not lines[1] or line.text[0] in "vV":
                        section = _open_variation(line, sections)
                    label = _read_opener(line, section) or label
            if fault:
                section.take_after_fault(line)
            else:
                section.take(line)
        except Unreadable as caught:
            fault = fault or caught
            if caught.rule == "limit":
                break
    return label, fault


def _lead_fault(sections: list[Section]) -> Unreadable | None:
    return next(filter(None, [section.play.lead_fault() for section in sections]), None)


def _swallowed_line(section: Section) -> tuple[Problem, ...]:
    """`board 1 dealer: N` is a label and a title, which is seldom what was meant."""
    opener = section.source.lines.get(TOP) if "title" in section.head else None
    found = opener and keys.fact_in_opener(opener.text)
    if not opener or not found:
        return ()
    message = Message("errors/lines.swallowed", text=found[0])
    span = section.source.span(opener.offset + found.start(), len(found[0].rstrip()))
    return (Problem("quirk", message, span, "warning"),)


def _open_variation(line: SourceLine, sections: list[Section]) -> Section:
    first = sections[0]
    if line.text[0] not in "vV":
        raise Unreadable(Message("errors/lines.opens_no_deal"), line.offset, len(line.text))
    if first.kind != "deal" and not first.has_deal:
        raise Unreadable(Message("errors/lines.early_variation"), line.offset, len(line.text))
    if len(sections) > MAX_VARIATIONS:
        raise Unreadable(TOO_MANY_VARIATIONS, line.offset, len(line.text), "limit")
    sections.append(Section(TextSource(first.source.text, first.source.first_line), "variation", first))
    return sections[-1]


def _read_opener(line: SourceLine, section: Section) -> str | None:
    found = _OPENER.match(line.text)
    assert found  # the grammar has seen to it
    label, title = found[2].strip(), (found[3] or "").strip()
    if section.kind == "deal" and not label and title.isdecimal():
        label, title = title, ""  # `board: 3`
    if title:
        section.head["title"] = unescape(title)
    try:
        return parse_label(unescape(label)) or None
    except Unreadable as fault:
        raise Unreadable(fault.message, line.offset, len(line.text), fault.rule) from None


def _deal(
    section: Section,
    marks: list[Mark],
    own: Head,
    context: Context,
    label: str | None = None,
    variations: Sequence[Section] = (),
) -> Deal:
    facts = section.deal_fields()
    return Deal(
        own=own,
        label=label,
        marks=in_order(mark for mark in marks if _has_its_move(mark, facts)) if marks else (),
        variations=tuple(map(_variation, variations)),
        source=section.source,
        **context,
        **facts,
    )


def _has_its_move(mark: Mark, facts: GatheredDeal) -> bool:
    """A line with a fault leaves no moves, and so must leave no marks on them."""
    part, index = mark.spot
    moves = {
        "points": sum(map(len, facts["points"])),
        "bids": len(facts.get("bids", ())),
        "auction": len(facts.get("auction", ())),
        "play": len(facts["play"]),
    }
    return part not in moves or index < moves[part]


def _own_head(section: Section) -> Head:
    fields = section.head_fields()
    return Head(source=section.source, **fields) if fields else NO_HEAD


def _variation(section: Section) -> Deal:
    return _deal(section, section.keeper.finish(), _own_head(section), {})


def read_deal(piece: Piece, context: Context) -> list[Entry]:
    (main, *variations), label, problems = _parse(piece, "deal", context.get("match"), context.get("head"))
    return [Entry(_deal(main, main.keeper.finish(), _own_head(main), context, label, variations), problems)]


class ParsedHead(NamedTuple):
    head: Head
    deal: Deal | None  # a record of one deal needs no line to open it
    problems: tuple[Problem, ...]


def read_head(
    piece: Piece, kind: SectionKind, game: str | None = None, above: Head | None = None
) -> ParsedHead:
    """The head of a record, or of a match with its record's `above` it."""
    parsed = _parse(piece, kind, above)
    main = parsed.sections[0]
    marks, fields = main.keeper.finish(), main.head_fields()
    if main.prose:
        marks.insert(0, Mark("note", TOP, _prose(piece.text, main.prose)))
    if kind == "record":
        fields.setdefault("game", game)
    head = Head(marks=in_order(filter(_is_of_head, marks)), source=main.source, **fields)
    if not main.has_deal:
        return ParsedHead(head, None, parsed.problems)
    marks = [mark for mark in marks if not _is_of_head(mark)]
    deal = _deal(main, marks, NO_HEAD, {"head": head, "opens_record": True}, None, parsed.sections[1:])
    return ParsedHead(head, deal, parsed.problems)


def _is_of_head(mark: Mark) -> bool:
    return mark.spot[0] in HEAD_PARTS and mark.kind in WORDED


def _prose(text: str, lines: list[SourceLine]) -> str:
    """The lines of prose as one note, with their paragraph breaks."""
    parts, end = [], lines[0].offset
    for line in lines:
        parts += ["\n" * min(2, text.count("\n", end, line.offset)) or " ", line.text.rstrip()]
        end = line.offset + len(line.text)
    return unescape("".join(parts).strip(), line=False)
