"""What a player can choose, whether by flag, by `set` or in a file."""
