"""The keyboard on a real client, with the time given by the test."""

import io

import pytest
from prompt_toolkit.keys import Keys

from ce_audio.console.devices import PASTE_MARK, STOP, UNKNOWN
from ce_audio.console.editor import Editor
from ce_audio.console.keyboard import Keyboard
from ce_audio.console.writer import Writer
from ce_audio.folders import settings_path
from ce_audio.options.settings import Settings
from tests.rigs.table import Seat, deal

NAMED = {"\r": Keys.Enter, "\x1b": Keys.Escape, "\b": Keys.Backspace, "\t": Keys.Tab}
NAMED |= {"→": Keys.Right, "←": Keys.Left, "↑": Keys.Up, "↓": Keys.Down}
HAND = "7h kc 8s 3d qh"


class Speech:
    busy = at_stop = False

    def __init__(self, mode):
        self.mode, self.speaks, self.whispered = mode, mode == "voice", []

    def cut(self, typing=False):
        self.busy = False

    def skip(self, more_coming=False):
        return more_coming

    def whisper(self, text):
        self.whispered.append(text)


class Desk:
    def __init__(self, hand=HAND, north="2d 4d 5d 6d", *, stock="", mode="text", **flags):
        self.seat = Seat(deal(hand, north, stock=stock), **flags)
        self.speech, self.editor = Speech(mode), Editor(Writer(io.StringIO()))
        self.keyboard = Keyboard(self.seat.presenter, self.speech, self.editor, self._deliver)
        self.now = 100.0
        self._said = []

    def _deliver(self):
        said = self.seat.told()
        self.keyboard.told(self.seat.messages, self.now)
        self._said += said
        return bool(said)

    def wait(self, seconds):
        end = self.now + seconds
        while (deadline := self.keyboard.deadline) is not None and deadline <= end:
            self.now = max(self.now, deadline)
            self.keyboard.tick(self.now)
        self.now = end
        said, self._said = self._said, []
        return said

    def type(self, keys, gap=0.15):
        said = []
        for key in keys:
            self.keyboard.read([NAMED.get(key, key)], self.now)
            said += self.wait(gap)
        return said

    def paste(self, text, *before):
        self.keyboard.read([*before, *(NAMED.get(key, key) for key in text)], self.now)
        return self.wait(2)


PASTES = [
    "Tony",
    "very funny",
    "kc\r",
    "d\r",
    "new\ry\r",
    "8s\rh",
    "\r\r",
    "x\r",
    "set rate 300\r",
    "+++",
    "o\r\r",
]


@pytest.mark.parametrize(
    ("mode", "mark", "text"),
    [
        *((mode, (PASTE_MARK,), text) for mode in ("line", "keys") for text in PASTES),
        *(("keys", (), text) for text in PASTES),
        *(("line", (), text) for text in PASTES if "\r" in text[:-1] or "\r" not in text),
    ],
)
def test_a_paste_never_moves_or_changes_anything(mode, mark, text):
    desk = Desk(input=mode)
    view, settings = desk.seat.view, desk.seat.client.settings
    said = desk.paste(text, *mark)
    assert (desk.seat.view, desk.seat.client.settings, desk.seat.game.dialogs) == (view, settings, [])
    assert not desk.seat.client.over
    assert not settings_path().exists()
    assert said or desk.editor.text == text


def test_a_pasted_line_waits_for_a_real_enter():
    desk = Desk()
    assert desk.paste("kc\r", PASTE_MARK) == ['Pasted: "kc". Enter uses it, and Escape clears it.']
    assert desk.type("\r")[0] == "You play king of clubs."


def test_one_bracketed_letter_does_not_name_a_suit():
    desk = Desk()
    desk.type("8s\r")
    assert (desk.paste("h", PASTE_MARK), desk.editor.text) == ([], "h")


def test_the_tail_of_a_long_paste_is_still_the_paste():
    desk = Desk(input="keys")
    desk.keyboard.read(list("z" * 400), desk.now)
    desk.wait(0.3)
    assert desk.type("n", gap=1) == ["That is too long for a command, so nothing was done."]
    assert desk.seat.game.dialogs == []


@pytest.mark.parametrize("mode", ["line", "keys"])
def test_very_fast_typing_works(mode):
    assert Desk(input=mode).type("kc\r", gap=0.005)[0] == "You play king of clubs."


@pytest.mark.parametrize(("typed", "sent"), [("", "kc\r"), ("k", "c\r"), ("", "kx\bc\r"), ("", " kc\r")])
def test_a_whole_line_in_one_write_is_typing(typed, sent):
    desk = Desk()
    desk.type(typed)
    assert desk.paste(sent)[0] == "You play king of clubs."


def test_a_whole_line_in_a_menu_names_an_item():
    desk = Desk()
    desk.paste("o\r")
    assert desk.paste("settings\r")[0].startswith("Settings. Speech and sound.")


