"""Parts of the kernel: which move to try next. Moves are listed in stages, since most nodes need few."""

from micropython import const

from ...inline import inline, seldom
from . import frame
from .attacks import holds_exchange
from .layout import (
    BISHOP,
    COST_LISTING_A_MOVE,
    COST_PICK,
    COST_PICKING_AMONG,
    COUNTER_MOVE,
    HISTORY_ZERO,
    KNIGHT,
    MEN_SHIFT,
    MOVE_BITS,
    MOVE_MASK,
    PROMOTION,
    QUEEN,
    ROOK,
    ROOT,
    ROOT_MOVE,
    SORT,
    SURELY_LOST,
    WORTH,
    State,
)
from .listing import add, is_legal, is_possible, list_noisy_moves, list_quiet_moves
from .making import feature, take_up

INLINE_ONLY = True

_CAPTURE_MARGIN = const(130)  # A capture is taken to gain at most this, and 13 for each tenth of a pawn.
_PROMOTION_WORTH = const(60)
_LARGEST_REWARD = const(2240)
_ABOVE_ALL = const((1 << 30) - 1)  # No move is ranked so high, so this ends a scan of them.


@inline
def _history_index(s: State, move: int) -> int:
    return feature(s.board, s.board[move >> 8 & 255], move & 255)


@inline
def _counter_move_index(s: State) -> int:
    return (s.node[frame.CHANGE] & 1023) + COUNTER_MOVE


@inline
def _list_killers(s: State) -> None:
    """What last refuted the move that led here takes the older one's place."""
    counter_move = s.history[_counter_move_index(s)]
    if counter_move != s.node[frame.KILLER] and counter_move != HISTORY_ZERO:
        s.node[frame.OLDER_KILLER] = counter_move
    add(s, s.node[frame.KILLER] | 1 << MOVE_BITS)
    add(s, s.node[frame.OLDER_KILLER])


@inline
def _rank_noisy_moves(s: State) -> None:
    """The dearest victim first, by the cheapest man. Lesser promotions are added, to be tried last."""
    place = s.end
    while place ^ s.node[frame.LISTED]:
        place -= 1
        move = s.moves[place]
        gain = s.board[s.board[move & 255] + WORTH] + 2
        if move >> 16:
            gain += _PROMOTION_WORTH
            if s.node[frame.PATIENCE]:
                add(s, move ^ (QUEEN ^ KNIGHT) << PROMOTION)
                add(s, move ^ (QUEEN ^ ROOK) << PROMOTION)
                add(s, move ^ (QUEEN ^ BISHOP) << PROMOTION)
        s.moves[place] = ((gain << 3) - s.board[s.board[move >> 8 & 255] + SORT]) << MOVE_BITS | move


@inline
def _rank_quiet_moves(s: State) -> None:
    place = s.end
    while place ^ s.node[frame.LISTED]:
        place -= 1
        move = s.moves[place]
        s.moves[place] = s.history[_history_index(s, move)] >> 4 << MOVE_BITS | move


@inline
def _wants_quiet_moves(s: State) -> bool:
    """A mate is never conceded with a move untried."""
    return s.node[frame.TRIED] < s.node[frame.PATIENCE] or s.node[frame.BEST_SCORE] < SURELY_LOST


@inline
def _begin_next_stage(s: State) -> bool:
    stage = s.node[frame.STAGE] + 1
    s.node[frame.STAGE] = stage
    s.end = s.node[frame.LISTED]
    s.node[frame.NEXT] = s.end
    if stage == frame.NOISY:
        list_noisy_moves(s)
        _rank_noisy_moves(s)
    elif not s.node[frame.PATIENCE] or stage > frame.LOSING:
        return False
    elif stage == frame.LOSING:
        s.node[frame.NEXT] = s.node[frame.FIRST]
    elif _wants_quiet_moves(s):
        if stage == frame.KILLERS:
            _list_killers(s)
        else:
            list_quiet_moves(s)
            _rank_quiet_moves(s)
    s.node[frame.END] = s.end
    s.cycles_left -= (s.end - s.node[frame.LISTED]) * COST_LISTING_A_MOVE
    return True


@inline
def _take_most_promising(s: State) -> int:
    """It is swapped to the front, so the moves tried stay on the stack in their order."""
    front = s.node[frame.NEXT]
    end = s.node[frame.END]
    s.node[frame.NEXT] = front + 1
    s.moves[end] = _ABOVE_ALL
    place = front
    while True:
        best_place = place
        best = s.moves[place]
        while True:
            place += 1
            if seldom(s.moves[place] > best):
                break
        if place == end:
            break
    s.moves[best_place] = s.moves[front]
    s.moves[front] = best
    s.cycles_left -= (place - front) * COST_PICKING_AMONG + COST_PICK
    return best & MOVE_MASK


