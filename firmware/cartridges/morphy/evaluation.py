"""Parts of the kernel: what a quiet position is worth. Rules stand in for the net where a king is alone."""

from micropython import const

from ...inline import inline, mostly, seldom
from . import frame
from .attacks import pawn_step
from .layout import (
    A1,
    BISHOP,
    BISHOP_VALUE,
    BOTH,
    COST_EVALUATION,
    COST_RULE,
    DISTANCE,
    EVEN,
    KING_AND_PAWN,
    KING_SQUARE,
    KNIGHT_VALUE,
    LARGEST_LEAD,
    MEN,
    MEN_SHIFT,
    ONE_KNIGHT,
    ONE_MAN,
    PAWN,
    PAWN_VALUE,
    PAWNS_MASK,
    PAWNS_SHIFT,
    ROOK_VALUE,
    UP,
    WHITE,
    WORTH_MASK,
    State,
)
from .net import judge

INLINE_ONLY = True

_LONE_KING = const(ONE_MAN)
_TWO_KNIGHTS = const(3 * ONE_MAN + 2 * ONE_KNIGHT + 2 * KNIGHT_VALUE // 10)
_BISHOP_AND_KNIGHT = const(3 * ONE_MAN + ONE_KNIGHT + (BISHOP_VALUE + KNIGHT_VALUE) // 10)
_SURE_WIN = const(700)
WINNING_MARGIN = const(40)  # Without pawns it takes a lead of more than a minor piece.


@inline
def _size(difference: int) -> int:
    return difference if difference > 0 else 0 - difference


@inline
def _distance(s: State, square: int, other: int) -> int:
    return s.board[square - other + DISTANCE]


@inline
def _find(s: State, colour: int, kind: int) -> int:
    slot = colour + MEN
    while not s.board[s.board[slot]] & kind:
        slot += 1
    return s.board[slot]


@inline
def _pawn_against_king(s: State, strong: int, king: int, lone: int) -> int:
    """Won if the pawn outruns the lone king, or its king holds a key square. The search finds the rest."""
    pawn = _find(s, strong, PAWN)
    forward = pawn_step(strong)
    last = pawn & 15 | (A1 + 7 * UP if strong & WHITE else A1) & 0xF0
    to_go = _distance(s, pawn, last)
    head_start = 0 if strong & s.own else 1
    lead = (king >> 4) - (pawn >> 4) if strong & WHITE else (pawn >> 4) - (king >> 4)
    aside = (king & 15) - (pawn & 15)
    won = 0
    if _distance(s, lone, last) - head_start > to_go:
        won = 1 if aside or lead < 0 else 0
    if aside * aside <= 1 and _distance(s, lone, pawn) - head_start >= _distance(s, king, pawn):
        if pawn & 15 == A1 & 15 or pawn & 15 == (A1 + 7) & 15:
            if aside and _distance(s, king, last) == 1:
                won = 1
        elif lead == 2 or (lead == 1 and to_go <= 3):
            won = 1
    if won:
        return _SURE_WIN - 30 * to_go
    key_square = pawn + forward + forward if to_go > 1 else last
    return 30 + 2 * _distance(s, lone, key_square) - 4 * _distance(s, king, key_square)


@inline
def _cornering(s: State, strong: int, army: int, king: int, lone: int) -> int:
    """Rewards driving the lone king to a corner, the bishop's if need be, and closing in on him."""
    file = (lone - A1) & 7
    rank = (lone - A1) >> 4
    across = 2 * file - 7
    along = 2 * rank - 7
    score = (across * across + along * along) - 14 * _distance(s, king, lone)
    if army == _BISHOP_AND_KNIGHT:
        bishop = _find(s, strong, BISHOP)
        off_diagonal = rank - file if (bishop >> 4 ^ bishop) & 1 else rank + file - 7
        score = (score >> 1) + 40 * _size(off_diagonal)
    return score


@inline
def _by_rule(s: State, strong: int, army: int) -> int:
    """The score of an army against a lone king, or 0 if the net is to judge it."""
    s.cycles_left -= COST_RULE
    king = s.board[strong + KING_SQUARE]
    lone = s.board[(strong ^ BOTH) + KING_SQUARE]
    if army == KING_AND_PAWN:
        return _pawn_against_king(s, strong, king, lone)
    pieces = (army & WORTH_MASK) - (army >> PAWNS_SHIFT & 15) * (PAWN_VALUE // 10)
    if pieces < ROOK_VALUE // 10 or army == _TWO_KNIGHTS:
        return 0
    score = _cornering(s, strong, army, king, lone)
    return (army & WORTH_MASK) * 10 + _SURE_WIN + score


@inline
def _by_net(s: State) -> int:
    s.cycles_left -= COST_EVALUATION
    margin = (s.node[frame.OWN_MATERIAL] & WORTH_MASK) - (s.node[frame.ENEMY_MATERIAL] & WORTH_MASK)
    lead = judge(s)
    lead += margin * 10
    army = s.node[frame.OWN_MATERIAL] if lead > 0 else s.node[frame.ENEMY_MATERIAL]
    if seldom(not army & PAWNS_MASK):
        if (margin if lead > 0 else 0 - margin) < WINNING_MARGIN or army == _TWO_KNIGHTS:
            lead >>= 3
    return lead * (200 - s.node[frame.CLOCK]) * 41 >> 13  # It fades to half as the fifty moves run out.


@inline
def evaluate(s: State) -> int:
    lead = 0
    if seldom(s.node[frame.OWN_MATERIAL] == _LONE_KING or s.node[frame.ENEMY_MATERIAL] == _LONE_KING):
        strong = s.enemy if s.node[frame.OWN_MATERIAL] >> MEN_SHIFT == 1 else s.own
        army = s.node[frame.OWN_MATERIAL] + s.node[frame.ENEMY_MATERIAL] - _LONE_KING
        lead = _by_rule(s, strong, army)
        if strong & s.enemy:
            lead = 0 - lead
    if mostly(not lead):
        lead = _by_net(s)
    if seldom(lead > LARGEST_LEAD):
        return EVEN + LARGEST_LEAD
    if seldom(lead < -LARGEST_LEAD):
        return EVEN - LARGEST_LEAD
    return lead + EVEN
