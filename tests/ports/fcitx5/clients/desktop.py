"""Isolated X11 and Wayland desktops that run the system's fcitx5 with the built addon."""

import contextlib
import json
import os
import pwd
import re
import subprocess
import tempfile
import time
from pathlib import Path

from virtual_input import VirtualInput

NINEKEY = Path(os.environ["NINEKEY"])
SYSTEM_PYTHON = "/usr/bin/python3"  # has Debian's GTK and Qt bindings
TIMEOUT_SECONDS = 30
KEY_INTERVAL_MS = 20
LONG_PRESS_SECONDS = 0.55
SCREEN_SIZE = (1280, 720)

# evdev key codes. A character of `ninekey type` names its key on the number pad.
KEY_CODES = {
    **dict(zip("789<456>1230", range(71, 83))), "*": 55, "#": 98,
    "=": 96, "^": 103, "[": 105, "]": 106, ".": 83,
    **dict(zip("qwertyuiop", range(16, 26))), **dict(zip("asdfghjkl", range(30, 39))),
    **dict(zip("zxcvbnm,", range(44, 52))), " ": 57,
    "BackSpace": 14, "Tab": 15, "Return": 28, "Ctrl": 29, "Shift": 42, "NumLock": 69,
    "Home": 102, "Right": 106, "Delete": 111,
}
PROFILE = """[Groups/0]
Name=Default
Default Layout=us
DefaultIM=ninekey
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=ninekey
[GroupOrder]
0=Default
"""
# No service directories, so that the bus activates nothing.
BUS_CONFIG = """<busconfig><type>session</type><listen>unix:dir={}</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
</policy></busconfig>"""
SWAY_CONFIG = """xwayland disable
swaybg_command -
default_border none
focus_follows_mouse no
workspace_layout default
output * mode {}x{}
""".format(*SCREEN_SIZE)


def wait_until(read_value, expected=True):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while (actual := read_value()) != expected:
        if time.monotonic() > deadline:
            raise AssertionError(f"expected {expected!r}, but the last value was {actual!r}")
        time.sleep(0.02)


class Client:
    """A process that reads `[command, field name, argument...]` and replies, in JSON lines."""

    def __init__(self, toolkit, process):
        self.toolkit = toolkit
        self.process = process

    def call(self, *request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


class Desktop(contextlib.ExitStack):
    """An isolated session. Closing it stops its processes and removes its home directory."""

    def start(self, settings="", is_active=True):
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory()))
        config = self.home / ".config/fcitx5"
        (config / "conf").mkdir(parents=True)
        (config / "profile").write_text(PROFILE)
        (config / "config").write_text(f"[Behavior]\nActiveByDefault={is_active}\n")
        (config / "conf/ninekey.conf").write_text(settings + "\n")
        packs = self.home / ".local/share/ninekey"
        packs.mkdir(mode=0o700, parents=True)
        (packs / "zh.pack").symlink_to(NINEKEY.parents[1] / "test-packs/zh.pack")
        (self.home / "bus.conf").write_text(BUS_CONFIG.format(self.home))
        inherited = ("PATH", "FCITX_ADDON_DIRS", "LD_LIBRARY_PATH")
        self.environment = {name: os.environ[name] for name in inherited} | {
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.home),
            "XDG_DATA_DIRS": f"{NINEKEY.parents[1] / 'share'}:/usr/share",
            "LC_ALL": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
        }
        bus = self.spawn("dbus-daemon", f"--config-file={self.home}/bus.conf", "--print-address")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        self.start_display()
        self.fcitx = self.spawn("fcitx5", f"--disable={self.DISABLED_ADDONS}", "--verbose=*=2")
        self.callback(self.fcitx.kill)  # it prints a backtrace on SIGTERM
        wait_until(lambda: bool(self.call_fcitx("DebugInfo")))

    def spawn(self, *command, **options):
        process = self.enter_context(subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
            **{"env": self.environment} | options))
        self.callback(process.terminate)
        return process

    def run_command(self, *command, check=True):
        result = subprocess.run(command, env=self.environment, capture_output=True, text=True,
                                timeout=TIMEOUT_SECONDS)
        if check and result.returncode != 0:
            raise AssertionError(f"{command} exited with {result.returncode}: {result.stderr}")
        return result.stdout

    def call_fcitx(self, method):
        return self.run_command(
            "dbus-send", "--print-reply", "--dest=org.fcitx.Fcitx5", "/controller",
            f"org.fcitx.Fcitx.Controller1.{method}", check=False)

    def has_focused_context(self):
        return "focus:1" in self.call_fcitx("DebugInfo")

    def stop_fcitx(self):
        """Exits fcitx5 cleanly, which flushes all learned words to the store."""
        self.call_fcitx("Exit")
        if (status := self.fcitx.wait(TIMEOUT_SECONDS)) != 0:
            raise AssertionError(f"fcitx5 exited with {status}")

    def read_stored_words(self):
        """Returns the words of the user's history and word table, in lowercase."""
        lines = self.run_command(NINEKEY, "user", "export").lower().splitlines()[1:]
        return [word for line in lines for word in line.split()[1:] if word.isalpha()]

    def start_client(self, toolkit, title="client"):
        script = Path(__file__).with_name(f"{toolkit}_client.py")
        client = Client(toolkit, self.spawn(SYSTEM_PYTHON, "-B", script, title))
        self.focus_window(title)
        return client

    def press_chords(self, *chords):
        """Each chord is a name of `KEY_CODES`, or several joined by `+`."""
        events = []
        for chord in chords:
            codes = [KEY_CODES[name] for name in chord.split("+")]
            events += [(code, True) for code in codes] + [(code, False) for code in codes[::-1]]
        self.send_keys(events)

    def press_keys(self, keys):
        """`keys` is in the notation of `ninekey type`, in which `_` precedes a long press."""
        for held_key, tapped_keys in re.findall(r"_(.)|([^_]+)", keys):
            if held_key:
                self.hold_key(held_key, LONG_PRESS_SECONDS)
            else:
                self.press_chords(*tapped_keys)

    def hold_key(self, key, seconds):
        self.send_keys([(KEY_CODES[key], True), (KEY_CODES[key], False)], seconds)


