"""The hash table, and the draw by repetition.

A bucket holds two entries, and a new one replaces the shallower. Each is a hash check and a word of data:
score << 15 | depth << 9 | bounds | move.
"""

from micropython import const
from viper_types import ptr32

from ....inline import inline, words_from
from . import costs, layout
from .layout import Node, Slice, Tables
from .moving import STEP_MASK
from .scores import SURELY_LOST, SURELY_WON

INLINE_ONLY = True

BUCKET_WORDS = const(4)
_ENTRY_WORDS = const(2)
AT_LEAST = const(STEP_MASK + 1)
AT_MOST = const(AT_LEAST << 1)
_DEPTH_SHIFT = const(9)
_SCORE_SHIFT = const(_DEPTH_SHIFT + 6)

_MIX_A = const(0x2C1B3C6D)
_MIX_B = const(0x297A2D39)
_MIX_C = const(0x1B873593)


@inline
def high_half(word: int) -> int:
    return (word >> 16) & 0xFFFF


@inline
def bucket_of(node: Node, buckets: int) -> int:
    return (high_half((node.own * _MIX_A) + (node.opp * _MIX_B) + (node.kings * _MIX_C)) * buckets) >> 16


@inline
def hash_check_of(node: Node, tables: Tables) -> int:
    mixed = (node.kings + node.side) * _MIX_B
    mixed = (high_half(mixed) ^ mixed ^ node.opp) * _MIX_C
    mixed = (high_half(mixed) ^ mixed) * _MIX_A
    return (high_half(mixed) ^ mixed ^ node.own) & tables.all_squares


@inline
def depth_of(data: int) -> int:
    return (data >> _DEPTH_SHIFT) & 63


@inline
def plies_nearer(score: int, plies: int) -> int:
    """The table counts the way to the end of the game from the position itself, not from the root."""
    if score > SURELY_WON:
        score += plies
    elif score < SURELY_LOST:
        score -= plies
    return score


@inline
def is_repetition(stack: ptr32, frame: ptr32, node: Node) -> bool:
    """Looks back as far as only kings have moved."""
    earlier = words_from(stack, frame[layout.PARENT])
    while earlier[layout.MATERIAL] == node.material:
        if earlier[layout.OWN] == node.own and earlier[layout.OPP] == node.opp:
            if earlier[layout.KINGS] == node.kings:
                return True
        earlier = words_from(stack, earlier[layout.PARENT])
    return False


@inline
def probe(node: Node, tables: Tables, run: Slice) -> int:
    """A score that settles the node, or 0. Sets its hash check, and its hash move if one is known."""
    run.work -= costs.PROBE
    node.hash_check = hash_check_of(node, tables)
    entry = words_from(tables.hashed, node.bucket << 2)
    if entry[0] != node.hash_check:
        entry = words_from(entry, _ENTRY_WORDS)
        if entry[0] != node.hash_check:
            return 0
    data = entry[1]
    node.hash_move = data & STEP_MASK
    if depth_of(data) < node.depth or node.alpha + 1 != node.beta:
        return 0
    score = plies_nearer(data >> _SCORE_SHIFT, 0 - node.ply)
    return score if data & (AT_LEAST if score > node.alpha else AT_MOST) else 0


@inline
def store(frame: ptr32, node: Node, tables: Tables) -> None:
    """Keeps the result of a finished frame."""
    score = plies_nearer(frame[layout.BEST], node.ply)
    entry = words_from(tables.hashed, frame[layout.BUCKET] << 2)
    if entry[0] != frame[layout.HASH_CHECK]:
        if entry[2] == frame[layout.HASH_CHECK] or depth_of(entry[1]) > depth_of(entry[3]):
            entry = words_from(entry, _ENTRY_WORDS)
    entry[0] = frame[layout.HASH_CHECK]
    entry[1] = (score << _SCORE_SHIFT) | (frame[layout.DRAFT] << _DEPTH_SHIFT) | frame[layout.BEST_MOVE]
