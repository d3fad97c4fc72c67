"""Splits Japanese text into clauses of words, with Debian's mecab and mecab-ipadic-utf8."""

import re
import subprocess
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

COMMON_NOUN_CLASS = 1285

JAPANESE = re.compile("[ぁ-ゔァ-ヶー々一-鿿]+")
KATAKANA = re.compile("[ァ-ヴー]+")


class Word(NamedTuple):
    text: str
    word_class: int  # IPADIC's context id
    reading: str  # in katakana


def parse_word(line: str) -> Word | None:
    """Returns None for a word that is not typed as kana, and at the end of a sentence."""
    text, _, fields = line.partition("\t")
    if not JAPANESE.fullmatch(text):
        return None
    word_class, _, reading = fields.partition("\t")
    word = Word(text, int(word_class), reading) if fields else Word(text, COMMON_NOUN_CLASS, text)
    return word if KATAKANA.fullmatch(word.reading) else None


def split_clauses(text: str) -> Iterator[list[Word]]:
    """Yields the runs of words between punctuation, digits, Latin letters and unknown kanji."""
    command = ["mecab", "--dicdir=/var/lib/mecab/dic/ipadic-utf8", "--eos-format=\\n"]
    command += ["--node-format=%m\\t%phl\\t%f[7]\\n", "--unk-format=%m\\n"]
    lines = subprocess.check_output(command, input=text, encoding="utf-8").split("\n")
    words = {line: parse_word(line) for line in set(lines)}
    for is_clause, run in groupby(map(words.get, lines), bool):
        if is_clause:
            yield [word for word in run if word]