class X11Desktop(Desktop):
    DISABLED_ADDONS = "wayland,waylandim"
    TERMINAL = ("xterm", "-title", "terminal", "-e")

    def start_display(self):
        server = self.spawn("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset")
        self.environment |= {"DISPLAY": ":" + server.stdout.readline().strip(),
                             "GTK_IM_MODULE": "fcitx", "QT_IM_MODULE": "fcitx",
                             "QT_XCB_GL_INTEGRATION": "none", "XMODIFIERS": "@im=fcitx"}
        self.press_chords("NumLock")

    def focus_window(self, title):
        # A search fails if any window is destroyed while it runs.
        search = "xdotool", "search", "--onlyvisible", "--name", f"^{title}$"
        windows = []

        def find_window():
            windows[:] = self.run_command(*search, check=False).split()
            return bool(windows)

        wait_until(find_window)
        self.run_command("xdotool", "windowraise", windows[0], "windowfocus", "--sync", windows[0])

    def send_keys(self, events, press_seconds=KEY_INTERVAL_MS / 2000):
        arguments = []
        for code, is_down in events:
            arguments += ["keydown" if is_down else "keyup", "--delay", "0", str(code + 8),
                          "sleep", str(press_seconds if is_down else KEY_INTERVAL_MS / 2000)]
        self.run_command("xdotool", *arguments)

    def click(self, x, y):
        self.run_command("xdotool", "mousemove", str(x), str(y), "click", "1")


class WaylandDesktop(Desktop):
    DISABLED_ADDONS = "xcb,xim"
    TERMINAL = ("foot", "--log-level=none", "--title=terminal")

    def start_display(self):
        runtime_directory = Path(self.enter_context(tempfile.TemporaryDirectory()))
        (runtime_directory / "config").write_text(SWAY_CONFIG)
        credentials = {}
        if os.geteuid() == 0:  # sway does not run as root
            user = pwd.getpwnam("nobody")
            credentials = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
            for path in (runtime_directory, runtime_directory / "config"):
                os.chown(path, user.pw_uid, user.pw_gid)
        self.spawn("sway", "--config", runtime_directory / "config", cwd=runtime_directory, env={
            "PATH": os.defpath, "HOME": runtime_directory, "XDG_RUNTIME_DIR": runtime_directory,
            "WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}, **credentials)
        wait_until(lambda: any(runtime_directory.glob("sway-ipc.*")))
        display = next(runtime_directory.glob("wayland-?"))
        self.environment |= {"WAYLAND_DISPLAY": str(display), "GTK_IM_MODULE": "wayland",
                             "SWAYSOCK": str(next(runtime_directory.glob("sway-ipc.*")))}
        self.input = self.enter_context(contextlib.closing(VirtualInput(display)))

    def focus_window(self, title):
        command = ("swaymsg", "--raw", f'[title="^{title}$"] focus')
        wait_until(lambda: '"success": true' in self.run_command(*command, check=False))

    def send_keys(self, events, press_seconds=KEY_INTERVAL_MS / 2000):
        for code, is_down in events:
            self.input.round_trip()
            self.input.send_key(code, is_down)
            time.sleep(press_seconds if is_down else KEY_INTERVAL_MS / 2000)

    def click(self, x, y):
        self.input.click(x, y, *SCREEN_SIZE)
