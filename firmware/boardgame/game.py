"""A game's course: its moves, its position and its outcome. It knows no players, keys or display."""

import struct

from micropython import const

from .. import paging
from .outcome import AGREED_DRAW, RESIGNATIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from .outcome import Outcome

    class Rules(Protocol):
        """A position's last byte is the side to move. A move is one or more bytes, each below 128.

        With `HISTORY = History`, the earlier positions are kept in that and not in a list.
        """

        @property
        def START(self) -> bytes:
            """Its side to move is the side that opens."""

        def legal_moves(self, position: bytes) -> list[bytes]: ...
        def play(self, position: bytes, move: bytes) -> bytes: ...

        def outcome(self, position: bytes, earlier: list[bytes], legal: list[bytes]) -> Outcome | None:
            """`earlier` is oldest first."""

        def history_plies(self, position: bytes) -> int:
            """How many earlier positions the outcome and the search need."""

        def fault(self, position: bytes) -> str | None:
            """Why a set-up cannot be played."""

        def pack(self, position: bytes) -> bytes:
            """Always of the same length."""

        def unpack(self, data: bytes) -> bytes: ...

else:

    def __getattr__(name: str) -> object:
        """Cartridges written for the first release import the sides and the turns from here."""
        if name[0] == "_":
            raise AttributeError(name)
        from . import first_release

        return getattr(first_release, name)


LOG_BYTES = const(4000)  # About 2,000 plies. A longer game's record then starts later.
_HEADER = "<HHB"  # The move counter, the plies, the verdict.
_HEADER_BYTES = const(5)
_VERDICTS = (None, RESIGNATIONS[0], RESIGNATIONS[1], AGREED_DRAW)
_LAST_BYTE = const(0x80)
CHECKPOINT_PLIES = const(32)
_LEAST_KEPT = const(24)  # Earlier positions, so that taking back seldom has to replay.
_SPARE_KEPT = const(4)


