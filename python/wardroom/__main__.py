"""The `wardroom` command, which is also `python -m wardroom`."""

import os
import signal
import sys

from ._native import run


def main() -> None:
    # Bots then find this package, and whatever else is installed beside it.
    os.environ.setdefault("WARDROOM_PYTHON", sys.executable)
    # Python would put off Ctrl-C until the command returns, and bots would inherit its deafness to SIGXFSZ.
    for name in ("SIGINT", "SIGXFSZ"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    sys.exit(run(["wardroom", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
