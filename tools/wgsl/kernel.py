"""Whole kernels: their modules and bindings."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import cells, syntax
from .analysis import Analysis
from .entry_points import ITEM_THREADS, entry_points
from .errors import LoweringError, located
from .intrinsics import GROUP_SUPPORT, ROUNDING_SUPPORT
from .scopes import Scopes
from .shader import WORLD, WORLD_FIELDS, Argument, Shader
from .types import BOOL, Path, Record, path_text
from .values import Memory

MAX_STORAGE_BUFFERS = 8
"""What every browser grants."""


@dataclass(frozen=True)
class Kernel:
    name: str
    source: str
    items_per_group: int
    buffers: list[Memory]
    """From binding 1 on. Binding 0 has the arguments."""
    arguments: dict[Path, Argument]
    strides: dict[Path, Argument]


def lower_header(
    clang: str, header: str, names: Sequence[str], flags: Sequence[str], strict: bool = False
) -> list[Kernel]:
    """Lowers the named kernel types, which are looked up in `cairn::core`."""
    lines = [f'#include "{header}"', "namespace cairn::core {"]
    for i, name in enumerate(names):
        # Taking the methods' addresses instantiates them.
        lines.append(f"using Lowered{i} = {name};")
        lines.append(f"auto size{i}_ = &Lowered{i}::size; auto run{i}_ = &Lowered{i}::operator();")
    scopes = Scopes(syntax.parse(clang, "\n".join([*lines, "}"]), flags))
    analysis = Analysis(scopes.tree)

    kernels, errors = [], []
    for i, name in enumerate(names):
        try:
            record = scopes.resolve(f"cairn::core::Lowered{i}", scopes.outermost)
            assert isinstance(record, Record)
            with located(syntax.location(record.declaration)):
                kernels.append(_lower(scopes, analysis, record, name, strict))
        except LoweringError as error:
            error.notes.append(f"{header}: note: while lowering the kernel '{name}' to WGSL")
            errors.append(error)
    if errors:
        errors[0].notes += [error.report() for error in errors[1:]]
        raise errors[0]
    return kernels


def _lower(scopes: Scopes, analysis: Analysis, record: Record, name: str, strict: bool) -> Kernel:
    shader = Shader(scopes, analysis, record, set(), strict)
    entries = entry_points(shader, record)
    # How a buffer is read depends on whether anything changes it atomically, which is known only now.
    if atomic := {key for key, memory in shader.memories.items() if memory.wants_atomic}:
        shader = Shader(scopes, analysis, record, atomic, strict)
        entries = entry_points(shader, record)

    buffers = [memory for memory in shader.memories.values() if memory.is_buffer]
    if len(buffers) > MAX_STORAGE_BUFFERS:
        used = ", ".join(path_text(buffer.span) if buffer.span else "the words" for buffer in buffers)
        raise LoweringError(
            f"this kernel needs {len(buffers)} storage buffers, and may have {MAX_STORAGE_BUFFERS}: {used}"
        )

    variables = _variables(shader, buffers)
    support = [GROUP_SUPPORT] * shader.is_group + [ROUNDING_SUPPORT] * shader.rounds
    sections = [
        f"// {name}, lowered from C++.",
        *shader.structs,
        *variables,
        *support,
        *shader.functions,
        *entries,
    ]
    return Kernel(
        name,
        "\n\n".join(sections) + "\n",
        1 if shader.is_group else ITEM_THREADS,
        buffers,
        shader.arguments,
        shader.strides,
    )


def _variables(shader: Shader, buffers: list[Memory]) -> list[str]:
    fields = [
        f"{argument.name}: {'u32' if argument.type == BOOL else shader.type_name(argument.type)}"
        for argument in shader.arguments.values()
    ]
    fields += [
        f"{name}: u32" for name in (*(stride.name for stride in shader.strides.values()), *WORLD_FIELDS)
    ]
    arguments = "struct Arguments {\n" + "".join(f"    {field},\n" for field in fields) + "}"
    lines = ["@group(0) @binding(0) var<uniform> args: Arguments;"]
    for binding, buffer in enumerate(buffers, 1):
        element = (
            cells.element_type(buffer)
            if cells.uses_cells(buffer)
            else shader.type_name(buffer.type, buffer.atomic)
        )
        access = "read_write" if buffer.written else "read"
        lines.append(f"@group(0) @binding({binding}) var<storage, {access}> {buffer.name}: array<{element}>;")
    for memory in shader.memories.values():
        if not memory.is_buffer:
            lines.append(f"var<workgroup> {memory.name}: {shader.type_name(memory.type, memory.atomic)};")
    return [arguments, "\n".join([*lines, f"var<private> {WORLD}: u32;"])]
