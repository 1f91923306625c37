"""The layers, and that only a game knows which game it is."""

import ast
import re
from collections import Counter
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


def assumes_a_game(tree):
    """Each use of one game's words, each guess at a game from its parts, and each ranking of totals."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and str(node.value).startswith(tuple(f"{name}/" for name in GAMES)):
            yield node.value
        elif isinstance(node, ast.Compare | ast.Call) and re.match(
            r"(?:bool\()?[\w.]*\.parts\.\w+\(\)(?: is |\))|(?:max|min|sorted)\([\w.]*\.total\b",
            ast.unparse(node),
        ):
            yield ast.unparse(node)


@pytest.mark.parametrize(
    "code",
    [
        'Message("spades/score.bags")',
        'Message(f"bridge/{name}")',
        "in_levels = rules.game.parts.par() is not None",
        "bool(game.parts.players())",
        "after.total.index(max(after.total))",
        "sorted(outcome.after.total, reverse=True)",
    ],
)
def test_each_way_of_assuming_is_found(code):
    assert list(assumes_a_game(ast.parse(code)))


def test_no_code_outside_the_games_assumes_one():
    assert [(name, code) for name, tree in OUTSIDE_GAMES.items() for code in assumes_a_game(tree)] == []


def names_in(tree):
    return {
        getattr(node, key, None) or "" for node in ast.walk(tree) for key in ("id", "attr", "name", "arg")
    }


def test_what_tells_plays_or_lays_out_any_game_knows_no_nils_or_bags():
    """A record can state them, so the code that reads, checks or stores one has to know of them."""
    of_spades = re.compile(r"(?i)(?<![a-z])(?:nil|bag)s?(?![a-z])")
    stores = ("handrec.pages.fields", "handrec.pages.facts")
    found = [
        (name, word)
        for name, tree in MODULES.items()
        if part(name) in ("analysis", "narrate", "pages") and name not in stores
        for word in filter(of_spades.search, names_in(tree))
    ]
    layouts = [path for kind in ("html", "markdown", "text") for path in (TEMPLATES / kind).rglob("*.*")]
    assert found + [path.name for path in layouts if of_spades.search(path.read_text(encoding="utf-8"))] == []


def test_the_engine_goes_round_the_table_only_by_its_seating():
    """The plain functions take four players in two partnerships for granted."""
    plain = {"left_of", "right_of", "opposite", "side_of", "other_side", "same_side", "steps_between"}
    found = [
        (name, node.id)
        for name, tree in MODULES.items()
        if part(name) == "engine"
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and node.id in plain
    ]
    assert found == []


def test_few_class_names_are_used_twice():
    classes = Counter(
        node.name
        for tree in MODULES.values()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    twice = sorted(name for name, count in classes.items() if count > 1)
    assert len(twice) <= 6, twice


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
