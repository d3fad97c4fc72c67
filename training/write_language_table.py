#!/usr/bin/env python3
"""Builds each added language, measures it on its held-out lines, and updates docs/languages.md."""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

from added_languages import TABLE, AddedLanguage

ROOT = Path(__file__).resolve().parents[1]
HEADER = (
    "| Code | Language | Size, MB | License | Held-out words | Word error rate |\n"
    "|---|---|--:|---|--:|--:|\n"
)
MAX_LINE_COUNT = 600


def read_fields(report: str) -> dict[str, str]:
    return dict(re.findall(r"^([^:\n]+): (.*)", report, re.M))


def measure_language(arguments: argparse.Namespace, code: str, name: str) -> str:
    """Returns a row of the table."""
    model_code = code if code in TABLE["languages"] else code.split("_")[0]
    lines = AddedLanguage(model_code, arguments.corpus_directory).read_held_out_lines()
    text = "\n".join(lines[:: len(lines) // MAX_LINE_COUNT + 1])
    with tempfile.TemporaryDirectory() as directory:
        pack = Path(directory, "pack")
        # An empty DICPATH excludes the system's dictionaries.
        environment = os.environ | {"DICPATH": "", "XDG_DATA_HOME": directory}

        def run_command(*words: str | Path) -> str:
            command = [arguments.ninekey, *words]
            return subprocess.check_output(command, input=text, encoding="utf-8", env=environment)

        run_command("lang", "add", code, "--mirror", arguments.mirror, "-o", pack)
        info = read_fields(run_command("pack", "info", pack))
        result = read_fields(run_command("eval", "--pack", pack, "-"))
        size = pack.stat().st_size / 1e6
    error_rate = float(result["wrong first guesses"].removesuffix("%"))
    return (
        f"| `{code}` | {name} | {size:.1f} | {info['Licence of this pack'].removesuffix('.')} "
        f"| {int(result['words']):,} | {error_rate:.1f}% |\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus_directory", type=Path)
    parser.add_argument("--mirror", default="", help="as for `ninekey lang add`")
    parser.add_argument("--ninekey", default=ROOT / "build/bin/ninekey", help="the program to run")
    arguments = parser.parse_args()

    rows = []
    for line in (ROOT / "data/languages.txt").read_text(encoding="utf-8").splitlines():
        code, _, name = line.split(maxsplit=2)
        if code.split("_")[0] in TABLE["languages"]:
            rows.append(measure_language(arguments, code, name))
            print(rows[-1], end="", flush=True)
    path = ROOT / "docs/languages.md"
    before, after = path.read_text(encoding="utf-8").split(HEADER)
    after = re.sub(r"\A(\|.*\n)*", "", after)
    path.write_text(before + HEADER + "".join(rows) + after, encoding="utf-8")


if __name__ == "__main__":
    main()
