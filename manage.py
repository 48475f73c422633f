#!/usr/bin/env python3
"""The `rankfile` command, run from a checkout."""

from rankfile_site.cli import main

if __name__ == "__main__":
    main()
