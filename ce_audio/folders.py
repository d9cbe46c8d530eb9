"""Where the game keeps its files."""

import os
from pathlib import Path

import platformdirs


def _chosen() -> Path | None:
    folder = os.environ.get("CE_AUDIO_HOME")
    return Path(folder).expanduser() if folder else None


def settings_path() -> Path:
    return (_chosen() or platformdirs.user_config_path("ce-audio", appauthor=False)) / "settings.toml"


def database_path() -> Path:
    return (_chosen() or platformdirs.user_data_path("ce-audio", appauthor=False)) / "matches.sqlite3"


def log_path() -> Path:
    return (_chosen() or platformdirs.user_log_path("ce-audio", appauthor=False)) / "ce-audio.log"


def rules_folder() -> Path:
    return settings_path().with_name("rules")


def friends_folder() -> Path:
    return database_path().with_name("friends")


def web_folder() -> Path:
    return database_path().with_name("web")


def club_path() -> Path:
    return database_path().with_name("club.sqlite3")


def clubs_folder() -> Path:
    """For the clubs that this console plays at."""
    return database_path().with_name("clubs")


def relay_path() -> Path:
    return database_path().with_name("relay.sqlite3")
