"""A kernel's two entry points: `main` for a lone world, and `main_in_worlds` (see device/gpu_teams.hpp)."""

from . import calls, memory, syntax
from .body import Body, Frame
from .errors import LoweringError
from .intrinsics import GROUP_THREADS
from .shader import WORLD, WORLD_FIELDS, Shader
from .syntax import Node
from .types import GROUP, U32, VOID, Record
from .values import Operand, Place, Value

ITEM_THREADS = 128
WARP_THREADS = 32


def entry_points(shader: Shader, record: Record) -> list[str]:
    return [_EntryPoint(shader, record).lone(), _EntryPoint(shader, record).in_worlds()]


def _method(shader: Shader, record: Record, name: str) -> Node:
    methods = syntax.children_of_kind(record.declaration, "CXXMethodDecl")
    definition = next((shader.scopes.tree.definition(m["id"]) for m in methods if m["name"] == name), None)
    if definition is None:
        raise LoweringError(f"a kernel must define {name}")
    return definition


class _EntryPoint:
    def __init__(self, shader: Shader, record: Record) -> None:
        self.shader = shader
        self.record = record
        self.run = _method(shader, record, "operator()")
        self.body = Body(shader, Frame(shader.scopes.around(self.run), set()))
        self.taken = [self.body.type_of(node) for node in syntax.children_of_kind(self.run, "ParmVarDecl")]
        if self.taken != [U32] and not (len(self.taken) in (1, 2) and self.taken[0] == GROUP):
            raise LoweringError(
                "a kernel takes (u32), (Group) or (Group, Shared&)", syntax.location(self.run)
            )
        shader.is_group = self.taken[0] == GROUP
        self.first, self.groups, self.thread = map(self.body.name, ("first", "groups", "thread"))
        if shader.is_group:
            self.body.emit(f"group_thread = {self.thread};")

    def lone(self) -> str:
        stride = f"{self.groups}.x" if self.shader.is_group else f"{self.groups}.x * {ITEM_THREADS}u"
        self._stride_over_items(f"{self.first}.x", stride)
        return self._render("main")

    def in_worlds(self) -> str:
        body, is_group = self.body, self.shader.is_group
        start, only = (f"args.{name}" for name in WORLD_FIELDS)
        listed, worlds, team, teams, shares, place = map(
            body.name, ("listed", "worlds", "team", "teams", "shares", "place")
        )

        def from_list(position: str, otherwise: str) -> str:
            word = Place(self.shader.arena(), (Value(f"select(0u, {position}, {listed})", U32),), U32)
            return f"select({otherwise}, {memory.load(body, word).text}, {listed})"

        body.emit(
            f"let {listed} = {start} != 0xffffffffu;",
            f"let {worlds} = {self._uniform(from_list(start, '1u'))};",
            f"let {team} = {self.first}.x{'' if is_group else f' / {WARP_THREADS}u'};",
            f"let {teams} = {self.groups}.x{'' if is_group else f' * {ITEM_THREADS // WARP_THREADS}u'};",
            f"let {shares} = max({teams} / max({worlds}, 1u), 1u);",
        )
        with body.inside() as repeated:
            body.emit(f"{WORLD} = {from_list(f'{start} + 1u + {place}', only)};")
            if is_group:
                self._stride_over_items(f"{team} % {shares}", shares)
            else:
                first = f"{self.first}.x % ({shares} * {WARP_THREADS}u)"
                self._stride_over_items(first, f"{shares} * {WARP_THREADS}u")
        body.emit_block(
            f"for (var {place} = {team} / {shares}; {place} < {worlds}; {place} += {teams})", repeated.lines
        )
        return self._render("main_in_worlds")

    def _uniform(self, value: str) -> str:
        return f"group_uniform({value})" if self.shader.is_group else value

    def _stride_over_items(self, first: str, stride: str) -> None:
        body, shader = self.body, self.shader
        count, item = map(body.name, ("count", "item"))
        this = Place(shader.kernel, (), self.record)
        operands: list[Operand] = [this, Value(item, self.taken[0], fixed=True)]
        operands += [Place(shader.shared(type_), (), type_) for type_ in self.taken[1:]]

        size = calls.call(body, _method(shader, self.record, "size"), [this], U32).text
        body.emit(f"let {count} = {self._uniform(size)};")
        with body.inside() as repeated:
            calls.call(body, self.run, operands, VOID)
            if shader.is_group:
                body.emit("group_barrier();")
        body.emit_block(f"for (var {item} = {first}; {item} < {count}; {item} += {stride})", repeated.lines)

    def _render(self, name: str) -> str:
        if self.shader.rounds:
            self.body.block.lines.insert(0, f"hidden_zero = {self.groups}.y - 1u;")
        inputs = {"num_workgroups": f"{self.groups}: vec3<u32>"}
        if self.shader.is_group:
            inputs["workgroup_id"] = f"{self.first}: vec3<u32>"
            inputs["local_invocation_index"] = f"{self.thread}: u32"
        else:
            inputs["global_invocation_id"] = f"{self.first}: vec3<u32>"
        signature = ", ".join(f"@builtin({built_in}) {declared}" for built_in, declared in inputs.items())
        threads = GROUP_THREADS.text if self.shader.is_group else ITEM_THREADS
        return self.body.render(f"@compute @workgroup_size({threads})\nfn {name}({signature})")
