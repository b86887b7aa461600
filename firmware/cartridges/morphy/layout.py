"""Where the kernel keeps things, and what its numbers mean.

The same source runs with 32-bit, 64-bit and unbounded integers. So nothing negative is stored, and a right
shift of a word that may have its top bit set is masked or only tested for zero.
"""

from micropython import const

from ...inline import inline

INLINE_ONLY = True

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper_types import ptr8, ptr16, ptr32

# Modes.
PLAY = const(0)  # Selective, and scored by the evaluation.
PROVE = const(1)  # Every move to the exact depth, and no score from the hash table; only mates count.
COUNT = const(2)  # Perft.
LIST = const(3)  # Perft to depth 1, which leaves the legal moves at the top of the move stack.

# Scores are hundredths of a pawn above EVEN. TOP - score is the other side's view.
EVEN = const(4096)
TOP = const(8192)
NO_SCORE = const(0)
MATED = const(95)  # Plus the ply at which it happens.
SURELY_LOST = const(400)
SURELY_WON = const(TOP - SURELY_LOST)
LARGEST_LEAD = const(3200)

# A man is his colour and a bit for each way that he moves.
PAWN = const(1)
EDGE = const(2)
KNIGHT = const(4)
BISHOP = const(8)
ROOK = const(16)
QUEEN = const(BISHOP | ROOK)
KING = const(32)
BLACK = const(64)
WHITE = const(128)
BOTH = const(BLACK | WHITE)

PAWN_VALUE = const(90)
KNIGHT_VALUE = const(330)
BISHOP_VALUE = const(330)
ROOK_VALUE = const(500)
QUEEN_VALUE = const(960)
KING_VALUE = const(2500)  # Only in exchanges.

# A move is its target, its origin << 8, and the kind of man that it promotes to << 14.
PROMOTION = const(14)
MOVE_BITS = const(19)
MOVE_MASK = const((1 << MOVE_BITS) - 1)

# `board` is bytes. It begins with 12 rows of 16 squares, the real ones inside a border of EDGE.
UP = const(16)
A1 = const(2 * UP + 4)
GONE = const(0)  # Where captured men are said to stand. It is always empty.
# Each of these, plus a colour:
MEN = const(128)  # the squares of its men: knights to queens, the king, and then the pawns;
MEN_END = const(MEN + 16)  # how many of those slots are used,
PIECES_END = const(MEN + 17)  # and how many may hold something other than a pawn;
KING_SQUARE = const(MEN + 18)
SLOT_AT = const(KING_SQUARE + WHITE + 1 - A1)  # Plus a square: the slot of the man on it.
POSITION_BYTES = const(SLOT_AT + A1 + 120)
# The rest never changes. Plus a square:
NUMBER = const(POSITION_BYTES - A1)  # 0 for a1 to 63 for h8,
RIGHTS_KEPT = const(NUMBER + 120)  # and the castling rights that outlast a move from or to it.
# Plus a man, or 0 for none:
SORT = const(RIGHTS_KEPT + A1 + 120)  # 0 for a White pawn, 1 for a Black one, to 11 for the Black king,
WORTH = const(SORT + 1)  # and his value in tenths of a pawn. No two men are one apart, so these interleave.
# Plus the way from one square to another:
REACH = const(WORTH + WHITE + KING + 1 + 119)  # the pieces that go that way,
STEP = const(REACH + 239)  # their step plus STEP_BIAS, or 0,
DISTANCE = const(STEP + 239)  # and how many moves a king needs.
STEP_BIAS = const(64)
LOGARITHM = const(DISTANCE + 120)  # Plus 0-63: 10.7 times its natural logarithm.
BOARD_BYTES = const(LOGARITHM + 64)

