"""Times the same keys through every interface, each key with its first ten candidates.

A driver is a process that types workloads through one interface, with an empty user model. For each
line `LANGUAGES<TAB>word|sentence<TAB>KEYS<TAB>KEYS...`, in which each KEYS is a message in the
notation of `ninekey type`, it prints `CPU_MICROSECONDS<TAB>TEXT`. All texts must be equal.
"""

import argparse
import itertools
import json
import os
import random
import re
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from texts import read_clauses, read_license_words

ROOT = Path(__file__).resolve().parent.parent
MESSAGE_SIZES = 30, 300, 3000
KEY_COUNT = 3000
PHONE_KEYS = dict(zip("abcdefghijklmnopqrstuvwxyz", "22233344455566677778889999"))
KEY = re.compile("_?.")


@dataclass
class Workload:
    messages: list[str]
    languages: str = "en"
    is_sentence_mode: bool = False
    # A prefix of the messages, whose time is subtracted.
    setup: list[str] = field(default_factory=list)

    def count_keys(self) -> int:
        return len(KEY.findall("".join(self.messages))) - len(KEY.findall("".join(self.setup)))


# Returns the microseconds and the text. The text is None if the interface does not report it.
Interface = Callable[[Workload], tuple[float, str | None]]


def start_driver(*command: str | Path) -> Interface:
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                               encoding="utf-8")

    def measure(workload: Workload) -> tuple[float, str]:
        assert process.stdin and process.stdout
        mode = "sentence" if workload.is_sentence_mode else "word"
        print(workload.languages, mode, *workload.messages, sep="\t", file=process.stdin,
              flush=True)
        microseconds, text = process.stdout.readline().removesuffix("\n").split("\t")
        return float(microseconds), text

    return measure


def run_type_command(ninekey: Path, workload: Workload, lines: Iterable[str],
                     *options: str) -> tuple[float, str]:
    """Returns the CPU time without the startup time, and the output, which goes to a file."""
    options += tuple(f"--pack={code}.pack" for code in workload.languages.split(","))
    options += ("--sentence",) if workload.is_sentence_mode else ()
    times = []
    for text in "", "".join(line + "\n" for line in lines):
        shutil.rmtree("ninekey", ignore_errors=True)
        Path("input").write_text(text)
        with open("input") as input_file, open("output", "w") as output_file:
            start = resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run([ninekey, "type", *options], stdin=input_file, stdout=output_file,
                           check=True)
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(start[:2]))
    text = "" if "--json" in options else Path("output").read_text(encoding="utf-8")
    return 1e6 * (times[1] - times[0]), text.replace("\n", "")


def measure_json(ninekey: Path, first_request: dict[str, object],
                 workload: Workload) -> tuple[float, None]:
    requests = [first_request]
    for keys in workload.messages:
        requests += [*({"keys": key} for key in KEY.findall(keys)), {"reset": True}]
    return run_type_command(ninekey, workload, map(json.dumps, requests), "--json")[0], None


def start_interfaces(build_directory: Path) -> dict[str, Interface]:
    """Omits the ports that are not built."""
    programs = build_directory / "bin"
    interfaces: dict[str, Interface] = {
        "C++": start_driver(programs / "typing_driver", "c++", "."),
        "C": start_driver(programs / "typing_driver", "c", "."),
        "Command": lambda load: run_type_command(programs / "ninekey", load, load.messages),
        "JSON": partial(measure_json, programs / "ninekey", {"reset": True}),
        "JSON, `surrounding`": partial(measure_json, programs / "ninekey", {"surrounding": 100}),
    }
    if (programs / "fcitx5_driver").exists():
        interfaces["Fcitx5"] = start_driver(programs / "fcitx5_driver")
    if (jar := build_directory / "share/java/ninekey.jar").exists():
        interfaces["Java"] = start_driver(
            "java", f"-Djava.library.path={build_directory}/lib", "-cp", jar,
            ROOT / "bench/interfaces/TypingDriver.java", ".")
    if (ROOT / "ports/web/dist").exists():
        script = ROOT / "ports/web/bench-driver.js"
        interfaces["WebAssembly"] = start_driver("node", script, "wasm", ".")
        interfaces["npm"] = start_driver("node", script, "npm", ".")
    return interfaces


def supports_fcitx5(workload: Workload) -> bool:
    """It has no keymaps, and a long press takes real time. Its driver's field reports its text
    only after a word, which is too late for Backspace and the cursor keys."""
    return not re.search(r"[][<_a-z]", "".join(workload.messages))


