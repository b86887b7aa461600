"""All that is kept of a game: the true position, and what each side knows. It has no keys or display."""

import struct

from micropython import const

from ...boardgame.game import CHECKPOINT_PLIES, Game, split_log
from ...boardgame.outcome import RESIGNATIONS, WHITE
from ...chess import rules
from . import journal, umpire
from .belief import STEP_US
from .player import Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

VERSION = const(2)
LEVELS = range(1, 4)
HEADER_BYTES = const(3)
_SNAPSHOT_AT = const(HEADER_BYTES + 2)
_CALLS_BYTES = const(4)


class Sitting(Game):
    def __init__(self) -> None:
        super().__init__(rules)
        self.people = 0  # Until PLAYERS? is answered.
        self.human = WHITE  # Against the machine.
        self.level = 1
        self.calls = umpire.Calls()  # Of the latest move.
        self._players: list[Player] = []
        self._saved = b""  # A snapshot and the journal since. Empty when a new snapshot is due.
        self._journal_at = 0
        self.news: Iterator[int] | None = None  # The players' work of taking in the latest tries.

    def begin(self, people: int, black_seed: int, white_seed: int) -> None:
        self.people, self._saved = people, b""
        self._players = [Player(0, black_seed), Player(1, white_seed)]

    @property
    def viewer(self) -> int:
        """The side of the person at the machine."""
        return self.human if self.people == 1 else self.side

    @property
    def machine_to_move(self) -> bool:
        return self.people == 1 and self.side != self.human and not self.outcome

    def player(self, side: int) -> Player:
        """What that side knows. A person has one too, for hints."""
        if self.news:
            sum(self.news)
        return self._players[side]

    def attempt(self, move: bytes) -> bool:
        """A try by the side to move. False if the umpire says NO."""
        player, before = self.player(self.side), self.position
        if move not in self.legal:
            if player.hear_refusal(move):
                self._note(journal.refusal(move))
            return False
        self.play(move)
        self.calls = umpire.call(before, move, self.position, self.legal)
        self._note(journal.legal_move(move, self.calls))
        self.news = self._tell(1 - self.side, [(move, self.calls)])
        return True

    def resign(self) -> None:
        self.verdict, self._saved = RESIGNATIONS[self.viewer], b""

    def _tell(self, side: int, tries: "list[tuple[bytes, umpire.Calls | None]]") -> "Iterator[int]":
        """The first of the tries is by `side`."""
        for move, calls in tries:
            if calls:
                yield from self._players[side].hear_our_move(move, calls)
                yield STEP_US
                side = 1 - side
                yield from self._players[side].hear_their_move(calls)
            else:
                self._players[side].hear_refusal(move)
            yield STEP_US
        self.news = None

    def seen_by(self, side: int) -> bytes:
        """The 64 squares, with that side's men alone."""
        colour = rules.colour_of(side)
        return bytes([man if man & rules.BLACK_MAN == colour else 0 for man in self.position[:64]])

    def men_of(self, side: int) -> tuple[int, int]:
        """Pawns and pieces, without the king. The other side's go by the calls, which tell no promotion."""
        if side != self.viewer and not self.outcome:
            belief = self.player(self.viewer).belief
            return belief.pawns, belief.pieces
        kinds = [man & rules.KIND for man in self.seen_by(side) if man]
        return kinds.count(rules.PAWN), len(kinds) - 1 - kinds.count(rules.PAWN)

    def after(self, plies: int) -> tuple[bytes, bytes]:
        """The position after so many plies, and the last of them."""
        end = 0
        for _ in range(plies):
            end += 2 if self._log[end + 1] > 127 else 3
        index = max(0, plies - 1) // CHECKPOINT_PLIES
        position, move = self._checkpoint(index), b""
        for move in split_log(self._log[:end], plies - index * CHECKPOINT_PLIES):
            position = rules.play(position, move)
        return position, move

    @property
    def journal_bytes(self) -> int:
        return len(self._saved) - self._journal_at if self._saved else 0

    def _note(self, entry: bytes) -> None:
        fits = self._saved and self.journal_bytes + len(entry) <= journal.MOST_BYTES
        self._saved = self._saved + entry if fits else b""

    def save(self) -> bytes:
        """Each try changes all that the players believe, but only adds to this, which spares the flash."""
        header = bytes((self.people, self.human, self.level))
        if not self.people:
            return header
        if not self._saved:
            snapshot = [self.calls.save(), self.player(0).save(), self.player(1).save(), super().save()]
            self._journal_at = _SNAPSHOT_AT + sum(map(len, snapshot))
            self._saved = b"".join([header, struct.pack("<H", self._journal_at)] + snapshot)
        elif not self._saved.startswith(header):
            self._saved = header + self._saved[HEADER_BYTES:]
        return self._saved

    def restore(self, saved: bytes, version: int = VERSION) -> None:
        self.people, self.human, self.level = saved[:HEADER_BYTES]
        if self.people > 2 or self.human > WHITE or self.level not in LEVELS:
            raise ValueError("no game")
        if not self.people:
            return
        if version == 1:
            self._restore_snapshot(saved[HEADER_BYTES:])
            return
        self._journal_at = struct.unpack_from("<H", saved, HEADER_BYTES)[0]
        self._restore_snapshot(saved[_SNAPSHOT_AT : self._journal_at])
        self._replay_journal(saved[self._journal_at :])
        self._saved = saved

    def _restore_snapshot(self, snapshot: bytes) -> None:
        self.begin(self.people, 0, 0)
        self.calls = umpire.Calls(*snapshot[:_CALLS_BYTES])
        super().restore(self._players[1].restore(self._players[0].restore(snapshot[_CALLS_BYTES:])))

    def _replay_journal(self, entries: bytes) -> None:
        """The board at once. The players take longer, so they catch up while the greeting passes."""
        tries = list(journal.tries(entries))
        self.news = self._tell(self.side, tries) if tries else None
        for move, calls in tries:
            if calls:
                self.play(move)
                self.calls = calls
