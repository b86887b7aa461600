"""However a kernel is joined and compiled, it searches as recorded."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ggm.host_sim.portable import thinking
from ggm.host_sim.runtimes import open_worker
from ggm.host_sim.runtimes.emulator import Emulator
from ggm.host_sim.runtimes.worker import EmulatedWorker
from ggm.toolchain.tree import PORTABLE_PARTS, sources

LINES = (Path(__file__).parents[2] / "fixtures" / "searches.txt").read_text().splitlines()
ROWS = [line.split("; ") for line in LINES if not line.startswith("#")]
ALL = [
    ([name, text, {"depth": int(depth)}], [move, int(score), int(nodes)])
    for name, text, depth, move, score, nodes in ROWS
]
SMALL = [(question, answer) for question, answer in ALL if answer[-1] < 2000]
UNJOINED = """
import json, sys
from ggm.host_sim.portable import thinking
from ggm.firmware.cartridges.odin import kernel
assert "steps" in kernel._search.__code__.co_names
print(json.dumps([thinking.think(*question) for question in json.load(sys.stdin)]))
"""


def essence(thought):
    return [thought["move"], thought["score"], thought["nodes"]]


@pytest.mark.parametrize(
    ("runtime", "searches"), [("cpython", SMALL), ("micropython", ALL), ("rp2040", SMALL)]
)
@pytest.mark.parametrize("cartridge", ["borcheck", "odin"])
def test_joined(cartridge, runtime, searches):
    with open_worker(runtime) as worker:
        for question, answer in (search for search in searches if search[0][0] == cartridge):
            assert essence(worker.call(thinking.__name__, "think", *question)) == answer, question


def test_with_the_parts_called_as_they_are_written():
    questions, answers = zip(*SMALL, strict=True)
    command, environment = [sys.executable, "-P", "-c", UNJOINED], os.environ | {"GGM_INLINE": "0"}
    output = subprocess.check_output(command, input=json.dumps(questions), text=True, env=environment)
    assert [essence(thought) for thought in json.loads(output)] == list(answers)


@pytest.mark.parametrize("cartridge", ["borcheck", "odin"])
def test_the_emulators_quick_path_takes_the_cycles_of_rp2040js_itself_for_a_search(cartridge):
    """Every published speed rests on this."""
    _, question = max((answer[-1], question) for question, answer in SMALL if question[0] == cartridge)
    outcomes = []
    for plain_core in (False, True):
        with EmulatedWorker(Emulator(plain_core=plain_core), sources(PORTABLE_PARTS)) as worker:
            outcomes.append(
                (worker.call(thinking.__name__, "think", *question), worker.emulator.request("nanos"))
            )
    assert outcomes[0] == outcomes[1]
