"""What `contacts import` does to the contacts that the store already has."""

import itertools
import json
import shutil
import unittest
from pathlib import Path

from harness import CommandTest

FIXTURES = Path(__file__).parents[1] / "fixtures"
UID = "UID:5f0c2b1e-77aa-4c1d-9e52-0d6b3a8c41f7"
FIRST, SECOND, THIRD = "2025550101", "2025550102", "2025550103"


def make_vcard(*lines):
    return "\r\n".join(["BEGIN:VCARD", "VERSION:3.0", *lines, "END:VCARD", ""])


class MergingTest(CommandTest):
    def import_text(self, text, *options):
        return self.get_output(
            "contacts", "import", self.write_file("in", text), "--region=US", *options
        )

    def read_json(self, *arguments):
        return json.loads(self.get_output("contacts", *arguments, "--json"))

    def list_contacts(self):
        return ["|".join([item["name"], *item["numbers"]]) for item in self.read_json("list")]

    def list_favorites(self):
        return [item["name"] for item in self.read_json("list") if item["favourite"]]

    def find_numbers(self, digits):
        return [item["number"] for item in self.read_json("find", digits)]


class PlainImport(MergingTest):
    def test_an_unchanged_card_keeps_added_numbers_and_unstar(self):
        card = make_vcard(UID, "FN:Al", f"TEL:{FIRST}", "CATEGORIES:starred")
        self.import_text(card)
        self.import_text(f"Name,Phone,Home Phone\nAl,{FIRST},{SECOND}\n")
        self.get_output("contacts", "unstar", FIRST)
        self.assertIn("0 added, 0 updated", self.import_text(card))
        self.assertEqual(self.list_contacts(), [f"Al|{FIRST}|{SECOND}"])
        self.assertEqual(self.list_favorites(), [])

    def test_a_new_star_is_imported(self):
        self.import_text(f"Al::{FIRST}\n")
        self.import_text(make_vcard("FN:Al", f"TEL:{FIRST}", "CATEGORIES:starred"))
        self.assertEqual(self.list_favorites(), ["Al"])

    def test_a_placeholder_uid_matches_no_contact(self):
        nil = "00000000-0000-0000-0000-000000000000"
        for uid in nil, f"urn:uuid:{nil[:-1]}1", "unknown-contact-identifier":
            self.get_output("contacts", "remove", "--all")
            self.import_text(make_vcard(f"UID:{uid}", "FN:Al", f"TEL:{FIRST}"))
            self.import_text(make_vcard(f"UID:{uid}", "FN:Bo", f"TEL:{SECOND}"))
            self.assertEqual(self.list_contacts(), [f"Al|{FIRST}", f"Bo|{SECOND}"])

    def test_namesakes_who_share_a_home_number_stay_separate(self):
        for mobile in FIRST, SECOND:
            self.import_text(f"Name,Home Phone,Mobile\nJohn Smith,{THIRD},{mobile}\n")
        self.assertEqual(self.list_contacts(),
                         [f"John Smith|{FIRST}|{THIRD}", f"John Smith|{SECOND}|{THIRD}"])

    def test_a_small_import_finds_the_same_matches_as_a_large_one(self):
        escaped_uid = UID + '"quoted'
        stored = (make_vcard("FN:ÅSA") + make_vcard(f"TEL:{FIRST}")
                  + make_vcard(escaped_uid, "FN:Cy", "TEL:333")
                  + make_vcard(UID, "FN:Ed", "TEL:555"))
        cards = (make_vcard("FN:Åsa", "TEL:111") + make_vcard("FN:Bo", f"TEL:+1{FIRST}")
                 + make_vcard(escaped_uid, "FN:Di", "TEL:444")
                 + make_vcard(UID, "FN:Fay", "TEL:666"))
        for padding_count in 0, 1500:
            self.get_output("contacts", "remove", "--all")
            self.import_text(stored)
            padding = "".join(
                make_vcard(f"FN:Z{index}", f"TEL:9{index}") for index in range(padding_count))
            self.assertIn(f"{padding_count} added, 4 updated", self.import_text(cards + padding))

    def test_many_namesakes_match_under_other_uids(self):
        for prefix in "ab":
            summary = self.import_text("".join(
                make_vcard(f"UID:{prefix}{index}", "FN:Al", "TEL:111") for index in range(50)))
        self.assertIn("0 added", summary)

    def test_a_merged_contact_stays_importable(self):
        rows = "".join(f"Al,N{index},{FIRST}\n" for index in range(1100))
        path = self.write_file("names", "Name,Nickname,Phone\n" + rows)
        self.assertRegex(self.run_command("contacts", "import", path).stderr, r"omitted \d+ names")
        self.assertEqual(len(self.read_json("list")[0]["other_names"]), 999)
        self.get_output("contacts", "edit", "Al", "--add-number", SECOND)
        self.assertIn("1001 names", self.get_error("contacts", "edit", "Al", "--company", "Acme"))
        self.assertIn("0 added", self.import_text(self.get_output("contacts", "export")))

    def test_merging_and_editing_have_the_number_limit_of_import(self):
        def import_numbers(*numbers):
            return self.import_text(make_vcard(UID, "FN:Al", *(f"TEL:{n}" for n in numbers)))

        import_numbers(*range(100, 1098))
        self.assertIn("0 added, 1 updated", import_numbers(1098))
        self.get_output("contacts", "edit", "Al", "--add-number", "1099")
        self.assertIn(
            "1001 numbers", self.get_error("contacts", "edit", "Al", "--add-number", "1100")
        )
        self.assertIn("1 added", import_numbers(1100))

    def test_an_older_revision_keeps_the_newer_name_and_number(self):
        newer = make_vcard(UID, "FN:Ann Roy", f"TEL:{SECOND}", f"TEL;CELL:{THIRD}",
                           "REV:20240301T120000Z")
        for revision in "2024-02-29", "2024-03-01T13:30:00+02:00", "2024-03-01T11:59:59.9Z":
            older = make_vcard(UID, "FN:Ann Lee", f"TEL:{FIRST}", f"TEL;CELL:{THIRD}",
                               f"REV:{revision}")
            for files in [newer, older], [older, newer], [newer + older], [older + newer]:
                self.get_output("contacts", "remove", "--all")
                for text in files * 2:
                    self.import_text(text)
                self.assertEqual(self.list_contacts(), [f"Ann Roy|{THIRD}|{SECOND}|{FIRST}"])
        self.assertIn("REV:2024-03-01T12:00:00Z", self.get_output("contacts", "export"))
        self.import_text(older, "--replace")
        self.assertEqual(self.list_contacts(), [f"Ann Lee|{THIRD}|{FIRST}"])

    def test_a_contact_whose_number_has_no_digits_is_completed(self):
        self.import_text(make_vcard("FN:Al", "TEL:unknown"))
        self.assertIn("0 added, 1 updated", self.import_text(f"Al::{FIRST}\n"))

    def test_a_family_name_first_replaces_the_other_order(self):
        self.import_text(make_vcard("FN:민수 김", "N:김;민수;;;", f"TEL:{FIRST}"))
        self.import_text(make_vcard("N:김;민수;;;", f"TEL:{FIRST}"))
        [contact] = self.read_json("list")
        self.assertEqual((contact["name"], contact["other_names"]), ("김민수", []))

    def test_a_stored_number_keeps_its_country_without_region(self):
        table = self.write_file("table", "Name,Phone\nAl,98765 43210\n")
        self.get_output("contacts", "import", table, "--region=IN")
        self.import_text(f"Bo::{FIRST}\n")
        self.get_output("contacts", "import", table)
        self.assertEqual(self.find_numbers("+9198765"), ["98765 43210"])

    def test_an_export_neither_loses_nor_doubles_calls(self):
        self.import_text(f"Name,Phone,Phone 2\nAl,{FIRST},{SECOND}\n")
        self.get_output("contacts", "called", SECOND)
        older = self.get_output("contacts", "export")
        for _ in range(2):
            self.get_output("contacts", "called", FIRST)
        newer = self.get_output("contacts", "export")
        self.assertNotEqual(older, newer)
        for text, options in (newer, ()), (older, ()), (older, ("--replace",)):
            self.assertIn("0 added, 0 updated", self.import_text(text, *options))
            self.assertEqual(self.get_output("contacts", "export"), newer)
        self.get_output("contacts", "remove", "--all")
        self.import_text(older)
        self.assertEqual(self.find_numbers("25"), [SECOND])
        self.import_text(newer)
        self.assertEqual(self.get_output("contacts", "export"), newer)

    def test_the_locales_region_is_reported_once(self):
        self.env["LC_ALL"] = "en_GB.UTF-8"
        path = self.write_file("in", "Al::111\n")
        self.assertIn("region GB", self.run_command("contacts", "import", path).stderr)
        self.assertEqual(self.run_command("contacts", "import", path).stderr, "")


