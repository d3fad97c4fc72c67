"""How `contacts import` maps the columns and rows of CSV files."""

import json
import unittest

from harness import CommandTest

MOBILE, WORK, FAX = "+447911123456", "+442079460018", "+442079460019"
# Given name, surname, company, fax, work phone and mobile phone.
HEADERS = {
    "en": "First Name,Last Name,Organization,Fax Number,Work Phone,Mobile Number",
    "en-code": "fname,LNAME,org,businessFax,work_phone,MobilePhone",
    "cs": "Jméno,Příjmení,Společnost,Fax,Telefon do zaměstnání,Mobilní telefon",
    "da": "Fornavn,Efternavn,Firma,Fax,Telefon (arbejde),Mobiltelefon",
    "de": "Vorname,Nachname,Firma,Fax geschäftlich,Tel. dienstlich,Mobil-Tel.-Nr.",
    "el": "ΌΝΟΜΑ,Επώνυμο,Εταιρεία,Φαξ,Τηλέφωνο εργασίας,Κινητό τηλέφωνο",
    "es": "Nombre,Apellidos,Organización,Fax del trabajo,Teléfono del trabajo 2,Telefono movil",
    "fi": "Etunimi,Sukunimi,Yritys,Faksi,Työpuhelin,Matkapuhelin",
    "fr": "Prénom,Nom,Société ,Télécopie (bureau),Téléphone (bureau),Tél. mobile",
    "he": "שם פרטי,שם משפחה,חברה,פקס,טלפון בעבודה,טלפון נייד",
    "hu": "Utónév,Vezetéknév,Cég,Faxszám,Munkahelyi telefon,Mobiltelefon",
    "it": "Nome,Cognome,Società,Fax (uff.),Ufficio,Cellulare",
    "ja": "名,姓,会社名,会社 FAX,勤務先電話番号,携帯電話",
    "ko": "이름,성,회사,근무지 팩스,근무처 전화,휴대폰",
    "nl": "Voornaam,Achternaam,Bedrijf,Fax op werk,Telefoon op werk,Mobiele telefoon",
    "pl": "Imię,Nazwisko,Firma,Faks służbowy,Telefon służbowy,Telefon komórkowy",
    "pt": "Nome,Sobrenome,Empresa,Fax comercial,Telefone comercial,Telefone celular",
    "ru": "Имя,Фамилия,Организация,Рабочий факс,Телефон раб. 2,Номер сотового телефона",
    "sv": "Förnamn,Efternamn,Företag,Fax,Telefon arbete,Mobiltelefon",
    "tr": "Adı,Soyadı,Şirket,İş Faksı,İş Telefonu,Cep Telefonu",
    "zh": "名,姓,单位,商务传真,商务电话,移动电话",
}


class CsvTest(CommandTest):
    def import_text(self, text, *options, status=0):
        """Imports into an empty store."""
        self.get_output("contacts", "remove", "--all")
        path = self.write_file("in", text)
        return self.run_command("contacts", "import", *options, path, "--region=US", status=status)

    def list_contacts(self):
        return json.loads(self.get_output("contacts", "list", "--json"))

    def assert_imports(self, text, *expected, options=()):
        """Each of `expected` is "name|number|...". Returns standard error."""
        stderr = self.import_text(text, *options).stderr
        actual = ["|".join([item["name"], *item["numbers"]]) for item in self.list_contacts()]
        self.assertEqual(actual, list(expected), text + stderr)
        return stderr


class Titles(CsvTest):
    def test_localized_headers(self):
        for language, header in HEADERS.items():
            with self.subTest(language):
                text = f"{header}\nAnna,Berg,Acme,{FAX},{WORK},{MOBILE}\n"
                self.assert_imports(text, f"Anna Berg|{MOBILE}|{WORK}|{FAX}")
                [contact] = self.list_contacts()
                self.assertEqual(contact["other_names"], ["Acme"])
                self.assertEqual(contact["labels"][:2], ["mobile", "work"])
                self.assertRegex(contact["labels"][2], "^(work |company )?fax$")

    def test_name_is_the_missing_part(self):
        self.assert_imports("Name,Surname,Phone\nAnna,Berg,111\nAnna,Cole,111\nAl Do,Do,222\n",
                            "Al Do|222", "Anna Berg|111", "Anna Cole|111")
        self.assert_imports("Name,Vorname,Tel\nBerg,Anna,111\n", "Anna Berg|111")

    def test_apelido_depends_on_the_other_columns(self):
        self.assert_imports("Nome,Apelido,Telefone\nRui,Paz,111\n", "Rui Paz|111")
        self.assert_imports("Nome,Sobrenome,Apelido,Telefone\nRui,Paz,Zé,111\n", "Rui Paz|111")

    def test_a_third_partys_mobile_is_not_dialed_first(self):
        for title in "Emergency Mobile", "Mother's Cell":
            self.assert_imports(f"Name,{title},Fax,Phone\nAl,{MOBILE},{FAX},{WORK}\n",
                                f"Al|{WORK}|{MOBILE}|{FAX}")

    def test_a_label_is_matched_by_whole_words(self):
        self.assert_imports(f"Name,Halifax Phone,Toronto Phone\nAl,{WORK},{MOBILE}\n",
                            f"Al|{WORK}|{MOBILE}")

    def test_a_label_column_applies_at_any_position(self):
        self.import_text("Phone 2 - Label,Name,Phone 1 - Value,Phone 2 - Value,Phone 1 - Label\n"
                         "Boat,Al,111,222,Home\n")
        self.assertEqual(self.list_contacts()[0]["labels"], ["home", "boat"])

    def test_country_and_area_codes_are_joined(self):
        for code, number in ("+44", "7911123456"), ("44", "07911 123456"), ("gb", "447911123456"):
            self.assert_imports(f"Name,Phone,Country Code\nAl,{number},{code}\n",
                                "Al|+44 7911 123456")
        self.assert_imports(f"Name,Country Code,Phone\nAl,1,{MOBILE}\n", f"Al|{MOBILE}")
        self.assert_imports("Name,Area Code,Phone\nAl,202,555-0110\n", "Al|202 555-0110")
        stderr = self.assert_imports("Name,Country Code,Phone\nAl,999,2025550110\n",
                                     "Al|2025550110")
        self.assertIn("in:2: kept column 3 without its country code", stderr)


