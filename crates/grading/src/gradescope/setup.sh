#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder. It needs no network.
set -euo pipefail
cd "$(dirname "$0")"
if [ -f wardroom.whl ]; then
    python3 -m zipfile -e wardroom.whl wheel
    PYTHONPATH=wheel python3 -m wardroom --version
else
    chmod +x wardroom
    ./wardroom --version
fi
