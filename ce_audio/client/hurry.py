"""Notices a player who keeps cutting speech off, and tells them once that there is a quicker pace."""

from ce_audio.options.pace import HURRIED_MATCHES

from .preferences import Preferences

FEWEST_LAPS = 5


class Hurry:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._laps = self._cut = 0
        self._lap_is_whole = False

    def lap_told(self) -> None:
        self._laps += 1
        self._lap_is_whole = True

    def speech_cut(self) -> None:
        self._cut += self._lap_is_whole
        self._lap_is_whole = False

    def match_ended(self) -> bool:
        """Whether now is the time to tell them."""
        settings = self._preferences.settings
        hurried, self._laps, self._cut = FEWEST_LAPS <= self._laps < 2 * self._cut, 0, 0
        if not hurried or settings.autoplay != "off" or settings.hurried_matches >= HURRIED_MATCHES:
            return False
        self._preferences.change({"hurried-matches": settings.hurried_matches + 1})
        return settings.hurried_matches + 1 == HURRIED_MATCHES
