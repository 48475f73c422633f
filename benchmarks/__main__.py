"""`make bench`: the server beside its baselines. docs/performance.md has the method."""

import argparse
import asyncio
import resource

from benchmarks import (
    arena,
    arrival,
    crowds,
    export,
    fanout,
    growth,
    judging,
    moves,
    race,
    studying,
    tables,
    watching,
)

PARTS = {
    "fanout": fanout.against_baselines,
    "crowd": fanout.crowd,
    "sqlite": moves.on_sqlite,
    "postgres": moves.on_postgres,
    "arrival": arrival.first_visits,
    "race": race.with_pages,
    "workers": race.on_two_workers,
    "crowds": crowds.on_one_process,
    "crowds-on-workers": crowds.on_two_workers,
    "judging": judging.in_two_fields,
    "studying": studying.after_a_race,
    "odds": watching.odds,
    "report": watching.report,
    "idle": watching.idle_games,
    "archive": growth.archive,
    "tables": tables.pages,
    "export": export.whole_archive,
    "arena": arena.own_cost,
    "soak": growth.soak,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    for name in names:
        asyncio.run(PARTS[name]())


if __name__ == "__main__":
    main()
