"""Returns the key presses that type kana by toggling, and Hangul by Cheonjiin."""

import unicodedata

KANA_KEYS = {
    "1": "あいうえおぁぃぅぇぉ", "2": "かきくけこ", "3": "さしすせそ", "4": "たちつてとっ", "5": "なにぬねの",
    "6": "はひふへほ", "7": "まみむめも", "8": "やゆよゃゅょ", "9": "らりるれろ", "0": "わをんゎー",
}
# IPADIC has these obsolete kana in a few readings.
OBSOLETE_KANA = "ゐゑ"
SEMI_VOICED_MARK = "\u309a"

CONSONANT_KEYS = {"4": "ㄱㅋㄲ", "5": "ㄴㄹ", "6": "ㄷㅌㄸ", "7": "ㅂㅍㅃ", "8": "ㅅㅎㅆ", "9": "ㅈㅊㅉ", "0": "ㅇㅁ"}
# These three are in the order of Unicode's syllables.
INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
VOWELS = """12 121 122 1221 21 211 221 2211 23 2312 23121 231 223
    32 3221 32211 321 322 3 31 1""".split()
FINALS = ["", *"ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ".split()]


def find_taps(keys: dict[str, str], letter: str) -> str:
    return next(key * (cycle.index(letter) + 1) for key, cycle in keys.items() if letter in cycle)


def convert_to_hiragana(kana: str) -> str:
    return "".join(chr(ord(c) - 0x60) if "ァ" <= c <= "ヴ" else c for c in kana)


def get_kana_presses(hiragana: str) -> str:
    presses = ""
    for kana in hiragana:
        base, *marks = list(unicodedata.normalize("NFD", kana))
        taps = find_taps(KANA_KEYS, base)
        presses += ("]" if presses.endswith(taps[0]) else "") + taps
        if marks:
            # The small form of う and つ precedes the voiced one.
            presses += "**" if SEMI_VOICED_MARK in marks or base in "うつ" else "*"
    return presses


def get_hangul_presses(syllables: str) -> str:
    presses = ""

    def append_consonant(consonant: str) -> str:
        taps = find_taps(CONSONANT_KEYS, consonant)
        return presses + (">" if presses.endswith(taps[0]) else "") + taps

    for syllable in syllables:
        index, final = divmod(ord(syllable) - ord("가"), len(FINALS))
        initial, vowel = divmod(index, len(VOWELS))
        presses = append_consonant(INITIALS[initial]) + VOWELS[vowel]
        for consonant in FINALS[final]:
            presses = append_consonant(consonant)
    return presses
