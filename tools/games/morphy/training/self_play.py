"""Positions to learn from, out of the net's games against itself.

It looks one move ahead and counts the exchanges. So the games lead to just what it overrates.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import quick_rules as rules
from .compiled import compiled
from .net_loops import SAMPLE, Floats, Samples, Sight, Weights, judge, new_sight
from .quick_rules import Board, Moves

_SAMPLED = 0.33  # Of the plies. Neighbours in a game teach much the same, and a label costs many moves.
_NOISE, _OPENING_NOISE, _OPENING_PLIES = 22, 50, 10
_RANDOM_MOVES = 0.01
_CARELESS_MOVES = 0.12  # A side that leads by enough makes more, so that many games reach an ending.
_LEADS_ALLOWED = (100, 900)
_DECIDED, _DECIDED_PLIES = 800, 6
_IDLE_PLIES = 30
_CASTLING_BONUS = 50  # Slopes cannot tell what so long a move is worth.
_ILLEGAL = -1e6

Boards = NDArray[np.int8]
Space = tuple[Boards, Moves, Floats]  # A board and a list of moves for each of three plies, and the hopes.
Positions = tuple[
    Samples, Boards, Moves
]  # With no score yet; the board before each, and the move from there.


@compiled
def _exchange(board: Board, square: int, side: int, gains: Moves) -> int:
    """What the side wins by taking turns on the square, for as long as it pays. It spoils the board."""
    count = 0
    origin = rules.least_attacker(board, square, side)
    while origin >= 0:
        gains[count] = rules.WORTH[abs(board[square])]
        board[square], board[origin] = board[origin], 0
        count, side = count + 1, -side
        origin = rules.least_attacker(board, square, side)
    won = 0
    for turn in range(count - 1, -1, -1):
        won = max(gains[turn] - won, 0)
    return won


@compiled
def _answer(boards: Boards, lists: Moves, side: int, move: int) -> int:
    """The material that the other side wins after the move; -1 if that is illegal."""
    after, spoilt = boards[1], boards[2]
    rules.play(boards[0], move, after)
    if rules.is_in_check(after, side):
        return -1
    loss = 0
    for number in range(rules.list_moves(after, -side, False, lists[1])):
        capture = lists[1, number]
        gain = rules.material_won(after, capture)
        if gain > loss:
            rules.play(after, capture, spoilt)
            loss = max(loss, gain - _exchange(spoilt, capture & 255, side, lists[2]))
    return loss


@compiled
def _write(board: Board, side: int, samples: Samples, place: int) -> None:
    sample: Any = samples[place]
    kinds = sample.kinds
    white = np.int64(0)
    for kind in range(6):
        kinds[kind] = 0
    for number in range(64):
        man = board[number + (number & 56)]
        if man:
            kinds[abs(np.int64(man)) - 1] |= np.uint64(1 << number)
            white |= np.int64(man > 0) << number
    sample.white, sample.white_moves = white, side > 0


@compiled
def _worth_there(weights: Weights, sight: Sight, man: int, square: int, side: int) -> float:
    """What a man on a square adds to the net's score, if all else stays."""
    number = (square + (square & 7)) >> 1
    feature = (2 * abs(man) - 1 - (man * side > 0)) << 6 | (number if side > 0 else number ^ 56)
    total = np.float32(0)
    for end in range(2):
        row, slopes = weights.rows[feature ^ sight.views[end]], sight.slopes[end]
        for unit in range(len(row)):
            total += row[unit] * slopes[unit]
    return float(total)


@compiled
def _choose(boards: Boards, lists: Moves, side: int, hopes: Floats) -> int:
    """The move that is best when captures are set against its hope; 0 if there is no legal one."""
    chosen, best = 0, _ILLEGAL
    while True:
        number = 0
        for other in range(len(hopes)):
            if hopes[other] > hopes[number]:
                number = other
        if hopes[number] <= best:
            return chosen
        hope, hopes[number] = hopes[number], _ILLEGAL
        loss = _answer(boards, lists, side, lists[0, number])
        if loss >= 0 and hope - loss > best:
            chosen, best = lists[0, number], hope - loss


