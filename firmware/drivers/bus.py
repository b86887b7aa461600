"""The I2C and SPI buses. The controller follows from the pins, alike on the RP2040 and the RP2350."""

from machine import I2C, SPI, Pin
from micropython import const

from .. import paging

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .clock import Clock

_I2C_HZ = const(100_000)  # All that a DS1307 takes, and it may share a bus with the display.
_I2C_HALF_BIT_US = const(5)
_SPI_HZ = const(1_000_000)


def i2c_controller(pin: int) -> int:
    return pin // 2 % 2


def spi_controller(pin: int) -> int:
    return pin // 8 % 2


def open_i2c(sda: int, scl: int) -> I2C:
    return I2C(i2c_controller(sda), sda=Pin(sda), scl=Pin(scl), freq=_I2C_HZ)


def free_i2c(sda: int, scl: int, clock: "Clock") -> I2C:
    """Opens the bus anew. A chip that has lost count of the bits holds SDA low until nine more clocks."""
    line = Pin(scl, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
    for edge in range(18):
        line.value(edge & 1)
        clock.sleep_us(_I2C_HALF_BIT_US)
    return open_i2c(sda, scl)


@paging.at_start
def open_spi(sck: int, mosi: int, mode: int) -> SPI:
    """Call it before setting up any other pin: older MicroPythons claim a MISO pin all the same."""
    return SPI(
        spi_controller(sck),
        _SPI_HZ,
        sck=Pin(sck),
        mosi=Pin(mosi),
        miso=None,
        polarity=mode >> 1,
        phase=mode & 1,
    )


def restore_spi_rate(spi: SPI) -> None:
    """Light sleep leaves SPI's clock at the processor's rate, 2.6 times what it was."""
    spi.init(baudrate=_SPI_HZ)


@paging.at_start
def i2c_chips(board: "dict[str, Any]") -> list[tuple[str, int, int, int]]:
    """What should answer, as (name, SDA pin, SCL pin, address): the display's chips, then the RTC."""
    display, rtc = board["display"], board.get("rtc")
    chips = []
    if isinstance(display.get("sda"), list):
        for quad, name in enumerate(("left display", "right display")):
            chips.append((name, display["sda"][quad], display["scl"][quad], display["address"][quad]))
    elif "sda" in display:
        for name, setting in (("display", "address"), ("points driver", "points_address")):
            if display.get(setting):
                chips.append((name, display["sda"], display["scl"], display[setting]))
    if rtc:
        from .rtc import PARTS

        chips.append(("RTC", rtc["sda"], rtc["scl"], PARTS[rtc["part"]][0]))
    return chips
