"""The contract that the guidelines choose in Minibridge."""

from handrec.analysis.guidelines import Partnership
from handrec.games.minibridge.options import Options
from handrec.model.contracts import Contract


def advised_contracts(held: Partnership, options: Options) -> list[Contract]:
    """A contract in every strain, best first."""
    if "game" not in options.kinds:
        return [Contract("trumps", strain) for strain in held.strains("part-score")]
    kind = held.kind(slams="slam" in options.kinds)
    return [Contract(kind, strain) for strain in held.strains(kind)]
