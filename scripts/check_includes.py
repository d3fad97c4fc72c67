"""Checks that every #include follows the dependency graph. Exits with 1 if one does not.

The graph's edges are the ninekey:: libraries that each directory's CMakeLists.txt links.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Each layer of src/core may include itself and the layers before it.
CORE_LAYERS = ["text", "model", "pack", "user", "decoder", "conversion", "session"]

# The directory that each public header belongs to. In the core, that is the lowest layer that uses
# the header's value types.
PUBLIC_HEADER_OWNERS = {
    "classic_typing.hpp": "src/batch",
    "contact.hpp": "src/contacts",
    "contact_index.hpp": "src/contacts",
    "contact_search.hpp": "src/batch",
    "features.hpp": "src/core/text",
    "keymap.hpp": "src/core/decoder",
    "keypad.hpp": "src/unicode",
    "ninekey.h": "src/capi",
    "pack.hpp": "src/core/text",
    "session.hpp": "src/core/decoder",
    "substring_index.hpp": "src/contacts",
    "text_error.hpp": "src/base",
    "user_model.hpp": "src/core/user",
    "word_lookup.hpp": "src/batch",
}

Graph = dict[str, set[str]]


def read_graph() -> Graph:
    """Maps each module, such as src/engine, to the modules that it links directly."""
    listfiles = {
        str(path.parent.relative_to(ROOT)): re.sub(r"#.*", "", path.read_text())
        for parent in ("src", "apps", "ports")
        for path in ROOT.glob(f"{parent}/*/CMakeLists.txt")
    }
    library_modules = {
        library: module
        for module, text in listfiles.items()
        for library in re.findall(r"ninekey_add_library\((\w+)", text)
    }
    library_modules["static"] = "src/capi"
    graph: Graph = {"src/base": set()}
    for module, text in listfiles.items():
        libraries = re.findall(r"ninekey::(\w+)", text)
        graph[module] = {"src/base"} | {library_modules[library] for library in libraries}
    return graph


def find_reachable(graph: Graph, module: str) -> set[str]:
    """Returns `module` and its transitive dependencies."""
    reachable, pending = set(), [module]
    while pending:
        if (current := pending.pop()) not in reachable:
            reachable.add(current)
            pending += graph[current]
    return reachable


def check_graph(graph: Graph) -> Iterator[str]:
    for module, dependencies in sorted(graph.items()):
        if "src/builder" in dependencies and not module.startswith("apps/"):
            yield f"{module} links src/builder, which only apps may use"
        for dependency in sorted(dependencies - {module}):
            if module in find_reachable(graph, dependency):
                yield f"{module} links {dependency}, which depends on it"
    for dependency in sorted(graph["ports/fcitx5"] - find_reachable(graph, "src/engine")):
        yield f"ports/fcitx5 links {dependency}, which src/engine does not depend on"


def get_owner(path: Path) -> tuple[str, int]:
    """Returns the module of a source file, and its index in CORE_LAYERS, or 0 outside the core."""
    parts = path.relative_to(ROOT).parts
    if parts[0] == "include":
        if path.name not in PUBLIC_HEADER_OWNERS:
            sys.exit(f"{path} has no entry in PUBLIC_HEADER_OWNERS")
        parts = Path(PUBLIC_HEADER_OWNERS[path.name], path.name).parts
    module = "/".join(parts[:2])
    return module, CORE_LAYERS.index(parts[2]) if module == "src/core" and len(parts) > 3 else 0


def check_includes(graph: Graph, path: Path) -> Iterator[str]:
    module, layer = get_owner(path)
    reachable = find_reachable(graph, module)
    for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', path.read_text(), re.MULTILINE):
        candidates = (path.parent / name, ROOT / "src" / name, ROOT / "include" / name)
        header = next((file.resolve() for file in candidates if file.is_file()), None)
        if header is None:
            continue
        header_module, header_layer = get_owner(header)
        location = f"{path.relative_to(ROOT)}: includes {name}"
        if header_module not in reachable:
            yield f"{location}, but {module} does not depend on {header_module}"
        elif module == header_module and header_layer > layer:
            yield f"{location}, but {CORE_LAYERS[header_layer]} is above {CORE_LAYERS[layer]}"


def main() -> int:
    graph = read_graph()
    errors = list(check_graph(graph))
    for parent in ("include", "src", "apps", "ports"):
        for path in sorted((ROOT / parent).rglob("*")):
            if path.suffix in (".c", ".cpp", ".h", ".hpp") and "node_modules" not in path.parts:
                errors += check_includes(graph, path)
    for error in errors:
        print(error, file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
