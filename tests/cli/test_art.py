"""The committed pictures are what their source makes, and the levels built of them can be won."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
ART = ROOT / "data" / "art"
LEVELS = [*sorted(ART.glob("*.level")), ROOT / "maps/meadow.level", ROOT / "maps/village.level"]


def pixels(folder):
    images = {path.name: Image.open(path).convert("RGBA") for path in folder.glob("*.png")}
    return {name: (image.size, image.tobytes()) for name, image in images.items()}


def test_pictures_match_their_source(tmp_path):
    subprocess.run([sys.executable, "-B", ART / "source" / "make.py", tmp_path], check=True)
    made, committed = pixels(tmp_path), pixels(ART)
    assert made and made.keys() == committed.keys()
    assert [name for name in made if made[name] != committed[name]] == []


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.stem)
def test_level_can_be_finished(tilehop, tmp_path, level):
    tilehop("check", level, "--route", tmp_path / "route.txt")
    tilehop("replay", level, tmp_path / "route.txt")
