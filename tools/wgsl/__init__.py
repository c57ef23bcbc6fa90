"""Lowers C++ kernels to WGSL, from clang's typed syntax tree. See docs/kernels.md.

syntax, scopes, analysis      what clang says about the source
types, values, operators      what the lowering knows about an expression
shader, memory, cells         the module being written, and how it reaches buffers
body, statements, expressions, calls, intrinsics      one function at a time
kernel, cpp                   the entry point, and the C++ that hands it to the device
"""
