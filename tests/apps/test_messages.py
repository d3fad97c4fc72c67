"""Whole messages: `ninekey keys`, the cursor and field types."""

import json
import unittest

from harness import CommandTest

MESSAGES = {
    "en": ["Ring Dr. Okafor at 4:15, e.g. on +1 555 0100!", "OK :) it's ~£20 (cash) 🙏🏽 ❤️", "",
           "[sic]", "  see http://ex.am/p_1?Q=2  ", "My sister-in-law's 2nd iPad… 🦦🇺🇦"],
    "de": ["Grüße aus Köln, z.B. „Süßes“ für 3,50 €"],
    "es": ["¡Hola! ¿Vas al 2º piso? Sí,¿y tú?"],
    "fr": ["Qu'est-ce que c'est ? « Peut-être » à 9:30, non?"],
    "ru,en": ["Где-то в Zoom, д. 7 — 300 ₽"],
}


class Keys(CommandTest):
    def test_type_replays_the_presses(self):
        for languages, messages in MESSAGES.items():
            with self.subTest(languages):
                text = "".join(message + "\n" for message in messages)
                keys = self.get_output("keys", "--lang", languages, input=text)
                self.assertRegex(keys, r"\A[0-9*#<>^=\[\]_\n]*\Z")
                self.assertEqual(self.get_output("type", "--lang", languages, input=keys), text)

    def test_long_repetitive_words(self):
        text = f"N{'o' * 40} {'ha' * 20}{'.' * 60}\n"
        self.assertEqual(self.get_output("type", input=self.get_output("keys", input=text)), text)

    def test_an_argument_may_have_brackets_and_line_breaks(self):
        for text in ("[a,b]", "[]", "one\ntwo"):
            keys = self.get_output("keys", text).strip()
            self.assertEqual(self.get_output("type", "--private", keys), text + "\n")
        self.assertEqual(
            self.get_output("type", "--private", "[44]"),
            self.get_output("type", "--private", "44]"),
        )

    def test_uses_the_store_and_does_not_change_it(self):
        self.get_output("user", "add", "Dvořák")
        export = self.get_output("user", "export")
        first, second = self.get_output("keys", input="Dvořák zqxwv\n" * 2).split()
        self.assertLess(len(second), len(first))
        self.assertEqual(self.get_output("user", "export"), export)
        self.assertEqual(self.get_output("type", first), "Dvořák zqxwv\n")

    def test_reports_the_characters_that_no_key_types(self):
        result = self.run_command("keys", input="\ufeffHi\r\nHi 你!\r\n", status=1)
        self.assertEqual(self.get_output("type", input=result.stdout), "Hi\nHi !\n")
        self.assertRegex(result.stderr, r"<stdin>:2: skipped 1 character .* U\+4F60")

    def test_rejects_invalid_text_before_it_prints(self):
        with (self.directory / self.write_file("text", b"Hi\n\xff\n")).open() as file:
            self.assertIn("<stdin>:2:1: ", self.get_error("keys", stdin=file))


class Editing(CommandTest):
    def request(self, *requests):
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        return json.loads(self.get_output("type", "--json", input=lines).splitlines()[-1])

    def test_the_text_after_the_cursor_is_reported_and_stays_learned(self):
        reply = self.request({"insert": "café au lait"}, {"keys": "_[]"})
        self.assertEqual((reply["text"], reply["after"]), ("café au lait", 4))
        self.assertIn("\ntyped café au lait\n", self.get_output("user", "export"))

    def test_a_word_that_the_cursor_has_reopened_stays_learned(self):
        self.request({"insert": "very good news"}, {"keys": "_["})
        self.assertIn("\ntyped very good news\n", self.get_output("user", "export"))

    def test_a_guess_is_learned_only_if_it_is_chosen(self):
        for ending in ("0", "10", "1]", "1*0", "1=", "0<<0", "0_[_[_]]"):
            guess = self.get_output("type", "4409799899" + ending).split()[1].rstrip(".,?")
            self.assertNotIn(guess, self.get_output("user", "export"), ending)
        guess = self.get_output("type", "4409799899=").split()[1]
        self.assertIn(guess, self.get_output("user", "export"))

    def test_the_cursor_does_not_learn_a_forgotten_word_again(self):
        self.get_output("type", "440_#9999444222>222999094229_>_<_[_[_]_]")
        self.assertNotIn("ziccy", self.get_output("user", "export"))

    def test_a_word_that_is_erased_far_from_the_end_is_unlearned(self):
        self.get_output("type", "440_#9999779990" + "4663084302280" * 200 + "_[" * 601 + "_<")
        self.assertNotIn("zqy", self.get_output("user", "export"))

    def test_the_field_type_applies_and_an_address_is_not_stored(self):
        self.assertEqual(self.get_output("type", "--field", "email", "56461*_#9999"), "john@z\n")
        self.assertFalse((self.directory / "data").exists())
        self.assertEqual(self.request({"field": "number"}, {"keys": "10#"})["text"], "10#")
        self.assertIn("'pin' is not one of", self.request({"field": "pin"})["error"])
        self.assertIn("email", self.get_error("type", "--field", "pin", "2", status=2))


if __name__ == "__main__":
    unittest.main()
