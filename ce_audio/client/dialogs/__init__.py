"""Menus and questions. They open above the match, so that their keys cannot reach it."""
