"""A code is read out only while it can be used, and cannot be guessed at for ever."""


def test_a_stranger_gets_three_tries(circle):
    sam, eve = circle.start("Sam"), circle.start("Eve")
    sam("host")
    for _ in range(3):
        code = sam.code()
        eve(f"join {code[:-1]}{(int(code[-1]) + 1) % 10}")
        eve.expect("^That code is wrong")
    sam.expect("^Three tries have failed")
    assert sam("code")[0].startswith("No code is waiting")
    sam("invite")
    circle.join("Ana", sam.code())


def test_a_code_outlasts_a_short_loss_of_the_mailbox_but_not_a_long_one(circle):
    sam = circle.start("Sam")
    sam("host")
    code, (meeting,) = sam.code(), circle.relay.meetings
    for seconds, kept in ((120, True), (700, False)):
        meeting.report("on_online", False)
        circle.wait(seconds)
        assert sam("code") == ["Getting a code."]
        meeting.report("on_online", True)
        circle.settle()
        assert (code in sam("code")[0]) is kept
    sam.expect(f"^The relay has forgotten the code {code}")
    circle.join("Ana", sam.code())


def test_a_code_is_replaced_after_the_hosts_lid_has_been_closed(circle):
    sam = circle.start("Sam")
    sam("host")
    code = sam.code()
    circle.wait(3600)
    assert code in sam("code")[0]
    circle.now += 900
    sam.expect(f"^The relay has forgotten the code {code}")