class Content(CsvTest):
    def test_ambiguous_titles_need_phone_numbers(self):
        self.assert_imports("Number,Name,Phone\n1,Al,2025550110\n", "Al|2025550110")
        self.assert_imports("Name,Home,Office,Phone\nAl,12 High St,101,111\n", "Al|111")
        self.assert_imports("Name,Phone Ext,Phone\nAl,204,111\n", "Al|111")
        self.assert_imports("Name,Room,Extension\nAl,101,204\n", "Al|204")
        self.assert_imports("Name,Number,Phone\nAl,2025550110,111\n", "Al|2025550110|111")
        stderr = self.assert_imports("Name,Home\nAl,12 High St\nBo,555 0101\n", "Al", "Bo|555 0101")
        self.assertIn("in:2: omitted column 2", stderr)

    def test_unknown_titles(self):
        rows = f"Anna,Berg,1990-01-15,{MOBILE}\nBo,Cole,1991-02-16,{WORK}\n"
        for header in "Eesnimi,Perekonnanimi,Sünnipäev,Kõnetraat\n", "My list\nA,B,C,D\n", "":
            stderr = self.assert_imports(header + rows, f"Anna Berg|{MOBILE}", f"Bo Cole|{WORK}")
            self.assertIn("phone, by content", stderr)
        self.assert_imports(f"Kes;Linn;Traat\nAnna Berg;Tartu;{WORK}\n", f"Anna Berg|{WORK}")
        self.assert_imports(f"Firma,Kes,Telefon\nAcme,Anna Berg,{WORK}\n", f"Anna Berg|{WORK}")
        self.assert_imports(f"Firma,Branche,Telefon\nAcme,Retail,{WORK}\n", f"Acme|{WORK}")

    def test_the_mapping_and_unused_numbers_are_reported(self):
        result = self.import_text("Name,Cell,Account,City,Fax\nAl,111,2025550110,Oslo,\n")
        self.assertEqual(result.stdout, "1 added, 0 updated, 0 already there, 0 skipped\n")
        self.assertEqual(result.stderr.replace("ninekey: in:1: ", "").splitlines(), [
            'column 1 "Name": name',
            'column 2 "Cell": phone (mobile)',
            'column 3 "Account": not used, but resembles phone numbers; '
            "to import it, add --column 3=phone",
            'columns not used: 4 "City"',
        ])

    def test_an_identifier_is_not_imported_beside_a_phone_column(self):
        stderr = self.assert_imports("Name,Ref,Phone\nAl,2025550110,111\n", "Al|111")
        self.assertIn("--column 2=phone", stderr)


class ColumnOption(CsvTest):
    def test_overrides_by_title_and_position(self):
        self.assert_imports("Name,Account,Phone,Who\nAcme,111,222,Al\n", "Al|111", options=(
            "--column", "account=mobile", "--column", "3=ignore", "--column", "Who=name",
            "--column", "Name=company"))
        self.assertEqual(self.list_contacts()[0]["labels"], ["mobile"])
        self.assert_imports("Berg,Anna,204\n", "Anna Berg|204", options=(
            "--column=1=last-name", "--column=2=first-name", "--column=3=phone"))

    def test_invalid_arguments_import_nothing(self):
        table = "Name,Phone\nAl,111\n"
        for text, argument, cause in (
            (table, "Phone", "expected TITLE=ROLE"),
            (table, "Phone=banana", "ROLE is one of"),
            (table, "3=phone", "in:1: --column '3' is not a title or a position in 1..2"),
            ("Al::111\n", "1=name", "no file is CSV"),
        ):
            self.assertIn(cause, self.import_text(text, "--column", argument, status=1).stderr)
            self.assertEqual(self.list_contacts(), [])


