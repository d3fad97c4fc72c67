"""Replays tests/scenarios through consoles, and requires identical replies from all of them.

README.md describes consoles. Their arguments are the paths of their packs.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

CANDIDATE_KINDS = ["match", "completion", "correction", "prediction", "guess", "emoji", "symbol",
                   "page"]
FIELDS = ["text", "name", "email", "url", "search", "password", "number"]
MODES = ["predict", "shift", "capitals", "multi-tap", "digits", "spell", "symbols", "compose"]
INPUT_METHODS = [None, "pinyin", "kana", "hangul"]
WORD_CHANGES = [None, "forgotten", "blocked", "unblocked"]
OPTIONS = ["sentence", "private", "classic"]
FIRMWARE_LETTERS = {"insert": "i", "pick": "p", "cancel": "c", "add": "a", "forget": "f",
                    "block": "b", "unblock": "u"}
COMMAND_LETTERS = FIRMWARE_LETTERS | {"syllable": "l", "select": "e", "pick_with_space": "w",
                                      "timeout": "t", "paste": "v", "reimport": "x", "words": "d"}
ASSERTION_VERBS = {"screen", "offers", "lacks", "reports"}
FIRMWARE_VERBS = {*FIRMWARE_LETTERS, "keys", "reset", "field", "screen", "offers", "lacks"}
FULL_PROFILE_TITLE = re.compile(r"\((sentence|classic)\)|emoji|entry|shortcut|full profile")
LATIN_LANGUAGES = {"de", "en", "es", "fr"}


def read_scenarios():
    """Yields each scenario's title and steps. A step is [verb, argument, expected detail]."""
    for path in sorted((Path(__file__).parents[1] / "scenarios").glob("*.txt")):
        for block in ("\n" + path.read_text()).split("\n= ")[1:]:
            title, *lines = filter(None, block.split("\n"))
            steps = [["field", name, ""] for name in FIELDS if title.endswith(f"({name})")]
            yield title, steps + [[*shlex.split(line), "", ""][:3] for line in lines]


def find_options(title):
    return [option for option in OPTIONS if title.endswith(f"({option})")]


def list_pack_paths(arguments, languages):
    return [f"{arguments.pack_directory}/{code}.pack" for code in languages.split(",")]


def encode_step(arguments, verb, argument):
    """Returns the console commands for one step."""
    if verb in ASSERTION_VERBS:
        return []
    if verb == "keys":
        commands = ["h" + key if hold else "k" + key
                    for hold, key in re.findall("(_?)(.)", argument)]
    elif verb == "reset":
        commands = ["i", "r"]
    elif verb == "field":
        commands = [f"y{FIELDS.index(argument)}"]
    elif verb == "mode":
        commands = [f"m{MODES.index(argument)}"]
    elif verb == "lang":
        commands = ["i", "g" + "\t".join(list_pack_paths(arguments, argument)), "t"]
    else:
        commands = [COMMAND_LETTERS[verb] + argument]
    is_event = commands and commands[-1][0] not in "afbuxd"
    return commands + ["z"] if is_event and not arguments.small else commands


def apply_reply(state, command, reply):
    """Updates `state`, which has the members of a JSON reply, with a console's reply."""
    if command == "z":
        mode, selected, count, timer_ms, method, has_space, _, change, word = reply.split("\t")
        state.update(mode=MODES[int(mode)], selected=None if selected == "-1" else int(selected),
                     candidate_count=int(count), timer_ms=int(timer_ms),
                     input_method=INPUT_METHODS[int(method)], has_automatic_space=has_space == "1",
                     word_change=WORD_CHANGES[int(change)], changed_word=word)
    elif command[0] == "d":
        state["words"] = reply.split("\t")[:-1]
    elif reply != "ok":
        result, _, reading = reply.replace("\v", "\n").partition("\f")
        erase, commit, preedit, *fields = result.split("\t")
        reading_text, _, *syllables = (reading or "\t0").split("\t")
        end = len(state["text"]) - len(state["preedit"]) - int(erase)
        state.update(text="" if command == "r" else state["text"][:end] + commit + preedit,
                     preedit=preedit, reading=reading_text, syllables=syllables,
                     candidates=[{"text": field[1:], "kind": CANDIDATE_KINDS[int(field[0])]}
                                 for field in fields])


def check_assertion(state, verb, argument, detail):
    candidates = [(item["text"].lower(), item["kind"]) for item in state.get("candidates", [])]
    if verb == "screen":
        return state["text"] == argument
    if verb == "offers":
        return (argument.lower(), detail) in candidates
    if verb == "lacks":
        return argument.lower() not in dict(candidates)
    if verb == "reports":
        return (state["changed_word"], state["word_change"] or "") == (argument, detail)
    return verb != "words" or state["words"][0] == detail


