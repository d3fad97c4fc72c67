"""The packs that `lang add ja` and `lang add ko` build."""

import json
import sys
import unittest
from pathlib import Path

from harness import CommandTest

TESTS_DIRECTORY = Path(__file__).resolve().parent.parent
sys.path.append(str(TESTS_DIRECTORY.parent / "training"))

from conversion_keys import get_hangul_presses, get_kana_presses  # noqa: E402
from measure_conversion import compute_edit_distance  # noqa: E402

MAX_PACK_SIZE = 30_000_000
MAX_CHARACTER_ERROR_COUNT = 4


class PackTest(CommandTest):
    """Each language has one test with subtests, so that its pack is built once."""

    def add_language(self, language, *credits):
        self.language = language
        self.get_output("lang", "add", language)
        (pack,) = self.directory.rglob(f"{language}.pack")
        self.assertLess(pack.stat().st_size, MAX_PACK_SIZE)
        information = self.get_output("pack", "info", "--lang", language)
        for credit in "CC BY 4.0", "Unihan", *credits:
            self.assertIn(credit, information)

    def type_messages(self, all_presses):
        """Returns the reply to each string of presses, typed into an empty message."""
        requests = [({"keys": keys}, {"cancel": True}, {"reset": True}) for keys in all_presses]
        lines = "".join(json.dumps(request) + "\n" for group in requests for request in group)
        replies = self.get_output("type", "--json", "--lang", self.language, input=lines)
        return [json.loads(line) for line in replies.splitlines()[::3]]

    def get_candidates(self, presses):
        return [candidate["text"] for candidate in self.type_messages([presses])[0]["candidates"]]

    def assert_typable(self, text):
        presses = self.get_output("keys", "--lang", self.language, text)
        typed_text = self.get_output("type", "--lang", self.language, input=presses)
        self.assertEqual(typed_text, text + "\n")

    def test_japanese(self):
        self.add_language("ja", "Nara Institute of Science", "Megagon Labs")
        with self.subTest("accuracy"):
            lines = (TESTS_DIRECTORY / "accuracy/ja.tsv").read_text(encoding="utf-8").splitlines()
            texts, readings = zip(*(line.split("\t") for line in lines))
            replies = self.type_messages(map(get_kana_presses, readings))
            self.assertEqual(tuple(reply["reading"] for reply in replies), readings)
            conversions = [reply["text"] for reply in replies]
            error_count = sum(map(compute_edit_distance, texts, conversions))
            self.assertLessEqual(error_count, MAX_CHARACTER_ERROR_COUNT, conversions)
        with self.subTest("a rare kanji, and the characters that are no word alone"):
            self.assert_typable("璽鬱朕々ヶ")

    def test_japanese_names_a_missing_package(self):
        self.env["PATH"] = str(self.directory)
        self.assertIn("apt install bzip2", self.get_error("lang", "add", "ja"))

    def test_korean(self):
        self.add_language("ko", "Naver Sentiment Movie Corpus")
        with self.subTest("completion"):
            self.assertIn("안녕하세요", self.get_candidates(get_hangul_presses("안녕하")))
        with self.subTest("prediction"):
            presses = "".join(get_hangul_presses(word) + "#" for word in ("할", "수"))
            self.assertIn("있는", self.get_candidates(presses))
        with self.subTest("no offensive completion"):
            self.assertNotIn("병신", " ".join(self.get_candidates(get_hangul_presses("병시"))))
        with self.subTest("Hanja"):
            self.assert_typable("美 大")


if __name__ == "__main__":
    unittest.main()
