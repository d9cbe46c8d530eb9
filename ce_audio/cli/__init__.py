"""The command line: flags, subcommands and wiring."""
