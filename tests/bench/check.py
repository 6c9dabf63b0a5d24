#!/usr/bin/python3
"""Times `tilehop check` on twenty side-scrolling levels: check.py PROGRAM [FOLDER]

The columns are the search for a route; the whole command; the verdict with a wall across the level,
three quarters of the way along, and the whole command then; and the whole command with --image.
Searches are timed by the program's own clock and commands in CPU time, all in milliseconds.
"""
import json
import pathlib
import resource
import statistics
import subprocess
import sys
import tempfile

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parent.parent / "support"))
import side_scrollers  # noqa: E402


def cpu_ms():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def check(program, verdict, *words):
    before = cpu_ms()
    done = subprocess.run([program, "check", "--json", *words], capture_output=True, text=True)
    report = json.loads(done.stdout)
    if report["verdict"] != verdict:
        sys.exit(f"expected {verdict}: {done.stdout}")
    return report["search_ms"], cpu_ms() - before


def main(program, folder):
    def show(name, row):
        print(f"{name:16}" + "".join(f"{value:10.1f}" for value in row))

    print(" " * 16 + "".join(f"{title:>10}" for title in ["route", "command", "no-route", "command", "image"]))
    rows = []
    for name in side_scrollers.LEVELS:
        level = side_scrollers.write(folder, name)
        rows.append([*check(program, "finishable", level),
                     *check(program, "no-route", side_scrollers.write(folder, name, 0.75)),
                     check(program, "finishable", level, "--image", level.with_suffix(".png"))[1]])
        show(name, rows[-1])
    show("median", map(statistics.median, zip(*rows)))
    show("slowest", map(max, zip(*rows)))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2] if len(sys.argv) == 3 else scratch)
