"""One person's side of the game: commands, menus, the hand cursor and the log. It has no terminal or audio."""
