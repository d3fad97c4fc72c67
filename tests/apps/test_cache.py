"""The model image and the mapping of packs change no result, and weaken no guarantee."""

import os
import random
import resource
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing
from pathlib import Path

from harness import NINEKEY, SANITIZED
from test_privacy import PrivacyTest
from test_store import NEW_WORDS


class ModelImage(PrivacyTest):
    def setUp(self):
        super().setUp()
        self.image_path = self.store_path.with_name("user.image")
        self.run_command("user", "import", "-", input="\n".join(NEW_WORDS[:3000]), umask=0)

    def import_contact(self, name):
        self.get_output("contacts", "import", "-", "--region", "US", input=f"{name}::2025550100\n")

    def read_results(self):
        return [
            self.export_user_data(), self.get_output("words", "746242663"),
            self.get_output("type", "--private", "--classic", "4663097222207462426630"),
        ]

    def assert_image_is_current(self):
        """An exclusive lock would make any command wait, unless it reads only the image."""
        with closing(sqlite3.connect(self.store_path, isolation_level=None)) as database:
            database.execute("BEGIN EXCLUSIVE")
            results = self.read_results()
        hidden_path = self.image_path.rename(self.directory / "hidden")
        self.assertEqual(self.read_results(), results)
        hidden_path.rename(self.image_path)

    def test_every_writer_keeps_the_image_equal_to_the_store(self):
        self.assert_image_is_current()
        steps = [
            lambda: self.learn("very hood, very hood zqxwv"),
            lambda: self.get_output("type", "46630<<<<<"),
            lambda: self.get_output("user", "add", "a phrase", "--shortcut", "zqw"),
            lambda: self.get_output("user", "block", "good"),
            lambda: self.get_output("user", "forget", NEW_WORDS[0]),
            lambda: self.import_contact("Siobhanne"),
        ]
        random.Random(1).shuffle(steps)
        for step in [*steps, lambda: self.get_output("contacts", "remove", "Siobhanne")]:
            step()
            self.assert_image_is_current()

    def test_other_languages_share_the_image(self):
        self.learn("вот зюзябра", "--lang", "ru")
        self.assertEqual(self.get_output("words", "972222").split()[0][:2], "zq")
        self.learn("zqxwv")
        self.assertIn("зюзябра", self.get_output("words", "--lang", "ru", "3939262"))
        self.assert_image_is_current()

    def test_reading_commands_write_nothing(self):
        def list_files():
            return {path: path.stat().st_ctime_ns for path in self.store_path.parent.iterdir()}

        image_path = self.image_path
        for prepare in image_path.touch, lambda: os.truncate(image_path, 9), image_path.unlink:
            prepare()
            before = list_files()
            self.read_results()
            self.assertEqual(list_files(), before)

    def test_only_the_owner_can_read_the_image(self):
        self.assertEqual(self.image_path.stat().st_mode & 0o777, 0o600)
        for path in self.image_path, self.store_path:
            path.chmod(0o644)
        self.get_output("words", "4663")
        for path in self.image_path, self.store_path:
            self.assertEqual(path.stat().st_mode & 0o777, 0o600)

    def test_removed_text_is_overwritten_before_the_image_is_unlinked(self):
        for store, remove in (
            (lambda: self.learn("my zqsecret word"), ("user", "forget", "zqsecret")),
            (lambda: self.import_contact("Zqsecret"), ("contacts", "remove", "Zqsecret")),
            (lambda: self.learn("my zqsecret word"), ("user", "clear")),
        ):
            store()
            self.assertIn(b"zqsecret", self.image_path.read_bytes().lower())
            with self.image_path.open("rb") as old_image:
                self.get_output(*remove)
                self.assertEqual(set(old_image.read()), {0})
            self.assert_in_no_file("zqsecret")
        self.assertFalse(self.image_path.exists())

    def test_a_stale_or_corrupt_image_is_ignored_and_replaced(self):
        stale = self.image_path.read_bytes()
        self.get_output("user", "forget", NEW_WORDS[0])
        for index, damage in enumerate((
            lambda image: stale, lambda image: b"", lambda image: image[:-1],
            lambda image: image.replace(NEW_WORDS[1].encode(), b"zqzzzz"),
        )):
            expected = self.read_results()
            self.image_path.write_bytes(damage(self.image_path.read_bytes()))
            self.assertEqual(self.read_results(), expected)
            self.get_output("user", "add", NEW_WORDS[-1 - index])
            self.assert_in_no_file(NEW_WORDS[0])
            self.assert_image_is_current()

    def test_a_commit_that_keeps_the_modification_time_is_detected(self):
        status = self.store_path.stat()
        with closing(sqlite3.connect(self.store_path, isolation_level=None)) as database:
            database.execute("DELETE FROM learning")
        os.utime(self.store_path, ns=(status.st_atime_ns, status.st_mtime_ns))
        self.assertEqual(self.get_export_lines(), [])

    def test_a_corrupt_store_is_reported_and_not_modified(self):
        status = self.store_path.stat()
        corrupt_bytes = self.store_path.read_bytes().replace(b"zqbb", b"zqbz")
        self.store_path.write_bytes(corrupt_bytes)
        os.utime(self.store_path, ns=(status.st_atime_ns, status.st_mtime_ns + 10**9))
        self.assertIn("the store is corrupt", self.get_error("words", "4663"))
        # As after a disk error, which changes no timestamp.
        os.utime(self.store_path, ns=(status.st_atime_ns, status.st_mtime_ns))
        self.assertIn("the store is corrupt", self.get_error("user", "add", "zqw"))
        self.assertEqual(self.store_path.read_bytes(), corrupt_bytes)

    def test_a_write_succeeds_if_the_image_does_not_fit(self):
        size = self.image_path.stat().st_size - 4096

        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        self.run_command("user", "add", "zqw", preexec_fn=limit_file_size)
        self.assertFalse(self.image_path.exists())
        self.assertIn("added zqw", self.get_export_lines())


