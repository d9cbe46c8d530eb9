import pytest

from ce_audio.listening.heard import Heard
from ce_audio.listening.recogniser import judge
from ce_audio.listening.search import Ranking


@pytest.mark.parametrize(
    ("commands", "heard"),
    [
        ([("ace of clubs", 6), ("8 of clubs", 1)], Heard("ace of clubs", sure=True)),
        ([("ace of clubs", 6), ("8 of clubs", 5.5)], Heard("ace of clubs", sure=False)),
        ([("ace of clubs", -3)], Heard("ace of clubs", sure=False)),
        ([("ace of clubs", -9)], Heard(None, sure=False)),
        ([("8 of clubs hearts", 6), ("8 of clubs", 5.5)], Heard("8 of clubs hearts", sure=True)),
        ([("8 of clubs", 6), ("8 of clubs last", 5.5)], Heard("8 of clubs", sure=False)),
        ([], Heard(None, sure=False)),
    ],
)
def test_a_weak_or_close_result_is_a_question(commands, heard):
    assert judge(Ranking(commands, "", wordless=-3)) == heard
