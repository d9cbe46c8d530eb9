"""Real espeak-ng, heard at a real sink. Sound is measured by how much was heard, never by how soon."""

import signal
import subprocess
import sys
import time

import pytest

from ce_audio.audio.player_worker import REST_SECONDS
from tests.audio.hearing import quiet_game, sink_inputs, sound_of
from tests.rigs.sound_card import pactl, silent_machine, speech_dispatcher, wait_until
from tests.rigs.terminal import DOWN, ESCAPE, GAME, RIGHT, WORKED, piped, terminal


@pytest.mark.parametrize("player", ["pygame", "simpleaudio"])
def test_each_line_is_printed_as_it_is_spoken_and_a_key_cuts_it(card, ear, player):
    with terminal(*WORKED, "--output", "voice", "--player", player, env=card) as game:
        game.expect("Round 1.")
        assert "Your turn" not in game.printed
        game.expect("Your hand")
        assert ear.sound(0) > 1.5
        since = time.monotonic()
        ear.time_to_silence(lambda: game.send(ESCAPE))
        # Ten seconds of speech were still to come.
        assert ear.sound(since) < 5
        game.expect("East 5.\n")
        assert sound_of(game, ear, RIGHT) > 0.6
    assert len(game.printed.splitlines()) == 5


@pytest.mark.parametrize("key", [" ", "\r"])
def test_skipping_goes_to_the_turn_line_and_makes_no_move(card, ear, deal_file, key):
    with quiet_game(card, ear, *deal_file("kc 3d 4h", "2c 2s", "5c 5s", "6c 6s")) as game:
        heard = sound_of(game, ear, "kc\r" + key)
        assert game.printed.endswith("You must draw. Cards: West 1, North 1, East 1.\n")
        assert "West plays 2 of clubs." in game.printed
        assert heard == pytest.approx(sound_of(game, ear, "\r"), rel=0.25)


def test_skipping_never_goes_past_the_scores(card, ear, deal_file):
    with quiet_game(card, ear, *deal_file("kc 3d", "2c")) as game:
        game.send("kc\r\r")
        game.expect("North wins the round.")
        game.send("\r")
        game.expect("Scores: You 3, North 0.")
        game.send("\r")
        game.expect("Press Enter for round 2.")
        assert "Round 2." not in game.printed


def test_a_held_key_builds_no_backlog(card, ear):
    with quiet_game(card, ear) as game:
        game.send(["h\r"] * 60, gap=0.03)
        assert sound_of(game, ear, "t\r") < 5


def test_opponents_sound_from_their_seats_unless_mono(card, ear):
    def sides(keys):
        since = time.monotonic()
        # At swift no words lie over the cues, which would even the sides out.
        with quiet_game(card, ear, *WORKED, "--verbosity", "swift") as game:
            game.send(f"{keys}kc\r")
            game.expect("Clubs: 3 diamonds")
            ear.time_to_silence(quiet=1)
        loud = [block for block in ear.blocks(since) if block.loud]
        return [
            any(a > 3 * b for a, b in pairs) for pairs in ([x[1:] for x in loud], [x[:0:-1] for x in loud])
        ]

    assert sides("") == [True, True]
    assert sides("set stereo off\r") == [False, False]


def test_reader_output_plays_cues_and_no_speech(card, ear):
    with quiet_game(card, ear, output="reader") as game:
        assert 0 < sound_of(game, ear, "qh\r") < 0.25
        game.expect("does not fit. Match clubs or 7.\n ")
        assert len(game.family()) == 2
        since = time.monotonic()
        ear.time_to_silence(lambda: game.send("m\rqh\r"))
        assert ear.sound(since) == 0


def test_voices_are_listed_chosen_and_heard(card, ear):
    with quiet_game(card, ear) as game:
        game.send("set voice\r")
        game.expect("Voice. Default. 1 of")
        assert sound_of(game, ear, DOWN) > 0.6
        game.expect("English")
        game.send(ESCAPE)
        game.expect("Your turn")
        assert sound_of(game, ear, "set voice scotland\r") > 0.6
        game.expect("Voice English (Scotland).")


