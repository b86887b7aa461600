"""The Python half of the page. The worker hands it commands as JSON and passes on what has changed."""

import dataclasses
import json
import time
from collections.abc import Callable
from typing import Any

from ggm.common.errors import UserError
from ggm.firmware.console import catalogue
from ggm.firmware.console.storage.keeper import Keeper
from ggm.firmware.console.storage.patches import PatchedFiles
from ggm.games import records, saved
from ggm.games.description import Exportable, Loadable
from ggm.games.finder import description_of, find_game
from ggm.host_sim.panel.live import LivePanel
from ggm.host_sim.panel.shortcuts import hints, shortcuts
from ggm.host_sim.simulator import Event
from ggm.host_sim.views import about, how_to_play, spoken_symbols

from .speech import spoken
from .storage import BrowserMemory, DictFiles

_STORING_MS = 2000  # Only the clocks change without a sign.


class Bridge:
    def __init__(
        self,
        site: str,
        stored: str,
        cartridge: str,
        seed: int | None = None,
        seconds: Callable[[], float] = time.monotonic,
    ) -> None:
        """`site` is JSON: the board, and the names of the manuals."""
        self._news: dict[str, Any] = {}
        self._sent: dict[str, Any] = {}
        try:
            self._memory = BrowserMemory(stored)
        except ValueError:
            self._memory = BrowserMemory()
            self._news["unreadable"] = True
        settings = json.loads(site)
        wiring = settings["board"]
        named = cartridge if cartridge in catalogue.names() and not wiring.get("encore") else None
        self.panel = panel = LivePanel(named, wiring, self._memory, seed, self._note, seconds)
        panel.presenter.guesses.load(self._memory.guesses)
        self._shelf = [_on_shelf(name, settings["manuals"]) for name in panel.cartridges]
        self._stored_ms = -_STORING_MS
        self._commands: dict[str, Callable[..., None]] = {
            "press": panel.press,
            "release": panel.release,
            "tap": panel.tap,
            "latch": panel.latch,
            "unlatch": panel.unlatch_all,
            "escape": panel.escape,
            "slide": panel.slide,
            "insert": panel.insert,
            "chooser": panel.open_chooser,
            "click": panel.click,
            "stored": self._note_storing,
            "export": self._export,
        }

    def command(self, message: str) -> None:
        """A JSON list: the command's name, then its arguments."""
        name, *arguments = json.loads(message)
        self._commands[name](*arguments)

    def load(self, data: bytes, number: int, replace: bool) -> None:
        """Puts a record into the machine. A `number` of 0 asks for its only game."""
        try:
            description = find_game(self.panel.simulator.cartridge, Loadable)
            game = description.choose(bytes(data), number or None)
            # First on a copy, so that a refusal does not interrupt play.
            saved.load_game(self._parked_files(), description, game, replace)
        except UserError as error:
            self._news["record"] = {"error": str(error), "ask": isinstance(error, saved.GameInProgressError)}
            return
        self.panel.rewrite(lambda files: saved.load_game(files, description, game, replace=True))
        self._news["record"] = {"loaded": game.plies}

    def advance(self) -> str:
        """Lets time pass. Returns a JSON object of what is new, or nothing."""
        self.panel.advance()
        self._send_changes(self._state())
        if "viewer" in self._news:  # All but what is on the display now was meant for the last one.
            self._news["speech"] = self._news.get("speech", [])[-1:]
        if "playing" in self._news:
            self._send_changes({"slot": self._slot()})
        news_of_game = not self._news.keys().isdisjoint(("table", "down", "switch", "record", "speech"))
        if news_of_game or self.panel.simulator.ms >= self._stored_ms + _STORING_MS:
            self._stored_ms = self.panel.simulator.ms
            guesses = self.panel.presenter.guesses.dump()
            self._send_changes({"memory": self._memory.dump(self._parked_files(), guesses)})
        news, self._news = self._news, {}
        return json.dumps(news | {"ms": self.panel.simulator.ms}, default=_plain) if news else ""

    def _send_changes(self, state: dict[str, Any]) -> None:
        changed = {name: value for name, value in state.items() if self._sent.get(name, ...) != value}
        self._sent |= changed
        self._news |= changed

    def _parked_files(self) -> DictFiles:
        """The save files as MEM would leave them. A page that is closed has no time to go there."""
        files, console = DictFiles(self._memory.files().contents), self.panel.fingers.console
        if console and console.cartridge and console.program is console.cartridge:
            Keeper(console.settings.cartridge, console.cartridge, PatchedFiles(files), None).save(parked=True)
        return files

    def _slot(self) -> dict[str, Any]:
        name = self.panel.playing
        return {
            "name": name,
            "title": self.panel.title,
            "guide": self.panel.guide,
            "exports": bool(name and description_of(name, Exportable)),
            "loads": bool(name and description_of(name, Loadable)),
            "limit": records.LIMIT_BYTES,
            "shelf": self._shelf,
        }

    def _state(self) -> dict[str, Any]:
        panel, hardware = self.panel, self.panel.simulator.hardware
        frame, display = hardware.display.lit(), hardware.display
        return {
            "display": (frame.cells, frame.points, display.brightness, display.reading().text),
            "overlay": (panel.overlay, hints(panel.overlay), shortcuts(panel.overlay)),
            "down": sorted(hardware.keys),
            "keying": panel.fingers.busy,
            "latched": sorted(panel.latched),
            "waiting": panel.waiting_note,
            "switch": panel.simulator.switch,
            "playing": panel.playing,
            "viewer": panel.scene.viewer,
            "table": panel.picture,
        }

    def _note_storing(self, works: bool) -> None:
        self.panel.store_works = works

    def _note(self, event: Event) -> None:
        if "tone" in event:
            self._news.setdefault("tones", []).append((event["ms"], event["tone"]))
        elif "scroll" in event or "show" in event:
            playing = self._sent.get("playing")
            words = spoken(event, spoken_symbols(playing) if playing else None)
            self._news.setdefault("speech", []).append((words, "scroll" in event))
        elif "crash" in event:
            self._news["crash"] = event["crash"]

    def _export(self) -> None:
        try:
            description = find_game(self.panel.simulator.cartridge, Exportable)
            text, warning = saved.export_game(self._parked_files(), description)
            self._news["record"] = {
                "text": text,
                "name": description.cartridge + description.suffix,
                "warning": warning,
            }
        except UserError as error:
            self._news["record"] = {"error": str(error)}


def _on_shelf(name: str, manuals: list[str]) -> dict[str, Any]:
    title, lesson = catalogue.package(name).TITLE, how_to_play(name)
    return {"name": name, "title": title, "about": about(name), "lesson": lesson, "manual": name in manuals}


def _plain(part: Any) -> dict[str, Any]:
    """A part of a picture, with its class as `kind`."""
    fields = {field.name: getattr(part, field.name) for field in dataclasses.fields(part)}
    return fields | {"kind": type(part).__name__}
