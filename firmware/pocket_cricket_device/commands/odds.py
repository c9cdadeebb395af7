"""`odds`: each side's chance from a position, with best play."""

import json
from argparse import Namespace

from pocket_cricket.computer.odds import Odds, solver_key
from pocket_cricket.computer.solver import solve
from pocket_cricket.engine.rules import Side

from ..errors import UserError
from ..input_files import read_match


def main(options: Namespace) -> None:
    match = read_match(options.file)
    if match.rules.solo:
        raise UserError("a single innings has no winner, and so no odds")
    rules = solver_key(match.rules)
    home = Odds(rules, solve(rules)).chance(match, Side.HOME)
    if options.json:
        print(json.dumps({"home": home, "away": 1 - home}))
    else:
        print(f"{match.rules.home.name} {home:.1%}, {match.rules.away.name} {1 - home:.1%}")