class MappedPack(PrivacyTest):
    def setUp(self):
        super().setUp()
        self.pack_path = self.directory / "pack"
        self.pack_bytes = (Path(__file__).parents[1] / "fixtures/pack-2.pack").read_bytes()

    def write_old_pack(self, content):
        """A pack is mapped only if it was not modified in the last seconds."""
        self.pack_path.write_bytes(content)
        os.utime(self.pack_path, (1, 1))

    def run_while_changing_pack(self, args, change):
        """Blocks the command on the store's lock, which it takes after it has verified the pack."""
        self.write_old_pack(self.pack_bytes)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with closing(sqlite3.connect(self.store_path, isolation_level=None)) as database:
            database.execute("BEGIN EXCLUSIVE")
            process = self.enterContext(
                subprocess.Popen([NINEKEY, *args, "--pack", "pack"], **pipes, **self.popen_options))
            while str(self.store_path) not in map(
                os.path.realpath, Path(f"/proc/{process.pid}/fd").iterdir()
            ):
                self.assertIsNone(process.poll())
                time.sleep(0.01)
            change()
        return *process.communicate(), process.returncode

    def test_a_corrupt_pack_is_rejected(self):
        for content, cause in (
            (self.pack_bytes[:-1], "truncated"), (self.pack_bytes + b"x", "corrupt"),
            (self.pack_bytes.replace(b"Made up", b"Make up"), "corrupt"), (b"", "not a Ninekey"),
        ):
            self.write_old_pack(content)
            for command in "type", "words":
                self.assertIn(cause, self.get_error(command, "4663", "--pack", "pack"))
        self.write_old_pack(self.pack_bytes[:-9] + b"x" + self.pack_bytes[-8:])
        self.assertIn("corrupt", self.get_error("type", "4663", "--pack", "pack"))
        self.assertFalse(self.store_path.exists())

    def test_a_write_during_a_command_is_reported_and_nothing_is_learned(self):
        self.get_output("user", "add", "zqw")
        # A sanitizer would report the invalid accesses that arbitrary bytes cause.
        arbitrary = [] if SANITIZED else [self.pack_bytes[::-1], b"\xff" * len(self.pack_bytes)]
        for command in "type", "words":
            for content in b"", self.pack_bytes, *arbitrary:
                output, error, status = self.run_while_changing_pack(
                    [command, "4663"], lambda: self.pack_path.write_bytes(content))
                self.assertEqual((output, status), ("", 1), error)
                self.assertIn("while it was being read", error)
        self.assertEqual(self.get_export_lines(), ["added zqw"])

    def test_an_atomic_replacement_has_no_effect(self):
        self.get_output("user", "add", "zqw")
        other_path = self.directory / self.write_file("other", "x")
        result = self.run_while_changing_pack(
            ["type", "4663"], lambda: other_path.replace(self.pack_path))
        self.assertEqual(result, ("Good\n", "", 0))


if __name__ == "__main__":
    unittest.main()
