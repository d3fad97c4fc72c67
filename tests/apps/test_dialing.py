"""Searching contacts in every script, and adding, editing and removing them one at a time."""

import json
import shutil
import sqlite3
import unittest
from contextlib import closing
from pathlib import Path

from harness import CommandTest

KEY_BY_LETTER = str.maketrans("abcdefghijklmnopqrstuvwxyz ", "222333444555666777788899990")


def encode_keys(text):
    return text.translate(KEY_BY_LETTER)


class DialingTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.store_directory = self.directory / "data/ninekey"

    def run_contacts(self, *args):
        return self.get_output("contacts", *args)

    def find_results(self, *args):
        return json.loads(self.run_contacts("find", *args, "--json"))

    def find_names(self, *args):
        return [result["name"] for result in self.find_results(*args)]

    def import_names(self, names):
        lines = "".join(f"{name}::{5_000_000 + index}\n" for index, name in enumerate(names))
        self.run_contacts("import", self.write_file("in", lines), "--region", "US")

    def assert_matches(self, queries_by_name):
        self.import_names(queries_by_name)
        for name, queries in queries_by_name.items():
            for query in queries:
                with self.subTest(name=name, query=query):
                    self.assertIn(name, self.find_names(encode_keys(query)))


class Names(DialingTest):
    def test_romanization(self):
        self.assert_matches({
            "박지영": ["park", "bagjiyeong", "bak", "jiyoung", "park ji young"],
            "이철수": ["lee", "cheolsu", "chulsoo"],
            "さとう ゆうこ": ["satou", "sato yuko", "yuuko"],
            "ﾊｯﾄﾘ": ["hattori"],
            "ジョーンズ": ["jonzu"],
            "दीपक शर्मा": ["dipaka", "deepak sharma", "sarma"],
            "कृष्ण सिंह": ["krishn", "singh"],
            "ਸਿੰਘ": ["singh"],
            "রহমান": ["rahaman"],
            "முருகன்": ["murukan"],
            "മോഹൻ": ["mohan"],
            "రమేష్": ["ramesh"],
            "ಸುರೇಶ್": ["suresh"],
            "પટેલ": ["patel"],
            "ମହାନ୍ତି": ["mahanti"],
            "සුනිල්": ["sunil"],
            "สมชาย ใจดี": ["smchay", "somchai"],
            "Արամ Խաչատրյան": ["aram", "xacatryan", "khachatryan"],
            "გიორგი ბერიძე": ["giorgi beridze"],
            "单于明": ["chanyuming"],
            "小美 朴": ["piao", "pu"],
            "覃乐": ["qinle", "tanle"],
            "山田はな子": ["shantianhanazi"],
        })

    def test_common_spellings_of_indic_names(self):
        self.assert_matches({
            "முருகன் செல்வம்": ["murugan selvam"],
            "கார்த்திக் ஆனந்த்": ["karthik anand"],
            "கணேஷ்": ["ganesh"],
            "சிவகுமார்": ["sivakumar"],
            "ਗੁਰਪ੍ਰੀਤ ਗਿੱਲ": ["gurpreet gill", "gurprit"],
            "ਜਸਵਿੰਦਰ": ["jaswinder"],
            "अमरजीत तिवारी": ["amarjeet tiwari", "amarjit"],
            "लक्ष्मी": ["lakshmi", "laxmi"],
            "कृष्ण": ["krishna"],
            "प्रीती चौधरी": ["preeti", "chaudhary", "choudhari"],
            "সৌরভ বিশ্বাস": ["sourav biswas"],
            "ശ്രീജിത്ത്": ["sreejith"],
            "శ్రీనివాస్ రెడ్డి": ["srinivas reddy"],
        })

    def test_native_keys(self):
        self.assert_matches({
            "이민아": ["000", "222", "020", "202"],
            "한글": ["84", "881254355"],
            "ガッコウ": ["2421"],
            "ﾔﾏﾀﾞ ﾀﾛｳ": ["874", "8740491"],
            "わたなべ": ["0456"],
            "สมชาย": ["76396"],
            "राहुल शर्मा": ["72485", "77162"],
        })

    def test_camel_case_and_separators(self):
        self.assert_matches({
            "NYCTaxi": ["nt", "taxi"],
            "Ronald McDonald": ["rd", "rm", "cdon"],
            "Mary-Jane O'Neil": ["mary jane o neil", "mary1jane", "m j"],
        })
        for query in "mcdonald", "mary jane o neil", "mary1jane o1neil":
            self.assertEqual(self.find_results(encode_keys(query))[0]["kind"], "whole", query)

    def test_highlights_cover_the_source_characters(self):
        self.import_names(["김민수", "Al राहुल"])
        self.assertEqual(self.run_contacts("find", encode_keys("min")), "김[민]수\t5000000\n")
        self.assertEqual(self.find_results(encode_keys("rahula"))[0]["ranges"], [[3, 8]])

    def test_phonetic_names_outrank_guessed_readings(self):
        self.run_contacts("add", "林", "111", "--phonetic", "はやし")
        self.run_contacts("add", "琳", "222")
        self.run_contacts("add", "凛", "333", "--phonetic", "Lin")
        self.assertEqual(self.find_names(encode_keys("lin")), ["凛", "琳", "林"])
        self.assertEqual(self.find_results(encode_keys("lin"))[0]["field"], "phonetic")

    def test_service_codes_match_no_contact(self):
        self.run_contacts("add", "Al", "100", "*100#")
        for code in "*100#", "#100", "＊100＃", "*":
            self.assertEqual(self.find_names(code), [])

    def test_letters_in_a_number_are_keys_or_a_comment(self):
        self.run_contacts("add", "Al", "202 555 0110 (office 2)", "--region", "US")
        self.run_contacts("add", "Bo", "1-800-FLOWERS", "--region", "US")
        self.assertEqual(self.find_names("+12025550110"), ["Al"])
        self.assertEqual(self.find_names("+18003569377"), ["Bo"])

    def test_local_mobile_form(self):
        self.run_contacts("add", "Ana", "+54 9 351 234-5678", "--region", "AR")
        self.assertEqual(self.find_results("152345")[0]["kind"], "number-start")