@pytest.mark.parametrize("gap", [0.03, 0.06, 0.5])
@pytest.mark.parametrize(
    ("mode", "keys"), [("line", "kc\r"), ("line", "h\r8s\rhelp\r"), ("keys", "tkc\r"), ("keys", "d" * 30)]
)
def test_keys_that_were_read_late_mean_what_they_would_have_meant(mode, keys, gap):
    prompt, busy = Desk(input=mode), Desk(input=mode)
    busy.keyboard.read([NAMED.get(key, key) for key in keys], busy.now, late=gap * (len(keys) - 1))
    assert busy.wait(3) == prompt.type(keys, gap) + prompt.wait(3) != []


def test_a_stall_in_the_middle_of_a_word_does_not_name_a_suit():
    desk = Desk()
    desk.type("8s\rh")
    desk.now += 5
    desk.keyboard.read(["e"], desk.now, late=5)
    assert desk.type("lp\r")[0].startswith("Press S for spades")


@pytest.mark.parametrize(("mode", "key"), [("keys", "d"), ("keys", " "), ("line", " ")])
def test_a_held_key_acts_once(mode, key):
    desk = Desk("3d 4h", "2s 9s", stock="5h 6h 9h 2h 3h jh", input=mode)
    said = desk.type(key, gap=0.5) + desk.type(key * 40, gap=0.03) + desk.wait(1)
    assert sum(line.startswith("You draw") for line in said) == 1
    assert sum(line.startswith("You draw") for line in desk.type(key * 2, gap=0.4)) == 2


def test_a_held_arrow_keeps_moving():
    assert len(Desk().type("→" * 5, gap=0.03)) == 5


@pytest.mark.parametrize("typed", ["", "k"])
def test_a_key_that_does_nothing_says_so_unless_it_stopped_speech(typed):
    desk = Desk(input="keys", mode="voice")
    desk.type(typed)
    assert desk.type([UNKNOWN]) == desk.type([Keys.F4]) == ["That key does nothing. F1 gives help."]
    desk.speech.busy = True
    assert desk.type([STOP, UNKNOWN], gap=0.05) == []
    assert desk.editor.text == typed


@pytest.mark.parametrize("mode", ["line", "keys"])
@pytest.mark.parametrize("word", ["spades", "Hearts", "diamonds", "clubs", "d"])
def test_the_rest_of_a_slowly_typed_suit_never_leaks(mode, word):
    desk = Desk(input=mode)
    desk.type("8s\r")
    assert f"and name {word.lower()}" in desk.type(word[0], gap=0.5)[0]
    assert desk.type(word[1:] + "\r") == []


def test_a_command_after_a_suit_key_is_not_swallowed():
    desk = Desk()
    desk.type("8s\r") + desk.type("c", gap=0.5)
    assert desk.type("log 1\r")[0].startswith("Your turn.")


PACES = [0.03, 0.1, 0.25, 0.39, 0.41, 0.5, 0.8, 1.2, 1.5]
WAYS_TO_A_WILD = ["8s\r", "8\r", "←\r"]


@pytest.mark.parametrize("gap", PACES)
@pytest.mark.parametrize("wild", WAYS_TO_A_WILD)
@pytest.mark.parametrize(
    ("word", "answer"),
    [("hand", "Your hand"), ("help", "Press S"), ("scores", "Scores"), ("hearts", "You play")],
)
def test_a_word_at_the_suit_question_is_a_word_at_any_pace(word, answer, wild, gap):
    desk = Desk()
    desk.type(wild, gap)
    assert desk.type(word, gap) == []
    assert desk.type("\r")[0].startswith(answer)


@pytest.mark.parametrize("gap", PACES)
@pytest.mark.parametrize("wild", WAYS_TO_A_WILD)
def test_a_suit_letter_acts_alone_at_any_pace(wild, gap):
    desk = Desk()
    desk.type(wild, gap)
    waited = 2.3 if wild.startswith("←") else max(0.41, gap * 1.51)
    assert desk.type("h", waited)[0] == "You play wild 8 of spades and name hearts."


@pytest.mark.parametrize("gap", [0.1, 0.3, 0.45])
def test_the_tail_of_a_card_typed_ahead_of_a_drawn_wild_names_no_suit(gap):
    desk = Desk("3d 4h", "2s 9s", stock="8c")
    assert (desk.type("d\r4h\r", gap) + desk.wait(3))[-1].startswith("Name a suit")


def test_the_pause_can_wait_for_enter_and_escape_takes_the_wild_back():
    desk = Desk(pause=None)
    desk.type("8s\r")
    assert desk.type("h", gap=60) == []
    assert desk.type("\b→\x1b")[:2] == ["King of clubs.", "You keep wild 8 of spades."]


@pytest.mark.parametrize(("mode", "keys"), [("line", "d\rd\r"), ("keys", "dd"), ("keys", " h")])
def test_keys_typed_ahead_of_a_drawn_wild_are_dropped(mode, keys):
    desk = Desk("3d 4h", "2s 9s", stock="8c", input=mode)
    assert (desk.type(keys) + desk.wait(1))[-1].startswith("Name a suit")
    assert desk.type("s", gap=0.5)[0] == "You name spades."


