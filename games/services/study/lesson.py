"""The guided first game: a prepared position, and a line that wins it with a word on each move."""

from functools import cache

from typing_extensions import TypedDict

from games.engine.events import Command, Dealt
from games.engine.game import State, decide, evolve
from games.engine.position import Column, Position
from games.messages.frames import Frame, frame


class Step(TypedDict):
    action: str
    point: str
    task: str


class Lesson(TypedDict):
    """Step n is played on frame n. The last is Finish, which the remaining frames answer."""

    steps: list[Step]
    frames: list[Frame]


# One pack is home already, so no card has a twin in play. A bar ends the face-down cards.
_COLUMNS = (
    "| KS QH JC TD 9S 8H 7S",
    "6D | TS",
    "8C | JH",
    "| KD QC",
    "| 7C 6H 5S",
    "8D | KH",
    "| KC QD JS TH 9C",
    "| 9H 8S 7H",
    "7D | 4S",
    "| QS JD TC 9D",
)
START = Position(
    columns=tuple(
        Column(*(tuple(cards.split()) for cards in column.split("|"))) for column in _COLUMNS
    ),
    stock=("3S", "5D", "6S"),
    waste=(),
    foundations=((13, 6), (13, 4), (13, 5), (13, 2)),
)

_STEPS = (
    ("bc", "Build down, changing colour.", "Move the 10♠ onto the J♥."),
    ("cd2", "A run moves as one.", "Move the J♥, with its 10♠, onto the Q♣."),
    ("ea2", "Split a run to free a card.", "Move the 6♥, with its 5♠, onto the 7♠."),
    ("e^", "Cards go home in suit, ace to king.", "Send the 7♣ home, onto the 6♣."),
    ("fe", "An empty column is precious.", "It takes any card. Move the K♥ there to uncover one."),
    ("s", "The stock goes through only once.", "Turn a card."),
    ("wh", "The next turn would bury this card.", "Move the 6♠ onto the 7♥."),
    ("s", "Turn when nothing else helps.", "Turn another card."),
    ("wh", "Do not rush home.", "The 5♦ could go, but the 4♠ needs it. Move it onto the 6♠."),
    ("ih", "A card in a column can hold another.", "Move the 4♠ onto the 5♦."),
    ("s", "There is no second pass.", "Turn the last card."),
    ("w^", "No card needs the 3♠, so it is safe.", "Send it home, or let Quick play do it."),
    ("finish", "Nothing is in the way now.", "Press Finish to send the rest home."),
)


@cache
def lesson() -> Lesson:
    """The same for everyone, and stored nowhere."""
    states = [State(Dealt(deck=()), START, track=((0, START.home),))]
    for action, _, _ in _STEPS:
        for event in decide(states[-1], Command(states[-1].seq, action), 0):
            states.append(evolve(states[-1], event))
    return {
        "steps": [Step(action=action, point=point, task=task) for action, point, task in _STEPS],
        "frames": [frame("lesson", state) for state in states],
    }
