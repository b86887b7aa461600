"""Has Stockfish score positions.

Asked to search just the one move that leads to a position, to depth 1, it answers with its evaluation.
That is its cheapest answer by far, and holds nothing that no evaluation can know.
"""

import re
import subprocess
from tempfile import TemporaryFile

import numpy as np
from numpy.typing import NDArray

from ggm.common.errors import UserError

from . import quick_rules as rules
from .compiled import compiled
from .net_loops import Samples

Text = NDArray[np.uint8]

_MEN = np.frombuffer(b"kqrbnp1PNBRQK", np.uint8)  # A FEN may count empty squares one at a time.
_QUESTION = b"position fen " + b"/".join([b"########"] * 8) + b" # - - 0 1\ngo depth 1 searchmoves #####\n"
_BLANKS = np.flatnonzero(np.frombuffer(_QUESTION, np.uint8) == ord("#"))
# The score counts only if no capture or check is expected in answer to the move.
_ANSWER = re.compile(rb"(?: score cp (-?\d+) [^\n]* pv \w+\r?\n)?bestmove")


@compiled
def _fill_in(questions: Text, boards: rules.Board, moves: rules.Moves) -> None:
    for row in range(len(moves)):
        question, board, move = questions[row], boards[row], moves[row]
        for number in range(64):
            question[_BLANKS[number ^ 56]] = _MEN[board[number + (number & 56)] + 6]
        question[_BLANKS[64]] = ord("w") if board[move >> 8] > 0 else ord("b")
        for place, square in ((65, move >> 8), (67, move & 255)):
            question[_BLANKS[place]] = ord("a") + (square & 7)
            question[_BLANKS[place + 1]] = ord("1") + (square >> 4)
        question[_BLANKS[69]] = ord(" ") if rules.arriving(board, move) == board[move >> 8] else ord("q")


def labelled(stockfish: str, samples: Samples, before: rules.Board, moves: rules.Moves) -> Samples:
    """Those of the samples that Stockfish finds quiet, with its scores."""
    questions = np.tile(np.frombuffer(_QUESTION, np.uint8), (len(moves), 1))
    _fill_in(questions, before, moves)
    with TemporaryFile() as script, TemporaryFile() as answers:  # Pipes would take half as long again.
        script.write(b"setoption name Hash value 1\n" + questions.tobytes())
        script.write(b"ucinewgame\n")  # It waits for the last search, which quitting would not.
        script.seek(0)
        subprocess.run([stockfish], stdin=script, stdout=answers)
        answers.seek(0)
        scores = _ANSWER.findall(answers.read())
    if len(scores) != len(samples):
        raise UserError(f"Stockfish stopped after {len(scores):,} of {len(samples):,} positions")
    quiet = samples[[bool(score) for score in scores]]
    quiet["score"] = [-int(score) for score in scores if score]
    return quiet
