"""Every screen, with the presses that lead to it. docs/gallery.md is made from this."""

from itertools import count
from unittest.mock import patch

from ground import Ground
from player import WIDEST, Player, beat_the_habit, give_stars, played
from pocket_cricket.common.messages import (
    Charge,
    Connected,
    Failed,
    Found,
    Heard,
    Mended,
    News,
    Ticket,
    Trouble,
)
from pocket_cricket.common.settings import Settings
from pocket_cricket.computer.levels import Level
from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import STOPS
from pocket_cricket.contests.finishes import FamousFinish
from pocket_cricket.contests.urn import UrnMatch
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.notation import write
from pocket_cricket.engine.rules import Side
from pocket_cricket.records import ledger
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.screens.base import Go
from pocket_cricket.ui.screens.device import PanelSwitched, PanelTrial
from pocket_cricket_device.hardware.board import PROFILES
from pocket_cricket_device.mock.rig import VirtualWorker

TOSS = "K6 K1 bat"
ELEVENS = write(Match(Settings().rules(Mode.DICE))).removeprefix("dice ")
UNDER_WAY = f"dice {ELEVENS} {TOSS} R2 A3 R4 A1 R2 C2 K4 R1 R5 A3 R2 A5 R6 A1 R1 "
UNDER_WAY += "R2 A3 R2 C4 K6 R4 A1 R2 C1 R2 A3 R5 C2 K1 R2 C1"
LAST_MAN = f"dice wickets=2 overs=2 {ELEVENS} {TOSS} R2 A3 R4 A1 R1 R3 R2 C2 K4"
CHASE = f"{LAST_MAN} R1 R2 A3 R2 A1"
HAND = f"hand {ELEVENS} 2-4 bat 6-1 4-2 3-3 5-1 2-6 6-2 1-4 3-5"
HAND_END = f"hand overs=1 wickets=1 {ELEVENS} 2-4 bat 6-1 4-2"
TACTICAL = f"dice rules=tactical {ELEVENS} {TOSS} aggressive R2 A3 cautious R4 C2 K4"
FULL = write(played(Settings().rules(Mode.DICE), seed=8, moves=999))
TEAMS = f"""dice home="Tom's XI" away="Aisha's XI" homebatters=[Tom, Jo] awaybatters=[Aisha, Dev] {TOSS}"""
TWINS = "dice home=Alexander away=Alexandra K6"
EXTREMES = f"dice {TOSS} {'R2 A3 R2 A1 R2 C1 ' * 30} {'R1 ' * 20}"
HUGE = f"overs=20 {WIDEST} {TOSS} {'R1 ' * 9}{'R2 A3 ' * 33} R3"


def hand(player, *picks, no_ball=False, start=HAND, then=0.1):
    player.dice.no_ball = no_ball
    return player.sit(start).pick(*picks).after(then)


def quick(player, key, *faces, then=1.5):
    player.dice.faces.extend(faces)
    return player.sit(UNDER_WAY, quick=True).tap(key, then=then)


def book(player, text):
    return player.sit(text).choose("Card")


def thinking(player):
    player.solver.delay = 9
    return player.sit(HAND, computer=Side.AWAY)


def being_recounted(player):
    player.sit(FULL).choose("Home")
    with patch.object(ledger, "COUNTING_RULES", -1), patch.object(VirtualWorker, "delay", 9):
        return player.restart().choose("More", "Records", "Head to head")


def seasoned(player):
    for text in (FULL, f"{CHASE} R2 A1"):
        player.sit(text, occasion=UrnMatch(1)).choose("Home")
    player.choose("Hand", "Computer").play_out().choose("Home")
    return player.sit(UNDER_WAY).umpire().choose("Leave", "Leave")


def urn_won(player):
    for _ in range(5):
        player.sit(
            f"{TEAMS.replace('dice', 'dice wickets=2')} R2 A3 R1 R2 A1 R1 R1 R1", occasion=UrnMatch(1)
        ).choose("Home")
    return player.choose("Dice", "Contests", "The Urn")


