"""Compares the commands' startup with /bin/true, and times the store's bulk operations."""

import argparse
import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from commands import CommandBenchmark
from texts import generate_prose, generate_word_list

STARTUP_COMMANDS = [
    "type 4663", "type 46630<<<<<", "words 4663", "type --private 4663",
    "type --private --classic 4663", "type --private --lang en,de,es,fr 4663", "contacts find 5646",
]


def execute_sql(sql: str) -> None:
    with closing(sqlite3.connect("ninekey/user.db", isolation_level=None)) as database:
        database.execute(sql)


class StartupBenchmark(CommandBenchmark):
    def measure_startup(self, arguments: str) -> str:
        # In `time_ninekey`, the Backspace key would redirect the input.
        command = [str(self.program_directory / "ninekey"), *arguments.split()]
        runs = [(self.time_command(command), self.time_command(["/bin/true"])) for _ in range(100)]
        ninekey_ms, true_ms = (statistics.median(samples) for samples in zip(*runs))
        return f"{ninekey_ms:.1f} ms, {ninekey_ms / true_ms:.1f}x"

    def measure_with_empty_store(self, arguments: str) -> str:
        shutil.rmtree("ninekey", ignore_errors=True)
        return self.measure_startup(arguments)

    def fill_store(self) -> None:
        shutil.rmtree("ninekey", ignore_errors=True)
        Path("FILE").write_text(generate_word_list(10_000))
        self.time_ninekey("user import FILE")
        request = json.dumps({"insert": generate_prose(200_000)})
        command = [str(self.program_directory / "ninekey"), "type", "--json"]
        subprocess.run(command, input=request, text=True, stdout=subprocess.DEVNULL, check=True)
        Path("FILE").write_text(self.generate_contacts(20_000))
        self.time_ninekey("contacts import --region US FILE")

    def print_startup_table(self) -> None:
        empty_store_times = list(map(self.measure_with_empty_store, STARTUP_COMMANDS))
        self.fill_store()
        shutil.copytree("ninekey", "one-year")
        print("| Command | Startup with an empty store | Startup with a one-year store |")
        print("|---|--:|--:|")
        for command, empty_time in zip(STARTUP_COMMANDS, empty_store_times):
            # Each command starts from the same history, just after a command has learned a word.
            shutil.copytree("one-year", "ninekey", dirs_exist_ok=True)
            self.time_ninekey("type 43556")
            print(f"| `{command}` | {empty_time} | {self.measure_startup(command)} |", flush=True)

    def time_word_operations(self, word_count: int) -> dict[str, float]:
        times = {}
        shutil.rmtree("ninekey", ignore_errors=True)
        Path("FILE").write_text(generate_word_list(word_count))
        times["`user import` of a word list"] = self.time_ninekey("user import FILE")
        times["`user export`"] = self.time_ninekey("user export")
        export = subprocess.check_output([self.program_directory / "ninekey", "user", "export"])
        # Without a history, a version 1 store differs only in its version numbers.
        execute_sql("PRAGMA user_version = 1")
        Path("ninekey/user.image").unlink(missing_ok=True)
        times["`user add` that migrates a version 1 store"] = self.time_ninekey("user add zqw")
        shutil.rmtree("ninekey")
        Path("FILE").write_bytes(export)
        times["`user import` of an export"] = self.time_ninekey("user import FILE")
        return times

    def time_contact_migration(self, contact_count: int) -> dict[str, float]:
        shutil.rmtree("ninekey", ignore_errors=True)
        Path("FILE").write_text(self.generate_contacts(contact_count))
        self.time_ninekey("contacts import --region US FILE")
        execute_sql("DELETE FROM settings WHERE CAST(name AS TEXT) != 'region'")
        return {"`contacts find` that migrates and indexes": self.time_ninekey("contacts find 2")}


def print_scaling_rows(unit: str, typical_count: int, run_count: int,
                       time_operations: Callable[[int], dict[str, float]]) -> None:
    columns = [[time_operations(count) for _ in range(run_count)]
               for count in (typical_count // 10, typical_count, typical_count * 10)]
    for name in columns[0][0]:
        cells = (f"{statistics.median(times[name] for times in runs):,.1f}" for runs in columns)
        print(f"| {name} | {typical_count:,} {unit} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program_directory", type=Path, help="contains ninekey and contacts_bench")
    bench = StartupBenchmark(parser.parse_args().program_directory.resolve())
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        os.environ |= {"XDG_DATA_HOME": directory, "LC_ALL": "C"}
        bench.print_startup_table()
        print("\n| Command | Typical input | 0.1x input, ms | Typical input, ms | 10x input, ms |")
        print("|---|---|--:|--:|--:|")
        print_scaling_rows("words", 5_000, 5, bench.time_word_operations)
        print_scaling_rows("contacts", 2_000, 1, bench.time_contact_migration)


if __name__ == "__main__":
    main()
