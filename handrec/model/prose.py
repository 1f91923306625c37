"""The text of a page that speaks of one deal."""

from typing import NamedTuple

UNREAD = "\ufffc"  # it stands for each character of code, or of a comment
MARKUP = "\u2060"  # and this for each of a tag or a link's address, which a reader does not see


class Prose(NamedTuple):
    first: int  # the number of its first line
    text: str
    plain: str  # as long as the text, line for line, with only what is to be read
