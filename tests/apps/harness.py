"""Runs the built program, which $NINEKEY names, in a temporary directory."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

NINEKEY = os.environ["NINEKEY"]
SANITIZED = os.environ.get("NINEKEY_SANITIZE") == "ON"
# Runs in a small process, because a child inherits the peak resident size of its parent.
MEASURE_SCRIPT = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)"""


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env = os.environ | {"XDG_DATA_HOME": str(self.directory / "data"), "LC_ALL": "C"}
        self.env.pop("LANGUAGE", None)
        self.popen_options = {"cwd": self.directory, "env": self.env}

    def write_file(self, name, content):
        (self.directory / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return name

    def run_command(self, *args, status=0, **options):
        defaults = {"stdout": subprocess.PIPE} | ({} if "stdin" in options else {"input": ""})
        result = subprocess.run(
            [NINEKEY, *args], stderr=subprocess.PIPE, encoding="utf-8", timeout=300,
            **self.popen_options, **defaults | options,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def get_output(self, *args, **options):
        return self.run_command(*args, **options).stdout

    def get_error(self, *args, status=1, **options):
        result = self.run_command(*args, status=status, **options)
        self.assertFalse(result.stdout)
        return result.stderr

    def measure_peak_memory(self, *args):
        command = [sys.executable, "-S", "-c", MEASURE_SCRIPT, NINEKEY, *args]
        return int(subprocess.check_output(command, **self.popen_options))
