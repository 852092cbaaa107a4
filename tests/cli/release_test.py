"""What release 0.1.0 promised its users. Every later version must pass this file unchanged."""
import json
import re
import shutil
from fractions import Fraction

from program import GWEIQI, PYTHON, ROOT, ProgramTest

FILES = ROOT / "tests/release/files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))
SOLVER = [*PYTHON, ROOT / "tests/release/solver.py"]
GNU_GO = ["/usr/games/gnugo", "--mode", "gtp"]
GAME = FILES / "games/plain.json"
INSTANT = "0.000000001"

CLAIMS = """
    rules-agree encoding-agrees length-bound length-tight termination ends-on-vertex longest-is-even
    no-zugzwang duality order-invariance relabelling engines-agree add-start mover-tag drop-owners
    flip-tag length-bound-per-player ko-irrelevant history-irrelevant empty-payoff-irrelevant
    maximin-below-minimax always-saddle zermelo zermelo-forgetful gweiqi-is-positional
    finite-duration return-match chance-determined kuhn kernel-unique kernel-with-cycles
    kernel-is-minimax misere-sink sprague-grundy one-or-two nim wythoff hex-no-draw hex-first-player
""".split()

FLAGS = {
    "": "--version",
    "verify": "--effort --export-smt --jobs --json --list --seed",
    "check": "--exhaustive --failures --games --jobs --json --junit --ko --max-payoff "
             "--max-unknown --max-vertices --oracle --replay --seed --shard --time --timeout "
             "--tolerance --win-loss --with",
    "prove": "--export-smt --failures --json --max-vertices --memory --require --seed --time-limit",
    "solve": "--certificate --engine --jobs --json --memory --moves --time-limit",
    "audit": "--json",
    "count": "--engine --json --memory --time-limit",
    "judge": "--json",
    "transform": "--memory --time-limit",
    "generate": "",
    "generate go": "--first --ko --play --position --suicide",
    "generate random": "--acyclic --degree --first --free-start --ko --owners --seed",
    "generate nim": "--misere",
    "generate wythoff": "--misere",
    "generate isaacs": "--misere",
    "generate one-or-two": "--misere",
    "generate hex": "--misere",
    "generate geography": "--edges --seed --value",
    "kernel": "--json --misere -o --output --time-limit",
    "referee": "--ask --games --json --junit --ko --max-moves --seed --sgf --size --suicide "
               "--time-limit --timeout",
    "draw": "-o --output --time-limit",
    "serve": "--engine --jobs --memory --time-limit",
    "merge": "--json --junit",
}

# Shapes, as misfits() reads them.
NULL = type(None)
EXACT = re.compile(r"-?[0-9]+(/[0-9]+)?")
A_GAME = {"start": (int, str, NULL), "payoff": (list, dict), "moves": [list]}
EVIDENCE = [{"method": str, "outcome": str, "cases": int, "max_vertices": (int, NULL),
             "assumes": [str]}]
LISTED = {"id": str, "statement": str, "expected": str, "required": str}
DECIDED = {**LISTED, "verdict": str, "as_expected": bool, "evidence": EVIDENCE}
PROVE = {"transform": str, "preserves": str, "seed": int, "evidence": EVIDENCE, "warnings": [str],
         "relied_on": [{"id": str, "verdict": str, "evidence": EVIDENCE}]}
CHECK = {"games": int, "unknown": int, "unchecked": int, "seed": int, "version": str,
         "fingerprint": str, "command": [str],
         "coverage": {"stages": {...: int}, "oracles": {...: int}, "fields": {...: int},
                      "max_vertices": int, "complete_up_to": int}}
FAILURE = {**CHECK, "verdict": "failed", "fault": "wrong-value", "counterexample": A_GAME,
           "sent_after": [A_GAME], "expected": EXACT, "oracle": str, "got": str, "best_play": [str],
           "causes": [str], "flaky": False, "stderr": str, "saved": str, "picture": str,
           "warning": (str, NULL), "replay": str,
           "minimality": {"simplest": bool, "exhausted_vertices": int, "random_games": int},
           "found_in": {"stage": str, "origin": (str, NULL), "vertices": int}}
