import pytest

from ggm.firmware.console.storage import wear
from ggm.firmware.console.storage.savefile import SaveFile
from ggm.host_sim.memory import Memory
from ggm.host_sim.models.flash import Flash
from support.released import FORMAT_1, opened


def ballast(files):
    return [name for name in files.names() if name.startswith(wear.BALLAST)]


def test_ballast_grows_a_block_at_a_time_and_starts_again():
    files = Memory().mount()
    SaveFile(files, "odin", 1).save(b"game")
    empty, used = files.volume.used_block_count, []
    for _ in range(18):
        wear.add_ballast(files)
        used.append(files.volume.used_block_count - empty)
    assert used == [*range(1, 17), 0, 1]


def test_saving_adds_it_now_and_then():
    files = Memory().mount()
    record = SaveFile(files, "odin", 1)
    for _ in range(4000):
        record.save(b"game")
    assert 1 <= len(ballast(files)) <= 10


def test_it_gives_way_to_a_game_that_needs_the_room():
    files = Memory(Flash(b"\xff" * (8 * 4096))).mount()
    record = SaveFile(files, "borcheck", 1)
    record.save(b"short")
    for _ in range(4):
        wear.add_ballast(files)
    assert len(ballast(files)) == 4
    record.save(bytes(2000))
    assert ballast(files) == [] and SaveFile(files, "borcheck", 1).payload == bytes(2000)


@pytest.mark.parametrize("cartridge", ["kriegspiel", "backgammon"])
def test_the_cartridges_with_long_saves_take_no_block_for_most_of_them(cartridge, tmp_path):
    with opened(FORMAT_1 / f"{cartridge}-parked", tmp_path) as machine:
        machine.keys("LEVEL 1 ENTER LEVEL 3 ENTER " * 10)
        assert machine.hardware.memory.flash.erases.total() < 8
        assert "3" in machine.keys("cut LEVEL").text
