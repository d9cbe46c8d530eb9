"""The terminal and pipes: keys in, appended lines and sound out."""
