#!/usr/bin/env python3
"""Measures Japanese conversion or Korean completion through `ninekey type --json`.

docs/accuracy.md defines the metrics. Japanese needs Debian's mecab and mecab-ipadic-utf8.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import mecab
from conversion_keys import OBSOLETE_KANA, convert_to_hiragana, get_hangul_presses, get_kana_presses

# The candidates that one press commits in Korean.
VISIBLE_CANDIDATE_COUNT = 3

Send = Callable[..., dict[str, Any]]


@contextmanager
def start_engine(ninekey: Path, pack: Path) -> Iterator[Send]:
    """Yields a function that sends one request to a session with an empty store."""
    with tempfile.TemporaryDirectory() as data_home, subprocess.Popen(
        [ninekey, "type", "--json", "--pack", pack], env=os.environ | {"XDG_DATA_HOME": data_home},
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8",
    ) as process:

        def send(**request: object) -> dict[str, Any]:
            assert process.stdout
            print(json.dumps(request), file=process.stdin, flush=True)
            reply: dict[str, Any] = json.loads(process.stdout.readline() or '{"error": "no reply"}')
            if "error" in reply:
                raise RuntimeError(f"{request}: {reply['error']}")
            return reply

        yield send


def compute_edit_distance(expected: str, actual: str) -> int:
    distances = list(range(len(actual) + 1))
    for expected_character in expected:
        diagonal = distances[0]
        distances[0] += 1
        for index, character in enumerate(actual, 1):
            substitution = diagonal + (character != expected_character)
            diagonal = distances[index]
            distances[index] = min(substitution, diagonal + 1, distances[index - 1] + 1)
    return distances[-1]


def get_candidates(reply: dict[str, Any]) -> list[str]:
    return [candidate["text"] for candidate in reply["candidates"]]


def commit_clause(send: Send, clause: str) -> None:
    """Picks the longest candidate that starts the remaining text, or else inserts that text."""
    while clause:
        candidates = get_candidates(send(keys=""))
        prefix = max(filter(clause.startswith, candidates), key=len, default="")
        if not prefix:
            break
        send(pick=candidates.index(prefix))
        clause = clause.removeprefix(prefix)
    send(cancel=True)
    if clause:
        send(insert=clause)


def count_conversion_errors(send: Send, clause: str, reading: str, is_learning: bool) -> int:
    send(reset=True)
    error_count = compute_edit_distance(clause, send(keys=get_kana_presses(reading))["text"])
    if is_learning:
        commit_clause(send, clause)
    else:
        send(cancel=True)
    return error_count


def measure_japanese(ninekey: Path, pack: Path, text: str) -> None:
    clauses = []
    for words in mecab.split_clauses(text):
        reading = convert_to_hiragana("".join(word.reading for word in words))
        if set(reading).isdisjoint(OBSOLETE_KANA):
            clauses.append(("".join(word.text for word in words), reading))
    character_count = sum(len(clause) for clause, _ in clauses)
    press_count = sum(len(get_kana_presses(reading)) for _, reading in clauses)
    print(f"{len(clauses)} clauses, {character_count} characters, "
          f"{press_count / character_count:.2f} presses per character for the readings")
    for name, is_learning in ("without learning", False), ("with learning", True):
        with start_engine(ninekey, pack) as send:
            errors = [count_conversion_errors(send, *clause, is_learning) for clause in clauses]
        print(f"{name}: character errors {sum(errors) / character_count:.1%}, "
              f"clauses exact {errors.count(0) / len(errors):.1%}")


def count_presses_until_offered(send: Send, word: str, presses: str) -> int:
    """Returns `len(presses)` if no shorter prefix of them offers `word`. Leaves nothing pending."""
    for count, key in enumerate(["", *presses[:-1]]):
        if word in get_candidates(send(keys=key))[:VISIBLE_CANDIDATE_COUNT]:
            break
    else:
        count = len(presses)
    send(cancel=True)
    return count


def measure_korean(ninekey: Path, pack: Path, text: str) -> None:
    for name, request in ("without learning", "paste"), ("with learning", "insert"):
        totals: Counter[str] = Counter()
        with start_engine(ninekey, pack) as send:
            for line in text.splitlines():
                send(reset=True)
                for word, other_text in re.findall("([가-힣]*)([^가-힣]*)", line):
                    if presses := get_hangul_presses(word):
                        count = count_presses_until_offered(send, word, presses)
                        totals.update(words=1, presses=len(presses), saved=len(presses) - count)
                        totals.update(predicted=count == 0, completed=0 < count < len(presses))
                    if word or other_text:
                        send(**{request: word + other_text})
        print(f"{name}: {totals['words']} words, "
              f"{totals['predicted'] / totals['words']:.1%} predicted, "
              f"{totals['completed'] / totals['words']:.1%} completed, "
              f"{totals['saved'] / totals['presses']:.1%} of their presses saved")


def main() -> None:
    measures = {"ja": measure_japanese, "ko": measure_korean}
    root = Path(__file__).resolve().parent.parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=measures)
    parser.add_argument("pack", type=Path, help="from `ninekey lang add LANGUAGE -o PACK`")
    parser.add_argument("text", type=Path, help="a file with one sentence per line")
    parser.add_argument("--ninekey", default=root / "build/bin/ninekey", help="the program to run")
    arguments = parser.parse_args()
    text = arguments.text.read_text(encoding="utf-8")
    measures[arguments.language](arguments.ninekey, arguments.pack, text)


if __name__ == "__main__":
    main()
