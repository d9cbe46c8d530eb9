"""Declaring commands, and turning a line of text into one."""
