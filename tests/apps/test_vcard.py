"""vCard syntax, encodings and export."""

import base64
import json
import random
import resource
import sqlite3
import unittest
from contextlib import closing

from harness import CommandTest


def make_vcard(*lines, version="3.0"):
    return "\r\n".join(["BEGIN:VCARD", f"VERSION:{version}", *lines, "END:VCARD", ""])


def encode_quoted_printable(text, encoding):
    return "".join(f"={byte:02X}" for byte in text.encode(encoding))


class VcardTest(CommandTest):
    def import_file(self, content, *options, region="US", **run_options):
        """Replaces the store's contacts, and returns the diagnostics."""
        self.get_output("contacts", "remove", "--all")
        path = self.write_file("in", content)
        return self.run_command("contacts", "import", path, "--region", region, *options,
                                **run_options).stderr

    def list_contacts(self):
        return json.loads(self.get_output("contacts", "list", "--json"))

    def assert_contacts(self, content, expected, *options):
        self.assertEqual(self.import_file(content, *options), "", content)
        actual = [(contact["name"], *contact["numbers"]) for contact in self.list_contacts()]
        self.assertEqual(actual, expected, content)

    def import_contact(self, *lines, version="3.0"):
        self.import_file(make_vcard(*lines, version=version))
        [contact] = self.list_contacts()
        return contact


class Syntax(VcardTest):
    def test_a_fold_at_any_offset_changes_nothing(self):
        line = 'item1.TEL;TYPE="work,cell";X-A="b:c;d":555 01{:02}'
        cards = []
        for offset in range(1, len(line.format(0))):
            text = line.format(offset)
            cards.append(make_vcard(f"FN:P{offset:02}", text[:offset], " " + text[offset:]))
        expected = [(f"P{index:02}", f"555 01{index:02}") for index in range(1, len(cards) + 1)]
        self.assert_contacts("".join(cards), expected)
        self.assertEqual({contact["labels"][0] for contact in self.list_contacts()}, {"work cell"})

    def test_only_version_2_keeps_the_whitespace_of_a_fold(self):
        for version, expected in ("2.1", "John Smith"), ("3.0", "JohnSmith"):
            contact = self.import_contact("FN:John", " Smith", version=version)
            self.assertEqual(contact["name"], expected)

    def test_a_fold_can_split_a_character(self):
        content = make_vcard("FN:Zoë").encode().replace(b"\xc3", b"\xc3\r\n ")
        self.assert_contacts(content, [("Zoë",)])

    def test_soft_line_breaks(self):
        header = "FN;ENCODING=QUOTED-PRINTABLE:"
        for lines in (
            ("Zo=C3=", "=AB Roy"), ("Zo=C3=", " =AB Roy"), ("Zo=C3=AB=", " Roy"),
            ("Zo=C3=AB Roy=", ""), ("Zo=C3=AB Roy=",), ("Zo= ", "=c3=ab Roy"),
        ):
            content = make_vcard("TEL:1", header + lines[0], *lines[1:], version="2.1")
            self.assert_contacts(content, [("Zoë Roy", "1")])

    def test_base64_names(self):
        text = base64.b64encode("Zoë Roy".encode()).decode()
        for lines in (
            ("FN;ENCODING=b:" + text,),
            ("FN;BASE64:" + text[:5], " " + text[5:], ""),
            ("FN;ENCODING=BASE64:", text, ""),
        ):
            self.assert_contacts(make_vcard(*lines, "TEL:1", version="2.1"), [("Zoë Roy", "1")])

    def test_indented_and_concatenated_cards(self):
        first, second = make_vcard("FN:A", " l", "TEL:1"), make_vcard("FN:Bo", "TEL:2")
        indented = "".join("\t " + line for line in (first + second).splitlines(keepends=True))
        for content in (
            indented, "My contacts\n\n" + indented, first.rstrip() + second,
            first + "\ufeff" + second, (first + second).replace("\r\n", "\r"),
            (first + second).replace("\r\n", "\n\n"), first.replace(":VCARD", ": vCard ") + second,
        ):
            self.assert_contacts(content, [("Al", "1"), ("Bo", "2")])

    def test_nested_cards(self):
        nested = make_vcard("N:Roos;Ben", "TEL:2", version="2.1").rstrip()
        content = make_vcard("FN:Al", nested, "TEL:1", version="2.1")
        self.assert_contacts(content, [("Al", "1"), ("Ben Roos", "2")])
        diagnostics = self.import_file(content.replace("FN:Al", "FN:Al\r\nAGENT:"))
        self.assertRegex(diagnostics, "in:5: skipped 'Ben Roos'.*AGENT")
        self.assertEqual([contact["numbers"] for contact in self.list_contacts()], [["1"]])

    def test_a_truncated_file_is_rejected(self):
        first = make_vcard("FN:Al")
        second = make_vcard("FN:Bo", "TEL:1").rstrip()
        for size in range(1, len(second)):
            path = self.write_file("in", first + second[:size])
            self.assertRegex(self.get_error("contacts", "import", path), "in:5: .*truncated")

    def test_a_malformed_line_is_reported(self):
        for line in "TEL 555 0101", 'TEL;TYPE="work:555 0101':
            diagnostics = self.import_file(make_vcard("FN:Al", "NOTE:a", "b", line))
            self.assertRegex(diagnostics, r"\A[^\n]*in:6: omitted this line[^\n]*\n\Z")

    def test_long_properties_fit_in_the_cpu_limit(self):
        def limit_cpu():
            resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

        count = 400_000
        lines = (
            "NICKNAME:" + "A;" * count, "NICKNAME:" + "A," * count, "CATEGORIES:" + "A," * count,
            "NOTE" + ";a\r\n " * count + ":a", "NOTE;QUOTED-PRINTABLE:" + " =\r\n" * count,
            "TEL:" + "1," * count, "TEL:555",
        )
        diagnostics = self.import_file(make_vcard("FN:Al", *lines), preexec_fn=limit_cpu)
        self.assertEqual(diagnostics.count("longer than 1,000 bytes"), 2)
        [contact] = self.list_contacts()
        self.assertEqual((contact["other_names"], contact["numbers"]), (["A"], ["555"]))


