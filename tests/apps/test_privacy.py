"""Forgotten words are erased, blocked words are never offered, and secrets are not stored."""

import json
import os
import re
import sqlite3
import subprocess
import unittest
from contextlib import closing
from pathlib import Path

from harness import NINEKEY, SANITIZED
from test_store import StoreTest

GENERATION_SIZE = 16


class PrivacyTest(StoreTest):
    def get_export_lines(self):
        return self.export_user_data().splitlines()[1:-1]

    def assert_in_no_file(self, text):
        for path in self.store_path.parent.iterdir():
            self.assertNotIn(text.lower().encode(), path.read_bytes().lower(), path)

    def compact_in_english(self):
        self.get_output("type", "46630<<<<<")

    def build_pack(self, language, word):
        self.get_output(
            "pack",
            "build",
            "--lang",
            language,
            "--words",
            self.write_file("list", word),
            "-o",
            language,
        )
        return "--pack", language


class Identity(PrivacyTest):
    def test_a_block_survives_compaction_in_another_language(self):
        self.get_output("user", "add", "--lang", "ru", "зюзябра")
        self.get_output("user", "block", "Зюзябра", "Привет")
        self.get_output("user", "unblock", "привет")
        self.assert_in_no_file("ривет")
        self.compact_in_english()
        self.assertEqual(self.get_output("words", "--lang", "ru", "3939262"), "")
        self.assertEqual(self.get_output("type", "--lang", "ru", "564236"), "Привет\n")

    def test_forget_ignores_case_apostrophes_and_normalization(self):
        for language, added, forgotten in (
            ("tr", "Işıkz", "ışıkz"), ("tr", "ırmakz", "IRMAKZ"), ("tr", "İzmirz", "izmirz"),
            ("el", "ζζλογος", "ΖΖΛΟΓΟΣ"), ("en", "O'Zibby", "o’zibby"), ("en", "Zibby’s", "zibby"),
            ("en", "d'Zibby", "Zibby"), ("en", "Zorbe\u0301k", "ZORBÉK"),
            ("en", "zibby", "\u200ezibby\u202c"),
        ):
            with self.subTest(added):
                self.get_output(
                    "user", "add", *self.build_pack(language, added[-3:].lower()), added
                )
                self.assertEqual(len(self.get_export_lines()), 1)
                self.assertEqual(self.run_command("user", "forget", forgotten).stderr, "")
                self.assertEqual(self.get_export_lines(), [])

    def test_dotless_i_is_a_distinct_letter(self):
        pack = self.build_pack("tr", "sık\nsik")
        self.get_output("user", "block", "sik")
        self.assertEqual(self.get_output("words", *pack, "745"), "sık\n")

    def test_decomposed_text_is_learned_composed(self):
        self.learn("hi Zorbe\u0301k\u00a0zqw")
        self.assertEqual(self.get_export_lines(), ["typed hi Zorbék zqw"])

    def test_forget_removes_a_word_of_several_tokens_and_no_more(self):
        self.get_output("user", "add", "D'Arcyx")
        self.learn("ask Zibby-Zobby or Zobby")
        self.assertEqual(self.run_command("user", "forget", "zibby-zobby").stderr, "")
        self.get_output("user", "forget", "d")
        self.assertEqual(
            self.get_export_lines(), ["added D'Arcyx", "typed ask <other> <other> <other> or Zobby"]
        )
        self.assert_in_no_file("zibby")

    def test_a_block_keeps_the_spelling(self):
        self.learn("ask Zibby")
        self.get_output("user", "block", "ZIBBY")
        self.get_output("user", "unblock", "ZIBBY")
        self.assertEqual(self.get_export_lines(), ["typed ask Zibby"])

    def test_forget_warns_of_unknown_and_blocked_words(self):
        self.assertIn("nothing was removed", self.run_command("user", "forget", "zqw").stderr)
        self.get_output("user", "block", "zqw")
        self.assertIn("user unblock", self.run_command("user", "forget", "zqw").stderr)

    def test_clear_warns_that_it_keeps_contacts(self):
        self.assertEqual(self.run_command("user", "clear").stderr, "")
        self.get_output("contacts", "import", "-", "--region", "US", input="Al::2025550100\n")
        self.assertIn("contacts remove --all", self.run_command("user", "clear").stderr)
        self.assertIn("Al", self.get_output("contacts", "list"))

    def test_an_export_has_no_bidirectional_controls(self):
        export = "ninekey user data 1\nknown zq\u202ew\nblocked \u200f\nend\n"
        self.get_output("user", "import", "-", input=export)
        self.assertEqual(self.get_export_lines(), ["known zqw"])

    def test_the_documented_number_of_long_words_fits_and_learning_continues(self):
        letters = str.maketrans("0123456789", "адимрфшьбе")
        words = [f"{number:06}".translate(letters) + "я" * 25 for number in range(52_501)]
        self.get_output("user", "import", "--lang", "ru", "-", input="\n".join(words[:-1]))
        self.assertIn("limit of 52,500", self.get_error("user", "add", "--lang", "ru", words[-1]))
        self.learn(words[-1], "--lang", "ru")
        self.assertEqual(self.get_export_lines()[52_500:], [f"typed {words[-1]}"])