RULES = {"ko": str, "suicide": bool}
REFEREE = {"rules": [RULES], "engine": str, "size": int, "seed": int, "ask": (str, NULL),
           "games": int, "commands": int, "moves_undone": int, "longest_cycle": int,
           "empty_board_repeats": int,
           "answers": {kind: {"allowed": int, "refused": int} for kind in [
               "ordinary", "occupied", "ko_retake", "ko_retake_after_pass", "own_repeat",
               "passed_repeat", "other_repeat", "suicide", "suicide_repeat", "lone_suicide"]}}


def misfits(value, shape, path="report"):
    """Yields the places where `value` departs from `shape`.

    A shape is a type, a tuple of types, a pattern, a literal, [the shape of each element], or a
    dict of the fields that must be there, in which the key ... stands for every field.
    """
    if isinstance(shape, dict) and isinstance(value, dict):
        for key, part in (dict.fromkeys(value, shape[...]) if ... in shape else shape).items():
            if key in value:
                yield from misfits(value[key], part, f"{path}.{key}")
            else:
                yield f"{path}.{key} is missing"
    elif isinstance(shape, list) and isinstance(value, list):
        for index, element in enumerate(value):
            yield from misfits(element, shape[0], f"{path}[{index}]")
    elif not matches(value, shape):
        yield f"{path} is {value!r}, not {shape!r}"


def matches(value, shape):
    if isinstance(shape, tuple):
        return type(value) in shape
    if isinstance(shape, re.Pattern):
        return isinstance(value, str) and shape.fullmatch(value)
    return type(value) is shape or (type(value) is type(shape) and value == shape)


def meaning(text):
    """A game in JSON, with its defaults filled in and its payoffs exact however they are spelt."""
    game = {"ko": "positional", "first": "max", "history": [], "empty_payoff": 0,
            **json.loads(text, parse_float=Fraction)}
    payoff = game["payoff"]
    pairs = payoff.items() if isinstance(payoff, dict) else enumerate(payoff)
    return {"payoff": {vertex: Fraction(amount) for vertex, amount in pairs},
            "empty_payoff": Fraction(game["empty_payoff"]),
            **{key: game[key] for key in ["start", "moves", "ko", "first", "history"]}}


def unordered(text):
    game = meaning(text)
    return {**game, "moves": sorted(game["moves"])}


def logged(*command):
    """The command, with each line that it is sent first added to the file `log`."""
    script = 'while read -r l; do printf "%s\\n" "$l" >> log; printf "%s\\n" "$l"; done | "$@"'
    return ["sh", "-c", script, "sh", *command]


def take_log(test):
    log = test.folder / "log"
    lines = log.read_text().splitlines()
    log.unlink()
    return lines


def check(test, *words, solver=SOLVER, status=0):
    return test.report("check", "--timeout", 60, *words, "--", *solver, status=status)


