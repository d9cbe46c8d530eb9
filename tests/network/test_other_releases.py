"""Friends are seldom all on the same release."""

import json

import msgspec

from ce_audio.network import protocol
from ce_audio.table.packing import _Packed
from tests.rigs.memory_relay import Call


def as_a_later_release(monkeypatch, change):
    send = Call.send
    monkeypatch.setattr(
        Call,
        "send",
        lambda call, data: [send(call, json.dumps(each).encode()) for each in change(json.loads(data))],
    )


def grown(value):
    if isinstance(value, list):
        return list(map(grown, value))
    if not isinstance(value, dict):
        return value
    return {
        "novelty": [{"a": 1}],
        **{key: part if key == "rules" else grown(part) for key, part in value.items()},
    }


def grown_move(text):
    fields = list(msgspec.structs.astuple(msgspec.json.decode(text, type=_Packed)))
    return json.dumps([*fields[:2], [[*event, 7] for event in fields[2]], *fields[3:], "more"])


def test_new_fields_messages_and_words_turn_nobody_away(circle, monkeypatch):
    def change(message):
        if message["type"] == "Moves":
            message["moves"] = list(map(grown_move, message["moves"]))
        for person in message.get("people", ()):
            person["presence"] = "dozing"
        word = "Order" if message["type"] in ("Act", "Say") else "Notice"
        return [grown(message), {"type": "Wave", "hand": 1}, {"type": word, "what": "wave"}][
            : 2 if message["type"] in ("Hello", "Received", "Heartbeat") else 3
        ]

    as_a_later_release(monkeypatch, change)
    sam, ana = circle.table("Sam", "Ana", scoring="single")
    circle.play(sam, ana)
    assert ana("who") == ["Sam is here. Ana is here."]


def test_rules_from_a_later_release_ask_for_an_update_and_the_place_is_kept(circle, monkeypatch):
    def change(message):
        if "terms" in message:
            message["terms"]["rules"]["jump_in"] = True
        return [message | {"revision": protocol.REVISION + 1}]

    sam, ana = circle.table("Sam", "Ana")
    with monkeypatch.context() as patch:
        as_a_later_release(patch, change)
        circle.relay.cut()
        ana.expect("so you need to update yours")
    ana("join Sam")
    ana.expect("^You are back")
    assert "Ana has left the table." not in sam.lines