class Game:
    _legal: "list[bytes] | None"

    def __init__(self, rules: "Rules") -> None:
        self.rules = rules
        self.number = 1  # The move counter, which rises when the opener is to move again.
        self.set_up(rules.START)

    def set_up(self, position: bytes) -> None:
        """Starts the record afresh from a position."""
        self.plies = 0
        # The latest positions before this one, oldest first.
        self.earlier: list[bytes] = getattr(self.rules, "HISTORY", list)()
        self.verdict: Outcome | None = None  # A resignation or an agreed draw.
        self._log = b""
        # The start and every 32nd position, packed, so that none is more than a short replay away.
        self._checkpoints = self.rules.pack(position)
        self._packed_bytes = len(self._checkpoints)
        self._arrive(position)

    @property
    def start(self) -> bytes:
        return self._checkpoint(0)

    @property
    def side(self) -> int:
        return self.position[-1]

    @property
    def legal(self) -> list[bytes]:
        """By the position alone: a game may be over though there are some."""
        if self._legal is None:
            self._legal = self.rules.legal_moves(self.position)
            self._ruled = self.rules.outcome(self.position, self.earlier, self._legal)
        return self._legal

    @property
    def outcome(self) -> "Outcome | None":
        """None while the game goes on."""
        return self.verdict or self._by_the_rules(False)

    @property
    def claim(self) -> "Outcome | None":
        """An outcome that either player may claim now."""
        return self._by_the_rules(True)

    @property
    def ending(self) -> "Outcome | None":
        """The outcome as it is told: a draw that was agreed on a claim is named by the claim."""
        return (self.verdict is AGREED_DRAW and self.claim) or self.outcome

    @property
    def history(self) -> list[bytes]:
        """The earlier positions that a search is given."""
        return latest_history(self.rules, self.position, self.earlier)

    @property
    def in_progress(self) -> bool:
        """There is something to lose by starting anew."""
        return not self.outcome and (self.plies > 0 or self.position != self.rules.START)

    @property
    def last_move(self) -> bytes | None:
        return self.moves(1)[0] if self._log else None

    def moves(self, latest: int = LOG_BYTES) -> list[bytes]:
        """The moves since `start`, or the latest few of them."""
        return split_log(self._log, latest)

    def play(self, move: bytes) -> None:
        self._log += move[:-1] + bytes([move[-1] | _LAST_BYTE])
        self.plies += 1
        self.number += self.side != self.rules.START[-1]
        self._advance(move)
        self._drop_oldest()
        if self.plies % CHECKPOINT_PLIES == 0:
            self._checkpoints += self.rules.pack(self.position)
        if len(self._log) > LOG_BYTES:
            self._start_later()

    @paging.seldom
    def take_back(self) -> None:
        """One ply."""
        if self.plies % CHECKPOINT_PLIES == 0:
            self._checkpoints = self._checkpoints[: -self._packed_bytes]
        self._log = self._log[: -len(self.moves(1)[0])]
        self.plies -= 1
        self.verdict = None
        self._arrive(self.earlier[-1])
        self.earlier = self.earlier[:-1]
        self.number = max(1, self.number - (self.side != self.rules.START[-1]))
        needed = max(2, self.rules.history_plies(self.position))
        if len(self.earlier) < min(needed, self.plies):
            self._replay(needed)

    def save(self) -> bytes:
        return b"".join(self._saved_parts())  # One copy: a long game's is hard to find room for.

    def _saved_parts(self) -> list[bytes]:
        header = struct.pack(_HEADER, self.number, self.plies, _VERDICTS.index(self.verdict))
        return [header, self._checkpoints, self._log]

    @paging.at_start
    def restore(self, saved: bytes) -> None:
        self.number, self.plies, verdict = struct.unpack_from(_HEADER, saved)
        self.verdict = _VERDICTS[verdict]
        log_at = _HEADER_BYTES + (self.plies // CHECKPOINT_PLIES + 1) * self._packed_bytes
        self._checkpoints, self._log = saved[_HEADER_BYTES:log_at], saved[log_at:]
        index, since = divmod(self.plies, CHECKPOINT_PLIES)
        # A guess at how far back it must go mostly spares a second replay.
        self._replay(max(_LEAST_KEPT, since + self.rules.history_plies(self._checkpoint(index))))
        needed = self.rules.history_plies(self.position)
        if len(self.earlier) < min(needed, self.plies):
            self._replay(needed)

    def _by_the_rules(self, on_claim: bool) -> "Outcome | None":
        if self._legal is None:
            _ = self.legal
        return self._ruled if self._ruled and self._ruled.on_claim == on_claim else None

    def _checkpoint(self, index: int) -> bytes:
        size = self._packed_bytes
        return self.rules.unpack(self._checkpoints[index * size : (index + 1) * size])

    @paging.at_start
    def _replay(self, plies: int) -> None:
        """Works out the position and at least so many earlier ones, from the nearest checkpoint."""
        index = max(0, self.plies - plies) // CHECKPOINT_PLIES
        self.earlier = self.earlier[:0]
        self._arrive(self._checkpoint(index))
        for move in self.moves(self.plies - index * CHECKPOINT_PLIES):
            self._advance(move)
        self._drop_oldest()

    def _advance(self, move: bytes) -> None:
        self.earlier.append(self.position)
        self._arrive(self.rules.play(self.position, move))

    def _drop_oldest(self) -> None:
        kept = max(_LEAST_KEPT, self.rules.history_plies(self.position) + _SPARE_KEPT)
        if len(self.earlier) > kept:
            self.earlier = self.earlier[-kept:]

    def _arrive(self, position: bytes) -> None:
        self.position = position
        self._legal = None

    @paging.seldom
    def _start_later(self) -> None:
        end = 0
        for _ in range(CHECKPOINT_PLIES):
            while not self._log[end] & _LAST_BYTE:
                end += 1
            end += 1
        self._log, self._checkpoints = self._log[end:], self._checkpoints[self._packed_bytes :]
        self.plies -= CHECKPOINT_PLIES


def latest_history(rules: "Rules", position: bytes, earlier: list[bytes]) -> list[bytes]:
    return earlier[max(0, len(earlier) - rules.history_plies(position)) :]


def split_log(log: bytes, latest: int = LOG_BYTES) -> list[bytes]:
    """The latest moves of a log, in which each move's last byte has 0x80 added."""
    moves: list[bytes] = []
    end = len(log)
    while end and len(moves) < latest:
        first = end - 1
        while first and not log[first - 1] & _LAST_BYTE:
            first -= 1
        moves.append(log[first : end - 1] + bytes([log[end - 1] ^ _LAST_BYTE]))
        end = first
    moves.reverse()
    return moves
