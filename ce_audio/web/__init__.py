"""The game in a browser: the page, the server that carries it, and a session for each visitor."""
