#!/usr/bin/env python3
"""A correct solver for Nim, by Bouton's theorem, with a winning move where there is one.

Try it with: gweiqi check --family "nim 3 4 5" --misere -- python3 nim_solver.py
"""
import functools
import json
import operator
import sys


def is_lost(heaps: list[int], misere: bool) -> bool:
    # Misere differs only once no heap has more than one counter.
    return functools.reduce(operator.xor, heaps) == (1 if misere and max(heaps) <= 1 else 0)


def solve(heaps: list[int], misere: bool) -> dict:
    total = functools.reduce(operator.xor, heaps)
    for index, heap in enumerate(heaps):
        for left in (heap ^ total, 0, 1):
            move = heaps[:index] + [left] + heaps[index + 1:]
            if left < heap and is_lost(move, misere):
                return {"wins": True, "move": move}
    return {"wins": not is_lost(heaps, misere)}


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps(solve(request["heaps"], request["misere"])), flush=True)
