"""Where the compiled core is kept, so that only a release's first start compiles it."""

import hashlib
import os
import shutil
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

_SOURCE = Path(__file__).parent
_PREFIX = "compiled-"


@cache
def folder() -> Path:
    """Beside the source if that can be written, or else in the data folder or the user's cache."""
    homes = [_SOURCE / "__pycache__"]
    if data := os.environ.get("RANKFILE_DATA_DIR"):
        homes.append(Path(data).expanduser())
    homes.append(platformdirs.user_cache_path("rankfile", appauthor=False))
    for home in homes:
        path = home / f"{_PREFIX}{_digest()}"
        try:
            path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
        except OSError:
            continue
        return path
    return Path(tempfile.mkdtemp(prefix="rankfile-")) / _PREFIX


def is_filled() -> bool:
    return (folder() / "filled").exists()


def note_filled() -> None:
    """And remove what other releases left."""
    (folder() / "filled").touch()
    for other in folder().parent.glob(f"{_PREFIX}*"):
        if other != folder():
            shutil.rmtree(other, ignore_errors=True)


def _digest() -> str:
    """Numba notices a change to a function's own file, but not to those of what it calls."""
    files = [*sorted((_SOURCE / "core").glob("*.py")), _SOURCE / "codes.py"]
    stamps = [(str(path), path.stat().st_mtime, path.stat().st_size) for path in files]
    return hashlib.sha256(repr((stamps, sys.version, version("numba"))).encode()).hexdigest()[:16]
