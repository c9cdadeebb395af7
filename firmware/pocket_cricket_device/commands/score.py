"""`score`: the scorecard of a match in notation."""

import json
from argparse import Namespace

from pocket_cricket.engine import scorecard

from ..input_files import read_match


def main(options: Namespace) -> None:
    match = read_match(options.file)
    print(json.dumps(scorecard.as_data(match)) if options.json else scorecard.as_text(match))
