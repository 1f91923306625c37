"""Whether `--game` and `--rules` bore on any deal, so that neither is passed over in silence."""

from collections.abc import Iterable

from handrec.engine.outcome import Outcome
from handrec.files.defaults import Defaults
from handrec.model.record import Head
from handrec.model.words import Message

Setup = tuple[str | None, str | None, tuple[tuple[str, str], ...]]  # a game, its preset and its options


def setup_of(head: Head) -> Setup:
    return head.game, head.rules, head.options


def setups_in(judged: Iterable[object]) -> set[Setup]:
    return {setup_of(each.deal.head) for each in judged if isinstance(each, Outcome)}


def idle_defaults(defaults: Defaults, setups: set[Setup]) -> list[Message]:
    """`setups` are those of all the deals that were read."""
    if not setups:
        return []
    if defaults.game != defaults.only_for and all(game != defaults.game for game, _, _ in setups):
        return [Message("unheeded.own_game")]
    asked = defaults.preset, defaults.options
    if any(asked) and all(setup[1:] != asked for setup in setups):
        return [Message("unheeded.own_rules")]
    return []
