import itertools
import json
import random
import resource
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing

from harness import NINEKEY, CommandTest

NEW_WORDS = ["zq" + "".join(suffix) for suffix in itertools.product("bcdfghjklm", repeat=4)]


class StoreTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.store_path = self.directory / "data/ninekey/user.db"

    def learn(self, text, *args):
        self.get_output("type", "--json", *args, input=json.dumps({"insert": text}))

    def export_user_data(self):
        return self.get_output("user", "export")


class UserCommands(StoreTest):
    def test_add_block_unblock_forget_and_clear(self):
        self.get_output("user", "add", "Inoe", "zqw")
        self.assertIn("Inoe", self.get_output("words", "4663"))
        self.get_output("user", "block", "good")
        self.assertNotIn("good", self.get_output("words", "4663"))
        self.get_output("user", "unblock", "good")
        self.get_output("user", "forget", "inoe")
        self.assertEqual(self.export_user_data(), "ninekey user data 1\nadded zqw\nend\n")
        self.get_output("user", "clear")
        self.assertEqual(self.export_user_data(), "ninekey user data 1\nend\n")

    def test_a_word_that_cannot_be_typed_adds_nothing(self):
        for word in "two\nlines", "", "слово", "x" * 221, "a\x1b[2J":
            self.get_error("user", "add", "fine", word)
        self.assertNotIn("fine", self.export_user_data())

    def test_an_export_preserves_the_learned_order(self):
        self.learn("very hood, very hood, very hood, very hood")
        self.get_output("user", "block", "home")
        export = self.export_user_data()
        self.env["XDG_DATA_HOME"] = str(self.directory / "elsewhere")
        self.write_file("export", "\ufeff" + export.replace("\n", "\r\n\r\n"))
        for _ in range(2):
            self.get_output("user", "import", "export")
            self.assertEqual(self.export_user_data(), export)
        self.assertEqual(self.get_output("type", "837904663"), "Very hood\n")

    def test_an_import_never_unblocks_or_evicts_history(self):
        self.learn("mine")
        self.get_output("user", "block", "zqw")
        messages = "".join(f"typed {word} a b c\n" for word in NEW_WORDS)
        self.write_file("export", f"ninekey user data 1\nadded zqw\n{messages}end\n")
        exports = set()
        for _ in range(2):
            self.get_output("user", "import", "export")
            exports.add(self.export_user_data())
        self.assertEqual(len(exports), 1)
        expected = {"typed mine", "blocked zqw", f"known {NEW_WORDS[0]}"}
        self.assertLessEqual(expected, set(exports.pop().split("\n")))

    def test_erased_words_forgotten_words_and_urls_are_not_stored(self):
        self.get_output("type", "--classic", "46630<<<<<")
        self.learn("Zibby's Жук Zibby bit.ly/zqw Www.zqw.org")
        self.get_output("user", "forget", "zibby")
        self.assertEqual(
            self.export_user_data(), f"ninekey user data 1\ntyped{' <other>' * 5}\nend\n"
        )

    def test_a_word_list_imports_as_added_words(self):
        self.get_output("user", "import", self.write_file("list", "zqw\nzqx 4\n"))
        self.assertEqual(self.export_user_data().count("added zq"), 2)

    def test_untypable_list_entries_are_counted_and_skipped(self):
        entries = f"ice cream\nzqw\nслово\nzq2\n{'x' * 221}\nzqe\u0301\n"
        result = self.run_command("user", "import", self.write_file("list", entries))
        self.assertRegex(result.stderr, "skipped 2 entries .* 'слово'")
        self.assertEqual(
            self.export_user_data(),
            "ninekey user data 2\nadded ice cream\nadded zq2\nadded zqé\nadded zqw\nend\n",
        )

    def test_a_malformed_export_changes_nothing(self):
        for text, cause in (
            ("ninekey user data 1\ntyped my pin\n", "in:2:1: invalid last line: expected `end`"),
            ("ninekey user data 1\nadded zqw\nlikes a\nend\n", "in:3:1: unknown label 'likes'"),
            ("ninekey user data 3\nend\n", "in:1:19: export version '3'"),
            ("ninekey user data 2\nshortcut omw\nend\n", "in:2:10: incomplete shortcut 'omw'"),
        ):
            self.assertIn(cause, self.get_error("user", "import", self.write_file("in", text)))
        self.assertFalse(self.store_path.exists())

    def test_history_is_bounded_and_old_words_stay_known(self):
        self.get_output(
            "pack", "build", "--lang", "en", "--words", self.write_file("l", "a"), "-o", "p"
        )
        self.learn("zqw " + "a b c d " * 20_000, "--pack", "p")
        self.assertLess(len(self.export_user_data()), 70_000)
        self.assertIn("known zqw", self.export_user_data())


