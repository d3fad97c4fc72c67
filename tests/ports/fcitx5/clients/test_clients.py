"""Types into real applications through the system's fcitx5, and checks the store."""

import time
import unittest

from desktop import WaylandDesktop, X11Desktop, wait_until

SEE_YOU_TOMORROW = "7330968086667769"
HELLO = "43556"
WORLD = "96753"
LONDON = "566366"


class DesktopTest(unittest.TestCase):
    def start_desktop(self, **options):
        self.desktop = self.enterContext(self.DESKTOP())
        self.desktop.start(**options)
        self.press_chords = self.desktop.press_chords

    def wait_for_store(self, words):
        wait_until(self.desktop.read_stored_words, words.split())

    def assert_final_store(self, words):
        self.wait_for_store(words)
        self.desktop.stop_fcitx()
        self.assertEqual(self.desktop.read_stored_words(), words.split())


class ToolkitTests:
    """The cases that every toolkit and display must pass."""

    def open_field(self, name, **options):
        self.start_desktop(**options)
        self.client = self.desktop.start_client(self.TOOLKIT)
        self.focus_field(name)

    def focus_field(self, name):
        """Retries, because a new input context loses the focus when it joins X11's focus group."""
        def refocus_field():
            self.client.call("focus", None)
            if self.client.toolkit == "gtk":  # Qt's one input context serves the whole window
                wait_until(self.desktop.has_focused_context, False)
            self.client.call("focus", name)
            return any(self.desktop.has_focused_context() for _ in range(5))

        wait_until(refocus_field)
        self.field = name

    def wait_for_text(self, expected, name=None):
        wait_until(lambda: self.client.call("get_text", name or self.field), expected)

    def wait_for_pending_word(self, word):
        wait_until(lambda: self.client.call("get_preedit", self.field), word)

    def type_text(self, keys, expected):
        self.press_chords(*keys)
        self.wait_for_text(expected)

    def type_keys(self, keys, expected):
        self.desktop.press_keys(keys)
        self.wait_for_text(expected)

    def select_all(self):
        self.press_chords("Ctrl+a")
        wait_until(lambda: self.client.call("has_selection", self.field))

    def write_message(self):
        self.type_text(SEE_YOU_TOMORROW + "0", "See you tomorrow ")
        self.wait_for_store("see you tomorrow")

    def test_writes_reopens_and_learns(self):
        self.open_field("view")
        self.type_text("7330968046630", "See you home ")
        self.press_chords("BackSpace")
        self.wait_for_pending_word("home")
        self.type_text("*0###92320", "See you good wada ")
        self.assert_final_store("see you good wada")

    def test_reverts_a_partial_conversion_and_keeps_a_reading(self):
        self.open_field("entry", settings="Languages=zh")
        self.desktop.press_keys("64426_]0")
        self.press_chords("BackSpace")
        self.type_keys("0", "你好")
        self.desktop.press_keys("94664486")
        self.wait_for_pending_word("中国")
        self.client.call("focus", "other")
        self.wait_for_text("你好中国")

    def test_revises_multibyte_words(self):
        self.open_field("entry", settings="Languages=ru")
        self.type_text("96503830", "Это ещё ")
        self.assert_final_store("это ещё")

    def test_held_key_types_one_digit(self):
        self.open_field("entry")
        self.desktop.hold_key("7", 1.5)
        self.type_text("0" + WORLD + "0", "7 world ")

    def test_punctuation_removes_an_automatic_space(self):
        self.open_field("entry")
        self.type_keys("4663[10", "Home. ")
        self.type_keys(">21" + HELLO + "_*22>52", "Home. (Hello)€")

    def test_corrects_an_earlier_word(self):
        self.open_field("view")
        self.type_keys("4663063970", "Good news ")
        self.type_keys("_[_[[*=", "Home news ")
        self.type_keys("_]]" + LONDON + "0", "Home news London ")
        self.assert_final_store("home news london")

    def test_the_period_makes_digits_arrows(self):
        self.open_field("entry")
        self.type_text([*"4663", ".+4", *"6397", "."], "Home news.")
        self.type_text(["0", *"4663", ".+4", "."], "Home news. Home.")

    def test_arrows_keep_selected_text(self):
        self.open_field("entry")
        self.write_message()
        self.client.call("select", "entry", len("See "), len("See you tomorrow "))
        self.press_chords("[")
        wait_until(lambda: self.client.call("get_cursor", "entry"), len("See "))
        self.type_keys(LONDON + "0", "See London you tomorrow ")

    def test_a_held_minus_erases_a_word(self):
        self.open_field("entry")
        self.write_message()
        self.type_keys("_<", "See you ")
        self.assert_final_store("see you")

    def test_minus_erases_a_grapheme_cluster(self):
        self.open_field("entry")
        self.client.call("copy", None, "a🇩🇪👍🏽")
        self.type_text(["Ctrl+v"], "a🇩🇪👍🏽")
        self.type_keys("0", "a🇩🇪👍🏽 ")
        for expected in ("a🇩🇪👍🏽", "a🇩🇪", "a"):
            self.type_keys("<", expected)

    def test_a_held_enter_breaks_the_line(self):
        self.open_field("view")
        self.type_keys(HELLO + "_=", "Hello\n")
        self.type_keys(LONDON + "0", "Hello\nLondon ")
        self.type_keys("_<", "Hello\n")
        self.assert_final_store("hello")

    def test_backspace_deletes_and_unlearns_select_all(self):
        self.open_field("entry")
        for name in ("entry", "view"):
            self.focus_field(name)
            self.write_message()
            self.select_all()
            self.type_text(["BackSpace"], "")
            self.wait_for_store("")

    def test_backspace_deletes_and_unlearns_a_selection(self):
        self.open_field("entry")
        self.write_message()
        self.client.call("select", "entry", len("See "), len("See you tomorrow "))
        self.type_text(["BackSpace"], "See ")
        self.assert_final_store("see")

    def test_typing_over_a_selection_unlearns_it(self):
        self.open_field("entry")
        self.write_message()
        self.select_all()
        self.press_chords(*LONDON, "0")
        self.wait_for_text("London ")
        self.assert_final_store("london")

    def test_erasing_after_a_focus_change_unlearns(self):
        self.open_field("view")
        self.write_message()
        self.focus_field("password")
        self.focus_field("view")
        self.type_text(["BackSpace"] * len(" tomorrow "), "See you")
        self.wait_for_store("see you")
        self.press_chords("Home")
        self.press_chords(*["Shift+Right"] * len("See "))
        self.type_text(["Delete"], "you")
        self.assert_final_store("you")

    def test_a_sent_message_stays_learned(self):
        self.open_field("chat")
        self.write_message()
        self.type_text(["Return"], "")
        self.type_text(HELLO + "0", "Hello ")
        self.assert_final_store("see you tomorrow hello")

    def test_letter_keys_and_pastes_are_not_learned(self):
        self.open_field("entry")
        self.type_text("my wada ", "my wada ")
        self.type_text(["BackSpace"], "my wada")
        self.type_text("0", "my wada ")
        self.client.call("copy", None, "secret plan")
        self.type_text(["Ctrl+v"], "my wada secret plan")
        self.type_text("0", "my wada secret plan ")
        self.press_chords("BackSpace")
        self.type_text("0" + LONDON + "0", "my wada secret plan London ")
        self.assert_final_store("london")

    def test_rejected_text_is_not_learned(self):
        self.open_field("limited")
        self.type_text("73309680", "See you ")
        self.press_chords(*"866677690", "Home")
        wait_until(lambda: self.client.call("get_cursor", "limited"), 0)
        self.wait_for_text("See you ")
        self.assert_final_store("see you")

    def test_focus_change_keeps_the_word_in_its_field(self):
        self.open_field("entry")
        self.press_chords(*HELLO)
        self.wait_for_pending_word("Hello")
        self.desktop.click(*self.client.call("get_center", "other"))
        wait_until(lambda: self.client.call("has_focus", "other"))
        self.wait_for_text("Hello")
        self.focus_field("other")
        self.type_text(LONDON + "0", "London ")
        self.wait_for_text("Hello", "entry")
        self.assert_final_store("hello london")

    def test_another_program_takes_the_focus_mid_word(self):
        self.open_field("entry")
        first_client = self.client
        self.press_chords(*HELLO)
        self.wait_for_pending_word("Hello")
        self.client = self.desktop.start_client("gtk", "second")
        self.client.call("focus", "entry")
        wait_until(lambda: first_client.call("get_text", "entry"), "Hello")
        self.focus_field("entry")
        self.type_text(LONDON + "0", "London ")
        self.assertEqual(first_client.call("get_text", "entry"), "Hello")
        self.assert_final_store("hello london")

    def test_a_click_in_the_field_keeps_the_word(self):
        self.open_field("entry")
        self.press_chords(*HELLO)
        self.wait_for_pending_word("Hello")
        self.desktop.click(*self.client.call("get_center", "entry"))
        self.type_text("0", "Hello ")
        self.assert_final_store("hello")

    def test_switching_method_keeps_the_word_and_still_unlearns(self):
        self.open_field("entry")
        self.press_chords(*HELLO, "0", *WORLD)
        self.wait_for_pending_word("world")
        self.press_chords("Ctrl+ ", " ")
        self.type_text("5", "Hello world 5")
        self.wait_for_store("hello world")
        self.type_text(["BackSpace"] * len(" world 5"), "Hello")
        self.assert_final_store("hello")

    def test_private_fields_are_not_learned(self):
        self.open_field("email")
        for name, keys, expected in [("email", "5646176484", "john.smith"),
                                     ("url", LONDON + "1266", "london.com"),
                                     ("password", "92322", "wadb"), *self.EXTRA_PRIVATE_FIELDS]:
            self.focus_field(name)
            self.type_text(keys + "0", expected + " ")
        for name in ("number", "phone", "pin"):
            self.focus_field(name)
            self.type_text(HELLO, HELLO)
        self.assert_final_store("")

    def test_applies_case_hints(self):
        self.open_field("lower")
        for name, expected in [("lower", "world london "), ("upper", "WORLD LONDON "),
                               *self.EXTRA_CASE_FIELDS]:
            self.focus_field(name)
            self.type_text(WORLD + "0" + LONDON + "0", expected)

    def test_a_password_field_follows_the_method_switch(self):
        self.open_field("password", is_active=False)
        self.type_text("92", "92")
        self.press_chords("Ctrl+ ")
        self.type_text("920", "92wa ")