def join_messages(parts: Iterable[str], size: int, key_count: int = KEY_COUNT) -> list[str]:
    """Returns messages of about `size` keys each, and about `key_count` in total."""
    cycle = itertools.cycle(parts)
    messages = [""] * max(key_count // size, 1)
    for index in range(len(messages)):
        while len(messages[index]) < size:
            messages[index] += next(cycle)
    return messages


def encode_prose(key_by_letter: dict[str, str]) -> list[str]:
    words = re.findall("[a-z]+", " ".join(read_license_words()).lower())
    return ["".join(map(key_by_letter.__getitem__, word)) + "0" for word in words]


def scale_messages(parts: list[str], languages: str = "en", is_sentence_mode: bool = False,
                   key_count: int = KEY_COUNT) -> list[Workload]:
    return [Workload(join_messages(parts, size, key_count), languages, is_sentence_mode)
            for size in MESSAGE_SIZES]


def create_conversion_workloads(ninekey: Path, language: str) -> list[Workload]:
    plans = subprocess.check_output([ninekey, "keys", f"--pack={language}.pack"], encoding="utf-8",
                                    input="\n".join(read_clauses(language)[:100]))
    # Without the side keys, which move the cursor if another context changes the candidates.
    clauses = [re.sub(r"_.|[][]", "", keys).removesuffix("=") + "=" for keys in plans.split()]
    return scale_messages(clauses, language)


def create_keymap_workloads(ninekey: Path, keymap: str) -> list[Workload]:
    subprocess.run([ninekey, "pack", "build", "--lang=en", f"--keymap={keymap}",
                    f"--output={keymap}.pack"], check=True)
    text = Path(ROOT, f"data/keymaps/{keymap}.txt").read_text()
    rows = re.findall(r"^(\w) \S+ \S+ (\w+)", text, re.M)
    labels = {letter: label for label, letters in rows for letter in letters}
    return scale_messages(encode_prose(labels), keymap)


def list_features(ninekey: Path) -> dict[str, Callable[[], list[Workload]]]:
    """Each function creates one workload for each size of a message."""
    rng = random.Random(1)
    prose = encode_prose(PHONE_KEYS)
    letters = rng.choices("23456789", k=KEY_COUNT)
    symbols = [f">{rng.randint(20, 99)}" for _ in range(1000)]
    emoji = [f">0{'*' * rng.randrange(8)}{rng.randrange(10)}" for _ in range(1000)]
    moves = "".join(rng.choices(["[", "]", "_[", "_]"], k=KEY_COUNT))
    return {
        "Words": lambda: scale_messages(prose),
        "One message of 30,000 keys": lambda: [Workload(join_messages(prose, 30_000))],
        "One word": lambda: scale_messages(letters),
        "A sentence without punctuation": lambda: scale_messages(prose, is_sentence_mode=True),
        "A sentence, then erased": lambda: [
            replace(load, messages=[keys + "<" * len(keys) for keys in load.messages])
            for load in scale_messages(prose, is_sentence_mode=True, key_count=KEY_COUNT // 2)],
        "Four languages": lambda: scale_messages(prose, "en,de,es,fr"),
        # These keys are cheap, so it takes more to outweigh the variation of the command's startup.
        "Symbols": lambda: scale_messages(symbols, key_count=12_000),
        "Emoji": lambda: scale_messages(emoji, key_count=6000),
        "Cursor movement": lambda: [
            Workload([text[0] + moves], setup=text)
            for text in (join_messages(prose, size, size) for size in MESSAGE_SIZES)],
        "Chinese": lambda: create_conversion_workloads(ninekey, "zh"),
        "Japanese": lambda: create_conversion_workloads(ninekey, "ja"),
        "Korean": lambda: create_conversion_workloads(ninekey, "ko"),
        "Keymap of 4 keys": lambda: create_keymap_workloads(ninekey, "abc4"),
        "Keymap of 20 keys": lambda: create_keymap_workloads(ninekey, "qwerty20"),
    }


def measure_workload(interfaces: dict[str, Interface], workload: Workload,
                     round_count: int) -> dict[str, float]:
    """Returns the minimum microseconds per key. The interfaces alternate, so that the machine's
    load affects all alike."""
    names = [name for name in interfaces if name != "Fcitx5" or supports_fcitx5(workload)]
    times: dict[str, list[float]] = {name: [] for name in names}
    setup_times: dict[str, list[float]] = {name: [] for name in names}
    expected_text = ""
    for _, name in itertools.product(range(round_count), names):
        microseconds, text = interfaces[name](workload)
        expected_text = expected_text or text or ""
        if text is not None and text != expected_text:
            offset = len(os.path.commonprefix([text, expected_text]))
            raise RuntimeError(f"at offset {offset}, {name} typed {text[offset:][:20]!r}, but C++ "
                               f"typed {expected_text[offset:][:20]!r}")
        times[name].append(microseconds)
        if workload.setup:
            setup_times[name].append(interfaces[name](Workload(workload.setup))[0])
    return {name: (min(times[name]) - min(setup_times[name], default=0)) / workload.count_keys()
            for name in names}


def format_cell(name: str, results: list[dict[str, float]]) -> str:
    if any(name not in times for times in results):
        return ""
    base = {"C++": "", "npm": "WebAssembly"}.get(name, "C++")
    return " / ".join(f"{times[name] / times.get(base, 1):.1f}" for times in results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build_directory", type=Path, help="with the benchmarks and test_packs")
    parser.add_argument("--only", default="", help="a regular expression for the workloads' names")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    build_directory = arguments.build_directory.resolve()
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        os.environ |= {"XDG_DATA_HOME": directory}
        for pack in (build_directory / "test-packs").glob("*.pack"):
            Path(pack.name).symlink_to(pack)
        interfaces = start_interfaces(build_directory)
        print("C++ is in µs per key, npm is a ratio to WebAssembly, and the others are ratios to "
              f"C++. Messages have {' / '.join(map(str, MESSAGE_SIZES))} keys.\n")
        print(f"| Workload | {' | '.join(interfaces)} |\n|---|{'--:|' * len(interfaces)}")
        for title, create_workloads in list_features(build_directory / "bin/ninekey").items():
            if re.search(arguments.only, title):
                results = [measure_workload(interfaces, load, arguments.rounds)
                           for load in create_workloads()]
                cells = (format_cell(name, results) for name in interfaces)
                print(f"| {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
