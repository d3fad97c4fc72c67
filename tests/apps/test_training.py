"""Tests which words `ninekey pack train` selects from lists and text."""

import unittest

from harness import CommandTest


class TrainingTest(CommandTest):
    def train_model(self, *sources, options=(), language="en"):
        """Takes (option, content) pairs, and returns the lines of the model."""
        arguments = [
            f"{option}={self.write_file(f'source{index}', content)}"
            for index, (option, content) in enumerate(sources)
        ]
        output = self.get_output("pack", "train", "--lang", language, *arguments, *options)
        return output.splitlines()[1:]

    def train_words(self, *sources, **options):
        """Returns the cost and the status of each word."""
        rows = (line.split() for line in self.train_model(*sources, **options) if line[0] != "\t")
        return {word: (int(cost), *status) for word, cost, *status in rows}

    def find_hyphenated_words(self, text, **options):
        return {word for word in self.train_words(("--text", text), **options) if "-" in word[1:]}

    def test_hyphenated_words_keep_their_case(self):
        text = "The check-in of my mother-in-law.\nWell-known, an E-Mail.\n" * 2
        self.assertEqual(
            self.find_hyphenated_words(text), {"check-in", "mother-in-law", "well-known", "E-Mail"}
        )

    def test_hyphenated_word_has_only_a_unigram_from_its_count(self):
        source = "--text", "a check-in now\n" * 8 + "a drop-off now\n" * 2
        words = self.train_words(source)
        self.assertEqual(words["check-in"], words["check"])
        self.assertEqual(words["drop-off"][0] - words["check-in"][0], 16)
        lines = [line for line in self.train_model(source) if "\tcheck-in " in line]
        self.assertEqual([line.count("\t") for line in lines], [1])

    def test_dashes_do_not_form_words(self):
        text = "yes - no, yes -no, yes- no, yes--no, a 3-year-old, well-I think\n" * 2
        text += "well I think\n" * 100 + "only-once\n"
        self.assertEqual(self.find_hyphenated_words(text), set())

    def test_hyphenated_word_excludes_elisions(self):
        text = "qu'est-ce que, donne-m'en, là-bas\n" * 2
        self.assertEqual(self.find_hyphenated_words(text, language="fr"), {"est-ce", "là-bas"})

    def test_listed_hyphenated_word_needs_no_occurrences(self):
        self.assertIn("check-in", self.train_words(("--words", "check-in\n"), ("--text", "hi\n")))

    def test_hyphenated_word_with_an_offensive_part_is_offensive(self):
        words = self.train_words(("--text", "a darn-good day\n" * 2), ("--offensive", "darn\n"))
        self.assertEqual(words["darn-good"][1], "offensive")

    def test_context_text_adds_ngrams_but_no_words_or_case(self):
        sources = ("--text", "red\ncar\n" * 4), ("--context-text", "red Car hda\n" * 8)
        self.assertEqual(set(self.train_words(*sources)), {"red", "car"})
        self.assertTrue(any(line.startswith("\t\tcar ") for line in self.train_model(*sources)))

    def test_context_text_does_not_promote_listed_jargon(self):
        words = self.train_words(
            ("--words", "kernel\nkennel\n"),
            ("--text", "hi\n"),
            ("--context-text", "kernel\n" * 50),
        )
        self.assertEqual(words["kernel"], words["kennel"])

    def test_min_sources_exempts_names_and_frequent_words(self):
        words = self.train_words(
            ("--text", "shared single Name\n" + "frequent\n" * 20),
            ("--text", "shared\n"),
            options=["--min-sources", "2"],
        )
        self.assertEqual(set(words), {"shared", "Name", "frequent"})

    def test_drop_typos_keeps_deliberate_spellings(self):
        frequent = "thanks don't done\n" * 50
        typos = {"thnaks", "thaks", "thannks", "thsnks", "do'nt"}
        valid = {"tanks", "dont", "Thaniks", "thanksy", "dne"}
        text = frequent + " ".join(["a", *typos, *valid])
        sources = ("--words", "tanks\ndon't\n"), ("--text", text)
        self.assertLessEqual(typos | valid, set(self.train_words(*sources)))
        words = self.train_words(*sources, options=["--drop-typos"])
        self.assertEqual(set(words) & (typos | valid), valid)

    def test_extra_words_do_not_make_other_words_doubtful(self):
        for option, status in ("--words", ("doubtful",)), ("--extra-words", ()):
            words = self.train_words((option, "lol\n"), ("--text", "hello\n"))
            self.assertIn("lol", words)
            self.assertEqual(words["hello"][1:], status)


if __name__ == "__main__":
    unittest.main()