class Encodings(VcardTest):
    def test_a_charset_selects_its_superset(self):
        for charset, codec, name in (
            ("gb2312", "gbk", "朱镕基"), ("GBK", "gbk", "朱镕基"), ("shift_jis", "cp932", "髙﨑 表"),
            ("euc-kr", "cp949", "똠민수"), ("ks_c_5601-1987", "cp949", "똠민수"),
            ("iso-8859-8-i", "cp1255", "נֹעם"), ("ISO-8859-1", "cp1252", "Šimon O’Neil"),
            ("big5", "big5", "許功蓋"), ("koi8-r", "koi8-r", "Глеб"),
        ):
            quoted = encode_quoted_printable(name, codec)
            content = make_vcard(f"FN;CHARSET={charset};QUOTED-PRINTABLE:{quoted}", "TEL:1")
            self.assert_contacts(content, [(name, "1")])
            content = make_vcard(f"N;CHARSET={charset}:{name};;;;", "TEL:1").encode(codec)
            self.assert_contacts(content, [(name, "1")])

    def test_precedence_is_byte_order_mark_then_charset_then_option(self):
        content = make_vcard("FN;CHARSET=koi8-r:Глеб")
        for codec in "utf-8-sig", "utf-16", "utf-32", "koi8-r":
            self.assert_contacts(content.encode(codec), [("Глеб",)], "--encoding", "cp1251")
        self.assert_contacts(content.encode("utf-16-le"), [("Глеб",)], "--encoding", "utf-16le")

    def test_undecodable_values_are_reported_with_their_cause(self):
        for line, cause in (
            ("ORG;CHARSET=nonesuch:a", "ORG: CHARSET=nonesuch is unknown"),
            ("ORG;CHARSET=UTF-8;QUOTED-PRINTABLE:=C3", "ORG: it is not valid UTF-8"),
            ("ORG;ENCODING=b:a!", "ORG: it is not valid base64"),
        ):
            self.assertIn("in:4: omitted this " + cause,
                          self.import_file(make_vcard("FN:Al", line)))

    def test_invalid_text_is_rejected_with_its_line(self):
        mixed = make_vcard("FN:Zoë").encode() + make_vcard("FN:René").encode("cp1252")
        table = ("name,phone\n" + "Zoë,555\n" * 2000).encode() + b"Ren\xe9,556\n"
        for content, line_number in (mixed, 7), (table, 2002):
            self.assertRegex(self.get_error("contacts", "import", self.write_file("in", content)),
                             f"in:{line_number}: .*--encoding")
        self.assertIn("nonesuch is unknown",
                      self.get_error("contacts", "import", "in", "--encoding", "nonesuch"))


