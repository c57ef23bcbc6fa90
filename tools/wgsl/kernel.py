"""Whole kernels: their entry points and bindings."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import calls, cells, syntax
from .analysis import Analysis
from .body import Body, Frame
from .errors import LoweringError, located
from .intrinsics import GROUP_SUPPORT, GROUP_THREADS, ROUNDING_SUPPORT
from .scopes import Scopes
from .shader import Argument, Shader
from .syntax import Node
from .types import BOOL, GROUP, U32, VOID, Path, Record, path_text
from .values import Memory, Operand, Place, Value

MAX_STORAGE_BUFFERS = 8
"""What every browser grants."""
ITEM_THREADS = 128


@dataclass(frozen=True)
class Kernel:
    name: str
    source: str
    items_per_group: int
    buffers: list[Memory]
    """From binding 1 on. Binding 0 has the arguments."""
    arguments: dict[Path, Argument]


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
    entry = _entry_point(shader, record)
    # How a buffer is read depends on whether anything changes it atomically, which is known only now.
    if atomic := {key for key, memory in shader.memories.items() if memory.wants_atomic}:
        shader = Shader(scopes, analysis, record, atomic, strict)
        entry = _entry_point(shader, record)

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
        entry,
    ]
    return Kernel(
        name, "\n\n".join(sections) + "\n", 1 if shader.is_group else ITEM_THREADS, buffers, shader.arguments
    )


def _method(shader: Shader, record: Record, name: str) -> Node:
    methods = syntax.children_of_kind(record.declaration, "CXXMethodDecl")
    definition = next((shader.scopes.tree.definition(m["id"]) for m in methods if m["name"] == name), None)
    if definition is None:
        raise LoweringError(f"a kernel must define {name}")
    return definition


def _entry_point(shader: Shader, record: Record) -> str:
    run = _method(shader, record, "operator()")
    body = Body(shader, Frame(shader.scopes.around(run), set()))
    taken = [body.type_of(parameter) for parameter in syntax.children_of_kind(run, "ParmVarDecl")]
    if taken != [U32] and not (len(taken) in (1, 2) and taken[0] == GROUP):
        raise LoweringError("a kernel takes (u32), (Group) or (Group, Shared&)", syntax.location(run))
    shader.is_group = taken[0] == GROUP

    first, groups, thread, count, item = map(body.name, ("first", "groups", "thread", "count", "item"))
    this = Place(shader.kernel, (), record)
    operands: list[Operand] = [this, Value(item, taken[0], fixed=True)]
    operands += [Place(shader.shared(type_), (), type_) for type_ in taken[1:]]
    inputs = {"num_workgroups": f"{groups}: vec3<u32>"}

    if shader.is_group:
        inputs |= {"workgroup_id": f"{first}: vec3<u32>", "local_invocation_index": f"{thread}: u32"}
        body.emit(f"group_thread = {thread};")
    else:
        inputs |= {"global_invocation_id": f"{first}: vec3<u32>"}
    size = calls.call(body, _method(shader, record, "size"), [this], U32).text
    body.emit(f"let {count} = group_uniform({size});" if shader.is_group else f"let {count} = {size};")
    with body.inside() as repeated:
        calls.call(body, run, operands, VOID)
        if shader.is_group:
            body.emit("group_barrier();")
    stride = f"{groups}.x" if shader.is_group else f"{groups}.x * {ITEM_THREADS}u"
    body.emit_block(f"for (var {item} = {first}.x; {item} < {count}; {item} += {stride})", repeated.lines)
    if shader.rounds:
        body.block.lines.insert(0, f"hidden_zero = {groups}.y - 1u;")

    signature = ", ".join(f"@builtin({built_in}) {declared}" for built_in, declared in inputs.items())
    threads = GROUP_THREADS if shader.is_group else ITEM_THREADS
    return body.render(f"@compute @workgroup_size({threads})\nfn main({signature})")


def _variables(shader: Shader, buffers: list[Memory]) -> list[str]:
    sections, lines = [], []
    if shader.arguments:
        fields = "".join(
            f"    {argument.name}: {'u32' if argument.type == BOOL else shader.type_name(argument.type)},\n"
            for argument in shader.arguments.values()
        )
        sections.append(f"struct Arguments {{\n{fields}}}")
        lines.append("@group(0) @binding(0) var<uniform> args: Arguments;")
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
    return [*sections, "\n".join(lines)]