class ReleaseFiles(ProgramTest):
    def test_games_are_read_whole(self):
        """A request shows everything but the names, and a drawing shows those."""
        for name, known in EXPECTED["games"].items():
            with self.subTest(name):
                check(self, "--replay", FILES / name, solver=logged(GWEIQI, "serve"))
                self.assertEqual(meaning(take_log(self)[0]), meaning(known["request"]))
                self.assertEqual(self.text("draw", FILES / name),
                                 self.text("draw", FILES / known["drawn"]))

    def test_games_give_the_same_results(self):
        for name, known in EXPECTED["games"].items():
            with self.subTest(name):
                solved = self.report("solve", FILES / name, "--moves")
                self.assertEqual(solved["value"], known["value"])
                self.assertEqual({m["move"]: m["value"] for m in solved["moves"]}, known["moves"])
                counted = self.report("count", FILES / name)
                self.assertEqual((counted["plays"], counted["longest"]),
                                 (known["plays"], known["longest"]))
                judged = self.report("judge", FILES / known["drawn"], *known["play"])
                self.assertEqual(judged["payoff"], known["value"])

    def test_certificates_prove_the_value_of_their_game_alone(self):
        for certificate, name in EXPECTED["certificates"].items():
            with self.subTest(certificate):
                known = EXPECTED["games"][name]
                for game in [name, known["drawn"]]:
                    report = self.report("audit", FILES / game, FILES / certificate)
                    self.assertEqual((report["valid"], report["value"]), (True, known["value"]))
                self.assertFalse(self.report("audit", GAME, FILES / certificate, status=1)["valid"])

    def test_transforms_give_the_same_games(self):
        files = [(name, FILES / f"transforms/{name}.transform") for name in EXPECTED["transforms"]]
        built_in = [(name, name) for name in ["add-start", "drop-owners", "flip-tag", "mover-tag"]]
        for name, transform in files + built_in:
            with self.subTest(str(transform)):
                target = self.text("transform", transform, FILES / EXPECTED["transforms"][name])
                self.assertEqual(unordered(target),
                                 unordered((FILES / f"transformed/{name}.json").read_bytes()))

    def test_saved_failures_replay(self):
        for name, fault, earlier in [("wrong-value-5058ca9f.json", "never-moves", 0),
                                     ("wrong-value-97381461.jsonl", "right-once", 1)]:
            with self.subTest(name):
                saved = FILES / "failures" / name
                self.assertEqual(check(self, "--replay", saved)["games"], earlier + 1)
                report = check(self, "--replay", saved, solver=[*SOLVER, fault], status=1)
                self.assertEqual((report["fault"], len(report["sent_after"])),
                                 ("wrong-value", earlier))

    def test_saved_failures_go_first(self):
        shutil.copytree(FILES / "failures", self.folder / ".gweiqi/failures")
        report = check(self, "--seed", 1, "--games", 1, solver=[*SOLVER, "never-moves"], status=1)
        self.assertEqual(report["found_in"]["stage"], "saved")

    def test_shards_that_passed_merge(self):
        paths = [FILES / f"shards/passed-{index}.json" for index in (0, 1)]
        first, second = (json.loads(path.read_text())["coverage"] for path in paths)
        sums = {group: {key: count + second[group][key] for key, count in first[group].items()}
                for group in ["stages", "oracles", "fields"]}
        shape = {"verdict": "passed", "games": 100, "seed": 0, "shards": 2,
                 "coverage": {**sums, "max_vertices": 341, "complete_up_to": 2}}
        self.assertEqual(list(misfits(self.report("merge", *paths), shape)), [])
        self.assertIn("error", self.report("merge", paths[0], status=2))
        self.assertIn("error",
                      self.report("merge", paths[0], FILES / "shards/failed-1.json", status=2))

    def test_a_failure_comes_through_a_merge(self):
        paths = sorted(FILES.glob("shards/failed-*.json"))
        shards = [json.loads(path.read_text()) for path in paths]
        failed = next(shard for shard in shards if shard["verdict"] == "failed")
        merged = self.report("merge", *paths, status=1)
        self.assertEqual(list(misfits(merged, FAILURE)), [])
        for field in ["command", "expected", "got", "best_play", "saved", "picture", "replay"]:
            self.assertEqual(merged[field], failed[field])
        self.assertEqual(meaning(json.dumps(merged["counterexample"])),
                         meaning(json.dumps(failed["counterexample"])))


