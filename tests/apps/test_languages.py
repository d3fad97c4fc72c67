"""Layouts, and `lang` against a server on the loopback interface."""

import contextlib
import functools
import hashlib
import http.server
import itertools
import lzma
import os
import shutil
import threading
import unittest
from pathlib import Path
from unittest import mock

import harness
from harness import CommandTest

LIST = "Nie 900\nżółć 50\ntak 40\npan. 30\nпривет 20\n-tak 10\nkurwa 9\nkurs 8\n".encode()
LETTERS = "a\nя\nа\nα\nא\nب\nⴰ\n"
MODEL = "ninekey model 1\nnie 16\ntak 24\nKraków 64\n"


class SilentRequestHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def handle(self):
        with contextlib.suppress(ConnectionError):  # from a client that a test has killed
            super().handle()


class MirrorTest(CommandTest):
    """Runs a copy of the program, whose catalog pins the checksum of a test list."""

    def setUp(self):
        super().setUp()
        built, prefix = Path(harness.NINEKEY).parents[1], self.directory / "tree"
        ignore = shutil.ignore_patterns("*.pack", "models")
        shutil.copytree(built / "share", prefix / "share", ignore=ignore)
        helpers = (f"libexec/ninekey-{name}" for name in ("edit", "fetch", "import"))
        for program in "bin/ninekey", *helpers:
            (prefix / program).parent.mkdir(exist_ok=True)
            shutil.copy(built / program, prefix / program)
        shutil.copy(built / "share/ninekey/en.pack", prefix / "share/ninekey")
        digest = hashlib.sha256(LIST).hexdigest()
        (prefix / "share/ninekey/languages.txt").write_text(f"en - English\npl {digest} Polish\n")
        self.write_model("pl", MODEL)
        self.env["DICPATH"] = str(self.directory)
        self.enterContext(mock.patch.object(harness, "NINEKEY", str(prefix / "bin/ninekey")))

        (self.directory / "pl").mkdir()
        self.write_file("pl/pl_50k.txt", LIST)
        handler = functools.partial(SilentRequestHandler, directory=self.directory)
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(server.shutdown)
        self.env["no_proxy"] = "127.0.0.1"
        self.add = ("lang", "add", "pl", "--mirror", f"http://127.0.0.1:{server.server_port}/")

    def write_model(self, code, model):
        directory = f"tree/share/ninekey/models/{code}"
        (self.directory / directory).mkdir(parents=True, exist_ok=True)
        self.write_file(f"{directory}/model.txt.xz", lzma.compress(model.encode(), preset=0))
        self.write_file(f"{directory}/credits.txt", "A test\n")

    def add_language(self, code, model, words):
        digest = hashlib.sha256(words.encode()).hexdigest()
        self.write_file("tree/share/ninekey/languages.txt", f"{code} {digest} Test\n")
        self.write_model(code, model)
        (self.directory / code).mkdir(exist_ok=True)
        self.write_file(f"{code}/{code}_50k.txt", words)
        self.get_output("lang", "add", code, *self.add[3:])


