import sys

from ce_audio.installation import is_download

if is_download():
    from ce_audio.cli.download import main
else:
    from ce_audio.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
