"""Lowers C++ kernels to WGSL, from clang's typed syntax tree. See docs/kernels.md.

syntax, scopes, analysis                 what clang says about the source
types, values, operators                 what is known about an expression
shader, names, memory, cells             the module being written, and how it reaches buffers
body, statements, unrolling              one function at a time
expressions, initializers, calls, intrinsics
kernel, cpp                              the entry point, and the C++ that hands it to the device
"""
