"""Tests `ninekey lang add` for Chinese, and the training of character models."""

import json
import string
import sys
import unittest
from pathlib import Path

from harness import SANITIZED, CommandTest

TESTS_DIRECTORY = Path(__file__).resolve().parent.parent
sys.path.append(str(TESTS_DIRECTORY.parent / "training"))

from measure_conversion import compute_edit_distance  # noqa: E402

KEYS = str.maketrans(string.ascii_lowercase, "22233344455566677778889999", " ")
MAX_CHARACTER_ERROR_COUNT = 10  # a regression threshold; the pack makes 8 errors


class ChinesePackTest(CommandTest):
    def train_characters(self, text, *options):
        return self.get_output("pack", "train-characters", "--text=-", *options, input=text)

    def test_missing_packages_are_named_together(self):
        self.env["PATH"] = str(self.directory)
        error = self.get_error("lang", "add", "zh_tw")
        self.assertRegex(error, "apt install .*libime-bin.* opencc")

    def convert_inputs(self, language, all_keys):
        """Adds `language`, checks its pack, and returns the best conversion of each input."""
        self.get_output("lang", "add", language)
        self.assertIn("LGPL-2.1-or-later", self.get_output("pack", "info", "--lang", language))
        (pack_path,) = self.directory.rglob(f"{language}.pack")
        self.assertLess(pack_path.stat().st_size, 30_000_000)
        requests = [({"keys": keys}, {"cancel": True}, {"reset": True}) for keys in all_keys]
        lines = "".join(json.dumps(request) + "\n" for group in requests for request in group)
        replies = self.get_output("type", "--json", "--lang", language, input=lines)
        return [json.loads(line)["text"] for line in replies.splitlines()[::3]]

    def test_simplified_pack_converts_clauses(self):
        lines = (TESTS_DIRECTORY / "accuracy/zh.tsv").read_text(encoding="utf-8").splitlines()
        texts, readings = zip(*(line.split("\t") for line in lines))
        conversions = self.convert_inputs("zh", (reading.translate(KEYS) for reading in readings))
        error_count = sum(map(compute_edit_distance, texts, conversions))
        self.assertLessEqual(error_count, MAX_CHARACTER_ERROR_COUNT, conversions)

    @unittest.skipIf(SANITIZED, "too slow; the unit tests run the same conversion")
    def test_traditional_pack_converts_words_and_single_syllables(self):
        conversions = self.convert_inputs("zh_tw", ["943943", "96636", "64", "96"])
        self.assertEqual(conversions, ["謝謝", "我們", "你", "我"])

    def test_any_other_character_ends_a_clause(self):
        expected = self.train_characters("你好\n好吗\n吗\n")
        self.assertEqual(self.train_characters("你好，好吗 ok 12吗？Ａ"), expected)

    def test_order_and_count_limit_the_ngrams(self):
        def list_orders(*options):
            model = self.train_characters("今天天气很好，我们出去玩吧", *options)
            return [line.count("\t") for line in model.splitlines()]

        self.assertEqual(max(list_orders("--order=3")), 3)
        self.assertEqual(max(list_orders("--max-grams=0")), 1)

    def test_text_without_clauses_is_rejected(self):
        error = self.get_error("pack", "train-characters", "--text=-", input="hello\n")
        self.assertIn("no Chinese characters", error)


if __name__ == "__main__":
    unittest.main()
