"""Positions to learn from, out of the kernel's own searches in games against itself.

A small net cannot know everything. These are the positions on which its moves turn: quiet ones, deep in a
search, that it rates about as highly as the root.
"""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from ggm.firmware.cartridges.morphy import frame, kernel, layout, nets
from ggm.firmware.chess import rules

from . import book, self_play, viper_in_c
from .self_play import Positions

_MOVE_US, _SLICE_US = 14_000, 2_500  # Of Pico time. It looks at the search after each slice.
_NEAR = 150  # A position is taken if its score is within this of the root's, and half the root's lead more.
_RANDOM_PLIES = 2  # After a position of the book.
_MISJUDGEMENT = 25
_DECIDED, _DECIDED_PLIES = 700, 5
_IDLE_PLIES = 24
_REMEMBERED_PLIES = 4
_ANY_SCORE = layout.EVEN - layout.MATED

_SQUARES = [layout.A1 + number + (number & 56) for number in range(64)]
_KINDS = (layout.PAWN, layout.KNIGHT, layout.BISHOP, layout.ROOK, layout.QUEEN, layout.KING)
_QUICK_MEN = np.zeros(256, np.int8)  # For each of the kernel's men.
_QUICK_MEN[np.add(_KINDS, layout.WHITE)] = range(1, 7)
_QUICK_MEN[np.add(_KINDS, layout.BLACK)] = range(-1, -7, -1)

Glimpse = tuple[bytes, int]  # The kernel's board, and a move from it.


class _Player(kernel.Kernel):
    def __init__(self, dice: random.Random) -> None:
        self._net = nets.load_weights()
        self._phase = -1
        super().__init__(self._net)
        self._dice = dice
        self.glimpses: list[Glimpse] = []
        self.score = 0

    def choose(self, position: bytes, earlier: list[bytes]) -> bytes | None:
        phase = nets.phase_of(64 - position.count(0, 0, 64))
        if phase != self._phase:
            nets.load_weights(phase, self._net)
            self._phase = phase
        self.age()
        self.load(position, earlier)
        self.control[layout.ROOT_MOVE] = 0
        self.control[layout.MISJUDGEMENT] = _MISJUDGEMENT
        self.control[layout.SEED] = 2 * self._dice.getrandbits(12) + 0x2001
        self._deepen()
        return self.decode(self.control[layout.ROOT_MOVE]) if self.control[layout.ROOT_MOVE] else None

    def _deepen(self) -> None:
        spent = 0
        for depth in range(1, 32):
            self.aim(layout.PLAY, depth, -_ANY_SCORE, _ANY_SCORE)
            while not self.run(_SLICE_US):
                spent += self.spent_us()
                if depth > 1:
                    self._glimpse()
                    if spent > _MOVE_US:
                        return
            spent += self.spent_us()
            self.score = self.control[layout.RESULT] - layout.EVEN

    def _glimpse(self) -> None:
        """Between two slices the last move is taken back, but the next frame still has its score."""
        ply = self.control[layout.PLY]
        node = self._frames[ply * frame.WORDS :]
        if node[frame.TRIED] and 0 < node[frame.MOVE] < 1 << 16:
            score = node[frame.WORDS + frame.EVALUATION] - layout.EVEN
            if abs((-score if ply & 1 else score) - self.score) <= _NEAR + abs(self.score) // 2:
                self.glimpses.append((bytes(self._board[: _SQUARES[-1] + 1]), node[frame.MOVE]))


@cache
def _book_positions() -> list[bytes]:
    return list(book.read_lines(book.LINES.read_text()))


def _opening(dice: random.Random) -> Iterator[bytes]:
    position = dice.choice(_book_positions())
    yield position
    for _ in range(_RANDOM_PLIES):
        if moves := rules.legal_moves(position):
            position = rules.play(position, dice.choice(moves))
            yield position


def _play_game(player: _Player, dice: random.Random) -> None:
    *earlier, position = _opening(dice)
    player.forget()
    decided = 0
    while position[rules.CLOCK] < _IDLE_PLIES and decided < _DECIDED_PLIES:
        move = player.choose(position, earlier[-_REMEMBERED_PLIES:])
        if not move or player.faces_lone_king():
            break
        decided = decided + 1 if abs(player.score) > _DECIDED else 0
        earlier.append(position)
        position = rules.play(position, move)


def use_library(library: Path, names: list[str]) -> None:
    """From now on, this process's kernels run in C."""
    vars(kernel).update(viper_in_c.load(library, names))


def positions(seed: int, count: int) -> Positions:
    """The quiet ones among so many. The games are played by the nets that the cartridge has now."""
    dice = random.Random(seed)
    player = _Player(dice)
    while len(player.glimpses) < count:
        _play_game(player, dice)
    boards, codes = zip(*player.glimpses[:count], strict=True)
    squares = np.frombuffer(b"".join(boards), np.uint8).reshape(count, -1)[:, _SQUARES]
    before = np.zeros((count, 128), np.int8)
    before[:, np.subtract(_SQUARES, layout.A1)] = _QUICK_MEN[squares]
    return self_play.quiet_positions(before, np.array(codes) - (layout.A1 << 8 | layout.A1))
