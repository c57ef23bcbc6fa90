"""Buffers of 16-byte-aligned records, which WGSL sees as arrays of vec4 so that they move in wide accesses.

Each part of a record that a kernel touches gets a function to load it, or to store it.
"""

from dataclasses import dataclass

from .body import Body, Frame
from .shader import Shader
from .types import U32, VOID, Array, Record, Scalar, Type, alignment_of, leaves_of, parts_of, size_of
from .values import Memory, Place, Value, listed

CELL_WORDS = 4
CELL_BYTES = 16


def uses_cells(memory: Memory) -> bool:
    return memory.is_buffer and not memory.atomic and alignment_of(memory.type) >= CELL_BYTES


def element_type(memory: Memory) -> str:
    return f"array<vec4<u32>, {size_of(memory.type) // CELL_BYTES}>"


@dataclass
class Address:
    """Where a part lies in its record, in words: `first`, plus each index times its stride."""

    element: str
    first: int
    strides: dict[str, int]

    @property
    def whole_cells(self) -> bool:
        """Whether each word's position in its cell is the same for all indices."""
        return all(stride % CELL_WORDS == 0 for stride in self.strides.values())

    def cell(self, number: int) -> str:
        terms = [f"{index} * {stride // CELL_WORDS}u" for index, stride in self.strides.items()]
        return f"{self.element}[{' + '.join([*terms, f'{number}u'])}]"

    def word(self, number: int) -> str:
        if self.whole_cells:
            return f"{self.cell(number // CELL_WORDS)}.{'xyzw'[number % CELL_WORDS]}"
        position = " + ".join(
            [*(f"{index} * {stride}u" for index, stride in self.strides.items()), f"{number}u"]
        )
        return f"{self.element}[({position}) / 4u][({position}) % 4u]"


def load(shader: Shader, memory: Memory, place: Place) -> Value:
    key = ("load", memory, place.shape[1:])
    if key not in shader.accessors:
        body, address, parameters = _begin(shader, memory, place)
        loaded: dict[int, Value] = {}

        def read(type_: Type, word: int) -> Value:
            if not isinstance(type_, Scalar):
                return shader.construct(
                    type_, [read(part, word + offset // 4) for _, part, offset in parts_of(type_)]
                )
            text = address.word(word)
            if address.whole_cells:
                cell = word // CELL_WORDS
                if cell not in loaded:
                    loaded[cell] = body.let(Value(address.cell(cell), U32), f"cell{cell}")
                text = f"{loaded[cell].text}.{'xyzw'[word % CELL_WORDS]}"
            return Value(text if type_.wgsl == "u32" else f"bitcast<{type_.wgsl}>({text})", type_)

        body.emit(f"return {read(place.type, address.first).text};")
        _finish(body, key, _name("load", memory, place), parameters, place.type)
    return Value(f"{shader.accessors[key]}({listed(_indices(place))})", place.type)


def store(shader: Shader, memory: Memory, place: Place, value: Value) -> str:
    key = ("store", memory, place.shape[1:])
    if key not in shader.accessors:
        body, address, parameters = _begin(shader, memory, place)
        whole = Value(body.name("value"), place.type, fixed=True)
        words = _words(shader, whole, address.first)
        owned = range(address.first, address.first + size_of(place.type) // 4)
        for cell in sorted({word // CELL_WORDS for word in words}):
            in_cell = range(cell * CELL_WORDS, (cell + 1) * CELL_WORDS)
            if address.whole_cells and all(word in owned for word in in_cell):
                body.emit(
                    f"{address.cell(cell)} = vec4<u32>({', '.join(words.get(w, '0u') for w in in_cell)});"
                )
            else:
                body.emit(*(f"{address.word(word)} = {words[word]};" for word in in_cell if word in words))
        parameters.append(f"{whole.text}: {shader.type_name(place.type)}")
        _finish(body, key, _name("store", memory, place), parameters, VOID)
    return f"{shader.accessors[key]}({listed([*_indices(place), value])});"


def _words(shader: Shader, whole: Value, first: int) -> dict[int, str]:
    """The bits of each scalar in a value, by its word in the record."""
    words = {}
    for path, leaf, offset in leaves_of(whole.type):
        assert isinstance(leaf, Scalar)
        value = whole
        for key in path:
            value = shader.part(value, key, U32)
        words[first + offset // 4] = value.text if leaf.wgsl == "u32" else f"bitcast<u32>({value.text})"
    return words


def _indices(place: Place) -> list[Value]:
    """The element's index, and those within it that are not constant."""
    steps = enumerate(place.steps)
    return [step for i, step in steps if isinstance(step, Value) and (i == 0 or step.constant is None)]


def _name(verb: str, memory: Memory, place: Place) -> str:
    return "_".join([verb, memory.name, *(str(key) for key in place.shape[1:] if key is not None)])


def _begin(shader: Shader, memory: Memory, place: Place) -> tuple[Body, Address, list[str]]:
    body = Body(shader, Frame(shader.scopes.outermost, set()))
    element = body.name("i")
    address = Address(f"{memory.name}[{element}]", 0, {})
    type_ = memory.type
    for key in place.shape[1:]:
        if isinstance(type_, Record):
            member = type_.field_named(str(key))
            address.first += member.offset // 4
            type_ = member.type
        elif isinstance(type_, Array):
            type_ = type_.element
            if key is None:
                address.strides[body.name("k")] = size_of(type_) // 4
            else:
                address.first += int(key) * size_of(type_) // 4
    return body, address, [f"{index}: u32" for index in (element, *address.strides)]


def _finish(body: Body, key: object, wish: str, parameters: list[str], result: Type) -> None:
    shader = body.shader
    name = shader.accessors[key] = shader.names.for_module(wish)
    arrow = "" if result == VOID else f" -> {shader.type_name(result)}"
    shader.functions.append(body.render(f"fn {name}({', '.join(parameters)}){arrow}"))