def four_bat(player):
    return (
        player.choose("Hand", "Contests", "Everyone", "People", "Mum", "Dad")
        .turn()
        .choose("Gran", "Grandad", "Done", "Start")
    )


def second_round(player):
    """Of six people, after three innings."""
    player.choose("Dice", "Contests", "Everyone", "People", "Mum", "Dad").turn()
    player.choose("Gran", "Grandad", "Big Sis").turn().choose("Big Bro", "Done", "Start")
    for innings in count():
        if "1 Again" in player.play_out(innings).choose("Next").ready().frame.words:
            break
        player.choose("Bat")
    for label in ("Again", "Bat", "Bat"):
        player.choose(label).play_out().choose("Next")
    return player


def with_a_guest(player):
    return on_tour(player, 3).turn().choose("Play").ready()


def on_tour(player, passed):
    for name in list(STOPS)[:passed]:
        give_stars(player, name, Star.CHASE, Star.DEFEND)
    return player.choose("Hand", "Contests", "Tour")


def batting(player, balls, **details):
    return player.sit(f"dice {ELEVENS} {TOSS} {balls}", **details)


def picking_teams(player):
    return player.choose("More", "Names", "Teams", "Lions", "Mum").turn().choose("Gran")


def two_a_side(player):
    return picking_teams(player).choose("Done", "Roos", "Dad").turn().choose("Grandad", "Done")


def against_legend(player):
    """Somebody who only ever plays 6, at the end of a match."""
    player.settings.hand_level = Level.LEGEND
    return all_sixes(player.choose("Hand", "Computer"))


def all_sixes(player):
    while not player.ready().match.result:
        player.tap(6 if 6 in player.frame.keys else 1)
    return player.ready()


def equipped(player):
    return Ground(player, connected=False).players[0]


def hosting(player, how):
    link = equipped(player).choose("Online", "Nearby", how, "Hand").in_hand
    return player.told(
        Connected(
            link.connect, True, "http://10.42.0.1:8066" if how == "Hotspot" else "http://192.168.178.203:8066"
        )
    )


def knocked_on(player):
    knock = '{"type": "knocking", "guests": [{"guest": 1, "name": "Priya"}]}'
    return player.told(Heard(hosting(player, "Host").in_hand.connect, knock)).after(1)


def finding(player):
    link = equipped(player).choose("Online", "Nearby", "Join").in_hand
    return player.told(Found(link.connect, ((Name("Grandad"), ""), (Name("The Twins"), "")))).after(1)


def at_a_distance(player):
    ground = Ground(player, Player())
    ground.meet("Public", "Hand")
    return ground.play(until=lambda match: match.move_count == 5)


def cut_off(player, who, seconds):
    ground = at_a_distance(player)
    ground.clients[who].cut()
    for _ in range(seconds):
        ground.wait(1)
        if player.frame.keys and player.frame.countdown == 5:
            player.tap(1)
    return player


def paused_by_a_friend(player):
    ground = Ground(player, friend := Player())
    ground.meet("Private", "Hand")
    ground.play(until=lambda match: match.move_count == 5)
    friend.umpire()
    ground.wait(1)
    return player


def left_at_the_toss(player):
    ground = Ground(player, friend := Player()).meet("Private", "Hand")
    friend.context.matches.leave()
    ground.wait(1)
    return player


def waiting_for_the_hotspot(player):
    player.context.matches._rejoin(Ticket("token", hotspot=("Cricket-42", "password")))
    return player.open(Go.MATCH).told(
        Failed(player.in_hand.connect, "No hotspot.\nNetworkManager is stopped")
    )


def back_again(player):
    ground = at_a_distance(player)
    ground.clients[0].cut()
    for _ in range(30):
        ground.wait(1)
        if (other := ground.players[1]).frame.keys and other.frame.countdown == 5:
            other.tap(1)
    ground.clients[0].mend()
    ground.wait(0.1)
    return player


def on_a_full_disk(player):
    player.handheld._store.save = lambda changes: Trouble.FULL
    return player


