"""Runs verify.py once for each command line in a JSON file, and prints the verdicts as JSON."""

import contextlib
import io
import json
import runpy
import sys
from pathlib import Path

main = runpy.run_path("../../../verifiers/verify.py")["main"]
verdicts = []
for args in json.loads(Path(sys.argv[1]).read_bytes()):
    sys.argv[1:] = args
    with contextlib.redirect_stdout(io.StringIO()) as stdout:
        code = main()
    verdicts.append({"Stdout": stdout.getvalue(), "Exit": code})
print(json.dumps(verdicts))
