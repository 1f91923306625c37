"""What is done while the studio is idle."""

import subprocess
import sys

AFTER_THE_REHEARSAL = """
import sys
from handrec.model.words import own_words
from handrec.studio import rehearsal
from tests.studio.support import ask

def loaded():
    templates = {name for _, name in own_words().environment.cache}
    return templates | {name for name in sys.modules if "handrec" in name}

rehearsal.warm_up()
assert not [step for step in rehearsal.steps() if step.startswith('{"error"')]
before = loaded()
for game in ("spades", "minibridge", "bridge"):
    table = ask("play-deal", game=game, seat=2, seed=1)
    ask("play-rules", **table["state"])
    for _ in range(6):
        table = ask("play-move", **table["state"], move=ask("play-hint", **table["state"])["move"])
print(sorted(loaded() - before))
"""


def test_it_leaves_nothing_for_a_first_deal_hint_or_page_of_rules_to_load():
    ran = subprocess.run(
        [sys.executable, "-c", AFTER_THE_REHEARSAL], capture_output=True, text=True, check=False
    )
    assert (ran.stderr, ran.stdout) == ("", "[]\n")