class Properties(VcardTest):
    def test_labels(self):
        custom = "TEL;X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,"
        for lines, expected in (
            ((custom + encode_quoted_printable("Дача", "utf-8") + "):555",), "Дача"),
            ((custom + "=47=", "=79=6D):555"), "gym"),
            (("TEL;X-Gym:555",), "gym"),
            (("TEL; CELL ; PREF:555",), "cell"),
            (("X-MS-TEL;VOICE;CALLBACK:555",), "callback"),
        ):
            contact = self.import_contact("FN:Al", *lines, version="2.1")
            self.assertEqual((contact["numbers"], contact["labels"]), (["555"], [expected]))

    def test_preference_orders_numbers(self):
        contact = self.import_contact("FN:Al", "TEL;TYPE=cell:4", "TEL;PREF=10:3", "TEL;PREF=5:2",
                                      "TEL;PREF=2:1", version="4.0")
        self.assertEqual(contact["numbers"], ["1", "2", "3", "4"])

    def test_a_label_is_classified_by_whole_words(self):
        lines = [line for index, label in enumerate(("_$!<HomeFAX>!$_", "Halifax", "Automobile"))
                 for line in (f"a{index}.TEL:{index}", f"a{index}.X-ABLabel:{label}")]
        self.assertEqual(self.import_contact("FN:Al", *lines)["numbers"], ["1", "2", "0"])

    def test_a_comment_after_a_number_becomes_its_label(self):
        number = "+1 202 555 0110"
        for comment, label in (
            (" (office)", "office"), (" - after hours", "after hours"), (" HOME", "HOME"),
            (" (after 5pm)", "after 5pm"), (" дача", "дача"),
        ):
            contact = self.import_contact("FN:Al", f"TEL:{number}{comment}")
            self.assertEqual((contact["numbers"], contact["labels"]), ([number], [label]))
        for text in "1-800-FLOWERS", "1 800 555 CALL", "555 0101 (ext. 12)", "555 0101 x12":
            self.assertEqual(self.import_contact("FN:Al", "TEL:" + text)["numbers"], [text])

    def test_telephone_uris(self):
        for uri in "tel:%2B1-202%20555-0110", "TEL:555-0110;phone-context=+1-202":
            self.assert_contacts(make_vcard("FN:Al", "TEL:" + uri), [("Al", "+1-202 555-0110")])

    def test_east_asian_names_have_the_family_name_first(self):
        for parts, expected in (
            ("김;민수", "김민수"), ("王;小明", "王小明"), ("山田;はな", "山田 はな"),
            ("やまだ;たろう", "やまだ たろう"), ("金;민수", "金민수"), ("김;Ann", "Ann 김"),
        ):
            self.assertEqual(self.import_contact(f"N:{parts};;;")["name"], expected)

    def test_nicknames_are_a_list(self):
        contact = self.import_contact("FN:James", "NICKNAME:Jim,Jimmie\\, Jr")
        self.assertEqual(contact["other_names"], ["Jim", "Jimmie, Jr"])

    def test_a_group_is_not_a_contact(self):
        for line in "KIND:group", "X-ADDRESSBOOKSERVER-KIND:GROUP":
            diagnostics = self.import_file(make_vcard("FN:Family", line) + make_vcard("FN:Al"))
            self.assertRegex(diagnostics, "in:1: skipped 'Family'.*group")
            self.assertEqual([contact["name"] for contact in self.list_contacts()], ["Al"])

    def test_names_past_the_limit_are_reported(self):
        nicknames = ",".join(f"N{index}" for index in range(1004))
        diagnostics = self.import_file(make_vcard("FN:Al", "NICKNAME:" + nicknames))
        self.assertIn("omitted 5 names of 'Al'", diagnostics)
        self.assertEqual(len(self.list_contacts()[0]["other_names"]), 999)


def escape_value(text):
    return text.replace("\\", "\\\\").replace(";", "\\;").replace(",", "\\,")


def generate_text(generator):
    characters = "abcnXYZ" * 3 + "\\;,:=\"'()*-. éЖ山やま김😀"
    return "q" + "".join(generator.choices(characters, k=generator.choice((2, 8, 90)))) + "z"


