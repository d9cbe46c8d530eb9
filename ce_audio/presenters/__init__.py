"""Each decides how the output of a client looks and sounds. None does any I/O."""
