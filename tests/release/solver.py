#!/usr/bin/env python3
"""A solver for plain games, written against release 0.1. Its argument, if any, picks a fault."""
import json
import sys


def value(game, at, visited, is_max, passed):
    options = [game["payoff"][at] if passed else value(game, at, visited, not is_max, True)]
    options += [value(game, target, visited | {target}, not is_max, False)
                for source, target in game["moves"] if source == at and target not in visited]
    return max(options) if is_max else min(options)


def main(fault=None):
    for index, line in enumerate(sys.stdin):
        game = json.loads(line)
        reply = {"value": value(game, game["start"], {game["start"]}, True, False)}
        if fault == "never-moves":
            reply["value"] = game["payoff"][game["start"]]
        elif fault == "half-off" or (fault == "right-once" and index > 0):
            reply["value"] += 0.5
        elif fault == "skips-every-tenth" and index % 10 == 9:
            reply = {"unknown": "skipped"}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