def test_a_doubled_enter_stays_at_the_scores():
    desk = Desk("kc", "2s 9s")
    assert not any("Round 2" in line for line in desk.type("kc\r\r\r ", gap=0.25))
    desk.wait(2)
    assert desk.type("\r")[0].startswith("Round 2.")


def test_enter_that_may_have_silenced_a_reader_gives_the_scores_again():
    desk = Desk("kc", "2s 9s", mode="reader")
    desk.type("kc\r") + desk.wait(1.2)
    assert desk.type("\r", gap=1.5)[1] == "Scores: You 0, North 11."
    assert desk.type("\r")[0].startswith("Round 2.")


def test_a_doubled_space_does_not_take_the_next_persons_turn():
    desk = Desk("3d 4h", "2s 9s", stock="5h 6h", humans=2)
    assert sum("draws" in line for line in desk.type("  ", gap=0.3)) == 1


@pytest.mark.parametrize(
    ("echo", "heard"), [(True, ["h", "space", "x", "x deleted"]), (False, ["x deleted"])]
)
def test_typed_letters_are_echoed(echo, heard):
    desk = Desk(mode="voice", echo=echo)
    desk.type("h x\b")
    assert desk.speech.whispered == heard


@pytest.mark.parametrize("mode", ["line", "keys"])
def test_keys_in_a_menu_never_reach_the_match(mode):
    desk = Desk("3d 4h", input=mode)
    view = desk.seat.view
    desk.type("↑\r")
    said = desk.type("dx8 k,.+")
    assert said[0].startswith("Daily deal")
    assert (len(said), desk.seat.view, desk.editor.text, desk.seat.client.over) == (8, view, "", False)


def test_a_name_is_typed_whole_even_in_keys_input():
    desk = Desk(input="keys")
    desk.type("o↓\r6\r\r")
    assert desk.type("Dax/é\r") == ["Person 1, Dax/é. 1 of 2."]


def test_f1_fits_the_place_and_keeps_the_line():
    desk = Desk()
    assert desk.type(["k", Keys.F1])[0].startswith("To play")
    assert desk.editor.text == "k"
    desk.type("\x1b8\r")
    assert desk.type([Keys.F1])[0].startswith("Press S for spades")
    desk.type("\x1bo\r")
    assert desk.type([Keys.F1])[0].startswith("Up and Down move")


def test_a_function_key_plays_the_card_at_its_place_once_however_long_it_is_held():
    desk = Desk("kc qc 7h 3c", "2c 4c 5c 6c")
    said = desk.type([Keys.F6], gap=0.5) + desk.type([Keys.F6] * 30, gap=0.03)
    assert [line for line in said if line.startswith("You play")] == ["You play queen of clubs."]


@pytest.mark.parametrize("key", ["\x1b", "\r", "h", "→", Keys.F5, STOP])
def test_any_key_but_space_stops_autoplay_and_gives_the_turn_line(key):
    desk = Desk("kc 3d 4h", autoplay="all")
    assert desk.seat.client.screen.automatic
    assert [line for line in desk.type([key]) if line.startswith("You")] == [
        "Your turn. Match clubs or 7. You can play king of clubs. Cards: North 4."
    ]
    assert (desk.seat.client.screen.automatic, len(desk.seat.view.hand)) == (False, 3)
    assert Desk("kc 3d 4h", autoplay="all").type(" ")[0] == "You play king of clubs."


@pytest.mark.parametrize("input", ["line", "keys"])
@pytest.mark.parametrize(
    ("language", "keys", "suit"),
    [
        ("en", "8ы\rр", "HEARTS"),
        ("en", "_s\rруфкеы\r", "HEARTS"),
        ("es", "8p\rcopas\r", "HEARTS"),
        ("es", "8p\roros\r", "DIAMONDS"),
        ("es", "8p\rbastos\r", "CLUBS"),
        ("es", "8p\respadas\r", "SPADES"),
        ("de", "8p\rk", "CLUBS"),
        ("de", "8p\rkaro\r", "DIAMONDS"),
        ("fr", "_p\rcarreau\r", "DIAMONDS"),
    ],
)
def test_a_suit_is_named_as_meant_in_any_layout_and_its_word_does_no_more(input, language, keys, suit):
    desk = Desk(language=language, input=input, humans=2, opponents=0)
    desk.type(keys), desk.wait(5)
    assert (desk.seat.view.suit.name, desk.seat.view.counts, desk.editor.text) == (suit, (4, 4), "")
    assert desk.seat.client.screen.depth == 0


def test_a_french_6_needs_no_shift_even_where_letters_act_at_once():
    desk = Desk("6c 3d 9d", language="fr", input="keys")
    desk.type("-t\r")
    assert (len(desk.seat.view.hand), desk.seat.client.settings.rate) == (2, Settings().rate)


def test_the_comma_is_a_russian_letter_only_while_the_layout_is_latin():
    latin, russian = (Desk(language="ru", humans=2, opponents=0) for _ in range(2))
    latin.type("8g\r,"), russian.type("8п\r,")
    latin.wait(5), russian.wait(5)
    assert (latin.seat.view.suit.name, russian.seat.viewpoint.awaits_suit) == ("DIAMONDS", True)
