#!/usr/bin/env python3
"""Retrains data/LANGUAGE/characters.txt.xz by the recipe in characters.toml."""

import argparse
import lzma
import re
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpus import find_similar_lines, read_lines
from options import create_output_directory, create_parser

TRAINING_DIRECTORY = Path(__file__).resolve().parent
CHINESE_CLAUSE = re.compile("[\u4e00-\u9fff]+")

Recipe = dict[str, Any]


def read_texts(corpus_directory: Path, recipe: Recipe) -> Iterator[tuple[str, float]]:
    """Yields the text and the weight of each corpus file."""
    for name, weight in recipe["texts"].items():
        text = lzma.decompress((corpus_directory / f"{name}.txt.xz").read_bytes())
        if name.startswith("zh-Hant"):
            text = subprocess.check_output(["opencc", "-c", "tw2sp.json"], input=text)
        yield text.decode(), weight


def find_similar_clauses(text: str, messages: str, fraction: float) -> str:
    """Returns the `fraction` of the distinct clauses of `text` that resemble `messages` most."""

    def split_clauses(text: str) -> list[str]:
        return [" ".join(clause) for clause in CHINESE_CLAUSE.findall(text)]

    clauses = sorted(set(split_clauses(text)))
    similar = find_similar_lines(clauses, split_clauses(messages), fraction)
    return "\n".join(sorted(similar)).replace(" ", "")


def train_model(arguments: argparse.Namespace, recipe: Recipe) -> bytes:
    texts = list(read_texts(arguments.corpus_directory, recipe))
    if settings := recipe.get("messages"):
        messages = "\n".join(read_lines(TRAINING_DIRECTORY / arguments.language / "messages.txt"))
        corpus = "\n".join(text for text, _ in texts)
        similar = find_similar_clauses(corpus, messages, settings["similar_fraction"])
        texts += (messages, settings["weight"]), (similar, settings["similar_weight"])
    command = [arguments.ninekey, "pack", "train-characters", *recipe["options"].split()]
    with tempfile.TemporaryDirectory() as directory:
        for index, (text, weight) in enumerate(texts):
            path = Path(directory, str(index))
            path.write_text(text, encoding="utf-8")
            command.append(f"--text={path}:{weight}")
        return subprocess.check_output(command)


def main() -> None:
    recipes = tomllib.loads((TRAINING_DIRECTORY / "characters.toml").read_text(encoding="utf-8"))
    arguments = create_parser(__doc__, recipes).parse_args()

    text = train_model(arguments, recipes[arguments.language])
    output_directory = create_output_directory(arguments)
    (output_directory / "characters.txt.xz").write_bytes(lzma.compress(text))


if __name__ == "__main__":
    main()
