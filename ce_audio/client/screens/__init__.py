"""What can have the keyboard: a match, a lesson, a replay, a menu or a question."""
