#!/usr/bin/env python3
"""kernel_symbols.py SET=OBJECT...: checks that no other unit can end up with a set's instructions.

A linker keeps one copy of each inline function and template. So in the object for a set, every global
function that uses the set's instructions, or calls a function of the set, must have the set's name in its
symbol. See engine/board/kernels.hpp.
"""
import re
import subprocess
import sys

# Every AVX instruction starts with v, and every instruction on AVX-512's masks with k.
WIDE = re.compile(r"\t([vk]\w+|popcnt|lzcnt|andn|bextr|bls\w+|bzhi|mulx|pdep|pext|(ror|sar|sh[lr])x)\s")


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def wide_functions(name, path):
    listing = output_of("objdump", "--disassemble", "--reloc", "--no-show-raw-insn", path)
    # Calls show as relocations. The names in headings and after addresses are no part of the code.
    listing = re.sub(r"Disassembly of section .*|<\S+>$", "", listing, flags=re.MULTILINE)
    parts = re.split(r"^[0-9a-f]+ <(.+)>:$", listing, flags=re.MULTILINE)
    return {symbol for symbol, code in zip(parts[1::2], parts[2::2]) if WIDE.search(code) or name in code}


def check(name, path):
    exported = {line.split()[-1] for line in output_of("nm", "-g", "--defined-only", path).splitlines()}
    wide = wide_functions(name, path)
    if not wide:
        return [f"{path} has no code for {name}"]
    return ([f"{symbol} lacks {name} in its name" for symbol in wide & exported if name not in symbol] +
            [f"{symbol} runs on any processor" for symbol in wide if "_GLOBAL__sub" in symbol])


if __name__ == "__main__":
    sys.exit("\n".join(fault for word in sys.argv[1:] for fault in check(*word.split("=", 1))) or 0)
