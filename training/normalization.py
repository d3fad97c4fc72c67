"""Normalizes corpus text to the letters of a language's layout."""

import functools
import re
import unicodedata
from pathlib import Path

DATA_DIRECTORY = Path(__file__).resolve().parents[1] / "data"
THAI_RUN = re.compile("[\u0e01-\u0e4e]+")


def segment_thai(line: str) -> str:
    """Puts spaces around the words that ICU finds."""
    import icu  # No other script needs it.

    def segment_run(match: re.Match[str]) -> str:
        iterator = icu.BreakIterator.createWordInstance(icu.Locale("th"))
        iterator.setText(match[0])
        ends = list(iterator)
        return f" {' '.join(match[0][begin:end] for begin, end in zip([0, *ends], ends))} "

    return THAI_RUN.sub(segment_run, line).strip()


class Normalizer:
    """Applies data/letter-replacements.txt, as `lang add` does to a downloaded list."""

    def __init__(self, language: str) -> None:
        layout = (DATA_DIRECTORY / f"layouts/{language}.txt").read_text(encoding="utf-8")
        self.letters = set("".join(re.findall(r"^(?:[1-9]|final) (.*)", layout, re.M)) + "ʼ")
        # Latin letters after those of another script are only for multi-tap.
        self.has_secondary_latin = "a" in self.letters and "\n2 a" not in layout
        self.replacements: dict[str, str] = {}
        table = (DATA_DIRECTORY / "letter-replacements.txt").read_text(encoding="utf-8")
        for codes, *pair in (line.split() for line in table.splitlines() if line):
            if language.split("_")[0] in codes.split(","):
                obsolete, standard = pair[0], "".join(pair[1:])
                self.replacements |= {obsolete.upper(): standard.upper(), obsolete: standard}
        self.get_category = functools.cache(self.classify_character)

    def classify_character(self, character: str) -> str:
        """Returns the general category of a character that is on no key, or else ""."""
        return "" if character.lower()[0] in self.letters else unicodedata.category(character)

    def normalize_line(self, line: str) -> str:
        """Returns "" for a line of another language, which has letters that are on no key."""
        for obsolete, standard in self.replacements.items():
            line = line.replace(obsolete, standard)
        for character in set(line):
            category = self.get_category(character)
            if category.startswith("L"):
                return ""
            if category in ("Mn", "Cf"):
                line = line.replace(character, "")
        line = unicodedata.normalize("NFC", line)
        return segment_thai(line) if THAI_RUN.search(line) else line