class Secrets(PrivacyTest):
    def test_passwords_codes_and_tokens_are_not_learned(self):
        for secret in (
            "xKqPzWvm#9", "sk_live_abcDEFghi", "Sunshine#", "hunter-2", "Blue.Horse42", "pa$$word",
            "Tiger!Lily", "MyDogRex", "PASSword", "correct-horse-battery-staple", "ABCD-EFGH-1234",
            "key=value", "xkqpZwvm", "QXZJVK", "qzxvkwprjtmb", "aGVsbG8gd29ybGQ+/zz==",
            "KXQZ-PZWV-JQXK", "kxqzv-pzwvj", "pass£word", "/home/zibby",
            "C:\\Users\\Zibby", "пароль_Зюзя", "(zibby@home)", "ghp_" + "abcdefgh/" * 600,
        ):
            with self.subTest(secret[:30]):
                self.get_output("user", "clear")
                self.learn(f"use {secret} now", "--lang", "en,ru")
                self.assertRegex(self.export_user_data(), r"\ntyped use (<other> )+now\nend")

    def test_ordinary_words_are_learned(self):
        for word in (
            "iPhone", "McZibby", "O'Zibby's", "mother-in-law", "DVDs", "and/or", "ok.see", "*grin*",
            "(really?!)", "eggs,milk,tea,jam", "so...um...ok...no",
            "Schwarzkopfer", "unfriendlinesses", "NASCAR", "ZIBBYLAND", "Nguyen",
        ):
            with self.subTest(word):
                self.get_output("user", "clear")
                self.learn(f"use {word} now")
                learned = "".join(self.get_export_lines()[0].split()[2:-1])
                self.assertEqual(learned.lower(), word.lower())

    def test_pasted_text_is_not_learned(self):
        for options in [], ["--classic"]:
            requests = {"insert": "see "}, {"paste": "zqxwv"}, {"keys": "0669"}, {"reset": True}
            replies = self.get_output("type", "--json", *options,
                                      input="\n".join(map(json.dumps, requests)))
            self.assertIn("see zqxwv now", replies)
            self.assertEqual(self.get_export_lines()[-1], "typed see <other> now")

    def test_erasing_a_long_paste_keeps_what_was_typed(self):
        requests = {"insert": "meet Zibby "}, {"paste": "lorem ipsum " * 800}, {"keys": "<" * 9600}
        self.get_output("type", "--json", input="\n".join(map(json.dumps, requests)))
        self.assertEqual(self.get_export_lines(), ["typed meet Zibby"])

    def test_a_chunk_is_unlearned_once_it_becomes_a_secret(self):
        for options in [], ["--classic"]:
            requests = [
                json.dumps({"insert": fragment}) for fragment in ("use zqxwv", "#", "9 now")
            ]
            self.get_output("type", "--json", *options, input="\n".join(requests))
            self.assertEqual(self.get_export_lines()[-1], "typed use <other> now")
            self.assert_in_no_file("zqxwv")


