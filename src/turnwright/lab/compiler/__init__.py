"""Compiles rules, unchanged, to machine code with LLVM. docs/architecture.md explains why and how."""

from turnwright.lab.compiler.errors import CompileError
from turnwright.lab.compiler.memory import Packed, restore, words_of, zeroed
from turnwright.lab.compiler.native import Fault, Kernel, compile_kernel

__all__ = ["CompileError", "Fault", "Kernel", "Packed", "compile_kernel", "restore", "words_of", "zeroed"]
