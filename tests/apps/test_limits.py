"""Input over each limit of docs/limits.md is rejected, within limits on memory and CPU time."""

import itertools
import json
import resource
import string
import unittest

from harness import SANITIZED, CommandTest

MIB = 2**20


def generate_words(count):
    spellings = itertools.product(string.ascii_lowercase, repeat=5)
    return "".join("".join(word) + "\n" for word in itertools.islice(spellings, count))


def set_resource_limits():
    if not SANITIZED:  # The sanitizers reserve terabytes, and are slow.
        resource.setrlimit(resource.RLIMIT_DATA, (256 * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


class Limits(CommandTest):
    def setUp(self):
        super().setUp()
        self.popen_options["preexec_fn"] = set_resource_limits

    def write_sparse_file(self, name, size):
        with open(self.directory / name, "wb") as file:
            file.truncate(size)
        return name

    def test_file_size(self):
        name = self.write_sparse_file("in", 1024 * MIB + 1)
        build = "pack build --lang en -o out"
        for command in (
            "dialer", "sms", "lookup", "eval", "user import", "contacts import", "pack verify",
            f"{build} --words", f"{build} --text", f"{build} --layout", f"{build} --model",
        ):
            with self.subTest(command):
                self.assertIn("1 GiB", self.get_error(*command.split(), name))

    def test_line_length(self):
        long_text = "a" * 100 * MIB
        for command, text in [
            ("dialer", f"1\n{long_text}:b:1\n2\n"), ("sms", f"1\n{long_text} 1\n2\n"),
            ("lookup", f"1\n{long_text}\n1\n2\n"),
        ]:
            with self.subTest(command):
                self.assertRegex(
                    self.get_error(command, self.write_file("in", text)), "in:2:1: .*1 MiB"
                )

    def test_many_key_sequences_with_no_match(self):
        keys = " ".join(map("".join, itertools.product("234567", repeat=9)))
        error = self.get_error("sms", self.write_file("in", f"1\naaaaaaaaa 1\n{keys}\n"))
        self.assertRegex(error, "in:3:11: .*no word")

    def test_frequency_digits(self):
        self.assertIn("18 digits", self.get_error("sms", input=f"1\na {'1' * 19}\n2\n"))

    def test_request_size(self):
        with open(self.directory / self.write_sparse_file("in", 1024 * MIB)) as file:
            self.assertIn(
                "4 MiB", json.loads(self.get_output("type", "--json", stdin=file))["error"]
            )

    def test_a_nested_or_wide_request(self):
        for request in (
            "[" * 4_000_000, '{"keys":' * 500_000, '{"keys":[' + "{}," * 1_300_000 + "0]}",
            "{" + ",".join(f'"{index}":0' for index in range(350_000)) + "}",
        ):
            replies = self.get_output("type", "--json", input=request + '\n{"keys": "43556"}\n')
            error, reply = map(json.loads, replies.splitlines())
            self.assertIn("object", error["error"])
            self.assertEqual(reply["text"], "Hello")

    def test_entry_size(self):
        self.get_output("user", "add", "a" * 220)
        self.assertIn("limit is 220", self.get_error("user", "add", "a" * 221))

    def test_added_word_count(self):
        error = self.get_error("user", "import", self.write_file("in", generate_words(1_000_000)))
        self.assertIn("limit of 52,500", error)
        self.assertNotIn("added", self.get_output("user", "export"))
        self.get_output("user", "import", self.write_file("in", generate_words(52_500)))
        self.assertIn("limit of 52,500", self.get_error("user", "block", "zzzzz"))

    def test_language_count(self):
        self.assertIn("at most 4", self.get_error("type", "--lang", "en,de,es,fr,ru", "2"))

    def test_word_list_length(self):
        name = self.write_file("in", "word\n" * 16_000_001)
        error = self.get_error("pack", "build", "--lang", "en", "-o", "out", "--words", name)
        self.assertRegex(error, "in:16000001:.*16 million")

    def test_layout_size(self):
        letters = "".join(map(chr, range(0x4E00, 0x8000)))
        layout = self.get_output("pack", "layout").replace("9 wxyz", "9 wxyz" + letters)
        command = "pack", "build", "--lang", "en", "-o", "out", "--layout"
        self.assertIn("limit of 127", self.get_error(*command, self.write_file("in", layout)))

    def test_contact_size(self):
        for status, cause, lines in [
            (1, "over 50,000", "".join(f"TEL:555{index:07}\n" for index in range(500_000))),
            (0, "longer than 1,000", f"TEL:{'5' * 10 * MIB}\n"),
            (0, "longer than 1,000", f"NICKNAME:{'a' * 10 * MIB}\nTEL:5\n"),
        ]:
            vcard = self.write_file("in", f"BEGIN:VCARD\nVERSION:3.0\nFN:Al\n{lines}END:VCARD\n")
            with self.subTest(cause):
                result = self.run_command("contacts", "import", vcard, status=status)
                self.assertIn(cause, result.stderr)

    def test_download_size(self):
        (self.directory / "pl").mkdir()
        self.write_sparse_file("pl/pl_50k.txt", 1024 * MIB)
        error = self.get_error("lang", "add", "pl", "--mirror", self.directory.as_uri())
        self.assertIn("16 MiB", error)


if __name__ == "__main__":
    unittest.main()
