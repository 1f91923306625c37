"""The layers, and that only a game knows which game it is."""

import ast
import re
from graphlib import CycleError, TopologicalSorter

import pytest

from handrec.games import GAMES
from tests.sources import MODULES, TEMPLATES, imports

# A part imports from the layers before its own, and not from its neighbours.
LAYERS = [
    {"version", "resources"},
    {"model"},
    {"formats", "engine"},
    {"analysis"},
    {"narrate", "robots"},
    {"lessons"},
    {"games"},
    {"pages", "files"},
    {"batch"},
    {"events"},
    {"commands"},
    {"api"},
    {"live", "integrations"},
    {"studio"},
    {"cli"},
    {"", "__main__", "testing"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
OUTSIDE_GAMES = {name: tree for name, tree in MODULES.items() if not name.startswith("handrec.games")}


def part(module):
    return [*module.split("."), ""][1]


def test_no_import_points_upward_or_sideways():
    pairs = {
        (name, used) for name, tree in MODULES.items() for used in imports(tree) if part(used) != part(name)
    }
    assert sorted((name, used) for name, used in pairs if DEPTH[part(used)] >= DEPTH[part(name)]) == []


def test_the_rules_know_no_format():
    rules = [
        name
        for name in MODULES
        if DEPTH["formats"] <= DEPTH[part(name)] <= DEPTH["games"] and part(name) != "formats"
    ]
    assert [name for name in rules if "formats" in map(part, imports(MODULES[name]))] == []


def circle(modules):
    try:
        TopologicalSorter({name: set(imports(tree, modules)) for name, tree in modules.items()}).prepare()
    except CycleError as found:
        return found.args[1]
    return None


def test_there_is_no_import_circle():
    assert circle(MODULES) is None


def test_a_circle_through_a_late_import_is_found():
    assert circle({"a": ast.parse("import b"), "b": ast.parse("def f():\n from a import x")})


def is_about_the_game(node):
    return re.search(r"(?:^|[._])(?:game|opening|options)(?:\.name|\.lines)?$", ast.unparse(node))


def asks_which_game(tree):
    """Each comparison with a game's name or lines, and each test of the type of a game or of its values."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            words = {
                each.value for side in sides for each in ast.walk(side) if isinstance(each, ast.Constant)
            }
            of_lines = ast.unparse(sides[-1]).endswith("game.lines") and isinstance(node.left, ast.Constant)
            if words & set(GAMES) or of_lines:
                yield ast.unparse(node)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) in (
            "isinstance",
            "hasattr",
            "getattr",
            "type",
        ):
            named = len(node.args) < 2 or "field" not in ast.unparse(node.args[1])
            if node.args and is_about_the_game(node.args[0]) and named:
                yield ast.unparse(node)
        elif isinstance(node, ast.Dict) and {getattr(key, "value", None) for key in node.keys} >= set(GAMES):
            yield ast.unparse(node)


@pytest.mark.parametrize(
    "code",
    [
        'rules.game.name == "spades"',
        'name in ("bridge", "minibridge")',
        '"auction" in outcome.rules.game.lines',
        "isinstance(rules.game, DeclarerGame)",
        'hasattr(outcome.opening, "bids")',
        '{"spades": 1, "minibridge": 2, "bridge": 3}[name]',
    ],
)
def test_each_way_of_asking_is_found(code):
    assert list(asks_which_game(ast.parse(code)))


def test_no_code_outside_the_games_asks_which_game_it_is():
    assert [(name, code) for name, tree in OUTSIDE_GAMES.items() for code in asks_which_game(tree)] == []


def test_no_code_outside_the_games_imports_one():
    pairs = [(name, used) for name, tree in OUTSIDE_GAMES.items() for used in imports(tree)]
    assert [(name, used) for name, used in pairs if used.startswith("handrec.games.")] == []


def test_no_game_imports_another():
    def game(module):
        return next((name for name in GAMES if module.startswith(f"handrec.games.{name}")), None)

    pairs = [(name, used) for name, tree in MODULES.items() for used in imports(tree)]
    assert [(name, used) for name, used in pairs if game(used) not in (None, game(name))] == []


def test_no_shared_template_asks_which_game_it_is():
    names = "|".join(GAMES)
    asking = re.compile(rf"""game\.name\s*(?:[=!]=|in\b)|\bin [\w.]*game\.lines|== ["'](?:{names})["']""")
    shared = [path for path in TEMPLATES.rglob("*") if path.is_file() and path.parent.name not in GAMES]
    assert [path.name for path in shared if asking.search(path.read_text(encoding="utf-8"))] == []


def test_seat_arithmetic_has_names():
    def is_bare(node):
        if not isinstance(node, ast.BinOp) or not isinstance(node.right, ast.Constant):
            return False
        return (type(node.op), node.right.value) in {(ast.BitXor, 1), (ast.BitXor, 2), (ast.BitAnd, 3)}

    cool = {name: tree for name, tree in MODULES.items() if part(name) != "formats"}
    assert [
        (name, ast.unparse(node)) for name, tree in cool.items() for node in ast.walk(tree) if is_bare(node)
    ] == []
