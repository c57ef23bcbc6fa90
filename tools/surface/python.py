"""The Python package as it is built, with the stub of its compiled part."""

import ast
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path("build/python/cairn")


def is_public(name: str) -> bool:
    return not name.startswith("_") or name.endswith("__") and name != "__post_init__"


def name_of(node: ast.stmt) -> str:
    """What a statement defines, or nothing."""
    for target in [*getattr(node, "targets", []), getattr(node, "target", None), getattr(node, "name", None)]:
        if isinstance(target, ast.Name | str):
            return target if isinstance(target, str) else target.id
    return ""


def function_facts(name: str, node: ast.FunctionDef) -> Iterator[str]:
    decorators = {ast.unparse(each).rpartition(".")[2] for each in node.decorator_list}
    if roles := decorators & {"property", "cached_property", "setter"}:
        yield f"{name}: {'settable' if 'setter' in roles else 'readable'}"
        return
    given = node.args
    positional = ["_"] * len(given.posonlyargs) + [each.arg for each in given.args]
    least = len(positional) - len(given.defaults)
    keywords = list(zip([each.arg for each in given.kwonlyargs], given.kw_defaults, strict=True))
    required = [f"{keyword}=" for keyword, default in keywords if default is None]
    for count in range(least, len(positional) + 1):
        yield f"{name}({', '.join(positional[:count] + required)})"
    for keyword, default in [*zip(positional[least:], given.defaults, strict=True), *keywords]:
        if default is not None:
            yield f"{name} takes {keyword} = {ast.unparse(default)}"
    yield from (f"{name} takes {stars}" for stars, rest in [("*", given.vararg), ("**", given.kwarg)] if rest)


def definition_facts(name: str, node: ast.stmt) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef):
        yield from function_facts(name, node)
    elif isinstance(node, ast.ClassDef):
        yield f"{name}: class"
        yield from (
            f"{name}: derives from {base}" for base in map(ast.unparse, node.bases) if is_public(base)
        )
        fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        for member in node.body:
            own = f"{name}.{name_of(member)}"
            if not name_of(member) or not is_public(name_of(member)):
                continue
            if isinstance(member, ast.AnnAssign):
                yield f"{own} [{fields.index(member)}]"
            if isinstance(member, ast.AnnAssign | ast.Assign):
                yield from [f"{own} = {ast.unparse(member.value)}"] if member.value else []
            else:
                yield from definition_facts(own, member)
    else:
        yield name


def exports_of(module: list[ast.stmt]) -> list[str]:
    for node in module:
        if isinstance(node, ast.Assign) and name_of(node) == "__all__":
            return list(ast.literal_eval(node.value))
    return [name_of(node) for node in module if name_of(node) and is_public(name_of(node))]


def facts() -> Iterator[str]:
    modules = {
        path.stem: ast.parse(path.read_text()).body for path in PACKAGE.glob("*.py*") if path.is_file()
    }
    homes = {
        alias.asname or alias.name: node.module.rpartition(".")[2]
        for node in modules["__init__"]
        if isinstance(node, ast.ImportFrom) and node.module
        for alias in node.names
    }
    for module in filter(is_public, modules):
        for export in exports_of(modules[module]):
            name, home = (
                (export, homes.get(export, module))
                if module == "__init__"
                else (f"{module}.{export}", module)
            )
            definitions = [node for node in modules[home] if name_of(node) == export]
            yield from (fact for node in definitions for fact in definition_facts(name, node))
            yield from [] if definitions else [name]
