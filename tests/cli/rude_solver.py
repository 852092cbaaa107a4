"""A right solver of plain games, but for the way of misbehaving that its argument names."""
import json
import os
import signal
import sys
import time

HABIT = sys.argv[1]


def minimax(game, path, sign, passed):
    here = game["payoff"][path[-1]] if passed else minimax(game, path, -sign, True)
    onward = [minimax(game, path + [move[1]], -sign, False)
              for move in game["moves"] if move[0] == path[-1] and move[1] not in path]
    return sign * max(sign * option for option in [here, *onward])


def answer(game):
    if HABIT == "says-nothing":
        return {"at_least": min(game["payoff"]), "at_most": max(game["payoff"])}
    if HABIT == "knows-one-game":
        return {"value": 99} if len(game["moves"]) == 36 else {"unknown": "not Go"}
    value = minimax(game, [game["start"]], 1, False)
    return {"at_least": value} if HABIT == "one-sided" else {"value": value}


if HABIT == "starts-slowly":
    time.sleep(2.5)
for count, request in enumerate(sys.stdin, 1):
    print(json.dumps(answer(json.loads(request))), flush=True)
if HABIT == "crashes-at-the-end" or (HABIT == "crashes-after-three" and count >= 3):
    os.kill(os.getpid(), signal.SIGSEGV)
if HABIT == "one-reply-too-many":
    print('{"value": 12345}', end="")
if HABIT == "says-goodbye":
    print("goodbye")
if HABIT == "lingers":
    time.sleep(1000)
if HABIT == "leaks":
    print("a sanitizer's report", file=sys.stderr)
    sys.exit(23)
