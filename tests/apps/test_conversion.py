"""The commands on Chinese, Japanese and Korean, with the packs that the test build adds."""

import functools
import json
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import NINEKEY, CommandTest


class Conversion(CommandTest):
    def install(self, *languages):
        directory = self.directory / "data/ninekey"
        directory.mkdir(mode=0o700, parents=True)
        for language in languages:
            shutil.copy(Path(NINEKEY).parents[1] / f"test-packs/{language}.pack", directory)

    def type_keys(self, language, keys):
        return self.get_output("type", "--lang", language, keys).rstrip("\n")

    def test_added_words_are_typed_by_their_readings(self):
        self.install("zh", "ja")
        self.run_command("user", "add", "--lang", "zh", "鳅刀鱼")
        self.run_command("user", "add", "--lang", "ja", "小鳥遊花", "--shortcut", "たかな")
        self.assertEqual(self.type_keys("zh", "74832698"), "鳅刀鱼")
        reply = self.get_output("type", "--json", "--lang", "ja", input='{"keys": "425"}\n')
        self.assertIn("小鳥遊花", [item["text"] for item in json.loads(reply)["candidates"]])

    def test_a_built_phrase_is_offered_whole_until_it_is_forgotten(self):
        self.install("zh")
        with subprocess.Popen([NINEKEY, "type", "--json", "--lang", "zh"], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, text=True, encoding="utf-8",
                              **self.popen_options) as process:
            def send(**request):
                print(json.dumps(request), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            def pick_text(reply, text):
                for _ in range(200):
                    texts = [item["text"] for item in reply["candidates"]]
                    if text in texts:
                        return send(pick=reply.get("first", 0) + texts.index(text))
                    reply = send(keys="_]")
                self.fail(f"no page has {text}")

            reply = functools.reduce(pick_text, "邱鳅鑫", send(keys="748748946"))
            self.assertEqual(reply["text"], "邱鳅鑫")
        self.assertIn("邱鳅鑫", self.get_output("user", "export"))
        self.assertEqual(self.type_keys("zh", "748748946"), "邱鳅鑫")
        self.type_keys("zh", "748748946_>_<")
        self.assertNotIn("邱鳅鑫", self.get_output("user", "export"))

    def test_unsupported_uses_are_rejected(self):
        self.install("ja", "ko")
        self.assertIn("compose mode", self.get_error("words", "--lang", "ko", "426"))
        self.assertIn("compose mode", self.get_error("type", "--classic", "--lang", "ko", "426"))
        self.assertIn("one of them", self.get_error("type", "--lang", "ja,ko", "426"))


if __name__ == "__main__":
    unittest.main()
