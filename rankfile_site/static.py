"""Static files, served compressed under an address that changes whenever they do."""

import hashlib
import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import django

from rankfile_site.environment import BadSetting

# Under this address the files come straight from the source, so an edit shows at once.
SOURCE_URL = "/static/"
_VERSION_LENGTH = 10


def _folder(package: str, *parts: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent.joinpath(*parts)


SOURCES = (_folder("frontend", "static"), _folder("django", "contrib", "admin", "static"))


def version() -> str:
    """One digest for all the files, since modules import each other by relative path."""
    digest = hashlib.sha256(django.__version__.encode())
    for path in sorted(SOURCES[0].rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(SOURCES[0]).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:_VERSION_LENGTH]


def serving(application: Any) -> Any:
    """Wrap an ASGI application so that it answers for the static files."""
    from django.conf import settings
    from servestatic import ServeStaticASGI

    prefix = str(settings.STATIC_URL)
    types = {".js": "text/javascript", ".webmanifest": "application/manifest+json"}
    if prefix == SOURCE_URL:
        server = ServeStaticASGI(application, autorefresh=True, max_age=0, mimetypes=types)
        for source in SOURCES:
            server.add_files(source, prefix)
        return server
    parent = settings.RANKFILE_DATA_DIR / "static"
    try:
        folder = _compressed(parent, prefix.split("/")[-2])
    except OSError as error:
        raise BadSetting(f"RANKFILE_DATA_DIR: cannot write {parent}: {error.strerror}.") from None
    return ServeStaticASGI(
        application, folder, prefix, mimetypes=types, immutable_file_test=lambda path, url: True
    )


def _compressed(parent: Path, name: str) -> Path:
    from filelock import FileLock
    from servestatic.compress import Compressor

    parent.mkdir(exist_ok=True)
    with FileLock(parent / ".lock"):
        if not (parent / name).exists():
            # The newest may still be in use by a server that this one is replacing.
            ours = parent.glob("[0-9a-f]" * _VERSION_LENGTH)
            older = sorted(ours, key=lambda folder: folder.stat().st_mtime)
            for folder in [parent / "draft", *older[:-1]]:
                shutil.rmtree(folder, ignore_errors=True)
            for source in SOURCES:
                # Copied without modes, since an installed package may be read-only.
                for path in filter(Path.is_file, source.rglob("*")):
                    copy = parent / "draft" / path.relative_to(source)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, copy)
            compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
            for path in list((parent / "draft").rglob("*.*")):
                if path.is_file() and compressor.should_compress(path.name):
                    compressor.compress(str(path))
            (parent / "draft").rename(parent / name)
    return parent / name
