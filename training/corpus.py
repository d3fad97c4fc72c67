"""Adapts corpus text to messaging, with the model-written files in training/LANGUAGE/."""

import math
import random
import re
from collections import Counter
from pathlib import Path

# The fraction of lines that are rewritten in chat style.
CHAT_FRACTION = 0.15
# The probability that chat style omits a comma or a period between words.
OMISSION_PROBABILITY = 0.4
# Added to a name's rank, to flatten Zipf's law.
NAME_RANK_OFFSET = 20
# Smooths the sample's counts toward the corpus, as a fraction of the sample's size.
SMOOTHING_FRACTION = 1.0

WORD = re.compile(r"\w+(?:'\w+)*")
INNER_PUNCTUATION = re.compile(r"(?<=\w\w)[,.] (\w+)")


def read_lines(path: Path) -> list[str]:
    """Returns the lines of an optional file, without comments. An indented line is joined."""
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return [line for line in text.replace("\n  ", " ").splitlines() if line and line[0] != "#"]


def read_table(path: Path) -> list[tuple[str, list[str]]]:
    """Reads lines of the form `key: value value...`."""
    rows = (line.split(": ") for line in read_lines(path))
    return [(key, values.split()) for key, values in rows]


class NameReplacer:
    """Replaces placeholder names, which would otherwise outrank common words."""

    def __init__(self, path: Path) -> None:
        self.names = {key: names for keys, names in read_table(path) for key in keys.split()}
        self.pattern = re.compile(rf"\b(?:{'|'.join(self.names)})\b")

    def draw_name(self, match: re.Match[str]) -> str:
        names = self.names[match[0]]
        growth = (1 + len(names) / NAME_RANK_OFFSET) ** random.random()
        return names[int(NAME_RANK_OFFSET * (growth - 1))]

    def rewrite_line(self, line: str) -> str:
        return self.pattern.sub(self.draw_name, line)


class ChatStyle:
    """Shortens phrases, so that a chat word such as "u" inherits the contexts of "you"."""

    def __init__(self, path: Path) -> None:
        self.variants: dict[str, tuple[float, list[str]]] = {}
        for key, variants in read_table(path):
            probability, phrase = key.split(maxsplit=1)
            self.variants[phrase] = float(probability), variants
        phrases = "|".join(sorted(self.variants, key=len, reverse=True))
        self.pattern = re.compile(rf"(?<![\w'’-])(?:{phrases})(?![\w'’-])", re.I | re.A)

    def draw_variant(self, match: re.Match[str]) -> str:
        probability, variants = self.variants[match[0].lower()]
        return random.choice(variants) if random.random() < probability else match[0]

    def omit_punctuation(self, match: re.Match[str]) -> str:
        if random.random() >= OMISSION_PROBABILITY:
            return match[0]
        # A sentence's initial capital would otherwise count as a name's.
        return " " + (match[1].lower() if match[0][0] == "." and match[1] != "I" else match[1])

    def rewrite_line(self, line: str) -> str:
        if random.random() >= CHAT_FRACTION:
            return line
        line = INNER_PUNCTUATION.sub(self.omit_punctuation, line)
        return self.pattern.sub(self.draw_variant, line) if self.variants else line


def find_similar_lines(lines: list[str], sample: list[str], fraction: float) -> set[str]:
    """Returns the `fraction` of `lines` that resemble `sample` most.

    A line's score is the cross-entropy difference of two unigram models (Moore-Lewis selection).
    """
    sample_counts = Counter(WORD.findall(" ".join(sample).lower()))
    counts = Counter(word for line in lines for word in WORD.findall(line.lower()))
    scale = sample_counts.total() / counts.total()
    log_ratios = {
        word: math.log(
            (sample_counts[word] + SMOOTHING_FRACTION * count * scale + 0.5)
            / ((1 + SMOOTHING_FRACTION) * count * scale + 0.5)
        )
        for word, count in counts.items()
    }

    def score_line(line: str) -> float:
        words = WORD.findall(line.lower())
        # The constant keeps the shortest lines from having the most extreme scores.
        return sum(log_ratios[word] for word in words) / (len(words) + 5)

    return set(sorted(lines, key=score_line, reverse=True)[: int(fraction * len(lines))])
