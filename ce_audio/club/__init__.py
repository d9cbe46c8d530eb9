"""The club server: tables that are always there, for consoles and browsers anywhere."""
