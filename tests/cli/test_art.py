"""The committed pictures are what their source makes."""

import subprocess
import sys
from pathlib import Path

from PIL import Image

ART = Path(__file__).parents[2] / "data" / "art"


def pixels(folder):
    images = {path.name: Image.open(path).convert("RGBA") for path in folder.glob("*.png")}
    return {name: (image.size, image.tobytes()) for name, image in images.items()}


def test_pictures_match_their_source(tmp_path):
    subprocess.run([sys.executable, "-B", ART / "source" / "make.py", tmp_path], check=True)
    made, committed = pixels(tmp_path), pixels(ART)
    assert made and made.keys() == committed.keys()
    assert [name for name in made if made[name] != committed[name]] == []
