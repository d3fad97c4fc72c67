"""The user's entries and shortcuts, and the names of contacts as words."""

import json
import sqlite3
import subprocess
import unittest
from contextlib import closing

from harness import NINEKEY, CommandTest

ADDRESS = "jo.kowalski84@example.com"
EMPTY_EXPORT = "ninekey user data 1\nend\n"


class EntryTest(CommandTest):
    def list_words(self, digits):
        return self.get_output("words", digits).splitlines()

    def read_store_bytes(self):
        return b"".join(path.read_bytes() for path in (self.directory / "data/ninekey").iterdir())


class Entries(EntryTest):
    def get_store_version(self):
        with closing(sqlite3.connect(self.directory / "data/ninekey/user.db")) as database:
            return database.execute("PRAGMA user_version").fetchone()[0]

    def test_any_text_matches_its_reading(self):
        self.get_output("user", "add", "Dvořák", ADDRESS)
        self.assertEqual(self.list_words("386725")[0], "Dvořák")
        self.assertEqual(self.list_words("5615692575484139267531266"), [ADDRESS])

    def list_candidates(self, keys):
        reply = self.get_output("type", "--json", "--private", input=json.dumps({"keys": keys}))
        return [candidate["text"] for candidate in json.loads(reply)["candidates"]]

    def test_a_shortcut_follows_only_a_common_word(self):
        self.get_output("user", "add", "on my way", "--shortcut", "omw")
        self.get_output("user", "add", ADDRESS, "--shortcut", "jkx")
        self.assertEqual(self.list_candidates("669")[:3], ["Now", "Omw", "On my way"])
        self.assertEqual(self.get_output("type", "86055910"), f"To {ADDRESS}. \n")

    def test_a_text_with_no_typeable_start_needs_a_shortcut(self):
        for text in "слово", "😀", "07700 900123":
            self.assertIn("needs a shortcut", self.get_error("user", "add", text))
            self.get_output("user", "add", text, "--shortcut", "zqx")
        self.assertCountEqual(self.list_words("979")[:3], ["слово", "😀", "07700 900123"])

    def test_invalid_texts_and_shortcuts_add_nothing(self):
        for arguments, cause in (
            (["two\nlines"], "U+000A"),
            (["a\tb", "--shortcut", "ab"], "U+0009"),
            (["a\x9b2J"], "U+009B"),
            (["a" * 221], "has 221 bytes; the limit is 220"),
            (["text", "--shortcut", ""], "the shortcut is empty"),
            (["text", "--shortcut", "a b"], "has a space"),
            (["text", "--shortcut", "a0"], "cannot be typed"),
        ):
            self.assertIn(cause, self.get_error("user", "add", "fine", *arguments))
        self.assertEqual(self.get_output("user", "export"), EMPTY_EXPORT)

    def test_forgetting_by_text_or_shortcut_leaves_nothing_on_disk(self):
        for argument in "ZIBBY IS LATE", "zil":
            self.get_output("user", "add", "Zibby is late", "--shortcut", "zil")
            self.assertIn("Zibby is late", self.list_words("945")[:3])
            self.assertEqual(self.run_command("user", "forget", argument).stderr, "")
            self.assertEqual(self.get_output("user", "export"), EMPTY_EXPORT)
            self.assertNotIn(b"Zibby", self.read_store_bytes())

    def test_a_block_hides_the_text_until_it_is_added_again(self):
        self.get_output("user", "add", "on my way", "--shortcut", "omw")
        self.get_output("user", "block", "On my way")
        self.assertNotIn("on my way", self.list_words("669"))
        self.get_output("user", "add", "on my way", "--shortcut", "omw")
        self.assertIn("on my way", self.list_words("669"))

    def test_an_export_restores_entries(self):
        self.get_output("user", "add", "Dvořák", "see you  soon")
        self.get_output("user", "add", "on my way", "--shortcut", "omw")
        self.get_output("user", "block", "no way")
        export = self.get_output("user", "export")
        self.assertCountEqual(export.splitlines(), [
            "ninekey user data 2", "added Dvořák", "added see you  soon",
            "shortcut omw on my way", "blocked no way", "end",
        ])
        self.get_output("user", "clear")
        self.assertEqual(self.get_output("user", "export"), EMPTY_EXPORT)
        for _ in range(2):
            self.get_output("user", "import", self.write_file("export", export))
            self.assertEqual(self.get_output("user", "export"), export)

    def test_only_a_phrase_or_shortcut_raises_the_store_version(self):
        self.get_output("user", "add", "Dvořák")
        self.assertEqual(self.get_store_version(), 2)
        self.get_output("user", "add", "on my way")
        self.assertEqual(self.get_store_version(), 3)


