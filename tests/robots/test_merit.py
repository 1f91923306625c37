"""What the quick robot's features come to."""

from handrec.robots.cardplay.merit import PATTERNS, merit, weights_by_situation


def row(own=0, in_favour=0, against=0):
    others = [0] * (PATTERNS - 1)
    return [own, in_favour, *others, against, *others]


def test_a_pattern_counts_only_while_its_sum_is_positive():
    weights = {"draws": row(own=1, in_favour=2), "costs a ruff": row(in_favour=-5), "risky": row(against=4)}
    assert merit({"draws": 1}, weights) == 3
    assert merit({"draws": 1, "costs a ruff": 1}, weights) == 1
    assert merit({"draws": 1, "risky": 0.5, "never fitted": 1}, weights) == 1


def test_every_situation_has_whole_rows_of_weights():
    doings = ("leads in notrump", "leads with trumps", "follows", "cannot follow")
    fitted = weights_by_situation()
    assert set(fitted) == {f"{who} {does}" for who in ("declarer", "defender") for does in doings}
    assert {len(each) for weights in fitted.values() for each in weights.values()} == {1 + 2 * PATTERNS}
    assert all("always" in weights for weights in fitted.values())
