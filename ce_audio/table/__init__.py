"""Running matches: the seats, whose move it is, the computer players and saving. It has no wording."""