def test_text_output_loads_no_audio_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *GAME[1:]],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    loaded = {line.split()[-1].split(".")[0] for line in done.stderr.splitlines()}
    assert "ce_audio" in loaded
    assert not loaded & {"pygame", "pyttsx3", "miniaudio", "prism", "numpy", "prompt_toolkit"}


@pytest.mark.parametrize("player", ["pygame", "simpleaudio"])
def test_no_sound_device_is_told_once_and_play_goes_on(tmp_path, player):
    with terminal(*WORKED, "--output", "voice", "--player", player, env=silent_machine(tmp_path)) as game:
        game.expect("No sound device was found: connect speakers")
        game.ready()
        game.send("kc\rx\r")
        assert game.status() == 0
    assert game.printed.count("No sound device") == 1
    assert len(game.printed.splitlines()) == 13


@pytest.fixture
def no_engine(card, tmp_path):
    """espeak-ng cannot start without its data."""
    (tmp_path / "espeak-ng-data").mkdir()
    return card | {"ESPEAK_DATA_PATH": str(tmp_path)}


def test_no_speech_engine_is_told_once_and_play_goes_on(no_engine):
    done = piped(*WORKED, "--output", "voice", typed="kc\n", env=no_engine)
    assert (done.returncode, done.stderr, done.stdout.count("No speech engine is working")) == (0, "", 1)
    assert "install" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("Your turn. Match clubs or 3.")


@pytest.mark.parametrize("blow", ["SIGKILL", "SIGSTOP"], ids=["dies", "hangs"])
def test_a_lost_worker_is_restarted(card, ear, blow):
    with quiet_game(card, ear) as game:
        sound_of(game, ear, "set echo off\r")
        for width in (30, 31):
            (worker,) = (
                child for child in game.family() if "ce_audio.audio.speech_worker" in child.cmdline()
            )
            worker.send_signal(signal.Signals[blow])
            assert sound_of(game, ear, f"set width {width}\r") > 0.3
            assert not worker.is_running()
        game.send("\x07")
        game.expect("has been restarted")
    assert game.printed.count("has been restarted") == 1


def test_a_notice_that_a_key_cut_off_is_spoken_after_the_next_answer(card, ear, home):
    home.mkdir()
    (home / "settings.toml").write_text("levle = 1")
    with quiet_game(card, ear) as game:
        assert sound_of(game, ear, "p\r") > sound_of(game, ear, "p\r") + 2
    assert game.printed.count("levle") == 1


def test_doctor_plays_a_test_and_finds_all_well(card, ear):
    with speech_dispatcher(card):
        done = piped("doctor", env=card)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Bridge output reaches Speech Dispatcher." in done.stdout
    assert ear.sound(0) > 0.5


def test_doctor_gives_remedies(no_engine, tmp_path):
    done = piped("doctor", env=silent_machine(tmp_path) | {"ESPEAK_DATA_PATH": no_engine["ESPEAK_DATA_PATH"]})
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.startswith("Found 2 faults.\nNo sound device was found: ")
    assert "espeak-ng" in done.stdout


def test_a_sound_server_with_no_speakers(card):
    assert pactl(card, "unload-module", "module-null-sink")
    done = piped(*WORKED, "--output", "voice", env=card)
    assert (done.returncode, done.stdout.count("No sound device")) == (0, 1)


def test_the_device_rests_in_silence_unless_kept_awake(card, ear):
    with quiet_game(card, ear) as game:
        wait_until(lambda: not sink_inputs(card), "the device was never let go")
        assert sound_of(game, ear, "set keep-awake on\r") > 0.5
        time.sleep(REST_SECONDS + 1)
        assert sink_inputs(card)


@pytest.mark.parametrize("output", ["voice", "reader"])
def test_autoplay_goes_on_by_itself_as_far_as_a_choice(card, deal_file, output):
    fixed = deal_file("kc 4h 4d 9s", "4c 2s 3s")
    with terminal(*fixed, "--output", output, "--pace", "fastest", "--rate", 600, env=card) as game:
        assert "You king." in game.expect("Clubs: 4 diamonds, 4 hearts.")
