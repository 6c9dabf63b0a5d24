"""Reads Tilehop as a screen reader does, through AT-SPI on a private desktop's own bus.

Needs at-spi2-core, gir1.2-atspi-2.0 and python3-gi. The library connects once, so a process can
have one ScreenReader, which may serve several desktops.
"""
import os
import subprocess
import time

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

ROWS = {"list item", "table cell"}
CONTROLS = ROWS | {"push button", "toggle button", "check box", "radio button", "combo box", "spin button", "slider", "text",
            "entry", "page tab", "table", "menu item",
            "check menu item", "radio menu item"}


class ScreenReader:
    def __init__(self, desktop):
        desktop.launch("/usr/libexec/at-spi-bus-launcher", "--launch-immediately")
        subprocess.run(["gdbus", "wait", "--session", "--timeout", "60", "org.a11y.Bus"], env=desktop.env, check=True)
        self.address = subprocess.check_output(
            ["dbus-send", "--session", "--print-reply=literal", "--dest=org.a11y.Bus", "/org/a11y/bus",
             "org.a11y.Bus.GetAddress"], env=desktop.env, text=True).strip()
        os.environ["AT_SPI_BUS_ADDRESS"] = self.address
        Atspi.init()
        del os.environ["AT_SPI_BUS_ADDRESS"]
        Atspi.set_timeout(30000, 30000)
        self.heard = []
        self._listener = Atspi.EventListener.new(lambda event: self.heard.append(event.any_data))
        self._listener.register("object:property-change:accessible-name")
        self._listener.register("object:property-change:accessible-description")

    def attend(self, desktop):
        """Programs that the desktop starts from now on can be read."""
        desktop.env.pop("GTK_A11Y", None)
        desktop.env["AT_SPI_BUS_ADDRESS"] = self.address

    def _take_events(self):
        while GLib.MainContext.default().iteration(False):
            pass

    def wait_to_hear(self, text):
        """Until a name or a description is announced as changed to this."""
        deadline = time.monotonic() + 30
        while text not in self.heard:
            assert time.monotonic() < deadline, self.heard
            time.sleep(0.02)
            self._take_events()
        self.heard.clear()

    def _find_window(self, editor):
        self._take_events()
        deadline = time.monotonic() + 30
        while not (found := [child for child in children(Atspi.get_desktop(0))
                             if child.get_process_id() == editor.process.pid]):
            assert time.monotonic() < deadline, "it never joined the bus"
            time.sleep(0.05)
            self._take_events()
        application, = found
        application.set_cache_mask(Atspi.Cache.NONE)
        return children(application)[-1]

    def measure(self, editor):
        """The width and height that the newest window is laid out in."""
        size = self._find_window(editor).get_size()
        return size.x, size.y

    def read(self, editor):
        """All that has been on show in the newest window, as (role, name, node), parents first."""
        return list(walk(self._find_window(editor)))

    def list_unnamed(self, editor):
        """The controls that it would have nothing to say about, each with the names around it."""
        found = self.read(editor)
        assert any(name for _, name, _ in found[1:])
        return [f"{role} after {[name for _, name, _ in found[:i] if name][-1:]}"
                for i, (role, name, node) in enumerate(found) if role in CONTROLS and not is_named(role, name, node)]

    def find(self, editor, role, name):
        return next(node for *its, node in self.read(editor) if its == [role, name])


def is_named(role, name, node):
    """A row is read by the labels in it."""
    return is_name(name) or role in ROWS and any(is_name(inner) for _, inner, _ in walk(node))


def is_name(text):
    """GTK falls back on a widget's class."""
    return text.strip() and not text.startswith(("Gtk", "Adw", "Hop"))


def children(node):
    return [child for i in range(node.get_child_count()) if (child := node.get_child_at_index(i))]


def walk(node):
    role = node.get_role_name()
    if role == "scroll bar" or role in CONTROLS and not node.get_size().x:  # on a page never opened
        return
    yield role, node.get_name(), node
    for child in children(node):
        yield from walk(child)
