"""A record reads the same however people save or type it."""

import codecs
import datetime
import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.deals import deck_of
from games.engine.events import Dealt, Event
from games.engine.game import fold, states
from games.engine.record import Record, decode_text, read_record
from games.engine.rules import finishing_moves
from tests.winning import DEAL, LINE

DECK = deck_of("1")
CARDS = " ".join(DECK)
MOVES = "ai {1.204} s {2.950} we {3.410} undo {5.002} cb {6.877} bc2 {7.000} resign {9.100}"
TAGS = f"""\
[Game "Rank and File"]
[Format "1"]
[Player "Zoë"]
[Date "2026-12-25"]
[Deal "1"]
[Deck "{CARDS}"]
[Result "resigned"]
"""
TEXT = f"{TAGS}\n{MOVES}\n"
ACTIONS = MOVES.split()[::2]
TIMES = [1204, 2950, 3410, 5002, 6877, 7000, 9100]
EVENTS = tuple(map(Event, count(1), ACTIONS, TIMES, ACTIONS))
EXPECTED = Record(DECK, EVENTS, "1", "Zoë", datetime.date(2026, 12, 25))


def cards(spell, gap=" "):
    return TEXT.replace(CARDS, gap.join(map(spell, DECK)))


def suits(signs):
    return cards(lambda card: card[0].replace("T", "10") + signs["CDHS".index(card[1])])


def moves(template, gap=" "):
    pairs = re.findall(r"\S+ \S+", MOVES)
    return TAGS + gap.join(template.format(n=n, move=move) for n, move in enumerate(pairs, 1))


def quotes(pair):
    return re.sub('"(.*?)"', rf"{pair[0]}\1{pair[1]}", TEXT)


def read(text):
    return read_record(text.encode())


TYPED = {
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "Unicode line ends": TEXT.replace("\n", " ; note\u2028"),
    "no last line end": TEXT.rstrip(),
    "one line": TEXT.replace("\n", ""),
    "blank lines": "\n \n" + TEXT.replace("\n", "\n\n\t\n"),
    "Ctrl-Z": TEXT + "\x1a",
    "tabs": TEXT.replace(" ", "\t"),
    "non-breaking spaces": TEXT.replace(" ", "\xa0"),
    "narrow spaces": TEXT.replace(" ", "\u202f"),
    "zero-width spaces": TEXT.replace(" ", "\u200b "),
    "a wrap at every space": TEXT.replace(" ", "\n"),
    "a wrap inside cards": TEXT.replace(CARDS, re.sub("(.{40})", "\\1\n", CARDS)),
    "upper case": TEXT.upper().replace("ZOË", "Zoë"),
    "lower case": TEXT.lower().replace("zoë", "Zoë"),
    **{f"quotes {pair}": quotes(pair) for pair in ("“”", "””", "„“", "«»", "''", "‘’", '"”')},
    "no quotes": TEXT.replace('"', ""),
    "colons in tags": TEXT.replace(' "', ': "'),
    "padded tags": TEXT.replace("[", "  [ ").replace("]", " ]  "),
    "tags reversed": "\n".join([*reversed(TAGS.splitlines()), MOVES]),
    "Result last": TEXT.replace('[Result "resigned"]', "") + '[Result "resigned"]',
    "a tag repeated": '[Deal "1"]\n' + TEXT,
    "unknown tags": '[Site "a; {b} ]"]\n[Site "c"]\n[Time Control "60"]\n' + TEXT,
    "comments": '; [Deal "2"]\n' + TEXT.replace("\n", ' ; s s [Deal "3"]; best {1}\n'),
    "words in braces": TEXT.replace("} ", "} {good start} ").replace("]\n", "] {2 aces; so}\n"),
    "a note before a time": TEXT.replace(" {", ' {Удачно,\n[Deal "2"]} {'),
    "no Deck": TEXT.replace(f'[Deck "{CARDS}"]', ""),
    "10H": suits("CDHS"),
    "suit signs": cards(lambda card: card.translate(str.maketrans("CDHS", "♣♦♥♠"))),
    "white suits": suits("♧♢♡♤"),
    "emoji suits": suits(["♣\ufe0f", "♦\ufe0f", "❤\ufe0f", "♠\ufe0f"]),
    "suit first": cards(lambda card: card[::-1]),
    "commas between cards": cards(str, ","),
    "commas and spaces between cards": cards(str, ", "),
    "nothing between cards": cards(str, ""),
    "commas between moves": moves("{move}", ", "),
    "commas and decimal commas": moves("{move}", ",").replace(".", ","),
    "decimal commas": TEXT.replace(".", ","),
    "move numbers": moves("{n}. {move}"),
    "tight move numbers": moves("{n}.{move}", ","),
    "numbers with brackets": moves("{n}) {move}", "\n"),
    "bare numbers": moves("{n}\t{move}", "\n"),
    "numbered pairs": TEXT.replace("ai", "1. ai").replace("we", "2. we"),
    "bullets": moves("- {move}", "\n"),
    "a count of one": TEXT.replace("ai", "ai1").replace("we", "we1"),
    "tight times": TEXT.replace(" {", "{").replace("} ", "}"),
    "full-width letters": TEXT.replace("bc2 {7.000}", "ｂｃ２ ｛７．０００｝，"),
    "a mail reply": "".join(f"> {line}\n" for line in cards(str, "\n").splitlines()),
    "a code fence": f"```text\n{TEXT}```\n",
    "a ruled line": f"{TAGS}-----\n{MOVES}",
    **{
        f"title {title}": f"{title}\n\n{TEXT}"
        for title in (
            *("Ada's best game", "Deal 1", "2026", "Game 3 [draft] {old}; keep", "# My game\n==="),
            *("[Draft] How we won", "1. A bad finish", 'The "long" one'),
        )
    },
}
SAVED = {
    "UTF-8": str.encode,
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 from Notepad": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
}


