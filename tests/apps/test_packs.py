import os
import subprocess
import unittest

from harness import NINEKEY, CommandTest

BUILD = ["pack", "build", "--lang", "xx", "-o", "pack"]


class Packs(CommandTest):
    def rank_words(self, word_list, keys="4663"):
        self.get_output(*BUILD, "--words", self.write_file("list", word_list))
        return self.get_output("words", keys, "--pack", "pack").split()

    def test_reads_common_list_formats(self):
        for word_list in (
            "good 1000\nhome 1001\nhood 2\n",
            "\ufeffgood\t254\r\n\r\nhood\r\nhome\t255",
            'My words\n\nWord,Count\n"good",5\n,\nhome,7\nhood,0\n',
            "word;count;\nhome;0.7;\ngood;0.2;\nhood;0.1;\n",
            "      2 good\n      1 hood\n     30 home\n",
        ):
            self.assertEqual(self.rank_words(word_list), ["home", "good", "hood"], word_list)
        self.assertEqual(self.rank_words("good\nice cream\nhome 5\n"), ["home", "good"])
        self.assertEqual(self.rank_words("word,count,kind\ngood,1,a\nhome,5,b\n"), ["home", "good"])
        self.assertEqual(self.rank_words("home\nGood\ngood\n"), ["Good", "good", "home"])

    def test_ranks_determine_the_order(self):
        # Adjacent ranks this high have the same cost, so the order comes from their counts.
        for word_list in (
            "word,rank\ngood,5001\nhome,5000\nhood,5002\n", "1. home\n2. good\n3. hood\n",
        ):
            self.assertEqual(self.rank_words(word_list), ["home", "good", "hood"], word_list)

    def test_user_import_reads_the_same_lists(self):
        word_list = "#mine\nrank,word,count\n1,zibby,5\n2,zorb,2\n,Total,7\n"
        self.get_output("user", "import", self.write_file("list", word_list))
        added = [line for line in self.get_output("user", "export").splitlines() if "added" in line]
        self.assertCountEqual([line.split()[-1] for line in added], ["zibby", "zorb"])

    def test_other_scripts_and_decomposed_accents(self):
        self.assertEqual(self.rank_words("да 2\nёж 1\nеж 3\n", "33"), ["еж", "ёж"])
        self.assertEqual(self.rank_words("e\u0301te\u0301\n", "383"), ["été"])

    def test_reports_the_count_of_skipped_entries(self):
        done = self.run_command(*BUILD, "--words", self.write_file("list", "good\nice cream\nмы\n"))
        self.assertIn("skipped 2 entries", done.stderr)

    def test_output_follows_a_symlink(self):
        (self.directory / "link").symlink_to(self.write_file("real", "old"))
        words = self.write_file("list", "good\n")
        self.get_output("pack", "build", "--lang", "en", "--words", words, "-o", "link")
        self.assertTrue((self.directory / "link").is_symlink())
        self.assertEqual(self.get_output("words", "--pack", "real", "4663"), "good\n")

    def test_a_malformed_list_keeps_the_old_pack(self):
        self.rank_words("good\n")
        for word_list, cause in (
            ("good 5\nhome\t1,00,0\n", "list:2:6: the count"),
            ("good\tn/a\nhome\t3\n", "list:1:6: the count"),
            ("good -5\n", "list:1:6: the count"),
            (b"good\ncaf\xe9\n", "list:2:4: these bytes are not UTF-8"),
            ("", "no words"),
        ):
            self.assertIn(
                cause, self.get_error(*BUILD, "--words", self.write_file("list", word_list))
            )
        self.assertEqual(self.get_output("words", "4663", "--pack", "pack"), "good\n")

    def test_text_and_its_model_build_the_same_pack(self):
        self.write_file("text", "We go home to Ida.\nIt is good.\n" * 3)
        self.write_file("model", self.get_output("pack", "train", "--text", "text"))
        packs = set()
        for source in ["--text", "text"], ["--model", "model"]:
            self.get_output(*BUILD, *source)
            packs.add((self.directory / "pack").read_bytes())
        self.assertEqual(len(packs), 1)
        typed = self.get_output("type", "--pack", "pack", "4604663047046630432")
        self.assertEqual(typed, "Go home is good Ida\n")

    def test_model_errors_name_the_value_and_the_limit(self):
        for body, cause in (
            ("good 912\n", "model:2:6: cost '912' is not an integer in 0..255"),
            ("good 1\n\tgood 1 200\n", "back-off '200' is not an integer in -128..127"),
            ("good 1\n\t\tgood 1\n", "indented by 2 tabs; the limit here is 1"),
            ("good 1\n\tgood 1\n", "0 unigrams for '<start>', expected 1"),
        ):
            model = self.write_file("model", "ninekey model 1\n" + body)
            self.assertIn(cause, self.get_error(*BUILD, "--model", model))

    def test_tokens_prints_the_tokenizer_output(self):
        text = "L’homme a 2 cafe\u0301s, да ~\n\nvoir https://example.org/a aujourd'hui!\n"
        self.assertEqual(
            self.get_output("pack", "tokens", "--lang", "fr", "-", input=text),
            "L' homme a <number> cafés , <unknown> <symbol>\nvoir <symbol> aujourd'hui !\n",
        )
        derived = self.get_output("pack", "tokens", self.write_file("text", "Да, это ok\n"))
        self.assertEqual(derived, "Да , это <unknown>\n")

    def test_offensive_words_are_not_completed(self):
        self.write_file("list", "darn\ndarns\ndark\n")
        self.get_output(*BUILD, "--words", "list", "--offensive", self.write_file("bad", "darn\n"))
        reply = self.get_output("type", "--json", "--pack", "pack", input='{"keys": "327"}')
        self.assertIn("Dark", reply)
        self.assertNotIn("Darn", reply)

    def test_info_and_verify(self):
        self.assertIn("tatoeba.org", self.get_output("pack", "info"))
        self.rank_words("good\nhome\n")
        self.assertIn("words: 2,", self.get_output("pack", "info", "pack"))
        self.assertEqual(self.get_output("pack", "verify", "pack"), "ok\n")
        valid = (self.directory / "pack").read_bytes()
        for content, cause in (
            (valid[:-1], "truncated"),
            (valid[:-9] + b"x" + valid[-8:], "corrupt"),
            (valid[:8] + b"\x04" + valid[9:], "newer"),
            (b"", "not a Ninekey"),
        ):
            self.write_file("bad", content)
            self.assertIn(cause, self.get_error("pack", "verify", "bad"))
            self.assertIn(cause, self.get_error("type", "2", "--pack", "bad"))
        for content, cause in (valid[:-1], "truncated"), (valid + b"x", "corrupt"):
            self.assertIn(
                cause, self.get_error("words", "2", "--pack", self.write_file("bad", content))
            )

    def test_a_pack_is_read_from_a_pipe(self):
        self.rank_words("good\n")
        with subprocess.Popen(["cat", "pack"], stdout=subprocess.PIPE, **self.popen_options) as cat:
            words = self.get_output("words", "4663", "--pack", "-", stdin=cat.stdout)
        self.assertEqual(words, "good\n")

    def test_overwriting_a_pack_does_not_affect_a_running_process(self):
        self.rank_words("home\nhood\n")
        other = (self.directory / "pack").read_bytes()
        self.rank_words("good\n")
        with subprocess.Popen(
            [NINEKEY, "type", "--json", "--private", "--pack", "pack"], stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, text=True, **self.popen_options,
        ) as process:
            def type_word():
                print('{"cancel": true}\n{"keys": "4663"}', file=process.stdin, flush=True)
                return [process.stdout.readline() for _ in range(2)]

            expected = type_word()
            self.assertIn("Good", expected[1])
            self.write_file("pack", other)
            self.assertEqual(type_word(), expected)
            os.truncate(self.directory / "pack", 0)
            self.assertEqual(type_word(), expected)
        self.assertEqual(process.returncode, 0)