class ContactNames(EntryTest):
    def import_cards(self, *cards):
        text = "".join(
            f"BEGIN:VCARD\nVERSION:3.0\n{card}\nTEL:+1202{2000000 + index}\nEND:VCARD\n"
            for index, card in enumerate(cards)
        )
        self.get_output("contacts", "import", self.write_file("in.vcf", text), "--region", "US")

    def test_a_name_is_removed_with_its_contact_even_after_use(self):
        self.import_cards("FN:Zibbhán Doyle")
        self.assertEqual(self.get_output("type", "835509422426"), "Tell Zibbhán\n")
        self.assertNotIn("Zibb", self.get_output("user", "export"))
        self.get_output("contacts", "remove", "Zibbhán Doyle")
        self.assertNotIn("Zibbhán", self.list_words("9422426"))
        self.assertNotIn(b"Zibb", self.read_store_bytes())

    def test_a_running_program_follows_the_contacts(self):
        process = self.enterContext(subprocess.Popen(
            [NINEKEY, "type", "--json", "--private"], stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, encoding="utf-8", **self.popen_options,
        ))

        def type_name():
            for request in {"reset": True}, {"keys": "9422426"}:
                print(json.dumps(request), file=process.stdin, flush=True)
                reply = json.loads(process.stdout.readline())
            return reply["text"]

        self.assertNotEqual(type_name(), "Zibbhán")
        self.import_cards("FN:Zibbhán Doyle")
        self.assertEqual(type_name(), "Zibbhán")
        self.get_output("contacts", "remove", "--all")
        self.assertNotEqual(type_name(), "Zibbhán")

    def test_only_personal_names_are_words(self):
        self.import_cards(
            'FN:Zqa-Zqd "Zqg" O\'Zqj zqm2 zqp@example.com\nNICKNAME:Zqř\nORG:Zqt Ltd',
            "FN:Zqw Works\nORG:Zqw Works",
        )
        words = {word for key in "23456789" for word in self.list_words("97" + key)}
        self.assertEqual({word for word in words if word.lower().startswith("zq")},
                         {"Zqa", "Zqd", "Zqg", "Zqř"})
        self.assertIn("O'Zqj", self.list_words("61975"))

    def test_names_do_not_displace_common_words(self):
        messages = "94550\n4663\n4404663\n8355046630\n4809455023046630\n"
        expected = self.get_output("type", "--private", input=messages)
        self.import_cards("FN:Will Good", "FN:Inod")
        self.assertEqual(self.get_output("type", "--private", input=messages), expected)
        self.assertIn("Inod", self.list_words("4663"))

    def test_favorites_and_then_the_newest_contacts_fill_the_limit(self):
        self.import_cards("FN:Zqa", "FN:Zqb")
        self.import_cards(*(f"FN:Al {index}" for index in range(2000)))
        self.import_cards("FN:Zqc")
        self.get_output("contacts", "star", "Zqb")
        self.assertEqual({"Zqa", "Zqb", "Zqc"} & set(self.list_words("972")), {"Zqb", "Zqc"})


if __name__ == "__main__":
    unittest.main()
