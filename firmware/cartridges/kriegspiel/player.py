"""The machine's player, and the giver of hints. It is told only what a person in its seat would be told.

Its tries follow from its seed and from what it was told: it reads no clock, and draws no random number.
"""

import struct

from micropython import const

from ...chess import rules
from ...chess.rules import PAWN
from . import hunt, sight
from .belief import SAVED_BYTES, STEP_US, Belief
from .field import Field
from .umpire import Calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# By level: how far chance sways a value; the most enemy men at which it hunts the king; and how many of
# its tries it follows up, times the number of tries there are.
_LEVELS = {1: (160, 0, 0), 2: (40, 2, 60), 3: (4, 9, 220)}
_BUDGET_US = const(5_000_000)  # After this much in one turn it stops thinking afresh at each refusal.
_VALUE_US = const(1000)
_SEEN_ONCE = const(25)
_SEEN_TWICE = const(400)
_PATIENCE = const(20)  # Quiet moves, after which it grows keen to move a pawn.
_MINOR = (rules.KNIGHT, rules.BISHOP)  # Never promoted to: they cannot mate alone.
_PRIME = const(65521)


class Player:
    """Its moves and the calls are in the board's own terms, whichever `side` it has."""

    def __init__(self, side: int, seed: int) -> None:
        self._flip = 0 if side else 56
        self._seed = seed
        self.belief = Belief()
        self.choice = b""  # The try that `think` came to.
        self._keys = [0]  # Of our men's places, after each move since a capture or a move of our pawns.
        self._begin_turn()

    def _begin_turn(self) -> None:
        self._refused: list[bytes] = []
        self._ranking: list[bytes] = []
        self._spent_us = 0

    @property
    def refused(self) -> list[bytes]:
        """This turn's tries, of those that our own men allow."""
        return [self._turned(move) for move in self._refused]

    def tries(self, pawn_captures: bool = True) -> list[bytes]:
        """Every move that our own men allow."""
        return [self._turned(move) for move in sight.tries(self.belief.own, pawn_captures)]

    def would_promote(self, squares: bytes) -> bool:
        square, target = self._turned(squares)
        return self.belief.own[square] == PAWN and square >> 3 == 6 and target >> 3 == 7

    def hear_refusal(self, move: bytes) -> bool:
        """False if that is no news."""
        move = self._turned(move)[:2]
        if move in self._refused:
            return False
        moves = self._ranking if move in self._ranking else sight.tries(self.belief.own, True)
        if move in moves or move + bytes([rules.QUEEN]) in moves:
            self._refused.append(move)
            if self.belief.learn_from_refusal(move) and self._spent_us < _BUDGET_US:
                self._ranking = []
        return move in self._refused

    def hear_our_move(self, move: bytes, calls: Calls) -> "Iterator[int]":
        """Like `think`, this and the next have to be run to their end."""
        move = self._turned(move)
        if calls.taken or self.belief.own[move[0]] == PAWN:
            self._keys = [0]
        else:
            self._keys.append(self._key_after(move))
        yield from self.belief.learn_from_our_move(move, self._turned_calls(calls))
        self._seed = _mixed(self._seed + 1)
        self._begin_turn()

    def hear_their_move(self, calls: Calls) -> "Iterator[int]":
        if calls.taken:
            self._keys = [0]
        del self._keys[:-50]
        yield from self.belief.learn_from_their_move(self._turned_calls(calls))

    def think(self, level: int) -> "Iterator[int]":
        """Sets `choice`. It yields every few milliseconds, with the microseconds that a Pico has spent."""
        if not self._ranking:
            for spent_us in self._rank(level):
                self._spent_us += spent_us
                yield spent_us
        self.choice = self._turned([move for move in self._ranking if move[:2] not in self._refused][0])

    def _rank(self, level: int) -> "Iterator[int]":
        mind = self.belief
        sway, hunted_men, deep_tries = _LEVELS[level]
        moves = sight.tries(mind.own, mind.calls.tries > 0)
        yield STEP_US
        moves = [
            move for move in moves if move[:2] not in self._refused and rules.promotion(move) not in _MINOR
        ]
        yield STEP_US
        field = Field(mind)
        yield STEP_US
        chase = hunt.begin(mind, field.enemy_moves) if mind.men <= hunted_men else None
        yield STEP_US if chase else 0
        unit = hunt.UNIT * (1 + mind.men)
        scored = []
        for move in moves:
            value = field.value(move) + self._liking(move, sway)
            scored.append(((chase.cost(move) // unit if chase else 0) - value, move, value))
            yield _VALUE_US + (hunt.TRY_US if chase else 0)
        scored.sort()
        if chase and not mind.men:
            deeper = []
            for _, move, value in scored[: deep_tries // len(moves)]:
                cost = yield from chase.deeper_cost(move)
                deeper.append((cost // unit - value, move, value))
            scored[: len(deeper)] = sorted(deeper)
        self._ranking = [move for _, move, _ in scored]

    def _liking(self, move: bytes, sway: int) -> int:
        """Chance, and the wish to keep clear of the draws by repetition and by fifty moves."""
        liking = _mixed(self._seed + _mixed(move[0] << 6 | move[1])) % sway
        if self.belief.own[move[0]] == PAWN:
            return liking + 4 * max(0, len(self._keys) - _PATIENCE)
        seen = self._keys.count(self._key_after(move))
        return liking - (_SEEN_TWICE if seen > 1 else _SEEN_ONCE * seen)

    def _key_after(self, move: bytes) -> int:
        man = self.belief.own[move[0]] << 6
        return (self._keys[-1] + _mixed(man | move[1]) - _mixed(man | move[0])) % _PRIME

    def _turned(self, move: bytes) -> bytes:
        return bytes((move[0] ^ self._flip, move[1] ^ self._flip)) + move[2:]

    def _turned_calls(self, calls: Calls) -> Calls:
        return Calls(calls.taken, calls.square ^ self._flip, calls.checks, calls.tries)

    def save(self) -> bytes:
        header = struct.pack("<HBB", self._seed, len(self._keys), len(self._refused))
        keys = struct.pack("<%dH" % len(self._keys), *self._keys)
        return header + self.belief.save() + keys + b"".join(self._refused)

    def restore(self, saved: bytes) -> bytes:
        """Returns what follows its own part."""
        self._begin_turn()
        self._seed, keys, refused = struct.unpack_from("<HBB", saved)
        self.belief.restore(saved[4 : 4 + SAVED_BYTES])
        self._keys = list(struct.unpack_from("<%dH" % keys, saved, 4 + SAVED_BYTES))
        first = 4 + SAVED_BYTES + 2 * keys
        self._refused = [saved[at : at + 2] for at in range(first, first + 2 * refused, 2)]
        return saved[first + 2 * refused :]


def _mixed(number: int) -> int:
    """A number below _PRIME that seems to have nothing to do with this one. No step exceeds 30 bits."""
    number = (number * 4093 + 12345) % _PRIME
    return ((number ^ number >> 7) * 7919 + (number >> 3) * (number & 2047)) % _PRIME
