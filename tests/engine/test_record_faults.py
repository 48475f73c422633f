"""Nothing in a record is skipped silently: a fault is refused with its line and cause."""

import gzip
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.deals import deck_of
from games.engine.errors import Malformed, TooLarge
from games.engine.events import MAX_EVENTS, Dealt
from games.engine.game import fold
from games.engine.record import MAX_RECORD_BYTES, read_record, write_record
from tests.winning import DEAL, LINE

FORMAT_1 = (Path(__file__).parents[1] / "fixtures" / "format-1.rfg").read_text("utf-8")
CARDS = " ".join(deck_of("1"))
ONE = '[Deal "1"]\n'
WON = f'[Deal "{DEAL}"]\n{" ".join(LINE)}\n'

FAULTS = {
    "moves after a note": (ONE + "s s ; a slow start s s s s\ns", 2, "ends in legal moves"),
    "an illegal move": (ONE + "s\n\nab", 4, 'Move 2, "ab", is illegal. The 7♦ needs a black 8.'),
    "nothing to undo": (ONE + "undo", 2, "no move to undo"),
    "an early finish": (ONE + "finish", 2, "Finish needs an empty stock"),
    "an unknown word": (ONE + "s\nbanana s", 3, '"banana" is not a move'),
    "no such column": (ONE + "wk", 2, '"wk" is not a move'),
    "a count apart from its move": (ONE + "cb bc 2 s", 2, "Write a run as cd3"),
    "a count that is the next number": (ONE + "1. cb 2. bc 3 s", 2, "Write a run as cd3"),
    "a time without braces": (ONE + "s 1.204 s", 2, '"1.204" is not a move'),
    "a decimal comma without braces": (ONE + "s 1,204 s", 2, "a time as {1.204}"),
    "a number with no move": (ONE + "1. s\n2.", 3, "Number 2 has no move"),
    "moves in brackets": (ONE + "s [we s] s", 2, "not a whole tag"),
    "a note in brackets": (ONE + "s [nice one] s", 2, "not a whole tag"),
    "moves between semicolons": (ONE + "s; we; s", 2, "A semicolon starts a comment"),
    "timed moves in a comment": (
        f'[Game "Rank and File"]\n{ONE}\n'
        "s {1.0} s {2.0} ; bad move s {3.0} s {4.0}\nresign {5.0}\n",
        4,
        "would hide the moves",
    ),
    "a line of timed moves as a comment": (ONE + "s {1}\n;WE{2,5}\ns", 3, "would hide the moves"),
    "moves above the tags": ("Title\ns we\n" + ONE + "s", 2, "above the tags"),
    "mistyped moves above the tags": ("1. s {1} 2. wx 3. s\n" + ONE, 1, "above the tags"),
    "a card short": (f'\n[Deck "{CARDS[3:]}"]', 2, "This one has 103: 1 of 3D"),
    "a card over": (f'[Deck "{CARDS} AS"]', 1, "This one has 105: 3 of AS"),
    "a card three times": (f'[Deck "AS {CARDS[3:]}"]', 1, "1 of 3D, 3 of AS"),
    "not a card": ('[Deck\n"3D\n5H 11C"]', 3, '"11C" in the Deck is not a card'),
    "a lost suit sign": ('[Deck "3? 5?"]', 1, '"3?" in the Deck'),
    "a contradicted Deck": (f'[Deck "{CARDS}"]\n[Deal "2"]', 2, "contradicts the Deck on line 1"),
    "a bad Deal": ('\n[Deal "0"]', 2, "not a deal number"),
    "no Deal": ('Title\n[Player "Ada"]\ns', 2, "needs a Deal or a Deck"),
    "no tags": ("s we", 1, "needs a Deal or a Deck"),
    "nothing": ("", 1, "needs a Deal or a Deck"),
    "a false win": (ONE + '[Result "won"]\ns resign', 2, "but the moves end in resign"),
    "a win cut short": (ONE + '[Result "won"]\ns', 2, "but the moves stop with no win"),
    "a false time-out": (ONE + '[Result "timed_out"]\ns', 2, "no win, resign or timeout"),
    "a denied win": ('[Result "resigned"]\n' + WON, 1, "but the moves win the game"),
    "a denied time-out": (ONE + '[Result "resigned"] timeout', 2, "end in timeout"),
    "an unknown Result": (ONE + '[Result "1-0"]', 2, "won, resigned or timed_out"),
    "a newer Format": ('[Deck "new"]\n[Format "2"]\n[<new>', 2, "Upgrade Rankfile"),
    "a newer minor Format": (ONE + '[Format "1.1"]', 2, "is newer"),
    "a bad Format": (ONE + '[Format "one"]', 2, "not a Format"),
    "another game": ('[Game "Klondike"]\n' + ONE, 1, 'a record of "Klondike"'),
    "two games": (FORMAT_1 * 2, 12, "A second game starts here"),
    "two games with titles and marks": (f"\ufeffMy game\n{FORMAT_1}" * 2, 14, "A second game"),
    "two unended games": (f'{ONE}s\n[Deck "{CARDS}"]\ns', 3, "A second game"),
    "two games under one set of tags": (ONE + "s resign\n\ns resign", 4, "a second game"),
    "two numbered games": (ONE + "1. s 2. s\n1. s", 3, "numbers start again"),
    "two Deals": (ONE + '[deal "2"]', 2, "another Deal on line 1"),
    "a move after a win": (WON + "undo", 3, "ended in a win"),
    "a move after a time-out": (ONE + "timeout\nresign", 3, "ended in timeout"),
    "a falling time": (ONE + "s {2} s s\n{1,5}", 3, "falls from {2.000} to {1.500}"),
    "a negative time": (ONE + "s {-1}", 2, "not a time"),
    "an empty time": (ONE + "s {}", 2, "not a time"),
    "a list for a time": (ONE + "s {1,234,5}", 2, "not a time"),
    "a time in other units": (ONE + "s {1 min 30 s}", 2, "not a time"),
    "a mistyped time": (ONE + "s {1O.5}", 2, "not a time"),
    "a time with a stray letter": (ONE + "s {t1.5}", 2, "not a time"),
    "an open note": (ONE + "s {1} {nice s {2}", 2, "Close a time or a comment"),
    "an endless time": (ONE + "s {3155760001}", 2, "over 100 years"),
    "an open time": (ONE + "s {1.2\ns {2}", 2, "Close a time"),
    "two times": (ONE + "s {1} {2}", 2, "has no move"),
    "a time first": (ONE + "{1} s", 2, "has no move"),
    "an open tag": (ONE + '[Site "x\ns s\n[Result "won"]', 2, "not a whole tag"),
    "a tag with no end": (ONE + '[Player "Ada"\n[Date "2026-12-25"]', 2, "not a whole tag"),
    "a tag with no start": ('Result "won"]\n' + ONE, 1, "not a whole tag"),
    "an ambiguous Date": (ONE + '[Date "01/02/2026"]', 2, "2026-01-02 or 2026-02-01"),
    "an impossible Date": (ONE + '[Date "2026-02-30"]', 2, "not a date"),
    "a long Player": (ONE + f'[Player "{"x" * 65}"]', 2, "Shorten the Player to 64"),
    "a control character": (ONE + '[Player "a\x00b"]', 2, "not plain text"),
    "rich text": ("{\\rtf1\\ansi " + ONE, 1, "not plain text"),
}


