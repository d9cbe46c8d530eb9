"""What other programs rely on."""

import ast
import json
import pickle
import sys
from dataclasses import asdict, replace
from pathlib import Path
from random import Random

from ce_audio import engine
from tests.engine.random_rules import random_rules

FOLDER = Path(engine.__file__).parent
PUBLIC = """
    Card DECK Rank Suit hand_value pack_for
    MAX_SEATS MIN_SEATS PRESETS Rules Scoring
    Deal Match Phase Shuffle View
    Action Draw NameSuit NextRound Play
    Blocked CountedDown Dealt DrawReason Drew Event LastCardCalled LastCardForgotten MatchEnded Passed
    PenaltyRaised Played Redealt Reshuffled Reversed RoundEnded RoundStarted Skipped SuitNamed seen_by
    DoesNotFit DrawLimitReached IllegalAction IllegalPlay InvalidDeal InvalidRules MustPlay NotHeld
    NothingToDraw NotWild SuitNeeded WrongPhase
    Done Keep JOKER Follow Stack CARD_GROUPS MAX_PENALTY CardGroup Colour Effect EffectKind REGIONAL_GAMES RULE_RANGES
    AddOrEnd CannotAdd NothingToEnd NothingToKeep NotTheDrawnCard PlayOrKeep RulesProblem SpecialFinish WildOnWild
    AnotherTurn Kept PenaltyCancelled Stopped
    Demand AnswerSkip CannotDemand DemandFirst NothingToDemand
    SkipRaised OthersDraw MustCover Demanded DemandEnded Shed WentOut KnockedOut ScoreReset
"""


def test_the_public_names():
    assert sorted(engine.__all__) == sorted(PUBLIC.split())
    assert all(hasattr(engine, name) for name in engine.__all__)


def test_the_manual_gives_every_public_name():
    manual = "".join(page.read_text("utf-8") for page in Path(__file__).parents[2].glob("docs/engine*.md"))
    assert [name for name in engine.__all__ if f"`{name}`" not in manual and f"`{name}(" not in manual] == []


def test_the_package_is_marked_as_typed():
    assert (FOLDER.parent / "py.typed").is_file()


def test_the_engine_imports_only_the_standard_library_and_no_source_of_chance_or_io():
    imported = set()
    for path in FOLDER.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add("." * node.level + (node.module or "").split(".")[0])
    assert "dataclasses" in imported
    assert imported <= sys.stdlib_module_names - {"io", "os", "pathlib", "random", "secrets", "sys", "time"}


def test_what_programs_loop_over_has_not_grown():
    assert list(engine.PRESETS) == ["classic", "traditional", "switch", "countdown"]
    sized = (engine.Rank, engine.Suit, engine.Phase, engine.DrawReason, engine.DECK, engine.pack_for(6))
    assert list(map(len, sized)) == [13, 4, 4, 4, 52, 104]


def test_a_preset_is_written_as_it_always_was():
    assert json.dumps(engine.PRESETS["switch"].as_data()) == (
        '{"draw": null, "free_draw": true, "last_card": true, "powers": true, "reshuffle": true,'
        ' "scoring": "winner", "target": 100}'
    )


def test_any_rules_come_back_equal_from_json_and_pickle():
    rng = Random(1)
    for rules in [*engine.REGIONAL_GAMES.values(), *(random_rules(rng, 2) for _ in range(30))]:
        dumps = [json.loads(json.dumps(data)) for data in (asdict(rules), rules.as_data())]
        copies = [*map(engine.Rules.from_data, dumps), engine.Rules(**dumps[0]), replace(rules)]
        assert {*copies, pickle.loads(pickle.dumps(rules))} == {rules}


def test_no_rank_is_named_outside_the_tables_of_defaults():
    named = {
        path.name
        for folder in (FOLDER, FOLDER.parent / "bots")
        for path in folder.rglob("*.py")
        if any(f"Rank.{rank.name}" in path.read_text(encoding="utf-8") for rank in engine.Rank)
    }
    assert named <= {"cards.py", "rulebook.py", "advice.py", "features.py"}
