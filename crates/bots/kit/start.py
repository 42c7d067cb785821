"""Plays a Python file as a bot: start.py ENTRY PROGRAM [ARGUMENT...]."""

import sys

from wardroom_kit.serving import serve

entry, sys.argv = sys.argv[1], sys.argv[2:]
serve(entry, sys.argv[0])
