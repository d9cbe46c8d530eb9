from tests.rigs.kills import kill_repeatedly


def test_being_killed_loses_no_announced_move_and_counts_no_match_twice():
    checked, _ = kill_repeatedly(15, seed=1)
    assert checked
