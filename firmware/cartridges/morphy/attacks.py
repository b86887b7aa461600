"""Parts of the kernel: who attacks what, and who wins an exchange."""

from ...inline import inline, seldom, words_from
from . import frame
from .layout import (
    BOTH,
    COST_ATTACK_TEST,
    MEN,
    PAWN,
    PIECES_END,
    REACH,
    STEP,
    STEP_BIAS,
    WORTH,
    State,
)

INLINE_ONLY = True


@inline
def pawn_step(colour: int) -> int:
    return (colour >> 1) - 48


@inline
def is_way_clear(s: State, origin: int, target: int) -> bool:
    step = s.board[target - origin + STEP] - STEP_BIAS
    square = origin + step
    while square ^ target:
        if s.board[square]:
            return False
        square += step
    return True


@inline
def least_attacker(s: State, square: int, colour: int) -> int:
    """The square of the cheapest man of that colour who attacks this one, or 0."""
    s.cycles_left -= COST_ATTACK_TEST
    behind = square - pawn_step(colour)
    pawn = colour | PAWN
    if seldom(s.board[behind - 1] == pawn):
        return behind - 1
    if seldom(s.board[behind + 1] == pawn):
        return behind + 1
    slot = colour + MEN
    last = s.board[colour + PIECES_END] + slot
    reach = square + REACH
    while True:
        origin = s.board[slot]
        if seldom(s.board[reach - origin] & s.board[origin]):
            if is_way_clear(s, origin, square):
                return origin
        slot += 1
        if seldom(slot == last):
            return 0


@inline
def attacks_along(s: State, king: int, through: int, colour: int) -> int:
    """Not 0 if a piece of that colour attacks the king from, or by way of, the square `through`."""
    step = s.board[through - king + STEP]
    if not step:
        return 0
    step -= STEP_BIAS
    square = king
    while True:
        square += step
        man = s.board[square]
        if man:
            break
    if man & colour:
        return s.board[king - square + REACH] & man
    return 0


@inline
def holds_exchange(s: State, allowed_loss: int) -> int:
    """1 if the move loses no more than so many tenths of a pawn when both sides take all they want."""
    man = s.board[s.origin]
    at_risk = s.board[man + WORTH] - s.board[s.board[s.target] + WORTH] - allowed_loss
    if at_risk <= 0:
        return 1
    # Each man who has taken is lifted from the board, so that those behind him come into play.
    lifted = words_from(s.moves, s.node[frame.END])
    count = 0
    holds = 1
    square = s.origin
    colour = s.own
    while True:
        lifted[count] = s.board[square] << 8 | square
        s.board[square] = 0
        colour ^= BOTH
        square = least_attacker(s, s.target, colour)
        if not square:
            break
        holds ^= 1
        at_risk = s.board[s.board[square] + WORTH] - at_risk
        if at_risk < holds:
            break
        count += 1
    while True:
        entry = lifted[count]
        s.board[entry & 255] = entry >> 8
        count -= 1
        if count < 0:
            break
    return holds
