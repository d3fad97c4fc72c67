"""A Wayland client that adds a virtual keyboard and pointer to a headless seat.

wtype is unsuitable: it uploads its own keymap, and its keyboard disappears when it exits.
"""

import os
import socket
import struct
import time

KEYMAP = b"""xkb_keymap {
xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
xkb_compat { include "complete" }; xkb_symbols { include "pc+us" }; };\0"""
NUM_LOCK_MASK = 16
MODIFIER_MASKS = {29: 4, 42: 1}  # by evdev code: left Ctrl and left Shift
LEFT_BUTTON = 0x110
DISPLAY_ID = 1


def get_timestamp():
    return time.monotonic_ns() // 1_000_000 % 2**32


class VirtualInput:
    def __init__(self, socket_path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(socket_path))
        self.reader = self.socket.makefile("rb")
        self.last_id = DISPLAY_ID
        self.modifiers = 0
        self.registry = self.create_object(DISPLAY_ID, 1)
        self.globals = {}
        for sender, body in self.round_trip():
            if sender == self.registry:
                name, size = struct.unpack_from("II", body)
                self.globals[body[8:8 + size - 1]] = name
        seat = self.bind_global(b"wl_seat")
        self.keyboard = self.create_object(
            self.bind_global(b"zwp_virtual_keyboard_manager_v1"), 0, seat)
        self.pointer = self.create_object(
            self.bind_global(b"zwlr_virtual_pointer_manager_v1"), 0, seat)
        with open(os.memfd_create("keymap"), "wb", buffering=0) as keymap:
            keymap.write(KEYMAP)
            self.send_request(self.keyboard, 0, 1, len(KEYMAP), descriptors=[keymap.fileno()])
        self.send_modifiers()
        self.round_trip()

    def close(self):
        self.reader.close()
        self.socket.close()

    def send_request(self, receiver, opcode, *words, descriptors=()):
        header = (receiver, (8 + 4 * len(words)) << 16 | opcode)
        message = struct.pack(f"{2 + len(words)}I", *header, *words)
        socket.send_fds(self.socket, [message], descriptors)

    def create_object(self, receiver, opcode, *words):
        self.last_id += 1
        self.send_request(receiver, opcode, *words, self.last_id)
        return self.last_id

    def bind_global(self, interface):
        word_count = len(interface) // 4 + 1
        name = struct.unpack(f"{word_count}I", interface.ljust(4 * word_count, b"\0"))
        return self.create_object(
            self.registry, 0, self.globals[interface], len(interface) + 1, *name, 1)

    def round_trip(self):
        """Waits until the compositor has handled all requests, and returns its events."""
        callback = self.create_object(DISPLAY_ID, 0)
        events = []
        while not events or events[-1][0] != callback:
            sender, header = struct.unpack("II", self.reader.read(8))
            events.append((sender, self.reader.read((header >> 16) - 8)))
        return events

    def send_modifiers(self):
        self.send_request(self.keyboard, 2, self.modifiers, 0, NUM_LOCK_MASK, 0)

    def send_key(self, code, is_down):
        self.send_request(self.keyboard, 1, get_timestamp(), code, is_down)
        if code in MODIFIER_MASKS:
            self.modifiers ^= MODIFIER_MASKS[code]
            self.send_modifiers()
        self.round_trip()

    def click(self, x, y, width, height):
        self.send_request(self.pointer, 1, get_timestamp(), x, y, width, height)
        self.send_request(self.pointer, 4)
        for is_down in (1, 0):
            self.send_request(self.pointer, 2, get_timestamp(), LEFT_BUTTON, is_down)
            self.send_request(self.pointer, 4)
        self.round_trip()