class ReleaseReports(ProgramTest):
    def fits(self, report, shape):
        self.assertEqual(list(misfits(report, shape)), [])
        return report

    def test_a_missing_or_retyped_field_is_noticed_and_a_new_one_is_not(self):
        shape = {"a": [{"b": int}], "c": {...: EXACT}, "d": False}
        self.fits({"a": [{"b": 1, "new": 2}], "c": {"x": "-1/2"}, "d": False}, shape)
        wrong = {"a": [{}, {"b": True}, 1], "c": {"x": 1, "y": "0.5"}, "d": 0}
        self.assertEqual(len(list(misfits(wrong, shape))), 6)

    def test_verify(self):
        report = self.report("verify", "one-or-two", "longest-is-even", "ko-irrelevant",
                             "--effort", "quick", "--seed", 1)
        self.fits(report, {"passed": True, "seed": 1, "effort": "quick", "claims": [DECIDED],
                           "relied_on": [DECIDED]})
        claims = {claim["id"]: claim for claim in report["claims"]}
        self.fits(claims, {"one-or-two": {"expected": "holds", "verdict": "proved"},
                           "ko-irrelevant": {"expected": "refuted", "verdict": "refuted",
                                             "counterexample": A_GAME, "explanation": [str]}})
        self.assertTrue(all(claim["evidence"] for claim in claims.values()))

    def test_every_claim_is_still_listed(self):
        report = self.fits(self.report("verify", "--list"), {"claims": [LISTED]})
        self.assertEqual(set(CLAIMS) - {claim["id"] for claim in report["claims"]}, set())

    def test_prove_proved(self):
        report = self.report("prove", FILES / "transforms/add-start.transform", "--max-vertices", 2)
        self.fits(report, {**PROVE, "verdict": "proved", "transform": "add-start",
                           "preserves": "plays",
                           "proof": {"argument": str, "depth": int, "invariant": [str]}})

    def test_prove_refuted(self):
        report = self.report("prove", FILES / "transforms/flip-tag.transform", status=1)
        self.fits(report, {
            **PROVE, "verdict": "refuted", "preserves": "value", "counterexample": A_GAME,
            "fewest_vertices": True, "explanation": [str], "saved": str, "picture": str,
            "difference": {"kind": "value", "target": A_GAME, "source_play": [str],
                           "target_plays": [[str]], "source_value": EXACT, "target_value": EXACT,
                           "source_best_play": [str], "target_best_play": [str]}})

    def test_prove_bounded(self):
        """The claim is false at four vertices, so no prover can do better."""
        report = self.report("prove", FILES / "transforms/no-opening-pass.transform",
                             "--max-vertices", 3, status=3)
        self.fits(report, {**PROVE, "verdict": "bounded", "max_vertices": 3})

    def test_solve_and_audit(self):
        self.fits(self.report("solve", GAME, "--moves", "--certificate", "proof"),
                  {"value": "-1", "play": [str], "engines": {"search": {"value": "-1"}},
                   "certificate": "proof", "moves": [{"move": str, "value": EXACT}]})
        self.fits(self.report("audit", GAME, "proof"),
                  {"valid": True, "value": "-1", "lemmas": int})
        self.fits(self.report("audit", GAME, self.write("proof", "nonsense"), status=1),
                  {"valid": False, "value": None, "reason": str})

    def test_solve_undecided(self):
        game = self.text("generate", "random", 13, "--seed", 1)
        report = self.report("solve", "-", "--engine", "reference", "--time-limit", INSTANT,
                             stdin=game, status=3)
        self.fits(report, {"unknown": str, "at_least": EXACT, "at_most": EXACT})
        self.assertIsNone(report.get("value"))

    def test_count_and_judge(self):
        self.fits(self.report("count", GAME), {"plays": "33", "longest": 8})
        self.fits(self.report("judge", GAME, 0, 2, "pass", "pass"),
                  {"legal": True, "payoff": "-1", "length": 3})
        self.fits(self.report("judge", GAME, 0, 3, 0, "pass", "pass", status=1),
                  {"legal": False, "index": 2, "rule": 7, "reason": str})

    def test_kernel(self):
        report = self.fits(self.report("kernel", "nim", 1, 2),
                           {"positions": 6, "misere": False, "start": [int], "won": True,
                            "winning_moves": [{"move": str, "to": [int]}]})
        self.assertCountEqual(report["kernel"], [[0, 0], [1, 1]])
        self.assertEqual([move["to"] for move in report["winning_moves"]], [[1, 1]])
        self.fits(self.report("kernel", "hex", "2x2"),
                  {"start": str, "winning_moves": [{"move": str, "to": str}], "kernel": [str]})

    def test_check(self):
        words = ["--seed", 1, "--games", 30, "--max-vertices", 3]
        self.fits(check(self, *words), {**CHECK, "verdict": "passed", "games": 30, "seed": 1})
        self.fits(check(self, *words, solver=[*SOLVER, "skips-every-tenth"], status=3),
                  {**CHECK, "verdict": "incomplete", "reason": str, "first_unknown": str})
        self.fits(check(self, *words, solver=[*SOLVER, "right-once"], status=1), FAILURE)

    def test_shards_and_merge(self):
        for index in (0, 1):
            report = check(self, "--games", 20, "--max-vertices", 3, "--shard", f"{index}/2")
            self.fits(report, {**CHECK, "verdict": "shard-passed",
                               "shard": {"index": index, "count": 2}})
            self.write(f"{index}.json", json.dumps(report))
        self.fits(self.report("merge", "0.json", "1.json"),
                  {**CHECK, "verdict": "passed", "games": 20, "shards": 2})

    def test_referee(self):
        words = ["referee", "--ko", "positional", "--seed", 1, "--games", 30, "--", *GNU_GO]
        report = self.fits(self.report(*words, "--positional-superko"),
                           {**REFEREE, "verdict": "passed", "claimed": [RULES]})
        self.assertEqual([rules["ko"] for rules in report["rules"]], ["positional"])
        self.fits(self.report(*words, status=1),
                  {**REFEREE, "verdict": "failed", "fault": "allows-forbidden", "closest": RULES,
                   "witness": {"reason": str, "moves": [str], "commands": [str], "board": str,
                               "reproduced": True, "contradicts": [RULES]}})
        self.fits(self.report("referee", "--time-limit", INSTANT, *words[1:], status=3),
                  {**REFEREE, "verdict": "incomplete", "reason": str})

    def test_an_error(self):
        self.fits(self.report("solve", "missing.json", status=2), {"error": str})