def on_the_bonnet(player):
    player.context.equipment = player.context.equipment._replace(keycaps=PROFILES["adafruit-bonnet"].keycaps)
    return player


def trying_the_right_panel(player, screen, *details):
    player.settings.panel = player.wiring.board.usual_panel.other
    return player.open(screen(player.context, *details))


def half_unlocked(player):
    player.sit(UNDER_WAY).umpire().choose("Lock")
    for key in (1, 6):
        player.contact(key, True)
    return player.after(0.6)


def apology(player):
    return player.sit(UNDER_WAY).unchecked().told(News.BUG)


GALLERY = {
    "Menus": {
        "home": ("Menus mirror the keypad", lambda p: p),
        "dice-menu": ("Two presses start a match", lambda p: p.choose("Dice")),
        "hand-menu": ("Hand cricket", lambda p: p.choose("Hand")),
        "scorer-menu": ("The scorer", lambda p: p.choose("Scorer")),
        "rules": ("A game's rules", lambda p: p.choose("Dice", "Rules")),
        "more": ("Home's More", lambda p: p.choose("More")),
        "help": ("Help", lambda p: p.choose("More", "Help")),
        "help-rules": ("How to play", lambda p: p.choose("Dice", "How to play").turn()),
        "help-faces": ("A die's faces", lambda p: p.choose("Scorer", "Dice faces").turn(4)),
        "credits": ("The games' designers", lambda p: p.choose("More", "Help").turn(-1)),
    },
    "Roll": {
        "roll": ("No match and no clock", lambda p: p.choose("Roll")),
        "roll-red": ("Each key rolls its own die", lambda p: p.choose("Roll").roll("R3")),
        "roll-yellow": ("What the chart says comes next", lambda p: p.choose("Roll").roll("R2", "A6")),
        "roll-free-hit": ("It remembers a free hit", lambda p: p.choose("Roll").roll("R3", "R1")),
        "roll-black": ("Runs", lambda p: p.choose("Roll").roll("R2", "C2", "K4")),
        "roll-stray": ("A die out of turn is only a face", lambda p: p.choose("Roll").roll("W5")),
    },
    "Dice cricket": {
        "dice-toss": ("The toss", lambda p: p.choose("Dice", "Two players")),
        "dice-toss-level": (
            "Equal runs roll again",
            lambda p: p.choose("Dice", "Two players").roll("K4", "K5"),
        ),
        "dice-toss-won": ("The winner chooses", lambda p: p.choose("Dice", "Two players").roll("K6", "K1")),
        "dice-first-ball": ("Ready for the first ball", lambda p: p.sit(f"dice {ELEVENS} {TOSS}")),
        "dice-tumble": ("A die in the air", lambda p: p.sit(UNDER_WAY).roll("R5", then=0.02)),
        "dice-yellow": ("The batter chooses a yellow", lambda p: p.sit(UNDER_WAY).roll("R5")),
        "dice-green": ("A chance for the fielders", lambda p: p.sit(UNDER_WAY).roll("R5", "A6")),
        "dice-wrong-key": (
            "A wrong key teaches",
            lambda p: p.sit(UNDER_WAY).roll("R5", "A2").tap(6, 6, then=0.5),
        ),
        "dice-runs": ("Black shows its runs", lambda p: p.sit(UNDER_WAY).roll("R5", "C4", "K6")),
        "dice-four": ("Four", lambda p: p.sit(UNDER_WAY).roll("R5", "A1")),
        "dice-six": ("Six", lambda p: p.sit(UNDER_WAY).roll("R5", "A3")),
        "dice-wicket": ("A wicket", lambda p: p.sit(UNDER_WAY).roll("R1")),
        "dice-catch": ("A catch", lambda p: p.sit(UNDER_WAY).roll("R5", "C5", "W5")),
        "dice-lbw": ("Leg before", lambda p: p.sit(UNDER_WAY).roll("R5", "C5", "W3")),
        "dice-throw": ("A throw can only run out", lambda p: p.sit(UNDER_WAY).roll("R5", "A2", "G6", "W3")),
        "dice-no-ball": ("A no-ball earns a free hit", lambda p: p.sit(UNDER_WAY).roll("R3")),
        "dice-reprieve": ("Bowled on a free hit", lambda p: p.sit(UNDER_WAY).roll("R3", "R1")),
        "dice-last-seconds": ("The countdown", lambda p: p.sit(UNDER_WAY).after(8.5)),
        "dice-time": ("A move made at zero", lambda p: p.sit(UNDER_WAY).after(10.6)),
        "dice-computer": ("The computer's turn", lambda p: p.sit(UNDER_WAY, computer=Side.AWAY)),
        "dice-quick": ("Quick", lambda p: quick(p, 5, 2, 2, 2, 4)),
        "dice-quick-rolling": (
            "A Quick ball's dice roll in order",
            lambda p: quick(p, 5, 2, 2, 6, 3, 6, then=0.5),
        ),
        "dice-quick-longest": ("The longest ball", lambda p: quick(p, 5, 2, 2, 6, 3, 6)),
        "dice-quick-six": ("A Quick six", lambda p: quick(p, 5, 2, 3)),
        "dice-quick-free-hit": ("A free hit is named", lambda p: quick(p, 5, 3, 1).pick(5, then=1)),
        "dice-over": (
            "The end of an over has the figures",
            lambda p: p.sit(UNDER_WAY + " R2 A1 R1").roll("R2", "C2", "K4").after(1),
        ),
        "dice-long-over": (
            "A long over has its total, and every ball in small type",
            lambda p: batting(p, "R3 R2 C2 K1 R2 C2 K1 R3 R2 C2 K1 R1 R3 R2 A3 R3 R2 A1"),
        ),
        "dice-chase": ("The chase", lambda p: p.sit(CHASE)),
        "dice-longest": ("The widest names, at 199/9", lambda p: p.sit(f"dice {HUGE}")),
    },
    "Hand cricket": {
        "hand-toss": ("The toss", lambda p: p.choose("Hand", "Two players").ready()),
        "hand-toss-pass": ("One pick is in", lambda p: p.choose("Hand", "Two players").pick(3)),
        "hand-toss-won": ("Odd or even", lambda p: p.choose("Hand", "Two players").pick(3, 4).ready()),
        "hand-pick": ("Your pick, over the last ball", lambda p: p.sit(HAND)),
        "hand-pass": ("The last ball stays through the hand-over", lambda p: hand(p, 4, 4, 2)),
        "hand-runs": ("The reveal", lambda p: hand(p, 3, 5)),
        "hand-four": ("Four", lambda p: hand(p, 4, 5, then=1.5)),
        "hand-wicket": ("The same number is out", lambda p: hand(p, 5, 5, then=1.2)),
        "hand-no-ball": ("Saved by a no-ball", lambda p: hand(p, 5, 5, no_ball=True)),
        "hand-break": ("The break", lambda p: hand(p, 2, 2, 3, start=HAND_END)),
        "hand-late": ("After the clock has picked, a press plays nothing", lambda p: p.sit(HAND).after(11.5)),
    },
    "The scorer": {
        "scorer-red": ("Press the face that came up", lambda p: p.sit(UNDER_WAY, real_dice=True)),
        "scorer-chase": ("It shows the overs and the target", lambda p: p.sit(CHASE, real_dice=True)),
        "scorer-yellow": ("Which yellow was it?", lambda p: p.sit(UNDER_WAY, real_dice=True).tap(5)),
        "scorer-green": ("The green die", lambda p: p.sit(UNDER_WAY, real_dice=True).pick(5, 5, 2)),
        "scorer-black": (
            "Black's runs",
            lambda p: p.sit(UNDER_WAY, real_dice=True).pick(5, 5, 2, 6, 1).after(2),
        ),
        "scorer-result": ("Even a result can be undone", lambda p: p.sit(CHASE + " R2 A1", real_dice=True)),
        "scorer-white": ("An appeal", lambda p: p.sit(UNDER_WAY, real_dice=True).tap(5, 2, 5)),
        "scorer-out": (
            "Each ball is shown for a moment",
            lambda p: p.sit(UNDER_WAY, real_dice=True).tap(1, then=1),
        ),
        "scorer-free-hit": ("A free hit", lambda p: p.sit(UNDER_WAY, real_dice=True).tap(3, then=2)),
        "scorer-undo": ("Undo shows what it will take back", lambda p: p.sit(CHASE, real_dice=True).umpire()),
    },
    "Tactical and the computer": {
        "tactical": ("Take up a die before the ball", lambda p: p.sit(TACTICAL)),
        "tactical-stance": ("The bowler sees which", lambda p: p.sit(TACTICAL).tap(2)),
        "tactical-blocked": ("Red 1 against a cautious batter", lambda p: p.sit(TACTICAL).tap(2).roll("R1")),
        "thinking": ("Until the game is solved", thinking),
    },
    "Teams": {
        "teams": ("Each side's line-up", lambda p: p.choose("More", "Names", "Teams")),
        "teams-line-up": ("A batting order", lambda p: two_a_side(p).choose("Mum's XI")),
        "teams-shuffle": (
            "Or let it split you",
            lambda p: p.choose("More", "Names", "Teams", "Split us up", "Mum", "Dad"),
        ),
        "teams-bowler": ("Somebody is bowling", lambda p: p.sit(f"{TEAMS} R2 A3 R2 A1").roll("R1")),
        "teams-alike": ("Names never shorten alike", lambda p: p.sit(TWINS)),
        "card-bowling": (
            "The bowlers' figures",
            lambda p: p.sit(f"{TEAMS}{' R2 A1 R1' * 4}").umpire().choose("Card").turn(2),
        ),
        "teams-picking": ("Splitting into teams", picking_teams),
        "teams-picked": ("Two a side", two_a_side),
        "teams-called": (
            "Each is called by name",
            lambda p: (
                two_a_side(p).choose("Back", "Back", "Back", "Hand", "Two players").pick(1, 2, 2, 3, 4, 5)
            ),
        ),
    },
    "Moments": {
        "moment-fifty": (
            "A fifty",
            lambda p: p.sit(f"dice homebatters=[Gran] {TOSS} {'R2 A3 ' * 8}").roll("R2", "A1"),
        ),
        "moment-duck": ("A duck", lambda p: batting(p, "R2 C1").roll("R2", "A2", "G4")),
        "moment-two-in-two": ("Two on one ball", lambda p: batting(p, "R2 A1 R1").roll("R1")),
        "moment-hat-trick": ("The hat-trick", lambda p: batting(p, "R2 A1 R1 R1").roll("R1")),
        "moment-six-sixes": ("Six sixes", lambda p: batting(p, "R2 A3 " * 5).roll("R2", "A5")),
        "moment-maiden": ("A maiden", lambda p: batting(p, "R2 C1 " * 5).roll("R2", "C1")),
        "moment-best": (
            "A new best",
            lambda p: batting(p.sit(f"{CHASE} R2 A1").choose("Home"), "R2 A3 R2 A1").roll("R2", "A1"),
        ),
        "moment-quick": ("In Quick", lambda p: quick(p, 5, 1)),
        "moment-hand": (
            "In hand cricket",
            lambda p: hand(p, 6, 1, start=f"hand {ELEVENS} 2-4 bat {'6-1 ' * 8}"),
        ),
        "moment-hand-more": (
            "Others take turns with the reveal",
            lambda p: hand(p, 2, 2, start=f"hand {ELEVENS} 2-4 bat 6-1 1-1", then=2),
        ),
    },
    "The rival": {
        "rival-toss": (
            "The level and the tally, at the toss",
            lambda p: against_legend(p).choose("Again").ready(),
        ),
        "rival-result": ("And at the result", against_legend),
        "rival-lesson": (
            "What Legend has learned",
            lambda p: all_sixes(against_legend(p).choose("Again")),
        ),
    },
    "The scorebook": {
        "card": ("The card", lambda p: book(p, FULL)),
        "card-falls": ("Extras and the fall of wickets", lambda p: book(p, FULL).turn(3)),
        "worm": ("The worm", lambda p: book(p, FULL).choose("Charts")),
        "overs": ("Runs by over", lambda p: book(p, FULL).choose("Charts").turn()),
        "odds": (
            "The win chance, and its turning point",
            lambda p: book(p, FULL).choose("Charts").turn(3),
        ),
        "picks": (
            "Numbers picked",
            lambda p: p.sit(HAND).umpire().choose("Card", "Charts").turn(3),
        ),
        "worm-extremes": ("A 300 and a collapse", lambda p: book(p, EXTREMES).choose("Charts")),
    },
    "Records": {
        "records": ("Records", lambda p: p.choose("More", "Records")),
        "records-matches": (
            "Past matches reopen",
            lambda p: seasoned(p).choose("More", "Records", "Matches"),
        ),
        "records-rivals": ("Head to head", lambda p: seasoned(p).choose("More", "Records", "Head to head")),
        "records-counting": ("After an upgrade", being_recounted),
        "records-bests": ("Bests", lambda p: seasoned(p).choose("More", "Records", "Bests & players")),
        "records-players": (
            "Runs and wickets",
            lambda p: seasoned(p).choose("More", "Records", "Bests & players", "Players"),
        ),
        "unfinished": ("A match that was left is offered", lambda p: seasoned(p).choose("Dice")),
        "urn-won": ("A finished series", lambda p: urn_won(p).after(3)),
        "urn-player": ("Its best player", lambda p: urn_won(p).choose("Best player")),
        "urn-new": ("Starting a series", lambda p: p.choose("Dice", "Contests", "The Urn")),
        "urn": ("The Urn", lambda p: seasoned(p).choose("Dice", "Contests", "The Urn")),
    },
    "Contests": {
        "contests": ("Key 3 of a game's menu", lambda p: p.choose("Dice", "Contests")),
        "finish": ("A famous finish", lambda p: p.choose("Dice", "Contests", "Chases").turn(6)),
        "chase-own": ("Your own chase", lambda p: p.choose("Hand", "Contests", "Chases", "Invent")),
        "chase-entry": ("Entering it", lambda p: p.choose("Hand", "Contests", "Chases", "Invent", "Balls")),
        "chase-opening": (
            "No toss",
            lambda p: p.choose("Hand", "Contests", "Chases", "Play", "Computer").ready(),
        ),
        "chase-result": (
            "What really happened",
            lambda p: p.sit(
                "dice target=19 balls=6 wickets=4" + " R2 A3" * 4, occasion=FamousFinish("Kolkata 2016")
            ),
        ),
        "chase-tied": ("A tied chase", lambda p: p.sit("hand target=7 balls=1 6-1")),
        "everyone-new": ("A new round", lambda p: p.choose("Dice", "Contests", "Everyone")),
        "everyone-picking": (
            "Three to eight people",
            lambda p: p.choose("Dice", "Contests", "Everyone", "People", "Mum"),
        ),
        "everyone-innings": (
            "The score to beat",
            lambda p: four_bat(p).play_out().choose("Next", "Bat").ready(),
        ),
        "everyone-made": ("An innings ends", lambda p: four_bat(p).play_out()),
        "everyone": (
            "The standings",
            lambda p: (
                four_bat(p)
                .play_out()
                .choose("Next", "Bat")
                .play_out()
                .choose("Next", "Bat")
                .play_out()
                .choose("Next")
            ),
        ),
        "everyone-again": ("A second round, with the rounds won", second_round),
    },
    "The Tour": {
        "tour": ("A stop", lambda p: on_tour(p, 2)),
        "tour-meet": ("Its character", lambda p: on_tour(p, 2).choose("Meet")),
        "tour-tries": ("Three ways to play", lambda p: on_tour(p, 2).choose("Play")),
        "tour-opening": ("What it asks", lambda p: on_tour(p, 2).choose("Play").pick(3).ready()),
        "tour-play": (
            "The last picks",
            lambda p: on_tour(p, 2).choose("Play").pick(2).pick(5, 2, 4, 6, 3).after(2),
        ),
        "tour-result": ("A star", lambda p: on_tour(p, 0).choose("Play").pick(3).pick(6, 6, 6).ready()),
        "tour-end": ("The end", lambda p: on_tour(p, 12).turn(-2)),
        "guest": ("The Mystery guest", lambda p: on_tour(p, 3).turn()),
        "guest-opening": ("A guest comes in", with_a_guest),
        "guest-play": ("Reading a guest", lambda p: with_a_guest(p).pick(5, 2, 4, 6, 3).after(2)),
        "guest-result": ("A guest owns up", lambda p: beat_the_habit(with_a_guest(p))),
    },
    "Online": {
        "online": ("Online", lambda p: equipped(p).choose("Online")),
        "online-no-server": ("With no server set", lambda p: p.choose("Online", "Far away")),
        "nearby": ("Nearby", lambda p: equipped(p).choose("Online", "Nearby")),
        "nearby-game": ("Which game?", lambda p: p.choose("Online", "Nearby", "Host")),
        "nearby-hotspot": ("Joining the hotspot", lambda p: hosting(p, "Hotspot")),
        "nearby-host": ("Joining the game", lambda p: hosting(p, "Host")),
        "nearby-no-page": ("If the page does not load", lambda p: hosting(p, "Host").after(1).tap(1)),
        "nearby-knock": ("The host accepts by name", knocked_on),
        "nearby-hosts": ("Another handheld finds it", finding),
        "online-queue": (
            "After 15 seconds alone",
            lambda p: Ground(p).players[0].choose("Online", "Public", "Hand").after(15),
        ),
        "online-code": (
            "A private game's code",
            lambda p: Ground(p).players[0].choose("Online", "Private", "Hand"),
        ),
        "online-enter": ("Typing it", lambda p: equipped(p).choose("Online", "Enter a code").pick(3, 1, 6)),
        "online-refused": (
            "A wrong code",
            lambda p: Ground(p).players[0].choose("Online", "Enter a code").tap(1, 1, 1, 1, 1, 1),
        ),
        "online-pick": ("Your pick is in", lambda p: at_a_distance(p).players[0].pick(3)),
        "online-dropped": ("The other side has dropped", lambda p: cut_off(p, 1, 1)),
        "online-takeover": ("The computer stands in", lambda p: cut_off(p, 1, 26)),
        "online-offline": ("No dead clock", lambda p: cut_off(p, 0, 1)),
        "online-back": ("What was played for you", back_again),
        "online-paused": ("A friend has paused", paused_by_a_friend),
        "online-left": ("A friend who leaves before the toss is waited for", left_at_the_toss),
        "nearby-resuming": ("After a restart, a match waits for its hotspot", waiting_for_the_hotspot),
        "online-menu": ("A public game does not pause", lambda p: at_a_distance(p).players[0].umpire()),
    },
    "The handheld": {
        "settings": ("Settings", lambda p: p.choose("More", "Settings")),
        "settings-screen": ("Their last page", lambda p: p.choose("More", "Settings").turn(-1)),
        "panel-trial": ("A change of panel undoes itself", lambda p: trying_the_right_panel(p, PanelTrial)),
        "panel-switched": ("Key 2, held at start", lambda p: trying_the_right_panel(p, PanelSwitched, 2)),
        "names": ("Names", lambda p: p.choose("More", "Names")),
        "names-presets": ("Pick a name", lambda p: p.choose("More", "Names", "Lions")),
        "names-finish": (
            "Finishing a typed name",
            lambda p: p.choose("More", "Names", "Lions", "Type a new name").pick(2, 4, 3, 3, 6),
        ),
        "names-typing": (
            "Or type one",
            lambda p: p.choose("More", "Names", "Lions", "Type a new name").pick(5, 2, 3, 3, 1, 5),
        ),
        "names-letter": (
            "Two presses a letter",
            lambda p: p.choose("More", "Names", "Lions", "Type a new name").tap(5, 2, 5),
        ),
        "key-test": (
            "The key test",
            lambda p: p.choose("More", "Settings").find("Key test").tap(1, 2, 6),
        ),
        "locked": ("Locked", lambda p: p.sit(UNDER_WAY).umpire().choose("Lock")),
        "unlocking": ("The bar fills as both keys are held", half_unlocked),
        "battery": ("With a battery gauge", lambda p: p.told(Charge(60, False))),
        "auto-off": (
            "With a PiSugar 3",
            lambda p: p.told(Charge(60, False, cuts_power=True)).choose("More", "Settings").turn(-1),
        ),
        "battery-low": ("A warning", lambda p: p.sit(UNDER_WAY).told(*[Charge(12, False)] * 3)),
        "battery-flat": ("A clean shutdown", lambda p: p.sit(UNDER_WAY).told(*[Charge(2, False)] * 3)),
        "power-off": (
            "Power off asks first",
            lambda p: p.sit(UNDER_WAY).umpire().choose("Options", "Power off"),
        ),
        "not-saving": ("A disk that is full", lambda p: on_a_full_disk(p).sit(UNDER_WAY)),
        "not-saving-still": ("It goes on saying so", lambda p: on_a_full_disk(p).sit(UNDER_WAY).after(5)),
        "mended": ("Damage that cost nothing", lambda p: p.told(Mended(0))),
        "damaged": ("Damage that the copy could not cover", lambda p: p.told(Mended(3, play_lost=True))),
        "power-off-unsaved": (
            "Power off, with a save owed",
            lambda p: on_a_full_disk(p).choose("More", "Settings", "Sound", "Back", "Power off").after(5),
        ),
        "apology": ("A bug", apology),
        "joystick": (
            "On a board with a joystick",
            lambda p: on_the_bonnet(p).sit(UNDER_WAY).roll("R5", "A2"),
        ),
        "joystick-scorer": ("Its numbers", lambda p: on_the_bonnet(p).sit(UNDER_WAY, real_dice=True)),
    },
    "Between balls": {
        "break": ("The innings break", lambda p: p.sit(LAST_MAN).roll("R1").ready()),
        "result": ("The result", lambda p: p.sit(CHASE).roll("R2", "A1").ready()),
        "tie": ("A tie offers a super over", lambda p: p.sit(f"{CHASE} R2 C2 K6 R1 R1")),
        "super-over": (
            "Its result",
            lambda p: p.sit("hand target=7 balls=1 6-1").choose("Super over").play_out(),
        ),
        "pause": ("Hold white to call the umpire", lambda p: p.sit(UNDER_WAY).umpire()),
        "seats": (
            "Handing a seat over",
            lambda p: p.sit(UNDER_WAY).umpire().choose("Options", "Who plays", "Roos"),
        ),
        "options": ("A paused match's options", lambda p: p.sit(UNDER_WAY).umpire().choose("Options")),
        "take-back": (
            "Two people can take back a ball",
            lambda p: p.sit(UNDER_WAY).umpire().choose("Take back"),
        ),
        "taken-back": (
            "It says what was taken back",
            lambda p: p.sit(UNDER_WAY).roll("R1").umpire().choose("Take back", "Take back"),
        ),
        "leave": ("Leaving asks first", lambda p: p.sit(UNDER_WAY).umpire().choose("Leave")),
        "missed": (
            "What the clock did meanwhile",
            lambda p: p.sit(UNDER_WAY).after(22).unlock(),
        ),
    },
}


def page():
    lines = [
        "# Gallery",
        "",
        "Every screen, as the emulated panel decodes it. `make pictures` writes this page.",
    ]
    for section, scenes in GALLERY.items():
        cells = [f"![{caption}](screens/{name}.png)<br>{caption}" for name, (caption, _) in scenes.items()]
        rows = [f"| {' | '.join(cells[at : at + 2])} |" for at in range(0, len(cells), 2)]
        lines += ["", f"## {section}", "", "| | |", "|---|---|", *rows]
    return "\n".join([*lines, ""])
