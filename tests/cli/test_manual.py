"""The manual's links, options and sample files. Its commands are run by the full tests."""
import pathlib
import re

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere_and_to_every_page():
    reached = {ROOT / "README.md"}
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in list_anchors(target), f"{page.name}: {file}#{anchor}"
            reached.add(target)
    assert set(PAGES) <= reached


@pytest.mark.parametrize("command", ["check", "convert", "diff", "info", "merge", "render", "replay"])
def test_every_option_is_on_the_command_lines_page(tilehop, command):
    options = set(re.findall(r"^ +(--[a-z-]+)", tilehop(command, "--help").stdout, re.MULTILINE))
    assert options and options <= set(re.findall(r"--[a-z-]+", (ROOT / "docs/command-line.md").read_text()))


def test_the_sample_level_and_project_are_read(tilehop, tmp_path):
    blocks = [block.lstrip("\n") for block in (ROOT / "docs/formats/level.md").read_text().split("```")[1::2]]
    for name, start in (("a.level", "tilehop 1\nmap"), ("tilehop.project", "tilehop 1\nproject")):
        (tmp_path / name).write_text(next(block for block in blocks if block.startswith(start)))
    assert tilehop("check", tmp_path / "a.level").stderr == ""
