"""Parts of the kernel: the hash table.

A bucket has two entries: one keeps the deepest of this search, the other the latest. An entry is two
words. The first has the depth, the bounds and the low bits of the key, the second the score and the move.
"""

from micropython import const

from ...inline import inline, words_from
from . import frame
from .layout import (
    BUCKET_WORDS,
    BUCKETS,
    COST_HASHING,
    FRESH,
    GAME_PLIES,
    MOVE_BITS,
    MOVE_MASK,
    SURELY_LOST,
    SURELY_WON,
    TOP,
    State,
)

INLINE_ONLY = True

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper_types import ptr32

_AT_LEAST = const(1 << 22)
_AT_MOST = const(1 << 23)
_CHECK = const((1 << 22) - 1)  # These bits of the key are kept. The top 12 choose the bucket.
_DEPTH = const(24)


@inline
def _bucket(s: State, key: int) -> "ptr32":
    return words_from(s.table, ((key >> 18) * BUCKETS >> 12) * BUCKET_WORDS)


@inline
def _depth(entry: "ptr32") -> int:
    return entry[0] >> _DEPTH & 31


@inline
def _shift_mate(score: int, plies: int) -> int:
    """In the table, a mate is counted from the entry's own position."""
    if score > SURELY_WON:
        return score + plies
    if score < SURELY_LOST:
        return score - plies
    return score


@inline
def look_up(s: State) -> bool:
    """Sets the hash move. True if the entry's score settles the node."""
    s.cycles_left -= COST_HASHING
    s.hash_bounds = 0
    key = s.path[s.ply + GAME_PLIES]
    entry = _bucket(s, key)
    if (entry[0] ^ key) & _CHECK:
        entry = words_from(entry, 2)
        if (entry[0] ^ key) & _CHECK:
            return False
    entry[0] = entry[0] | FRESH
    s.node[frame.HASH_MOVE] = entry[1] & MOVE_MASK
    s.hash_score = entry[1] >> MOVE_BITS & TOP - 1
    s.hash_bounds = entry[0]
    if s.mode or _depth(entry) < s.node[frame.DEPTH] or s.node[frame.BETA] - s.node[frame.ALPHA] > 1:
        return False
    s.score = _shift_mate(s.hash_score, 0 - s.ply)
    return entry[0] & (_AT_LEAST if s.score > s.node[frame.ALPHA] else _AT_MOST) != 0


@inline
def refined(s: State, evaluation: int) -> int:
    """Even a search too shallow to settle the node knows better than the evaluation."""
    if s.hash_bounds & (_AT_LEAST if s.hash_score > evaluation else _AT_MOST):
        if s.hash_score > SURELY_LOST and s.hash_score < SURELY_WON:
            return s.hash_score
    return evaluation


@inline
def store(s: State) -> None:
    """Of a proof, only the move is kept: its scores mean nothing to an ordinary search."""
    key = s.path[s.ply + GAME_PLIES]
    entry = _bucket(s, key)
    move = s.node[frame.BEST_MOVE]
    bounds = _AT_LEAST if s.score >= s.node[frame.BETA] else _AT_LEAST | _AT_MOST
    if not move:
        move = s.node[frame.HASH_MOVE]
        bounds = _AT_MOST
    if s.mode:
        bounds = 0
    if (entry[0] ^ key) & _CHECK and entry[0] & FRESH and _depth(entry) > s.node[frame.DEPTH]:
        entry = words_from(entry, 2)
    entry[0] = s.node[frame.DEPTH] << _DEPTH | FRESH | bounds | key & _CHECK
    stored = _shift_mate(s.score, s.ply)
    entry[1] = stored << MOVE_BITS | move
