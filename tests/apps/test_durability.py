"""Every write is atomic, and the store stays readable after a kill or an I/O error.

$NINEKEY_KILLS is the number of commands to kill.
"""

import collections
import itertools
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import harness
from test_fixtures import FIXTURES
from test_languages import MirrorTest

KILL_COUNT = int(os.environ.get("NINEKEY_KILLS", 25))
PERMANENT_FILES = {"user.db", "contacts.index", "pl.pack"}
OPTIONAL_FILES = {"user.revision", "user.image"}
TEMPORARY_FILES = {"user.db-journal", "contacts.index.ninekey-draft", "pl.pack.ninekey-draft"}
MULTI_TAP_KEYS = {"z": "9999", "q": "77", **dict(zip("adgjmptw", "23456789"))}
NOBODY_UID = 65534


class Job(NamedTuple):
    args: tuple
    stored_items: list
    input: str = ""


# Released version 1 stores, and a job that migrates the user model or the contacts of each.
MIGRATIONS = {
    "store-1.db": Job(("user", "add", "zqw"), []),
    "store-1-split.db": Job(("type", "4663"), []),
    "store-1-scripts.db": Job(("contacts", "find", "2"), []),
}


class DurabilityTest(MirrorTest):
    def setUp(self):
        super().setUp()
        self.new_words = map("".join, itertools.product("z", "q", *["adgjmptw"] * 7))
        self.job_factories = (
            self.make_typing_job, self.make_json_typing_job, self.make_word_import_job,
            self.make_contact_import_job, self.make_language_job,
        )
        self.set_data_home("data")

    def set_data_home(self, name):
        self.env["XDG_DATA_HOME"] = str(self.directory / name)
        self.store_directory = self.directory / name / "ninekey"

    def generate_words(self, count):
        return list(itertools.islice(self.new_words, count))

    def make_typing_job(self):
        words = self.generate_words(3)
        keys = "0".join(">".join(MULTI_TAP_KEYS[letter] for letter in word) for word in words)
        return Job(("type", "###" + keys), words)

    def make_json_typing_job(self):
        words = self.generate_words(20)
        requests = "".join(json.dumps({"insert": word + " "}) + "\n" for word in words)
        return Job(("type", "--json"), words, requests)

    def make_word_import_job(self, word_count=400):  # so that the journal is often compacted
        words = self.generate_words(word_count)
        return Job(("user", "import", "-"), words, "\n".join(words))

    def make_contact_import_job(self):
        names = self.generate_words(40)  # each import adds to the index overlay
        lines = "".join(f"{name}::2025550100\n" for name in names)
        return Job(("contacts", "import", "-", "--region", "US"), names, lines)

    def make_language_job(self):
        return Job(self.add, ["polish"])

    def run_job(self, job, **options):
        self.run_command(*job.args, input=job.input, **options)
        return set(job.stored_items)

    def start_job(self, job, **options):
        with (self.directory / self.write_file("input", job.input)).open() as requests:
            return subprocess.Popen(
                [harness.NINEKEY, *job.args], stdin=requests, stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE, encoding="utf-8", **self.popen_options, **options,
            )

    def list_files(self):
        if not self.store_directory.exists():
            return set()
        return set(os.listdir(self.store_directory)) - OPTIONAL_FILES

    def read_items(self, **options):
        """Returns all stored items, read through commands that must succeed."""
        def list_names(*args):
            contacts = json.loads(self.get_output("contacts", *args, "--json", **options))
            return sorted(contact["name"] for contact in contacts)

        contacts = list_names("list")
        self.assertEqual(list_names("find", "97", "--limit", "1000000"), contacts)
        words = self.get_output("user", "export", **options).lower().split()
        found = {word for word in words if word.startswith("zq")} | set(contacts)
        if "pl.pack" in self.list_files():
            self.get_output("pack", "verify", "--lang", "pl", **options)
            found.add("polish")
        return found

    def check_atomicity(self, job, status, before):
        """Returns the stored items."""
        after = self.read_items()
        committed = [item for item in job.stored_items if item in after]
        self.assertEqual(after, before | set(committed), job.args)
        if status == 0 or (committed and "--json" not in job.args):
            self.assertEqual(committed, job.stored_items, job.args)
        self.assertEqual(committed, job.stored_items[:len(committed)], job.args)
        self.assertLessEqual(self.list_files(), PERMANENT_FILES | TEMPORARY_FILES)
        return after


