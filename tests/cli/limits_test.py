"""Memory and time. The sanitizers reserve too much address space to run these."""
import json
import resource
import subprocess

from program import GWEIQI, ProgramTest

MIB = 1 << 20


def chain(size):
    return json.dumps({"start": 0, "payoff": [v % 2 for v in range(size)],
                       "moves": [[v, v + 1] for v in range(size - 1)]})


class Limits(ProgramTest):
    def within(self, mebibytes, *words):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MIB, mebibytes * MIB))
        return subprocess.run([GWEIQI, *map(str, words)], cwd=self.folder, preexec_fn=limit,
                              capture_output=True, text=True, timeout=900)

    def test_running_out_of_memory_is_exit_3(self):
        least = next(size for size in range(20, 500, 4)
                     if self.within(size, "--version").returncode == 0)
        self.write("dag.json", self.text("generate", "random", 200000, "--acyclic", "--seed", 1))
        leaves = "".join(f"0->{v};" for v in range(1, 100000))
        self.write("star.dot", f"digraph {{ start=0; node [payoff=1]; {leaves} }}")
        for words in [["solve", "dag.json"], ["solve", "star.dot"],
                      ["verify", "duality", "--effort", "quick", "--jobs", 2]]:
            for more in [2, 8, 14, 20, 26]:
                done = self.within(least + more, *words, "--json")
                self.assertEqual(done.returncode, 3, (words, more, done.stderr))
                self.assertEqual(json.loads(done.stdout)["format"], 1)

    def test_replaying_a_chain_takes_linear_memory(self):
        game = self.write("chain.json", chain(60000))
        done = self.within(250, "check", "--replay", game, "--memory", "1G", "--", GWEIQI, "serve")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_too_many_vertices_are_refused_in_little_memory(self):
        self.write("big.json", '{"start":0,"moves":[],"payoff":[' + "0," * 5000000 + "0]}")
        done = self.within(100, "solve", "big.json")
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertIn("5,000,000 vertices", done.stderr)

    def test_the_time_limit_covers_reading(self):
        for command in [["solve"], ["count"], ["draw"], ["prove"], ["transform", "flip-tag"]]:
            with subprocess.Popen([GWEIQI, *command, "-", "--time-limit", "0.01"],
                                  stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
                self.assertEqual(run.wait(60), 3)
                self.assertIn("the time limit", run.stderr.read())

    def test_the_time_limit_covers_the_layout(self):
        game = self.text("generate", "random", 200, "--degree", 3, "--seed", 1)
        done = self.start("draw", "-", "-o", "game.svg", "--time-limit", 0.2, stdin=game)
        self.assertEqual((done.returncode, list(self.folder.iterdir())), (3, []))
        self.assertIn("the time limit", done.stderr)

    def test_a_drawing_without_a_best_play_is_no_error(self):
        game = self.text("generate", "go", "2x3")
        done = self.start("draw", "-", "--time-limit", 1e-9, stdin=game)
        self.assertEqual(done.returncode, 3)
        self.assertTrue(done.stdout.startswith("digraph"))
        self.assertTrue(done.stderr.startswith("warning: no best play"), done.stderr)
