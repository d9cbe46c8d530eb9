import sys

from ce_audio.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
