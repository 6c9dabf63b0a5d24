"""Print how many test cases passed in the last run in each of these build folders."""
import collections
import json
import pathlib
import sys
from collections.abc import Iterator
from xml.etree import ElementTree


def outcomes(logs: pathlib.Path) -> Iterator[str]:
    failures = 0
    for log in logs.glob("*.xml"):
        for case in ElementTree.parse(log).iter("testcase"):
            if ":outside /" in case.get("name", ""):  # meson's entry for a whole run of pytest
                continue
            if case.find("failure") is not None or case.find("error") is not None:
                failures += 1
            else:
                yield "passed" if case.find("skipped") is None else "skipped"
    # A program can also fail after its last case, as it does for a leak.
    programs = [json.loads(line) for log in logs.glob("testlog.json") for line in log.open()]
    yield from ["failed"] * max(failures, sum(run["result"] not in ("OK", "SKIP") for run in programs))


def main() -> None:
    count = collections.Counter(
        outcome for folder in sys.argv[1:] for outcome in outcomes(pathlib.Path(folder, "meson-logs")))
    skipped = f", {count['skipped']} skipped" if count["skipped"] else ""
    print(f"{count['passed']} passed, {count['failed']} failed{skipped}")


main()
