"""check, serve and merge, with solvers that keep to the protocol."""
import json
import subprocess
import xml.etree.ElementTree as Xml

from program import BUILD, GWEIQI, PYTHON, SOLVERS, TWO_CYCLE, ProgramTest

SERVE = ["--", GWEIQI, "serve"]
BUGGY = ["--", *PYTHON, SOLVERS / "buggy_solver.py"]


class RightSolvers(ProgramTest):
    def passes(self, *words):
        report = self.report("check", "--seed", 1, "--timeout", 60, *words)
        self.assertEqual(report["verdict"], "passed")
        return report

    def test_the_templates_and_the_baseline(self):
        for command in [[*PYTHON, SOLVERS / "solver.py"], ["node", SOLVERS / "solver.js"],
                        [BUILD / "examples/example_solver"], [BUILD / "bench/textbook"]]:
            report = self.passes("--games", 1000, "--", *command)
            self.assertEqual(report["games"], 1000)
            self.assertGreater(report["coverage"]["max_vertices"], 256)

    def test_the_search_engine_with_every_feature(self):
        report = self.passes("--with", "all", "--games", 500, "--jobs", 2, *SERVE)
        self.assertLessEqual({"wide", "deep", "hard"}, set(report["coverage"]["stages"]))

    def test_z3_as_the_subject_and_as_the_oracle(self):
        self.passes("--max-vertices", 4, "--games", 30, *SERVE, "--engine", "smt")
        report = self.passes("--max-vertices", 4, "--games", 30, "--oracle", "smt", *SERVE)
        self.assertEqual(report["coverage"]["oracles"], {"Z3": 30})

    def test_a_time_limit_passes_a_campaign_but_not_an_enumeration(self):
        self.passes("--time", 2, *SERVE)
        report = self.report("check", "--exhaustive", 5, "--time", 0.01, "--junit", "junit.xml",
                             *SERVE, status=3)
        self.assertEqual(report["verdict"], "incomplete")
        junit = Xml.parse(self.folder / "junit.xml")
        self.assertIsNotNone(junit.find(".//error"))
        for element in ["testsuite", ".//testcase"]:
            self.assertGreaterEqual(float(junit.find(element).get("time")), 0.01)


class WrongSolvers(ProgramTest):
    def test_a_failure_is_shrunk_saved_and_replayed(self):
        report = self.report("check", "--seed", 1, "--junit", "junit.xml", *BUGGY, status=1)
        self.assertEqual(report["fault"], "wrong-value")
        self.assertLessEqual(len(report["counterexample"]["payoff"]), 4)
        self.assertIn("visited vertices", report["causes"][0])
        saved = json.loads((self.folder / report["saved"]).read_text())
        self.assertEqual(saved, report["counterexample"])
        self.assertEqual(self.report("solve", report["saved"])["value"], report["expected"])
        Xml.parse(self.folder / report["picture"])
        self.assertIn("wrong-value",
                      Xml.parse(self.folder / "junit.xml").find(".//failure").get("message"))

        replay = subprocess.run(report["replay"], shell=True, cwd=self.folder, capture_output=True)
        self.assertEqual(replay.returncode, 1)
        again = self.report("check", "--games", 1, *BUGGY, status=1)
        self.assertEqual(again["found_in"]["stage"], "saved")
        self.report("check", "--games", 1, "--max-vertices", 2, *BUGGY)

    def test_a_failure_in_a_users_file_names_its_line(self):
        right = '{"start":0,"payoff":[0],"moves":[]}'
        wrong = '{"start":0,"payoff":[0,1,5],"moves":[[0,1,"min"]]}'
        games = self.write("games.jsonl", f"{right}\n\n{wrong}\n")
        solver = ["--", "sh", "-c", 'while read -r _; do echo \'{"move":null,"value":0}\'; done']
        self.report("check", "--replay", games, *solver)
        report = self.report("check", "--replay", games, TWO_CYCLE, *solver, status=1)
        self.assertEqual(report["found_in"]["origin"], TWO_CYCLE + ":1")
        self.refuses("games.jsonl:3", "check", "--replay", games, "--max-vertices", 2, *solver)
        bad = self.write("bad.jsonl", right + "\n{")
        self.refuses("bad.jsonl:2", "check", "--replay", bad, *solver)

    def test_a_folder_gives_its_games_whatever_their_names(self):
        self.write("a.game", "// one\ndigraph { start=a; a [payoff=1] }")
        self.write("b.txt", '{"start":0,"payoff":[0],"moves":[]}')
        self.write("notes.txt", "Two games.")
        self.assertEqual(self.report("check", "--replay", ".", *SERVE)["games"], 2)

    def test_a_folder_that_cannot_be_written_does_not_cost_the_report(self):
        report = self.report("check", "--failures", "/dev/null/x", "--", "true", status=1)
        self.assertIn("not saved", report["warning"])

    def test_bad_usage(self):
        self.refuses("no-such-solver", "check", "--", "no-such-solver")
        self.refuses("two dashes", "check", "solver")
        self.refuses('did you mean "owners"?', "check", "--with", "ownrs", *SERVE)
        self.refuses("cannot go with", "check", "--shard", "0/2", "--time", 1, *SERVE)
        self.refuses("from 0 to 1", "check", "--shard", "2/2", *SERVE)
        self.refuses("limit", "check", "--exhaustive", 7, *SERVE)


class Merge(ProgramTest):
    def shard(self, index, *words, status=0):
        text = self.text("check", "--json", "--shard", f"{index}/2", *words, status=status)
        return self.write(f"{index}-{len(list(self.folder.iterdir()))}.json", text)

    def test_only_all_the_shards_of_one_campaign_pass(self):
        first, second = (self.shard(i, "--exhaustive", 2, *SERVE) for i in (0, 1))
        merged = self.report("merge", second, first)
        self.assertEqual((merged["verdict"], merged["games"]), ("passed", 75))
        self.refuses("missing: 1", "merge", first)
        self.refuses("repeated", "merge", first, first, second)
        self.refuses("options differ", "merge", first, self.shard(1, "--exhaustive", 1, *SERVE))
        self.refuses("different commands", "merge", first,
                     self.shard(1, "--exhaustive", 2, *SERVE, "--engine", "reference"))
        whole = (self.folder / second).read_text()
        for broken in ["", whole[:-9], "[]", whole.replace('"games":', '"games":1'),
                       whole.replace('"format":1', '"format":2'), json.dumps(merged)]:
            self.refuses("no shard's report", "merge", first, self.write("broken.json", broken))

    def test_a_failure_comes_through(self):
        shards = [self.shard(i, "--failures", f"failures{i}", *BUGGY, status=1) for i in (0, 1)]
        merged = self.report("merge", *shards, status=1)
        first = json.loads((self.folder / shards[0]).read_text())
        for field in ["fault", "counterexample", "expected", "best_play", "causes", "replay"]:
            self.assertEqual(merged[field], first[field])
