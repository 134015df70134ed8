"""A tournament's table, bracket and podium, each with its description."""

from bot.core.i18n import listed, phrase, say
from bot.core.screen import Picture
from bot.core.words import as_sentence, clipped, crowns, isolated, plain, sentences
from bot.features.members.views import Names
from bot.features.tournaments.model import knockout
from bot.features.tournaments.model.standings import medallists, standings
from bot.features.tournaments.model.tournament import Format, Pairing, State, Tournament
from bot.features.tournaments.views.terms import kind, points, score, title
from renderers import BracketScene, Medallist, PodiumScene, Slot, TableLine, TableScene, Tie

_LAST_ROUNDS = (phrase("Final"), phrase("Semi-finals"), phrase("Quarter-finals"))
_FIRST_TIE_BREAK = {Format.SWISS: phrase("Bh"), Format.ROUND_ROBIN: phrase("Vs")}
_DESCRIBED = 800
"""The characters of a description that its players share. Long names are cut, so that all fit."""


class Called:
    """What a tournament's players are called."""

    def __init__(self, tournament: Tournament) -> None:
        self._players = tournament.players
        self._names = Names(each.member for each in self._players.values())

    def name(self, player: int) -> str:
        return plain(self._names.of(self._players[player].member))

    def in_text(self, player: int, length: int) -> str:
        return clipped(self.name(player), length) or "?"

    def in_a_picture(self, player: int) -> tuple[str, ...]:
        return self.name(player), self._players[player].member.username, say("A member")

    def in_a_description(self, player: int, sharing: int, beside: int) -> str:
        """`beside` is how many other characters each of those `sharing` it takes."""
        name, length = self.name(player), max(4, _DESCRIBED // sharing - beside)
        return isolated(f"{name[: length - 1]}…" if name[length:] else name)


def round_name(tournament: Tournament, number: int) -> str:
    to_come = tournament.rounds - number
    if tournament.plan.format is not Format.KNOCKOUT:
        return say("Round {round} of {rounds}", round=number, rounds=tournament.rounds)
    if to_come < len(_LAST_ROUNDS):
        return say(_LAST_ROUNDS[to_come])
    return say("Round of {count}", count=2 ** (to_come + 1))


def stage(tournament: Tournament) -> str:
    if tournament.state is State.RUNNING:
        return round_name(tournament, tournament.round)
    return say("Finished") if tournament.state is State.FINISHED else say("Cancelled")


def overview(tournament: Tournament, viewer: int | None = None) -> Picture:
    """Of one that has started. The `viewer` is a player, whose line is marked."""
    if tournament.plan.format is Format.KNOCKOUT:
        return _bracket(tournament, viewer)
    return _table(tournament, viewer)


def _table(tournament: Tournament, viewer: int | None) -> Picture:
    called, placed = Called(tournament), standings(tournament)
    playing = {player for each in tournament.undecided for player in each.players}
    table = tuple(
        TableLine(
            place=each.place,
            names=called.in_a_picture(each.player),
            points=score(each.points),
            tie_breaks=tuple(map(score, each.tie_breaks)),
            playing=each.player in playing,
            withdrawn=bool(tournament.players[each.player].withdrawn),
            own=each.player == viewer,
        )
        for each in placed
    )
    scene = TableScene(
        title=title(tournament),
        stage=stage(tournament),
        headings=(say("Pts"), say(_FIRST_TIE_BREAK[tournament.plan.format]), say("SB")),
        lines=table,
        playing_key=say("playing"),
        withdrawn_key=say("withdrawn"),
    )
    told = (
        f"{each.place}. {called.in_a_description(each.player, len(placed), 8)} {score(each.points)}"
        for each in placed
    )
    about = say("{stage}. Places and points:", stage=scene.stage)
    return Picture(
        scene,
        sentences(as_sentence(isolated(scene.title)), about, as_sentence(listed(told, "unit"))),
    )


def _bracket(tournament: Tournament, viewer: int | None) -> Picture:
    called = Called(tournament)
    stored = {(each.round, each.slot): each for each in tournament.pairings}

    def tie(places: knockout.Places, pairing: Pairing | None) -> Tie:
        def slot(player: int) -> Slot:
            winners = pairing.winners if pairing else None
            return Slot(
                seed=tournament.players[player].seed,
                names=called.in_a_picture(player),
                won=winners is not None and player in winners,
                lost=winners is not None and player not in winners,
                own=player == viewer,
            )

        upper, lower = (slot(each) if each else None for each in places)
        return Tie(upper, lower, playing=pairing in tournament.undecided)

    beaten = knockout.beaten_semi_finalists(tournament)
    third = tie(beaten, stored.get((tournament.rounds, knockout.THIRD_PLACE)))
    scene = BracketScene(
        title=title(tournament),
        stage=stage(tournament),
        rounds=tuple(
            tuple(tie(places, stored.get((number, slot))) for slot, places in enumerate(slots))
            for number, slots in enumerate(knockout.bracket(tournament), 1)
        ),
        headings=tuple(round_name(tournament, n) for n in range(1, tournament.rounds + 1)),
        third_place=third if len(tournament.players) > 3 else None,
        third_place_heading=say("Third place"),
        bye=say("bye"),
        playing_key=say("playing"),
    )
    about = sentences(
        as_sentence(isolated(scene.title)), as_sentence(round_name(tournament, tournament.round))
    )
    told = (_pairing(tournament, called, each) for each in tournament.in_round(tournament.round))
    return Picture(scene, sentences(about, *told))


def _pairing(tournament: Tournament, called: Called, pairing: Pairing) -> str:
    winners, sharing = pairing.winners, 2 * len(tournament.in_round(pairing.round))
    in_order = sorted(pairing.players, key=lambda each: each not in (winners or ()))
    one, *others = (called.in_a_description(each, sharing, 4) for each in in_order)
    if not others:
        return say("{one} has a bye.", one=one) if winners else say("{one} is out.", one=one)
    if winners is None:
        template = phrase("{one} plays {other}.")
    else:
        template = phrase("{one} beat {other}.") if winners else phrase("{one} and {other} lost.")
    told = say(template, one=one, other=others[0])
    is_third = knockout.is_for_third_place(tournament, pairing)
    return say("For third place, {result}", result=told) if is_third else told


def podium(tournament: Tournament) -> Picture:
    called, placed = Called(tournament), medallists(tournament)
    has_points = tournament.plan.format is not Format.KNOCKOUT
    steps = tuple(
        Medallist(
            place=each.place,
            names=called.in_a_picture(each.player),
            score=points(each.points) if has_points else "",
            prize=crowns(paid) if (paid := tournament.players[each.player].paid) else "",
        )
        for each in placed
    )
    numbered = say("Tournament {number}", number=tournament.id)
    subtitle = kind(tournament) if tournament.plan.name else numbered
    scene = PodiumScene(title=title(tournament), subtitle=subtitle, medallists=steps)
    told = (
        as_sentence(
            listed(
                filter(None, [f"{each.place}. {isolated(each.names[0])}", each.score, each.prize]),
                "unit",
            )
        )
        for each in steps
    )
    return Picture(
        scene, sentences(say("The podium of {title}:", title=isolated(scene.title)), *told)
    )
