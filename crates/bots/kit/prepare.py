"""Run once by the referee: says where this interpreter is and what it reads, and compiles the kit for it."""

import importlib.util
import json
import marshal
import os
import site
import sys
import sysconfig

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit(1)


def compiled(source: str) -> "list[int]":
    """The bytes of a .pyc file. The rest of its header is about a source file, and there is none."""
    return list(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, "<kit>", "exec")))


in_venv = sys.prefix != sys.base_prefix
packages = ([] if in_venv else [site.getusersitepackages()]) + site.getsitepackages()
reads = [
    sys.executable,
    os.path.join(sys.prefix, "pyvenv.cfg"),
    os.path.join(sys.base_prefix, "lib"),
    sysconfig.get_path("stdlib"),
    *packages,
]
kit = {name + "c": compiled(source) for name, source in json.load(sys.stdin.buffer)}
# On a line of its own, whatever a start-up hook has printed.
print("\n" + json.dumps({"runtime": {"executable": sys.executable, "reads": reads}, "packages": packages, "kit": kit}))