def refusal(data, kind=Malformed):
    with pytest.raises(kind) as caught:
        read_record(data)
    return str(caught.value)


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_refused_with_its_line_and_cause(name):
    text, line, cause = FAULTS[name]
    for end in ("\n", "\r\n", "\r", "\r\r\n"):
        message = refusal(text.replace("\n", end).encode())
        assert message.startswith(f"Line {line}: ")
        assert cause in message


@pytest.mark.parametrize(
    "data",
    [
        f"{ONE}s s".encode("utf-16")[:-1],
        f"{ONE}s s".encode("utf-16-le"),
        f"{ONE}s s".encode("utf-16-be"),
        ONE.encode() + b"; \x81\n",
        gzip.compress(FORMAT_1.encode(), mtime=0),
    ],
)
def test_damaged_bytes_are_refused_with_what_to_do(data):
    assert "Save the file as plain text" in refusal(data)


def test_an_empty_file_is_refused_with_nothing_logged(caplog):
    assert "needs a Deal or a Deck" in refusal(b"")
    assert caplog.records == []


def test_a_note_typed_anywhere_among_the_moves_never_changes_the_game():
    record = read_record(FORMAT_1.encode())
    for gap in re.compile(r"\s").finditer(FORMAT_1, FORMAT_1.index("\n\n")):
        before, after = FORMAT_1[: gap.start()], FORMAT_1[gap.start() :]
        assert read_record(f"{before} {{a note}}{after}".encode()) == record
        noted = f"{before} ; a note{after}".encode()
        if gap[0] == "\n":
            assert read_record(noted) == record
        else:
            line = len(before.split("\n"))
            assert refusal(noted).startswith(f"Line {line}: A semicolon starts a comment")


