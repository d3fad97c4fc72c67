"""Packs with other letter keys than a phone's."""

import json
import unittest

from harness import CommandTest

WORDS = "see 90\nyou 80\nare 70\nat 60\ncat 50\nvat 40\ncafé 30\ndon't 20\ntomorrow 10\n"
KEYMAP = "a 1 1 abcdef\ng 1 2 ghijklm\nn 1 3 nopqrs\nt 1 4 tuvwxyz\n"


class Keymaps(CommandTest):
    def build_pack(self, keymap, language="en", words=WORDS):
        name = f"{language}-{keymap}.pack"
        self.get_output(
            "pack", "build", "--lang", language, "--words", self.write_file("words", words),
            *(["--keymap", keymap] if keymap else []), "-o", name,
        )
        return name

    def type_keys(self, pack, keys):
        return self.get_output("type", "--pack", pack, keys).removesuffix("\n")

    def test_labels_type_words_and_digits_type_themselves(self):
        pack = self.build_pack("qwerty14")
        for keys, expected in [
            ("aee0tou0at0281", "See you at 28."),
            ("cade0dob1t0dobt", "Café don't don't"),
            ("cat*", "Vat"),
            ("cat*><<at", "Vat"),
            ("_#qqeezz>zz", "Wrxx"),
            (">cat", "Cat"),
        ]:
            with self.subTest(keys):
                typed = self.get_output("type", "--private", "--pack", pack, keys)
                self.assertEqual(typed, expected + "\n")
        self.assertEqual(self.get_output("words", "--pack", pack, "cat"), "cat\nvat\n")
        reply = self.get_output("type", "--json", "--pack", pack, input='{"keys": "tomo"}\n')
        self.assertIn({"text": "Tomorrow", "kind": "completion"}, json.loads(reply)["candidates"])
        self.assertIn("the keys are q, e, t,", self.get_error("type", "--pack", pack, "w"))
        self.assertIn("1qetuoadgjlzcbm", self.get_error("words", "--pack", pack, "228"))

    def test_keys_are_the_inverse_of_type(self):
        text = "See you at 8:30, Zyxxq! Café #5 (tomorrow)"
        for keymap in "abc4", "qwerty14", "qwerty20":
            pack = self.build_pack(keymap)
            keys = self.get_output("keys", "--pack", pack, text).strip()
            self.assertEqual(self.type_keys(pack, keys), text)

    def test_eval_counts_the_ambiguous_words(self):
        for keymap, expected in ("qwerty14", "50.00%"), ("qwerty20", "0.00%"):
            report = self.get_output("eval", "--pack", self.build_pack(keymap), "-",
                                     input="see vat\n")
            self.assertIn(f"wrong first guesses: {expected}", report)

    def test_one_store_serves_every_keymap(self):
        phone, qwerty = self.build_pack(""), self.build_pack("qwerty14")
        self.assertEqual(self.type_keys(qwerty, "aee0_#zuug0"), "See zig ")
        self.assertEqual(self.type_keys(phone, "7330_#55446660"), "See kho ")
        self.assertEqual(self.get_output("words", "--pack", phone, "944"), "zig\n")
        self.assertEqual(self.get_output("words", "--pack", qwerty, "jgo"), "kho\n")

    def test_an_unlisted_script_is_divided_in_order(self):
        russian = self.build_pack("abc4", "ru", "мир\nёж\n")
        self.assertEqual(
            self.get_output("pack", "layout", russian),
            "a 1 2 абвгдежзё\ng 2 1 иклмнопрй\nn 2 3 стуфхцчш\nt 3 2 щъыьэюя\n",
        )
        both = ["--pack", russian, "--pack", self.build_pack("abc4")]
        self.assertEqual(self.get_output("type", *both, "ggg0tnt"), "Мир you\n")

    def test_a_key_that_would_be_empty_keeps_its_own_letter(self):
        letters = "abcdefghijklmnopqrstuvwxyz"
        self.write_file("26", "".join(f"{c} 1 {i} {c}\n" for i, c in enumerate(letters, 1)))
        keymap = self.get_output("pack", "layout", self.build_pack("26", "el", "και\n"))
        self.assertTrue(keymap.endswith("x 1 24 ωώ\ny 1 25 y\nz 1 26 z\n"), keymap)

    def test_an_installed_pack_gets_a_keymap(self):
        self.write_file("words", WORDS)
        self.get_output("pack", "build", "--lang", "xx", "--words", "words")
        self.write_file("keys", "\ufeff# Four switches\r\n" + KEYMAP.replace("\n", "\r\n"))
        command = ["pack", "build", "--lang", "xx", "--keymap", "keys"]
        self.assertIn("write a new one with -o", self.get_error(*command))
        self.get_output(*command, "-o", "pack")
        self.assertEqual(self.get_output("type", "--pack", "pack", "naa0tnt"), "See you\n")

    def test_packs_must_have_a_shared_letter_on_one_key(self):
        self.write_file("words", "дом\n")
        for language in "ru", "uk":
            self.get_output("pack", "build", "--lang", language, "--words", "words",
                            "--keymap", "qwerty14", "-o", language)
        error = self.get_error("type", "--pack", "ru", "--pack", "uk", "1")
        self.assertRegex(error, r"'ru' with the keys q\w+ and 'uk' .* have different keymaps")

    def test_errors_name_the_line(self):
        command = ["pack", "build", "--lang", "en", "-o", "pack", "--keymap"]
        for line, expected in [
            ("2 2 1 é", "keys:5:1: label '2' is not one of a to z"),
            ("a 2 1 é", "keys:5:1: there is already a key a"),
            ("e 0 1 é", "keys:5:3: row '0' is not an integer in 1..26"),
            ("e 2 1.1 é", "keys:5:5: column '1.1' is not a multiple of 0.25"),
            ("e 1 4.5 é", "keys:5:1: key e overlaps key t"),
            ("e 2 1", "key e has no letters"),
            ("e 2 1 E", "keys:5:7: e is already on key a"),
            ("e 2 1 é!", "keys:5:7: U+0021 is not a letter"),
        ]:
            self.write_file("keys", KEYMAP + line)
            self.assertIn(expected, self.get_error(*command, "keys"))
        self.write_file("keys", "a 1 1 a")
        self.assertIn("has 1 of the 4", self.get_error(*command, "keys"))
        self.assertIn("abc4 qwerty14 qwerty20", self.get_error(*command, "qwerty"))


if __name__ == "__main__":
    unittest.main()
