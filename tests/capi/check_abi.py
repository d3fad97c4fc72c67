"""Checks that ninekey.h is binary-compatible with each header in released/.

usage: check_abi.py [HEADER]

The library is not built: each header is compiled alone, with an empty body for each function. The
members that a struct has gained must start at or after its released size. They are then removed,
so that abidiff can reject every other change except new functions and new enumerators.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

DIRECTORY = Path(__file__).resolve().parent


def read_abi(header_path, temporary_directory):
    """Returns libabigail's XML description of the header."""
    definitions = re.sub(r"(?m)^((?!typedef)\w[^;{]*\));", r"\1 {}", Path(header_path).read_text())
    library_path = f"{temporary_directory}/stub.so"
    subprocess.run(["cc", "-shared", "-w", "-gdwarf-4", "-o", library_path, "-x", "c", "-"],
                   input=definitions, text=True, check=True)
    return ElementTree.fromstring(subprocess.check_output(["abidw", library_path]))


def find_structs(abi):
    return {struct.get("name"): struct for struct in abi.iter("class-decl") if len(struct) > 0}


def remove_appended_members(current_abi, released_abi):
    """A member in a released struct's padding stays, since old callers do not initialize it."""
    released_structs = find_structs(released_abi)
    for name, struct in find_structs(current_abi).items():
        if name not in released_structs:
            continue
        released_size = released_structs[name].get("size-in-bits")
        for member in list(struct):
            if int(member.get("layout-offset-in-bits")) >= int(released_size):
                struct.remove(member)
                struct.set("size-in-bits", released_size)


def main(header_path=DIRECTORY.parents[1] / "include/ninekey/ninekey.h"):
    released_paths = sorted(DIRECTORY.glob("released/*.h"))
    assert released_paths, "tests/capi/released has no headers"
    for released_path in released_paths:
        with tempfile.TemporaryDirectory() as directory:
            released_abi = read_abi(released_path, directory)
            current_abi = read_abi(header_path, directory)
            remove_appended_members(current_abi, released_abi)
            xml_paths = [f"{directory}/released.xml", f"{directory}/current.xml"]
            for abi, path in zip([released_abi, current_abi], xml_paths):
                # libabigail recognizes its format by a single quote in the first tag.
                Path(path).write_text(ElementTree.tostring(abi, "unicode").replace('"', "'"))
            if subprocess.run(["abidiff", "--no-added-syms", *xml_paths]).returncode != 0:
                sys.exit(f"{header_path} is not compatible with {released_path}")


if __name__ == "__main__":
    main(*sys.argv[1:])