def test_a_record_may_fill_256_kib_but_no_more():
    full = ONE.encode().ljust(256 * 1024)
    assert read_record(full).deal == "1"
    assert "256 KiB" in refusal(full + b" ", TooLarge)


def shuffling(events, ending=""):
    return (ONE + "\n".join([*(["s", "undo"] * events)[:events], ending])).encode()


@pytest.mark.parametrize("ending", ["", "resign", "timeout"])
def test_the_ending_counts_towards_5000_events_even_when_it_is_added(ending):
    assert len(read_record(shuffling(4999, ending)).events) == MAX_EVENTS == 5000
    assert re.match("Line 500[12]: .* 5,000 events", refusal(shuffling(5000, ending), TooLarge))


@pytest.mark.parametrize("moves", [5001, 80_000])
def test_too_many_events_are_refused_before_any_is_played(moves):
    assert refusal((ONE + "ab\n" * moves).encode(), TooLarge).startswith("Line 5002: ")


def check_game_or_refusal(data):
    try:
        record = read_record(data)
    except (Malformed, TooLarge) as error:
        message = str(error)
    else:
        times = [event.elapsed_ms for event in record.events]
        assert times == sorted(times)
        assert 0 <= times[0] <= times[-1] < 2**42
        assert [event.seq for event in record.events] == list(range(1, len(times) + 1))
        assert fold(Dealt(record.deck), record.events).status == record.result
        assert not {"Cc", "Cs"} & set(map(unicodedata.category, record.player or ""))
        assert read_record(write_record(record).encode()) == record
        return
    assert re.match(r"Line [1-9]\d*: \S", message)
    assert message.isprintable()
    assert len(message) < 250


# Work that grew with the square of the length would take these past the suite's time limit.
@pytest.mark.parametrize("start", ["", ONE + "s {", ONE + "[Player “", '[Deck "', '[Deal "'])
@pytest.mark.parametrize("filler", ["9", " ", "[", '" ', "\\", "1,"])
def test_a_full_size_run_of_one_thing_gives_a_game_or_a_refusal(start, filler):
    check_game_or_refusal(
        (start + filler * MAX_RECORD_BYTES).encode()[: MAX_RECORD_BYTES - 2] + b'"]'
    )


PIECES = [
    *"[]{}\"'“”;,.:\\^ \n\r\t\xa0\x00\ufeff♥²٣İ0159-",
    *("s", "we", "cd1", "undo", "finish", "resign", "timeout", "1.", "{1}", "9" * 30, ONE),
    *(f'[{tag} "' for tag in ("Game", "Format", "Player", "Date", "Deal", "Deck", "Result")),
    '"]',
]
fuzz = settings(derandomize=True, deadline=None, database=None, max_examples=400)
scraps = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=6).map("".join)


@fuzz
@given(
    st.lists(st.tuples(st.integers(0, len(FORMAT_1)), st.integers(0, 12), scraps), max_size=3),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)
def test_an_edited_record_gives_a_game_or_a_refusal(edits, encoding):
    text = FORMAT_1
    for at, cut, scrap in edits:
        text = text[:at] + scrap + text[at + cut :]
    check_game_or_refusal(text.encode(encoding, "replace"))


@fuzz
@given(
    st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", ONE.encode()]),
    st.binary() | scraps.map(lambda text: text.encode(errors="surrogatepass")),
)
def test_any_bytes_give_a_game_or_a_refusal(start, rest):
    check_game_or_refusal(start + rest)
