"""Times commands on 0.1x, 1x and 10x inputs."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from texts import (generate_prose, generate_titles, generate_word_list, read_clauses,
                   read_license_words)


def get_message_lines(count: int) -> str:
    words = read_license_words()[:count]
    return "".join(" ".join(words[index:index + 10]) + "\n" for index in range(0, count, 10))


def get_clause_lines(language: str, count: int) -> str:
    return "\n".join(read_clauses(language)[:count])


class CommandBenchmark:
    """Runs commands in the working directory, which also holds their store."""

    def __init__(self, program_directory: Path):
        self.program_directory = program_directory

    def time_command(self, command: list[str], input_path: str = "") -> float:
        """Returns the wall time in milliseconds."""
        with open(input_path or os.devnull) as input_file:
            start = time.perf_counter()
            subprocess.run(command, stdin=input_file, stdout=subprocess.DEVNULL,
                           stderr=subprocess.DEVNULL, check=True)
            return (time.perf_counter() - start) * 1000

    def time_ninekey(self, arguments: str) -> float:
        arguments, _, input_path = arguments.partition("<")
        command = [str(self.program_directory / "ninekey"), *arguments.split()]
        return self.time_command(command, input_path)

    def generate_contacts(self, count: int) -> str:
        command = [str(self.program_directory / "contacts_bench"), "--generate", str(count)]
        return subprocess.check_output(command, text=True)

    def measure_scaling(self, unit: str, typical_count: int, generate_input: Callable[[int], str],
                        *commands: str) -> None:
        def time_commands(count: int) -> list[str]:
            shutil.rmtree("ninekey", ignore_errors=True)
            Path("FILE").write_text(generate_input(count))
            return [f"{self.time_ninekey(command):,.0f}" for command in commands]

        columns = map(time_commands, (typical_count // 10, typical_count, typical_count * 10))
        for command, *times in zip(commands, *columns):
            print(f"| `{command}` | {typical_count:,} {unit} | {' | '.join(times)} |", flush=True)

    def measure_added_languages(self, *codes: str) -> None:
        print("\n| Command | Pack, MB | Time, ms | ms per MB |\n|---|--:|--:|--:|")
        for command in (f"lang add --offline {code}" for code in codes):
            milliseconds = self.time_ninekey(f"{command} -o PACK")
            size = Path("PACK").stat().st_size / 1e6
            print(f"| `{command}` | {size:.1f} | {milliseconds:,.0f} | {milliseconds / size:.0f} |",
                  flush=True)

    def compare_edits(self, contact_count: int) -> None:
        """Prints the median time of each single edit, and its ratio to that of a search."""
        shutil.rmtree("ninekey", ignore_errors=True)
        Path("FILE").write_text(self.generate_contacts(contact_count))
        self.time_ninekey("contacts import --region US FILE")
        templates = {
            "find": "contacts find 5646",
            "add": "contacts add Zed{index} 202555{index:04}",
            "edit": "contacts edit --id {id} --name Yve{index} --add-number 312555{index:04}",
            "remove": "contacts remove --id {next_id}",
        }
        times: dict[str, list[float]] = {name: [] for name in templates}
        for index in range(50):
            contact_id = 1 + index * (contact_count // 60)
            for name, template in templates.items():
                command = template.format(index=index, id=contact_id, next_id=contact_id + 1)
                times[name].append(self.time_ninekey(command))
        print(f"\n| With {contact_count:,} contacts | Median, ms | Ratio to a search |")
        print("|---|--:|--:|")
        for name, samples in times.items():
            median = statistics.median(samples)
            ratio = median / statistics.median(times["find"])
            print(f"| `contacts {name}` | {median:.1f} | {ratio:.1f}x |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program_directory", type=Path, help="BUILD/bin, with the benchmarks")
    program_directory = parser.parse_args().program_directory.resolve()
    pack_directory = program_directory.parent / "test-packs"
    bench = CommandBenchmark(program_directory)
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        os.environ |= {"XDG_DATA_HOME": directory, "LC_ALL": "C"}

        print("| Command | Typical input | 0.1x input, ms | Typical input, ms | 10x input, ms |")
        print("|---|---|--:|--:|--:|")
        bench.measure_scaling("words", 500, get_message_lines, "keys <FILE")
        for language in "zh", "ja", "ko":
            Path(f"{language}.pack").symlink_to(pack_directory / f"{language}.pack")
            bench.measure_scaling("clauses", 20, partial(get_clause_lines, language),
                                  f"keys --pack {language}.pack <FILE")
        bench.measure_scaling("titles", 100_000, generate_titles, "filter 6383549 FILE",
                              "filter 2 FILE")
        bench.measure_scaling("contacts", 10_000, bench.generate_contacts,
                              "contacts import --region US FILE", "contacts export",
                              "contacts list", "contacts find 5646")
        bench.measure_scaling("words", 50_000, generate_word_list,
                              "pack build --lang en --words FILE -o PACK")
        bench.measure_scaling("words", 200_000, generate_prose, "pack train --lang en --text FILE",
                              "pack build --lang en --text FILE -o PACK")
        bench.measure_scaling("words", 2_000, generate_prose, "eval FILE")
        bench.compare_edits(200_000)
        bench.measure_added_languages("th", "pl", "ko", "zh", "ja")


if __name__ == "__main__":
    main()