class Kills(DurabilityTest):
    def list_temporary_files(self):
        return self.list_files() & TEMPORARY_FILES

    def time_job(self, job):
        start_time = time.monotonic()
        self.run_job(job)
        return time.monotonic() - start_time

    def kill_job(self, job, typical_duration):
        """Returns the exit status, which is 0 if the job finished first."""
        previous_files = self.list_temporary_files()
        with self.start_job(job, process_group=0) as writer:
            # Writing is a small part of a run, so half of the kills wait for it.
            if self.rng.random() < 0.5:
                while writer.poll() is None and self.list_temporary_files() <= previous_files:
                    pass
                time.sleep(self.rng.random() ** 3 * 0.01)
            else:
                time.sleep(self.rng.random() * typical_duration)
            if writer.returncode is None:  # The group includes the helper that migrates contacts.
                os.killpg(writer.pid, signal.SIGKILL)
            status = writer.wait()
            self.assertIn(status, (0, -signal.SIGKILL), writer.stderr.read())
        self.mid_write_count += bool(self.list_temporary_files() - previous_files)
        return status

    def restore_fixture(self, name):
        shutil.rmtree(self.store_directory, ignore_errors=True)
        self.store_directory.mkdir(parents=True)
        shutil.copyfile(FIXTURES / name, self.store_directory / "user.db")

    def read_content(self):
        """The search completes a migration of the contacts, which "kim" needs to find a match."""
        commands = ("user", "export"), ("contacts", "list", "--json"), ("contacts", "find", "546")
        return [self.get_output(*args) for args in commands]

    def kill_migrations(self, name, kill_count):
        self.set_data_home("migration")
        self.restore_fixture(name)
        before = self.read_content()
        self.restore_fixture(name)
        typical_duration = self.time_job(MIGRATIONS[name])
        after = self.read_content()
        while self.kills[name] < kill_count:
            self.restore_fixture(name)
            status = self.kill_job(MIGRATIONS[name], typical_duration)
            self.assertIn(self.read_content(), [after] if status == 0 else [before, after], name)
            self.kills[name] += status != 0

    def kill_writes(self, kill_count):
        typical_durations = {make_job: self.time_job(make_job()) for make_job in self.job_factories}
        for index in range(kill_count):
            if index % 50 == 0:  # so that kills also hit the creation of a store
                self.set_data_home(f"data{index}")
                stored = set()
            elif index % 50 == 10:  # so that the store has a model image
                stored |= self.run_job(self.make_word_import_job(2500))
            make_job, status = self.job_factories[index % len(self.job_factories)], 0
            while status == 0:
                job = make_job()
                status = self.kill_job(job, typical_durations[make_job])
                stored = self.check_atomicity(job, status, stored)
            self.kills[make_job.__name__] += 1

    def test_kills_at_random_times(self):
        self.rng, self.kills, self.mid_write_count = random.Random(1), collections.Counter(), 0
        count_per_fixture = max(KILL_COUNT // 20, 1)
        self.kill_writes(KILL_COUNT - count_per_fixture * len(MIGRATIONS))
        for name in MIGRATIONS:
            self.kill_migrations(name, count_per_fixture)
        print(f"killed {dict(self.kills)}; {self.mid_write_count} in the middle of a write")

    def test_the_next_write_removes_temporary_files(self):
        stored = self.run_job(self.make_typing_job())
        for name in TEMPORARY_FILES:
            (self.store_directory / name).write_bytes(bytes(1_000_000))
        for make_job in self.job_factories:
            stored |= self.run_job(make_job())
        self.assertEqual((self.list_files(), self.read_items()), (PERMANENT_FILES, stored))

    def test_typing_is_stored_while_idle(self):
        job = self.make_json_typing_job()
        command = [harness.NINEKEY, *job.args]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
        with subprocess.Popen(command, **pipes, **self.popen_options) as process:
            process.stdin.write(job.input.encode())
            process.stdin.flush()
            for _ in range(1000):
                if self.read_items() == set(job.stored_items):
                    break
                time.sleep(0.05)
            process.kill()
        self.assertEqual(self.read_items(), set(job.stored_items))


class Disks(DurabilityTest):
    def check_with_growing_capacity(self, limit_free_space):
        """`limit_free_space(size)` leaves `size` bytes free, and returns the Popen options."""
        stored = set()
        for make_job in self.job_factories:
            job = make_job()
            for page_count in itertools.count():
                with self.start_job(job, **limit_free_space(page_count * 4096)) as writer:
                    message = writer.stderr.read()
                stored = self.check_atomicity(job, writer.returncode, stored)
                if writer.returncode == 0:
                    break
                self.assertEqual(writer.returncode, 1, message)
                self.assertIn(str(self.store_directory), message)
                self.assertEqual(self.list_files() & TEMPORARY_FILES, set())
            self.assertGreater(page_count, 0, job.args)

    def test_a_full_disk(self):
        disk = self.directory / "data"
        disk.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk]
        if os.geteuid() != 0 or subprocess.run(mount, stderr=subprocess.DEVNULL).returncode != 0:
            self.skipTest("needs permission to mount a small disk")
        self.addCleanup(subprocess.run, ["umount", disk], check=True)

        def limit_free_space(size):
            (disk / "filler").write_bytes(b"")
            status = os.statvfs(disk)
            (disk / "filler").write_bytes(bytes(status.f_bavail * status.f_frsize - size))
            return {}

        self.check_with_growing_capacity(limit_free_space)

    def test_a_file_size_limit(self):
        def limit_free_space(size):
            return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}

        self.check_with_growing_capacity(limit_free_space)

    def test_a_read_only_directory(self):
        # Root may write anywhere.
        nobody = {"user": NOBODY_UID, "group": NOBODY_UID, "extra_groups": []}
        user = nobody if os.geteuid() == 0 else {}
        self.directory.chmod(0o755)
        self.store_directory.mkdir(parents=True)
        if user:
            os.chown(self.store_directory, NOBODY_UID, NOBODY_UID)
        stored = set()
        for file_mode in None, 0o600, 0o400:
            if file_mode:
                for make_job in self.job_factories:
                    stored |= self.run_job(make_job(), **user)
                (self.store_directory / "contacts.index").unlink(missing_ok=True)
                (self.store_directory / "user.db").chmod(file_mode)
            self.store_directory.chmod(0o500)
            for job in (make_job() for make_job in self.job_factories):
                result = self.run_command(*job.args, input=job.input, status=1, **user)
                self.assertIn(str(self.store_directory), result.stderr)
            self.assertEqual(self.get_output("type", "--private", "4663", **user), "Good\n")
            self.assertEqual(self.read_items(**user), stored)
            self.store_directory.chmod(0o700)


class Writers(DurabilityTest):
    def test_four_concurrent_writers(self):
        jobs = [make_job() for _ in range(3) for make_job in self.job_factories for _ in range(4)]
        random.Random(1).shuffle(jobs)
        with ThreadPoolExecutor(4) as writers:
            stored = set().union(*writers.map(self.run_job, jobs))
        self.assertEqual((self.list_files(), self.read_items()), (PERMANENT_FILES, stored))


if __name__ == "__main__":
    unittest.main()
