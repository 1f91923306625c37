"""The themes, in an order in which they can be taught."""

from handrec.lessons.finesse import Finesse
from handrec.lessons.in_notrump import HoldUp, LongSuit, Promotion, TopTricks
from handrec.lessons.theme import Theme
from handrec.lessons.with_trumps import ChooseTrumps, DrawTrumps, RuffInDummy

THEMES: dict[str, Theme] = {
    theme.name: theme
    for theme in (
        TopTricks(),
        DrawTrumps(),
        Promotion(),
        LongSuit(),
        Finesse(),
        RuffInDummy(),
        HoldUp(),
        ChooseTrumps(),
    )
}