@inline
def _is_new(s: State, stage: int) -> bool:
    """False for a move that an earlier stage has had, or a remembered one that does not fit here."""
    if stage and s.move == s.node[frame.HASH_MOVE]:
        return False
    if stage == frame.QUIET:
        return s.move != s.node[frame.KILLER] and s.move != s.node[frame.OLDER_KILLER]
    if stage == frame.NOISY or stage == frame.LOSING:
        return True
    if stage:
        if s.board[s.target]:
            return False
    elif s.ply == ROOT and s.move == s.control[ROOT_MOVE]:
        return True
    if is_possible(s, s.move):
        return True
    if not stage:
        s.node[frame.HASH_MOVE] = 0  # It may yet be listed, as a capture en passant.
    return False


@inline
def _gains_too_little(s: State) -> bool:
    """Whether a capture falls short of alpha even with its victim for nothing."""
    if s.move >> 16 or s.node[frame.ENEMY_MATERIAL] >> MEN_SHIFT <= 3:
        return False
    hope = s.board[s.board[s.target] + WORTH] * 13 + _CAPTURE_MARGIN + s.node[frame.EVALUATION]
    return s.node[frame.DEPTH] * 100 + hope <= s.node[frame.ALPHA]


@inline
def _is_worth_trying(s: State, stage: int) -> bool:
    """A capture that loses material is put by for the last stage. Near the leaves, bad moves are dropped."""
    if stage == frame.NOISY:
        if not s.node[frame.PATIENCE]:
            if _gains_too_little(s):
                return False
        allowed_loss = 0
    elif stage < frame.QUIET or s.node[frame.PATIENCE] == frame.ENDLESS_PATIENCE:
        return True
    elif s.node[frame.BEST_SCORE] < SURELY_LOST:
        return True
    elif stage == frame.LOSING:
        allowed_loss = s.node[frame.DEPTH] * 9
    elif s.node[frame.TRIED] >= s.node[frame.PATIENCE]:
        s.node[frame.NEXT] = s.node[frame.END]
        return False
    else:
        allowed_loss = s.node[frame.DEPTH] * s.node[frame.DEPTH] * 2
    holds = holds_exchange(s, allowed_loss)
    if not holds and stage == frame.NOISY:
        s.moves[s.node[frame.LISTED]] = s.move
        s.node[frame.LISTED] = s.node[frame.LISTED] + 1
    return holds != 0


@inline
def begin_moves(s: State) -> None:
    first = s.parent[frame.END]
    s.node[frame.FIRST] = first
    s.node[frame.LISTED] = first
    s.node[frame.NEXT] = first
    s.node[frame.STAGE] = frame.HASHED
    s.node[frame.TRIED] = 0
    s.node[frame.WORDS + frame.KILLER] = 0  # Its children share killers only with each other.
    s.node[frame.WORDS + frame.OLDER_KILLER] = 0
    if s.node[frame.HASH_MOVE]:
        s.moves[first] = s.node[frame.HASH_MOVE]
        first += 1
    s.node[frame.END] = first


@inline
def find_next_move(s: State) -> bool:
    """Takes up the next legal move that is worth trying, if there is one."""
    while True:
        if s.node[frame.NEXT] ^ s.node[frame.END]:
            move = _take_most_promising(s)
            take_up(s, move)
            stage = s.node[frame.STAGE]
            if not _is_new(s, stage):
                continue
            if not _is_worth_trying(s, stage):
                continue
            if is_legal(s):
                return True
        elif not _begin_next_stage(s):
            return False


@inline
def _nudge_history(s: State, move: int, goal: int, share: int) -> None:
    """Moves it a share, out of 16,384, of the way to the goal."""
    index = _history_index(s, move)
    s.history[index] = ((goal - s.history[index]) * share >> 14) + s.history[index]


@inline
def reward_quiet_move(s: State) -> None:
    """The move has refuted its position, and the quiet moves tried before it have not."""
    if s.move ^ s.node[frame.KILLER]:
        s.node[frame.OLDER_KILLER] = s.node[frame.KILLER]
        s.node[frame.KILLER] = s.move
    if not s.move >> 16:
        s.history[_counter_move_index(s)] = s.move
    share = s.node[frame.DEPTH] * 280
    if share > _LARGEST_REWARD:
        share = _LARGEST_REWARD
    _nudge_history(s, s.move, 2 * HISTORY_ZERO - 1, share)
    if s.node[frame.STAGE] == frame.QUIET:
        place = s.node[frame.NEXT] - 1
        while place ^ s.node[frame.LISTED]:
            place -= 1
            tried = s.moves[place]
            _nudge_history(s, tried, 0, share)
