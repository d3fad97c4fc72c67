"""`ninekey filter`."""

import json
import os
import subprocess
import tty
import unittest

from harness import NINEKEY, SANITIZED, CommandTest

TITLES = "Transport\nSparta\nSports News\nSky Sport\nBBC One HD\nAmélie\nПервый канал\n"
SPORT = "77678"


class Filter(CommandTest):
    def filter_bytes(self, content, *args):
        """Unlike `get_output`, translates no line terminator."""
        command = [NINEKEY, "filter", *args]
        return subprocess.check_output(command, input=content, **self.popen_options)

    def read_terminal(self, content, *args):
        primary, secondary = os.openpty()
        self.addCleanup(os.close, primary)
        self.addCleanup(os.close, secondary)
        tty.setraw(secondary)
        self.run_command("filter", *args, input=content, stdout=secondary)
        return os.read(primary, 4096).decode()

    def test_order_and_options(self):
        expected = ["Sky Sport", "Sports News", "Transport", "Sparta"]
        name = self.write_file("titles", TITLES)
        for args, count in ([], 4), ([name], 4), (["-", "--exact"], 3), (["--limit", "1"], 1):
            output = self.get_output("filter", SPORT, *args, input="" if name in args else TITLES)
            self.assertEqual(output.splitlines(), expected[:count], args)
        self.assertEqual(self.get_output("filter", "", name), TITLES)
        self.assertEqual(self.get_output("filter", "263543", name), "Amélie\n")
        self.assertEqual(self.get_output("filter", "4252", name), "Первый канал\n")

    def test_weights_order_the_lines_of_one_kind_and_are_not_searched(self):
        lines = [
            "      3 Sports 1", "77678\tNews", "18446744073709551615\tSparta", "20 Sports 2",
            "3 Sports 3", "0 Sport",
        ]
        output = self.get_output("filter", SPORT, "--weighted", input="\n".join(lines))
        self.assertEqual(output.splitlines(), [lines[index] for index in (5, 3, 0, 4, 2)])

    def test_a_limit_keeps_the_best_lines(self):
        text = "".join(f"{index * 37 % 101} Sport {index}\n" for index in range(500))
        expected = sorted(text.splitlines(), key=lambda line: -int(line.split()[0]))
        for limit in 1, 7, 300, 600:
            output = self.get_output("filter", SPORT, "--weighted", f"--limit={limit}", input=text)
            self.assertEqual(output.splitlines(), expected[:limit])

    def test_json(self):
        text = '\n7 Télé "Sport"\r\n9\tSparta\n'
        output = self.get_output("filter", SPORT, "--json", "--weighted", input=text)
        self.assertEqual(list(map(json.loads, output.splitlines())), [
            {"line": 2, "text": 'Télé "Sport"', "weight": 7, "kind": "whole", "ranges": [[6, 11]]},
            {"line": 3, "text": "Sparta", "weight": 9, "kind": "typo", "ranges": [[0, 5]]},
        ])
        output = self.get_output("filter", "", "--json", input="A")
        self.assertEqual(json.loads(output), {"line": 1, "text": "A"})

    def test_lines_are_unchanged(self):
        content = b"\xef\xbb\xbf Sports \r\n\r\n \t\n\x1b[1m Sports\x07\n\nSports\tlast"
        expected = b" Sports \r\n\x1b[1m Sports\x07\nSports\tlast\n"
        self.assertEqual(self.filter_bytes(content, SPORT), expected)
        self.assertEqual(self.filter_bytes(content, ""), expected)

    def test_control_characters_are_escaped_on_a_terminal(self):
        title = "\tSport\t\x1b[2J\x9b\u202eé"
        self.assertEqual(self.read_terminal(title, SPORT), "\tSport\t\\x1B[2J\\u009B\\u202Eé\n")
        output = self.read_terminal(title, SPORT, "--json")
        self.assertRegex(output, r"\A[ -~]+\n\Z")
        self.assertEqual(json.loads(output)["text"], title)

    def test_no_match_is_status_1_without_a_message(self):
        for text in TITLES, "":
            self.assertEqual(self.get_error("filter", "9999", input=text), "")

    def test_errors_are_status_2(self):
        for content, args, message in [
            (b"Sport\nAm\xe9lie\n", [], "in:2:3: .*UTF-8"),
            (b"Sport\nYouTube Caf\xe9\n", [], "in:2:12: .*UTF-8"),
            ("中文".encode() + b"\xff", [], "in:1:3: .*UTF-8"),
            ("Sport\n".encode("utf-16"), [], "in:1:1: .*UTF-8"),
            ("Sport\n".encode("utf-16-le"), [], "in:1:2: .*plain UTF-8"),
            ("Sport\rNews\r", [], "in:1:6: .*carriage return"),
            ("Sport\n" + "a" * (2**20 + 1), [], "in:2:1: .*1 MiB"),
            *(
                (f"1 Sport\n{line}\n", ["--weighted"], "in:2:1: with --weighted")
                for line in ("News", "-1 News", "1.5 News", "1,News", f"{2**64} News")
            ),
            ("Sport", ["--limit", "-1"], "--limit"),
        ]:
            with self.subTest(message):
                name = self.write_file("in", content)
                self.assertRegex(self.get_error("filter", SPORT, name, *args, status=2), message)
        self.assertIn("DIGITS is 'sport'", self.get_error("filter", "sport", status=2))
        self.assertIn("absent: No such", self.get_error("filter", SPORT, "absent", status=2))
        with open("/dev/full", "w") as full:
            self.run_command("filter", SPORT, input=TITLES, stdout=full, status=2)

    @unittest.skipIf(SANITIZED, "the sanitizers add memory")
    def test_memory_with_a_limit_is_independent_of_the_match_count(self):
        name = self.write_file("in", "a\n" * 1_000_000)
        self.assertLess(self.measure_peak_memory("filter", "2", name, "--limit", "20"), 20e6)


if __name__ == "__main__":
    unittest.main()
