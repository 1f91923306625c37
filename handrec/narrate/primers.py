"""What a newcomer is told before a kind of decision: what it is, and what to think about."""

from typing import NamedTuple

from handrec.model.words import Message


class Primer(NamedTuple):
    name: str  # the same whenever this kind of decision comes round
    chapter: str  # where the rules page says more
    what: Message  # it opens with its own heading
    advice: Message
