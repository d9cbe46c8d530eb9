"""Spoken commands, recognised on the player's own machine.

The game holds a `listener.Listener`, which drives `worker` in a process of its own. There the
`microphone` feeds `endpoint`, which finds where speech starts and stops. After `cleaning`, `recogniser` has
`search` rank the grammar's commands with the `moonshine` model, and `judgement` says how sure the best one is.
"""

import logging

# With no log open, Python would print warnings on the terminal, for a screen reader to read.
logging.getLogger(__name__).addHandler(logging.NullHandler())
