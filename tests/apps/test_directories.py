"""Where files are stored, and that each change to a directory is synced before the exit."""

import re
import subprocess
import unittest

from harness import NINEKEY, CommandTest

INSTALL = ["pack", "build", "--lang", "xx", "--words", "list"]


class Directories(CommandTest):
    def setUp(self):
        super().setUp()
        self.write_file("list", "good\n")

    def trace_changes(self, *arguments):
        """Returns each successful mkdir, rename, unlink and fsync, with its last path's name."""
        subprocess.run(
            ["strace", "-y", "-o", "trace", "-e", "trace=/^(mkdir|rename|unlink|fsync)",
             "-E", "ASAN_OPTIONS=detect_leaks=0", NINEKEY, *arguments],
            check=True, stderr=subprocess.DEVNULL, **self.popen_options,
        )
        pattern = r'^(mkdir|rename|unlink|fsync).*[/"]([^/"<>]+)[">][^"<>]*= 0$'
        return re.findall(pattern, (self.directory / "trace").read_text(), re.MULTILINE)

    def test_each_change_is_followed_by_a_sync_of_its_directory(self):
        self.assertEqual(
            self.trace_changes(*INSTALL),
            [
                ("mkdir", "data"),
                ("fsync", self.directory.name),
                ("mkdir", "ninekey"),
                ("fsync", "data"),
                ("fsync", "xx.pack.ninekey-draft"),
                ("rename", "xx.pack"),
                ("fsync", "ninekey"),
            ],
        )
        self.assertEqual(
            self.trace_changes("lang", "remove", "xx"),
            [("unlink", "xx.pack"), ("fsync", "ninekey")],
        )
        self.assertEqual(
            self.trace_changes(*INSTALL, "-o", "pack")[-2:],
            [("rename", "pack"), ("fsync", self.directory.name)],
        )

    def test_a_relative_data_home_is_ignored(self):
        self.env |= {"XDG_DATA_HOME": "relative", "HOME": str(self.directory)}
        self.get_output(*INSTALL)
        self.assertTrue((self.directory / ".local/share/ninekey/xx.pack").exists())
        self.assertFalse((self.directory / "relative").exists())


if __name__ == "__main__":
    unittest.main()