class LanguageData(CommandTest):
    def build_english(self, *options):
        self.get_output("pack", "build", "--lang", "en", "-o", "pack", *options)
        return self.get_output("pack", "info", "pack")

    def list_words(self, keys):
        return self.get_output("words", keys, "--pack", "pack").split()

    def install_unicode_data(self, annotations):
        self.env["XDG_DATA_DIRS"] = f"/nonexistent:{self.directory}"
        for directory in "emoji", "cldr/common/annotations":
            (self.directory / "unicode" / directory).mkdir(parents=True)
        self.write_file(
            "unicode/emoji/emoji-test.txt",
            "# group: Food\n1F355 ; fully-qualified # 🍕 E0.6 pizza\n"
            "2764 ; unqualified # ❤ E0.6 heart\n",
        )
        self.write_file("unicode/cldr/common/annotations/en.xml", annotations)

    def test_emoji_need_unicode_data(self):
        words = self.write_file("list", "pizza\n")
        self.env["XDG_DATA_DIRS"] = str(self.directory)
        info = self.build_english("--words", words)
        self.assertIn("emoji: none", info)
        self.assertNotIn("Unicode", info)
        self.install_unicode_data("<ldml/>")
        info = self.build_english("--words", words)
        self.assertIn("emoji: 1,", info)
        self.assertIn("Unicode License", info)

    def test_malformed_annotations_are_reported(self):
        self.install_unicode_data("<ldml>\n<annotations></ldml>")
        words = self.write_file("list", "pizza\n")
        error = self.get_error("pack", "build", "--lang", "en", "--words", words)
        self.assertRegex(error, r"en.xml:2:\d+: malformed XML")

    def test_a_rebuild_keeps_emoji_unless_the_size_limit_is_small(self):
        self.env["XDG_DATA_DIRS"] = str(self.directory)
        info = self.build_english("--max-size", "1MB")
        self.assertRegex(info, r"emoji: \d{4},")
        self.assertEqual(info.count("Unicode License"), 1)
        info = self.build_english("--max-size", "200KB")
        self.assertIn("emoji: none", info)
        self.assertNotIn("Unicode License", info)
        self.assertIn(b"st nd rd th", (self.directory / "pack").read_bytes())
        self.assertEqual(self.list_words("3141"), ["e.g."])

    def test_only_text_with_the_shipped_layout_gains_abbreviations(self):
        source = self.write_file("source", "good\nhome\n")
        layout = self.write_file("layout", self.get_output("pack", "layout"))
        for options, expected in (
            (["--text", source], True),
            (["--text", source, "--layout", layout], False),
            (["--words", source], False),
        ):
            self.assertEqual("words: 2," not in self.build_english(*options), expected, options)

    def test_an_abbreviation_of_the_model_is_not_added_again(self):
        words = self.write_file("list", "E.g.\n")
        self.build_english("--text", self.write_file("text", "good\n"), "--words", words)
        self.assertEqual(len(self.list_words("3141")), 1)

    def test_bundled_packs_have_abbreviations(self):
        for language, keys, expected in (
            ("en", "7161", "p.m."), ("de", "9121", "z.B."), ("es", "71351", "p.ej."),
            ("fr", "3681", "env."), ("ru", "6131", "т.е."),
        ):
            self.assertIn(expected, self.get_output("words", keys, "--lang", language).split())


if __name__ == "__main__":
    unittest.main()
