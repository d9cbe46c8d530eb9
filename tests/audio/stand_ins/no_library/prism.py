raise ImportError("as where prismatoid has no wheel")