class Safety(StoreTest):
    def test_only_the_owner_can_read_the_store(self):
        self.run_command("user", "add", "zqw", umask=0)
        self.assertEqual(self.store_path.stat().st_mode & 0o777, 0o600)
        self.store_path.chmod(0o644)
        self.store_path.parent.chmod(0o755)
        self.learn("zqx")
        self.assertEqual(self.store_path.parent.stat().st_mode & 0o777, 0o700)
        self.assertEqual(self.store_path.stat().st_mode & 0o777, 0o600)

    def test_a_forgotten_word_is_erased_from_disk(self):
        self.learn("my zqsecret word")
        self.assertIn(b"zqsecret", self.store_path.read_bytes())
        self.get_output("user", "forget", "zqsecret")
        for file in self.store_path.parent.iterdir():
            self.assertNotIn(b"zqsecret", file.read_bytes())

    def test_compaction_with_another_pack_keeps_words(self):
        self.learn("hello zqw")
        self.get_output(
            "pack", "build", "--lang", "ru", "--words", self.write_file("l", "да"), "-o", "ru"
        )
        self.learn("да " * 5000, "--pack", "ru")
        self.assertEqual(self.get_output("words", "979").split()[0], "zqw")

    def test_concurrent_writers_lose_nothing(self):
        words = NEW_WORDS[:4000]
        commands = [[NINEKEY, "user", "add", *words[index::8]] for index in range(8)]
        writers = [subprocess.Popen(command, **self.popen_options) for command in commands]
        self.assertEqual([writer.wait() for writer in writers], [0] * 8)
        self.assertLessEqual(set(words), set(self.export_user_data().split()))

    def test_a_killed_write_is_atomic(self):
        start = time.monotonic()
        self.get_output("user", "add", "zqw")
        typical_duration = time.monotonic() - start
        rng = random.Random(1)
        stored = {"zqw"}
        for index in range(40):
            words = set(NEW_WORDS[index::40])
            with subprocess.Popen([NINEKEY, "user", "add", *words], **self.popen_options) as writer:
                time.sleep(rng.random() * typical_duration)
                writer.kill()
            found = set(self.export_user_data().split())
            if writer.returncode == 0 or words & found:
                stored |= words
            self.assertLessEqual(stored, found)

    def test_a_full_disk_is_reported_and_loses_nothing(self):
        self.get_output("user", "add", "zqw")
        before, size = self.export_user_data(), self.store_path.stat().st_size

        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        self.assertIn(
            "user.db", self.get_error("user", "add", *NEW_WORDS, preexec_fn=limit_file_size)
        )
        self.assertEqual(self.export_user_data(), before)

    def test_a_corrupt_store_is_reported_and_not_modified(self):
        self.get_output("user", "add", "zqword")
        valid_bytes = self.store_path.read_bytes()
        for corrupt_bytes in (
            b"other" * 99,
            valid_bytes[:1],
            valid_bytes[:4096],
            valid_bytes.replace(b"zqword", b"zqwore"),
        ):
            self.store_path.write_bytes(corrupt_bytes)
            for args in ["type", "4663"], ["user", "add", "zqx"], ["user", "export"]:
                self.assertIn("user.db: the store is corrupt", self.get_error(*args))
            self.assertEqual(self.store_path.read_bytes(), corrupt_bytes)

    def test_a_newer_store_is_rejected(self):
        self.get_output("user", "add", "zqw")
        with closing(sqlite3.connect(self.store_path)) as database:
            database.execute("PRAGMA user_version = 4")
        self.assertIn("version 4 is newer", self.get_error("user", "add", "zqx"))


if __name__ == "__main__":
    unittest.main()
