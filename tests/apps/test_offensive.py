"""No pack suggests an obscenity of any language, and each still suggests its ordinary words."""

import json
import unicodedata
import unittest

from harness import CommandTest

KEYS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "22233344455566677778889999")


def get_keys(word):
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode().translate(KEYS)


class OffensiveWords(CommandTest):
    def find_kinds(self, word, *options, context=""):
        """Returns the kinds of candidate that `word` is, as it is typed and after a typo."""
        keys = get_keys(word)
        requests = []
        for typed in [keys[:length] for length in range(len(keys) + 1)] + [keys + keys[-1]]:
            requests += [{"cancel": True}, {"reset": True}, {"insert": context}, {"keys": typed}]
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        replies = self.get_output("type", "--json", "--private", *options, input=lines).splitlines()
        return {
            candidate["kind"]
            for reply in replies for candidate in json.loads(reply)["candidates"]
            if candidate["text"].lower() == word
        }

    def build_pack(self, language, words):
        self.write_file("list", "\n".join(words))
        self.get_output("pack", "build", "--lang", language, "--words", "list", "-o", language)
        return "--pack", language

    def test_loanwords_of_shipped_packs_are_only_matches(self):
        for languages in "de", "es", "fr", "de,en", "en,de":
            self.assertEqual(self.find_kinds("bitch", "--lang", languages), {"match"}, languages)
            for word in "bastard", "whore", "shit":
                self.assertLessEqual(self.find_kinds(word, "--lang", languages), {"match"}, word)

    def test_built_packs_mark_every_language(self):
        words = ["kurwa", "cazzo", "motherfuckers", "enculé", "mierda", "fotze"]
        options = self.build_pack("xx", [*words, "assess", "peacock"])
        for word in words:
            self.assertEqual(self.find_kinds(word, *options), {"match"}, word)
        for word in "assess", "peacock":
            self.assertIn("completion", self.find_kinds(word, *options), word)

    def test_ordinary_words_are_suggested_in_their_own_language(self):
        for word, ordinary_in, offensive_in in (
            ("con", "es", "fr"), ("bite", "en", "fr"), ("dick", "de_at", "nl"),
            ("slut", "sv", "it"), ("puta", "hr", "pt_br"),
        ):
            options = self.build_pack(ordinary_in, [word])
            self.assertIn("completion", self.find_kinds(word, *options))
            options = self.build_pack(offensive_in, [word])
            self.assertEqual(self.find_kinds(word, *options), {"match"})

    def test_the_active_language_decides_a_collision(self):
        options = self.build_pack("en", ["dick", "you", "are"])
        options += self.build_pack("de", ["dick", "du", "bist"])
        self.assertEqual(self.find_kinds("dick", *options, context="you are "), {"match"})
        self.assertIn("completion", self.find_kinds("dick", *options, context="du bist "))

    def test_obscenities_are_not_guessed(self):
        options = self.build_pack("en", ["shiny", "shift", "shirt", "mishit", "hit", "shi"])
        self.assertEqual(self.find_kinds("shit", *options), set())
        self.assertEqual(self.find_kinds("shiv", *options), {"guess"})

    def test_listed_words_extend_to_compounds_unless_common_words_contain_them(self):
        self.write_file("list", "darn 9\ngoshdarned 0\nheck 9\ncheck 9\nheckle 9\nhecked 0\n")
        self.write_file("offensive", "darn\nheck\n")
        model = self.get_output("pack", "train", "--words", "list", "--offensive", "offensive")
        marked = {line.split()[0] for line in model.splitlines() if line.endswith(" offensive")}
        self.assertEqual(marked, {"darn", "goshdarned", "heck", "hecked"})


if __name__ == "__main__":
    unittest.main()
