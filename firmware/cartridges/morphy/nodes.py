"""Parts of the kernel: alpha-beta, cut into the steps between which it can stop."""

from micropython import const

from ...inline import inline, words_from
from . import frame
from .evaluation import evaluate
from .hashing import look_up, refined, store
from .layout import (
    BISHOP_VALUE,
    BONUS,
    COST_NODE,
    COUNT,
    EVEN,
    GAME_PLIES,
    HISTORY_ZERO,
    LAST_PLY,
    LEAVES,
    LIST,
    LOGARITHM,
    MATED,
    MEN_SHIFT,
    MISJUDGEMENT,
    MOVE_STACK,
    MOVES_HEADROOM,
    MOVES_LIMIT,
    NO_SCORE,
    PAWNS_MASK,
    PAWNS_SHIFT,
    ROOT,
    ROOT_MOVE,
    ROOT_REPLY,
    ROOT_SCORE,
    SEED,
    SURELY_LOST,
    SURELY_WON,
    TOP,
    WORTH_MASK,
    State,
)
from .making import full_key, make_null_move, take_back, turn
from .net import Rows, catch_up
from .ordering import begin_moves, reward_quiet_move

INLINE_ONLY = True

# What comes next.
CHOOSE = const(0)  # The node's next move.
DESCEND = const(1)  # To the position after the move made.
ASCEND = const(2)  # With the node's score.
CONCLUDE = const(3)  # The node needs no more moves.

_FIFTY_MOVES = const(100)
_SHALLOW = const(6)  # Up to this depth, the evaluation may settle a node, and late moves are left out.
_SURPLUS_A_PLY = const(105)
_FUTILE_DEPTH = const(3)
_FUTILE_MARGIN = const(60)
_FUTILE_A_PLY = const(105)
_CROWDED_STACK = const(MOVE_STACK - MOVES_HEADROOM - 60)
_MOST_TRIED = const(63)


@inline
def _raised(score: int, bonus: int) -> int:
    """A mate is never misjudged."""
    return score + bonus if score > SURELY_LOST and score < SURELY_WON else score


@inline
def _draw_bonus(s: State) -> None:
    """It is the same for a move in every pass."""
    chance = (s.move & 0xFFFF) * s.control[SEED] >> 4 & 0x7FFF
    s.control[BONUS] = (chance * chance >> 9 & 255) * (s.control[MISJUDGEMENT] + 1) >> 8


@inline
def descend(s: State) -> None:
    s.parent = s.node
    s.node = words_from(s.parent, frame.WORDS)
    s.ply += 1
    turn(s)
    s.node[frame.DEPTH] = s.parent[frame.CHILD_DEPTH] - s.parent[frame.REDUCTION]
    s.node[frame.BETA] = TOP - s.parent[frame.ALPHA]
    s.node[frame.ALPHA] = TOP - s.parent[frame.BETA]
    if s.ply == ROOT + 1:
        s.node[frame.ALPHA] = _raised(s.node[frame.ALPHA], s.control[BONUS])
        s.node[frame.BETA] = _raised(s.node[frame.BETA], s.control[BONUS])
    if s.parent[frame.SCOUTING]:
        s.node[frame.ALPHA] = s.node[frame.BETA] - 1
    s.node[frame.BEST_SCORE] = NO_SCORE
    s.node[frame.BEST_MOVE] = 0
    s.node[frame.HASH_MOVE] = 0
    s.node[frame.PATIENCE] = frame.ENDLESS_PATIENCE
    s.nodes += 1
    s.cycles_left -= COST_NODE


@inline
def ascend(s: State) -> None:
    s.ply -= 1
    s.node = words_from(s.frames, s.ply * frame.WORDS)
    turn(s)


@inline
def _is_drawn(s: State, key: int) -> bool:
    """One repetition counts: what is best once is best again. A check on the hundredth ply may be mate."""
    clock = s.node[frame.CLOCK]
    if clock < 4:
        both = s.node[frame.OWN_MATERIAL] + s.node[frame.ENEMY_MATERIAL]
        return both & (PAWNS_MASK | WORTH_MASK) <= BISHOP_VALUE // 10
    if clock >= _FIFTY_MOVES:
        if clock > _FIFTY_MOVES or not s.node[frame.IN_CHECK]:
            return True
    place = s.ply + GAME_PLIES - 4
    oldest = place + 4 - clock
    while place >= oldest:
        if not s.path[place] ^ key:
            return True
        place -= 2
    return False


@inline
def _is_beyond_any_mate(s: State) -> bool:
    """Whether the window asks for a mate sooner than one can now come."""
    s.score = s.ply + MATED
    if s.score >= s.node[frame.BETA]:
        return True
    s.score = TOP - 1 - s.score
    return s.score <= s.node[frame.ALPHA]


@inline
def _is_out_of_room(s: State) -> bool:
    return s.ply == LAST_PLY or s.parent[frame.END] > s.control[MOVES_LIMIT]


