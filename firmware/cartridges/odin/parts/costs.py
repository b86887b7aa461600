"""What each part and the work that goes with it take on an RP2040, in cycles.

`ggm bench reversi-speed` checks the sum.
"""

from micropython import const

INLINE_ONLY = True

MOVE = const(435)
PICK = const(19)
MOBILITY = const(540)
PATTERNS = const(930)
PROBE = const(110)
FRAME = const(190)
LIST = const(30)
SLICE = const(1_100_000)
