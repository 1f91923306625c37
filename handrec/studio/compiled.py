"""What Pyodide compiles on one visit, packed for the browser to keep until the next."""

import io
import os
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from marshal import dumps
from pathlib import Path

FOLDER = Path("compiled")
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # the head of such a .pyc, by PEP 552


def collect() -> None:
    """From now on, modules and templates are compiled into the folder, and read from it."""
    for source in Path().rglob("*.py"):
        os.utime(source, (0, 0))  # unpacking dates it anew, which would outdate its bytecode
    sys.pycache_prefix = os.environ["HANDREC_CACHE_DIR"] = str(FOLDER.absolute())
    sys.dont_write_bytecode = False


def count() -> int:
    return sum(len(names) for _, _, names in os.walk(FOLDER))


def packed() -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in FOLDER.rglob("*"):
            archive.write(path)
    return data.getvalue()


def library() -> Iterator[bytes | None]:
    """Pyodide's standard library, with bytecode for the modules in use. It pauses with None after each."""
    path = next(each for each in sys.path if each.endswith(".zip"))
    data = io.BytesIO(Path(path).read_bytes())
    files = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with zipfile.ZipFile(data, "a") as archive:
        for name in archive.namelist():
            if name.endswith(".py") and (file := f"{path}/{name}") in files:
                code = compile(archive.read(name), file, "exec", dont_inherit=True)
                archive.writestr(f"{name}c", _UNCHECKED + dumps(code))
                yield None
    yield data.getvalue()
