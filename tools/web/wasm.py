"""The little of WebAssembly's binary format that packaging needs."""

from collections.abc import Iterator

HEADER_SIZE = 8
CUSTOM_SECTION = 0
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


def with_custom_section(module: bytes, name: str, text: str) -> bytes:
    payload = bytes([len(name)]) + name.encode() + text.encode()
    assert len(payload) < 0x80, "a size of one byte"
    return module + bytes([CUSTOM_SECTION, len(payload)]) + payload
