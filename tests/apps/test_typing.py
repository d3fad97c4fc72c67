import itertools
import json
import random
import subprocess
import unittest

from harness import NINEKEY, SANITIZED, CommandTest

KEYS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "22233344455566677778889999")


class Type(CommandTest):
    def test_keys_from_an_argument_or_standard_input(self):
        self.assertEqual(self.get_output("type", "7330968086667769"), "See you tomorrow\n")
        self.assertEqual(self.get_output("type", input="4663\r\n\n44"), "Good\n\nHi\n")

    def test_learns_unless_private(self):
        multi_tap_keys = "440###9999779"
        self.assertEqual(self.get_output("type", "--private", multi_tap_keys), "Hi zqw\n")
        self.assertFalse((self.directory / "data").exists())
        self.get_output("type", multi_tap_keys)
        self.assertEqual(self.get_output("type", "--private", "440979"), "Hi zqw\n")

    def test_an_invalid_key_learns_and_prints_nothing(self):
        self.assertIn("<stdin>:2:3: ", self.get_error("type", input="4663\n46x"))
        self.assertFalse((self.directory / "data").exists())

    def test_words(self):
        self.assertEqual(self.get_output("words", "4663").split()[:3], ["good", "home", "gone"])
        self.assertIn("can't", self.get_output("words", "2268").split())
        self.assertEqual(self.get_output("words", "9" * 40), "")
        self.assertIn("digits", self.get_error("words", "good"))
        self.assertIn("lang add pl", self.get_error("words", "2", "--lang", "pl"))

    def test_eval(self):
        self.write_file("list", "good 9\nhome 1\n")
        self.get_output("pack", "build", "--lang", "en", "--words", "list", "-o", "pack")
        report = self.get_output(
            "eval", "--pack", "pack", self.write_file("text", "Good, good good xq 7\n")
        )
        self.assertRegex(report, r"^words: 4\nwrong first guesses: 25.00%\n")

    @unittest.skipIf(SANITIZED, "the sanitizers use memory of their own")
    def test_memory(self):
        keys = "".join(random.Random(1).choices("234567890", k=50_000))
        self.assertLess(self.measure_peak_memory("type", "--sentence", keys), 20_000_000)


class Classic(CommandTest):
    def test_agrees_with_sms_across_runs(self):
        rng = random.Random(1)
        words = sorted({"".join(rng.choices("abcd", k=rng.randint(1, 3))) for _ in range(60)})
        lines = "".join(f"{word} {rng.randint(998, 1000)}\n" for word in words)
        self.get_output(
            "pack", "build", "--lang", "en", "--words", self.write_file("l", lines), "-o", "p"
        )
        runs = [
            "".join(
                rng.choice(words).translate(KEYS) + "*" * rng.randrange(9) + rng.choice([" ", "1*"])
                for _ in range(40)
            )
            for _ in range(3)
        ]
        typed = [self.get_output("type", "--classic", "--pack", "p", keys)[:-1] for keys in runs]
        sms = self.get_output("sms", input=f"{len(words)}\n{lines}{''.join(runs)}")
        self.assertEqual("".join(typed) + "\n", sms)

    def test_english(self):
        typed = self.get_output("type", "--classic", "466304663*0197979<")
        self.assertEqual(typed, "good home .wpwp\n")