class LanguageDownloads(MirrorTest):
    def test_add_list_type_and_remove(self):
        self.assertRegex(self.get_output("lang", "list"), r"en .* installed\npl .* available\n")
        self.assertIn("without 3 entries", self.get_output(*self.add))
        self.assertRegex(self.get_output("lang", "list"), r"pl +Polish +installed")
        self.assertEqual(self.get_output("type", "--lang", "PL", "9652"), "Żółć\n")
        self.assertIn("CC BY-SA 4.0", self.get_output("pack", "info", "--lang", "pl"))
        self.env["LC_ALL"] = "pl_PL.UTF-8"
        self.assertEqual(self.get_output("words", "643").split()[0], "nie")
        self.get_output("lang", "remove", "pl")
        self.assertEqual(self.get_output("type", "--private", "4663"), "Good\n")
        self.assertIn("not installed", self.get_error("lang", "remove", "pl"))
        self.assertIn("cannot be removed", self.get_error("lang", "remove", "en"))

    def test_abbreviations_and_emoji_are_added(self):
        self.assertEqual(self.run_command(*self.add).stderr, "")
        self.assertEqual(self.get_output("words", "--lang", "pl", "671"), "np.\n")
        self.assertRegex(self.get_output("pack", "info", "--lang", "pl"), r"emoji: \d+,")
        self.env["XDG_DATA_DIRS"] = str(self.directory)
        self.assertIn("unicode-cldr-core", self.run_command(*self.add).stderr)

    def test_obscenities_are_only_matches(self):
        self.get_output(*self.add)
        reply = self.get_output("type", "--json", "--lang", "pl", input='{"keys": "587"}')
        self.assertIn("Kurs", reply)
        self.assertNotIn("Kurwa", reply)
        self.assertEqual(self.get_output("words", "--lang", "pl", "58792"), "kurwa\n")

    def test_obsolete_letters_are_replaced(self):
        self.add_language("ro", "ninekey model 1\nda 8\n", "şi 900\nsi 50\n")
        self.assertEqual(self.get_output("words", "--lang", "ro", "74"), "și\nsi\nşi\n")
        self.add_language("fa", "ninekey model 1\nبا 8\n", "يكِ 900\n")
        self.assertEqual(self.get_output("words", "--lang", "fa", "78"), "یک\n")

    def test_another_language_is_removed_from_the_list(self):
        packs = Path(os.environ["NINEKEY"]).parents[1] / "share/ninekey"
        shutil.copy(packs / "ru.pack", self.directory / "tree/share/ninekey")
        self.add_language("uk", "ninekey model 1\nщо 8\n", "що 900\nчто 800\nфунікулер 1\n")
        self.assertNotIn("что", self.run_command("words", "--lang", "uk", "765").stdout)
        self.assertEqual(self.get_output("words", "--lang", "uk", "765446436"), "фунікулер\n")

    def test_russian_words_are_removed_from_the_model(self):
        packs = Path(os.environ["NINEKEY"]).parents[1] / "share/ninekey"
        shutil.copy(packs / "ru.pack", self.directory / "tree/share/ninekey")
        self.add_language("uk", "ninekey model 1\nчто 147\nхто 72\nтебе 72\n", "що 900\n")
        self.assertEqual(self.get_output("words", "--lang", "uk", "765"), "хто\n")
        self.assertEqual(self.get_output("words", "--lang", "uk", "6323"), "тебе\n")

    def test_an_ordinary_word_overrides_an_offensive_plural(self):
        self.add_language("tr", "ninekey model 1\nbok 8\nboks 8\n", "bok 9\n")
        reply = self.get_output("type", "--json", "--lang", "tr", input='{"keys": "26"}')
        self.assertIn('"Boks"', reply)
        self.assertNotIn('"Bok"', reply)

    def test_listed_words_keep_their_apostrophe_or_hyphen(self):
        for code, word, keys, expected in (
            ("nl", "avonds", "286637017028663710", "Avonds 's avonds. "),
            ("pl", "nie", "24256129379662", "Biało-czerwona"),
        ):
            self.add_language(code, f"ninekey model 1\n{word} 8\n", f"{word} 9\n")
            self.assertEqual(self.get_output("type", "--lang", code, keys), expected + "\n")

    def test_offline_uses_no_list(self):
        (self.directory / "pl/pl_50k.txt").unlink()
        self.get_output(*self.add, "--offline", "-o", "p")
        self.assertIn("CC BY 4.0", self.get_output("pack", "info", "p"))
        self.assertEqual(self.get_output("type", "--pack", "p", "6430572569"), "Nie Kraków\n")
        self.assertRegex(self.get_output("lang", "list"), r"pl +Polish +available")

    def test_inflections_are_predicted(self):
        stems = ["".join(letters) + "ąż" for letters in itertools.product("bdgkm", "aeiou")]
        words = [stem + ending for stem in stems for ending in ("a", "ami")] + ["źółwa"]
        self.add_language("pl", MODEL, "".join(f"{word} 9\n" for word in words))
        self.assertIn("źółwami\n", self.get_output("words", "--lang", "pl", "9659264"))

    def test_the_system_dictionary_is_merged_unless_it_is_malformed(self):
        self.write_file("pl_PL.aff", "SET UTF-8\nSFX a Y 1\nSFX a a ami a\n")
        self.write_file("pl_PL.dic", "1\nżaba/a\n")
        self.get_output(*self.add)
        self.assertIn("żabami\n", self.get_output("words", "--lang", "pl", "922264"))
        self.assertIn("pl_PL.dic", self.get_output("pack", "info", "--lang", "pl"))
        self.write_file("pl_PL.aff", "SET UTF-8\nSFX\n")
        self.assertIn("pl_PL.aff:2:", self.run_command(*self.add).stderr)

    def test_a_truncated_model_is_an_error(self):
        path = self.directory / "tree/share/ninekey/models/pl/model.txt.xz"
        path.write_bytes(path.read_bytes()[:-9])
        self.assertIn("model.txt.xz: corrupt", self.get_error(*self.add))

    def test_a_failed_download_changes_nothing(self):
        self.get_output(*self.add)
        pack = self.directory / "data/ninekey/pl.pack"
        before = pack.read_bytes()
        for content in LIST[:-4], LIST.replace(b"Nie", b"Tie"), b"":
            self.write_file("pl/pl_50k.txt", content)
            self.assertIn("checksum", self.get_error(*self.add))
        (self.directory / "pl/pl_50k.txt").unlink()
        self.assertIn("404", self.get_error(*self.add))
        self.assertEqual(list(pack.parent.iterdir()), [pack])
        self.assertEqual(pack.read_bytes(), before)


