"""What each part and the work that goes with it take on a Pico at 125 MHz, in eighths of a microsecond.

`ggm bench checkers-speed` checks the sum.
"""

from micropython import const

INLINE_ONLY = True

NODE = const(27)
PROBE = const(22)
HOP = const(4)
MATERIAL = const(3)
PATTERNS = const(18)
KING = const(4)
PAIR = const(2)
FRAME = const(8)
