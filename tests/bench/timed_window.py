"""What the cases of tests/bench/wide are written with.

A case is a function of a Bench, and runs twice: with bench.large false, then true. It makes a map,
opens it, and does the work inside `with window.timing("A row of the table")`.
"""
import contextlib
import pathlib
import runpy
import shlex
import shutil
import subprocess
import time

import numpy as np

from desktop import cpu_seconds
from editor import Editor

HERE = pathlib.Path(__file__).resolve().parent
MAKE_MAP = runpy.run_path(str(HERE.parent / "support/make-map"))
CASES = {}
LONGEST_BUSY = 4  # seconds, after which a window that still answers is taken to be animating
CANVAS, SIDE_BAR = np.s_[130:1000:3, 80:1500:3], np.s_[90:1040, 1580:]
MIDDLE = (814, 574)
ATLAS = ('<tileset firstgid="1" name="bench" tilewidth="16" tileheight="16" tilecount="256" columns="16">'
         '<image source="atlas.png" width="256" height="256"/></tileset>')


def case(function):
    CASES[function.__name__] = function
    return function


def on_map(x, y):
    """The place on the screen of a point in a square map that is fitted; x and y go from 0 to 1."""
    return int(MIDDLE[0] + (x - 0.5) * 904), int(MIDDLE[1] + (y - 0.5) * 904)


def tile_layer(name, cells, attributes=""):
    height, width = cells.shape
    return (f'<layer name="{name}" width="{width}" height="{height}" {attributes}>'
            f'{MAKE_MAP["encode"](cells, "zlib")}</layer>\n')


def usual_layers(side):
    """Those of make-map: a full one, a third full one and a sparse one, of the tiles of ATLAS."""
    layers = MAKE_MAP["make_layers"](np.random.default_rng(1), side)
    return "".join(tile_layer(name, cells) for name, cells in layers.items())


def object_layer(side, count):
    places = np.random.default_rng(2).integers(16, (side - 1) * 16, (count, 2)).tolist()
    return '<objectgroup name="things">\n' + "".join(
        f'<object id="{number}" name="thing {number}" gid="{225 + number % 16}" x="{x}" y="{y}"'
        ' width="16" height="16"/>\n' for number, (x, y) in enumerate(places, 1)) + "</objectgroup>\n"


def tmx(side, body, grid='orientation="orthogonal" tilewidth="16" tileheight="16"'):
    return f'<map version="1.8" {grid} width="{side}" height="{side}">\n{body}</map>\n'


class Bench:
    def __init__(self, desktop, program, folder):
        self.desktop, self.program, self.folder = desktop, program, folder
        folder.mkdir(exist_ok=True)
        MAKE_MAP["write_atlas"](folder / "atlas.png", np.random.default_rng(1))
        self.preload = desktop.home / "turns.so"
        glib = subprocess.check_output(["pkg-config", "--cflags", "--libs", "glib-2.0"], text=True)
        subprocess.run(["cc", "-shared", "-fPIC", "-o", self.preload, HERE / "turns.c", *shlex.split(glib)],
                       check=True)

    def run(self, function, large):
        """Returns the milliseconds held and in all, by work."""
        self.large, self.side = large, 2000 if large else 64
        self.figures, self.windows = {}, []
        function(self)
        self.close()
        return self.figures

    def close(self):
        while self.windows:
            self.windows.pop().close()
        shutil.rmtree(self.desktop.home / ".local/state", ignore_errors=True)  # or drafts come back

    def map(self, name, make_text):
        """The path of a map beside atlas.png, which is written only if it is not there yet."""
        path = self.folder / f"{'large' if self.large else 'small'}-{name}"
        if not path.exists():
            path.write_text(make_text())
        return path

    def usual_map(self):
        return self.map("usual.tmx", lambda: tmx(self.side, ATLAS + usual_layers(self.side)))

    def open(self, *paths):
        """A window that shows the whole map, with the pointer in its middle."""
        window = TimedWindow(self, *paths)
        self.windows.append(window)
        window.desktop.move(*MIDDLE)
        window.key("ctrl+slash")
        return window


class TimedWindow(Editor):
    def __init__(self, bench, *paths):
        self.figures = bench.figures
        self.turns = bench.desktop.home / f"turns-{time.monotonic_ns()}"
        super().__init__(bench.desktop, "env", f"TURNS={self.turns}", f"LD_PRELOAD={bench.preload}",
                         bench.program, *paths)

    def rest(self):
        """Waits until the program has worked off its input, however long its main loop is held."""
        self.desktop.wait_until(lambda: True)  # by which the X server has passed the input on
        give_up = time.monotonic() + LONGEST_BUSY
        while True:
            before, noted = cpu_seconds(self.process, waiting=True), self.turns.stat().st_size
            time.sleep(0.025)
            if cpu_seconds(self.process, waiting=True) - before < 0.004 and not self.wants_a_core():
                return
            if time.monotonic() > give_up and self.turns.stat().st_size > noted:
                return

    def wants_a_core(self):
        for stat in pathlib.Path(f"/proc/{self.process.pid}/task").glob("*/stat"):
            with contextlib.suppress(OSError):
                if ") R " in stat.read_text():
                    return True
        return False

    @contextlib.contextmanager
    def changing(self, part, work):
        """Fails unless that part of the screen changes, so that no case times work that was not done."""
        self.rest()
        seen = np.array(self.desktop.pixels[part]) if part else None
        yield
        try:
            self.desktop.wait_until(lambda: not part or not np.array_equal(seen, self.desktop.pixels[part]), 15)
        except TimeoutError:
            raise AssertionError(f"“{work}” changed nothing on the screen {self.log.read_text()}") from None

    @contextlib.contextmanager
    def timing(self, work, changes=CANVAS):
        """Work that is timed several times under one name gets its worst figures."""
        with self.changing(changes, work):
            noted, cpu = self.turns.stat().st_size, cpu_seconds(self.process)
            yield
        self.rest()
        held = max(map(float, self.turns.read_text()[noted:].split()), default=0)
        in_all = (cpu_seconds(self.process) - cpu) * 1e3
        self.figures[work] = tuple(map(max, self.figures.get(work, (0, 0)), (held, in_all)))

    def time_key(self, work, chord, changes=CANVAS):
        with self.timing(work, changes):
            self.desktop.key(chord)

    def time_click(self, work, place=MIDDLE, changes=CANVAS):
        self.desktop.move(*place)
        with self.timing(work, changes):
            self.desktop.button(1)

    def time_command(self, work, words, changes=CANVAS):
        """Runs the first command that the command search finds. The search is not timed."""
        with self.changing(changes, work):
            self.desktop.key("ctrl+shift+p")
            self.wait_until(lambda: self.title == "Search Commands")
            self.rest()
            self.type(words)
            with self.timing(work, None):
                self.desktop.key("Return")
                self.wait_until(lambda: self.title not in ("", "Search Commands"))
