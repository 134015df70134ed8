"""Whether the leader of a race with no bagballs left can stay ahead at every turn.

One who can has won. The goal, a repetition and the turn limit all give the game to whoever is
ahead at that moment, so it does not matter which of them comes, or what was played before.
"""

from bot.computer.blockade.endgame import NO_ROUTE, Endgame, Rules

Race = tuple[int, int, bool]
"""The leader's tile, the chaser's, and whether the leader is to move."""


def is_lead_sure(rules: Rules, at: Endgame, mover_leads: bool) -> bool:
    side = at.side if mover_leads else 1 - at.side
    leader, chaser = (at.token, at.other) if mover_leads else (at.other, at.token)
    gap = rules.route(at.clear, chaser, side) - rules.route(at.clear, leader, side)
    return _is_past(gap, mover_leads) or _Chase(rules, at.clear, side).is_sure(
        (leader, chaser, mover_leads)
    )


def _is_past(gap: int, leader_moves: bool) -> bool:
    """`gap` is how much further the chaser is from the leader's goal than the leader is.

    If the leader runs, such a chaser is never in the way, nor near enough to jump.
    """
    return gap >= (1 if leader_moves else 2)


class _Chase:
    def __init__(self, rules: Rules, clear: int, side: int) -> None:
        self._landings, self._clear, self._side = rules.terrain.landings, clear, side
        self._count_position = rules.count_position
        self._own, self._theirs = (rules.terrain.distances(clear, s) for s in (side, 1 - side))
        self._unsure: set[Race] = set()
        self._seen: set[Race] = set()

    def is_sure(self, race: Race) -> bool:
        # A race that is met again is taken to be sure. That is safe once a pass refutes none.
        while True:
            refuted = len(self._unsure)
            self._seen.clear()
            if not self._holds(race):
                return False
            if len(self._unsure) == refuted:
                return True

    def _holds(self, race: Race) -> bool:
        leader, chaser, leader_moves = race
        own = self._own[leader]
        theirs = self._theirs[chaser]
        leads = own <= theirs if leader_moves else own < theirs
        if not leads or race in self._unsure:
            return False
        if not own or race in self._seen:
            return True
        if _is_past(self._own.get(chaser, NO_ROUTE) - own, leader_moves):
            return True
        self._seen.add(race)
        self._count_position()
        if leader_moves:
            landings = sorted(self._landings(self._clear, leader, chaser, self._side))
            landings.sort(key=self._own.__getitem__)
            holds = any(self._holds((each, chaser, False)) for each in landings)
        else:
            landings = sorted(self._landings(self._clear, chaser, leader, 1 - self._side))
            holds = all(self._holds((leader, each, True)) for each in landings)
        if not holds:
            self._unsure.add(race)
        return holds
