"""scripts/layers, on a copy of the source with one include added."""
import shutil
import subprocess

from program import ROOT, ProgramTest

CROSSINGS = [("model/core/game.cpp", '"model/io/notation.hpp"'),
             ("engine/audit/audit.cpp", '"engine/arena.hpp"'),
             ("engine/arena.cpp", "<gweiqi/generators.hpp>"),
             ("smt/finding.hpp", '"model/../properties/shrink/shrink.hpp"'),
             ("checks/campaign/sweep.cpp", '"smt/finding.hpp"'),
             ("cli/main.cpp", "<z3++.h>")]


class Layers(ProgramTest):
    def test_each_crossing_is_named(self):
        for folder in ["model", "engine", "properties", "smt", "checks", "cli"]:
            shutil.copytree(ROOT / folder, self.folder / folder)
        for file, header in CROSSINGS:
            with open(self.folder / file, "a") as source:
                source.write(f"#include {header}\n")
        done = subprocess.run([ROOT / "scripts/layers", self.folder], capture_output=True,
                              text=True)
        self.assertEqual(done.returncode, 1)
        self.assertEqual({line.split(":")[0] for line in done.stdout.splitlines()},
                         {file for file, _ in CROSSINGS})
