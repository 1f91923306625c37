"""Compiled templates, kept between runs in the user's cache folder. Any fault there only costs time."""

import marshal
import os
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NoReturn

import jinja2
from jinja2.bccache import Bucket
from jinja2.filters import FILTERS

from handrec.version import __version__

_SEAL_SIZE = sha256().digest_size


class CachingEnvironment(jinja2.Environment):
    def __init__(self, **settings: Any) -> None:
        folder = _cache_folder()
        super().__init__(bytecode_cache=_SealedFiles(folder) if folder else None, **settings)

    def compile(self, *arguments: Any, **options: Any) -> Any:
        """Jinja would work out `"P"|call` now, and so keep words from a template that may later be edited."""
        compiler = self.overlay()
        compiler.filters = dict.fromkeys(self.filters, _not_yet) | FILTERS
        return jinja2.Environment.compile(compiler, *arguments, **options)


def _not_yet(*arguments: object, **options: object) -> NoReturn:
    raise jinja2.nodes.Impossible


def _cache_folder() -> Path | None:
    if chosen := os.environ.get("HANDREC_CACHE_DIR"):
        return Path(chosen).absolute()
    if sys.platform == "emscripten":  # a browser has no such folder
        return None
    from platformdirs import user_cache_path

    with suppress(OSError, RuntimeError):
        folder = user_cache_path("handrec", appauthor=False)
        if folder.is_absolute():  # it is not for a user who has no home
            return folder
    return None


class _SealedFiles(jinja2.BytecodeCache):
    """Jinja's own files would be run even if damaged. These begin with a digest of the source and the code.

    A file that another run has half written fails that test too, so there is no need for a lock.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get_bucket(
        self, environment: jinja2.Environment, name: str, filename: str | None, source: str
    ) -> Bucket:
        escapes = environment.autoescape
        compiled_by = (
            (__version__, jinja2.__version__, sys.version),
            [each for each in vars(environment).items() if isinstance(each[1], str | bool | None)],
            (sorted(environment.extensions), escapes(name) if callable(escapes) else escapes),
        )
        key = sha256(ascii((name, filename, compiled_by)).encode()).hexdigest()[:32]
        bucket = Bucket(environment, key, self.get_source_checksum(source))
        self.load_bytecode(bucket)
        return bucket

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            kept = (self.folder / bucket.key).read_bytes()
            if kept == _sealed(bucket, code := kept[_SEAL_SIZE:]):
                bucket.code = marshal.loads(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.folder / bucket.key).write_bytes(_sealed(bucket, marshal.dumps(bucket.code)))


def _sealed(bucket: Bucket, code: bytes) -> bytes:
    return sha256(f"{bucket.key}{bucket.checksum}".encode() + code).digest() + code
