"""The eight cells: a resting text, a queue of timed acts in front of it, and a cover in front of both."""

from array import array

from micropython import const

from .. import paging
from ..drivers.clock import ticks_diff
from ..drivers.segments import CELLS
from . import font, heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .parts import Parts
    from .sound import Sound, Tune
    from .storage.settings import Settings

SYMBOLS = "".join(font.GLYPHS)  # These two take half the heap of the font's dict.
_PATTERNS = array("H", list(font.GLYPHS.values()))
heap.unload(font.__name__)
del font

ALL_POINTS = const(0xFF)

_STEADY = const(0)
_BLINK = const(1)
_SCROLL = const(2)
_MENTION = const(3)  # Scrolls too.
_BLINK_LIT_MS = const(350)
_BLINK_MS = const(550)
_RELIGHT_MS = const(2000)
_NOTHING_DUE = const(1000)
_BLANK = "        "
_DARK = bytes(CELLS)


def left(text: str, width: int = CELLS) -> str:
    return text + " " * (width - len(text))


def right(text: str, width: int = CELLS) -> str:
    return " " * (width - len(text)) + text


class _Act:
    def __init__(
        self, text: "str | Sequence[int]", points: int, style: int, length_ms: int, tune: "Tune" = ()
    ) -> None:
        self.text = text
        self.points = points
        self.style = style
        self.length_ms = length_ms
        self.tune = tune
        self.shown_ms = 0


