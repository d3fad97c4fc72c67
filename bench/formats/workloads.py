"""Generates seeded inputs for dialer, sms and lookup. Each workload stresses one code path."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate
from random import Random
from string import ascii_letters, ascii_lowercase, digits

MAX_CONTACTS = 99_999
MAX_SMS_WORDS = 50_000
MAX_PRESSES = 100_000
MAX_LOOKUP_WORDS = 500_000
MAX_QUERIES = 10_000

LETTERS = dict(zip("23456789", "abc def ghi jkl mno pqrs tuv wxyz".split()))
LETTER_KEYS = "".join(LETTERS)
PUNCTUATION = "_-,.();"
NAME_CHARS = ascii_letters + PUNCTUATION + " "
# Letters repeated roughly as often as they occur in English.
ENGLISH_LETTERS = "e" * 12 + "t" * 9 + "ao" * 8 + "in" * 7 + "shr" * 6 + "dl" * 4 + "cu" * 3
ENGLISH_LETTERS += "mwfgyp" * 2 + "bvkjxqz"
# The characters that a name may contain for each key.
KEY_CHARS = {key: chars + chars.upper() for key, chars in LETTERS.items()}
KEY_CHARS |= {"0": " ", "1": PUNCTUATION}
CHAR_TO_KEY = str.maketrans({char: key for key, chars in KEY_CHARS.items() for char in chars})

Generator = Callable[[Random, int], list[str]]
GENERATORS: dict[tuple[str, str], Generator] = {}


def register_workload(generator: Generator) -> Generator:
    """Registers generate_FORMAT_some_name as the workload "some-name" of FORMAT."""
    _, format_name, name = generator.__name__.split("_", 2)
    GENERATORS[format_name, name.replace("_", "-")] = generator
    return generator


@cache
def build_byte_table(alphabet: str) -> bytes:
    return (alphabet * 256)[:256].encode()


def draw_text(rng: Random, alphabet: str, length: int) -> str:
    return rng.randbytes(length).translate(build_byte_table(alphabet)).decode()


def encode_keys(word: str) -> str:
    return word.translate(CHAR_TO_KEY)


def draw_spelling(rng: Random, sequence: str, choices: dict[str, str] = LETTERS) -> str:
    """Returns a random text whose keys are `sequence`."""
    return "".join(rng.choice(choices[key]) for key in sequence)


def draw_distinct(count: int, draw: Callable[[], str]) -> list[str]:
    """Returns `count` distinct results of `draw`, in alphabetical order."""
    words: set[str] = set()
    while len(words) < count:
        words.add(draw())
    return sorted(words)


def draw_words(rng: Random, count: int) -> list[str]:
    return draw_distinct(
        count, lambda: draw_text(rng, ENGLISH_LETTERS, int(rng.triangular(1, 18, 7)))
    )


# Dialer


def format_dialer_input(contacts: Iterable[tuple[str, str, str]], query: str) -> list[str]:
    lines = [":".join(fields) for fields in contacts]
    return [str(len(lines)), *lines, query]


def draw_long_contact(rng: Random, name_chars: str, number_chars: str) -> tuple[str, str, str]:
    first, last = draw_text(rng, name_chars, 100), draw_text(rng, name_chars, 100)
    return first, last, draw_text(rng, number_chars, 20)


@register_workload
def generate_dialer_typical(rng: Random, scale: int) -> list[str]:
    """short names, ten-digit numbers, a four-digit query"""

    def draw_name() -> str:
        return draw_text(rng, ENGLISH_LETTERS, rng.randint(3, 10)).capitalize()

    contacts = [
        (draw_name(), draw_name() if rng.random() < 0.9 else "", draw_text(rng, digits, 10))
        for _ in range(MAX_CONTACTS * scale)
    ]
    return format_dialer_input(contacts, encode_keys(draw_text(rng, ENGLISH_LETTERS, 4)))


@register_workload
def generate_dialer_none_match(rng: Random, scale: int) -> list[str]:
    """random full-length fields, a twenty-digit query that occurs nowhere"""
    contacts = [draw_long_contact(rng, NAME_CHARS, digits) for _ in range(MAX_CONTACTS * scale)]
    return format_dialer_input(contacts, draw_text(rng, LETTER_KEYS, 20))


@register_workload
def generate_dialer_all_match(rng: Random, scale: int) -> list[str]:
    """every full-length contact matches, at a random offset of either name"""
    query = draw_text(rng, LETTER_KEYS, 6)
    contacts = []
    for _ in range(MAX_CONTACTS * scale):
        first, last, number = draw_long_contact(rng, NAME_CHARS, digits)
        offset = rng.randint(0, 100 - len(query))
        first = first[:offset] + draw_spelling(rng, query, KEY_CHARS) + first[offset + len(query) :]
        contacts.append((first, last, number) if rng.random() < 0.5 else (last, first, number))
    return format_dialer_input(contacts, query)


@register_workload
def generate_dialer_dense_match(rng: Random, scale: int) -> list[str]:
    """one repeated key, and a query that matches at every offset"""
    contacts = [draw_long_contact(rng, "abcABC", "2") for _ in range(MAX_CONTACTS * scale)]
    return format_dialer_input(contacts, "2" * 10)


@register_workload
def generate_dialer_near_miss(rng: Random, scale: int) -> list[str]:
    """one repeated key, and a 50-digit query with one mismatch near its middle"""
    contacts = [draw_long_contact(rng, "abcABC", "2") for _ in range(MAX_CONTACTS * scale)]
    offset = rng.randint(20, 30)
    return format_dialer_input(contacts, "2" * offset + "3" + "2" * (49 - offset))


@register_workload
def generate_dialer_periodic(rng: Random, scale: int) -> list[str]:
    """two alternating keys, and a 50-digit query with one pair swapped: no rare digit"""

    def draw_name() -> str:
        return "".join(map(str.__add__, draw_text(rng, "abcABC", 50), draw_text(rng, "defDEF", 50)))

    contacts = [(draw_name(), draw_name(), "23" * 10) for _ in range(MAX_CONTACTS * scale)]
    offset = rng.randint(10, 15)
    return format_dialer_input(contacts, "23" * offset + "32" + "23" * (24 - offset))


@register_workload
def generate_dialer_across_fields(rng: Random, scale: int) -> list[str]:
    """a query that would match every contact if ':' counted as key 1"""
    contacts = [draw_long_contact(rng, "abcABC", "2") for _ in range(MAX_CONTACTS * scale)]
    return format_dialer_input(contacts, "2" * 10 + "1" + "2" * 10)


# SMS


def format_sms_input(words: list[str], frequency: Callable[[], int], presses: str) -> list[str]:
    return [str(len(words)), *(f"{word} {frequency()}" for word in words), presses]


def join_up_to(limit: int, draw: Callable[[], str]) -> str:
    """Concatenates results of `draw` until the next one would exceed `limit` characters."""
    parts = []
    while len(part := draw()) <= limit:
        parts.append(part)
        limit -= len(part)
    return "".join(parts)


def count_by_sequence(words: list[str]) -> dict[str, int]:
    sizes: dict[str, int] = defaultdict(int)
    for word in words:
        sizes[encode_keys(word)] += 1
    return sizes


def draw_colliding_words(rng: Random, count: int) -> list[str]:
    """Returns `count` words whose keys are the shortest sufficient run of 7s."""
    length = next(n for n in range(1, 21) if 4**n >= 1.25 * count)
    return draw_distinct(count, lambda: draw_text(rng, LETTERS["7"], length))


@register_workload
def generate_sms_typical(rng: Random, scale: int) -> list[str]:
    """English-like words typed with Zipf's distribution"""
    words = draw_words(rng, MAX_SMS_WORDS * scale)
    sizes = count_by_sequence(words)
    by_frequency = sorted(words, key=lambda word: len(word) + 6 * rng.random())
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    separators = [" "] * 17 + ["1 ", "1* ", "1** "]

    def draw_presses() -> str:
        sequence = encode_keys(rng.choices(by_frequency, cum_weights=weights)[0])
        next_count = min(int(rng.expovariate(1.0)), sizes[sequence] - 1)
        return sequence + "*" * next_count + rng.choice(separators)

    return format_sms_input(
        words, lambda: rng.randint(1, 1000), join_up_to(MAX_PRESSES * scale, draw_presses)
    )