class ReleaseFlags(ProgramTest):
    def test_every_command_and_flag_is_still_in_the_help(self):
        helps = {command: self.text(*command.split(), "--help") for command in FLAGS}
        for command, flags in FLAGS.items():
            with self.subTest(command):
                # A flag counts only where it is defined, and not in an example.
                entries = re.findall(r"^ +(-[\w-]+(?:, ?-[\w-]+)*)", helps[command], re.MULTILINE)
                defined = re.findall(r"[\w-]+", " ".join(entries))
                self.assertEqual({"-h", "--help", *flags.split()} - set(defined), set())
                if command:
                    parent, _, name = command.rpartition(" ")
                    self.assertRegex(helps[parent], rf"(?m)^ +{name}\s")

    def test_version(self):
        version = re.match(r"gweiqi (\d+\.\d+\.\d+\S*)", self.text("--version"))
        self.assertIsNotNone(version)
        self.assertEqual(check(self, "--replay", GAME)["version"], version[1])

    def test_moves(self):
        moves = self.report("solve", GAME, "--moves")["moves"]
        self.assertCountEqual([(move["move"], move["value"]) for move in moves],
                              [("2", "-1"), ("3", "-2"), ("pass", "-2")])

    def payoffs_sent(self, *words):
        check(self, "--seed", 1, "--games", 200, "--max-vertices", 6, *words,
              solver=logged(GWEIQI, "serve"))
        return {amount for line in take_log(self) for amount in meaning(line)["payoff"].values()}

    def test_win_loss(self):
        self.assertEqual(self.payoffs_sent("--win-loss", "--with", "fractions,huge"), {0, 1})
        self.assertIn("error", check(self, "--win-loss", "--replay", GAME, status=2))

    def test_max_payoff(self):
        self.assertGreater(max(map(abs, self.payoffs_sent("--with", "huge"))), 3)
        self.assertIn(max(map(abs, self.payoffs_sent("--with", "huge", "--max-payoff", 3))), (2, 3))
        self.assertIn("error", check(self, "--max-payoff", 1, "--replay", GAME, status=2))

    def test_max_unknown(self):
        games = self.write("games.jsonl", "".join(
            json.dumps({"start": 0, "payoff": [payoff], "moves": []}) + "\n"
            for payoff in range(20)))
        for words, status, verdict in [([], 3, "incomplete"),
                                       (["--max-unknown", "5"], 3, "incomplete"),
                                       (["--max-unknown", "10"], 0, "passed"),
                                       (["--max-unknown", "15%"], 0, "passed")]:
            report = check(self, "--replay", games, "--jobs", 1, *words,
                           solver=[*SOLVER, "skips-every-tenth"], status=status)
            self.assertEqual((report["verdict"], report["unknown"]), (verdict, 2))

    def test_tolerance(self):
        for words, status, verdict in [([], 1, "failed"), (["--tolerance", "0.49"], 1, "failed"),
                                       (["--tolerance", "1/2"], 0, "passed")]:
            report = check(self, "--replay", GAME, *words, solver=[*SOLVER, "half-off"],
                           status=status)
            self.assertEqual(report["verdict"], verdict)

    def test_time_limit(self):
        """One limit is over before the work begins, and the other is never reached."""
        request = self.text("generate", "random", 13, "--seed", 1)
        game = self.write("game.json", request)
        wide = self.write("wide.json", self.text("generate", "random", 3000, "--ko", "per-player",
                                                 "--seed", 1))
        for words in [["solve", game, "--engine", "reference"],
                      ["count", game, "--engine", "reference"], ["kernel", "wythoff", 100, 100],
                      ["transform", "flip-tag", wide], ["draw", game]]:
            with self.subTest(words[0]):
                self.text(*words, "--time-limit", INSTANT, status=3)
                self.assertTrue(self.text(*words, "--time-limit", 600))
        report = self.report("prove", "mover-tag", "--time-limit", INSTANT, status=3)
        self.assertIn(report["verdict"], ["unknown", "tested", "bounded"])
        for limit, field in [(INSTANT, "unknown"), (600, "value")]:
            reply = self.text("serve", "--engine", "reference", "--time-limit", limit,
                              stdin=request)
            self.assertIn(field, json.loads(reply))

    def test_ask(self):
        for way, used, unused in [("auto", {"is_legal"}, set()), ("is_legal", {"is_legal"}, set()),
                                  ("undo", {"undo"}, {"is_legal"}),
                                  ("replay", {"clear_board"}, {"is_legal", "undo"})]:
            with self.subTest(way):
                report = self.report("referee", "--ask", way, "--seed", 1, "--games", 10,
                                     "--", *logged(*GNU_GO, "--positional-superko"))
                self.assertEqual(report["ask"], "is_legal" if way == "auto" else way)
                sent = set(re.findall(r"(?m)^\d* ?(\w+)", "\n".join(take_log(self))))
                self.assertEqual(sent & (used | unused), used)

    def test_position(self):
        game = self.text("generate", "go", "2x2", "--position", "X./.O")
        self.assertEqual(json.loads(game)["start"], "X./.O")
        self.assertTrue(self.report("judge", "-", "X./.O", "XX/.O", "pass", "pass",
                                    stdin=game)["legal"])
        for position, value in [(".X.", "3"), (".O.", "-3")]:
            game = self.text("generate", "go", "1x3", "--position", position)
            self.assertEqual(self.report("solve", "-", stdin=game)["value"], value)
        self.text("generate", "go", "1x2", "--position", "XO", status=2)
