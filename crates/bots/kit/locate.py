"""Tells the referee where this interpreter is, and which folders it reads."""

import json
import os
import site
import sys
import sysconfig

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit(1)

paths = sysconfig.get_paths()
reads = [
    sys.executable,
    os.path.join(sys.prefix, "pyvenv.cfg"),
    os.path.join(sys.base_prefix, "lib"),
    paths["stdlib"],
    paths["platstdlib"],
    *site.getsitepackages(),
    site.getusersitepackages(),
]
print(json.dumps({"executable": sys.executable, "reads": reads, "user_base": site.getuserbase()}))
