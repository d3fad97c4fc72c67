"""Names, arguments and file contents cannot control or reorder the terminal's text."""

import unittest

from harness import CommandTest

BIDI_FORMATTING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
UNSAFE = "a\x1b[2J\x9b\u202e\n\udcffz"
ESCAPED = r"a\x1B[2J\u009B\u202E\x0A\xFFz"
BUILD = ["pack", "build", "--lang", "en", "-o", "pack"]


class StandardError(CommandTest):
    def test_file_names_are_escaped(self):
        for command in ["dialer"], ["pack", "info"], ["contacts", "import"], [*BUILD, "--words"]:
            self.assertEqual(
                self.get_error(*command, UNSAFE), f"ninekey: {ESCAPED}: No such file or directory\n"
            )

    def test_usage_errors_are_escaped(self):
        for arguments in [UNSAFE], ["sms", "--" + UNSAFE], [*BUILD, "--max-grams", UNSAFE]:
            self.assertIn(ESCAPED, self.get_error(*arguments, status=2))

    def test_other_scripts_are_not_escaped(self):
        name = "نامه\u200cها-שלום"
        self.assertIn(name, self.get_error("dialer", name))

    def test_echoed_input_is_escaped_and_truncated(self):
        self.write_file("list", "good\n\u202e" + "я" * 2_500_000 + "\n")
        warning = self.run_command(*BUILD, "--words", "list").stderr.splitlines()[-1]
        self.assertRegex(warning, r"^ninekey: skipped 1 .*'\\u202Eя+\[\.\.\.\]я+'$")
        self.assertLess(len(warning), 500)


class StandardOutput(CommandTest):
    def test_line_formats_omit_bidi_formatting(self):
        for control in BIDI_FORMATTING:
            output = self.get_output("dialer", input=f"1\n{control}Ada:’{control}B:555\n555\n")
            self.assertEqual(output, "Ada:’B:555\n")

    def test_joiners_and_right_to_left_names_are_kept(self):
        contacts = "علی\u200cرضا:محمدی:5551\nदक्\u200dष::5552\nדנה\u200f:כהן:5553\n"
        self.assertEqual(self.get_output("dialer", input=f"3\n{contacts}555\n"), contacts)

    def test_pack_info_omits_bidi_formatting(self):
        credits = self.write_file("credits", f"by {BIDI_FORMATTING}דנה\n")
        self.get_output(*BUILD, "--words", self.write_file("list", "good\n"), "--credits", credits)
        self.assertIn("\nby דנה\n", self.get_output("pack", "info", "pack"))

    def test_a_layout_ignores_bidi_formatting(self):
        layout = self.get_output("pack", "layout")
        self.write_file("layout", layout.replace("abc", "a\u202ebc"))
        self.get_output(
            *BUILD, "--words", self.write_file("list", "a\u202eb\nabc\n"), "--layout", "layout"
        )
        self.assertEqual(self.get_output("words", "222", "--pack", "pack"), "abc\n")


if __name__ == "__main__":
    unittest.main()
