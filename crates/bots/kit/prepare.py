"""Run once by the referee: says where this interpreter is and what it reads, and compiles the kit for it."""

import contextlib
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


def loaded_libraries() -> "set[str]":
    """Spack and its like keep each library in a folder of its own, which only the executable knows."""
    for module in ("_ctypes", "_hashlib", "_random", "_sqlite3", "bz2", "lzma", "math", "zlib"):
        with contextlib.suppress(ImportError):
            __import__(module)
    with contextlib.suppress(OSError), open("/proc/self/maps", errors="replace") as maps:
        files = {line[line.index("/") :].rstrip("\n") for line in maps if ".so" in line and "/" in line}
        return {file for file in files if not file.startswith(("/usr/lib", "/lib", sys.base_prefix + "/lib/"))}
    return set()


in_venv = sys.prefix != sys.base_prefix
packages = ([] if in_venv else [site.getusersitepackages()]) + site.getsitepackages()
reads = [
    sys.executable,
    os.path.join(sys.prefix, "pyvenv.cfg"),
    os.path.join(sys.base_prefix, "lib"),
    sysconfig.get_path("stdlib"),
    os.path.join(sys.base_prefix, "ssl", "openssl.cnf"),
    *packages,
    *loaded_libraries(),
]
kit = {name + "c": compiled(source) for name, source in json.load(sys.stdin.buffer)}
# On a line of its own, whatever a start-up hook has printed.
print("\n" + json.dumps({"runtime": {"executable": sys.executable, "reads": reads}, "packages": packages, "kit": kit}))
