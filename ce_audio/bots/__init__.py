"""Computer players and advice. Everything here works from one seat's view."""