@register_workload
def generate_sms_long_words(rng: Random, scale: int) -> list[str]:
    """twenty-letter words that share their first twelve letters"""
    base = draw_text(rng, ascii_lowercase, 12)
    words = draw_distinct(MAX_SMS_WORDS * scale, lambda: base + draw_text(rng, ascii_lowercase, 8))
    presses = join_up_to(MAX_PRESSES * scale, lambda: encode_keys(rng.choice(words)) + " ")
    return format_sms_input(words, lambda: rng.randint(1, 1000), presses)


@register_workload
def generate_sms_one_key_promote(rng: Random, scale: int) -> list[str]:
    """all words on one key sequence, thousands of promotions near the front"""
    words = draw_colliding_words(rng, MAX_SMS_WORDS * scale)
    presses = join_up_to(
        MAX_PRESSES * scale, lambda: encode_keys(words[0]) + "*" * rng.randrange(8) + " "
    )
    return format_sms_input(words, lambda: rng.randint(1, 1000), presses)


@register_workload
def generate_sms_one_key_ties(rng: Random, scale: int) -> list[str]:
    """all words on one key sequence and one frequency, hundreds of '*' per word"""
    words = draw_colliding_words(rng, MAX_SMS_WORDS * scale)
    presses = join_up_to(
        MAX_PRESSES * scale, lambda: encode_keys(words[0]) + "*" * rng.randrange(600) + "1"
    )
    return format_sms_input(words, lambda: 1000, presses)