class CommittedModels(CommandTest):
    def test_every_language_has_a_model(self):
        directory = Path(harness.NINEKEY).parents[1] / "share/ninekey"
        for line in self.get_output("lang", "list").splitlines():
            code = line.split()[0]
            if line.endswith("available") and (directory / f"layouts/{code}.txt").exists():
                path = directory / "models" / code.removesuffix("_br") / "model.txt.xz"
                with lzma.open(path) as model:
                    self.assertEqual(model.readline(), b"ninekey model 1\n", code)

    def test_a_committed_model_builds(self):
        self.env["DICPATH"] = ""
        self.get_output("lang", "add", "tok")
        self.assertEqual(self.get_output("type", "--lang", "tok", "640654607462"), "Mi olin sina\n")


class LanguageSelection(CommandTest):
    def test_the_default_follows_gettext(self):
        for variables, expected in (
            ({"LANG": "fr_FR.UTF-8"}, "fr"),
            ({"LANG": "fr_FR.UTF-8", "LC_MESSAGES": "es_MX"}, "es"),
            ({"LANG": "fr_FR.UTF-8", "LANGUAGE": ""}, "fr"),
            ({"LC_ALL": "fr_FR.UTF-8", "LANGUAGE": "xx::de_AT@euro:es"}, "de"),
            ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "xx"}, "en"),
            ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "C:de"}, "en"),
            ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C", "LANGUAGE": "de"}, "en"),
            ({"LANGUAGE": "de"}, "en"),
        ):
            self.env |= dict.fromkeys(["LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"], "") | variables
            self.assertIn(f"language: {expected}\n", self.get_output("pack", "info"), variables)

    def test_lang_add_is_suggested_only_for_available_languages(self):
        self.assertIn("`ninekey lang add pl`", self.get_error("words", "2", "--lang", "pl"))
        self.assertNotIn("lang add", self.get_error("words", "2", "--lang", "xx"))


