"""Runs the firmware under QEMU.

usage: firmware.py ELF           acts as a console for replay.py
       firmware.py ELF TEXT      types TEXT and reports instructions per key and stack usage
"""

import re
import statistics
import subprocess
import sys
from pathlib import Path

# With -icount each instruction takes 1 ns, and the board's timer ticks every 62.5 ns.
QEMU_COMMAND = "qemu-system-arm -M microbit -display none -monitor none -serial stdio -no-reboot"
INSTRUCTIONS_PER_TICK = 62.5
LETTER_TO_KEY = str.maketrans("abcdefghijklmnopqrstuvwxyz", "22233344455566677778889999")


def send_command(board, line):
    print(line, file=board.stdin, flush=True)
    reply = board.stdout.readline()
    assert reply, f"the firmware stopped at {line!r}"
    return reply.rstrip("\n")


def measure_typing(board, text):
    instruction_counts = []
    for word in re.findall("[a-z]+", text.lower())[:400]:
        for key in word.translate(LETTER_TO_KEY) + "0":
            send_command(board, "k" + key)
            ticks, stack_bytes = map(int, send_command(board, "?").split())
            instruction_counts.append(ticks * INSTRUCTIONS_PER_TICK)
    p99 = statistics.quantiles(instruction_counts, n=100)[-1]
    median = statistics.median(instruction_counts)
    print(f"instructions per key: median {median:.0f}, p99 {p99:.0f}")
    print(f"stack: {stack_bytes} bytes")


def main(elf_path, text_path=None):
    command = [*QEMU_COMMAND.split(), "-icount", "shift=0", "-kernel", elf_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as board:
        try:
            if text_path:
                measure_typing(board, Path(text_path).read_text())
            else:
                for line in iter(input, "q"):
                    print(send_command(board, line))
        finally:
            board.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
