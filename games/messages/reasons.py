"""The coach's reasons in words. They name nobody, since anyone may be reading."""

from collections.abc import Mapping, Sequence

from games.engine.cards import IS_RED, RANK, card_name, rank_name

# `{0}` and so on are a phrase's arguments: "the 9♠", or "the run from the 9♠".
_WORDS = {
    # What was wrong.
    "could_shift": "The stock was empty, but shifting a run could still free more",
    "buried": "Turning a card buried {0}",
    "turned_early": "A card was turned while there was still a play on the table",
    "covered": "{0} covered {1}",
    "spent_column": "An empty column went to {0}",
    "spent_column_idly": "An empty column went to {0}, which uncovered nothing",
    "spent_last_column": "The only empty column went to {0}",
    "spent_last_column_idly": "The only empty column went to {0}, which uncovered nothing",
    "wrong_twin": "The wrong copy of {0} went home",
    "could_wait": "Sending {0} home could wait",
    # What to do.
    "turn": "turn a card",
    "home": "send {0} home",
    "waste_home": "send {0} home from the waste",
    "onto": "move {0} onto {1}",
    "waste_onto": "move {0} from the waste onto {1}",
    "split_onto": "split a run to free {2}, moving {0} onto {1}",
    "to_empty": "move {0} into an empty column",
    "waste_to_empty": "move {0} from the waste into an empty column",
    "split_to_empty": "split a run to free {1}, moving {0} into an empty column",
    "waste_column": "play {0} from the waste to a column",
    "column": "move {0} to uncover a face-down card",
    # What for.
    "nothing": "",
    "uncovers": " to uncover a face-down card",
    "empties": " to empty a column",
    "hosts": ", so that {0} could move onto it",
    "reaches": ", to reach {0} under it",
    # How.
    "plain": "The first step is to",
    "splitting": "That means splitting a run, and the first step is to",
}


def worded(why: Mapping[str, Sequence[str | int]]) -> str:
    part = {name: _phrase(*phrase) for name, phrase in why.items()}
    fault = part["fault"][0].upper() + part["fault"][1:]
    way = f" {part['way']} {part['first']}." if "first" in part else ""
    return f"{fault}. It was better to {part['goal']}{part['gain']}.{way}"


def goal(why: Mapping[str, Sequence[str | int]]) -> str:
    """What the last of the better moves does, wherever its card ends up lying."""
    code, *cards = why["goal"]
    if str(code).endswith(("onto", "to_empty")):
        code = "waste_column" if str(code).startswith("waste") else "column"
    return _phrase(code, *(str(run).split()[0] for run in cards))


def _phrase(code: str | int, *arguments: str | int) -> str:
    match code, arguments:
        case "ran_ahead", (str(card), int(height)):
            behind = f"was past the {rank_name(height)}" if height else "had begun"
            return (
                f"{_run(card)} went home when no {_other_colour(card)} foundation {behind}, "
                f"which left the {_held(card)}s one card fewer to lie on"
            )
        case "could_hold", (str(card), int(waiting)):
            left = ("one was", "two were", "three were", "four were")[waiting - 1]
            return (
                f"Once home, {_run(card)} could not hold a {_held(card)}, and {left} still in play"
            )
    return _WORDS[str(code)].format(*(_run(str(each)) for each in arguments))


def _run(cards: str) -> str:
    first, *rest = cards.split()
    return f"the {'run from the ' if rest else ''}{card_name(first)}"


def _other_colour(card: str) -> str:
    return "black" if IS_RED[card] else "red"


def _held(card: str) -> str:
    return f"{_other_colour(card)} {rank_name(RANK[card] - 1)}"
