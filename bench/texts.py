"""Texts for the benchmarks, none of which was used for training or tuning."""

import gettext
import itertools
import random
import re
from functools import cache
from pathlib import Path

# The locale of each conversion language, and a pattern for a clause in its script.
CLAUSE_PATTERNS = {"zh": ("zh_CN", "[一-鿿]{4,}"), "ja": ("ja", "[ぁ-ヶー一-鿿]{6,}"),
                   "ko": ("ko", "[가-힣]+(?: [가-힣]+)+")}


def read_license_words() -> list[str]:
    return Path("/usr/share/common-licenses/GPL-3").read_text().split()


def read_clauses(language: str) -> list[str]:
    """Returns the distinct clauses of the system's translation of coreutils, shuffled."""
    locale, pattern = CLAUSE_PATTERNS[language]
    translation = gettext.translation("coreutils", "/usr/share/locale", [locale])
    text = "\n".join(vars(translation)["_catalog"].values())
    clauses = sorted(set(re.findall(pattern, text)))
    random.Random(1).shuffle(clauses)
    return clauses


@cache
def read_dictionary() -> list[str]:
    return Path("/usr/share/dict/american-english-insane").read_text().split()


def generate_prose(count: int) -> str:
    """Returns lines of ten Zipf-distributed words, so that the vocabulary grows realistically."""
    rng = random.Random(1)
    vocabulary = rng.sample(read_dictionary(), 200_000)
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    lines = (rng.choices(vocabulary, cum_weights=weights, k=10) for _ in range(count // 10))
    return "".join(" ".join(line) + ".\n" for line in lines)


def generate_word_list(count: int) -> str:
    return "\n".join(random.Random(1).sample(read_dictionary(), count))


def generate_titles(count: int) -> str:
    """Returns lines of two to six random words."""
    rng = random.Random(1)
    words = [word for word in read_dictionary() if word.isalpha() and len(word) < 7]
    return "".join(" ".join(rng.choices(words, k=rng.randint(2, 6))) + "\n" for _ in range(count))


# The input of search_bench.
if __name__ == "__main__":
    print(generate_titles(100_000), end="")
