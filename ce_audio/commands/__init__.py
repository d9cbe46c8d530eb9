"""Text to commands. One table drives parsing, keys, help, completion and the spoken grammar."""
