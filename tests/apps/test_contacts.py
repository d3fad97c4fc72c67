import csv
import json
import unittest
from pathlib import Path

from harness import CommandTest

LONG_UID = "UID:5f0c2b1e-77aa-4c1d-9e52-0d6b3a8c41f7"


def make_vcard(*lines):
    return "\r\n".join(["BEGIN:VCARD", "VERSION:3.0", *lines, "END:VCARD", ""])


class ContactsTest(CommandTest):
    def import_text(self, content, *options):
        region = [] if "--region" in options else ["--region", "US"]
        return self.run_command(
            "contacts", "import", self.write_file("in", content), *region, *options
        )

    def read_json(self, *args):
        return json.loads(self.get_output("contacts", *args, "--json"))

    def list_contacts(self):
        return [(contact["name"], *contact["numbers"]) for contact in self.read_json("list")]

    def find_names(self, digits, *options):
        return [contact["name"] for contact in self.read_json("find", digits, *options)]

    def import_and_list(self, content, *options):
        self.get_output("contacts", "remove", "--all")
        self.import_text(content, *options)
        return self.list_contacts()


class Matching(ContactsTest):
    def test_matching_rule_table(self):
        with Path(__file__).with_name("contact_cases.tsv").open(encoding="utf-8") as file:
            cases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        for case in cases:
            card = make_vcard(f"FN:{case['name']}", f"TEL:{case['number']}")
            self.import_and_list(card, "--region", case["region"])
            self.assertEqual(bool(self.find_names(case["digits"])), case["found"] == "yes",
                             case["rule"])

    def test_ranking_and_pagination(self):
        self.import_text(
            "Eljohn::1\nZed::2025556460\nAl::5646\nJohnny::2\nJohnson::3\nJohns::4\nJohn::5")
        self.get_output("contacts", "called", "3")
        self.get_output("contacts", "star", "4")
        order = ["John", "Johns", "Johnson", "Johnny", "Al", "Eljohn", "Zed"]
        self.assertEqual(self.find_names("5646"), order)
        self.assertEqual(self.find_names("5646", "--offset", "1", "--limit", "2"), order[1:3])

    def test_highlights_the_matched_text(self):
        self.import_text(make_vcard("FN:Ann Lee", "NICKNAME:Mum", "TEL:111", "TEL:(202) 555-0147"))
        numbers = "\t111\t(202) 555-0147\n"
        self.assertEqual(self.get_output("contacts", "find", "25"), "[A]nn [L]ee" + numbers)
        self.assertEqual(self.get_output("contacts", "find", "686"), "Ann Lee ([Mum])" + numbers)
        [match] = self.read_json("find", "+1 202 5")
        self.assertEqual((match["number"], match["ranges"]), ("(202) 555-0147", [[1, 7]]))

    def test_the_region_is_stored_and_can_change(self):
        self.import_text("Zoya::07700 900318", "--region", "gb")
        self.get_output("contacts", "import", self.write_file("in", "Al::07700 900319"))
        self.assertEqual(self.find_names("+4477"), ["Zoya", "Al"])
        self.import_text("Bo::2025550147")
        self.assertEqual(self.find_names("0114477"), ["Zoya", "Al"])


