"""Counts the gestures in the bot's wins with quick play, by asking the table's own code in Node."""

import json
import subprocess
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from statistics import median

from games.engine.board import visible_board
from games.engine.deals import deck_of
from games.engine.events import Command, Dealt
from games.engine.game import begin, decide, evolve
from games.messages.frames import frame
from games.solver.bot import advise

GESTURES = ("stock taps", "card taps", "drags", "presses of Finish")


def gestures(number: int, table: subprocess.Popen[str]) -> Counter[str] | None:
    """How each move of a won game was made; None if the bot loses."""
    assert table.stdout
    state, counts = begin(Dealt(deck_of(str(number)))), Counter[str]()
    while state.status == "playing":
        shown, advice = frame("game", state), advise(visible_board(state.position))
        if advice is None:
            return None
        print(json.dumps({"frame": shown, "wanted": advice.move}), file=table.stdin, flush=True)
        quick = json.loads(table.stdout.readline())
        if quick["safe"]:
            action, how = quick["safe"], "safe cards"
        elif shown["can_finish"]:
            action, how = "finish", "presses of Finish"
        elif advice.move == "s":
            action, how = "s", "stock taps"
        else:
            action, how = advice.move, "card taps" if quick["tap"] == advice.move else "drags"
        counts[how] += 1
        for event in decide(state, Command(state.seq, action), 0):
            state = evolve(state, event)
    counts["moves"] = state.seq
    return counts


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="plays deals 1 to this number")
    deals = parser.parse_args().deals
    command = ["node", str(Path(__file__).with_suffix(".mjs"))]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        wins = [won for number in range(1, deals + 1) if (won := gestures(number, node))]
    if not wins:
        parser.error("the bot won none of those deals, so ask for more")
    totals = [sum(won[how] for how in GESTURES) for won in wins]
    print(
        f"{len(wins)} wins in {deals} deals, with {min(totals)} to {max(totals)} gestures. Medians:"
    )
    print(f"  gestures: {median(totals):g}")
    for how in (*GESTURES, "safe cards", "moves"):
        print(f"  {how}: {median(won[how] for won in wins):g}")


if __name__ == "__main__":
    main()
