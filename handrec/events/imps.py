"""International match points (Law 78)."""

from bisect import bisect_right

STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)


def imps(difference: int) -> int:
    steps = bisect_right(STEPS, abs(difference))
    return steps if difference > 0 else -steps
