"""Scripts with combining marks, letters on key 1, or no spaces, in packs of a few words."""

import itertools
import json
import unicodedata
import unittest

from harness import CommandTest

HINDI = "क्या 50\nक्यों 40\nचीज़ 30\nचीज 5\nहै 90\nअतः 9\nसाथ 8\nसत्य 7\nकल 6\nिक 99\n"
THAI = "ไป 50\nกิน 40\nข้าว 30\nกิ 1\n"


class ScriptTest(CommandTest):
    def build_pack(self, language, words):
        source = self.write_file("words", words)
        self.run_command("pack", "build", "--lang", language, "--words", source)

    def type_keys(self, languages, keys):
        return self.get_output("type", "--private", "--lang", languages, keys).removesuffix("\n")

    def list_candidates(self, language, sequences):
        requests = "".join(f'{{"keys": "{keys}"}}\n{{"keys": "_<"}}\n' for keys in sequences)
        replies = self.get_output("type", "--json", "--private", "--lang", language, input=requests)
        return [
            [candidate["text"] for candidate in json.loads(reply)["candidates"]]
            for reply in replies.splitlines()[::2]
        ]

    def check_initial_letters(self, language):
        sequences = ["".join(keys) for keys in itertools.product("123456789", repeat=2)]
        for candidates in self.list_candidates(language, [*"123456789", *sequences]):
            self.assertTrue(candidates)
            for text in candidates:
                self.assertNotEqual(unicodedata.category(text[0])[0], "M", candidates)


class Hindi(ScriptTest):
    def setUp(self):
        super().setUp()
        self.build_pack("hi", HINDI)

    def test_key_1_is_a_letter_inside_a_word_and_punctuation_after_it(self):
        for keys, expected in (
            ("51920431", "क्या है।"),
            ("431*", "है,"),
            ("431**", "है?"),
            ("24510281", "चीज़ अतः"),
            ("2451*", "चीज।"),
            ("1", "।"),
        ):
            self.assertEqual(self.type_keys("hi", keys), expected, keys)

    def test_a_conjunct_is_completed(self):
        for candidates in self.list_candidates("hi", ["51", "519"]):
            self.assertLessEqual({"क्या", "क्यों"}, set(candidates[:6]))

    def test_an_unknown_word_is_not_split_at_key_1(self):
        self.assertRegex(self.type_keys("hi", "78192"), "^सत्य.$")
        self.assertNotIn("।", self.type_keys("hi", "6617"))

    def test_backspace_removes_one_key(self):
        self.assertEqual(self.type_keys("hi", "5192<<<5"), "कल")
        self.assertEqual(self.type_keys("hi", "51920<<66"), "क्यों")

    def test_multi_tap_reaches_marks_punctuation_and_latin_letters(self):
        self.assertEqual(self.type_keys("hi", "###55519011111"), "क्य ।")
        self.assertEqual(self.type_keys("hi", "###9099"), "य w")

    def test_no_candidate_starts_with_a_combining_mark(self):
        self.check_initial_letters("hi")

    def test_the_full_stop_is_that_of_the_language_of_the_word(self):
        for languages in "hi,en", "en,hi":
            self.assertEqual(self.type_keys(languages, "519210435561").lower(), "क्या। hello.")


class Thai(ScriptTest):
    def setUp(self):
        super().setUp()
        self.build_pack("th", THAI)

    def test_no_candidate_starts_with_a_combining_mark(self):
        self.check_initial_letters("th")

    def test_eval_finds_the_words(self):
        report = self.get_output("eval", "--lang", "th", "-", input="ไปกินข้าว ไป\n")
        self.assertIn("words: 4\nwrong first guesses: 0.00%", report)


if __name__ == "__main__":
    unittest.main()
