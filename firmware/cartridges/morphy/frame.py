"""The words of a frame, which holds all that the search knows at one ply."""

from micropython import const

from .layout import SUM_WORDS

INLINE_ONLY = True

# The position, apart from the board.
MEN_KEY = const(0)  # The hash of the men and the side to move.
RIGHTS = const(1)
EN_PASSANT = const(2)  # The square to capture on, or 0.
CLOCK = const(3)
IN_CHECK = const(4)
OWN_MATERIAL = const(5)
ENEMY_MATERIAL = const(6)
CHANGE = const(7)  # What the last move did: a feature gained, one lost << 10, and another << 20.
ROOK_CHANGE = const(8)  # The same for the rook if it was castling, or 0.

# The search of it.
DEPTH = const(9)  # 0 in quiescence.
ALPHA = const(10)
BETA = const(11)
EVALUATION = const(12)
PARENTS_EVALUATION = const(13)
BEST_SCORE = const(14)
BEST_MOVE = const(15)  # 0 until one has beaten alpha.
TRIED = const(16)  # Legal moves so far.
PATIENCE = const(17)  # Quiet moves are left out after so many. 0: only good captures are tried.
BASE_REDUCTION = const(18)  # In 256ths of a ply.

# Its moves.
STAGE = const(19)
HASH_MOVE = const(20)
KILLER = const(21)
OLDER_KILLER = const(22)
FIRST = const(23)  # In the move stack: losing captures wait from here
LISTED = const(24)  # to here, where the stage's moves begin. Those from
NEXT = const(25)  # here
END = const(26)  # to here are yet to be tried.

# The move being searched.
MOVE = const(27)  # 0 for the null move.
UNDO = const(28)  # The man taken, his square << 8, his slot << 16, and PIECES_END << 24 before a promotion.
CHILD_DEPTH = const(29)
REDUCTION = const(30)
SCOUTING = const(31)  # It is only asked whether the move beats alpha.

# The net's state, for the side to move and then for the other: the units' sums, and the views.
SUMS = const(32)
VIEWS = const(SUMS + 2 * SUM_WORDS)
NO_VIEW = const(255)

WORDS = const(VIEWS + 2)

# Stages, in their order.
HASHED = const(0)
NOISY = const(1)
KILLERS = const(2)
QUIET = const(3)
LOSING = const(4)

ENDLESS_PATIENCE = const(255)