@inline
def _has_pieces(army: int) -> bool:
    """With only king and pawns, having to move may be the worst of it."""
    return army >> MEN_SHIFT > (army >> PAWNS_SHIFT & 15) + 1


@inline
def _stand_pat(s: State, score: int) -> None:
    """Quiet moves are taken to be worth this, and only good captures are tried."""
    s.node[frame.BEST_SCORE] = score
    s.node[frame.PATIENCE] = 0
    if score > s.node[frame.ALPHA]:
        s.node[frame.ALPHA] = score


@inline
def _try_null_move(s: State, depth: int, surplus: int) -> None:
    """If it can pass and still be too good, it is too good."""
    make_null_move(s)
    depth -= 3 + (depth >> 2) + (2 if surplus > 383 else surplus * 43 >> 13)
    s.node[frame.CHILD_DEPTH] = depth if depth > 0 else 0
    s.node[frame.REDUCTION] = 0
    s.node[frame.SCOUTING] = 1


@inline
def _prune(s: State, evaluation: int) -> int:
    """Decides how much of a search the node deserves, if it is not in check."""
    depth = s.node[frame.DEPTH]
    improving = 1 if evaluation > s.parent[frame.PARENTS_EVALUATION] else 0
    if not improving:
        s.node[frame.BASE_REDUCTION] = s.node[frame.BASE_REDUCTION] + 200
    if s.board[s.node[frame.HASH_MOVE] & 255]:  # Where a capture is best, a quiet move seldom is.
        s.node[frame.BASE_REDUCTION] = s.node[frame.BASE_REDUCTION] + 200
    evaluation = refined(s, evaluation)
    if depth >= 6 and not s.node[frame.HASH_MOVE]:
        depth -= 1  # Nothing is known here yet, and a shallower search soon finds a move to start from.
        s.node[frame.DEPTH] = depth
    beta = s.node[frame.BETA]
    if beta < SURELY_LOST or s.node[frame.ALPHA] > SURELY_WON:
        return CHOOSE
    if beta - s.node[frame.ALPHA] > 1:
        if depth <= _SHALLOW:
            s.node[frame.PATIENCE] = depth * depth + 8
        return CHOOSE
    if depth <= _SHALLOW:
        if evaluation - (depth - improving) * _SURPLUS_A_PLY - 20 >= beta:
            s.score = (evaluation + beta) >> 1
            return ASCEND
        s.node[frame.PATIENCE] = (depth * depth + 7) >> (1 - improving)
    if not _has_pieces(s.node[frame.OWN_MATERIAL]):
        return CHOOSE
    if evaluation >= beta:
        if depth >= 2 and s.parent[frame.MOVE]:
            _try_null_move(s, depth, evaluation - beta)
            return DESCEND
    elif depth <= _FUTILE_DEPTH:
        hope = depth * _FUTILE_A_PLY + _FUTILE_MARGIN + evaluation
        if hope < beta:
            _stand_pat(s, hope)
    return CHOOSE


@inline
def _weigh(s: State, rows: Rows) -> int:
    """Evaluates a node of an ordinary search, and acts on it."""
    if s.parent[frame.END] > _CROWDED_STACK:
        s.node[frame.DEPTH] = 0  # What room is left does for the captures.
    catch_up(s, rows)
    s.node[frame.PARENTS_EVALUATION] = s.parent[frame.EVALUATION]
    s.node[frame.BASE_REDUCTION] = 0 if s.node[frame.BETA] - s.node[frame.ALPHA] > 1 else 140
    if s.node[frame.IN_CHECK]:
        s.node[frame.EVALUATION] = s.parent[frame.PARENTS_EVALUATION]
        if not s.node[frame.DEPTH]:
            s.node[frame.PATIENCE] = 1
        return CHOOSE
    s.score = evaluate(s)
    s.node[frame.EVALUATION] = s.score
    if not s.node[frame.DEPTH]:
        if s.score >= s.node[frame.BETA]:
            return ASCEND
        _stand_pat(s, s.score)
        return CHOOSE
    if s.ply == ROOT:
        return CHOOSE
    evaluation = s.score
    return _prune(s, evaluation)


@inline
def _enter_to_count(s: State) -> int:
    if s.node[frame.DEPTH]:
        # The last move at this ply, mostly from another position, puts `is_possible` to the test too.
        s.node[frame.HASH_MOVE] = 0 if s.ply == ROOT else s.node[frame.MOVE]
        return CHOOSE
    s.control[LEAVES] = s.control[LEAVES] + 1
    if s.mode == LIST:
        s.moves[MOVE_STACK - s.control[LEAVES]] = s.move
    return ASCEND


