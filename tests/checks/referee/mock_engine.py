#!/usr/bin/env python3
"""A small GTP engine with switches for its rules and its faults. It shares no code with Gweiqi."""

import argparse
import functools
import os
import sys
from typing import NamedTuple

FAULTS = {
    "forgets-empty": "the starting board is not in the history",
    "stale-undo": "undo leaves the undone board in the history",
    "amnesic-undo": "undo wipes the history",
    "stale-clear": "clear_board keeps the history",
    "also-simple-ko": "bars an immediate retake whatever its superko rule says",
    "any-play": "play accepts anything",
    "lax-play": "is_legal is right, but play accepts anything",
    "crash": "exits on capturing two stones or more",
    "hang": "loops for ever on capturing two stones or more",
    "babble": "prints a debugging line on capturing two stones or more",
    "no-flush": "does not flush its replies",
    "no-blank": "does not end a reply with an empty line",
    "no-id": "does not repeat a command's id",
    "big-only": "refuses boards below 9x9",
    "declines-undo": "offers undo and then declines it, which the protocol allows",
    "dies-on-quit": "is killed by a signal after it has answered quit",
    "leaks": "exits with status 23 after quit",
    "quits-twice": "answers quit twice",
    "untidy": "writes CRLF, tabs, comments and blank lines, which a controller should take",
}


class Position(NamedTuple):
    board: str
    mover: str
    by_pass: bool


@functools.cache
def neighbours(point: int, size: int) -> list[int]:
    row, column = divmod(point, size)
    beside = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [r * size + c for r, c in beside if 0 <= r < size and 0 <= c < size]


def remove_if_dead(board: list[str], point: int, size: int) -> None:
    group = [point]
    for stone in group:
        for other in neighbours(stone, size):
            if board[other] == ".":
                return
            if board[other] == board[point] and other not in group:
                group.append(other)
    for stone in group:
        board[stone] = "."


def placed(before: str, colour: str, point: int, size: int) -> str:
    board = list(before)
    board[point] = colour
    for other in neighbours(point, size):
        if board[other] not in (".", colour):
            remove_if_dead(board, other, size)
    remove_if_dead(board, point, size)
    return "".join(board)


class Refusal(Exception):
    pass


class Engine:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.size = 19
        self.line: list[Position] = []
        self.history: list[Position] = []

    def clear(self) -> None:
        self.line = [Position("." * self.size**2, "w", False)]
        if self.options.fault != "stale-clear":
            self.history = []
        if self.options.fault != "forgets-empty":
            self.history.append(self.line[0])

    def repeats(self, board: str, colour: str) -> bool:
        if self.options.ko == "simple" or self.options.fault == "also-simple-ko":
            if len(self.line) >= 2 and board == self.line[-2].board != self.line[-1].board:
                return True
        if self.options.ko == "simple":
            return False
        recent = self.history[-self.options.memory:]
        if self.options.ko == "positional":
            return any(position.board == board for position in recent)
        return (board, colour, False) in recent or (
            self.options.ko == "situational" and (board, colour, True) in recent)

    def attempt(self, colour: str, vertex: str) -> tuple[Position, bool]:
        """The position after a move, and whether the move is legal."""
        before, colour = self.line[-1].board, colour[0]
        if vertex == "pass":
            return Position(before, colour, True), True
        point = (int(vertex[1:]) - 1) * self.size + "abcdefghj".index(vertex[0])
        board = placed(before, colour, point, self.size)
        legal = (before[point] == "." and (self.options.suicide or board[point] != ".")
                 and not self.repeats(board, colour))
        return Position(board, colour, False), legal

    def play(self, colour: str, vertex: str) -> None:
        position, legal = self.attempt(colour, vertex)
        if not legal and self.options.fault not in ("any-play", "lax-play"):
            raise Refusal("illegal move")
        if position.board.count(".") > self.line[-1].board.count("."):
            self.misbehave()
        self.line.append(position)
        self.history.append(position)

    def misbehave(self) -> None:
        if self.options.fault == "crash":
            sys.exit("too many prisoners")
        while self.options.fault == "hang":
            pass
        if self.options.fault == "babble":
            print("captured!")

    def undo(self) -> None:
        if len(self.line) < 2 or self.options.fault == "declines-undo":
            raise Refusal("cannot undo")
        self.line.pop()
        if self.options.fault == "amnesic-undo":
            self.history.clear()
        elif self.options.fault != "stale-undo":
            self.history.pop()

    def answer(self, command: str, arguments: list[str]) -> str:
        if command in self.options.without:
            raise Refusal("unknown command")
        if command == "is_legal":
            return str(int(self.attempt(*arguments)[1]))
        if command == "known_command":
            return "false" if arguments[0] in self.options.without else "true"
        if command == "play":
            self.play(*arguments)
        elif command == "undo":
            self.undo()
        elif command == "clear_board":
            self.clear()
        elif command == "boardsize":
            self.size = int(arguments[0])
            if self.options.fault == "big-only" and self.size < 9:
                raise Refusal("unacceptable size")
        return {"protocol_version": "2", "name": "Mock", "version": "1\nof two lines"}.get(
            command, "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ko", default="positional",
                        choices=["simple", "per-player", "situational", "positional"])
    parser.add_argument("--suicide", action="store_true")
    parser.add_argument("--memory", type=int, default=0, help="look only so many moves back")
    parser.add_argument("--without", action="append", default=[], metavar="COMMAND")
    parser.add_argument("--fault", choices=FAULTS,
                        help="; ".join(f"{name}: {what}" for name, what in FAULTS.items()))
    options = parser.parse_args()
    engine = Engine(options)
    output = os.fdopen(sys.stdout.fileno(), "w", newline="", closefd=False)
    sys.stdout = output
    for line in sys.stdin:
        words = line.lower().split()
        number = words.pop(0) if words[0].isdigit() else ""
        if options.fault == "no-id":
            number = ""
        try:
            reply = f"={number} {engine.answer(words[0], words[1:])}\n"
        except Refusal as refusal:
            reply = f"?{number} {refusal}\n"
        if options.fault != "no-blank":
            reply += "\n"
        if options.fault == "untidy":
            reply = ("\n# thinking\n" + reply.replace(" ", "\t", 1)).replace("\n", "\r\n")
        output.write(reply)
        if options.fault != "no-flush":
            output.flush()
    if options.fault == "quits-twice":
        output.write("=\n\n")
    output.flush()
    if options.fault == "dies-on-quit":
        os.abort()
    if options.fault == "leaks":
        print("a sanitizer's report", file=sys.stderr)
        sys.exit(23)


if __name__ == "__main__":
    main()