# A side's material is one word: its worth, and counts of its pawns, knights and men.
WORTH_MASK = const(0x7FF)
PAWNS_SHIFT = const(11)
ONE_PAWN = const(1 << PAWNS_SHIFT)
PAWNS_MASK = const(15 * ONE_PAWN)
ONE_KNIGHT = const(1 << 15)
MEN_SHIFT = const(20)
ONE_MAN = const(1 << MEN_SHIFT)
KING_AND_PAWN = const(2 * ONE_MAN + ONE_PAWN + PAWN_VALUE // 10)

# The net. A feature is a man's sort << 6 and his square's number, as White sees them. A side's view is
# what it XORs to that, so that its men are White's, and its king is on the files e-h.
FEATURES = const(768)
NO_FEATURE = const(0)  # A pawn on an end rank, in every view: all its weights are 0.
OTHER_SIDES_VIEW = const(64 | 56)
MIRRORED = const(7)
UNITS = const(48)  # net.py writes out its loops for this number.
STAGES = const(8)  # One for each four men on the board.
WEIGHT_ZERO = const(8)  # A weight is half a byte, with this added.
UNIT_ZERO = const(160)  # A unit's sum is a byte, with this added.
OUTPUT_ZERO = const(128)  # So is an output weight, with this.
OUTPUT_SHIFT = const(8)
ROW_WORDS = const(UNITS // 8)
SUM_WORDS = const(UNITS // 4)
# A net, in words: a row of weights for each feature; the sums of an empty board; and for each stage the
# output weights of the mover's units, those of the other side's, and a constant with EVEN added.
# A word of a row serves two words of sums: its bytes' low halves the first, and their high halves the second.
EMPTY_SUMS = const(FEATURES * ROW_WORDS)
OUTPUTS = const(EMPTY_SUMS + SUM_WORDS)
OUTPUT_WORDS = const(2 * SUM_WORDS + 1)
WEIGHT_WORDS = const(OUTPUTS + STAGES * OUTPUT_WORDS)

# `control` is words: what goes into a search, lasts from slice to slice, and comes out.
MODE = const(0)
PLY = const(1)  # 0 before the first slice.
COLOUR = const(2)  # To move at that ply.
WORK = const(3)  # The cycles that a slice may spend, and afterwards what it has spent.
NODES = const(4)
LEAVES = const(5)
RESULT = const(6)
ROOT_MOVE = const(7)  # Searched first (0 for the hash table's), and replaced by any that proves better,
ROOT_SCORE = const(8)  # with its score
ROOT_REPLY = const(9)  # and the answer expected.
MISJUDGEMENT = const(10)  # A move at the root is overrated by up to this, at most 490,
SEED = const(11)  # depending on the move and this odd number below 2^14.
BONUS = const(12)  # By how much the one being searched is.
MOVES_LIMIT = const(13)  # Past this place in the move stack, only its headroom is left.
CONTROL_WORDS = const(14)

ROOT = const(1)  # The ply of the position searched. Ply 0 is a frame that only hands down the window.
LAST_PLY = const(35)
GAME_PLIES = const(100)  # `path` has the keys of so many plies up to ply 0, and then those of the search.
MOVE_STACK = const(576)
MOVES_HEADROOM = const(112)  # For one man's moves, all lesser promotions, and scratch space above them.
BUCKETS = const(1024)  # Of the hash table: what a Pico W has room for.
BUCKET_WORDS = const(4)
FRESH = const(1 << 29)  # In an entry's first word: the present search has used it.

# `history` is halfwords. For each feature: how well quiet moves that bring it about have done.
HISTORY_ZERO = const(16384)  # All of them begin at this.
COUNTER_MOVE = const(FEATURES)  # Plus a feature: the quiet move that last refuted a move to it.
HISTORY_HALVES = const(COUNTER_MOVE + FEATURES)

# What the parts take on a Pico, in cycles. `ggm bench chess-speed` holds their sum against the emulated chip.
COST_NODE = const(640)
COST_HASHING = const(78)
COST_CHANGE = const(230)
COST_RECOUNTING_A_MAN = const(140)
COST_EVALUATION = const(870)
COST_RULE = const(200)
COST_LISTING_A_MAN = const(67)
COST_LISTING_A_MOVE = const(52)
COST_PICK = const(114)
COST_PICKING_AMONG = const(9)
COST_ATTACK_TEST = const(184)


@inline
class State:
    """The kernel's variables."""

    board: "ptr8"
    node: "ptr32"  # The frame of the position on the board; frame.py names its words.
    parent: "ptr32"  # Only while a node is being entered.
    frames: "ptr32"
    control: "ptr32"
    moves: "ptr32"  # The move stack. Above its MOVE_BITS, each has how promising it is.
    path: "ptr32"
    weights: "ptr32"
    table: "ptr32"
    history: "ptr16"
    mode: int
    ply: int
    own: int  # The colour to move,
    enemy: int
    forward: int  # and its pawns' step.
    cycles_left: int
    nodes: int = 0
    score: int = 0  # Of the node just settled.
    hash_score: int = 0  # What the hash table has on the node being entered.
    hash_bounds: int = 0
    move: int = 0  # The move being weighed or made, and its squares.
    origin: int = 0
    target: int = 0
    end: int = 0  # Of the moves being listed.
