"""`handrec snapshot`."""

from pathlib import Path
from typing import Annotated

import typer

from handrec.cli.console import complain, say, show_problems, warn, warn_if_given
from handrec.cli.options import (
    Encoding,
    GameName,
    HouseRules,
    PageFormat,
    Paths,
    Style,
    Templates,
    page_format,
    style_name,
)
from handrec.model.words import Message

LONGEST_LINE = 2000


def snapshot(
    paths: Paths,
    update: Annotated[bool, typer.Option("--update", help="Approve what the records show now.")] = False,
    style: Style = None,
    to: PageFormat = None,
    templates: Templates = None,
    game: GameName = None,
    rules: HouseRules = None,
    encoding: Encoding = None,
) -> None:
    """Compare example deals with what was approved. It keeps the facts, or with --style a write-up."""
    from handrec.batch.heeding import Setup, idle_defaults, setups_in
    from handrec.commands import rendering, snapshots
    from handrec.files.defaults import defaults_from
    from handrec.files.inputs import gather
    from handrec.pages.document import PageOptions

    defaults, inputs = defaults_from(game, rules), gather(paths, encoding)
    renderer, look = rendering.renderer_for(templates), PageOptions(page_format(to, None), style_name(style))
    if not style:
        warn_if_given({"--to": to, "--templates": templates}, belong_to=("--style",))
    failed, changed, setups = False, dict[Path, str](), set[Setup]()
    for found in snapshots.compare(inputs, defaults, look, renderer):
        failed |= show_problems(found.name, found.judged)
        setups |= setups_in(found.judged)
        if found.path and found.changed:
            changed[found.path] = found.new
            if not update:
                say(f"{found.name}: {found.state}")
                for line in found.difference():
                    say(line[:LONGEST_LINE])
    warn(idle_defaults(defaults, setups))
    if not update:
        say(Message("snapshots.compared", files=len(inputs), changed=len(changed)))
    elif failed:
        complain(Message("snapshots.none_changed"))
    else:
        for message in snapshots.approve(changed, paths, inputs, encoding):
            say(message)
    raise typer.Exit(int(failed or (bool(changed) and not update)))