class MultilineTests:
    def test_select_all_unlearns_every_paragraph(self):
        self.open_field("view")
        self.write_message()
        self.type_text(["Return"], "See you tomorrow \n")
        self.type_text(HELLO + "0", "See you tomorrow \nHello ")
        self.wait_for_store("see you tomorrow hello")
        self.select_all()
        self.type_text(["BackSpace"], "")
        self.assert_final_store("")


class TerminalTests:
    def open_terminal(self):
        self.start_desktop()
        self.output = self.desktop.home / "lines"
        script = 'stty -echo; exec > "$0"; while IFS= read -rs line; do echo "$line"; done'
        self.desktop.spawn(*self.desktop.TERMINAL, "bash", "-c", script, self.output)
        self.desktop.focus_window("terminal")
        wait_until(self.output.exists)
        wait_until(self.desktop.has_focused_context)
        # foot discards commits while it lags behind the preedit, as it does for its first word.
        self.desktop.press_keys(HELLO + "==")
        wait_until(lambda: self.output.read_text().endswith("\n"))

    def enter_line(self, keys, expected):
        self.desktop.press_keys(keys + "=")
        wait_until(lambda: self.output.read_text().splitlines()[-1:], [expected])

    def test_a_terminal_gets_no_capital_and_is_not_learned(self):
        self.open_terminal()
        self.enter_line(SEE_YOU_TOMORROW + "0" + "<" * len(" tomorrow "), "see you")
        self.enter_line("###92322=", "wadb")
        self.assert_final_store("")

    def test_a_terminal_receives_each_edit_in_order(self):
        self.open_terminal()
        self.enter_line("4663[10>21" + HELLO + "_*22", "home. (hello)")
        self.enter_line(HELLO + "0" + WORLD + "0_<" + LONDON + "=", "hello London")

    def test_held_key_types_one_digit_in_a_terminal(self):
        self.open_terminal()
        self.desktop.hold_key("7", 1.5)
        self.enter_line("0" + WORLD + "0", "7 world ")


