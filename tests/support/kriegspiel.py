"""An umpire made of python-chess, and games of KRIEGSPIEL typed in by their moves."""

import chess

from ggm.firmware.cartridges.kriegspiel.sitting import VERSION, Sitting
from ggm.firmware.chess import notation
from ggm.firmware.console.storage import keeper
from ggm.firmware.console.storage.savefile import SaveFile
from support.machine import Machine

_CHECKS = ("RANK", "FILE", "LONG DIAGONAL", "SHORT DIAGONAL", "KNIGHT")


def _line(king, checker):
    if chess.square_rank(king) == chess.square_rank(checker):
        return "RANK"
    if chess.square_file(king) == chess.square_file(checker):
        return "FILE"
    if not (diagonal := chess.ray(king, checker)):
        return "KNIGHT"
    other = chess.BB_DIAG_ATTACKS[king][0] & ~diagonal | chess.BB_SQUARES[king]
    return "LONG DIAGONAL" if chess.popcount(diagonal) > chess.popcount(other) else "SHORT DIAGONAL"


def push_and_call(board, move):
    calls = []
    if board.is_en_passant(move):
        passer = chess.square(chess.square_file(move.to_square), chess.square_rank(move.from_square))
        calls.append("PAWN AT " + chess.square_name(passer).upper())
    elif board.is_capture(move):
        man = "PAWN" if board.piece_type_at(move.to_square) == chess.PAWN else "PIECE"
        calls.append(f"{man} AT {chess.square_name(move.to_square).upper()}")
    board.push(move)
    lines = [_line(board.king(board.turn), checker) for checker in board.checkers()]
    calls += [f"{line} CHECK" for line in sorted(lines, key=_CHECKS.index)]
    tries = len(
        {(reply.from_square, reply.to_square) for reply in board.generate_legal_captures(board.pawns)}
    )
    return calls + ([] if not tries else ["1 TRY"] if tries == 1 else [f"{tries} TRIES"])


def typed(move):
    """e2e4 as a key script. A promotion stops at PIECE?."""
    return " ".join(move[:4].upper()) + " ENTER"


def sitting_after(moves, people=2, human=1):
    sitting = Sitting()
    sitting.begin(people, 1, 2)
    sitting.human = human
    for move in moves.split():
        assert sitting.attempt(notation.parse_coordinates(move)), move
    return sitting


def machine_after(moves, people=2, human=1):
    """Switched on with that game saved. Of two people, the one to move has not yet taken the seat."""
    machine = Machine("kriegspiel").keys("switch:mem")
    saved = keeper.pack(sitting_after(moves, people, human).save())
    SaveFile(machine.hardware.memory.files(), "kriegspiel", VERSION).save(saved)
    return machine.keys("cut switch:on")
