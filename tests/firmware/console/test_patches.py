import random

import pytest

from ggm.firmware.console.storage.patches import SUFFIX, PatchedFiles
from ggm.firmware.console.storage.savefile import SaveFile
from ggm.host_sim.memory import Memory
from ggm.host_sim.models.base import PowerCut
from ggm.host_sim.models.flash import Flash

LONG = random.Random(1).randbytes(1500)


def record_in(memory):
    return SaveFile(PatchedFiles(memory.mount(), front_bytes=2), "game", 1)


def game(turn):
    """Its front changes, and the rest grows."""
    return bytes([turn, turn]) + LONG[: 900 + 3 * turn]


def after_turns(turns):
    memory = Memory(Flash(b"\xff" * (16 * 4096)))
    record = record_in(memory)
    for turn in range(turns):
        record.save(game(turn))
    return memory, record


def test_a_growing_game_seldom_costs_an_erase():
    memory, record = after_turns(0)
    for turn in range(200):
        lead = bytes(turn % 5)
        record.save(game(turn), lead)
        assert record_in(memory).payload == lead + game(turn)
    assert memory.flash.erases.total() < 40


@pytest.mark.parametrize("changed", [game(8)[:-40], game(8)[:500] + b"?" + game(8)[501:], b"new", b""])
def test_any_other_change_is_kept_too(changed):
    memory, record = after_turns(8)
    for payload in (changed, changed + b"1", changed + b"12", game(9)):
        record.save(payload)
        assert record_in(memory).payload == payload


@pytest.mark.parametrize("tear", [(0, False), (0.3, False), (1, False), (0.5, True)])
def test_a_cut_at_any_write_leaves_the_save_before_or_after(tear):
    payloads = [game(turn) for turn in (*range(6), *range(80, 85))] + [None, game(0), game(1), game(2)]
    for operation in range(1000):
        memory, record = after_turns(0)
        memory.flash.cut_power_at(memory.flash.operations + operation, *tear)
        before = None
        try:
            for payload in payloads:
                record.save(payload) if payload else record.discard()
                before = payload
            break
        except PowerCut:
            record = record_in(memory)
        assert record.payload in (before, payload) and not record.damaged
        for turn in range(3):
            record.save(game(turn))
            assert record_in(memory).payload == game(turn)
    assert 30 < operation < 999


@pytest.mark.parametrize(("file", "at"), [("game.b", 300), ("game.b", -1), ("game.b" + SUFFIX, 0)])
def test_damage_to_a_record_or_its_patch_costs_one_save_and_is_noticed(file, at):
    memory, _ = after_turns(8)
    data = bytearray(memory.mount().read(file))
    data[at] ^= 1
    memory.mount().write(file, bytes(data))
    record = record_in(memory)
    assert record.damaged and record.payload == game(6)
    record.save(game(7))
    assert not record_in(memory).damaged and record_in(memory).payload == game(7)
    assert "game.b.damaged" + SUFFIX in memory.mount().names()


def test_discarding_leaves_no_patch_behind():
    memory, record = after_turns(8)
    assert "game.a" + SUFFIX in memory.mount().names()
    record.discard()
    assert memory.mount().names() == []
