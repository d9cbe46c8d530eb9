"""Crazy Eights for people who play by ear.

The public interfaces are the `ce-audio` command and `ce_audio.engine`. The rest is internal.
"""

__version__ = "2.0.0"