@compiled
def _leads_to_quiet(boards: Boards, lists: Moves, side: int, move: int) -> bool:
    if rules.is_castling(boards[0], move) or _answer(boards, lists, side, move):
        return False
    return not rules.is_in_check(boards[1], -side)


@compiled
def _hope(weights: Weights, sight: Sight, board: Board, side: int, move: int) -> float:
    """How much better the net likes the position after the move, by its slopes in this one."""
    hope: float = rules.material_won(board, move) + _CASTLING_BONUS * rules.is_castling(board, move)
    hope += _worth_there(weights, sight, rules.arriving(board, move), move & 255, side)
    for square in (move >> 8, move & 255):
        if board[square]:
            hope -= _worth_there(weights, sight, board[square], square, side)
    return hope


@compiled
def _play_game(weights: Weights, sight: Sight, space: Space, out: Positions, found: int) -> int:
    """Returns how many positions are found by its end."""
    boards, lists, hopes = space
    samples, before, moves = out
    board = boards[0]
    rules.copy(rules.START, board)
    side, ply, idle, decided = 1, 0, 0, 0
    lead_allowed = np.random.randint(*_LEADS_ALLOWED)
    while found < len(samples) and idle < _IDLE_PLIES and decided < _DECIDED_PLIES:
        _write(board, side, samples, found)
        lead = judge(weights, samples, found, sight)
        count = rules.add_castling(board, side, lists[0], rules.list_moves(board, side, True, lists[0]))
        careless = np.random.random() < (_CARELESS_MOVES if lead > lead_allowed else _RANDOM_MOVES)
        noise = 1e5 if careless else _OPENING_NOISE if ply < _OPENING_PLIES else _NOISE
        for number in range(count):
            hopes[number] = _hope(weights, sight, board, side, lists[0, number]) + noise * np.random.random()
        chosen = _choose(boards, lists, side, hopes[:count]) if count else 0
        if not chosen or sight.features[32] <= 3:
            break
        if ply >= 4 and np.random.random() < _SAMPLED:
            # A search meets many positions that good play never reaches.
            move = chosen if np.random.random() < 0.5 else lists[0, np.random.randint(count)]
            if _leads_to_quiet(boards, lists, side, move):
                _write(boards[1], -side, samples, found)
                rules.copy(board, before[found])
                moves[found] = move
                found += 1
        idle = 0 if board[chosen & 255] or abs(board[chosen >> 8]) == rules.PAWN else idle + 1
        decided = decided + 1 if abs(lead) > _DECIDED else 0
        rules.play(board, chosen, boards[1])
        rules.copy(boards[1], board)
        side, ply = -side, ply + 1
    return found


@compiled
def _play_games(weights: Weights, sight: Sight, space: Space, out: Positions, seed: int) -> None:
    np.random.seed(seed)
    found = 0
    while found < len(out[0]):
        found = _play_game(weights, sight, space, out, found)


def _new_space() -> Space:
    lists = np.zeros((3, rules.MOST_MOVES), np.int64)
    return np.zeros((3, 128), np.int8), lists, np.zeros(rules.MOST_MOVES, np.float32)


def positions(weights: Weights, seed: int, count: int) -> Positions:
    out = np.zeros(count, SAMPLE), np.zeros((count, 128), np.int8), np.zeros(count, np.int64)
    _play_games(weights, new_sight(), _new_space(), out, seed)
    return out


@compiled
def _write_quiet(space: Space, out: Positions, quiet: NDArray[np.bool_]) -> None:
    boards, lists, _ = space
    samples, before, moves = out
    for place in range(len(moves)):
        rules.copy(before[place], boards[0])
        side = 1 if before[place, moves[place] >> 8] > 0 else -1
        if not rules.is_en_passant(boards[0], moves[place]):
            quiet[place] = _leads_to_quiet(boards, lists, side, moves[place])
            _write(boards[1], -side, samples, place)


def quiet_positions(before: Boards, moves: Moves) -> Positions:
    """Those that the moves lead to, unless there is a check or a capture that wins."""
    samples, quiet = np.zeros(len(moves), SAMPLE), np.zeros(len(moves), np.bool_)
    _write_quiet(_new_space(), (samples, before, moves), quiet)
    return samples[quiet], before[quiet], moves[quiet]
