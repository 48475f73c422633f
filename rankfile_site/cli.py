"""The `rankfile` command, which is also `manage.py`."""

import os
import sys

_FILELESS = {"show", "solve", "bot", "arena", "help", "--help", "-h"}


def main() -> None:
    # Each search worker imports this module as it starts, and needs none of what follows.
    from importlib.metadata import version

    if sys.argv[1:2] in (["version"], ["--version"]):
        print(version("rankfile"))
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rankfile_site.settings")
    from django.conf import settings
    from django.core.management import execute_from_command_line
    from django.db import Error

    from games.db.connections import cause
    from rankfile_site.environment import BadSetting, make_data_dir

    try:
        folder = settings.RANKFILE_DATA_DIR
        if sys.argv[1:] and sys.argv[1] not in _FILELESS:
            make_data_dir(folder)
        execute_from_command_line()
    except BadSetting as error:
        sys.exit(str(error))
    except Error as error:
        sys.exit(f"The database failed: {cause(error)}. Check DATABASE_URL and RANKFILE_DATA_DIR.")
    except KeyboardInterrupt:
        sys.exit(130)