class JsonClient:
    def __init__(self, process):
        self.process = process

    def send_request(self, name, value=True):
        print(json.dumps({name: value}), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        assert "error" not in reply, f"{name}: {reply}"
        return reply

    def send_step(self, verb, argument):
        """Returns the state after the step, with the first page of candidates."""
        reply = {}
        if verb == "reimport":
            text = self.send_request("export")["export"]
            self.send_request("clear")
            self.send_request("import", text)
        elif verb in {"pick", "pick_with_space", "select", "syllable"}:
            self.send_request(verb, int(argument))
        else:
            reply = self.send_request(verb, verb in {"cancel", "reset", "timeout"} or argument)
        state = {"reading": "", "syllables": []} | reply | self.send_request("state")
        return state | self.send_request("candidates", 0) if "first" in state else state


def check_json(arguments, languages, title, steps, states):
    """Requires that `ninekey type --json` has each of `states` after its step."""
    command = [*shlex.split(arguments.json), "type", "--json", "--lang", languages,
               *(f"--{option}" for option in find_options(title))]
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "ninekey").mkdir(mode=0o700)
        for path in Path(arguments.pack_directory).glob("*.pack"):
            Path(directory, "ninekey", path.name).symlink_to(path.resolve())
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              encoding="utf-8",
                              env=os.environ | {"XDG_DATA_HOME": directory}) as process:
            client = JsonClient(process)
            for (verb, argument, _), state in zip(steps, states):
                if verb in ASSERTION_VERBS:
                    continue
                json_state = client.send_step(verb, argument)
                for name, expected in state.items():
                    actual = json_state.get(name)
                    assert actual == expected, (
                        f"JSON: {title}: {verb} {argument!r}: {name}: {actual!r} != {expected!r}")
        assert process.returncode == 0, f"JSON: {title}: status {process.returncode}"


def check_scenario(arguments, title, steps, replies):
    """Consumes the scenario's replies from the iterator `replies`, and checks its assertions.

    Returns the state after each step.
    """
    states = [{"text": "", "preedit": ""}]
    for verb, argument, detail in steps:
        state = {name: value for name, value in states[-1].items() if name != "words"}
        for command in encode_step(arguments, verb, argument):
            apply_reply(state, command, next(replies))
        assert check_assertion(state, verb, argument, detail), (
            f"{title}: {verb} {argument!r} {detail} failed with {state}")
        states.append(state)
    return states[1:]


def run_console(console, pack_paths, commands):
    process = subprocess.run(
        [*shlex.split(console), *pack_paths], input="\n".join([*commands, "q", ""]),
        encoding="utf-8", stdout=subprocess.PIPE, timeout=300, check=True,
    )
    replies = process.stdout.split("\n")[:-1]
    assert len(replies) == len(commands), (
        f"{console} sent {len(replies)} replies to {len(commands)} commands")
    return replies


def replay_scenarios(arguments, languages, scenarios):
    limit_flag = "l" if arguments.small else ""
    commands = []
    for title, steps in scenarios:
        commands.append("n" + "".join(option[0] for option in find_options(title)) + limit_flag)
        for verb, argument, _ in steps:
            commands += encode_step(arguments, verb, argument)
    # A learned word must survive saving and loading the user model.
    commands += ["n" + limit_flag, "iZibby ", "s", *("k" + key for key in "94229")]
    pack_paths = [] if arguments.small else list_pack_paths(arguments, languages)
    reference_replies, *other_replies = (
        run_console(console, pack_paths, commands) for console in arguments.consoles)
    for console, replies in zip(arguments.consoles[1:], other_replies):
        for command, expected, actual in zip(commands, reference_replies, replies):
            assert actual == expected, f"{console}: {command}: {actual!r} != {expected!r}"
    if languages.split(",")[0] in LATIN_LANGUAGES:
        assert reference_replies[-1].split("\t")[2] == "Zibby", reference_replies[-1]
    remaining_replies = iter(reference_replies)
    for title, steps in [] if arguments.small else scenarios:
        next(remaining_replies)  # the reply to "n"
        states = check_scenario(arguments, title, steps, remaining_replies)
        if arguments.json:
            check_json(arguments, languages, title, steps, states)
    print(f"{languages}: {len(scenarios)} scenarios, {len(commands)} identical replies")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack_directory")
    parser.add_argument("--small", action="store_true",
                        help="consoles get no arguments, and use the firmware's pack and limits, "
                             "to which the scenarios' assertions do not apply")
    parser.add_argument("--json", metavar="NINEKEY",
                        help="also compare the state after each step with that of `type --json`")
    parser.add_argument("consoles", nargs="+", metavar="COMMAND")
    arguments = parser.parse_intermixed_args()

    scenarios_by_languages = {}
    for title, steps in read_scenarios():
        languages = title[1:title.index("]")] if title[0] == "[" else "en"
        suits_firmware = (languages == "en" and not FULL_PROFILE_TITLE.search(title)
                          and FIRMWARE_VERBS.issuperset(step[0] for step in steps))
        if suits_firmware or not arguments.small:
            scenarios_by_languages.setdefault(languages, []).append((title, steps))
    assert scenarios_by_languages, "tests/scenarios has no scenarios"
    for languages, scenarios in scenarios_by_languages.items():
        replay_scenarios(arguments, languages, scenarios)


if __name__ == "__main__":
    main()
