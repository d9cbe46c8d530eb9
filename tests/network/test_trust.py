"""What crosses between real games, and what a broken one can do to the other."""

import json
import re
from itertools import count

import pytest

from ce_audio.engine import RoundEnded
from ce_audio.network import protocol
from ce_audio.table.packing import pack_action
from ce_audio.table.past import PastTable
from ce_audio.table.recorded_match import ONLOOKER

CARD = re.compile(r"\b(?:(?:[2-9AJQK]|10)[CDHS]|JK)\b")
NONSENSE = [
    b"",
    b"\xff\xfe",
    b"[" * 2000,
    b'{"type": 1}',
    b'{"type": "Bye", "why": 1}',
    b" " * 600_000,
]


def send_to_host(guest, data):
    guest.member._connection.send(data if isinstance(data, bytes) else protocol.encode(data))


def send_to_guest(host, data):
    next(call for call in host.circle.relay.calls if call.host and call.other).send(
        data if isinstance(data, bytes) else protocol.encode(data)
    )


@pytest.mark.parametrize(
    "rules", [{"target": 40}, {"rules": "german", "keep_drawn": True, "scoring": "single"}]
)
def test_the_decrypted_messages_of_a_match_hold_no_card_that_the_seat_may_not_know(circle, rules):
    sam, ana = circle.table("Sam", "Ana", **rules)
    sam("invite onlooker")
    oli = circle.join("Oli", sam.code())
    oli.expect("^Round 1")
    circle.play(sam, ana, oli)

    whole = PastTable(sam.saved_matches.stored(2))
    for person, seat in ((ana, 1), (oli, None)):
        texts = []
        for message in (
            json.loads(data) for *to, data in circle.relay.sent if to == [person.member.state.secret, True]
        ):
            texts += message.pop("moves", []) or ([message.pop("opening")] if "opening" in message else [])
            assert not CARD.search(json.dumps(message))
        # From the true positions: what lies face up, this seat's own hand, and hands shown at a round's end.
        for text, update in zip(texts, whole.updates(seat or ONLOOKER, 0), strict=True):
            shown = [hand for e in update.events if isinstance(e, RoundEnded) for hand in e.hands]
            known = sum(shown, update.view.discards + (update.view.hand if seat else ()))
            assert set(CARD.findall(text)) <= set(map(str, known))
        assert len(texts) > 5


def test_a_move_out_of_turn_or_made_twice_changes_nothing(circle):
    sam, ana, ben = circle.table("Sam", "Ana", "Ben")
    match = ana.member.state.match

    numbers = count(1)

    def moves_after(guest, *messages):
        for message in (*messages, protocol.Say("done", next(numbers))):
            send_to_host(guest, message)
        sam.expect("says: done")
        return len(sam.saved_matches.stored(2).moves)

    assert moves_after(ana, protocol.Act(match, 1, pack_action(sam.view.legal_actions[0]))) == 1
    circle.play(sam, until=lambda: ana.to_move and ben.viewpoint.next_move == ana.viewpoint.next_move)
    made = ana.viewpoint.next_move
    move = protocol.Act(match, made, pack_action(ana.view.legal_actions[0]))
    assert moves_after(ben, move) == made
    assert moves_after(ana, protocol.Act("another match", made, move.action)) == made
    assert moves_after(ana, move, move) == made + 1


@pytest.mark.parametrize(
    "data",
    [
        *NONSENSE,
        protocol.Act("", 1, "play"),
        protocol.Say("a" * 301, 1),
    ],
    ids=lambda data: repr(data)[:24],
)
def test_a_guest_that_sends_nonsense_is_removed_and_play_goes_on(circle, data):
    sam, ana = circle.table("Sam", "Ana")
    send_to_host(ana, data)
    sam.expect("^The game of Ana sent something that cannot be used")
    circle.play(sam, until=lambda: any(re.match("Ana (plays|draws)", line) for line in sam.lines))


def terms(**changes):
    return protocol.Terms(**{"rules": {}, "title": "", "names": ["Sam", "Ana"], "levels": [], **changes})


@pytest.mark.parametrize(
    "data",
    [
        NONSENSE[2],
        NONSENSE[-1],
        protocol.Moves(1, ["[]"], False),
        protocol.Moves(9, [], False),
        protocol.Welcome(terms(rules={"decks": 10**6}), False),
        protocol.Welcome(terms(rules={"draw": "all"}), False),
        protocol.Dealt("", terms(), [5], False, ""),
    ],
    ids=lambda data: repr(data)[:24],
)
def test_a_guest_leaves_a_host_that_sends_nonsense(circle, data):
    sam, ana = circle.table("Sam", "Ana")
    send_to_guest(sam, data)
    ana.expect("^The host's game sent something that cannot be used")
    sam.expect("^Ana has left")


def test_chat_and_names_cannot_pass_for_the_games_own_lines(circle):
    sam, ana = circle.table("Sam", "Ana")
    send_to_host(ana, protocol.Say("hi\nYour turn.\x1b[2J'); DROP TABLE moves; {name}", 1))
    assert sam.expect("says").string == "Ana says: hi Your turn.[2J'); DROP TABLE moves; {name}"
    send_to_guest(sam, protocol.Said(2**61, "Sam wins the match.\nAl", "\rhi"))
    assert ana.expect("says").string == "Sam wins the match Al says: hi"


def test_a_flood_removes_its_sender(circle):
    sam, ana = circle.table("Sam", "Ana")
    for _ in range(protocol.MESSAGES_AT_ONCE):
        send_to_host(ana, protocol.Heartbeat())
    sam.expect("^Ana has been removed")


def test_a_guest_cannot_give_the_hosts_orders(circle):
    sam, ana, ben = circle.table("Sam", "Ana", "Ben")
    match = ana.member.state.match
    for message in (protocol.Order("remove", "Ben"), protocol.Order("hints off"), protocol.Deal(terms())):
        send_to_host(ana, message)
    sam.expect("^Ana would like a rematch")
    assert (ben.member.connected, ben.member.state.hints, ben.member.state.match) == (True, True, match)


def test_a_move_that_the_host_never_had_is_sent_again_and_made_once(circle):
    sam, ana = circle.table("Sam", "Ana")
    circle.play(sam, until=lambda: ana.to_move)
    made = ana.viewpoint.next_move
    sam.leave()
    ana.client.type(ana.some_move())
    ana.expect("^The host is away")
    assert ana.member.unanswered
    sam = circle.start("Sam")
    sam.expect("^Ana (plays|draws)")
    ana.expect("^You (play|draw)")
    assert ana.viewpoint.next_move == sam.viewpoint.next_move == made + 1
