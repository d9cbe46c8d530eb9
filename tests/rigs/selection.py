"""Which tests are quick, which must not run together, and which may not be skipped."""

import inspect
import os
import re
import sys
from types import CodeType

import pytest

SYSTEM_RIGS = {"kill_repeatedly", "sound_card", "terminal", "under_brltty", "under_orca"}
"""A test that can reach one of these, through its fixtures or helpers too, is marked `system`."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked system")
    parser.addoption(
        "--downloads",
        type=lambda systems: systems.split(","),
        default=[],
        help="run only the tests of these built downloads, as in linux,windows",
    )


def pytest_ignore_collect(collection_path, config):
    """A file that is all `system` may import what is not installed."""
    if config.getoption("quick") and collection_path.match("test_*.py"):
        text = collection_path.read_text(encoding="utf-8")
        if re.search(r"^pytestmark = .*mark\.system", text, re.MULTILINE):
            return True
    return None


def _names(code):
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _rigs_reached(item):
    """The names of the rigs' functions that the test's code and fixtures refer to, at any depth."""
    fixtures = [vars(item.module).get(name) for name in item.fixturenames]
    waiting, seen = [item.function, *fixtures], set()
    while waiting:
        function = inspect.unwrap(waiting.pop())
        if inspect.isfunction(function) and function.__module__.startswith("tests.") and function not in seen:
            seen.add(function)
            waiting += map(function.__globals__.get, _names(function.__code__))
    return {function.__name__ for function in seen if function.__module__.startswith("tests.rigs.")}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if isinstance(item, pytest.Function):
            rigs = _rigs_reached(item)
            if rigs & SYSTEM_RIGS or "card" in item.fixturenames:
                item.add_marker("system")
            if "under_orca" in rigs:
                item.add_marker(pytest.mark.xdist_group("orca"))
    config.hook.pytest_deselected(items=[item for item in items if not _is_wanted(item, config)])
    # The long ones first, so that no worker is left with one at the end.
    items[:] = sorted((item for item in items if _is_wanted(item, config)), key=_is_quick)


def _is_quick(item):
    return not item.get_closest_marker("system")


def _is_wanted(item, config):
    if "download" in getattr(item, "fixturenames", ()):
        return item.callspec.params["download"] is not None
    return not config.getoption("downloads") and (_is_quick(item) or not config.getoption("quick"))


def _fail_if_skipped_in_ci(report):
    if (
        os.environ.get("CI")
        and sys.platform == "linux"
        and report.skipped
        and not hasattr(report, "wasxfail")
    ):
        reason = report.longrepr[-1]
        if not re.search("Windows|macOS", reason):
            report.outcome = "failed"
            report.longrepr = f"In CI only a test for Windows or macOS may be skipped. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))
