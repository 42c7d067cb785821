"""Plays a Python file as a bot: python -S start.py PACKAGE_FOLDERS ENTRY PROGRAM [ARGUMENT...]."""

import os
import site
import sys

from wardroom_kit.serving import serve

# What `-S` left out, but for the packages' start-up hooks, which can take longer than a battle.
sys.path += sys.argv[1].split(os.pathsep)
site.setquit()

if os.environ.pop("WARDROOM_FORK_SERVER", None):
    from wardroom_kit.forking import fork_for_each_series

    fork_for_each_series()

entry, sys.argv = sys.argv[2], sys.argv[3:]
serve(entry, sys.argv[0])
