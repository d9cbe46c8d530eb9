import io
import time
from types import SimpleNamespace

from ce_audio.console.console import Console
from ce_audio.console.loop import Loop
from ce_audio.console.writer import Writer
from ce_audio.narration.message import Message
from ce_audio.options.settings import Settings


def test_a_key_that_answers_a_line_comes_after_it_however_slowly_the_game_goes_on():
    shown, told = [], []

    class Screen(io.StringIO):
        def write(self, text):
            shown.append(time.perf_counter())
            return super().write(text)

    console = Console(Writer(Screen()), Loop(), terminal=False)
    console.presenter = SimpleNamespace(
        take=lambda: [Message("North wins the match.", of_move=True)],
        busy=False,
        settings=Settings(output="text"),
        client=SimpleNamespace(speech_muted=False, over=False),
    )
    console._input = SimpleNamespace(told=lambda _, now: told.append(now))
    console.deliver()
    assert told[0] <= shown[0]
