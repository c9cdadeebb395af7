"""Records, against a plain recount of the saved balls that shares none of their code."""

import json
from collections import Counter, defaultdict
from random import Random

import pytest

from ground import Ground
from player import Player, everything_in, names
from pocket_cricket.engine import notation
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.seat import Call
from pocket_cricket.table.sheet import Mode
from pocket_cricket.ui.screens.base import Go

PEOPLE = ("Mum", "MUM", "Dad", "Alexander", "Alexandra", "Lions", "I\u015f\u0131l", "\u0131\u015f\u0131l")


def fold(name):
    return str(name).lower().replace("\u0131", "i")


def who(player):
    return (player.kind, *sorted(map(fold, player.line_up if player.kind == "team" else [player.name])))


def recount(saved, finishing_order):
    """From each saved match's notation, and the letters that say where the computer was."""
    wins, careers, bests = Counter(), defaultdict(lambda: defaultdict(list)), {}

    def note_best(what, runs, by):
        if runs > bests.get(what, [0 if "score" in what else -1])[0]:
            bests[what] = runs, by

    for fields in (json.loads(saved[number]) for number in finishing_order):
        match = notation.read(fields["notation"])
        game, sides = match.rules.game, {"home": match.rules.home, "away": match.rules.away}
        if match.rules.computer and set(fields["seats"]) != {match.rules.computer[0]}:
            continue
        visits, spells, stood_in = {}, defaultdict(lambda: [0, 0]), set()
        for after in reversed(list(match.rewind())):
            before, ball = after.before, after.ball
            if not ball:
                continue
            letters = dict(zip(before.to_move, fields["movers"].split()[before.move_count], strict=True))
            for side, player in sides.items():
                by_computer = (
                    letters[side] == "c" if side in letters else fields["seats"][before.move_count] == side[0]
                )
                batting = side == before.batting
                if batting and by_computer != (player.kind == "computer"):
                    stood_in.add(side)
                if (
                    by_computer
                    or player.kind == "computer"
                    or side != (fields["online"] or {"side": side})["side"]
                ):
                    continue
                members = player.members if player.kind == "team" else [player.name]
                if batting:
                    name = fold(after.faced_by.name if player.kind == "team" else player.name)
                    runs, _, reached = visits.get(
                        (name, after.faced_by.number), (0, False, before.move_count)
                    )
                    reached = before.move_count if ball.hit else reached
                    visits[name, after.faced_by.number] = runs + ball.hit, bool(ball.wicket), reached
                else:
                    spell = spells[fold(members[before.innings[-1].balls // 6 % len(members)])]
                    spell[0] += ball.wicket not in (None, "run out")
                    spell[1] += ball.hit + ball.no_ball
        for (name, _), (runs, out, _) in sorted(visits.items(), key=lambda visit: visit[1][2]):
            careers[name, game]["scores"].append((runs, out))
            note_best((game, "score"), runs, ("person", name))
        for name, spell in spells.items():
            careers[name, game]["spells"].append(tuple(spell))
        for innings in match.innings:
            if innings.side not in stood_in:
                note_best((game, "total"), innings.runs, who(sides[innings.side]))
                if innings is match.innings[1] and match.result.winner == innings.side:
                    note_best((game, "chase"), innings.runs, who(sides[innings.side]))
        own = [side for side, player in sides.items() if player.kind == "computer"]
        seats = fields["seats"]
        if set(seats) == {own[0][0]} if own else seats.count("-") >= len(seats) / 2:
            pair, winner = frozenset(map(who, sides.values())), match.result.winner
            wins[pair, game, winner and who(sides[winner])] += 1
    figures = {
        key: (
            sum(runs for runs, _ in career["scores"]),
            sum(out for _, out in career["scores"]),
            max(career["scores"], key=lambda score: (score[0], not score[1]), default=None),
            sum(wickets for wickets, _ in career["spells"]),
            min(career["spells"], key=lambda spell: (-spell[0], spell[1]), default=None),
        )
        for key, career in careers.items()
    }
    return wins, figures, bests


def as_recounted(records):
    def parts(player_id):
        return tuple(player_id.split("\n"))

    wins = Counter()
    for (one, other, game), tally in records.rivalries.items():
        for winner, count in zip((parts(one), parts(other), None), tally, strict=True):
            wins[frozenset({parts(one), parts(other)}), game, winner] += count
    bests = {(game, "score"): (runs, parts(by)) for game, (by, runs, _) in records.top_scores.items()}
    for what, marks in (("total", records.highest), ("chase", records.chases)):
        bests |= {(game, what): (mark.total.runs, parts(mark.by)) for game, mark in marks.items()}
    return +wins, {(parts(by)[1], game): career for (by, game), career in records.careers.items()}, bests


def choose_sides(player, rng):
    for side in Side:
        members = tuple(dict.fromkeys(names(*rng.sample(PEOPLE, rng.choice([1, 1, 2, 3])))))
        player.settings.choose(side, player.settings.team_of(members))
    player.settings.lengths = {mode: (2, rng.randint(1, 3)) for mode in Mode}
    player.settings.quick = rng.random() < 0.3


def play_here(player, rng):
    """Play on, with hand-overs and take backs, until the result or a whim to leave."""
    while rng.random() > 0.01:
        seat = player.in_hand.seats[rng.choice(list(Side))]
        if player.match.result and rng.random() > 0.3:
            return
        if player.match.result or rng.random() < 0.03:
            seat.send(Call.UNDO)
        elif rng.random() < 0.08:
            seat.send(Call.TAKE_BACK if player.view.computer else Call.HAND_OVER)
        elif player.frame.keys and not player.view.automatic:
            player.press(rng.choice(player.frame.keys))
        player.wait(2.7)


def play_online(player, rng):
    friend = Player().unchecked()
    choose_sides(friend, rng)
    friend.now = player.now
    friend.context.standby.touch(player.now)
    ground = Ground(*rng.sample([player, friend], 2))
    ground.meet("Private", "Hand").play(lambda match: match.move_count > 2)
    if rng.random() < 0.5:  # for long enough that the computer takes the seat
        ground.clients[at := ground.players.index(player)].cut()
        for _ in range(26):
            if ground.wait(1) and friend.frame.keys and not friend.match.result:
                friend.tap(1)
        ground.clients[at].mend()
    ground.wait(1).play().wait(1)


@pytest.mark.parametrize("seed", range(3))
def test_every_figure_equals_a_recount(seed):
    rng, player, finished, left = Random(seed), Player(seed=seed).unchecked(), [], []
    for _ in range(11):
        choose_sides(player, rng)
        matches, rules = player.context.matches, player.settings.rules(rng.choice([Mode.DICE, Mode.HAND]))
        how = rng.choice(
            ["two", "two", "computer", "online", "left" if left else "two", "left" if left else "two"]
        )
        if how == "online":
            play_online(player, rng)
        else:
            if how == "left":
                matches.take_up(left.pop(0))
                player.in_hand.resume()
            else:
                matches.start(
                    matches.new_sheet(rules, Mode(rules.game), against_the_computer=how == "computer")
                )
            play_here(player.open(Go.MATCH), rng)
        if player.frame.locked:
            player.unlock()
        sheet = player.in_hand.sheet
        finished.append(sheet.id) if sheet.match.result else left.append(sheet)
        matches.leave()
        player.open(Go.MATCH).wait(1)
        if rng.random() < 0.3:
            player = player.restart().unchecked()
            player.dice.seed(rng.random())
        assert as_recounted(player.records()) == recount(everything_in(player.data).matches, finished)
    assert len(finished) > 3
