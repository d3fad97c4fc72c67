"""Times ninekey and the baseline on every workload, after checking that their outputs match.

`wc -l` only reads the same input, so its speedup is the limit for a single thread.
"""

import argparse
import hashlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import workloads

RUN_COUNT = 10
SMS_SCALE = 10  # At scale 1, process startup dominates the time.


@contextmanager
def open_input(input_path: Path, use_pipe: bool) -> Iterator[IO[bytes] | None]:
    if use_pipe:
        with subprocess.Popen(["cat", input_path], stdout=subprocess.PIPE) as cat:
            yield cat.stdout
    else:
        with input_path.open("rb") as file:
            yield file


def measure_milliseconds(command: list[str], input_path: Path, use_pipe: bool) -> float:
    start = time.perf_counter()
    with open_input(input_path, use_pipe) as stdin:
        subprocess.run(command, stdin=stdin, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


def measure_minimums(commands: list[list[str]], input_path: Path, use_pipe: bool) -> list[float]:
    runs = [[measure_milliseconds(command, input_path, use_pipe) for command in commands]
            for _ in range(RUN_COUNT)]
    return [min(times) for times in zip(*runs)]


def hash_output(command: list[str], input_path: Path, use_pipe: bool) -> bytes:
    output_hash = hashlib.sha1()
    with open_input(input_path, use_pipe) as stdin:
        with subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE) as process:
            while process.stdout and (chunk := process.stdout.read(1 << 20)):
                output_hash.update(chunk)
    return output_hash.digest()


def format_ratios(ratios: list[float]) -> str:
    return "".join(f"{ratio:8.1f}x" for ratio in ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ninekey")
    parser.add_argument("baseline")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    speedups = []
    titles = f"{'baseline':>10}{'ninekey':>10}{'wc -l':>10}{'speedup':>9}{'limit':>9}"
    print(f"{'':24}{'from a file, ms':>30}{'':18}{'from a pipe, ms':>30}\n{'':24}{titles * 2}")
    with tempfile.TemporaryDirectory() as directory:
        input_path = Path(directory, "input")
        for name, workload in workloads.GENERATORS:
            scale = SMS_SCALE if name == "sms" else 1
            input_path.write_text(workloads.generate_input(name, workload, args.seed, scale))
            baseline, ninekey = [args.baseline, name], [args.ninekey, name]
            expected_hash = hash_output(baseline, input_path, use_pipe=False)
            row = f"{name:7}{workload:17}"
            ratios = []
            for use_pipe in False, True:
                if hash_output(ninekey, input_path, use_pipe) != expected_hash:
                    sys.exit(f"the outputs differ for {name} {workload}")
                times = measure_minimums([baseline, ninekey, ["wc", "-l"]], input_path, use_pipe)
                ratios += [times[0] / times[1], times[0] / times[2]]
                row += "".join(f"{milliseconds:10.1f}" for milliseconds in times)
                row += format_ratios(ratios[-2:])
            speedups.append(ratios)
            print(row, flush=True)
    means = [statistics.geometric_mean(column) for column in zip(*speedups)]
    print(f"{'geometric mean':54}{format_ratios(means[:2])}{'':30}{format_ratios(means[2:])}")


if __name__ == "__main__":
    main()