class RunningProcesses(PrivacyTest):
    def start_server(self, *options):
        """Returns a function that sends one request and returns the reply."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        command = [NINEKEY, "type", "--json", *options]
        process = self.enterContext(
            subprocess.Popen(command, text=True, **pipes, **self.popen_options)
        )

        def send_request(**request):
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        send_request(keys="")
        return send_request

    def get_candidates(self, send_request, keys):
        candidates = [
            candidate["text"].lower() for candidate in send_request(keys=keys)["candidates"]
        ]
        send_request(cancel=True)
        return candidates

    def test_concurrent_messages_are_not_interleaved(self):
        first, second = self.start_server(), self.start_server()
        for send_request, text in (
            (first, "one "),
            (second, "red "),
            (first, "two "),
            (second, "blue "),
        ):
            send_request(insert=text)
            self.assertIn(text.strip(), self.export_user_data())
        self.compact_in_english()
        first(insert="three")
        self.assertCountEqual(
            [line for line in self.get_export_lines() if line != "typed"],
            ["typed one two three", "typed red blue"])

    def test_backspace_unlearns_only_its_own_occurrence(self):
        send_request = self.start_server()
        send_request(insert="call zqxwv")
        self.export_user_data()
        self.learn("I met zqxwv today")
        send_request(keys="<<<<<")
        self.assertEqual(self.get_export_lines(), ["typed I met zqxwv today", "typed call"])

    def test_commands_take_effect_and_are_not_undone(self):
        for options in [], ["--sentence"], ["--classic"]:
            send_request = self.start_server(*options)
            for command in ["forget", "zqxwv"], ["clear"], ["block", "zqxwv"]:
                with self.subTest(options=options, command=command):
                    send_request(insert="my zqxwv is ")
                    self.assertIn("zqxwv", self.get_candidates(send_request, "97998"))
                    self.get_output("user", *command)
                    self.assertNotIn("zqxwv", self.get_candidates(send_request, "97998"))
                    send_request(insert="fine ")
                    self.assertRegex(self.export_user_data(), "fine\nend")
                    if command[0] != "block":
                        self.assert_in_no_file("zqxwv")
            self.get_output("user", "clear")

    def test_a_block_replaces_the_predictions_on_the_screen(self):
        send_request = self.start_server()
        self.assertEqual(send_request(insert="thank ")["candidates"][0]["text"], "you")
        self.get_output("user", "block", "you")
        self.assertNotEqual(send_request(keys="*")["text"], "thank you")

    def test_a_block_applies_to_the_candidates_of_a_pending_word(self):
        for options in [], ["--classic"]:
            self.get_output("user", "clear")
            send_request = self.start_server(*options)
            send_request(keys="4663*")
            self.get_output("user", "block", "good", "gone")
            self.assertFalse({"good", "gone"} & set(self.get_candidates(send_request, "*")))

    def test_type_applies_a_block_that_precedes_its_input(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(
            [NINEKEY, "type"], text=True, **pipes, **self.popen_options
        ) as process:
            self.get_output("user", "block", "good")
            self.assertEqual(process.communicate("4663\n")[0], "Home\n")

    def test_keys_are_answered_while_the_store_is_locked(self):
        self.learn("first")
        send_request = self.start_server()
        with closing(sqlite3.connect(self.store_path, isolation_level=None)) as database:
            database.execute("BEGIN EXCLUSIVE")
            for _ in range(200):
                self.assertTrue(send_request(keys="46630")["text"].endswith(" "))
            send_request(insert="zqxwv")
        self.assertIn("zqxwv", self.export_user_data())


class Disk(PrivacyTest):
    def read_index_after(self, command, name, number, category):
        """Imports a contact after 200 others, runs `command` on it, and returns the index."""
        self.env["XDG_DATA_HOME"] = str(self.directory / f"{command[0]} {name}")
        contacts = [(f"{prefix}{index}", 2025550000 + index, "work")
                    for prefix in ("Al", "Zo") for index in range(100)]
        vcards = "".join(
            f"BEGIN:VCARD\nFN:{text}\nTEL:{digits}\nCATEGORIES:{category}\nEND:VCARD\n"
            for text, digits, category in [*contacts, (name, number, category)])
        self.get_output("contacts", "import", "-", "--region", "US", input=vcards)
        index_path = Path(self.env["XDG_DATA_HOME"], "ninekey/contacts.index")
        inode = index_path.stat().st_ino
        with index_path.open():  # so that the inode is not reused
            self.get_output("contacts", *(argument.format(number) for argument in command), name)
        self.assertEqual(index_path.stat().st_ino, inode, "the index was rebuilt")
        return index_path.read_bytes()[GENERATION_SIZE:]

    def test_the_index_does_not_depend_on_a_removed_or_replaced_contact(self):
        for command in ["remove"], ["edit", "--remove-number={}", "--name=Max"]:
            with self.subTest(command[0]):
                first = self.read_index_after(command, "Kim Byszko", "3127391826", "starred")
                second = self.read_index_after(command, "Ray Quxotl", "6468462950", "work")
                self.assertTrue(first == second, "the index files differ")

    def test_the_journal_is_overwritten_before_it_is_unlinked(self):
        self.learn("my zqsecret word")
        # A second name keeps the journal's blocks readable after the unlink.
        journal = self.store_path.with_name("user.db-journal")
        journal.touch()
        os.link(journal, self.directory / "journal")
        self.get_output("user", "forget", "zqsecret")
        content = (self.directory / "journal").read_bytes()
        self.assertGreater(len(content), 4096)
        self.assertEqual(set(content), {0})

    @unittest.skipIf(SANITIZED, "LeakSanitizer does not run under strace")
    def test_a_commit_is_synced_with_its_directory(self):
        self.learn("first")
        calls = "trace=fsync,fdatasync,unlink,unlinkat"
        subprocess.run(["strace", "-fyo", "trace", "-e", calls, NINEKEY, "user", "add", "zqw"],
                       check=True, **self.popen_options)
        directory = re.escape(str(self.store_path.parent))
        self.assertRegex((self.directory / "trace").read_text(),
                         rf"(?s)sync\(\d+<{directory}/user.db>.*unlink.*sync\(\d+<{directory}>")


if __name__ == "__main__":
    unittest.main()
