"""Finds the matches in which a review looks for habits."""

from .database import Database, surviving_damage


@surviving_damage
def latest_counted(database: Database, most: int) -> list[int]:
    """Their numbers, the latest first. However many practice matches lie between, none is read."""
    query = "SELECT id FROM matches WHERE counted ORDER BY started DESC, id DESC LIMIT ?"
    with database.reading() as connection:
        return [number for (number,) in connection.execute(query, (most,))]