class Layouts(CommandTest):
    def build_pack(self, language, words, *options):
        source = self.write_file("words", words)
        return self.run_command("pack", "build", "--lang", language, "--words", source, *options)

    def test_every_language_has_a_layout_that_round_trips(self):
        codes = [line.split()[0] for line in self.get_output("lang", "list").splitlines()]
        codes = [code for code in codes if code not in ("ja", "ko", "zh", "zh_tw")]
        self.assertGreaterEqual(len(codes), 69)
        for code in codes:
            self.build_pack(code, LETTERS, "-o", "first")
            layout = self.write_file("layout", self.get_output("pack", "layout", "first"))
            self.build_pack(code, LETTERS, "--layout", layout, "-o", "second")
            first, second = ((self.directory / name).read_bytes() for name in ("first", "second"))
            self.assertEqual(first, second, code)

    def test_case_rules(self):
        for code, word, keys, text in (
            ("tr", "ılık", "##4545", "ILIK"),
            ("tr", "iyi", "494", "İyi"),
            ("el", "σας", "72707271", "Σας σας."),
            ("nl", "ijs", "4570457", "IJs ijs"),
            ("id", "ijazah", "452924", "Ijazah"),
            ("el", "σας", "##727", "ΣΑΣ"),
            ("el", "άλφα", "##2582", "ΑΛΦΑ"),
            ("el", "άλφα", "2582", "Άλφα"),
            ("he", "לא", "53#0533", "לא יב"),
        ):
            self.build_pack(code, word)
            self.assertEqual(
                self.get_output("type", "--private", "--lang", code, keys), text + "\n"
            )

    def test_one_command_moves_a_letter(self):
        layout = self.get_output("pack", "layout").replace("pqrs", "prs").replace("\n9 w", "\n9 qw")
        saved = "\ufeff# mine\r\n\r\n" + layout.replace("\n", "\r\n").replace("abc", "A B C")
        self.run_command(
            "pack", "build", "--lang", "en", "--layout", self.write_file("mine", saved)
        )
        self.assertEqual(self.get_output("type", "--private", "983784660"), "Question \n")
        self.assertEqual(
            self.get_output("type", "--private", "7330968086667769"), "See you tomorrow\n"
        )
        self.get_output("lang", "remove", "en")
        self.assertEqual(self.get_output("type", "--private", "783784660"), "Question \n")

    def test_a_rebuild_in_place_drops_no_words(self):
        self.build_pack("xx", "café\ncake\n")
        layout = self.get_output("pack", "layout", "--lang", "xx").replace("é", "")
        rebuild = ("pack", "build", "--lang", "xx", "--layout", self.write_file("mine", layout))
        self.assertIn("-o", self.get_error(*rebuild))
        self.assertEqual(self.get_output("words", "2233", "--lang", "xx"), "café\n")

    def test_words_that_a_layout_cannot_type_are_reported(self):
        self.assertIn("2 entries", self.build_pack("pl", "tak\nда\nß\n", "-o", "p").stderr)

    def test_layout_errors_name_the_line(self):
        valid_layout = "1 .'\n2 abc\n3 def\n4 ghi\n5 jkl\n6 mno\n7 pqrs\n8 tuv\n9 wxyz\n"
        for text, message in (
            (valid_layout.replace("tuv", "tuva"), "mine:8:3: a is already on key 2"),
            (valid_layout.replace("5 jkl\n", ""), "key 5 has no letters"),
            (valid_layout + "2 é\n", "mine:10:1: there is already"),
            (valid_layout + "final sś\nkey 3\n", "mine:11:1: expected a key"),
            (valid_layout + "joiner a\n", "mine:10:8: the joiner"),
            (valid_layout + "elisions l\n", "mine:10:10: an elision"),
        ):
            options = ("--layout", self.write_file("mine", text), "-o", "p")
            self.assertIn(message, self.get_error("pack", "build", "--lang", "en", *options))


class Sources(CommandTest):
    def test_a_dictionary_ranks_new_forms_by_their_inflections(self):
        text = self.write_file("text", "we paint it\n" * 30 + "one odd bird sang a tune\n")
        forms = self.write_file("forms", "saint saints\npaint paints\nBird\n")
        sources = ("--text", text, "--dictionary", forms)
        self.get_output("pack", "build", "--lang", "en", *sources, "-o", "p")
        self.assertEqual(self.get_output("words", "724687", "--pack", "p"), "paints\nsaints\n")
        self.assertEqual(self.get_output("words", "2473", "--pack", "p"), "Bird\n")

    def test_a_final_mark_precedes_the_period_only_after_its_words(self):
        for code, text, keys, expected in (
            ("it", "un po' di pane.\n" * 3, "86076103407263107611", "Un po' di pane. Po'."),
            ("it", "un 'pane' di pane.\n", "72631", "Pane."),
            ("ar", "شكراً لك.\n", "485310881", "شكراً لك."),
            ("fa", "لطفاً بیا.\n", "8983102731", "لطفاً بیا."),
        ):
            source = self.write_file("text", text * 20)
            self.get_output("pack", "build", "--lang", code, "--text", source, "-o", "p")
            self.assertEqual(self.get_output("type", "--pack", "p", keys), expected + "\n")

    def test_the_pack_fills_but_does_not_exceed_max_size(self):
        self.get_output("pack", "build", "--lang", "en", "--max-size", "100KB", "-o", "p")
        self.assertIn((self.directory / "p").stat().st_size, range(95_000, 100_001))
        self.assertEqual(self.get_output("type", "--pack", "p", "7330968"), "See you\n")
        small = ("pack", "build", "--lang", "en", "--max-size", "1KB", "-o", "p")
        self.assertIn("needs at least", self.get_error(*small))


if __name__ == "__main__":
    unittest.main()