class Screen:
    """A text is at most eight characters of the font. Bit n of `points` is cell n, counted from the left."""

    @paging.at_start
    def __init__(self, parts: "Parts", settings: "Settings", sound: "Sound") -> None:
        self._display = parts.display
        self._monitor = parts.monitor
        self._settings = settings
        self._sound = sound
        self._cells = array("H", [0] * CELLS)
        self.answers = True  # False while the display gives I2C errors.
        self.frozen = False  # True holds back everything new, until a save is done.
        self._updated = self._lit_at = 0
        self.reset()

    def reset(self) -> None:
        self._resting = _Act(_BLANK, 0, _STEADY, 0)
        self._acts: list[_Act] = []
        self._cover: _Act | None = None
        self._current: _Act | None = None
        self._phase = self._brightness = 0

    def show(self, text: "str | Sequence[int]", points: int = 0, blink: bool = False) -> None:
        """What stands when no act is under way. Eight segment patterns will do for a text."""
        style, resting = _BLINK if blink else _STEADY, self._resting
        if text != resting.text or points != resting.points or style != resting.style:
            self._resting = _Act(text, points, style, 0)

    def scroll(self, text: str, tune: "Tune" = ()) -> None:
        """Queues a message. The keypad is locked while it passes."""
        self._acts.append(_Act(text, 0, _SCROLL, len(text) * self._settings.scroll_step_ms, tune))

    def mention(self, text: str) -> None:
        """Queues a message that locks no key and that nobody waits for. `skip` drops it."""
        self._acts.append(_Act(text, 0, _MENTION, len(text) * self._settings.scroll_step_ms))

    def flash(self, text: str, length_ms: int, points: int = 0, tune: "Tune" = ()) -> None:
        """Queues a text for a while. Its tune starts when it does."""
        self._acts.append(_Act(text, points, _STEADY, length_ms, tune))

    def blink(self, text: str, times: int, points: int = 0, tune: "Tune" = ()) -> None:
        self._acts.append(_Act(text, points, _BLINK, times * _BLINK_MS, tune))

    def cover(self, text: str, length_ms: int = 0, points: int = 0) -> None:
        """Shows a text at once, for a while or until `uncover`. The queue waits meanwhile."""
        self._cover = _Act(text, points, _STEADY, length_ms)

    def uncover(self) -> None:
        self._cover = None

    def skip(self, messages: bool = False) -> None:
        """Drops queued flashes, blinks and mentions and a timed cover; with `messages`, the messages too."""
        self._acts = [act for act in self._acts if act.style == _SCROLL and not messages]
        if self._cover and self._cover.length_ms:
            self._cover = None

    def cut_scroll(self) -> None:
        if self.scrolling:
            self._acts.pop(0)

    @property
    def queued(self) -> int:
        """How many acts are not finished, the one on show among them."""
        return len(self._acts)

    @property
    def scrolling(self) -> bool:
        return bool(self._acts) and self._acts[0].style == _SCROLL and not self._cover

    @property
    def has_message(self) -> bool:
        """True while a message is passing, or is queued."""
        return _SCROLL in [act.style for act in self._acts]

    @property
    def busy(self) -> bool:
        """True while something that ends by itself is on show."""
        if self._cover:
            return bool(self._cover.length_ms)
        return bool(self._acts) and self._acts[-1].style != _MENTION

    def darken(self) -> None:
        self.reset()
        try:
            self._display.darken()
        except OSError:
            self.answers = False
        self._monitor("shown", "")

    def update(self, now: int) -> int:
        """Returns the milliseconds until the next change."""
        passed, self._updated = ticks_diff(now, self._updated), now
        if self.frozen:
            return _NOTHING_DUE
        if self._current:
            self._current.shown_ms += passed
        return self._animate(self._front(), now)

    def _animate(self, act: _Act, now: int) -> int:
        if act.style >= _SCROLL:
            step = self._settings.scroll_step_ms
            self._refresh(act, act.shown_ms // step, now)
            return step - act.shown_ms % step
        if act.style == _BLINK:
            act.shown_ms %= act.length_ms or _BLINK_MS
            dark = act.shown_ms % _BLINK_MS >= _BLINK_LIT_MS
            self._refresh(act, int(dark), now)
            return (_BLINK_MS if dark else _BLINK_LIT_MS) - act.shown_ms % _BLINK_MS
        self._refresh(act, 0, now)
        if act.length_ms:
            return act.length_ms - act.shown_ms
        act.shown_ms = 0  # Counting on would end in a long integer.
        return _NOTHING_DUE

    def _refresh(self, act: _Act, phase: int, now: int) -> None:
        relight = self._brightness != self._settings.brightness
        relight = relight or not 0 <= ticks_diff(now, self._lit_at) < _RELIGHT_MS
        fresh = act is not self._current
        if fresh or phase != self._phase or relight:
            self._current, self._phase = act, phase
            if fresh or act.style != _BLINK:
                self._compose(act, phase + 1 - CELLS if act.style >= _SCROLL else 0)
            if phase and act.style == _BLINK:
                self._send(_DARK, 0, now, relight or not self.answers)
            else:
                self._send(self._cells, act.points, now, relight or not self.answers)
            self._announce(act, fresh)

    def _front(self) -> _Act:
        if self._cover and 0 < self._cover.length_ms <= self._cover.shown_ms:
            self._cover = None
        if self._cover:
            return self._cover
        while self._acts and self._acts[0].shown_ms >= self._length(self._acts[0]):
            self._acts.pop(0)
        return self._acts[0] if self._acts else self._resting

    def _length(self, act: _Act) -> int:
        # A message enters on the right and goes on until its end has stood at the left for a moment.
        return act.length_ms + (3 * self._settings.scroll_step_ms if act.style >= _SCROLL else 0)

    def _compose(self, act: _Act, first: int) -> None:
        text = act.text
        for cell in range(CELLS):
            symbol = text[first + cell] if 0 <= first + cell < len(text) else " "
            self._cells[cell] = symbol if isinstance(symbol, int) else _PATTERNS[SYMBOLS.index(symbol)]

    def _send(self, cells: "Sequence[int]", points: int, now: int, relight: bool) -> None:
        try:
            if relight:
                self._lit_at, self._brightness = now, self._settings.brightness
                self._display.light(cells, points, self._brightness)
            else:
                self._display.show(cells, points)
            self.answers = True
        except OSError:
            self.answers = False

    def _announce(self, act: _Act, fresh: bool) -> None:
        if act.tune:
            self._sound.play(act.tune)
            act.tune = ()
        if act.style >= _SCROLL:
            if fresh:
                self._monitor("scroll", str(act.text))
        elif not self._phase:
            self._monitor("blink" if act.style == _BLINK else "shown", "")
