"""From a blank MicroPython to a running game on rp2040py. tests/tools/pico has the finer points."""

import re

import pytest

from ggm.toolchain.rp2_port import firmware_uf2
from ggm.toolchain.tree import sources
from ggm.tools.backups import save_files_in
from ggm.tools.pico import contents
from support.command import ggm
from support.slow_pico import SlowPico

pytestmark = pytest.mark.long

CARTRIDGE = "las-vegas-21"
UNUSED = re.compile(r"/(boardgame/|selftest|checks|probes|chooser|rtc|\w+_14|hcs_|max6921|supply)")


@pytest.fixture
def board(tmp_path, monkeypatch):
    """The emulator takes a second for each file, so only what this board's one game imports is copied."""
    needed = {path: data for path, data in sources().items() if not UNUSED.search(path)}
    monkeypatch.setattr(contents, "sources", lambda: needed)
    path = tmp_path / "mine.toml"
    path.write_text(f'extends = "led16-one-chip"\nencore = "{CARTRIDGE}"\n')
    return path


def saved_game(pico):
    return save_files_in({path.removeprefix("/saves/"): data for path, data in pico.files().items()}).good[
        CARTRIDGE
    ]


def test_a_flashed_pico_boots_into_the_game_and_a_second_flash_keeps_it(board, tmp_path):
    ggm("run", CARTRIDGE, "--state", tmp_path / "state", "--keys", "1 1")
    ggm("backup", tmp_path / "saves.zip", "--state", tmp_path / "state")
    with SlowPico(firmware_uf2(), str(board)) as pico:
        assert ggm("restore", tmp_path / "saves.zip", "--port", pico.port).status == 0
        game = saved_game(pico)
        first = ggm("flash", "--board", board, "--port", pico.port)
        assert first.status == 0, first
        pico.wait_for("LAS")
        board.write_text(board.read_text() + "[piezo]\npin = 16\n")
        second = ggm("flash", "--board", board, "--port", pico.port)
        assert "Copied and verified 1 of" in second.out, second
        assert pico.hardware.display.reading().text.isspace()
        pico.wait_for("LAS")
        assert saved_game(pico) == game and b'"pin": 16' in pico.files()["/ggm/board.json"]


def test_the_merged_uf2_boots_into_the_chooser(tmp_path):
    image = tmp_path / "all.uf2"
    assert ggm("image", "--board", "led16", "--micropython", firmware_uf2(), "-o", image).status == 0
    with SlowPico(image, "led16") as pico:
        pico.wait_for("CHO")
        assert "/ggm/cartridges+odin+weights.bin" in pico.files()
