"""Tell a file's format by its content, or say what to give in its place. The suffix breaks a tie."""

import re
from typing import NamedTuple

from handrec.formats.fences import has_fence
from handrec.model.problems import Problem
from handrec.model.words import Message

SUFFIXES = {
    ".hand": "text",
    ".txt": "text",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".yaml": "yaml",
    ".yml": "yaml",
    ".pbn": "pbn",
    ".ptn": "pbn",
    ".lin": "lin",
    ".md": "markdown",
    ".markdown": "markdown",
    ".csv": "csv",
    ".tsv": "csv",
    ".dlm": "dlm",
}
BINARY_SUFFIXES = {".xlsx": "xlsx", ".xlsm": "xlsx", ".dup": "dup", ".bri": "bri", ".dge": "dge"}
SAMPLE = 1 << 16
_NEVER_PASTED = set(SUFFIXES) - {".txt", ".hand"}

_LINE = r"^[^\S\n]*+"
_JSON = re.compile(r'\s*+(?:\[\s*+(?:[\[{]|\]\s*+\Z)|\{\s*+(?:"[^"\n]*+"\s*+:|\}\s*+\Z))')
_COMMENTS = re.compile(r"\A((?:\s*+[\[{](?=\s*+/))?)(?:\s*+(?:(?://|#).*+|/\*[\s\S]*?\*/))++")
_YAML = re.compile(rf"{_LINE}[-{{ ]*+[\"']?deals[\"']? ?:|\A\s*+\{{\s*+(?:format|game):", re.MULTILINE)
_OWN_YAML = re.compile(r"format: 1\ngame: ")
_NOTE = re.compile(r"\\.|\{(?:[^\\{}]++|\\[\s\S])*+\}|^[ \t]*+#.*+", re.MULTILINE)
_GAME_LINE = re.compile(rf"{_LINE}game[^\S\n]*+:[^,\n]*+$", re.IGNORECASE | re.MULTILINE)
_DEAL_LINE = re.compile(rf"{_LINE}(?:board|deal |play:|N:|bids:|contract:)", re.IGNORECASE | re.MULTILINE)
_ADDRESS = r"\s*+(?:https?://|www\.)"
_URL = re.compile(rf"{_ADDRESS}\S*?(?:[?&]lin=|handviewer)|(?:{_ADDRESS}.*+)++\s*+\Z", re.IGNORECASE)
_SIGNS = re.compile(
    rf"(?P<text>{_LINE}(?:game|format)[^\S\n]*+:)"
    rf'|(?P<pbn>{_LINE}(?:<PBN>)?\[\s{{0,40}}+[A-Z]\w*+\s{{0,40}}+"|^% ?P[BT]N\b)'
    r"|(?P<lin>(?<![^|\s])(?:md|qx|vg|pn)\||^(?:lin=)?(?:md|qx|vg|pn|st|dt)(?:%7C|\|))",
    re.IGNORECASE | re.MULTILINE,
)
_DLM = re.compile(r"\A\s*+\[Document\]|^Board \d\d=[a-p]{26}\d{3}$", re.IGNORECASE | re.MULTILINE)
_ONE_LINE = re.compile(rf"{_LINE}n\s++[\w.]++\s++e\s++\w*+\.[\w.]++\s++s\s", re.IGNORECASE | re.MULTILINE)
# Each is one whole board, so that a file whose first is damaged is known by a later one.
_MACHINE_SIGNS = {
    "dup": (156, rb"\d{78}(?:\x06[\x03-\x06\w]{67}|[ \0]{68}[YN\0])"),
    "bri": (128, rb"\d{78}[ \0]{50}"),
    "dge": (128, rb"(?:[\x03-\x06][AKQJT2-9]*+){16}"),
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


class Foreign(NamedTuple):
    message: Message
    sign: str  # how its text begins, with bytes that are not UTF-8 seen as Windows-1252
    suffixes: str = ""  # these count only if nothing in the file is a sign of a record


_PROLOG = r"\s*+(?:<[?!][^>]*+>\s*+)*?"
_USEBIO = rf"(?i){_PROLOG}<(?:!DOCTYPE\s++)?USEBIO\b"

# Where two signs fit, the first counts: an office file is a zip.
_FOREIGN = (
    Foreign(Message("errors/foreign.bridgemate"), r"\x00\x01\x00\x00Standard (?:Jet|ACE) DB", ".bws"),
    Foreign(
        Message("errors/foreign.rbn"),
        r"% ?RB[NX]\b|(?:[A-Z] .*+\n|\n){0,20}H [NESW]:[\w.]*+[:;]",
        ".rbn .rbx",
    ),
    Foreign(Message("errors/foreign.rtf"), r"\{\\rtf", ".rtf"),
    Foreign(Message("errors/foreign.pdf"), r"%PDF-", ".pdf"),
    Foreign(
        Message("errors/foreign.word"),
        r"(?s)PK\x03\x04.*?(?:word/[\w/]++\.xml|opendocument\.text)",
        ".doc .docx .odt .pages",
    ),
    Foreign(
        Message("errors/foreign.spreadsheet"),
        r"(?s)PK\x03\x04.*?(?:xl/workbook\.bin|opendocument\.spreadsheet)",
        ".xls .xlsb .ods .numbers",
    ),
    Foreign(Message("errors/foreign.office"), "ÐÏ\x11"),
    Foreign(Message("errors/foreign.zip"), r"PK\x03\x04|PK\x05\x06", ".zip"),
    Foreign(
        Message("errors/foreign.archive"),
        r"\x1f‹|BZh\d1AY|ý7zXZ|7z¼¯|Rar!\x1a",
        ".gz .bz2 .xz .7z .rar .tar .tgz",
    ),
    Foreign(
        Message("errors/foreign.image"),
        r"(?s)‰PNG|ÿØÿ|GIF8[79]a|RIFF.{1,4}WEBP|II\*\x00|MM\x00\*|\x00.{3}ftyp(?:hei|avif)",
        ".png .jpg .jpeg .gif .webp .bmp .tif .tiff .heic",
    ),
    Foreign(
        Message("errors/foreign.html"),
        # PBN may stand in a page, and a Markdown page may begin as one.
        rf"(?is){_PROLOG}<(?:!DOCTYPE )?html\b(?!.*?(?:\[(?:Board|Deal) \"|(?:```|~~~) ?handrec))",
        ".html .htm",
    ),
    Foreign(Message("errors/foreign.xml"), r"\s*+<\?xml\b(?![\s\S]*?\[(?:Board|Deal) \")", ".xml"),
)
_UTF_16 = r"(?:[ -~]\x00){4}"


def _foreign_by_content(start: str) -> Problem | None:
    """The problem with a file that begins as one of these formats does."""
    return _unsupported(next((each for each in _FOREIGN if re.match(each.sign, start)), None))


def _foreign_by_suffix(suffix: str) -> Problem | None:
    return _unsupported(next((each for each in _FOREIGN if suffix.lower() in each.suffixes.split()), None))


def _unsupported(found: Foreign | None) -> Problem | None:
    return Problem("unsupported", found.message) if found else None


def _not_text(start: str) -> Problem:
    """The problem with any other file that is full of control characters."""
    if not re.search(_UTF_16, start):
        return Problem("syntax", Message("errors/reading.binary"))
    encoding = "utf-16-be" if start.startswith("\0") else "utf-16-le"
    return Problem("syntax", Message("errors/reading.perhaps_utf_16", encoding=encoding))


def binary_format(start: bytes, suffix: str) -> str | None:
    """The name of a format that is not text, if the file is in one."""
    hinted = BINARY_SUFFIXES.get(suffix.lower())
    if start.startswith(b"PK\x03\x04"):
        is_workbook = hinted == "xlsx" or re.search(rb"xl/[\w/]++\.xml", start)
        return (
            "xlsx" if is_workbook and not re.search(rb"word/|xl/workbook\.bin|opendocument", start) else None
        )
    if not (hinted or start[:8].isdigit() or b"\0" in start or b"\x06" in start):
        return None
    for board in range(3):
        fit = [name for name, (size, sign) in _MACHINE_SIGNS.items() if re.match(sign, start[board * size :])]
        if fit:
            return hinted if hinted in fit else fit[0]
    text = start.decode("cp1252", "replace")
    if hinted and start.strip() and not _foreign_by_content(text) and not _SIGNS.search(text):
        return None if _DLM.search(text) or _pasted(text) else hinted
    return "bri" if re.match(rb"\d{78}", start) else None


def sniff(start: str, suffix: str) -> str | None:
    """The name of the format, or None for something that handrec does not read."""
    start, hinted = start[:SAMPLE], SUFFIXES.get(suffix.lower())
    if start.lstrip().startswith("<") and re.match(_USEBIO, start):
        return "usebio"
    if _foreign_by_content(start) or start.count("\0") > len(start) / 4:
        return None
    if hinted == "csv" and _pasted(start) == "csv":
        return "csv"  # whatever its title says
    start = start if hinted == "yaml" else _without_comments(start)
    bare = _NOTE.sub("", start)  # a note or a comment may quote any format
    first = _SIGNS.match(bare.lstrip())
    if _JSON.match(start) and not (hinted != "yaml" and _GAME_LINE.search(start)):
        return "yaml" if hinted == "yaml" else "jsonl" if _one_a_line(start, hinted) else "json"
    if _URL.match(start):
        return "lin"
    if _OWN_YAML.match(start) and "\ndeals:\n- " in start:
        return "yaml"
    if hinted == "markdown" or (not first and has_fence(bare)):
        return "markdown" if has_fence(start) or not first else sniff(start, "")
    return _by_signs(start, bare, suffix)


def _by_signs(start: str, bare: str, suffix: str) -> str | None:
    """The format of a text that its first characters do not give away. `bare` is without its notes."""
    sign, hinted = _SIGNS.search(bare), SUFFIXES.get(suffix.lower())
    found = sign.lastgroup if sign else None
    if found in (None, "text") and _YAML.search(start if hinted == "yaml" else bare):
        return hinted if hinted in ("json", "jsonl") and '"deals"' in start else "yaml"
    if not found and _foreign_by_suffix(suffix):
        return None
    if len(_CONTROL.findall(start)) > len(start) / (10 if found else 50):
        return None
    if found == "text" and hinted == "yaml" and not _DEAL_LINE.search(bare):
        return "yaml"
    if not found and _DLM.search(start):
        return "dlm"
    if not found and _ONE_LINE.search(bare):
        return "dealer"
    pasted = None if found or suffix.lower() in _NEVER_PASTED else _pasted(start)
    return found or pasted or hinted or "text"


def _pasted(start: str) -> str | None:
    """The formats that have no sign, and must be tried."""
    from handrec.formats import diagram, sheets

    return "csv" if sheets.looks_like_one(start) else "diagram" if diagram.looks_like_one(start) else None


def why_unread(start: str, suffix: str) -> Problem:
    """The problem with a file in which `sniff` finds no format."""
    start = start[:SAMPLE]
    return _foreign_by_content(start) or _foreign_by_suffix(suffix) or _not_text(start)


def _without_comments(start: str) -> str:
    """JSON has no comments, but only its own reader can say so."""
    bare = _COMMENTS.sub(r"\1", start, count=1)
    return bare if _JSON.match(bare) else start


def _one_a_line(start: str, hinted: str | None) -> bool:
    first, _, rest = start.lstrip().partition("\n")
    if not first.startswith("{") or len(first.strip()) < 2:
        return False
    if hinted == "jsonl" or (first.rstrip().endswith("}") and rest.lstrip().startswith("{")):
        return True
    return hinted != "json" and not rest.strip()
