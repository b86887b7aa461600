"""The chance of winning a match from each score, worked out backwards with the cartridge's own cube model."""

from ggm.firmware.cartridges.backgammon import cube, net

# _GAMMONS and _LIVE are those that come nearest to the rolled-out table of Kazaross.
_GAMMONS = 0.28  # Of the games that are played out; and of those, backgammons.
_BACKGAMMONS = 0.012
_LIVE = 75
_FREE_DROP = 0.012  # What the leader gains after the Crawford game, when a point more would change nothing.

_WINS = [round(net.CERTAIN / 2 * share) for share in (1, _GAMMONS, _BACKGAMMONS)]
_LEVEL_GAME = (*_WINS, *_WINS[1:])


def table() -> list[int]:
    tables = [0] * net.TABLES
    scores = range(1, net.LONGEST_MATCH + 1)
    for trailer in scores:  # After the Crawford game the trailer doubles at once.
        worth = cube.Stakes(tables, 2, away=(trailer, 1)).cubeless(_LEVEL_GAME)
        free_drop = 2 * _FREE_DROP * worth if trailer in (2, 4) else 0
        tables[cube.equity_at(trailer, 1, True)] = round(worth - free_drop)
    for own in scores:
        for other in range(1, own + 1):
            stakes = cube.Stakes(tables, 1, cube.NOBODY if other == 1 else cube.BOTH, (own, other))
            worth = cube.MATCH_WON // 2 if own == other else stakes.cubeful(_LEVEL_GAME, _LIVE)
            tables[cube.equity_at(own, other, False)] = worth
            tables[cube.equity_at(other, own, False)] = cube.MATCH_WON - worth
    return tables[net.MATCH_EQUITIES :]