@inline
def enter(s: State, rows: Rows) -> int:
    """The first look at a node. Returns what comes next."""
    if s.mode >= COUNT:
        return _enter_to_count(s)
    key = full_key(s.node[frame.MEN_KEY], s.node[frame.RIGHTS], s.node[frame.EN_PASSANT])
    s.path[s.ply + GAME_PLIES] = key
    if s.ply == ROOT:
        s.node[frame.HASH_MOVE] = s.control[ROOT_MOVE]
    else:
        s.score = EVEN
        if _is_drawn(s, key):
            return ASCEND
        if _is_out_of_room(s):
            if not s.mode:
                s.score = TOP - s.parent[frame.EVALUATION]
            return ASCEND
        if _is_beyond_any_mate(s):
            return ASCEND
    if s.node[frame.DEPTH] and not s.node[frame.HASH_MOVE]:
        if look_up(s):
            return ASCEND
    if not s.mode:
        return _weigh(s, rows)
    s.score = EVEN
    return CHOOSE if s.node[frame.DEPTH] | s.node[frame.IN_CHECK] else ASCEND


@inline
def open_node(s: State, rows: Rows) -> int:
    step = enter(s, rows)
    if step != ASCEND:
        begin_moves(s)
    return step


@inline
def _reduction(s: State, depth: int, tried: int, check: int) -> int:
    """By how many plies a late move is searched less deeply at first."""
    if tried > _MOST_TRIED:
        tried = _MOST_TRIED
    share = s.board[depth + LOGARITHM] * s.board[tried + LOGARITHM]
    share += (share >> 2) + s.node[frame.BASE_REDUCTION]
    if s.node[frame.STAGE] == frame.QUIET:
        arrival = s.node[frame.WORDS + frame.CHANGE] & 1023
        share -= (s.history[arrival] - HISTORY_ZERO) >> 6
    else:
        share -= 256
    if check:
        share -= 256
    plies = share >> 8
    if plies > depth - 2:
        plies = depth - 2
    return plies if plies > 0 else 0


@inline
def plan_child(s: State, check: int) -> None:
    """How deeply, and with what window, to search the move just made."""
    depth = s.node[frame.DEPTH]
    tried = s.node[frame.TRIED]
    s.node[frame.TRIED] = tried + 1
    s.node[frame.REDUCTION] = 0
    s.node[frame.SCOUTING] = 0
    if not depth:
        s.node[frame.CHILD_DEPTH] = 0
        return
    s.node[frame.CHILD_DEPTH] = depth - 1
    if s.mode:
        return
    if s.ply == ROOT:
        _draw_bonus(s)
    s.node[frame.SCOUTING] = tried
    if check and depth > 1 and s.node[frame.STAGE] != frame.LOSING:
        s.node[frame.CHILD_DEPTH] = depth
    if depth >= 3 and tried and s.node[frame.STAGE] >= frame.QUIET:
        s.node[frame.REDUCTION] = _reduction(s, depth, tried + 1, check)


@inline
def _needs_another_look(s: State, score: int) -> bool:
    """A move that beats alpha is searched again: to the full depth, and then with the full window."""
    if score <= s.node[frame.ALPHA]:
        return False
    if s.node[frame.REDUCTION]:
        s.node[frame.REDUCTION] = 0
        return True
    if s.node[frame.SCOUTING] and score < s.node[frame.BETA]:
        s.node[frame.SCOUTING] = 0
        return True
    return False


@inline
def take_score(s: State) -> int:
    """Acts on the score of the child just settled. Returns what comes next."""
    score = TOP - s.score
    if not s.node[frame.MOVE]:
        if score < s.node[frame.BETA]:
            return CHOOSE
        s.score = s.node[frame.BETA] if score > SURELY_WON else score
        return ASCEND
    if s.ply == ROOT:
        score = _raised(score, s.control[BONUS])
    if _needs_another_look(s, score):
        return DESCEND
    take_back(s)
    if s.mode >= COUNT or score <= s.node[frame.BEST_SCORE]:
        return CHOOSE
    s.node[frame.BEST_SCORE] = score
    if score <= s.node[frame.ALPHA]:
        return CHOOSE
    s.node[frame.BEST_MOVE] = s.move
    if s.ply == ROOT:
        s.control[ROOT_MOVE] = s.move
        s.control[ROOT_SCORE] = TOP - s.score
        s.control[ROOT_REPLY] = s.node[frame.WORDS + frame.BEST_MOVE]
    if score < s.node[frame.BETA]:
        s.node[frame.ALPHA] = score
        return CHOOSE
    if s.node[frame.DEPTH] and not s.node[frame.UNDO]:
        reward_quiet_move(s)
    return CONCLUDE


@inline
def conclude(s: State) -> None:
    s.score = s.node[frame.BEST_SCORE]
    if s.score == NO_SCORE:
        s.score = s.ply + MATED if s.node[frame.IN_CHECK] else EVEN
    elif s.ply == ROOT:
        return  # The table may hold a promised mate's move for it.
    elif s.node[frame.CLOCK] >= _FIFTY_MOVES:
        s.score = EVEN
    elif s.node[frame.DEPTH]:
        store(s)
