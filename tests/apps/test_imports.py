"""Other keyboards' word lists, Hunspell dictionaries and ARPA models."""

import unittest

from harness import CommandTest

COMBINED = """dictionary=main:en_us,locale=en_US,description=English (US),date=1414726273,version=54
 word=home,f=150,flags=,originalFreq=150
  bigram=town,f=3
 word=good,f=180,flags=,originalFreq=180
 word=hoof,f=200,flags=,originalFreq=200,possibly_offensive=true
 word=gome,f=100,not_a_word=true
  shortcut=gnome,f=whitelist
"""
AFFIXES = """SET ISO8859-2
NEEDAFFIX !
FORBIDDENWORD *
PFX n Y 1
PFX n 0 nie .
SFX a Y 2
SFX a a ę/b [^k]a
SFX a ka ce ka
SFX b N 1
SFX b 0 ż .
"""
STEMS = "4\nwoda/an\nręka/a!\nzło/*\nŁódź po:noun\n"
ARPA = """\\data\\
ngram 1=6
ngram 2=3

\\1-grams:
-99\t<s>\t-0.3
-1\t</s>
-2\t<unk>
-0.5\tgood\t-0.3
-1.2\thome
-1\tgo\t-0.9

\\2-grams:
-0.5\t<s> go
-0.1\tgo home
-0.2\tgood </s>

\\end\\
"""
BUILD = ("pack", "build", "-o", "p", "--lang")


class Imports(CommandTest):
    def list_words(self, keys):
        return self.get_output("words", "--pack", "p", keys).split()

    def test_a_combined_list_has_ranks_and_offensive_words(self):
        self.get_output(*BUILD, "en", "--words", self.write_file("en.combined", COMBINED))
        self.assertEqual(self.list_words("4663"), ["hoof", "good", "home"])
        reply = self.get_output("type", "--json", "--pack", "p", input='{"keys": "46"}')
        self.assertIn("Good", reply)
        self.assertNotIn("Hoof", reply)
        self.get_output("user", "import", "en.combined")
        self.assertEqual(self.get_output("user", "export").count("added"), 3)
        self.write_file("en.combined", COMBINED.replace("f=180", "f=high"))
        self.assertIn("en.combined:4:", self.get_error(*BUILD, "en", "--words", "en.combined"))

    def test_a_traditional_t9_export_keeps_the_words_of_every_language(self):
        # The numbers are en-US, ru-RU and el-GR.
        export = self.write_file("export.csv", "Zibby\t644549\nзюзябра\t707250\nζουζού\t597381\n")
        self.assertEqual(self.run_command("user", "import", export).stderr, "")
        self.assertIn("added ζουζού", self.get_output("user", "export"))
        self.assertEqual(self.get_output("type", "--lang", "ru", "3939262"), "Зюзябра\n")

    def test_a_hunspell_dictionary_is_expanded(self):
        self.write_file("pl.aff", AFFIXES.encode("iso8859-2"))
        self.write_file("pl.dic", STEMS.encode("iso8859-2"))
        build = (*BUILD, "pl", "--words", self.write_file("words", "tak\n"), "--dictionary")
        self.get_output(*build, "pl.dic")
        for keys, expected in (
            ("9632", ["woda"]), ("9633", ["wodę"]), ("96339", ["wodęż"]), ("6439633", ["niewodę"]),
            ("7323", ["ręce"]), ("5639", ["Łódź"]),
            # An incomplete stem, an unmet condition, a forbidden word, and no cross product.
            ("7352", []), ("7353", []), ("956", []), ("64396339", []),
        ):
            self.assertEqual(self.list_words(keys), expected, keys)
        for affixes, stems, message in (
            ("SET UTF-8\nSFX a\n", STEMS, "pl.aff:2:"),
            ("SET UTF-8\rSFX a Y 0\r", STEMS, "pl.aff:1:10: a carriage return"),
            ("SET Latin-99\n", STEMS, "pl.aff: cannot convert from 'Latin-99'"),
            ("SET UTF-8\n", "", "pl.dic:1: the dictionary has no words"),
        ):
            self.write_file("pl.aff", affixes)
            self.assertIn(message, self.get_error(*build, self.write_file("pl.dic", stems)))

    def test_hunspell_flag_formats(self):
        for header, flag, flags in (
            ("FLAG long", "Ab", "ZzAb"),
            ("FLAG num", "12", "1,12"),
            ("FLAG UTF-8", "é", "èé"),
            ("AF 2\nAF X\nAF XS", "S", "2"),
        ):
            self.write_file("en.aff", f"SET UTF-8\n{header}\nSFX {flag} Y 1\nSFX {flag} 0 s .\n")
            self.write_file("en.dic", f"2\ncat/{flags}\ndog\n")
            self.get_output(*BUILD, "en", "--words", "en.dic", "--dictionary", "en.dic")
            self.assertEqual([self.list_words("2287"), self.list_words("3647")], [["cats"], []])

    def test_an_arpa_model_ranks_by_context(self):
        for model in ARPA, ARPA.replace("go", "GO").replace("od", "OD").replace("home", "HOME"):
            self.get_output(*BUILD, "en", "--model", self.write_file("lm", model))
            typed = self.get_output("type", "--private", "--pack", "p", "466304604663")
            self.assertEqual(typed, "Good go home\n")

    def test_arpa_errors_name_the_line(self):
        for model, message in (
            (ARPA.removesuffix("\\end\\\n"), "truncated"),
            (ARPA.replace("-1.2\thome\n", ""), "lm:12:1: there are 5 1-grams"),
            (ARPA.replace("go home", "go away"), "lm:15:9: the word 'away' has no unigram"),
            (ARPA.replace("-1.2", "-1,2"), "lm:10:1: the log probability '-1,2'"),
        ):
            source = self.write_file("lm", model)
            self.assertIn(message, self.get_error(*BUILD, "en", "--model", source))


if __name__ == "__main__":
    unittest.main()