class EditedContacts(MergingTest):
    EDITS = (
        ("--name", "Alan"),
        ("--remove-number", FIRST, "--add-number", THIRD),
        ("--name", "Alan", "--remove-number", FIRST, "--add-number", THIRD),
        ("--company", "Bolt"),
        ("--name", ""),
    )

    def test_an_unchanged_file_neither_duplicates_nor_undoes_an_edit(self):
        table = f"Name,Company,Work Phone\nAl,Acme,{FIRST}\nBo,Acme,{FIRST}\n"
        card = make_vcard(UID, "FN:Al", "N:;Al;;;", "ORG:Acme", f"TEL:{FIRST}")
        for text, edit in itertools.product((table, card), self.EDITS):
            with self.subTest(text=text, edit=edit):
                self.get_output("contacts", "remove", "--all")
                self.import_text(text)
                self.get_output("contacts", "edit", "Al", *edit)
                expected = self.read_json("list")
                self.assertIn("0 added, 0 updated", self.import_text(text))
                self.assertEqual(self.read_json("list"), expected)

    def test_a_new_number_is_added_and_the_ignored_name_is_reported(self):
        self.import_text(f"Al::{FIRST}\n")
        for old_name, new_name in ("Al", "Alan"), ("Alan", "Allen"):
            self.get_output("contacts", "edit", old_name, "--name", new_name)
        path = self.write_file("in", f"Name,Phone,Phone 2\nAl,+1{FIRST},{SECOND}\nAl,{THIRD},\n")
        stderr = self.run_command("contacts", "import", path).stderr
        self.assertIn("omitted 'Al' of 'Allen'", stderr)
        self.assertEqual(self.list_contacts(), [f"Al|{THIRD}", f"Allen|{FIRST}|{SECOND}"])

    def test_replace_undoes_an_edit_and_keeps_the_star(self):
        self.import_text(f"Al::{FIRST}\n")
        self.get_output("contacts", "star", "Al")
        self.get_output("contacts", "edit", "Al", *self.EDITS[2])
        self.import_text(f"Al::{FIRST}\n", "--replace")
        self.assertEqual((self.list_contacts(), self.list_favorites()), ([f"Al|{FIRST}"], ["Al"]))


