"""Identifiers for WGSL, as near to the C++ ones as it allows."""

import re

# The keywords and reserved words of the WGSL specification that C++ does not also reserve.
RESERVED = """
    alias const_assert continuing diagnostic discard enable fn let loop override var NULL Self abstract active
    as asm_fragment async attribute await become binding_array cast coherent column_major common compile
    compile_fragment crate debugger demote demote_to_helper extends external fallthrough filter final finally
    from fxgroup get groupshared highp impl implements import instanceof interface layout lowp macro
    macro_rules match mediump meta mod module move mut nil noinline nointerpolation non_coherent noncoherent
    noperspective null of package packoffset partition pass patch pixelfragment precise precision premerge
    priv pub readonly ref regardless require resource restrict self set shared sizeof smooth snorm static
    std subroutine super target trait type typeof unless unorm unsafe unsized use varying wgsl where with
    writeonly yield this
"""
# What the generated code itself refers to.
BUILT_IN = """
    array atomic bool f32 i32 u32 vec3 vec4 ptr function private workgroup uniform storage read read_write
    abs bitcast countOneBits countTrailingZeros max min select sqrt atomicAdd atomicAnd atomicExchange
    atomicLoad atomicMax atomicMin atomicOr atomicStore storageBarrier workgroupBarrier workgroupUniformLoad
    main args Arguments words group_thread group_first group_uniform group_barrier hidden_zero rounded
    main_in_worlds group_threads this_world
"""
UNAVAILABLE = frozenset(RESERVED.split() + BUILT_IN.split())
NOT_FOR_FIELDS = frozenset(RESERVED.split())

OPERATORS = {
    "+": "add", "-": "subtract", "*": "multiply", "/": "divide", "+=": "add_to", "-=": "subtract_from",
    "*=": "multiply_by", "==": "equal", "<": "less", "()": "call", "[]": "at",
}  # fmt: skip


def identifier(text: str) -> str:
    if text.startswith("operator") and text[8:] in OPERATORS:
        return OPERATORS[text[8:]]
    cleaned = re.sub(r"\W+", "_", text, flags=re.ASCII).strip("_")
    return cleaned if cleaned[:1].isalpha() else f"v{cleaned}"


def field_name(name: str) -> str:
    # Every name that ends in an underscore gets another, so that two fields never meet in one.
    if name.startswith("_"):
        return f"f{name}_"
    return f"{name}_" if name in NOT_FOR_FIELDS or name.endswith("_") else name


class Names:
    """Hands out names so that none hides another: neither in a function, nor one of the module's."""

    def __init__(self) -> None:
        self._of_module: set[str] = set()
        self._of_functions: set[str] = set()

    def for_module(self, wish: str) -> str:
        name = self._free(wish, self._of_functions)
        self._of_module.add(name)
        return name

    def for_function(self, wish: str, taken: set[str]) -> str:
        name = self._free(wish, taken)
        taken.add(name)
        self._of_functions.add(name)
        return name

    def _free(self, wish: str, taken: set[str]) -> str:
        stem = identifier(wish)
        name, number = f"{stem}_" if stem in UNAVAILABLE else stem, 1
        while name in taken or name in self._of_module:
            number += 1
            name = f"{stem}_{number}"
        return name
