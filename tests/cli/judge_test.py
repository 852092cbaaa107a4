"""`judge` on records of Go, and positions that are taken from records."""
import json
import random

from program import ROOT, TWO_CYCLE, ProgramTest

TRIPLE_KO = ROOT / "examples/records/triple-ko.sgf"
LEGAL = "(;SZ[2:1];B[aa];W[ba])"
RETAKE = "(;SZ[2:1];B[aa];W[ba];B[aa])"


def verdicts(report, field):
    return {(rules["ko"], rules["suicide"]): rules.get(field) for rules in report["rules"]}


class JudgeRecords(ProgramTest):
    def test_the_verdict_is_about_the_rules_asked_for(self):
        report = self.report("judge", TRIPLE_KO, status=1)
        self.assertEqual((report["legal"], report["moves"], report["index"]), (False, 6, 6))
        self.assertEqual(len(report["rules"]), 8)
        for (ko, _), repeats in verdicts(report, "repeats").items():
            self.assertEqual(repeats, None if ko == "simple" else 0)
        lenient = self.report("judge", TRIPLE_KO, "--ko", "simple")
        self.assertTrue(lenient["legal"])
        self.assertEqual(lenient["rules"], report["rules"])
        self.refuses('did you mean "simple"', "judge", TRIPLE_KO, "--ko", "simpel")

    def test_moves_on_the_command_line(self):
        self.assertEqual(self.report("judge", "go", "25x25", "--play", "Z25 pass a1")["moves"], 3)
        words = ["go", "1x4", "--position", "O.X.", "--first", "white", "--play", "B1"]
        self.assertEqual(self.report("judge", *words, status=1)["rules"][0]["cause"], "suicide")
        self.assertTrue(self.report("judge", *words, "--suicide")["legal"])
        self.assertIn("1 x .", self.text("judge", "go", "1x2", "--play", "A1 A1", status=1))
        self.assertIn("for a pass", self.text("judge", "go", "1x3", "--play", "B1 A1", status=1))
        self.refuses("runs from A1 to J9", "judge", "go", "9x9", "--play", "K1")
        self.refuses("1 to 25", "judge", "go", "26x26")
        self.refuses("moves after --play", "judge", "go", "9x9", "D4")
        self.refuses("needs an SGF file", "judge", "go", "9x9", "--move", 1)

    def test_it_agrees_with_judging_the_graph(self):
        dice = random.Random(1)
        for ko in ["positional", "situational", "per-player"]:
            game = self.write("go.json", self.text("generate", "go", "1x2", "--ko", ko))
            for _ in range(6):
                moves, boards = [], [".."]
                point = dice.randrange(2)
                for number in range(dice.randint(3, 6)):
                    if moves[-1:] != ["pass"] and dice.random() < 0.4:
                        moves.append("pass")
                        boards.append("pass")
                        continue
                    point = 1 - point
                    moves.append("AB"[point] + "1")
                    boards.append("." * point + "XO"[number % 2] + "." * (1 - point))
                ending = ["pass"] * (1 if moves[-1] == "pass" else 2)
                graph = json.loads(self.start("judge", "--json", game, *boards, *ending).stdout)
                record = self.report("judge", "go", "1x2", "--ko", ko, "--play", " ".join(moves),
                                     status=0 if graph["legal"] else 1)
                self.assertEqual(record.get("index"), graph.get("index"), moves)

    def test_a_record_is_known_by_its_contents(self):
        self.assertEqual(self.report("judge", "-", stdin=LEGAL)["moves"], 2)
        self.assertEqual(self.report("judge", "go", self.write("mail", "Hi\n" + LEGAL))["moves"], 2)
        (self.folder / "wide").write_bytes(LEGAL.encode("utf-16"))
        self.assertEqual(self.report("judge", "wide")["moves"], 2)
        self.refuses("a.SGF: it has no SGF game", "judge", self.write("a.SGF", "hello"))
        self.refuses("b.sgf:2:4: ", "judge", self.write("b.sgf", "(;SZ[9]\n;B[zz])"))
        self.refuses("one file at a time", "judge", "mail", "wide")

    def test_game_files_are_judged_as_steps_whatever_their_name(self):
        with open(TWO_CYCLE) as file:
            game = "// (;B[aa])\n" + file.read()
        for name in ["go", "game.sgf"]:
            report = self.report("judge", self.write(name, game), "o", "a", "pass", "pass")
            self.assertIn("payoff", report)
        self.assertEqual(self.report("judge", "go", "9x9", status=1)["rule"], 2)
        self.assertEqual(self.report("judge", "go", "9x9", "--play", "A1")["moves"], 1)
        self.refuses("has its own rules", "judge", "game.sgf", "o", "--suicide")

    def test_every_game_of_a_file_counts(self):
        games = self.write("games.sgf", LEGAL + RETAKE + LEGAL + RETAKE)
        report = self.report("judge", games, status=1)
        self.assertEqual((report["game"], report["games"], report["illegal_games"]), (2, 4, [2, 4]))
        self.assertIn("illegal: in game 2, move 3", self.text("judge", games, status=1))
        self.assertTrue(self.report("judge", games, "--game", 3)["legal"])
        self.refuses("the file has 4 games", "judge", games, "--game", 5)
        self.refuses("--game 1", "judge", games, "--move", 1)

    def test_another_move_can_be_tried_in_a_record(self):
        self.assertEqual(self.report("judge", TRIPLE_KO, "--move", 5, "--play", "E5")["moves"], 6)
        report = self.report("judge", TRIPLE_KO, "--move", 1, "--play", "B8", status=1)
        self.assertEqual(set(verdicts(report, "index").values()), {2})
        self.refuses("from 0 to 6", "judge", TRIPLE_KO, "--move", 7)
        self.refuses("Black moves first", "judge", TRIPLE_KO, "--first", "min")
        self.refuses("its own start", "judge", TRIPLE_KO, "--position", "X.")

    def test_what_is_unusual_is_reported(self):
        text = "(;C[表];B[aa];B[bb];AE[aa];W[cc])"
        (self.folder / "odd.sgf").write_bytes(text.encode("shift_jis"))
        report = self.report("judge", "odd.sgf")
        self.assertEqual((report["moves"], report["out_of_turn"], report["set_ups"]), (3, [2], [2]))
        self.assertEqual(len(report["warnings"]), 1)
        for words in ["out of turn", "the history begins anew", "warning: CA"]:
            self.assertIn(words, self.text("judge", "odd.sgf"))

    def test_it_reads_the_referees_witness(self):
        witness = self.report("referee", "--seed", 1, "--size", 2, "--ko", "positional", "--sgf",
                              "w.sgf", "--", "/usr/games/gnugo", "--mode", "gtp", status=1)
        report = self.report("judge", "w.sgf", status=1)
        self.assertEqual(report["index"], len(witness["witness"]["moves"]))
        self.assertTrue(self.report("judge", "w.sgf", "--ko", "simple")["legal"])

    def test_generate_takes_a_position_from_a_record(self):
        record = self.write("p.sgf", "(;SZ[3:2]AB[aa]PL[W];W[cb];B[];W[bb])")
        start = ["generate", "go", "2x3", "--position", "X../...", "--first", "min"]
        self.assertEqual(self.text("generate", "go", record),
                         self.text(*start, "--play", "C1 pass B1"))
        self.assertEqual(self.text("generate", "go", record, "--move", 0), self.text(*start))
        self.assertEqual(self.text("generate", "go", record, "--move", 1, "--play", "A1"),
                         self.text(*start, "--play", "C1 A1"))
        self.refuses("repeats the board after move 1", "generate", "go", "-", stdin=RETAKE)
        self.refuses("several games", "generate", "go", "-", stdin=LEGAL + LEGAL)
        self.refuses("cannot read none.sgf", "generate", "go", "none.sgf")
        self.refuses("not a board size", "generate", "go", "2by3")
