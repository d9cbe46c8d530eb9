"""Damages a database as a failing disk does."""

import sqlite3
from contextlib import closing

PAGE = 4096


def zero_page(path, page):
    """Pages count from 0."""
    with path.open("r+b") as file:
        file.seek(page * PAGE)
        file.write(bytes(PAGE))


def unreadable_matches(path):
    lost = []
    with closing(sqlite3.connect(path)) as connection:
        for (number,) in connection.execute("SELECT id FROM matches ORDER BY id").fetchall():
            try:
                connection.execute("SELECT * FROM moves WHERE match = ?", (number,)).fetchall()
            except sqlite3.DatabaseError:
                lost.append(number)
    return lost
