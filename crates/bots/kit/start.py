"""Plays a Python file as a bot: python -S start.py PACKAGE_FOLDERS ENTRY PROGRAM [ARGUMENT...]."""

import os
import site
import sys

from wardroom_kit.serving import serve

packages, entry, sys.argv = sys.argv[1], sys.argv[2], sys.argv[3:]
site.setquit()

if os.environ.pop("WARDROOM_FORK_SERVER", None):
    from wardroom_kit.forking import fork_for_each_series, import_standard_modules

    import_standard_modules(entry, sys.argv[0])
    fork_for_each_series()

# What `-S` left out, but for the packages' start-up hooks, which can take longer than a battle.
sys.path += packages.split(os.pathsep)
serve(entry, sys.argv[0])
