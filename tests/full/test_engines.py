"""Exports in the engines themselves, whose pictures have to be Tilehop's."""
import base64
import functools
import http.server
import io
import json
import os
import re
import shutil
import subprocess
import threading

import pytest
from PIL import Image

from exports import GRIDS, HOSTILE, assert_same_picture, make_map, render

SAMPLES = ["meadow", "village", "examples/colour-grid"]
REAL = ["tiled/examples/desert.tmx", "tiled/examples/sewers.tmx", "tiled/examples/perspective_walls.tmx",
        "tiled/examples/isometric_grass_and_water.tmx", "tiled/examples/hexagonal-mini.tmx",
        "pirate-world/data/levels/1.tmx", "manaworld/maps/043-3.tmx"]

# Runs the example for a frame. Then it draws the whole level, with no parallax as in a render.
LOVE_TEST = """
local size = { %d, %d }
local Level, level = require("tilehop")
local load = Level.load
function Level.load(path) level = load(path) return level end
function love.errorhandler(message) print(debug.traceback(message)) os.exit(1) end
require("example")
local draw = love.draw
function love.draw()
  draw()
  level.time = 0
  for _, layer in ipairs(level.layers) do layer.parallaxx, layer.parallaxy = 1, 1 end
  local canvas = love.graphics.newCanvas(size[1], size[2])
  canvas:renderTo(function()
    love.graphics.clear(love.graphics.getBackgroundColor())
    for y = 0, size[2], 200 do
      for x = 0, size[1], 300 do
        love.graphics.push()
        love.graphics.translate(x, y)
        love.graphics.setScissor(x, y, 300, 200)
        level:draw(x, y, 300, 200)
        love.graphics.pop()
      end
    end
    love.graphics.setScissor()
  end)
  local file = io.open("love.png", "wb")
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
  for row = 0, 5 do for column = 0, 7 do io.write(level:roleAt(column, row), " ") end end
  love.event.quit()
end
"""

PHASER_TEST = """<script>
const send = (body) => fetch('/', { method: 'POST', body: JSON.stringify(body) });
window.onerror = (message, file, line) => send({ error: `${file}:${line}: ${message}` });
console.warn = console.error = (...words) => send({ error: words.join(' ') });
const create = LevelScene.prototype.create;
LevelScene.prototype.create = function () {
  create.call(this);
  this.scale.scaleMode = Phaser.Scale.NONE;
  this.scale.resize(%d, %d);
  for (const part of this.parts) part.setScrollFactor(1);
  const solid = this.map.layers[0].data.flat().map((tile) => !!tile?.collides);
  this.game.events.once('postrender', () => this.game.renderer.snapshot((image) => send({ picture: image.src, solid })));
};
</script>"""


def is_drawn_differently(line):
    """A game does not draw shapes, and each engine rounds what lies between pixels in its own way.
    One real map shrinks its spikes, which Tilehop smooths and the examples do not."""
    return (line.split()[:1] == ["object"] and "visible=" not in line
            and (" tile" not in line or bool(re.search(r'\d\.\d|"spike".*54x54', line))))


@pytest.fixture(params=[*GRIDS, "infinite", "tinted", *SAMPLES, *REAL])
def level(request, tilehop, root, tmp_path):
    name = request.param
    if name in GRIDS:
        return make_map(tmp_path, label=HOSTILE, **GRIDS[name])
    if name == "tinted":
        layers = json.loads(make_map(tmp_path).read_text())["layers"]
        return make_map(tmp_path, layers=[dict(layer, opacity=0.8, tintcolor="#ff8040") for layer in layers])
    if name == "infinite":
        chunk = dict(x=0, y=0, width=16, height=16, data=[1, 2, 3, 5, 6] * 51 + [1])
        layers = [dict(type="tilelayer", id=1, name="A", chunks=[chunk, dict(chunk, x=32)]),
                  dict(type="tilelayer", id=2, name="B", chunks=[dict(chunk, x=16, y=16)])]
        return make_map(tmp_path, infinite=True, layers=layers)
    source = root / f"maps/{name}.level" if name in SAMPLES else request.getfixturevalue("corpus") / name
    path = tmp_path / "map.level"
    tilehop("convert", source, path)
    path.write_text("\n".join(line + " visible=false" * is_drawn_differently(line)
                              for line in path.read_text().split("\n")))
    return path


def draw_corner(tilehop, level, folder):
    """As much as any graphics driver holds, in even sides, because Phaser rounds about the middle."""
    picture = render(tilehop, level, folder)
    return picture.crop((0, 0, min(picture.width, 2560) & ~1, min(picture.height, 2048) & ~1))


def ground_of(level):
    """The lower two tile layers of a made map."""
    _, ground, group, *_ = json.loads(level.read_text())["layers"]
    return [cell & 0xff for cell in ground["data"]], group["layers"][0]["data"]


def test_love(tilehop, level, tmp_path):
    expected, out = draw_corner(tilehop, level, tmp_path), tmp_path / "out"
    tilehop("convert", level, out, "--to", "love", *["--repeat-edges"] * (level.suffix == ".tmj"))
    (out / "main.lua").rename(out / "example.lua")
    (out / "main.lua").write_text(LOVE_TEST % expected.size)
    (out / "conf.lua").write_text("function love.conf(t) t.modules.audio = false end")
    done = subprocess.run(["xvfb-run", "-a", "love", out], cwd=tmp_path, capture_output=True, text=True,
                          env=dict(os.environ, HOME=str(tmp_path)), timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert_same_picture(expected, Image.open(tmp_path / "love.png"))
    if level.suffix == ".tmj" and "chunks" not in level.read_text():
        roles = {1: "solid", 2: "one-way", 3: "solid"}
        assert done.stdout.split()[-48:] == ["hazard" if above else roles.get(tile, "none")
                                             for tile, above in zip(*ground_of(level))]


@pytest.fixture(scope="session")
def node_modules(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("phaser")
    shutil.copy(root / "data/exports/phaser/package.json", folder)
    subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=folder, check=True)
    return folder / "node_modules"


def visit(folder, profile):
    """Serves a folder to a browser, and returns what its page posts."""
    answers, answered = [], threading.Event()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self):
            answers.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            answered.set()

        def log_message(self, *words):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = subprocess.Popen(
            ["chromium", "--headless", "--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic",
             "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
             f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0),
             f"http://127.0.0.1:{server.server_port}/"], stderr=subprocess.DEVNULL)
        try:
            assert answered.wait(120), "the page did not answer"
        finally:
            browser.terminate()
            browser.wait()
            server.shutdown()
    return answers[0]


def test_phaser(tilehop, level, node_modules, tmp_path):
    expected, out = draw_corner(tilehop, level, tmp_path), tmp_path / "out"
    tilehop("convert", level, out, "--to", "phaser", *["--repeat-edges"] * (level.suffix == ".tmj"))
    (out / "node_modules").symlink_to(node_modules)
    page = out / "index.html"
    page.write_text(page.read_text().replace("<body>", "<body>" + PHASER_TEST % expected.size))
    answer = visit(out, tmp_path / "profile")
    assert "error" not in answer, answer["error"]
    picture = Image.open(io.BytesIO(base64.b64decode(answer["picture"].split(",")[1])))
    picture.save(tmp_path / "phaser.png")
    assert_same_picture(expected, picture)
    if level.suffix == ".tmj" and "chunks" not in level.read_text():
        assert answer["solid"] == [tile in (1, 3) for tile in ground_of(level)[0]]
