"""Two clients in one process, which share a table and nothing else."""

import json
import re
from pathlib import Path

from babel.messages.pofile import read_po

import ce_audio.narration
from ce_audio.narration.nouns import card_id
from ce_audio.presenters.data import JsonPresenter
from ce_audio.table.past import PastTable

WORDED = ("message", "title", "prompt", "label", "description", "value")


def words(text):
    return set(re.findall(r"[^\W\d]{3,}", re.sub(r"{\w+}", "", text).lower()))


def vocabularies():
    with (Path(ce_audio.narration.__file__).parent / "locales" / "de.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id]
    english = words(" ".join(str(entry.id) for entry in entries))
    german = words(" ".join(str(entry.string) for entry in entries))
    return english - german, german - english


def values(data, keys):
    if isinstance(data, dict):
        yield from (data[key] for key in keys if isinstance(data.get(key), str))
        data = list(data.values())
    for part in data if isinstance(data, list) else ():
        yield from values(part, keys)


def output(person):
    return [json.loads(line) for line in person.lines]


def screen(person):
    return next(data for data in reversed(output(person)) if "screen" in data)


def choose(circle, person, *ids):
    for id in ids:
        person(f"choose {id}")
        circle.settle()


def test_an_english_and_a_german_client_finish_a_match_by_choose_alone(circle):
    sam = circle.start("Sam", presenter=JsonPresenter, scoring="single", keep_drawn=True)
    ana = circle.start("Ana", presenter=JsonPresenter, language="de")
    choose(circle, sam, "menu", "friends", "host", "start")
    (code,) = re.findall(
        r"\d{3} \d{3} \d{3}", next(d["message"] for d in output(sam) if d.get("event") == "code")
    )
    choose(circle, ana, "menu", "friends", "join")
    ana(code)
    sam.heard.clear()
    circle.settle()
    first = {sam: 0, ana: next(n for n, data in enumerate(output(ana)) if data.get("event") == "seated")}

    while not all(any(data.get("event") == "match-over" for data in output(each)) for each in (sam, ana)):
        whole = PastTable(sam.saved_matches.stored(2))
        views = [whole.updates(seat, 0)[-1].view for seat in (0, 1)]
        for person, other in ((sam, views[1]), (ana, views[0])):
            hidden = set(map(card_id, other.hand)) - {card_id(other.history[0].starter)}
            hidden -= {card_id(event.card) for event in other.history if hasattr(event, "card")}
            assert hidden.isdisjoint(values(output(person)[first[person] :], ("id", "card")))
        moves = [(p, i["id"]) for p in (sam, ana) for i in screen(p)["items"] if i["move"] and i["enabled"]]
        if moves:
            choose(circle, *moves[0])
        else:
            circle.wait(1)

    english, german = vocabularies()
    said = [words(" ".join(values(output(person), WORDED))) for person in (sam, ana)]
    assert (said[0] & german, said[1] & english) == (set(), set())
    assert min(len(said[0] & english), len(said[1] & german)) > 10
