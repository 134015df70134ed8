"""Two players in a channel, who know only what the bot's messages tell them."""

import re
from dataclasses import dataclass, field
from random import Random

from benchmarks.load import payloads
from benchmarks.load.payloads import COMMAND, PRESS, Json

STAKE = 5
_MOVER = re.compile(r"▶.*?<@(\d+)>")
_CHOICE = re.compile(r":(move|pick):.")


@dataclass
class Table:
    guild_id: int
    channel_id: int
    game: str
    players: tuple[int, int]
    shown: Json
    """The message that they would tap next."""
    taps_left: float = float("inf")
    """Until one of them resigns."""
    dice: Random = field(default_factory=Random)

    @property
    def mover(self) -> int | None:
        found = _MOVER.search(self.shown["content"])
        return int(found[1]) if found else None

    def buttons(self) -> list[str]:
        rows = (row["components"] for row in self.shown["components"])
        return [each["custom_id"] for row in rows for each in row if not each.get("disabled")]

    def choices(self) -> list[str]:
        return [each for each in self.buttons() if _CHOICE.search(each)]

    def offers(self, verb: str) -> str | None:
        return next((each for each in self.buttons() if f":{verb}:" in each), None)

    def next_step(self) -> tuple[str, Json]:
        """What kind of thing they do now, and its interaction. A game that ends is replaced."""
        host, guest = self.players
        if joining := self.offers("accept"):
            return "join", self.press(guest, joining)
        if resigning := self.offers("resign"):
            return "resign", self.press(host, resigning)
        if not (mover := self.mover):
            self.players = payloads.snowflake(), payloads.snowflake()
            return "challenge", self.command(self.players[0], self.game, stake=STAKE)
        if self.taps_left <= 0:
            return "ask to resign", self.command(host, "resign")
        self.taps_left -= 1
        choice = self.dice.choice(self.choices())
        return "move" if ":move:" in choice else "pick", self.press(mover, choice)

    def press(self, user_id: int, custom_id: str) -> Json:
        data = {"custom_id": custom_id, "component_type": 2}
        sent = payloads.interaction(PRESS, self.guild_id, self.channel_id, user_id, data)
        return {**sent, "message": self.shown}

    def command(self, user_id: int, name: str, **numbers: int) -> Json:
        options = [{"name": option, "type": 4, "value": value} for option, value in numbers.items()]
        data = {"id": "1", "type": 1, "name": name, "options": options}
        return payloads.interaction(COMMAND, self.guild_id, self.channel_id, user_id, data)
