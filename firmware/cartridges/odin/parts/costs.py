"""What each part and the work that goes with it take on an RP2040, in cycles.

`ggm bench reversi-speed` checks the sum.
"""

from micropython import const

INLINE_ONLY = True

MOVE = const(700)
PICK = const(32)
MOBILITY = const(925)
PATTERNS = const(1550)
PROBE = const(175)
FRAME = const(295)
LIST = const(47)
SLICE = const(1_100_000)
