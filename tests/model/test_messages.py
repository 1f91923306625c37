"""Every message in the source has a macro, and gives it the arguments that it takes."""

import ast

from handrec.games import GAMES
from handrec.model.words import Message, own_words, sentences
from tests.sources import MODULES


def written_messages():
    """The module, the id and the arguments of each message whose id is written out."""
    for module, tree in MODULES.items():
        for node in ast.walk(tree):
            maker = ast.unparse(node.func) if isinstance(node, ast.Call) and node.args else ""
            if maker not in ("Message", "says") and not maker.endswith(".says"):
                continue
            first, names = node.args[0], {keyword.arg for keyword in node.keywords}
            for id in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                if not isinstance(id, ast.Constant) or None in names:
                    continue
                if maker == "says":
                    yield module, f"declaring/highlights.{id.value}", names, False
                else:
                    yield module, id.value, names, maker != "Message"


def macros(id, by_game):
    found = []
    for each in [f"{game}/{id}" for game in GAMES] if by_game else [id]:
        try:
            found.append(own_words().find(each))
        except (AttributeError, LookupError):
            continue
    return found


def test_each_message_fits_its_macro():
    messages = list(written_messages())
    assert len(messages) > 300
    unworded = [(module, id) for module, id, _, by_game in messages if not macros(id, by_game)]
    misfits = [
        (module, id)
        for module, id, names, by_game in messages
        for macro in macros(id, by_game)
        if not macro.catch_kwargs and not names <= set(macro.arguments)
    ]
    assert (unworded, misfits) == ([], [])


def test_a_message_is_a_value():
    one, again = (Message("errors/play.dealt_to", seat=2) for _ in range(2))
    assert (one, hash(one)) == (again, hash(again))
    assert one != Message("errors/play.dealt_to", seat=1)


def test_a_message_words_the_messages_within_it():
    why = Message("errors/play.dealt_to", seat=2)
    said = sentences(
        Message("errors/play.not_held", seat=0, card=12, why=why), None, Message("errors/play.revoke_twice")
    )
    assert str(said) == "North played the ♠A, which was dealt to South. This revoke is declared twice."
