import itertools
import re
import subprocess
import unittest

from harness import NINEKEY, SANITIZED, CommandTest

LOOKUP = "2\ngood\nhome\n1\n4663\n"


class Usage(CommandTest):
    def test_version(self):
        self.assertRegex(self.get_output("--version"), r"^ninekey \d+\.\d+\.\d+\n$")

    def test_a_usage_error_exits_with_status_2(self):
        for args in [], ["nonsense"], ["lookup", "a", "b"], ["sms", "--nonsense"]:
            self.assertIn("--help", self.get_error(*args, status=2))

    def test_help_examples_match_the_output(self):
        for command in "dialer", "sms", "lookup":
            example = re.search(r"\$ printf '(.*)' .*\n  (.*)", self.get_output(command, "--help"))
            text = example[1].replace(r"\n", "\n")
            self.assertEqual(self.get_output(command, input=text), example[2] + "\n")


class Files(CommandTest):
    def test_a_file_with_a_byte_order_mark(self):
        self.assertEqual(
            self.get_output("lookup", self.write_file("in", "\ufeff" + LOOKUP)), "good home\n"
        )

    def test_standard_input_is_read_from_its_current_offset(self):
        with open(
            self.directory / self.write_file("in", "title\n" + LOOKUP), "rb", buffering=0
        ) as file:
            file.read(6)
            self.assertEqual(self.get_output("lookup", stdin=file), "good home\n")

    def test_a_large_input_from_a_pipe(self):
        text = "8000001\n" + "word\n" * 8_000_000 + "home\n1\n4663"
        self.assertEqual(self.get_output("lookup", input=text), "home\n")

    def test_a_pipe_that_splits_the_byte_order_mark(self):
        script = r"""(printf '\357\273'; sleep 0.2; printf '\277'; sleep 0.2; cat) | "$0" lookup"""
        output = subprocess.check_output(["sh", "-c", script, NINEKEY], input=LOOKUP, text=True)
        self.assertEqual(output, "good home\n")

    def test_an_error_reports_the_file_line_and_column(self):
        message = self.get_error("sms", self.write_file("in", "1\né 1\n3 *22 3"))
        self.assertRegex(message, r"^ninekey: in:3:4: .*no word")

    def test_unreadable_inputs(self):
        self.assertIn("absent: No such file", self.get_error("lookup", "absent"))
        self.assertIn("Is a directory", self.get_error("lookup", "."))
        self.assertIn(
            "UTF-8", self.get_error("lookup", self.write_file("in", LOOKUP.encode("utf-16")))
        )

    def test_a_failed_write(self):
        with open("/dev/full", "w") as full:
            self.assertIn("No space", self.get_error("lookup", input=LOOKUP, stdout=full))
            self.assertIn("No space", self.get_error("--help", stdout=full))

    def test_a_closed_pipe_exits_without_a_message(self):
        self.write_file("in", "1\nhome\n99999\n" + "4663\n" * 99999)
        result = subprocess.run(
            ["sh", "-c", '"$0" lookup in | head -1', NINEKEY],
            capture_output=True,
            **self.popen_options,
        )
        self.assertEqual((result.stdout, result.stderr), (b"home\n", b""))


@unittest.skipIf(SANITIZED, "the sanitizers increase peak memory")
class Memory(CommandTest):
    def check_peak_memory(self, command, text):
        peak = self.measure_peak_memory(command, self.write_file("in", text))
        self.assertLess(peak, 2 * len(text) + 16 * 2**20)

    def generate_words(self, count):
        spellings = itertools.product("srqp", repeat=12)
        return ["".join(word) for word in itertools.islice(spellings, count)]

    def test_dialer(self):
        self.check_peak_memory("dialer", "1000000\n" + "Al:Bo:23\nEd:Ed:32\n" * 500_000 + "2\n")

    def test_sms(self):
        words = self.generate_words(500_000)
        lines = "".join(f"{word} {index % 9}\n" for index, word in enumerate(words))
        self.check_peak_memory("sms", f"500000\n{lines}" + "777777777777* " * 70_000)

    def test_lookup_with_far_more_output_than_input(self):
        words = "\n".join(self.generate_words(2_000_000))
        self.check_peak_memory("lookup", f"2000000\n{words}\n100\n" + "777777777777\n" * 100)


if __name__ == "__main__":
    unittest.main()
