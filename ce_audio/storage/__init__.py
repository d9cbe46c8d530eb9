"""Settings, matches and statistics on disk."""
