"""`ninekey phone`, in a tmux server of its own."""

import contextlib
import glob
import os
import re
import shlex
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import NINEKEY, CommandTest

# The shell records the terminal's settings before and after the phone, and survives Ctrl-C.
SCRIPT = """trap : INT; stty -g >before
sh -c 'echo $$ >pid; exec "$@"' - {} >printed 2>errors
status=$?; stty -g >after; echo "status $status"; read -r _"""
SUSPENDING_SCRIPT = """set -m; {} >printed; echo stopped; read -r a; fg; echo ended; read -r b
a=$a$b; echo "read ${{#a}}: $a"; read -r _"""
ZICCY_KEYS = "440###9999444222>2229990"
TEST_PACKS = Path(NINEKEY).parents[1] / "test-packs"


class PhoneTest(CommandTest):
    def run_tmux(self, *args):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self.directory / "socket", *args]
        return subprocess.check_output(command, encoding="utf-8", timeout=30, **self.popen_options)

    def start_phone(self, *args, script=SCRIPT):
        self.write_file("script", script.format(shlex.join([NINEKEY, "phone", *args])))
        self.run_tmux("new-session", "-d", "-x", "80", "-y", "24", "sh script")
        self.addCleanup(self.stop_phone)
        return self.wait_for_screen("Message(?s:.*)(move by words|_# English(?s:.*)forget)")

    def stop_phone(self):
        """Waits for the phone to exit, since it writes its store to the test directory."""
        self.run_tmux("kill-server")
        deadline = time.monotonic() + 20
        while any(map(self.is_test_directory, glob.glob("/proc/[0-9]*/cwd"))):
            self.assertLess(time.monotonic(), deadline, "the phone outlives its terminal")
            time.sleep(0.01)

    def is_test_directory(self, path):
        with contextlib.suppress(OSError):
            return self.directory.samefile(path)

    def send_keys(self, *keys):
        self.run_tmux("send-keys", "--", *keys)

    def paste(self, text):
        self.run_tmux("load-buffer", self.write_file("pasted", text), ";", "paste-buffer", "-p")

    def wait_for_screen(self, pattern, *options):
        deadline = time.monotonic() + 20
        while not re.search(pattern, screen := self.run_tmux("capture-pane", "-p", *options)):
            self.assertLess(time.monotonic(), deadline, f"no {pattern!r} in\n{screen}")
            time.sleep(0.05)
        return screen

    def wait_for_output(self, status=0):
        self.assertNotIn("Message", self.wait_for_screen(f"status {status}\n"))
        contents = {
            name: (self.directory / name).read_text() for name in ("before", "after", "printed")
        }
        self.assertEqual(contents["before"], contents["after"])
        return contents["printed"]

    def test_writes_and_prints_a_message(self):
        screen = self.start_phone()
        for text in ("2 abc", "9 wxyz", "0 space", "Esc leave", "the digit 5"):
            self.assertIn(text, screen)
        self.send_keys("4663")
        self.wait_for_screen(r"\[Good\]←Home")
        self.send_keys("Down", "Down", "Up", "0280_710", "BSpace")
        self.send_keys("Enter", "Enter", "293", "Escape")
        self.assertEqual(self.wait_for_output(), "Home at 7.\n\nBye\n")

    def test_a_timeout_ends_a_multi_tap_letter_and_the_word_is_learned(self):
        self.start_phone()
        self.send_keys("440###9999444222")
        self.wait_for_screen("multi-tap(?s:.*)Hi zic ")
        time.sleep(1.5)
        self.send_keys("222999", "C-d")
        self.assertEqual(self.wait_for_output(), "Hi ziccy\n")
        self.assertIn("ziccy", self.get_output("words", "94229").split())

    def test_multi_tap_continues_from_a_selected_candidate(self):
        self.start_phone()
        self.send_keys("###44666")
        word = re.search(r"\[Ho\]←(\w+)", self.wait_for_screen(r"\[Ho\]"))[1]
        self.send_keys("Down", "9999", "C-d")
        self.assertEqual(self.wait_for_output(), f"{word}z\n")

    def test_symbols_are_shown_on_the_keys(self):
        self.start_phone()
        self.send_keys("44_*")
        self.wait_for_screen(r"symbols(?s:.*)│ \$ € £ +│")
        self.send_keys("1")
        self.wait_for_screen("0 ↵")
        self.send_keys("1", "Enter", ">81", "C-d")
        self.assertEqual(self.wait_for_output(), "Hi!\n:)\n")

    def test_the_arrows_take_a_side_candidate_and_reopen_an_earlier_word(self):
        self.start_phone()
        self.send_keys("4663", "Left", "6397", "Enter", "_", "Left")
        self.wait_for_screen(r"Home news(?s:.*)\[Home\] Good(?s:.*)changes this word")
        self.send_keys("*", "C-d")
        self.assertEqual(self.wait_for_output(), "Good news\n")
        self.assertIn("\ntyped good news\n", self.get_output("user", "export"))

    def test_a_held_soft_key_blocks_the_word(self):
        self.start_phone()
        self.send_keys("4663_>")
        self.wait_for_screen("Removed Good")
        self.send_keys("C-d")
        self.wait_for_output()
        self.assertIn("\nblocked good\n", self.get_output("user", "export"))

    def test_a_password_is_masked(self):
        self.write_file("script", SCRIPT.format(f"{NINEKEY} phone --field password"))
        self.run_tmux("new-session", "-d", "-x", "80", "-y", "24", "sh script")
        self.addCleanup(self.stop_phone)
        self.wait_for_screen("password · multi-tap")
        self.send_keys("99994422_7")
        self.assertNotIn("zhb", self.wait_for_screen(r"│ \*{4} "))
        self.send_keys("C-d")
        self.assertEqual(self.wait_for_output(), "zhb7\n")

    def test_private_learns_nothing(self):
        self.start_phone("--private")
        self.send_keys(ZICCY_KEYS, "C-d")
        self.assertEqual(self.wait_for_output(), "Hi ziccy \n")
        self.assertNotIn("ziccy", self.get_output("user", "export"))

    def test_shows_the_letters_of_the_language(self):
        self.assertIn("2 абвг", self.start_phone("--lang", "ru"))

    def start_language(self, code):
        return self.start_phone("--pack", str(TEST_PACKS / f"{code}.pack"))

    def test_pinyin_has_syllables_pages_and_undo(self):
        self.assertIn("# ABC", self.start_language("zh"))
        self.send_keys("64426")
        self.wait_for_screen(r"│ 你好 +││ \[ni\] (?s:.*)╭ 1/(?s:.*)ni'hao(?s:.*)\[你好\]")
        self.send_keys("NPage")
        self.wait_for_screen(r"│ .hao (?s:.*)╭ 2/")
        self.send_keys("0")
        self.wait_for_screen(r"\[hao\]")
        self.send_keys("BSpace", "#")
        self.wait_for_screen(r"│ 你好 +││  ni .*\n│ +││ \[\w+\]")
        self.send_keys("C-d")
        self.assertEqual(self.wait_for_output(), "你好\n")

    def test_a_timeout_ends_a_kana(self):
        self.assertIn("0 わ", self.start_language("ja"))
        self.send_keys("11")
        self.wait_for_screen("│  い ")
        time.sleep(1.5)
        self.send_keys("16*")
        self.wait_for_screen("│  いあば ")

    def test_down_types_no_korean_punctuation(self):
        self.assertRegex(self.start_language("ko"), "0 ㅇㅁ.*# space")
        self.send_keys("Down", "0125>52210#", "C-d")
        self.assertEqual(self.wait_for_output(), "안녕 \n")

    def test_thai_marks_have_a_base_on_the_keys_and_stay_with_their_letter(self):
        self.assertIn("8 ◌ิ◌ี", self.start_language("th"))
        self.paste("ที่" * 40)
        self.wait_for_screen("│ (ที่){36}  │.*\n│ (ที่){4} {34}│")

    def test_the_dialer_filters_and_highlights(self):
        contact_lines = "John:Doe:2025550110\nKate:Moss:2025550111\n"
        self.get_output(
            "contacts", "import", self.write_file("book.txt", contact_lines), "--region", "US"
        )
        self.start_phone()
        self.send_keys("22550", "Tab", "5")
        self.wait_for_screen("Kate Moss")
        self.send_keys("64")
        self.wait_for_screen(r"(?s)\A(?!.*Kate).*564 ")
        self.wait_for_screen(r"\x1b\[(\d;)*4m(\x1b\[\d+m)*Joh\x1b", "-e")
        self.send_keys("Enter", "Escape")
        self.assertEqual(self.wait_for_output(), "Call 2025550110\n")

    def test_the_dialer_opens_on_favorites_with_all_their_numbers(self):
        self.get_output("contacts", "add", "Al", "111")
        self.get_output("contacts", "add", "Dad", "cell=2025550100", "work=2025550177")
        self.get_output("contacts", "called", "2025550177")
        self.get_output("contacts", "star", "Dad")
        self.start_phone()
        self.send_keys("Tab")
        self.wait_for_screen(r"(?s)\A(?!.*111).*Dad ★ +work 2025550177.*cell 2025550100")
        self.send_keys("Down", "Enter", "Escape")
        self.assertEqual(self.wait_for_output(), "2025550100\n")

    def test_the_dialer_accepts_service_codes_and_pasted_numbers(self):
        self.start_phone()
        self.send_keys("Tab", "*100#", "Enter", "Tab")
        self.wait_for_screen("Dialer")
        self.paste("+1 (202) 555-0110\n")
        self.send_keys("Enter", "C-d")
        self.assertEqual(self.wait_for_output(), "*100# +12025550110\n")

    def test_two_consecutive_escapes_exit_the_dialer_and_the_phone(self):
        self.start_phone()
        self.send_keys("44", "Tab", "Escape", "Escape")
        self.assertEqual(self.wait_for_output(), "Hi\n")

    def test_a_paste_is_text_and_not_keys(self):
        self.start_phone()
        self.send_keys("44")
        self.paste(b" <room_42>\t#7*\n\x04\x1b\xffcaf\xc3\xa9")
        self.wait_for_screen("Hi <room_42> #7")
        self.send_keys("0669", "C-d")
        self.assertEqual(self.wait_for_output(), "Hi <room_42>\t#7*\ncafé now\n")

    def test_only_what_the_keypad_typed_is_learned(self):
        self.start_phone()
        self.send_keys("440")
        self.paste("zqpasted ")
        self.send_keys("zqletters ", "BSpace", "BSpace", "0669", "C-d")
        self.assertEqual(self.wait_for_output(), "Hi zqpasted zqletter now\n")
        self.assertIn("\ntyped hi <other> now\n", self.get_output("user", "export"))

    def test_a_block_applies_while_it_runs(self):
        self.start_phone()
        self.get_output("user", "block", "good")
        self.send_keys("4663", "C-d")
        self.assertEqual(self.wait_for_output(), "Home\n")

    def test_a_store_that_cannot_be_written_is_reported(self):
        self.start_phone()
        (self.directory / "data/ninekey/user.db").write_text("not a database" * 99)
        self.send_keys("440")
        self.wait_for_screen("Not saved: ")

    def test_a_pasted_crlf_is_one_line_end(self):
        self.start_phone()
        self.run_tmux(
            "load-buffer", self.write_file("pasted", "a\r\nb\rc"), ";", "paste-buffer", "-pr"
        )
        self.send_keys("C-d")
        self.assertEqual(self.wait_for_output(), "a\nb\nc\n")

    def test_a_long_paste_is_complete_and_its_end_is_visible(self):
        text = "漢字 and é, 10 " * 5000 + "the end"
        self.start_phone()
        self.paste(text)
        self.assertNotIn("\ufffd", self.wait_for_screen(r"Message.*\n│ \S(?s:.*)the\W+end"))
        self.send_keys("C-d")
        self.assertEqual(self.wait_for_output(), text + "\n")

    def test_bracketed_paste_is_enabled_only_in_the_foreground(self):
        self.start_phone(script=SUSPENDING_SCRIPT)
        self.send_keys("44")
        self.wait_for_screen(r"\[Hi\]")
        self.send_keys("C-z")
        self.wait_for_screen("stopped")
        self.paste("1\n")
        self.wait_for_screen("Message")
        self.paste("2")
        self.send_keys("C-d")
        self.wait_for_screen("ended")
        self.paste("3\n")
        self.wait_for_screen("read 2: 13")
        self.assertEqual((self.directory / "printed").read_text(), "Hi2\n")

    def test_wide_characters_keep_the_frame_and_follow_a_resize(self):
        self.start_phone()
        self.send_keys("漢" * 30)
        self.wait_for_screen("│ 漢{21}  │.*\n│ 漢{9} {26}│")
        self.run_tmux("resize-window", "-x", "30", "-y", "12")
        self.wait_for_screen("│ 漢{12}   │\n│ 漢{12}   │\n│ 漢{6} {15}│\n")
        self.run_tmux("resize-window", "-x", "2", "-y", "2")
        self.send_keys("0")
        self.run_tmux("resize-window", "-x", "100", "-y", "30")
        self.wait_for_screen("│ 漢{30} .*\n(?s:.*)9 wxyz")

    def test_color(self):
        self.env.pop("NO_COLOR", None)
        self.start_phone()
        self.wait_for_screen(r"\x1b\[36m", "-e")

    def test_no_color(self):
        self.env["NO_COLOR"] = "1"
        self.start_phone()
        self.assertNotRegex(self.wait_for_screen("Message", "-e"), r"\x1b\[3[0-8]")

    def test_unknown_keys_type_nothing(self):
        self.start_phone()
        self.send_keys("44", "F5", "M-x", "C-a", "\x1b[99;5~", "KP0", "C-d")
        self.assertEqual(self.wait_for_output(), "Hi \n")

    def test_an_interrupt_pipes_nothing(self):
        self.start_phone()
        self.send_keys("43556", "C-c")
        self.assertEqual(self.wait_for_output(128 + signal.SIGINT), "")

    def test_termination_restores_the_terminal_and_keeps_what_was_learned(self):
        self.start_phone()
        self.send_keys(ZICCY_KEYS)
        self.wait_for_screen("ziccy")
        os.kill(int((self.directory / "pid").read_text()), signal.SIGTERM)
        self.wait_for_output(128 + signal.SIGTERM)
        self.assertIn("ziccy", self.get_output("words", "94229").split())

    def test_needs_a_terminal(self):
        self.assertIn("needs a terminal", self.get_error("phone", start_new_session=True))


if __name__ == "__main__":
    unittest.main()
