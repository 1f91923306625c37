"""`convert --analyse` leaves no old analysis that contradicts the new."""

import handrec
from handrec.commands.optimum import with_optimum
from tests.formats.test_pbn_scores import DEAL
from tests.support import needs_solver


def test_old_tags_are_corrected_or_dropped():
    needs_solver()
    names = ("ParScore", "OptimumScore", "ParContract", "Minimax", "DoubleDummyTricks", "Ability", "Partner")
    text = f'[Board "1"]\n{DEAL}' + "".join(f'[{name} "old"]\n' for name in names) + "{ on partner }\n"
    warnings = []
    [deal] = with_optimum(handrec.parse(text).deals, warnings)
    tags = {tag.name: tag.value for tag in deal.own.tags}
    assert [name for name in tags if tags[name] == "old"] == ["Partner"]
    assert (tags["OptimumScore"], tags["ParContract"], tags["Minimax"]) == ("NS 420", "NS 4S=", "4SS420")
    assert (tags["DoubleDummyTricks"][1], tags["Ability"][3]) == ("a", "A")
    assert ["ParScore" in str(warning) for warning in warnings] == [True]
    assert deal.own.tags[deal.marks[0].spot[1]].name == "Partner"
