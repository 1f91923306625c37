"""Tell a file's format by its content. The suffix breaks a tie."""

import re

from handrec.formats import foreign
from handrec.formats.fences import has_fence
from handrec.model.problems import Problem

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
}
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
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def sniff(start: str, suffix: str) -> str | None:
    """The name of the format, or None for something that handrec does not read."""
    start, hinted = start[:SAMPLE], SUFFIXES.get(suffix.lower())
    if foreign.by_content(start) or start.count("\0") > len(start) / 4:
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
    if not found and foreign.by_suffix(suffix):
        return None
    if len(_CONTROL.findall(start)) > len(start) / (10 if found else 50):
        return None
    if found == "text" and hinted == "yaml" and not _DEAL_LINE.search(bare):
        return "yaml"
    pasted = None if found or suffix.lower() in _NEVER_PASTED else _pasted(start)
    return found or pasted or hinted or "text"


def _pasted(start: str) -> str | None:
    """The formats that have no sign, and must be tried."""
    from handrec.formats import diagram, sheets

    return "csv" if sheets.looks_like_one(start) else "diagram" if diagram.looks_like_one(start) else None


def why_unread(start: str, suffix: str) -> Problem:
    """The problem with a file in which `sniff` finds no format."""
    start = start[:SAMPLE]
    return foreign.by_content(start) or foreign.by_suffix(suffix) or foreign.not_text(start)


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