class Gtk(ToolkitTests, MultilineTests, DesktopTest):
    DESKTOP = X11Desktop
    TOOLKIT = "gtk"
    EXTRA_PRIVATE_FIELDS = EXTRA_CASE_FIELDS = []


class Qt(ToolkitTests, MultilineTests, DesktopTest):
    DESKTOP = X11Desktop
    TOOLKIT = "qt"
    EXTRA_PRIVATE_FIELDS = [("private", "92322", "wadb")]
    EXTRA_CASE_FIELDS = [("uncapitalized", "world London ")]


class Xim(TerminalTests, DesktopTest):
    DESKTOP = X11Desktop

    def test_focus_change_keeps_the_word(self):
        self.open_terminal()
        self.press_chords(*HELLO)
        self.desktop.start_client("gtk")
        wait_until(self.desktop.has_focused_context, False)
        self.desktop.focus_window("terminal")
        wait_until(self.desktop.has_focused_context)
        self.enter_line("", "hello")


class Wayland(ToolkitTests, TerminalTests, DesktopTest):
    DESKTOP = WaylandDesktop
    TOOLKIT = "gtk"
    EXTRA_PRIVATE_FIELDS = EXTRA_CASE_FIELDS = []

    def wait_for_pending_word(self, word):
        wait_until(lambda: self.client.call("get_text", self.field).endswith(word))
        time.sleep(0.2)  # The addon learns only what is reported, and the report is not observable.

    def test_a_click_mid_word_starts_a_word_at_the_new_cursor(self):
        self.open_field("entry")
        self.write_message()
        self.type_text(HELLO, "See you tomorrow hello")
        self.wait_for_store("see you tomorrow")
        self.desktop.click(11, self.client.call("get_center", "entry")[1])
        wait_until(lambda: self.client.call("get_cursor", "entry"), 0)
        self.type_text(WORLD + "0", "World See you tomorrow hello")
        self.assert_final_store("see you tomorrow hello world")

    def test_sentence_mode_revises_earlier_words(self):
        self.open_field("entry", settings="Sentence=True")
        self.type_text("46", "In")
        self.type_text("02929", "Go away")


if __name__ == "__main__":
    unittest.main()
