import pytest

from ce_audio.engine import Rules
from ce_audio.options.deal_file import read_deal
from tests.rigs.table import deal
from tests.rigs.terminal import piped

CLEAN = 'hands = ["7h kc 10s", "9d 4h"]\nstarter = "7c"\nstock = "6c 2h"\n'


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper(),
        CLEAN.replace('"7c"', "7c").replace('"6c 2h"', "6c, 2h  # top first"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace(" ", "  \t"),
        CLEAN.replace("7h kc 10s", " 7h,kc , 10s,"),
        CLEAN.replace("7h kc 10s", "7♥ king of clubs, ts"),
        CLEAN.replace('"7h kc 10s"', '["7h", "kc", "10s"]'),
    ],
)
def test_a_deal_as_people_save_it(tmp_path, text):
    (tmp_path / "deal").write_bytes(text.encode())
    assert read_deal(tmp_path / "deal", Rules()) == deal("7h kc 10s", "9d 4h", stock="6c 2h")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("9d", "7h"), "7 of hearts more often"),
        (CLEAN.replace("9d", "11d"), 'unknown card, "11d", in hand 2'),
        (CLEAN.replace('"7c"', '"8c"'), "8 of clubs as the starter"),
        (CLEAN[:20], "cut off"),
        (CLEAN[: CLEAN.index("starter")], "no starter"),
        (CLEAN.replace("9d 4h", ""), "empty hand"),
        (CLEAN.replace(', "9d 4h"', ""), "2 to 10 hands"),
        (CLEAN.replace("stock", "stok"), "the nearest is stock"),
        (CLEAN.replace('"7c"', "7"), "in quotes"),
        (CLEAN.replace('"7c"', '"7c'), "line 2"),
        (CLEAN + "#" * 70_000, "64 kilobytes"),
        ("hands = " + "[" * 5000 + "]" * 5000, "nested"),
        ("a" + ".a" * 20_000 + " = 1", "nested"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        (None, "no such file"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_deal_gets_one_sentence_and_status_2(tmp_path, content, cause):
    path = tmp_path / "deal"
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    done = piped("--deal", path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_six_seats_may_hold_a_card_twice(tmp_path):
    (tmp_path / "deal").write_text('hands = ["7h 7h", "2c", "3c", "4c", "5c", "6c"]\nstarter = "7c"')
    assert len(read_deal(tmp_path / "deal", Rules()).hands[0]) == 2
