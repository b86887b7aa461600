"""The console on unix MicroPython. Its `machine`, file store and monitor are the simulator's own, in the
CPython process, and are reached through proxies. The other end is runtimes/unix_processor.py."""

import json
import sys

from .virtual_clock import VirtualClock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MACHINE, FILES, MONITOR = range(3)  # The objects that are there from the start.
ERRORS = (OSError, ValueError, AttributeError, NotImplementedError, KeyError, TypeError)


class _Proxy:
    def __init__(self, link: "_Link", number: int) -> None:
        self._link = link
        self._number = number
        self._steady = (-1, None)  # A pin's last reading, and the state of the wiring that it holds for.

    def __getattr__(self, name: str) -> "Any":
        value = self._link.ask("get", self, name)
        setattr(self, name, value)  # Methods and constants: neither changes.
        return value

    def __getitem__(self, key: int) -> "Any":
        return self._link.ask("item", self, key)

    def __setitem__(self, key: int, value: int) -> None:
        self._link.ask("store", self, key, value)

    def __call__(self, *arguments: "Any", **keywords: "Any") -> "Any":
        link = self._link
        if not arguments and self._steady[0] == link.wiring_state:
            return self._steady[1]
        result = link.ask("call", self, arguments, list(keywords.items()))
        if link.steady:
            self._steady = (link.wiring_state, result)
        return result


class _Link:
    """A message is [kind, microseconds, ...]. Whoever receives one sets their clock by it."""

    def __init__(self) -> None:
        self.clock = VirtualClock()
        self.wiring_state = 0
        self.steady = False
        self._supervisor: Any = None

    def ask(self, kind: str, *values: "Any") -> "Any":
        self._send(kind, values)
        return self.serve()

    def serve(self) -> "Any":
        """Obeys orders until an answer comes."""
        while line := sys.stdin.readline():
            kind, self.clock.elapsed_us, self.wiring_state, values = json.loads(line)
            if kind in ("answer", "steady"):
                self.steady = kind == "steady"
                return self._decode(values[0])
            if kind == "error":
                raise ERRORS[values[0]](*values[1:])
            try:
                result = getattr(self if kind == "start" else self._supervisor, kind)(*values)
            except Exception as error:
                from ggm.firmware.console.storage.recovery import describe

                self._send("fatal", [describe(error)])
            else:
                self._send("done", [result])
        sys.exit()

    def start(self, board: "Any", cartridge: str, seed: int, start_ms: int, work_factor: float) -> None:
        machine, files, monitor = (self._decode({"object": number}) for number in (MACHINE, FILES, MONITOR))
        sys.modules["machine"] = machine
        from ggm.firmware.console.parts import Parts
        from ggm.firmware.console.supervisor import Supervisor
        from ggm.firmware.drivers.chip import Chip

        self.clock.start_ms, self.clock.work_factor = start_ms, work_factor
        chip = Chip("RP2040", self.clock)
        chip.start_watchdog()
        self._supervisor = Supervisor(Parts(lambda: board, chip, self.clock, files, seed, monitor), cartridge)

    def _send(self, kind: str, values: "Any") -> None:
        sys.stdout.write(json.dumps([kind, self.clock.elapsed_us, self._encode(values)]) + "\n")

    def _encode(self, value: "Any") -> "Any":
        if isinstance(value, _Proxy):
            return {"object": value._number}
        if isinstance(value, (bytes, bytearray, memoryview)):
            return {"hex": bytes(value).hex()}
        return [self._encode(item) for item in value] if isinstance(value, (list, tuple)) else value

    def _decode(self, value: "Any") -> "Any":
        if not isinstance(value, dict):
            return value
        return bytes.fromhex(value["hex"]) if "hex" in value else _Proxy(self, value["object"])


def serve() -> None:
    _Link().serve()
