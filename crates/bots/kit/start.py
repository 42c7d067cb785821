"""Plays a Python file as a bot: python -S start.py PACKAGE_FOLDERS ENTRY PROGRAM [ARGUMENT...]."""

import os
import site
import sys

from wardroom_kit.serving import serve

# What `-S` left out, but for the packages' start-up hooks, which can take longer than a battle.
sys.path += sys.argv[1].split(os.pathsep)
site.setquit()

entry, sys.argv = sys.argv[2], sys.argv[3:]
serve(entry, sys.argv[0])
