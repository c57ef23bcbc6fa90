"""The little of WebAssembly's binary format that packaging needs."""

from collections.abc import Iterator
from itertools import groupby

HEADER_SIZE = 8
CUSTOM_SECTION, DATA_SECTION, DATA_COUNT_SECTION = 0, 11, 12
I32_CONST, END = 0x41, 0x0B
FUNCTION_NAMES = 1


class _Cursor:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def number(self) -> int:
        value = shift = 0
        while True:
            byte = self.data[self.at]
            self.at += 1
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return value

    def sized(self) -> bytes:
        size = self.number()
        self.at += size
        return self.data[self.at - size : self.at]

    def sections(self) -> Iterator[tuple[int, "_Cursor"]]:
        while self.at < len(self.data):
            yield self.number(), _Cursor(self.sized())


def function_names(module: bytes) -> set[str]:
    for kind, section in _Cursor(module[HEADER_SIZE:]).sections():
        if kind != CUSTOM_SECTION or section.sized() != b"name":
            continue
        names = dict(section.sections())[FUNCTION_NAMES]
        return {name for _ in range(names.number()) for _, name in [(names.number(), names.sized().decode())]}
    raise ValueError("the module was linked without names")


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)


def _sized(data: bytes) -> bytes:
    return _number(len(data)) + data


def with_custom_section(module: bytes, name: str, contents: bytes) -> bytes:
    return module + bytes([CUSTOM_SECTION]) + _sized(_sized(name.encode()) + contents)


def with_function_names(module: bytes, names: list[str]) -> bytes:
    entries = b"".join(_number(index) + _sized(name.encode()) for index, name in enumerate(names))
    return with_custom_section(
        module, "name", bytes([FUNCTION_NAMES]) + _sized(_number(len(names)) + entries)
    )


def data_of(module: bytes) -> dict[int, int]:
    """The byte that each address starts with, in a module whose memory is not shared."""
    section = dict(_Cursor(module[HEADER_SIZE:]).sections())[DATA_SECTION]
    data: dict[int, int] = {}
    for _ in range(section.number()):
        mode, opcode, address, end = (section.number() for _ in range(4))
        assert (mode, opcode, end) == (0, I32_CONST, END), "a segment at a fixed address"
        data.update(enumerate(section.sized(), address))
    return data


def with_data(module: bytes, data: dict[int, int]) -> bytes:
    """In place of what it had."""
    segments = []
    for _, run in groupby(enumerate(sorted(data)), lambda item: item[1] - item[0]):
        addresses = [address for _, address in run]
        # A signed number, so it always takes five bytes, of which the last has no sign bit.
        start = bytes(addresses[0] >> shift & 0x7F | 0x80 for shift in (0, 7, 14, 21)) + bytes(
            [addresses[0] >> 28]
        )
        segments.append(bytes([0, I32_CONST, *start, END]) + _sized(bytes(data[each] for each in addresses)))
    kept = [
        (kind, section.data)
        for kind, section in _Cursor(module[HEADER_SIZE:]).sections()
        if kind not in (DATA_SECTION, DATA_COUNT_SECTION)
    ]
    kept.append((DATA_SECTION, _number(len(segments)) + b"".join(segments)))
    kept.sort(key=lambda section: section[0] == CUSTOM_SECTION)
    return module[:HEADER_SIZE] + b"".join(bytes([kind]) + _sized(contents) for kind, contents in kept)
