"""One sitting at the table: text in, messages out, with no terminal and no audio."""