class Migration(DialingTest):
    def setUp(self):
        super().setUp()
        self.store_directory.mkdir(parents=True)
        fixture = Path(__file__).parents[1] / "fixtures/store-1-scripts.db"
        shutil.copyfile(fixture, self.store_directory / "user.db")

    def test_stored_contacts_gain_readings_once(self):
        before = self.run_contacts("list", "--json")
        for query, name in ("kim", "김민수"), ("piao", "朴小美"), ("sharma", "राहुल शर्मा"):
            self.assertEqual(self.find_names(encode_keys(query)), [name])
        self.assertEqual(self.run_contacts("list", "--json"), before)
        self.assertEqual(self.find_names(), ["朴小美"])
        migrated = (self.store_directory / "user.db").read_bytes()
        self.find_names("2")
        self.assertEqual((self.store_directory / "user.db").read_bytes(), migrated)

    def test_a_store_that_cannot_be_migrated_is_searched(self):
        with closing(sqlite3.connect(self.store_directory / "user.db")) as database:
            database.execute("CREATE TRIGGER read_only BEFORE INSERT ON contacts "
                             "BEGIN SELECT raise(ABORT, 'read-only'); END")
        self.assertEqual(self.find_names(encode_keys("kim")), [])
        self.assertEqual(self.find_names("408"), ["김민수"])
        self.assertEqual(self.find_names(encode_keys("puxiao")), ["朴小美"])


class Results(DialingTest):
    def test_an_empty_query_lists_favorites_and_then_calls(self):
        self.assertEqual(self.find_names(), [])
        self.import_names(["Al", "Bo", "Cy", "Di"])
        for number in "5000001", "5000002", "5000002":
            self.run_contacts("called", number)
        self.run_contacts("star", "Di")
        for index_state in "overlay", "rebuilt index":
            self.assertEqual(self.find_names(), ["Di", "Cy", "Bo"])
            self.assertEqual(self.find_names("", "--offset", "1", "--limit", "1"), ["Cy"])
            self.run_contacts("edit", "5000000", "--nickname", index_state)
        self.run_contacts("unstar", "Di")
        self.assertEqual(self.find_names(), ["Cy", "Bo"])

    def test_numbers_are_listed_by_their_calls(self):
        self.run_contacts("add", "Dad", "cell=202 555 0100", "work=202 555 0177", "--region", "US")
        self.run_contacts("called", "+12025550177")
        [result] = self.find_results("323")
        self.assertEqual(result["number"], "202 555 0177")
        self.assertEqual(result["numbers"], ["202 555 0177", "202 555 0100"])
        self.assertEqual(result["labels"], ["work", "cell"])
        self.assertEqual(self.run_contacts("find", "0100"),
                         "Dad\t202 555 [0100]\tcell\t202 555 0177\twork\n")