class Json(CommandTest):
    def send_requests(self, *requests):
        lines = [
            request if isinstance(request, str) else json.dumps(request) for request in requests
        ]
        output = self.get_output("type", "--json", input="\n".join(lines))
        return [json.loads(line) for line in output.split("\n")[:-1]]

    def test_each_request_type(self):
        replies = self.send_requests(
            {"insert": 'é\t"I" am '}, {"keys": "4663"}, {"pick": 0}, {"keys": "0669"},
            {"cancel": True}, {"reset": True},
        )
        prefix = 'é\t"I" am '
        texts = [prefix + suffix for suffix in ("", "good", "good", "good now", "good ")] + [""]
        self.assertEqual([reply["text"] for reply in replies], texts)
        self.assertEqual(replies[1]["candidates"][0], {"text": "good", "kind": "match"})
        self.assertEqual(len(replies[1]["candidates"]), 10)

    def test_editing_requests(self):
        replies = self.send_requests(
            {"reset": "é good news"}, {"cursor": 4}, {"keys": "*"}, {"keys": "="}, {"erase": 5},
            {"extend": "home "}, {"keys": "<<"}, {"state": True},
        )
        self.assertEqual([(reply["text"], reply.get("after")) for reply in replies[1:6]], [
            ("é good news", 7), ("é home news", 5), ("é home news", 5), ("é news", 5),
            ("home é news", 5),
        ])
        self.assertEqual(replies[-1]["preedit"], "home")

    def test_user_requests_reach_the_store(self):
        *_, listed, words, export = self.send_requests(
            {"add": "Qwopl"}, {"clear": True}, {"shortcut": "omw", "add": "on my way"},
            {"insert": "zqxwv "}, {"reset": True}, {"unlearn": "zqxwv"}, {"lang": "es"},
            {"list": True}, {"words": "669", "order": "alphabetical"}, {"export": True},
        )
        entry = {"text": "on my way", "kind": "added", "shortcut": "omw"}
        self.assertEqual(listed, {"list": [entry]})
        self.assertIn("on my way", words["words"])
        self.assertEqual(words["words"], sorted(words["words"], key=str.lower))
        self.assertEqual(export["export"], self.get_output("user", "export"))

    def test_a_long_message_is_complete_as_it_grows_and_shrinks(self):
        fragment, erase = 'я "\\ \n' * 50, {"keys": "<" * 400}
        replies = self.send_requests(
            *[{"insert": fragment}] * 9, erase, erase, {}, erase, {"reset": True}
        )
        sizes = [*range(300, 3000, 300), 2300, 1900, 1500, 0]
        texts = [reply["text"] for reply in replies if "error" not in reply]
        self.assertEqual(texts, [(fragment * 9)[:size] for size in sizes])

    def test_surrounding_limits_the_text_of_replies(self):
        replies = self.send_requests(
            {"reset": "één good nëws"}, {"surrounding": 3}, {"cursor": 8}, {"surrounding": 0},
            {"surrounding": 99},
        )
        self.assertEqual([(reply["text"], reply.get("after")) for reply in replies[1:]], [
            ("ëws", None), ("én good në", 3), ("good", None), ("één good nëws", 5),
        ])

    def test_an_import_reaches_the_store(self):
        export = "ninekey user data 2\nshortcut omw on my way\nblocked good\ntyped hi zqxwv\nend\n"
        reply = self.send_requests({"import": export}, {"export": True})[-1]
        self.assertLessEqual(set(export.splitlines()), set(reply["export"].splitlines()))
        self.assertEqual(self.get_output("user", "export"), reply["export"])

    def test_recent_emoji_only_reorder_the_pages(self):
        def list_emoji(keys):
            replies = self.send_requests({"keys": keys + ">0"}, *[{"keys": "*"}] * 500)
            pages = itertools.takewhile(
                lambda page: page[0]["kind"] != "page", (reply["candidates"] for reply in replies)
            )
            return [candidate["text"] for page in pages for candidate in page]

        emoji = list_emoji("")
        recent = [emoji[24], emoji[2]]
        others = [text for text in emoji if text not in recent]
        self.assertEqual(list_emoji(">03>0**5"), recent + others)

    def test_an_invalid_request_changes_nothing(self):
        invalid_requests = [
            "", "{", "[" * 100_000, "7", '{"insert": "\\udc00"}', " " * (5 << 20), {}, {"keys": 4},
            {"keys": "2x"}, {"pick": 99}, {"pick": -1}, {"pick": 0.5}, {"insert": None},
            {"cancel": False}, {"other": True}, {"keys": "2", "pick": 0},
            {"select": 99}, {"mode": "compose"}, {"mode": "x"}, {"erase": 99}, {"cursor": 99},
            {"surrounding": -1},
            {"extend": "a"}, {"lang": "xx"}, {"add": "a\n"}, {"add": "a", "order": "b"},
            {"words": "2", "order": 1}, {"import": "ninekey user data 1\nblocked good\nx\nend"},
        ]
        before, *errors, after = self.send_requests(
            {"keys": "4663"}, *invalid_requests, {"keys": ""}
        )
        self.assertEqual([list(reply) for reply in errors], [["error"]] * len(invalid_requests))
        self.assertEqual(before, after)
        self.assertRegex(errors[9]["error"], r"pick 99 is out of range: the candidate count is \d+")

    def test_a_reply_comes_before_the_input_ends(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(
            [NINEKEY, "type", "--json"], **pipes, **self.popen_options
        ) as process:
            process.stdin.write(b'{"keys": "44"}\n')
            process.stdin.flush()
            self.assertEqual(json.loads(process.stdout.readline())["text"], "Hi")


class FrequentWords(CommandTest):
    def test_a_frequent_long_word_is_completed_in_a_new_context(self):
        requests = '{"insert": "I like that information a lot "}\n{"reset": true}\n' * 30
        self.get_output("type", "--json", input=requests)
        self.assertIn('"Information"', self.get_output("type", "--json", input='{"keys": "46"}'))


if __name__ == "__main__":
    unittest.main()
