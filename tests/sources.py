"""The package's own source, for the tests that hold it to its design."""

import ast

from tests.support import ROOT

PACKAGE = ROOT / "handrec"
TEMPLATES = ROOT / "templates"


def _name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


MODULES = {_name(path): ast.parse(path.read_text(encoding="utf-8")) for path in sorted(PACKAGE.rglob("*.py"))}
# `GameParts` names the types of the layers above it, but never imports them when the program runs.
_PARTS = MODULES["handrec.engine.parts"]
_PARTS.body = [node for node in _PARTS.body if not ast.unparse(node).startswith("if TYPE_CHECKING:")]


def imports(tree, modules=MODULES):
    """Each module of the package that is imported, be it late or only for its types."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in modules)
        elif isinstance(node, ast.ImportFrom) and node.module in modules:
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            yield from {name if name in modules else node.module for name in names}