class ReleasedStore(MergingTest):
    """tests/fixtures/README.md describes the store and the misread numbers in it."""

    def setUp(self):
        super().setUp()
        directory = Path(self.env["XDG_DATA_HOME"], "ninekey")
        directory.mkdir(parents=True)
        shutil.copyfile(FIXTURES / "store-1-misread.db", directory / "user.db")

    def assert_import_completes_contacts(self):
        text = (FIXTURES / "store-1-misread.vcf").read_text(encoding="utf-8")
        self.assertIn("0 added", self.import_text(text))
        self.assertCountEqual(self.list_contacts(), [
            f"Al|{FIRST}", f"Bo|{THIRD}|{SECOND}", "Cy|2025550104|2025550105", "Di|2025550106",
            "김민수|2025550107"])

    def test_import_completes_misread_contacts(self):
        self.assert_import_completes_contacts()

    def test_a_search_repairs_misread_numbers(self):
        self.assertEqual(self.find_numbers("+12025550105"), ["2025550105"])
        self.assertNotIn("VCARD", self.get_output("contacts", "list"))
        self.assert_import_completes_contacts()


class Replace(MergingTest):
    def test_the_store_matches_the_file_and_keeps_history(self):
        self.import_text(f"Name,Phone,Phone 2\nAl,{FIRST},111\nBo,{SECOND},\nCy,{THIRD},\n"
                         "Di,444,\nEd Ash,555,\nEd Oak,666,\n")
        for number in FIRST, SECOND, THIRD:
            self.get_output("contacts", "star", number)
        self.get_output("contacts", "called", "666")
        table = f"Name,Phone\nAl,{FIRST}\nBo,222\nCyril,{THIRD}\nEd Ash,555\nEd Oak,666\nFay,777\n"
        self.assertEqual(self.import_text(table, "--replace").splitlines(), [
            "update\tAl\tremove 111",
            f"update\tBo\tadd 222\tremove {SECOND}",
            "remove\tDi\t444",
            "1 added, 3 updated, 2 already there, 0 skipped, 1 removed",
        ])
        self.assertEqual(self.list_contacts(), table.replace(",", "|").splitlines()[1:])
        self.assertEqual(self.list_favorites(), ["Al", "Bo", "Cyril"])
        self.assertEqual(self.find_numbers("33"), ["666", "555"])

    def test_several_files_are_united(self):
        self.import_text("Al::111\nBo::222\nCy::333\n")
        self.import_text("Al::111\n", self.write_file("other", "Bo::222\n"), "--replace")
        self.assertEqual(self.list_contacts(), ["Al|111", "Bo|222"])

    def test_an_unreadable_number_removes_nothing(self):
        self.import_text(f"Al::{FIRST}\n")
        self.import_text("Name,Phone\nAl,2.02555E+09\n", "--replace")
        self.assertEqual(self.list_contacts(), [f"Al|{FIRST}"])

    def test_a_file_without_contacts_is_rejected(self):
        self.import_text("Al::111\n")
        stderr = self.get_error(
            "contacts", "import", self.write_file("in", "Name,Phone\n"), "--replace"
        )
        self.assertIn("no contact", stderr)
        self.assertEqual(self.list_contacts(), ["Al|111"])


class DryRun(MergingTest):
    def test_creates_no_store(self):
        self.assertEqual(self.import_text("Al::111\n", "--dry-run").splitlines(),
                         ["add\tAl\t111", "1 added, 0 updated, 0 already there, 0 skipped"])
        self.assertFalse((self.directory / "data/ninekey").exists())

    def test_lists_the_changes_and_stores_nothing(self):
        self.import_text("Al::111\nBo::222\n")
        store = self.directory / "data/ninekey/user.db"
        before = store.read_bytes()
        table = "Name,Phone,Fax\nAl,111,333\n"
        preview = self.import_text(table, "--replace", "--dry-run").splitlines()
        self.assertEqual(preview[:-1], ["update\tAl\tadd 333", "remove\tBo\t222"])
        self.assertEqual(store.read_bytes(), before)
        self.assertEqual(self.import_text(table, "--replace").splitlines()[-1], preview[-1])


if __name__ == "__main__":
    unittest.main()
