"""Prepares the training data of a language that `lang add` builds, by added_languages.toml."""

import lzma
import random
import re
import tomllib
import zlib
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from corpus import read_lines
from normalization import Normalizer

TRAINING_DIRECTORY = Path(__file__).resolve().parent
CLDR_DIRECTORY = Path("/usr/share/unicode/cldr/common")
CLDR_TAGS = {
    "annotation", "day", "displayName", "exemplarCity", "language", "month", "relative",
    "territory", "unitPattern",
}
TABLE = tomllib.loads((TRAINING_DIRECTORY / "added_languages.toml").read_text(encoding="utf-8"))

CREDITS_HEADING = (
    "Statistics computed by Ninekey's trainer from these texts, none of which is included:\n\n"
)

# One line in this many is held out of training.
HELD_OUT_PERIOD = 50
# A name with a higher share of Tatoeba's lines is a placeholder, such as Tom.
MAX_NAME_FREQUENCY = 1 / 2000
# By default, the count of bigrams and trigrams grows with the text, within these limits.
WORDS_PER_GRAM = 6
MIN_GRAM_COUNT = 30_000
MAX_GRAM_COUNT = 80_000
# No layout has this word, so it is the token <unknown>.
UNKNOWN_WORD = "ʘ"

# Unlike \w, it includes combining marks.
LETTER = r"[^\s!-&(-@\[-`{-¿،؟۔।\u2010-\u205e]"
WORD = re.compile(f"{LETTER}+")
LATIN_WORD = re.compile("[A-Za-z]+")


class Text(NamedTuple):
    corpus: str
    lines: list[str]
    weight: float


def is_held_out(line: str) -> bool:
    """Lines that start alike stay together, since Tatoeba has many variants of one sentence."""
    start = " ".join(WORD.findall(line.lower())[:4])
    return zlib.crc32(start.encode()) % HELD_OUT_PERIOD == 0


def mask_placeholders(lines: list[str], listed_names: list[str]) -> list[str]:
    """Turns most occurrences of a placeholder into <unknown>, or it would outrank common words."""
    text = "\n".join(lines)
    counts = Counter(WORD.findall(text))
    max_count = max(MAX_NAME_FREQUENCY * len(lines), 3)
    # Only a name has its capital in mid-sentence, and is seldom in lower case.
    names = [
        word for word, count in counts.items()
        if count > max_count and word[0].isupper() and count > 10 * counts[word.lower()]
        and len(re.findall(rf" (?<=\w ){re.escape(word)}\b", text)) > 3
    ]
    alternatives = "|".join(sorted(map(re.escape, names + listed_names), key=len, reverse=True))
    generator = random.Random(1)

    def mask_word(match: re.Match[str]) -> str:
        return UNKNOWN_WORD if generator.random() * counts[match[0]] > max_count else match[0]

    pattern = rf"(?<!{LETTER})(?:{alternatives})(?!{LETTER})"
    return re.sub(pattern, mask_word, text).split("\n") if alternatives else lines


class AddedLanguage:
    def __init__(self, code: str, corpus_directory: Path) -> None:
        self.code = code
        self.corpus_directory = corpus_directory
        self.recipe: dict[str, Any] = TABLE["default"] | TABLE["languages"][code]
        self.normalizer = Normalizer(code)
        # The weight of each prefix of corpus file names. The first is the language's own.
        self.prefixes: dict[str, float] = self.recipe.get("texts", {code: 1})

    def read_corpora(self, prefix: str) -> dict[str, list[str]]:
        corpora = {}
        for path in sorted(self.corpus_directory.glob(f"{prefix}_*.txt.xz")):
            text = lzma.decompress(path.read_bytes()).decode().replace("<x>", "~")
            lines = list(filter(None, map(self.normalizer.normalize_line, text.splitlines())))
            corpora[path.name.removesuffix(".txt.xz").removeprefix(f"{prefix}_")] = lines
        if not corpora:
            raise FileNotFoundError(f"{self.corpus_directory} has no {prefix}_*.txt.xz")
        return corpora

    def read_held_out_lines(self) -> list[str]:
        corpora = self.read_corpora(next(iter(self.prefixes)))
        return [line for lines in corpora.values() for line in lines if is_held_out(line)]

    def read_texts(self) -> list[Text]:
        texts = []
        for prefix, factor in self.prefixes.items():
            for corpus, lines in self.read_corpora(prefix).items():
                lines = [line for line in lines if not is_held_out(line)]
                if self.normalizer.has_secondary_latin:
                    lines = [LATIN_WORD.sub(UNKNOWN_WORD, line) for line in lines]
                if corpus == "tatoeba":
                    lines = mask_placeholders(lines, self.recipe["placeholders"].split())
                weight = self.recipe["weights"].get(corpus, TABLE["corpora"][corpus]["weight"])
                texts.append(Text(corpus, lines, factor * weight))
        return texts

    def read_words(self) -> list[str]:
        """Returns `word count` lines, from CLDR and from training/LANGUAGE/words.txt."""
        phrases = []
        for directory in "main", "annotations":
            path = CLDR_DIRECTORY / directory / f"{self.recipe.get('cldr', self.code)}.xml"
            elements = ElementTree.parse(path).iter() if path.exists() else []
            phrases += [element.text or "" for element in elements if element.tag in CLDR_TAGS]
        words = {
            word for phrase in phrases
            for word in WORD.findall(self.normalizer.normalize_line(phrase)) if len(word) > 2
        }
        if self.normalizer.has_secondary_latin:
            words = {word for word in words if not LATIN_WORD.search(word)}
        lines = [f"{word} {self.recipe['cldr_count']}" for word in sorted(words)]
        for row in read_lines(TRAINING_DIRECTORY / self.code / "words.txt"):
            count, *listed_words = self.normalizer.normalize_line(row).split()
            lines += (f"{word} {count}" for word in listed_words)
        return lines

    def get_max_gram_count(self, texts: list[Text]) -> int:
        word_count = sum(line.count(" ") + 1 for text in texts for line in text.lines)
        default = min(max(word_count // WORDS_PER_GRAM, MIN_GRAM_COUNT), MAX_GRAM_COUNT)
        return int(self.recipe.get("max_grams", default))

    def format_credits(self, texts: list[Text]) -> str:
        corpora = sorted({text.corpus for text in texts})
        credits = [TABLE["corpora"][corpus]["credit"] for corpus in corpora]
        if (CLDR_DIRECTORY / f"main/{self.recipe.get('cldr', self.code)}.xml").exists():
            credits.append("Names and keywords from CLDR, Unicode, Inc. (Unicode License)")
        if (TRAINING_DIRECTORY / self.code / "words.txt").exists():
            credits.append("Ninekey's model-written common words (Apache-2.0)")
        return CREDITS_HEADING + "".join(f"- {credit}\n" for credit in credits)
