"""Print how many test cases passed in the last run in each of these build folders."""
import collections
import pathlib
import sys
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> str:
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed"
    return "passed" if case.find("skipped") is None else "skipped"


def main() -> None:
    count = collections.Counter(
        outcome(case)
        for folder in sys.argv[1:]
        for log in pathlib.Path(folder, "meson-logs").glob("*.xml")
        for case in ElementTree.parse(log).iter("testcase")
        # Meson lists each run of pytest as one more case.
        if ":outside /" not in case.get("name", "") or outcome(case) == "failed"
    )
    skipped = f", {count['skipped']} skipped" if count["skipped"] else ""
    print(f"{count['passed']} passed, {count['failed']} failed{skipped}")


main()
