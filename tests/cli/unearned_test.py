"""Runs that must not pass, or not in silence, and causes that must not be named."""
import json
import xml.etree.ElementTree as Xml

from program import GWEIQI, PYTHON, ROOT, TWO_CYCLE, ProgramTest

SERVE = ["--", GWEIQI, "serve"]
GAME = '{"start":0,"payoff":[0,1],"moves":[[0,1]]}'


def rude(habit, *options):
    return ["--seed", 1, "--games", 100, *options,
            "--", *PYTHON, ROOT / "tests/cli/rude_solver.py", habit]


def engine(fault):
    return ["--seed", 1, "--games", 12, "--",
            *PYTHON, ROOT / "tests/checks/referee/mock_engine.py", "--fault", fault]


class Endings(ProgramTest):
    def test_a_signal_or_a_further_reply_fails_and_is_replayed(self):
        for habit, fault in [("crashes-at-the-end", "crash"), ("one-reply-too-many", "bad-reply")]:
            report = self.report("check", *rude(habit, "--failures", habit), status=1)
            self.assertEqual((report["fault"], report["at_end"], report["flaky"]),
                             (fault, True, False))
            self.assertEqual(len(report["counterexample"]["payoff"]), 1)
            self.report("check", *rude(habit, "--replay", report["saved"]), status=1)

    def test_a_crash_that_needs_earlier_games_keeps_them(self):
        words = rude("crashes-after-three", "--jobs", 2, "--max-vertices", 5)
        report = self.report("check", *words, status=1)
        self.assertEqual((report["fault"], len(report["sent_after"])), ("crash", 2))

    def test_the_end_of_a_timed_run_counts_too(self):
        words = rude("crashes-at-the-end", "--time", 0.01, "--max-vertices", 3)
        self.assertEqual(self.report("check", *words, status=1)["fault"], "crash")

    def test_an_untidy_ending_is_a_warning_in_every_form_unless_strict(self):
        report = self.report("check", *rude("leaks", "--junit", "junit.xml"))
        self.assertIn("exit status 23", report["warnings"][0])
        for text in [report["stderr"], self.text("check", *rude("leaks")),
                     Xml.parse(self.folder / "junit.xml").find(".//system-out").text]:
            self.assertIn("a sanitizer's report", text)
        self.assertIn("goodbye", self.report("check", *rude("says-goodbye"))["warnings"][0])
        lingering = self.report("check", *rude("lingers", "--timeout", 1))
        self.assertIn("no exit", lingering["warnings"][0])
        strict = self.report("check", *rude("leaks", "--strict-exit"), status=1)
        self.assertEqual(strict["fault"], "crash")
        self.assertIn("--strict-exit", strict["replay"])
        self.assertNotIn("warnings", self.report("check", *rude("none", "--strict-exit")))

    def test_an_engine_is_held_to_the_same(self):
        for fault, kind in [("dies-on-quit", "crash"), ("quits-twice", "bad-reply")]:
            self.assertEqual(self.report("referee", *engine(fault), status=1)["fault"], kind)
        report = self.report("referee", *engine("leaks"))
        self.assertIn("exit status 23", report["warnings"][0])
        self.assertIn("sanitizer", report["stderr"])
        self.report("referee", "--strict-exit", *engine("leaks"), status=1)


class Unearned(ProgramTest):
    def merged(self, habit, status):
        shards = [self.write(f"{i}.json",
                             self.text("check", "--json", *rude(habit, "--shard", f"{i}/2")))
                  for i in (0, 1)]
        return self.report("merge", *shards, status=status)

    def test_bounds_that_rule_nothing_out_are_incomplete(self):
        for report in [self.report("check", *rude("says-nothing"), status=3),
                       self.merged("says-nothing", 3)]:
            self.assertIn("rule out", report["reason"])
        coverage = self.report("check", *rude("one-sided"))["coverage"]
        self.assertTrue(0 < coverage["fixed"] < 100)
        self.assertIn("replies fixed the value", self.text("check", *rude("one-sided")))
        self.assertIn("exit status 23", self.merged("leaks", 0)["warnings"][0])

    def test_a_folder_loses_no_game_in_silence(self):
        for name in ["games", "elsewhere"]:
            (self.folder / name).mkdir()
        self.write("games/array.json", f"[\n{GAME},\n\n{GAME}\n]")
        self.write("games/notes.txt", "[1] Three games.")
        self.write("elsewhere/one.json", GAME)
        (self.folder / "games/link").symlink_to("../elsewhere")
        (self.folder / "games/loop").symlink_to(".")
        report = self.report("check", "--replay", "games", *SERVE)
        self.assertEqual(report["games"], 3)
        self.assertEqual(report["warnings"], ["left out as no game: games/notes.txt"])
        self.refuses("array.json:2", "check", "--replay", "games", "--max-vertices", 1, *SERVE)
        self.refuses("must be a game", "check", "--replay", self.write("a", f"[{GAME},1]"), *SERVE)
        (self.folder / "games/old.game").write_bytes(b'{"comment":"\xe9",' + GAME[1:].encode())
        self.refuses("old.game:1:13: byte 0xE9", "check", "--replay", "games", *SERVE)

    def test_an_error_takes_the_place_of_an_earlier_junit_report(self):
        for wrong in [["check", "--junit", "junit.xml", "--", "no-such-solver"],
                      ["check", "--junit=junit.xml", "--no-such-option", *SERVE],
                      ["merge", "--junit", "junit.xml", "missing.json"],
                      ["referee", "--junit", "junit.xml", "--size", 0, "--", "true"]]:
            self.text("check", "--games", 1, "--junit", "junit.xml", *SERVE)
            self.text(*wrong, status=2)
            self.assertIsNotNone(Xml.parse(self.folder / "junit.xml").find(".//error"), wrong)
        self.text("merge", "--junit", self.write("game.json", GAME), status=2)
        self.assertEqual((self.folder / "game.json").read_text(), GAME)

    def test_giving_up_is_no_evidence_for_a_cause(self):
        game = self.write("go.json", self.text("generate", "go", "1x3"))
        self.assertEqual(len(json.loads((self.folder / game).read_text())["moves"]), 36)
        report = self.report("check", *rude("knows-one-game", "--replay", game), status=1)
        self.assertEqual(report["causes"], [])
        self.assertGreater(report["minimality"]["given_up"], 0)

    def test_a_slow_start_is_called_one(self):
        report = self.report("check", *rude("starts-slowly", "--timeout", 0.2), status=1)
        self.assertIn("slow to start", report["causes"][0])

    def test_an_enumeration_says_what_it_leaves_out(self):
        self.assertIn("moves in one order", self.text("check", "--exhaustive", 2, *SERVE))

    def test_a_premise_that_ran_out_of_time_did_not_fail(self):
        text = self.text("prove", "drop-owners", "--time-limit", 1e-6, status=3)
        self.assertNotIn("did not pass", text)

    def test_errors_name_the_way_on(self):
        self.refuses("subtract it", "generate", "go", "2x2", "--komi", 7.5)
        self.refuses("see gweiqi solve --help", "solve", TWO_CYCLE, "--mood")
        node_link = '{"directed":true,"multigraph":false,"graph":{},"nodes":[],"links":[]}'
        self.refuses("write_dot", "solve", "-", stdin=node_link)