class Formats(ContactsTest):
    def test_common_csv_variants(self):
        for content in (
            "Name,Phone\nRené Roy,555 0101\n",
            "\ufeffMy friends\r\n\r\nPHONE;NAME\r\n;\r\n555 0101;René Roy",
            'First Name\tLast Name\tNotes\tMobile Phone\nRené\tRoy\t"a\nb"\t555 0101\n',
            "Prénom;Nom;Tél. portable\nRené;Roy;'555 0101\n",
            "name,phone\nRené Roy,555 0101\n".encode("utf-16"),
            "René Roy,555 0101\n",
            "Employee Name,Company,Phone\nRené Roy,Acme,555 0101\n",
            "Team Name,Customer Name,Phone\nSales,René Roy,555 0101\n",
            "Tenant Name,Phone\nRené Roy,555 0101\n",
            "No,Name,Contact No\n1,René Roy,555 0101\n",
            "Names,Numbers\nRené Roy,555 0101\n",
            "Name,Phone,Phone Carrier,Phone Verified,Phone OK\nRené Roy,555 0101,O2,1,Yes\n",
            "Company,Acme phone list\nName,Phone\nRené Roy,555 0101\n",
            "Company,Acme phones\nName,Phone\nRené Roy,555 0101\n",
            "1\nRené:Roy:555 0101\n5646\n",
        ):
            self.assertEqual(self.import_and_list(content), [("René Roy", "555 0101")], content)

    def test_google_csv(self):
        header = "First Name,Phonetic First Name,Labels,Phone 1 - Label,Phone 1 - Value\n"
        self.import_text(header + "Siobhan,Shivon,* starred,* Mobile,555 0101 ::: 555 0102\n")
        [contact] = self.read_json("list")
        self.assertEqual((contact["labels"], contact["favourite"]), (["mobile"] * 2, True))
        self.assertEqual(self.find_names("74486"), ["Siobhan"])

    def test_common_vcard_variants(self):
        for content in (
            make_vcard("N:Roy;René;;;", "item1.TEL;CELL:555", "  0101").replace("\r",
                                                                                "\r\r") + "\0",
            make_vcard("FN;CHARSET=ISO-8859-1;QUOTED-PRINTABLE:Ren=E9 =", "Roy",
                       "TEL:tel:555 0101"),
            make_vcard("FN;CHARSET=windows-1252:René Roy", "TEL:555 0101").encode("cp1252"),
            make_vcard("FN;CHARSET=windows-1252:René Roy", "TEL:555 0101").encode("utf-16"),
            make_vcard("FN;CHARSET=Shift_JIS:René Roy", "TEL:555 0101").encode("utf-16"),
            make_vcard("FN:Ren\u0065\u0301\x1b\u202e Roy", "PHOTO:AAAA", " BBBB", "TEL:555 0101"),
        ):
            self.assertEqual(self.import_and_list(content), [("René Roy", "555 0101")], content)

    def test_a_legacy_encoding_must_be_named(self):
        for text in "name,phone\nRené,555\n", make_vcard("FN:René", "TEL:555"):
            content = text.encode("cp1252")
            self.assertIn(
                "--encoding", self.get_error("contacts", "import", self.write_file("in", content))
            )
            self.assertEqual(self.import_and_list(content, "--encoding", "cp1252"),
                             [("René", "555")])

    def test_a_seven_bit_encoding_must_be_named(self):
        quoted = "FN;QUOTED-PRINTABLE:=1B$B;3ED=1B(B"
        for text in ("name,phone\n山田,555\n", make_vcard("FN:山田", "TEL:555"),
                     make_vcard(quoted, "TEL:555")):
            content = text.encode("iso-2022-jp")
            self.assertIn(
                "--encoding", self.get_error("contacts", "import", self.write_file("in", content))
            )
            self.assertEqual(self.import_and_list(content, "--encoding", "iso-2022-jp"),
                             [("山田", "555")])
        declared = make_vcard("FN;CHARSET=ISO-2022-JP:山田").encode("iso-2022-jp")
        self.assertEqual(self.import_and_list(declared), [("山田",)])

    def test_the_number_to_dial_comes_first(self):
        for content in (
            "Name,Assistant's Phone,Home Phone,Mobile Phone,Primary Phone\nAl,4,3,2,1\n",
            make_vcard("FN:Al", "TEL;FAX:4", "TEL;HOME:3", "TEL;CELL:2", "TEL;WORK;PREF:1"),
            make_vcard("FN:Al", "TEL;TYPE=pager:4", "TEL:3", "TEL;TYPE=cell:2", "TEL;PREF=1:1"),
        ):
            self.assertEqual(self.import_and_list(content), [("Al", "1", "2", "3", "4")], content)
            self.assertEqual(self.import_and_list(self.get_output("contacts", "export"))[0][1], "1")

    def test_splits_a_field_with_several_numbers(self):
        numbers = "202-555-0103", "202-555-0104"
        for separator in ", ", ",", " / ", ";":
            table = f'name,phone\nAl,"{separator.join(numbers)}"\n'
            self.assertEqual(self.import_and_list(table), [("Al", *numbers)])
        for text in "555-0103,12", "2025550103,,1234567", "2025550103,1234567#", "+49 7531/1234567":
            self.assertEqual(self.import_and_list(f'name,phone\nAl,"{text}"\n'), [("Al", text)])

    def test_androids_nicknames_and_phonetic_names(self):
        android = "X-ANDROID-CUSTOM:vnd.android.cursor.item/"
        self.import_text(make_vcard("FN:Al", android + "nickname;Buzz;1;;",
                                    android + "relation;Eve;1;;", "SOUND;X-IRMC-N:Yamada;Taro;;;"))
        self.assertEqual(self.read_json("list")[0]["other_names"], ["Buzz", "Yamada Taro"])

    def test_apples_labels(self):
        labeled = make_vcard(
            "FN:Al", "item1.TEL:3", "item1.X-ABLabel:Boat\\, aft",
            "item2.X-ABLabel:_$!<Mobile>!$_", "ITEM2.TEL;type=VOICE:2",
            "item3.TEL;type=pref:1", "item3.X-ABLabel:Büro",
            "item4.URL:example.org", "item4.X-ABLabel:_$!<HomePage>!$_", "TEL;HOME:4")
        self.import_text(labeled + make_vcard("FN:Bo", "item1.TEL:5"))
        self.assertEqual(self.list_contacts(), [("Al", "1", "2", "3", "4"), ("Bo", "5")])
        labels = [contact["labels"] for contact in self.read_json("list")]
        self.assertEqual(labels, [["büro", "mobile", "boat, aft", "home"], [""]])

    def test_a_label_keeps_the_types_and_survives_an_export(self):
        self.import_text(make_vcard("FN:Al", "a.TEL;type=FAX:3", "a.X-ABLabel:Office",
                                    "TEL;type=WORK:2", "b.TEL;type=CELL:1", "b.X-ABLabel:Дача Ünï"))
        before = self.read_json("list")[0]
        self.assertEqual(self.list_contacts(), [("Al", "1", "2", "3")])
        exported = self.get_output("contacts", "export")
        self.get_output("contacts", "remove", "--all")
        self.import_text(exported)
        self.assertEqual(self.read_json("list")[0]["labels"], before["labels"])

    def test_a_carriage_return_does_not_truncate_a_name(self):
        self.import_text(make_vcard("FN:Al\rLee.;x", "TEL:1"))
        self.assertEqual(self.list_contacts(), [("Al Lee.;x", "1")])

    def test_only_the_starred_group_sets_the_favorite_flag(self):
        self.import_text(make_vcard("FN:Al", "CATEGORIES:Unstarred")
                         + make_vcard("FN:Bo", "CATEGORIES:a,Starred"))
        self.assertEqual([contact["favourite"] for contact in self.read_json("list")],
                         [False, True])

    def test_csv_without_a_final_newline(self):
        result = self.import_text("Name,Mobile,Home\nAnn,2025550101,2025550102\nBob,2025550103")
        self.assertEqual(("in:3" in result.stderr, len(self.list_contacts())), (False, 2))
        result = self.import_text("Name,Phone\r\nAnn,2025550101\r\nBob,20255")
        self.assertRegex(result.stderr, "in:3: .*20255.*truncated")

    def test_reports_omitted_fields_and_records(self):
        result = self.import_text("name,phone,email\nAl,4.47701E+11,\n,,bo@example.org\n")
        self.assertRegex(result.stderr, r"in:2: .*4.47701E\+11.*\n.*in:3: .*bo@example.org")
        self.assertIn("1 skipped", result.stdout)
        result = self.import_text(make_vcard("FN:Bo", "ORG;CHARSET=UTF-8;QUOTED-PRINTABLE:=C3",
                                             "TEL:555"))
        self.assertIn("in:4: omitted this ORG", result.stderr)
        self.assertEqual(self.list_contacts(), [("Al",), ("Bo", "555")])

    def test_a_malformed_file_changes_nothing(self):
        self.write_file("good", make_vcard("FN:Al"))
        for content, cause in (
            (make_vcard("FN:Bo") + "BEGIN:VCARD\r\nFN:Cy", "bad:5: this card has no END"),
            ('name,phone\nBo,1\n"Cy,2\n', "bad:3: a quote"),
            ("name,notes,phone\nBo,,1\nCy,", "bad:3: the last row"),
            ("Name,Phone 1 - Label,Phone 1 - Value,Notes\nBo,,555", "bad:2: the last row"),
            ("name,phone\nBo,Lee,1\n", "bad:2: the row has more"),
            ("Bo::1\nCy:2\n", "bad:2: expected first"),
            ("Dear diary\n", "bad:1: not an address book"),
            ("", "bad:1: the file is empty"),
        ):
            self.write_file("bad", content)
            self.assertIn(cause, self.get_error("contacts", "import", "good", "bad"))
        self.assertEqual(self.list_contacts(), [])


