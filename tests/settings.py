"""The site's settings, kept away from the developer's own data and services."""

import atexit
import os
import shutil
import sys
import tempfile

for name in list(os.environ):
    if name in ("DATABASE_URL", "REDIS_URL") or name.startswith("RANKFILE_"):
        del os.environ[name]
# Without saved bytecode, every server and command would compile the whole site again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ["RANKFILE_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="rankfile-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
if _url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = _url

from rankfile_site.settings import *  # noqa: E402, F403
from rankfile_site.settings import DATABASES  # noqa: E402

if not _url:
    # A file, because the writer and the query threads each open their own connection.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RANKFILE_RATE_LIMITS = False
