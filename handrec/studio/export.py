"""The studio as a static site, in which Pyodide runs handrec in the browser."""

import io
import zipfile
from collections.abc import Callable, Iterator
from hashlib import sha256
from importlib import import_module, metadata
from inspect import getfile
from pathlib import Path

from handrec import resources
from handrec.model.problems import RequestError
from handrec.model.words import Message
from handrec.studio import bank, compiled
from handrec.studio.site import OpenedFile, Runtime, asset_files, home_page

PYODIDE = "314.0.8"
_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
    "package.json",  # says which version this is
)
# Each of these runs without its compiled part, if it has one.
_LIBRARIES = {
    "jinja2": "jinja2",
    "lark": "lark",
    "markdown_it": "markdown-it-py",
    "markupsafe": "markupsafe",
    "mdurl": "mdurl",
    "rcssmin": "rcssmin",
    "rjsmin": "rjsmin",
    "yaml": "pyyaml",
}
_SIGN_OF_THE_STUDIO = b'id="st-settings"'


def _within(folder: Path, name: str, suffixes: tuple[str, ...] = ()) -> Iterator[tuple[str, Path]]:
    for path in folder.rglob("*"):
        if path.is_file() and (path.suffix in suffixes or not suffixes):
            yield f"{name}/{path.relative_to(folder).as_posix()}", path


def _sources() -> Iterator[tuple[str, Path]]:
    yield from _within(resources.PACKAGE, "handrec", (".py", ".yaml", ".json"))
    yield "compiled_files.py", Path(compiled.__file__)  # it has to run before the package is imported
    for name in ("grammars", "templates", "samples"):
        yield from _within(resources.folder(name), f"handrec/_data/{name}")
    for module, distribution in _LIBRARIES.items():
        source = Path(getfile(import_module(module)))
        if source.stem == module:
            yield source.name, source
        else:
            yield from _within(source.parent, module, (".py", ".lark"))
        for file in metadata.files(distribution) or ():
            if file.name.upper().startswith("LICENSE"):
                yield f"licences/{distribution}/{file.name}", Path(file.locate())


def _archive(lessons: bank.Bank) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, path in sorted(dict(_sources()).items()):
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
        archive.writestr(zipfile.ZipInfo(bank.FILE), bank.packed(lessons), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _runtime_files(folder: Path) -> dict[str, bytes]:
    for name in RUNTIME_FILES:
        if not (folder / name).is_file():
            raise RequestError(
                Message("studio/shell.not_a_runtime", folder=str(folder), name=name, version=PYODIDE)
            )
    # Many web hosts do not serve `.mjs` as JavaScript, and a browser then refuses to run it.
    files = {name.replace(".mjs", ".js"): (folder / name).read_bytes() for name in RUNTIME_FILES}
    return files | {"LICENSE.txt": _own_file("pyodide-licences.txt")}  # the npm package has none


def _own_file(name: str) -> bytes:
    return (resources.folder("templates") / "studio" / name).read_bytes()


def _write_folder(site: Path, stem: str, files: dict[str, bytes]) -> str:
    """Its address. That changes with its contents, so no cache can hold another version of a file in it."""
    digests = [(name, sha256(data).hexdigest()) for name, data in sorted(files.items())]
    folder = site / f"{stem}-{sha256(repr(digests).encode()).hexdigest()[:12]}"
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return f"{folder.name}/"


def export(
    folder: Path,
    runtime: Path | None = None,
    opening: OpenedFile | None = None,
    deal_lessons: Callable[[], bank.Bank] = dict,
) -> None:
    """An earlier export's page is written over, and its files stay for the browsers that still hold it.

    The lessons take time, so they are dealt only once nothing else can be refused.
    """
    home = folder / "index.html"
    if home.exists() and _SIGN_OF_THE_STUDIO not in home.read_bytes():
        raise RequestError(Message("studio/shell.another_site", folder=str(folder)))
    copy = _runtime_files(runtime) if runtime else None
    lessons = deal_lessons()
    pyodide = _write_folder(folder, "pyodide", copy) if copy else _CDN
    files = asset_files() | {"handrec.zip": _archive(lessons), "worker.js": _own_file("worker.js")}
    own = _write_folder(folder, "handrec", files)
    home.write_bytes(home_page(opening, Runtime(own, pyodide, ".js" if runtime else ".mjs"), lessons))