class Editing(DialingTest):
    def test_extensions_are_distinct_numbers(self):
        numbers = ["2025550100,11", "2025550100,12"]
        self.run_contacts("add", "Al", *numbers, "2025550100", "--region", "US")
        self.assertEqual(self.find_results("25")[0]["numbers"], [*numbers, "2025550100"])
        self.run_contacts("edit", "Al", "--remove-number", "2025550100")
        self.assertEqual(self.find_results("25")[0]["numbers"], numbers)

    def test_a_name_matches_in_any_case_unless_that_is_ambiguous(self):
        self.import_names(["Ann Lee", "Éva", "Νικος", "Bo", "BO"])
        for name in "ann lee", "éVA", "ΝΙΚΟΣ", "BO":
            self.run_contacts("star", name)
        self.assertCountEqual(self.find_names(), ["Ann Lee", "Éva", "Νικος", "BO"])
        self.assertIn("--id", self.get_error("contacts", "remove", "bo"))

    def test_renaming_keeps_another_full_name(self):
        card = "BEGIN:VCARD\nVERSION:3.0\nFN:Mum\nN:Lee;Ann\nTEL:2025550100\nEND:VCARD\n"
        self.run_contacts("import", self.write_file("in", card), "--region", "US")
        self.run_contacts("edit", "Mum", "--name", "Mom")
        self.assertEqual(self.find_names(encode_keys("ann lee")), ["Mom"])

    def test_an_edit_keeps_the_id_star_and_calls(self):
        contact_id = int(self.run_contacts("add", "Al", "111", "222", "333", "--company", "Acme"))
        self.run_contacts("star", "Al")
        self.run_contacts("called", "333")
        self.run_contacts("edit", "Al", "--name", "김민수", "--company", "", "--remove-number", "111",
                          "--add-number", "home=333", "--add-number", "444,5")
        self.assertEqual(self.find_results(), [{
            "id": contact_id, "name": "김민수", "favourite": True, "number": "333",
            "numbers": ["333", "222", "444,5"], "labels": ["home", "", ""]}])
        self.assertEqual(self.find_names(encode_keys("kim")), ["김민수"])
        self.assertEqual(self.find_names(encode_keys("acme")), [])

    def test_a_foreign_number_is_dialed_from_the_stored_region(self):
        self.import_names(["Al"])
        self.run_contacts("add", "Zoya", "020 7946 0018", "--region", "gb")
        self.assertEqual(self.find_names("0114420"), ["Zoya"])

    def test_invalid_input_changes_nothing(self):
        self.import_names(["Al", "Bo"])
        self.run_contacts("add", "Bo")
        before = self.run_contacts("list", "--json")
        for message, *args in (
            ("no digits", "add", "Cy", "Doe"),
            ("control character", "add", "Cy\x1b", "111"),
            ("1,000 bytes", "add", "a" * 1001),
            ("a name or a number", "add", " "),
            ("country code", "add", "Cy", "111", "--region", "XX"),
            ("does not have", "edit", "Al", "--name", "Cy", "--remove-number", "999"),
            ("no contact", "edit", "Cy", "--name", "Di"),
            ("no contact", "edit", "--id", "99", "--name", "Di"),
            ("--id", "edit", "Bo", "--name", "Di"),
            ("--id", "star", "Bo"),
        ):
            self.assertIn(message, self.get_error("contacts", *args))
        self.get_error("contacts", "edit", "Al", status=2)
        self.assertEqual(self.run_contacts("list", "--json"), before)

    def read_files(self):
        return b"".join(path.read_bytes() for path in self.store_directory.iterdir())

    def check_erasure(self, other_count):
        # The index has one byte for each key.
        secrets = [b"Zbyszko", bytes(map(int, encode_keys("byszko"))),
                   b"7391826450", bytes(map(int, "7391826450")),
                   b"8462950371", bytes(map(int, "8462950371")),
                   b"Quixotl", bytes(map(int, encode_keys("uixotl")))]
        names = [f"Zb{index}" for index in range(other_count)]
        lines = "".join(f"{name}::739182\n" for name in names)
        lines += "Zbyszko::7391826450\nYve::8462950371\n"
        self.run_contacts("import", self.write_file("in", lines), "--region", "US")
        self.run_contacts("add", "Quixotl")
        self.run_contacts("star", "Zbyszko")
        self.assertEqual([secret for secret in secrets if secret not in self.read_files()], [])
        self.run_contacts("remove", "Zbyszko")
        self.run_contacts("remove", "Quixotl")
        self.run_contacts("edit", "Yve", "--remove-number", "8462950371")
        self.assertEqual([secret for secret in secrets if secret in self.read_files()], [])
        for name in names[0], names[1], names[-1]:
            self.run_contacts("remove", name)
        for query in "92", "7391", "39182":
            self.assertCountEqual(self.find_names(query, "--limit", "10000"), names[2:-1])
        self.assertEqual(self.find_names("983", "--limit", "1"), ["Yve"])

    def test_erasure_in_place(self):
        self.check_erasure(200)
        inode = (self.store_directory / "contacts.index").stat().st_ino
        with (self.store_directory / "contacts.index").open():  # so that the inode is not reused
            self.run_contacts("remove", "Zb7")
            self.run_contacts("add", "Zb7")
            self.assertEqual(self.find_names("927", "--limit", "1"), ["Zb7"])
        self.assertEqual((self.store_directory / "contacts.index").stat().st_ino, inode)


if __name__ == "__main__":
    unittest.main()
