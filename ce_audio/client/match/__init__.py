"""A match, a lesson and a replay, as one person has them."""