@pytest.mark.parametrize("way", TYPED)
def test_a_record_reads_the_same_however_it_is_typed_and_saved(way):
    assert TYPED[way] != TEXT
    for save in SAVED.values():
        assert read_record(save(TYPED[way])) == EXPECTED


def test_windows_1252_keeps_its_accents_curly_quotes_and_spaces():
    text = "Zoë’s game – 5 €\n" + quotes("“”").replace(" ", "\xa0").replace("\n", "\r\n")
    assert read_record(text.encode("cp1252")) == EXPECTED


def test_text_is_given_plain_line_ends():
    assert decode_text("café\r\nT♥\r".encode()) == "café\nT♥\n"


@pytest.mark.parametrize("name", ["Ada™", "Ada♥", "★Ace★", "Łukasz", "Иван", "דנה", "李雷", "😀"])
def test_a_name_is_never_taken_for_another_encoding(name):
    for text in (TEXT.replace("Zoë", name), f'[Player "{name}"]\n[Deal "1"]\ns'):
        assert {read_record(save(text)).player for save in SAVED.values()} == {name}


def test_words_in_braces_are_a_comment():
    events = read('[Game "Rank and File"]\n[Deal "1"]\n\ns {1.0} {good start} s {2.0}\n').events
    assert events[:-1] == (Event(1, "s", 1000, "s"), Event(2, "s", 2000, "s"))


HABITS = [
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace(" ", "\xa0\t"),
    lambda text: text.replace(" ", " \n "),
    lambda text: text.replace("} ", "}, "),
    lambda text: re.sub(r"(\{\d+)\.", r"\1,", text),
    lambda text: re.sub('"([^"]*)"', r"“\1”", text),
    lambda text: text.upper().replace("ZOË", "Zoë"),
    lambda text: "A title\n" + text,
]


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(
    st.sampled_from(["10H", "emoji suits", "move numbers", "tags reversed", "a count of one"]),
    st.lists(st.sampled_from(HABITS), unique=True),
    st.sampled_from(list(SAVED)),
)
def test_habits_combine(way, habits, saved):
    text = TYPED[way]
    for habit in habits:
        text = habit(text)
    assert read_record(SAVED[saved](text)) == EXPECTED


@pytest.mark.parametrize(
    ("time", "elapsed_ms"),
    [
        *[("7", 7000), ("1.2", 1200), ("1,204", 1204), (".5", 500), (" 2.5 s ", 2500)],
        *[("0.0004", 0), ("1.9996", 2000), ("1:02.5", 62500), ("1:00:01", 3601000)],
        *[("1,234.5", 1234500), ("1.234,5", 1234500), ("1\xa0234,5", 1234500)],
    ],
)
def test_a_time_is_read_to_the_millisecond(time, elapsed_ms):
    assert read(f'[Deal "1"] s {{{time}}}').events[0].elapsed_ms == elapsed_ms


