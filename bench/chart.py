"""Draws the README's chart from the results that scripts/bench has saved."""

import argparse
import json
import re
import statistics
from pathlib import Path

from matplotlib import pyplot

FASTER_COLOR, SLOWER_COLOR = "#2b6cb0", "#c05621"


def read_speedups(results: Path) -> dict[str, float]:
    """Returns each baseline's time divided by Ninekey's, keyed by its chart label."""
    runs = json.loads((results / "typing.json").read_text())["benchmarks"]
    contacts, formats = ((results / f"{name}.txt").read_text() for name in ("contacts", "formats"))

    def get_typing_time(name: str, counter: str = "cpu_time") -> float:
        return float(next(run[counter] for run in runs if run["name"].startswith(name)))

    def get_search_time(method: str) -> float:
        return float(re.findall(rf"\| 100000 \| {method} \| (\S+)", contacts)[0])

    def get_batch_speedup(name: str) -> float:
        speedups = re.findall(rf"^{name} .*? ([\d.]+)x ", formats, re.MULTILINE)
        return statistics.geometric_mean(map(float, speedups))

    exact = get_typing_time("exact_ninekey")
    presage = get_typing_time("keystroke_presage", "median_us")
    keystroke = get_typing_time("keystroke_ninekey", "median_us")
    substring = get_search_time("Ninekey, substring rule")
    smart = get_search_time("Ninekey, smart matching")
    return {
        "Keystroke vs. Presage": presage / keystroke,
        "Search of 100,000 contacts vs. a suffix array":
            get_search_time("Suffix array") / substring,
        "Smart dialing vs. Android's prefix table": get_search_time("SQLite prefix table") / smart,
        "ninekey dialer vs. a contest solution": get_batch_speedup("dialer"),
        "ninekey lookup vs. a contest solution": get_batch_speedup("lookup"),
        "ninekey sms vs. a contest solution": get_batch_speedup("sms"),
        "Exact lookup vs. marisa-trie": get_typing_time("exact_marisa") / exact,
        "Exact lookup vs. SQLite": get_typing_time("exact_sqlite/locked") / exact,
        "Exact lookup vs. a precomputed hash map": get_typing_time("exact_hash_map") / exact,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("image", type=Path)
    args = parser.parse_args()
    names, values = zip(*read_speedups(args.results).items())

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "ninekey"})
    figure, axes = pyplot.subplots(figsize=(8, 3.4), layout="constrained")
    colors = [FASTER_COLOR if value >= 1 else SLOWER_COLOR for value in values]
    bars = axes.barh(names, [value - 1 for value in values], left=1, color=colors)
    axes.bar_label(bars, [f"{value:.{0 if value >= 10 else 1}f}x" for value in values], padding=3)
    axes.set(xscale="log", xlim=(min(values) / 2.5, max(values) * 2.5), xticks=[])
    axes.set_title("Ninekey's speedup (log scale)")
    axes.minorticks_off()
    axes.invert_yaxis()
    axes.axvline(1, color="black", linewidth=0.8)
    axes.spines[:].set_visible(False)
    axes.tick_params(left=False)
    figure.savefig(args.image, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
