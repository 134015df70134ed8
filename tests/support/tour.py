"""A visit to every part of the bot through the front door, by members who all read one language."""

from dataclasses import dataclass

from bot.core.calendar import DAY
from bot.core.i18n import in_locale, say
from bot.core.words import COMPASS
from bot.features.boards.views.game_spec import GAMES
from bot.games import Direction
from tests.support.coach import (
    THROWN_RACE,
    WALKED_OUT,
    losing_turn,
    rolls_in,
    todays_puzzle,
)
from tests.support.moves import LAID, type_out
from tests.support.solo import take_turns
from tests.support.tournaments import OPENING, Held


@dataclass
class Tour:
    yard: object
    locale: str

    def __post_init__(self):
        yard = self.yard
        for member in (yard.ann, yard.bob, yard.cat, yard.dan, yard.eve):
            yard.locales[member.id] = self.locale

    def say(self, english):
        with in_locale(self.locale):
            return say(english)

    async def tap(self, member, seen, *which):
        """Each is an English label or, after a colon, the end of a button's id."""
        for each in which:
            seen = self.yard.now(seen)
            if each.startswith(":"):
                ids = [b["custom_id"] for b in seen.buttons]
                (found,) = [one for one in ids if one.replace("|", ":").endswith(each)]
            else:
                found = seen.custom_id(self.say(each))
            (answer,) = await self.yard.together((member, seen, found))
        return answer

    async def move(self, member, seen, *moves):
        for move in moves:
            picks = [f":pick:{move[0]}"] if len(move) > 1 else []
            await self.tap(member, seen, *picks, f":move:{move}")

    async def start(self, game, actions=(), **options):
        yard = self.yard
        challenge = await yard.slash(yard.ann, game, opponent=yard.bob, **options)
        await self.tap(yard.bob, challenge, "Accept")
        yard.dice.rolls += rolls_in(actions)
        await type_out(yard, *(each for each in actions if "roll" not in each))
        return yard.board()

    async def resign(self, member, channel=None):
        await self.tap(member, await self.yard.slash(member, "resign", channel), "Resign")

    async def go_through_review(self, member):
        review = await self.yard.slash(member, "review")
        while self.say("Next mistake") in self.yard.now(review).enabled:
            await self.tap(member, review, "Next mistake")
        await self.tap(member, await self.tap(member, review, "Try from here"), "Hint", "Play it")

    async def blockade(self):
        yard, ann, bob = self.yard, self.yard.ann, self.yard.bob
        board = await self.start("blockade", stake=1, clock="5 minutes")
        await self.tap(bob, board, ":move:e")
        await self.move(ann, board, "n", "a1")
        await type_out(yard, "2 ?", "2 s", "2 a1", "2 b1", "1 s", "1 c1")
        await self.tap(ann, board, "Take back")
        await self.tap(bob, board, "Refuse")
        await yard.wait(310)
        await self.tap(ann, board, "Give time", "Call it off")
        await yard.slash(ann, "games")
        await type_out(yard, *THROWN_RACE[6:])
        await self.go_through_review(ann)
        board = yard.board()
        await yard.slash(ann, "replay")
        await self.tap(ann, await self.tap(bob, board, "Rematch"), "Decline")

    async def sales(self):
        yard, ann, bob = self.yard, self.yard.ann, self.yard.bob
        await self.start("sales", WALKED_OUT, stake=5)
        await self.go_through_review(ann)
        await yard.type_dm(ann, "?")
        await self.start("sales", LAID, moves="morra", trail=True, one_leg=True)
        await self.tap(ann, yard.dm(ann), ":pick:1", ":move:1/3")
        await yard.wait(200)
        await yard.type_dm(bob, "2 4")
        await yard.type_dm(ann, self.say(COMPASS[Direction.EAST]))
        await self.tap(bob, await self.tap(bob, yard.board(), "Throw here"), ":pick:2")
        await yard.wait(700)
        lobby = await yard.slash(ann, "sales", players=4, moves="quick-morra", return_home=True)
        await self.tap(bob, lobby, "Join")
        await self.tap(ann, lobby, "Fill with computers")
        for member in (ann, bob):
            await self.tap(member, yard.board(), "Scatter the rest")
        await take_turns(yard, ann, bob, most=6)
        for member in (ann, bob):
            await self.resign(member)

    async def alone(self):
        yard, ann = self.yard, self.yard.ann
        await self.tap(ann, await yard.slash(ann, "help"), "More commands", "Learn to play")
        for game, spec in GAMES.items():
            rules = await yard.slash(ann, "rules", game=game)
            await self.tap(ann, rules, *(f":{game}/{p.slug}" for p in spec.chapter().pages[1:]))
            await yard.slash(ann, game, opponent=yard.computer, level="easy")
            for moves in (3, 0):
                await self.tap(ann, await self.tap(ann, yard.board(), "Hint"), "Play it")
                await take_turns(yard, ann, most=moves)
            await self.resign(ann)
        for game, moves in {"blockade": "n e d4 e g4 e", "sales": "h3 b3 e e e"}.items():
            lesson = await yard.slash(ann, "learn", game=game)
            for move in moves.split():
                await self.move(ann, lesson, move)
                if len(labels := yard.now(lesson).labels) == 1:
                    await yard.tap(ann, lesson, *labels)
        puzzle, today = await yard.slash(ann, "puzzle"), todays_puzzle(yard)
        await self.move(ann, puzzle, *(each[2:] for each in losing_turn(today)))
        await self.tap(ann, puzzle, "Next turn", "Undo and try again")
        await self.move(ann, puzzle, *(each[2:] for each in today["solutions"][0]))

    async def server(self):
        yard, ann, bob, eve = self.yard, self.yard.ann, self.yard.bob, self.yard.eve
        for number, format in enumerate(("knockout", "swiss"), 1):
            options = {"game": "blockade", "format": format, "entry": 10, "pause": 0}
            posted = await yard.slash(ann, "tournament create", **options)
            held = Held(yard, number, {str(m.id): m for m in (ann, bob, yard.cat, yard.dan)})
            for member in held.members.values():
                await self.tap(member, posted, "Join")
            await self.tap(ann, posted, "Start now")
            await yard.slash(bob, "tournament show")
            while held.state == "running":
                seats, thread = await held.seats(held.games[0]), held.thread(held.games[0])
                await type_out(yard, *OPENING, channel=thread, players=seats)
                await self.resign(seats[1], thread)
        await self.tap(ann, await yard.slash(ann, "leaderboard"), "Crowns", "This week")
        await yard.slash(ann, "crowns give", member=bob, amount=2)
        await yard.slash(eve, "admin grant", member=bob, amount=1000, reason="42")
        await yard.slash(eve, "admin settings", gifts=False)
        await yard.slash(eve, "admin void", game=1, reason="42")
        await self.tap(eve, await yard.slash(eve, "admin season end"), ":1/")
        await yard.slash(eve, "admin log")
        await yard.slash(ann, "profile", member=bob)
        await yard.slash(bob, "preferences", notify="dm", sleep_from=23, sleep_until=7)
        challenge = await yard.slash(bob, "blockade", opponent=yard.cat, clock="1 day")
        await self.tap(yard.cat, challenge, "Accept")
        await yard.wait(3 * DAY)
        for command in ("crowns daily", "crowns balance", "crowns history", "privacy export"):
            await yard.slash(ann, command)
        await self.tap(ann, await yard.slash(ann, "privacy delete"), "Delete my data")


LEGS = (Tour.blockade, Tour.sales, Tour.alone, Tour.server)
