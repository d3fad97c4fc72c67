#!/usr/bin/env python3
"""Retrains the word statistics in data/ja/ or data/ko/ by the recipe in words.toml."""

import lzma
import random
import re
import subprocess
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import mecab
from options import create_output_directory, create_parser

TRAINING_DIRECTORY = Path(__file__).resolve().parent
UNKNOWN_TOKEN = "<unknown>"
# The weighted count that a Japanese word needs for a line in word-counts.txt.
MIN_LISTED_COUNT = 0.05

HANGUL_CLAUSE = re.compile("[가-힣ㄱ-ㅣ]+(?: +[가-힣ㄱ-ㅣ]+)*")
# Longer words are nearly all sentences without their spaces.
KOREAN_WORD = re.compile("[가-힣]{1,8}|([ㄱ-ㅣ])\\1{1,2}|[ㄱ-ㅎ]{2}")

Recipe = dict[str, Any]
# Each corpus file's clauses and weight.
Texts = list[tuple[list[list[str]], float]]


def count_keys(texts: Texts, get_keys: Callable[[list[str]], Iterable[str]]) -> dict[str, float]:
    counts: dict[str, float] = defaultdict(float)
    for clauses, weight in texts:
        for clause in clauses:
            for key in get_keys(clause):
                counts[key] += weight
    return counts


def format_counts(counts: dict[str, float]) -> str:
    """Writes each count in tenths."""
    rows = sorted(row for row in counts.items() if row[1] > MIN_LISTED_COUNT)
    return "".join(f"{key.replace('/', ' ')} {round(10 * count)}\n" for key, count in rows)


def train_ngrams(ninekey: Path, recipe: Recipe, texts: Texts, tokens: dict[str, str]) -> str:
    command = [ninekey, "pack", "train-words", *recipe["options"].split()]
    with tempfile.TemporaryDirectory() as directory:
        for index, (clauses, weight) in enumerate(texts):
            path = Path(directory, str(index))
            lines = (" ".join(tokens[word] for word in clause) + "\n" for clause in clauses)
            path.write_text("".join(lines), encoding="utf-8")
            command.append(f"--text={path}:{weight}")
        return subprocess.check_output(command, encoding="utf-8")


def split_japanese(text: str) -> list[list[str]]:
    clauses = mecab.split_clauses(text)
    return [[f"{word.text}/{word.word_class}" for word in clause] for clause in clauses]


def train_japanese(ninekey: Path, recipe: Recipe, texts: Texts) -> dict[str, str]:
    """The rare words of a class share a token, so that its n-grams apply to unseen words too."""
    counts = count_keys(texts, iter)
    classes = {word: word.partition("/")[2] for word in counts}

    def get_token(word: str) -> str:
        if counts[word] >= recipe["min_count"]:
            return word
        is_common_noun = int(classes[word]) == mecab.COMMON_NOUN_CLASS
        return UNKNOWN_TOKEN if is_common_noun else f"/{classes[word]}"

    def get_class_pairs(clause: list[str]) -> Iterable[str]:
        return map(" ".join, pairwise(["0", *(classes[word] for word in clause), "0"]))

    return {
        "model": train_ngrams(ninekey, recipe, texts, {word: get_token(word) for word in counts}),
        "word-counts": format_counts(counts),
        "class-counts": format_counts(count_keys(texts, get_class_pairs)),
    }


def split_korean(text: str) -> list[list[str]]:
    return [clause.split() for clause in HANGUL_CLAUSE.findall(text)]


def train_korean(ninekey: Path, recipe: Recipe, texts: Texts) -> dict[str, str]:
    random.seed(1)
    topic_prefixes = tuple(recipe["topic_prefixes"].split())
    for clauses, _ in texts:
        for clause in clauses:
            for index, word in enumerate(clause):
                if word.startswith(topic_prefixes) and random.random() > recipe["topic_fraction"]:
                    clause[index] = UNKNOWN_TOKEN
    tokens = {}
    for word, count in count_keys(texts, iter).items():
        is_listed = count >= recipe["min_count"] and KOREAN_WORD.fullmatch(word)
        tokens[word] = word if is_listed else UNKNOWN_TOKEN
    return {"model": train_ngrams(ninekey, recipe, texts, tokens)}


def main() -> None:
    languages = {"ja": (split_japanese, train_japanese), "ko": (split_korean, train_korean)}
    arguments = create_parser(__doc__, languages).parse_args()

    recipes = tomllib.loads((TRAINING_DIRECTORY / "words.toml").read_text(encoding="utf-8"))
    recipe = recipes[arguments.language]
    split_text, train = languages[arguments.language]
    texts = []
    for name, weight in recipe["texts"].items():
        data = lzma.decompress((arguments.corpus_directory / f"{name}.txt.xz").read_bytes())
        texts.append((split_text(data.decode()), weight))
    output_directory = create_output_directory(arguments)
    for name, text in train(arguments.ninekey, recipe, texts).items():
        (output_directory / f"{name}.txt.xz").write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    main()
