#!/usr/bin/env python3
"""Retrains data/LANGUAGE/ by languages.toml or added_languages.toml. See docs/packs.md."""

import argparse
import json
import lzma
import random
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from added_languages import TABLE, AddedLanguage
from corpus import ChatStyle, NameReplacer, find_similar_lines, read_lines, read_table
from options import ROOT, create_parser

TRAINING_DIRECTORY = Path(__file__).resolve().parent
SCOWL_DIRECTORY = Path("/usr/share/dict/scowl")

Recipe = dict[str, Any]


class Source(NamedTuple):
    """An input of `ninekey pack train`."""

    option: str
    lines: list[str]
    weight: float


def read_corpus_file(arguments: argparse.Namespace, name: str) -> str:
    path = arguments.corpus_directory / f"{arguments.language}_{name}.txt.xz"
    # The corpus has <x> in place of links and long numbers.
    return lzma.decompress(path.read_bytes()).decode().replace("<x>", "~")


def read_adapted_texts(arguments: argparse.Namespace, recipe: Recipe) -> list[Source]:
    random.seed(1)
    directory = TRAINING_DIRECTORY / arguments.language
    names, style = NameReplacer(directory / "names.txt"), ChatStyle(directory / "variants.txt")
    texts = []
    for option, key in ("--text", "texts"), ("--context-text", "context_texts"):
        for name, weight in recipe.get(key, {}).items():
            lines = read_corpus_file(arguments, name).splitlines()
            if name.startswith("tatoeba"):
                lines = [names.rewrite_line(line) for line in lines]
            texts.append(Source(option, lines, weight))
    if settings := recipe.get("messages"):
        messages = read_lines(directory / "messages.txt")
        similar = find_similar_lines(
            [line for text in texts for line in text.lines], messages, settings["similar_fraction"]
        )
        similar_lines: dict[str, list[str]] = {}
        for option, lines, _ in texts:
            similar_lines.setdefault(option, []).extend(line for line in lines if line in similar)
            lines[:] = (line for line in lines if line not in similar)
        for option, lines in similar_lines.items():
            texts.append(Source(option, lines, settings["similar_weight"]))
        texts.append(Source("--text", messages, settings["weight"]))
    for source in texts:
        source.lines[:] = map(style.rewrite_line, source.lines)
    return texts


def read_word_lists(language: str, recipe: Recipe) -> Iterator[Source]:
    for spellings, kinds, levels, weight in recipe.get("scowl", []):
        words: list[str] = []
        for path in sorted(SCOWL_DIRECTORY.iterdir()):
            if re.fullmatch(rf"({spellings})-({kinds})\.({levels})", path.name):
                # Possessives are left to the suffix model.
                words += (
                    word
                    for word in path.read_text(encoding="utf-8").split()
                    if "contractions" in path.name or not word.endswith("'s")
                )
        yield Source("--words", words, weight)
    directory = TRAINING_DIRECTORY / language
    rows = [line.split() for line in read_lines(directory / "words.txt")]
    # Listing the replacements exempts them from the typo filter.
    for table in "names.txt", "variants.txt":
        rows += (["1", *words] for _, words in read_table(directory / table))
    counts = [f"{word} {count}" for count, *words in rows for word in words]
    yield Source("--extra-words", counts, 1)


def join_lines(lines: Iterable[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode()


def run_trainer(arguments: argparse.Namespace, sources: list[Source], options: list[str]) -> bytes:
    command = [arguments.ninekey, "pack", "train", "--lang", arguments.language, *options]
    with tempfile.TemporaryDirectory() as directory:
        for index, source in enumerate(sources):
            path = Path(directory, str(index))
            path.write_bytes(join_lines(source.lines))
            suffix = "" if source.option == "--offensive" else f":{source.weight}"
            command.append(f"{source.option}={path}{suffix}")
        # The unigrams are in the order of the words, so their tokens can be omitted.
        return re.sub(rb"\n\t\S+", b"\n\t", subprocess.check_output(command))


def train_ngrams(arguments: argparse.Namespace, recipe: Recipe) -> bytes:
    texts = read_adapted_texts(arguments, recipe)
    path = arguments.offensive
    if path is None:
        sys.exit(f"{arguments.language} needs the argument OFFENSIVE")
    path = path / f"{arguments.language}.json" if path.is_dir() else path
    offensive = Source("--offensive", json.loads(path.read_bytes()), 1)
    sources = [*read_word_lists(arguments.language, recipe), *texts, offensive]
    return run_trainer(arguments, sources, recipe["options"].split())


def train_network(arguments: argparse.Namespace, recipe: Recipe) -> bytes:
    tokenize = [arguments.ninekey, "pack", "tokens", "--lang", arguments.language, "-"]
    command = [sys.executable, str(TRAINING_DIRECTORY / "train_network.py")]
    command += recipe["network"].split()
    with tempfile.TemporaryDirectory() as directory:
        for index, source in enumerate(read_adapted_texts(arguments, recipe)):
            path = Path(directory, str(index))
            path.write_bytes(subprocess.check_output(tokenize, input=join_lines(source.lines)))
            command.append(f"{path}:{source.weight}")
        return subprocess.check_output(command)


def write_compressed(path: Path, text: bytes) -> None:
    # Text has no alignment, so the position bits are off.
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "pb": 0}]
    path.write_bytes(lzma.compress(text, filters=filters))


def train_added_language(arguments: argparse.Namespace, output_directory: Path) -> None:
    language = AddedLanguage(arguments.language, arguments.corpus_directory)
    texts = language.read_texts()
    sources = [Source("--extra-words", language.read_words(), 1)]
    sources += (Source("--text", text.lines, text.weight) for text in texts)
    options = [f"--max-grams={language.get_max_gram_count(texts)}"]
    model = run_trainer(arguments, sources, options + language.recipe["options"].split())
    write_compressed(output_directory / "model.txt.xz", model)
    (output_directory / "credits.txt").write_text(language.format_credits(texts), encoding="utf-8")


def main() -> None:
    recipes = tomllib.loads((TRAINING_DIRECTORY / "languages.toml").read_text(encoding="utf-8"))
    codes = [*recipes, *TABLE["languages"]]
    stages = {"model": train_ngrams, "network": train_network}
    parser = create_parser(__doc__, ["all", "added", *codes], metavar="LANGUAGE|added|all")
    parser.add_argument(
        "offensive", type=Path, nargs="?",
        help="for a bundled language: the npm package naughty-words, or the language's file in it",
    )
    parser.add_argument("--only", choices=stages, help="train one file; the network needs PyTorch")
    arguments = parser.parse_args()

    group = {"all": codes, "added": list(TABLE["languages"])}.get(arguments.language)
    for code in group or [arguments.language]:
        arguments.language = code
        output_directory = (arguments.output_directory or ROOT / "data") / code
        if arguments.output_directory and not group:
            output_directory = arguments.output_directory
        output_directory.mkdir(parents=True, exist_ok=True)
        if code not in recipes:
            train_added_language(arguments, output_directory)
            continue
        for stage in [arguments.only] if arguments.only else stages:
            text = stages[stage](arguments, recipes[code])
            write_compressed(output_directory / f"{stage}.txt.xz", text)


if __name__ == "__main__":
    main()