class Persistence(ContactsTest):
    def test_reimport_keeps_namesakes_separate_and_keeps_history(self):
        table = "name,phone,home\nAl,202 555 0101,555 0100\nAl,202 555 0102,555 0100\n"
        self.import_text(table)
        self.get_output("contacts", "star", "+12025550102")
        self.assertIn("0 added, 0 updated, 2 already", self.import_text(table).stdout)
        self.import_text(make_vcard("FN:AL", "TEL:+1 (202) 555-0102", "TEL:911"))
        first = self.read_json("find", "25")[0]
        self.assertEqual((first["number"], first["favourite"]), ("202 555 0102", True))
        self.assertEqual([len(contact) - 1 for contact in self.list_contacts()], [2, 3])

    def test_updated_counts_the_contacts_that_changed(self):
        self.import_text(make_vcard("FN:Al", "TEL:202 555 0101") + make_vcard("FN:Bo",
                                                                              "TEL:202 555 0102"))
        second_file = make_vcard("FN:Al", "TEL:202 555 0101", "TEL:911")
        second_file += make_vcard("FN:Bo", "TEL;CELL:202 555 0102")
        self.assertIn("0 added, 2 updated, 0 already", self.import_text(second_file).stdout)
        self.assertIn("0 added, 0 updated, 2 already", self.import_text(second_file).stdout)
        self.import_text("Cy::112\n")
        moved = self.import_text("Cy::112\n", "--region", "GB")
        self.assertIn("0 added, 2 updated, 1 already", moved.stdout)

    def test_merges_a_repeated_record_once(self):
        twice = "".join(make_vcard(LONG_UID, "FN:Al", f"NICKNAME:{name}",
                                   "TEL:111") for name in "AB")
        self.import_text(twice)
        self.assertIn("0 added, 0 updated, 2 already", self.import_text(twice).stdout)
        self.assertEqual(self.read_json("list")[0]["other_names"], ["A", "B"])

    def test_a_uid_follows_a_change_of_name_and_number(self):
        self.import_text(make_vcard(LONG_UID, "FN:Al", "TEL:111"))
        self.import_text(make_vcard(LONG_UID, "FN:Bo", "TEL:222"))
        self.assertEqual(self.list_contacts(), [("Bo", "222", "111")])
        self.assertEqual(self.find_names("25"), ["Bo"])

    def test_a_short_uid_needs_a_name_or_number_too(self):
        for name, number in ("Ann", 111), ("Anna", 111), ("Bob", 222), ("Bob", 333):
            self.import_text(make_vcard("UID:1", f"FN:{name}", f"TEL:{number}"))
        self.assertEqual(self.list_contacts(), [("Anna", "111"), ("Bob", "333", "222")])

    def test_an_undecodable_field_erases_nothing(self):
        self.import_text(make_vcard(LONG_UID, "FN:Al", "TEL:111"))
        self.import_text(make_vcard(LONG_UID, "FN;CHARSET=UTF-8;QUOTED-PRINTABLE:=C3", "TEL:111"))
        self.assertEqual(self.list_contacts(), [("Al", "111")])

    def test_namesakes_with_one_switchboard_stay_separate(self):
        def make_namesakes(*lines):
            return "".join(make_vcard("FN:John Smith", "TEL:202 555 0100", line) for line in lines)

        for first, other in (
            (make_namesakes("UID:a", "UID:b"), make_namesakes("UID:c", "UID:d")),
            (make_namesakes("ORG:A", "ORG:B"), "name,company,phone\nJohn Smith,B,+12025550100\n"),
        ):
            self.assertEqual(len(self.import_and_list(first)), 2)
            for second_file in first, other, other:
                self.assertIn("0 added, 0 updated", self.import_text(second_file).stdout)
        self.assertIn("1 added", self.import_text(make_namesakes("ORG:C")).stdout)

    def test_a_mobile_follows_a_change_of_company(self):
        for company in "Acme", "Bolt":
            self.import_text(f"name,company,mobile\nAl,{company},202 555 0101\n")
        self.assertEqual(len(self.list_contacts()), 1)

    def test_importing_again_corrects_the_region(self):
        self.import_text("Ann,98765 43210\n")
        self.import_text("Ann,98765 43210\n", "--region", "IN")
        self.assertEqual((len(self.list_contacts()), self.find_names("+9198765")), (1, ["Ann"]))

    def test_a_corrected_csv_creates_no_duplicate(self):
        for number in "4.47701E+11", "+447700900456", "4.47701E+11":
            self.import_text(f"name,phone\nAnn,{number}\n")
        self.assertEqual(self.list_contacts(), [("Ann", "+447700900456")])

    def test_a_nameless_contact_matches_its_export(self):
        self.import_text(make_vcard("TEL:202 555 0101"))
        self.assertIn("1 already", self.import_text(self.get_output("contacts", "export")).stdout)

    def test_a_name_with_digits_is_not_a_number(self):
        self.import_text("Al::101\nBo::555 0101 x12\n")
        for command in "remove", "star":
            self.assertIn("no contact", self.get_error("contacts", command, "Room 101"))
        self.get_output("contacts", "remove", "555 0101 x12")
        self.assertEqual(self.list_contacts(), [("Al", "101")])

    def test_digits_of_any_script_select_a_number(self):
        self.import_text("Al::٠٧٧٠٠٩٠٠٤٥٦\n", "--region", "GB")
        for command, number in ("star", "07700900456"), ("unstar", "０７７００９００４５６"):
            self.get_output("contacts", command, number)
            self.assertEqual(self.read_json("list")[0]["favourite"], command == "star")

    def test_an_export_keeps_the_words_of_a_label(self):
        self.import_text('Name,Phone 1 - Label,Phone 1 - Value\nAl,"work,voice",111\n')
        self.assertIn("TYPE=WORK:111\nitem1.X-ABLabel:work\\,voice",
                      self.get_output("contacts", "export"))
        self.import_and_list(make_vcard("FN:Al", 'TEL;TYPE="work,voice":111'))
        self.assertEqual(self.read_json("list")[0]["labels"], ["work"])

    def test_an_export_round_trips(self):
        self.import_text(make_vcard("FN:Lee\\, A\\; " + "é" * 60, "ORG:Acme", "NICKNAME:Al",
                                    "TEL;CELL:1,2"))
        self.get_output("contacts", "star", "12")
        before = self.read_json("list")
        self.import_and_list(self.get_output("contacts", "export"))
        self.assertEqual(self.read_json("list"), before)

    def test_a_removed_contact_is_erased_from_the_disk(self):
        self.import_text("Zbyszko::111\nAl::222\nAl::333\n")
        self.assertIn("--id", self.get_error("contacts", "remove", "Al"))
        self.get_output("contacts", "remove", "Zbyszko")
        self.get_output("contacts", "remove", "222")
        self.assertEqual((self.list_contacts(), self.find_names("9")), ([("Al", "333")], []))
        for file in (self.directory / "data/ninekey").iterdir():
            self.assertNotIn(b"Zbyszko", file.read_bytes())
            self.assertEqual(file.stat().st_mode & 0o077, 0)

    def test_rebuilds_a_stale_or_corrupt_index(self):
        self.import_text("Al::111\n")
        index = self.directory / "data/ninekey/contacts.index"
        old = index.read_bytes()
        self.import_text("".join(f"Bo::{number}\n" for number in range(1000, 1100)))
        zeroed = index.read_bytes()[:99].ljust(index.stat().st_size, b"\0")
        for corrupt_bytes in old, old[:40], zeroed, b"":
            index.write_bytes(corrupt_bytes)
            self.assertEqual(self.find_names("1099"), ["Bo"])


if __name__ == "__main__":
    unittest.main()
