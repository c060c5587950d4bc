"""Where the command starts. It loads nothing before it is ready for Ctrl-C."""

import sys

INTERRUPTED = 130


def main() -> None:
    try:
        from wordkiln import _cli

        _cli.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
