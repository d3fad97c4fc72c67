"""usage: check_accuracy.py NINEKEY PACK

Fails if `ninekey eval` scores a shipped pack worse than its limits on the messages in this
directory.
"""

import subprocess
import sys
from pathlib import Path

METRICS = "wrong first guesses", "wrong with --sentence", "keys per character"
# The exact word count, so that skipping words cannot improve a rate, and each metric's maximum.
LIMITS = {
    "en": (1056, 0.48, 0.38, 0.426),
    "de": (963, 2.7, 0.42, 0.431),
    "es": (907, 2.21, 1.0, 0.449),
    "fr": (988, 2.74, 0.31, 0.456),
    "ru": (737, 3.26, 1.36, 0.517),
}


def find_regressions(ninekey, pack):
    messages = Path(__file__).with_name(pack.stem + ".txt")
    report = subprocess.check_output([ninekey, "eval", "--pack", pack, messages], text=True)
    print(report, end="")
    results = dict(line.rstrip("%").split(": ") for line in report.splitlines())
    word_count, *maxima = LIMITS[pack.stem]
    if int(results["words"]) != word_count:
        yield f"words is {results['words']}, expected {word_count}"
    for metric, maximum in zip(METRICS, maxima, strict=True):
        if not float(results[metric]) <= maximum:
            yield f"{metric} is {results[metric]}, above the limit of {maximum}"


if __name__ == "__main__":
    sys.exit("\n".join(find_regressions(sys.argv[1], Path(sys.argv[2]))) or 0)