class Rows(CsvTest):
    def test_a_stray_quote_consumes_no_row(self):
        for name in '"Big" Al', '"Big Al', 'Big "Al"':
            text = f'Name,Phone\n{name},111\nCy,222\n"Doe, ""Di""",333\n'
            self.import_text(text)
            actual = {item["name"]: item["numbers"] for item in self.list_contacts()}
            self.assertEqual(actual, {name: ["111"], "Cy": ["222"], 'Doe, "Di"': ["333"]})

    def test_totals_and_markup_are_not_contacts(self):
        for text in (
            f"Name,Phone\nAl,{WORK}\nTotal,1\n",
            f"Name,Phone\nAl,{WORK}\nTotal,{WORK[1:]}\n",
            f"Name,Phone\nAl,{WORK}\nPage 1 of 1",
            f"```csv\nName,Phone\nAl,{WORK}\n```\nAnything else?\n",
            f"| Name | Phone |\n|---|---|\n| Al | {WORK} |\n",
            f"sep=;\nName;Phone\nAl;{WORK}\nName;Phone\nSumme;\n",
        ):
            self.assert_imports(text, f"Al|{WORK}")
        self.assert_imports(f"Name,Phone\nTotal,{WORK}\n", f"Total|{WORK}")

    def test_people_whose_names_mean_total_are_contacts(self):
        self.assert_imports("Name,Mobile\nRavi,9876543210\nSuma,9876543211\n",
                            "Ravi|9876543210", "Suma|9876543211")
        self.assert_imports(f"First Name,Last Name,Phone\nTong,Li,\nAl,Bo,{WORK}\n",
                            f"Al Bo|{WORK}", "Tong Li")

    def test_a_partly_known_name_title_keeps_contacts_separate(self):
        for header in "Legal First Name,Legal Last Name", "Eesnimi,Last Name", "Contact,Last Name":
            self.assert_imports(f"{header},Phone\nOna,Berg,{WORK}\nJon,Berg,{WORK}\n",
                                f"Jon Berg|{WORK}", f"Ona Berg|{WORK}")

    def test_tables_side_by_side_are_rejected(self):
        result = self.import_text(f"Name,Phone,Name,Phone\nAl,{WORK},Ed,{FAX}\n", status=1)
        self.assertIn("import each table as its own file", result.stderr)

    def assert_fields(self, numbers_by_field):
        rows = "".join(f'P{index:02},"{field}"\n' for index, field in enumerate(numbers_by_field))
        expected = [f"P{index:02}|{numbers}"
                    for index, numbers in enumerate(numbers_by_field.values())]
        return self.assert_imports("Name,Phone\n" + rows, *expected)

    def test_joined_numbers_are_split(self):
        for numbers in (
            ("202 555 0100", "202 555 0101"), ("(202) 555-0100", "+44 20 7946 0018", "3125550101"),
            ("07700900130", "07700 900131"), ("555 0100", "555 0101"),
            ("030/1234567", "030/7654321"), ("+49 30 123456", "+1 202 555 0100"),
        ):
            self.assert_fields({separator.join(numbers): "|".join(numbers)
                                for separator in (" ", " or ", " & ", " - ", " | ", "|", " oder ")})

    def test_one_number_is_not_split(self):
        self.assert_fields({field: field for field in (
            "011 44 20 7946 0018", "0049 151 234 5678", "202 - 555 - 0100", "+49 30 1234567 - 12",
            "202 555 0100 ext 1234567", "+1 202 555 0100 PIN 1234567", "+49 30 1234567 1234",
            "202.555.0000", "1.202.555.000", "2025550100,0", "2025550100,100")})

    def test_a_field_that_cannot_be_split_is_reported(self):
        for field in "202 555 0100 or 0101", "0770090013007700900131":
            self.assertIn("it is not one phone number", self.assert_fields({field: field}))

    def test_numbers_formatted_as_quantities_are_repaired(self):
        fields = ("2025550100.00", "2025550100,00", "2,025,550,100", "2,025,550,100.00",
                  "2.025.550.100,00", "2 025 550 100.00", "2,02,55,50,100")
        self.assert_fields(dict.fromkeys(fields, "2025550100"))
        self.assert_imports('Al,"2,025,550,100"\n', "Al|2025550100")

    def test_replace_keeps_a_number_whose_field_is_unreadable(self):
        self.import_text(f"Name,Mobile\nAl,{MOBILE}\n")
        self.get_output("contacts", "import", "-", "--replace", input="Name,Mobile\nAl,#ERROR!\n")
        self.assertEqual(self.list_contacts()[0]["numbers"], [MOBILE])

    def test_a_second_different_header_is_rejected(self):
        result = self.import_text(f"Name,Phone\nAl,{WORK}\nPhone,Name\n{FAX},Bo\n", status=1)
        self.assertIn("in:3: a second, different header", result.stderr)

    def test_a_name_that_is_also_a_title_is_a_contact(self):
        self.assert_imports("Name,Phone 1 - Label,Phone 1 - Value\nNick,Mobile,\n", "Nick")


if __name__ == "__main__":
    unittest.main()
