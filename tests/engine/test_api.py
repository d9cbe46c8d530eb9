"""What other programs rely on."""

import ast
import sys
from pathlib import Path

from ce_audio import engine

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
"""


def test_the_public_names():
    assert sorted(engine.__all__) == sorted(PUBLIC.split())
    assert all(hasattr(engine, name) for name in engine.__all__)


def test_the_manual_gives_every_public_name():
    manual = (Path(__file__).parents[2] / "docs" / "engine.md").read_text(encoding="utf-8")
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
