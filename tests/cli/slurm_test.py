"""examples/slurm-check against the stand-ins in tests/slurm/mock."""
import os
import subprocess

from program import GWEIQI, ROOT, ProgramTest

RIGHT = f"exec '{GWEIQI}' serve"
WRONG = """while read -r game; do echo '{"value":7}'; done"""


class Slurm(ProgramTest):
    def setUp(self):
        super().setUp()
        self.results = self.folder / "the results"
        (self.folder / "queue").mkdir()
        (self.folder / "bin").mkdir()
        self.program("bin/gweiqi", f"exec '{GWEIQI}' \"$@\"")
        self.program("bin/solver", RIGHT)

    def program(self, name, text):
        (self.folder / self.write(name, f"#!/bin/sh\n{text}\n")).chmod(0o755)

    def campaign(self, status, shards=1, solver=("solver",), size=1, **settings):
        path = f"{self.folder}/bin:{ROOT}/tests/slurm/mock:{os.environ['PATH']}"
        done = subprocess.run(
            [ROOT / "examples/slurm-check", self.results.name, str(shards),
             "--exhaustive", str(size), "--", *solver],
            env={**os.environ, "PATH": path, "GWEIQI": "gweiqi", **settings}, cwd=self.folder,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def reports(self, pattern="shard-*.json"):
        return sorted(self.results.rglob(pattern))

    def queued(self):
        return [path.read_text().split() for path in self.folder.glob("queue/*.tasks")]

    def test_reports_count_only_for_the_solver_that_they_checked(self):
        self.campaign(0)
        self.program("bin/solver", WRONG)
        self.assertIn("kept but do not count: changed since: solver\n", self.campaign(1))
        self.program("bin/solver", RIGHT)
        self.assertIn("0 of 1 shards to run", self.campaign(0))

    def test_every_named_file_is_watched(self):
        solver = ["env", "solver", self.write("a b", ""), "--book=" + self.write("book", "")]
        self.campaign(0, solver=solver)
        for name in ["bin/gweiqi", "bin/solver", "a b", "book"]:
            with open(self.folder / name, "a") as file:
                file.write("\n")
        output = self.campaign(0, solver=solver)
        self.assertIn("changed since: a\\ b book gweiqi solver\n", output)
        self.assertIn("1 of 1 shards to run", output)

    def test_a_change_while_a_shard_waits_is_no_pass(self):
        self.program("bin/solver", WRONG)
        self.program("right", RIGHT)
        output = self.campaign(3, BEFORE_SHARDS="mv bin/solver wrong; cp right bin/solver",
                               BEFORE_MERGE="mv wrong bin/solver")
        self.assertRegex(output, "changed during the run.*: solver;")
        self.campaign(1)

    def test_a_change_that_is_undone_while_a_shard_runs_is_no_pass(self):
        self.program("bin/solver", f'echo new > "$1"; echo old > "$1"; {RIGHT}')
        output = self.campaign(3, solver=["solver", self.write("book", "old\n")])
        self.assertRegex(output, "changed during the run.*: book;")
        self.assertEqual((len(self.reports()), len(self.reports("*.stale"))), (0, 1))

    def test_a_change_after_the_last_shard_is_no_pass(self):
        self.campaign(0)
        self.assertIn("changed during", self.campaign(3, BEFORE_MERGE="echo >> bin/solver"))
        self.assertFalse((self.results / "report.json").exists())

    def test_reports_that_name_no_contents_are_kept_and_do_not_count(self):
        self.results.mkdir()
        (self.results / "campaign").write_text("1 --exhaustive 1 -- solver ")
        report = self.text("check", "--json", "--shard", "0/1", "--exhaustive", 1,
                           "--", "bin/solver")
        (self.results / "shard-0.json").write_text(report)
        self.assertIn("another campaign", self.campaign(2, shards=2))
        self.program("bin/solver", WRONG)
        self.assertIn("nothing says which files they checked", self.campaign(1))
        self.assertEqual((self.results / "shard-0.json").read_text(), report)

    def test_a_refused_job_is_undecided_and_leaves_nothing_behind(self):
        for job, limit in [("first array", 1), ("second array", 2), ("merge", 4)]:
            with self.subTest(job):
                output = self.campaign(3, shards=4, MAX_ARRAY_SIZE="2", LIMIT=str(limit))
                self.assertIn("sbatch refused", output)
                self.assertEqual(self.queued(), [])
        self.campaign(0, LIMIT="2")

    def test_a_campaign_without_reports_does_not_hold_the_folder(self):
        self.campaign(2, size=99)
        self.campaign(0)
        self.assertIn("another campaign", self.campaign(2, size=2))

    def test_no_other_failure_looks_like_a_fault(self):
        self.campaign(0)
        for command in ["scontrol", "realpath", "mkdir", "rm", "sha256sum", "cat", "gweiqi"]:
            with self.subTest(command):
                self.program("bin/" + command, "exit 1")
                self.campaign(3)
                (self.folder / "bin" / command).unlink()

    def test_a_verdict_that_cannot_be_written_is_no_fault(self):
        self.campaign(3, BEFORE_MERGE=f"mkdir '{self.results}/verdict.txt'")

    def test_bad_usage(self):
        self.assertIn("no program ./absent", self.campaign(2, solver=["./absent"]))
        self.assertIn("usage", self.campaign(2, solver=[]))
        for shards in [0, "x", 1000001]:
            self.assertIn("usage", self.campaign(2, shards=shards, QUEUE_ONLY="1"))

    def test_more_shards_than_an_array_holds(self):
        self.campaign(0, shards=3, MAX_ARRAY_SIZE="2")
        self.reports()[2].unlink()
        self.assertIn("1 of 3 shards to run", self.campaign(0, shards=3, MAX_ARRAY_SIZE="2"))

    def test_the_schedulers_limit_on_tasks_is_kept(self):
        self.campaign(3, shards=3, SCHEDULER="defer,max_array_tasks=2", QUEUE_ONLY="1")
        self.assertCountEqual(self.queued(), [["0", "1"], ["0"]])

    def test_many_shards_fit_on_the_command_line(self):
        self.campaign(3, shards=24000, MAX_ARRAY_SIZE="4000001", QUEUE_ONLY="1")
        self.assertEqual(sum(map(len, self.queued())), 24000)