@register_workload
def generate_sms_one_key_deep(rng: Random, scale: int) -> list[str]:
    """all words on one key sequence: the last is chosen, then many at random depths"""
    words = draw_colliding_words(rng, MAX_SMS_WORDS * scale)
    sequence = encode_keys(words[0])
    presses = sequence + "*" * (len(words) - 1) + " "
    presses += join_up_to(
        MAX_PRESSES * scale - len(presses), lambda: sequence + "*" * rng.randrange(2000) + " "
    )
    return format_sms_input(words, lambda: rng.randint(1, 1000), presses)


@register_workload
def generate_sms_hot_word(rng: Random, scale: int) -> list[str]:
    """one-letter words committed until a frequency is in the tens of thousands"""
    others = draw_distinct(
        MAX_SMS_WORDS * scale - 3, lambda: draw_text(rng, ENGLISH_LETTERS, rng.randint(4, 12))
    )
    presses = join_up_to(MAX_PRESSES * scale, lambda: "2 " if rng.random() < 0.99 else "2**1")
    return format_sms_input(sorted(others + list("abc")), lambda: rng.randint(998, 1000), presses)


# Lookup


def format_lookup_input(words: list[str], queries: list[str]) -> list[str]:
    return [str(len(words)), *words, str(len(queries)), *queries]


def mutate_sequence(rng: Random, sequence: str) -> str:
    """Substitutes, appends or deletes one key."""
    offset = rng.randrange(len(sequence))
    other = rng.choice(LETTER_KEYS.replace(sequence[offset], ""))
    changed = sequence[:offset] + other + sequence[offset + 1 :]
    return rng.choice([changed, changed, sequence + other, sequence[:-1] or other])


def add_queries(rng: Random, words: list[str], count: int) -> list[str]:
    """Returns a lookup input in which 75% of the queries match and the rest differ by one key."""
    hits = (encode_keys(rng.choice(words)) for _ in range(count))
    return format_lookup_input(
        words, [hit if rng.random() < 0.75 else mutate_sequence(rng, hit) for hit in hits]
    )


@register_workload
def generate_lookup_typical(rng: Random, scale: int) -> list[str]:
    """English-like words"""
    return add_queries(rng, draw_words(rng, MAX_LOOKUP_WORDS * scale), MAX_QUERIES * scale)


@register_workload
def generate_lookup_long_random(rng: Random, scale: int) -> list[str]:
    """random 60-letter words"""
    words = draw_distinct(MAX_LOOKUP_WORDS * scale, lambda: draw_text(rng, ascii_lowercase, 60))
    return add_queries(rng, words, MAX_QUERIES * scale)


@register_workload
def generate_lookup_long_prefix(rng: Random, scale: int) -> list[str]:
    """60-letter words that share their first 50 letters"""
    base = draw_text(rng, ascii_lowercase, 50)
    words = draw_distinct(
        MAX_LOOKUP_WORDS * scale, lambda: base + draw_text(rng, ascii_lowercase, 10)
    )
    return add_queries(rng, words, MAX_QUERIES * scale)


@register_workload
def generate_lookup_sparse_change(rng: Random, scale: int) -> list[str]:
    """60-letter words that differ from one base in four positions: defeats partial hashes"""
    base = draw_text(rng, ascii_lowercase, 60)

    def draw_word() -> str:
        letters = list(base)
        for letter in draw_text(rng, ascii_lowercase, 4):
            letters[rng.randrange(60)] = letter
        return "".join(letters)

    return add_queries(rng, draw_distinct(MAX_LOOKUP_WORDS * scale, draw_word), MAX_QUERIES * scale)


@register_workload
def generate_lookup_one_key(rng: Random, scale: int) -> list[str]:
    """all 60-letter words on one key sequence: one hit, the rest near misses"""
    words = draw_distinct(MAX_LOOKUP_WORDS * scale, lambda: draw_text(rng, LETTERS["7"], 60))
    queries = [mutate_sequence(rng, "7" * 60) for _ in range(MAX_QUERIES * scale)]
    queries[rng.randrange(len(queries))] = "7" * 60
    return format_lookup_input(words, queries)


@register_workload
def generate_lookup_huge_output(rng: Random, scale: int) -> list[str]:
    """every query prints 500 words of 60 letters: 305 MB of output per SCALE"""
    suffixes = draw_distinct(
        MAX_LOOKUP_WORDS * scale // 500, lambda: draw_text(rng, "adgjmptw", 40)
    )
    words = sorted(
        prefix + suffix
        for suffix in suffixes
        for prefix in draw_distinct(500, lambda: draw_text(rng, "pqrs", 20))
    )
    return format_lookup_input(
        words, [encode_keys(rng.choice(words)) for _ in range(MAX_QUERIES * scale)]
    )


def generate_input(format_name: str, name: str, seed: int, scale: int = 1) -> str:
    rng = Random(f"{format_name} {name} {seed}")
    return "\n".join(GENERATORS[format_name, name](rng, scale)) + "\n"
