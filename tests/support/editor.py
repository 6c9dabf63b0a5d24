"""Tilehop in a real window on a private desktop, driven by keys and the pointer and read by its pixels."""
import re
import time

import numpy as np

from desktop import cpu_seconds

PATIENCE = 60
# GTK 4.8 has printed this, rarely, while its own file chooser was in use.
CHOOSER_WARNING = r"\n.*Trying to snapshot GtkButton \S+ without a current allocation\n"


class ChooserStuck(Exception):
    """GTK's own file chooser did not take the typed path, so Tilehop was never given it."""


class Editor:
    """One run of the program. Places are on the screen, which the window fills."""

    def __init__(self, desktop, program, *words, until=lambda title: "Tilehop" in title):
        self.desktop = desktop
        self.has_chosen = False
        self.log = desktop.home / f"log-{time.monotonic_ns()}"
        with self.log.open("w") as log:
            self.process = desktop.launch(program, *map(str, words), stderr=log)
        self.wait_until(lambda: until(self.title) and desktop.pixels[-4, -4].any())
        self.rest()

    @property
    def title(self):
        """Of the window that has the focus, which may be a dialog."""
        return self.desktop.focused_title()

    def wait_until(self, condition):
        def checked():
            assert self.process.poll() is None, "the program ended:\n" + self.log.read_text()
            return condition()
        self.desktop.wait_until(checked, PATIENCE)

    def rest(self):
        """Waits until the program has worked off its input, or for two seconds if it stays busy."""
        for _ in range(40):
            before = cpu_seconds(self.process, waiting=True)
            time.sleep(0.05)
            if self.process.poll() is not None or cpu_seconds(self.process, waiting=True) - before < 0.004:
                return

    def key(self, *chords):
        for chord in chords:
            self.desktop.key(chord)
            self.rest()

    def type(self, text):
        self.desktop.type(text)
        self.rest()

    def click(self, place, button=1, holding=None):
        self.drag(place, button=button, holding=holding)

    def drag(self, *places, button=1, holding=None):
        self.desktop.move(*places[0])
        if holding:
            self.desktop.key(holding, release=False)
        self.rest()
        self.desktop.button(button, release=False)
        for place in places[1:]:
            self.rest()
            self.desktop.move(*place)
        self.rest()
        self.desktop.button(button, press=False)
        if holding:
            self.desktop.key(holding, press=False)
        self.rest()

    def command(self, words, opens_dialog=False):
        """Runs the first command that the command search finds."""
        self.desktop.key("ctrl+shift+p")
        self.wait_until(lambda: self.title == "Search Commands")
        self.rest()
        self.type(words)
        self.key("Return")
        self.wait_until(lambda: self.title != "Search Commands" and ("Tilehop" in self.title) != opens_dialog)
        self.rest()

    def choose_file(self, chord, path):
        """Types a path into the file chooser that a key opens."""
        self.desktop.key(chord)
        self.answer_chooser(path)

    def answer_chooser(self, path):
        self.wait_until(lambda: self.title and "Tilehop" not in self.title)
        chooser = self.title
        self.has_chosen = True
        # GTK's chooser drops keys while it loads a folder, and nothing shows when it is ready.
        for _ in range(2):
            time.sleep(0.2)
            self.rest()
            self.key("ctrl+l", "ctrl+a")
            # Typed in front of a spare character, because completion at the end races with the keys.
            self.type("%")
            self.key("Home")
            self.type(str(path))
            self.key("Delete")
            if any(self._enter_closes(chooser) for _ in range(2)):
                break
        else:
            raise ChooserStuck(chooser)
        self.wait_until(lambda: self.title not in ("", chooser))
        self.rest()

    def _enter_closes(self, title):
        time.sleep(0.25)  # the chooser looks at what was typed only after a pause
        self.key("Return")
        give_up = time.monotonic() + 4
        while self.title == title and time.monotonic() < give_up:
            time.sleep(0.02)
        return self.title != title

    def save(self, path):
        """Saves, and returns the text of the file."""
        before = path.stat().st_ino
        self.desktop.key("ctrl+s")
        self.wait_until(lambda: path.stat().st_ino != before and "•" not in self.title)
        return path.read_text()

    def find(self, colour):
        """The left, top, right and bottom of all pixels of exactly this colour; or None."""
        found = (self.desktop.pixels == np.array(colour, np.uint8)).all(axis=2)
        xs, ys = np.flatnonzero(found.any(axis=0)), np.flatnonzero(found.any(axis=1))
        return (xs[0], ys[0], xs[-1] + 1, ys[-1] + 1) if len(xs) else None

    def cells(self, background, columns, rows):
        """For a map whose background shows at all its edges: a function from a cell to its middle."""
        self.wait_until(lambda: self.find(background))
        left, top, right, bottom = self.find(background)
        return lambda x, y: (int(left + (x + 0.5) * (right - left) / columns),
                             int(top + (y + 0.5) * (bottom - top) / rows))

    def colour_at(self, place):
        return tuple(self.desktop.pixels[place[1], place[0]])

    def close(self):
        """Ends it, and fails if it printed anything: a GTK warning is a fault."""
        self.process.kill()
        self.process.wait()
        printed = self.log.read_text()
        if self.has_chosen:
            printed = re.sub(CHOOSER_WARNING, "", printed)
        assert printed == "", printed
