"""The command-line arguments that the training scripts share."""

import argparse
from collections.abc import Collection
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def create_parser(description: str | None, languages: Collection[str],
                  metavar: str | None = None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("language", choices=languages, metavar=metavar)
    parser.add_argument("corpus_directory", type=Path)
    parser.add_argument("--ninekey", default=ROOT / "build/bin/ninekey", help="the program to run")
    parser.add_argument("--output-directory", type=Path, help="by default, data/LANGUAGE")
    return parser


def create_output_directory(arguments: argparse.Namespace) -> Path:
    directory: Path = arguments.output_directory or ROOT / "data" / arguments.language
    directory.mkdir(parents=True, exist_ok=True)
    return directory
