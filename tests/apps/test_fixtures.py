"""Files that earlier releases wrote load completely."""

import json
import re
import shutil
import sqlite3
import unittest
from contextlib import closing
from pathlib import Path

from harness import CommandTest

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
LEARNED = [
    "blocked gone",
    "added Quibbet",
    "known жуклик",
    "continued go home .",
    "typed we go at <other> , Quibbet !",
    "typed the plover is snorfé",
]
ENTRIES = ["added Dvořák", "added see you soon", "shortcut omw on my way", "blocked no way"]


class Fixtures(CommandTest):
    def setUp(self):
        super().setUp()
        self.store_path = self.directory / "data/ninekey/user.db"

    def get_export_lines(self):
        return self.get_output("user", "export").splitlines()[1:-1]

    def run_contacts(self, *args):
        return json.loads(self.get_output("contacts", *args, "--json"))

    def find_names(self, digits):
        return [contact["name"] for contact in self.run_contacts("find", digits)]

    def check_pack(self, version):
        pack = FIXTURES / f"pack-{version}.pack"
        self.get_output("pack", "verify", pack)
        info = self.get_output("pack", "info", pack)
        self.assertIn(f"format: {version}\n", info)
        self.assertRegex(info, r"(?s)language: xx.*words: 20.*network: .*Made up for the tests")
        self.assertEqual(
            self.get_output("words", "4663", "--pack", pack), "good\nhome\nhood\ngone\n"
        )
        self.assertEqual(self.get_output("words", "383", "--pack", pack), "été\n")
        typed = self.get_output("type", "--pack", pack, "9304604663108430466307568371")
        self.assertEqual(typed, "We go home. The good plover.\n")

    def test_pack_1(self):
        self.check_pack(1)

    def test_pack_2(self):
        self.check_pack(2)

    def test_pack_3(self):
        pack = FIXTURES / "pack-3.pack"
        info = self.get_output("pack", "info", pack)
        self.assertRegex(info, r"(?s)format: 3.*words: 20.*14 letter")
        self.assertEqual(self.get_output("words", "ete", "--pack", pack), "été\n")
        typed = self.get_output("type", "--pack", pack, "qe0go0gome10tge0good0olocee1")
        self.assertEqual(typed, "We go home. The good plover.\n")

    def test_pack_2_with_emoji_and_number_suffixes(self):
        pack = FIXTURES / "pack-2-emoji.pack"
        reply = json.loads(
            self.get_output("type", "--json", "--pack", pack, input='{"keys": "4663"}'))
        texts = {candidate["text"] for candidate in reply["candidates"]}
        self.assertLessEqual({"Good", "Home", "👍"}, texts)
        self.assertEqual(self.get_output("type", "--pack", pack, "_2363"), "2ème\n")

    def test_conversion_packs(self):
        for language, keys, expected in (
            ("zh", "96636789426", "我们去西安"), ("ja", "04336=*[*", "私は学生です"),
            ("ko", "0>*", "안녕하세요"),
        ):
            pack = FIXTURES / f"pack-2-{language}.pack"
            self.assertEqual(self.get_output("type", "--pack", pack, keys), expected + "\n")

    def build_from_model(self, *options):
        model = FIXTURES / "model-1.txt"
        self.get_output("pack", "build", "--lang", "en", "--model", model, *options, "-o", "pack")

    def test_model_1(self):
        self.build_from_model()
        words = self.get_output("words", "4663", "--pack", "pack").split()
        self.assertCountEqual(words, ["good", "home", "gone", "hood"])
        typed = self.get_output("type", "--pack", "pack", "9304604663108430466307568371")
        self.assertEqual(typed, "We go home. The good plover.\n")

    def test_layout(self):
        layout_path = FIXTURES / "layout.txt"
        self.build_from_model("--layout", layout_path)
        self.assertEqual(self.get_output("pack", "layout", "pack"), layout_path.read_text())

    def test_keymap(self):
        keymap_path = FIXTURES / "keymap.txt"
        self.build_from_model("--layout", FIXTURES / "layout.txt", "--keymap", keymap_path)
        self.assertEqual(self.get_output("words", "ete", "--pack", "pack"), "été\n")
        self.assertEqual(self.get_output("pack", "layout", "pack"), keymap_path.read_text())

    def test_export_1(self):
        self.get_output("user", "import", FIXTURES / "export-1.txt")
        self.assertCountEqual(self.get_export_lines(), LEARNED)

    def test_export_2(self):
        self.get_output("user", "import", FIXTURES / "export-2.txt")
        self.assertCountEqual(self.get_export_lines(), [*ENTRIES, "shortcut gr8 😀"])

    def test_store_1(self):
        self.store_path.parent.mkdir(parents=True)
        shutil.copyfile(FIXTURES / "store-1.db", self.store_path)
        self.assertCountEqual(self.get_export_lines(), LEARNED)
        fields = "name", "other_names", "numbers", "labels", "favourite"
        rows = [[contact[field] for field in fields] for contact in self.run_contacts("list")]
        self.assertCountEqual(rows, [
            ["Zib Alder", ["Buzz", "Plover Works"], ["07700 900101", "020 7946 0101"],
             ["cell", "fax"], False],
            ["Zib Birch", [], ["07700 900102"], [""], False],
            ["Zib Cédre", [], ["07700 900103"], [""], True],
            ["山田", [], ["07700 900104"], [""], False],
        ])
        self.assertRegex(self.get_output("contacts", "export"), r"(?s)N:Alder;Zib;.*UID:zib-1")
        # The favorite ranks first, then the contact that has calls.
        self.assertEqual(self.find_names("942"), ["Zib Cédre", "Zib Birch", "Zib Alder"])
        self.assertEqual(self.find_names("7426"), ["山田"])

        # The store accepts writes, and has kept its region.
        self.get_output("user", "add", "zqw")
        self.assertCountEqual(self.get_export_lines(), [*LEARNED, "added zqw"])
        self.get_output("contacts", "import", self.write_file("in", "Al::07700 900105\n"))
        self.assertEqual(len(self.find_names("+447700")), 5)

    def test_store_1_with_split_words_is_repaired(self):
        self.store_path.parent.mkdir(parents=True)
        shutil.copyfile(FIXTURES / "store-1-split.db", self.store_path)
        expected = ["added зюзябра", "blocked зюзябра", "blocked ωμέγας", "added фестивале",
                    "added хлама", "added Жуклик", "typed вот Жуклик и Жуклик", "typed"]
        self.assertCountEqual(self.get_export_lines(), expected)
        self.get_output("user", "unblock", "ΩΜΈΓΑΣ")
        expected.remove("blocked ωμέγας")
        self.assertCountEqual(self.get_export_lines(), expected)

    def test_store_2(self):
        self.store_path.parent.mkdir(parents=True)
        shutil.copyfile(FIXTURES / "store-2.db", self.store_path)
        self.assertCountEqual(
            self.get_export_lines(), [*LEARNED, "typed ask Quibbet", "typed go home"]
        )
        self.assertEqual(self.find_names("942"), ["Zib Cédre", "Zib Birch", "Zib Alder"])

    def test_store_3(self):
        self.store_path.parent.mkdir(parents=True)
        shutil.copyfile(FIXTURES / "store-3.db", self.store_path)
        self.assertCountEqual(self.get_export_lines(), [*ENTRIES, "shortcut gr8 😀"])

    def test_each_current_format_has_a_fixture(self):
        self.get_output("user", "add", "a phrase", "--shortcut", "zqw")
        with closing(sqlite3.connect(self.store_path)) as database:
            [store] = database.execute("PRAGMA user_version").fetchone()
        export = self.get_output("user", "export").splitlines()[0].split()[-1]
        [pack] = re.findall(r"format: (\d+)", self.get_output("pack", "info"))
        model = self.get_output("pack", "train", "--lang", "en", "--text", "-", input="a")
        for name in (f"store-{store}.db", f"export-{export}.txt", f"pack-{pack}.pack",
                     f"model-{model.split()[2]}.txt"):
            self.assertTrue((FIXTURES / name).exists(), name)


if __name__ == "__main__":
    unittest.main()