def test_a_move_with_no_time_has_the_time_of_the_one_before():
    events = read('[Deal "1"] s s {2} s s {3}').events
    assert [event.elapsed_ms for event in events] == [0, 2000, 2000, 3000, 3000]


@pytest.mark.parametrize(
    "date",
    [
        *("2026.12.25", "2026/12/25", "20261225", "25/12/2026", "12/25/2026", "25.12.2026"),
        *("25 December 2026", "Friday, Dec 25th, 2026", "25-DEC-2026", "2026-12-25T09:30:00Z"),
    ],
)
def test_a_date_that_can_mean_only_one_day_is_read(date):
    assert read(f'[Deal "1"] [Date "{date}"]').date == datetime.date(2026, 12, 25)


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ('"Ada "Ace" L"', 'Ada "Ace" L'),
        ("“O’Neil”", "O’Neil"),
        ("'O'Neil'", "O'Neil"),
        ('"Ada\n  Lovelace"', "Ada Lovelace"),
        ('"home\\ada"', "home\\ada"),
        ('"Ada\xa0King\tLovelace"', "Ada King Lovelace"),
        ('" "', None),
    ],
)
def test_a_typed_name_keeps_its_own_punctuation(tag, name):
    assert read(f'[Player {tag}] [Deal "1"]').player == name


@pytest.mark.parametrize(("typed", "deal"), [("#ms005", "5"), (" 1,234,567 ", "1234567")])
def test_a_deal_number_is_given_its_one_spelling(typed, deal):
    record = read(f'[Deal "{typed}"]')
    assert (record.deal, record.deck) == (deal, deck_of(deal))


def test_blank_and_unknown_values_state_nothing():
    record = read(f'[Deal "?"] [Date "????.??.??"] [Result "*"] [Format ""] [Deck "{CARDS}"]')
    assert record == Record(DECK, (Event(1, "resign", 0, "resign"),))


@pytest.mark.parametrize("result", ["", '[Result "resigned"]', '[Result "playing"]'])
def test_a_record_with_no_ending_is_resigned_at_its_last_time(result):
    assert read(f'[Deal "1"] {result} s {{4}}').events[1:] == (Event(2, "resign", 4000, "resign"),)


@pytest.mark.parametrize("result", ["timed_out", "Timed out", "lost"])
def test_a_time_out_is_nobody_s_command(result):
    record = read(f'[Deal "1"] [Result "{result}"] timeout {{3600}}')
    assert record.events == (Event(1, "timeout", 3600000, None),)


def test_moves_may_read_as_a_sentence():
    events = read('[Deal "1"] S, we, resigned.').events
    assert [event.action for event in events] == ["s", "we", "resign"]


def test_finish_becomes_the_moves_that_it_plays():
    dealt = Dealt(deck_of(DEAL))
    line = states(dealt, (Event(n, move, 0, move) for n, move in enumerate(LINE, 1)))
    ready = next(state for state in line if finishing_moves(state.position))
    record = read(f'[Deal "{DEAL}"] [Result "won"] {" ".join(LINE[: ready.seq])} Finish {{90}}')
    rest = record.events[ready.seq :]
    assert [event.action for event in rest] == finishing_moves(ready.position)
    assert [event.command for event in rest] == ["finish"] + [None] * (len(rest) - 1)
    assert {event.elapsed_ms for event in rest} == {90000}
    assert fold(dealt, record.events).status == "won"


@pytest.mark.parametrize(
    ("moves", "times"),
    [
        ("s {1.0} resign {137.479 gave up}", [1000, 137_479]),
        ("s {1:02!} s {3 cards left} {70} {2.5 times better}", [62_000, 70_000, 70_000]),
        ("s {!} s {?} s {7♦}", [0, 0, 0, 0]),
        ("s {1} ; better was ai\ns {2} ; what if we", [1000, 2000, 2000]),
    ],
)
def test_a_note_costs_no_move_and_no_time(moves, times):
    record = read_record(f'[Deal "1"]\n{moves}'.encode())
    assert [event.elapsed_ms for event in record.events] == times