def generate_card(generator, national_prefix, index):
    """Returns a card and its numbers, which are unique for each `index`."""
    def generate_value():
        return escape_value(generate_text(generator))

    name = generate_value() + str(index)
    lines = list(generator.choice((
        [f"FN:{name}", f"N:{generate_value()};{generate_value()};;;"],
        [f"N:{name};{generate_value()};{generate_value()};Dr.;Jr."],
        [f"FN:{name}", f"ORG:{name}"], [f"FN:{name}", f"N:;{name};;;", f"ORG:{name}"],
        [f"ORG:{name}"], [f"NICKNAME:{name}"], [],
    )))
    for header in ("NICKNAME", "ORG", "X-PHONETIC-FIRST-NAME", "X-PHONETIC-MIDDLE-NAME",
                   "X-PHONETIC-LAST-NAME", "X-PHONETIC-ORG", "UID"):
        if generator.random() < 0.3:
            lines.append(f"{header}:{generate_value()}")
    if generator.random() < 0.3:
        lines.append("CATEGORIES:starred")
    numbers = [f"{national_prefix}{index:02}{last}" for last in range(generator.randint(1, 4))]
    for position, number in enumerate(numbers):
        types = generator.sample(("CELL", "HOME", "WORK", "FAX", "PREF", "X-Gym"),
                                 generator.randrange(3))
        lines.append(";".join([f"g{position}.TEL", *types]) + ":" + number)
        label = generator.choice((None, "Mobile", "_$!<WorkFAX>!$_", generate_value()))
        if label:
            lines.append(f"g{position}.X-ABLabel:{label}")
    return make_vcard(*lines), numbers


class Export(VcardTest):
    def read_stored_contacts(self):
        """Every stored field, except the dialing forms that depend on the current region."""
        [path] = (self.directory / "data/ninekey").glob("*.db")
        with closing(sqlite3.connect(path)) as database:
            contacts = [json.loads(row[0]) for row in database.execute("SELECT json FROM contacts")]
        for contact in contacts:
            contact["names"][1:] = sorted(contact["names"][1:], key=lambda name: name["text"])
            for number in contact["numbers"]:
                number["forms"] = number["forms"][0]
        return sorted(contacts, key=lambda contact: contact["numbers"][0]["forms"])

    def test_random_contacts_survive_a_round_trip(self):
        for seed, (region, prefix) in enumerate(
                (("GB", "020 7946 0"), ("US", "(202) 555-0"), ("DE", "030 2312 5"))):
            generator = random.Random(seed)
            cards = [generate_card(generator, prefix, index) for index in range(100)]
            self.import_file("".join(text for text, _ in cards), region=region)
            for _, numbers in generator.choices(cards, k=8):
                self.get_output("contacts", "called", generator.choice(numbers))
            expected = self.read_stored_contacts()
            self.assertEqual(len(expected), len(cards))
            self.assertTrue(any(contact["call_score"] for contact in expected))
            backup = self.get_output("contacts", "export")
            self.assertLessEqual(max(len(line.encode()) for line in backup.split("\n")), 75)
            self.assertEqual(self.import_file(backup, region="FR"), "")
            for actual_contact, expected_contact in zip(self.read_stored_contacts(), expected,
                                                        strict=True):
                self.assertEqual(actual_contact, expected_contact, f"seed {seed}")

    def test_phones_get_standard_properties(self):
        self.import_contact("FN:Acme", "ORG:Acme", "a.TEL:+12025550110", "a.X-ABLabel:Mobile",
                            "TEL;WORK;FAX:112", "X-PHONETIC-FIRST-NAME:Ak",
                            "X-PHONETIC-LAST-NAME:Mee")
        self.assertLessEqual(
            {"ORG:Acme", "item1.TEL;TYPE=CELL,PREF:+12025550110", "item1.X-ABLabel:mobile",
             "TEL;TYPE=WORK,FAX:112", "X-PHONETIC-FIRST-NAME:Ak", "X-PHONETIC-LAST-NAME:Mee"},
            set(self.get_output("contacts", "export").splitlines()))

    def test_a_delimiter_at_a_fold_stays_text(self):
        for delimiter in "BEGIN:VCARD", "END:VCARD":
            name = "a" * 71 + delimiter
            self.import_contact("FN:" + name)
            backup = self.get_output("contacts", "export")
            self.assertIn(f"\n {delimiter}\n", backup)
            self.assert_contacts(backup, [(name,)])

    def test_a_number_edited_in_a_backup_loses_its_old_country(self):
        self.import_file(make_vcard("FN:Al", "TEL:020 7946 0018"), region="GB")
        backup = self.get_output("contacts", "export").replace("\n ", "")
        self.import_file(backup.replace("020 7946 0018", "202 555 0110"))
        self.assertEqual(self.read_stored_contacts()[0]["numbers"][0]["forms"], "+12025550110")


if __name__ == "__main__":
    unittest.main()
