"""The doctor's report."""

from .phrase import _, n_

TEST = _("Sound test.")
ALL_WELL = _("Sound and speech are ready to play.")
FAULTS = n_("Found {count} fault.", "Found {count} faults.")
OPTIONAL = _("Optional. {finding}")
DEVICE_WORKS = _(
    "The sound device works. The test was a cue on the left, one on the right, and speech. "
    "If you heard nothing, check the volume and the chosen output."
)
DEVICE_WORKS_WITHOUT_SPEECH = _(
    "The sound device works. The test was a cue on the left, one on the right. "
    "If you heard nothing, check the volume and the chosen output."
)
ENGINE_WORKS = _("The speech engine works.")
VOICES = n_(
    "There is {count} voice. To hear it, type set voice in the game.",
    "There are {count} voices. To hear them, type set voice in the game.",
)
BRIDGE_WORKS = _("Bridge output reaches {name}.")
VERSION = _("This is ce-audio {version}.")
SETTINGS_PATH = _("Settings are kept in {path}.")
MATCHES_PATH = _("Matches are kept in {path}.")
LOG_PATH = _("Whatever goes wrong with speech, sound or saving is logged in {path}.")
