"""What a board says of its clock, and of an offer to call the game off."""

from bot.games import Position
from bot.present.presenter import Presenter
from bot.present.screen import Button, Tone, Verb
from bot.present.words import crowns, moment, say, sentences

Words = Presenter[Position]


def clock_line(words: Words) -> str:
    table, timer = words.table, words.table.timer
    if not timer or not timer.deadline or table.is_thinking:
        return ""
    if not timer.late:
        return say("⏳ Time runs out {when}.", when=moment(timer.deadline))
    data = {"ago": moment(timer.deadline), "when": moment(timer.claim_at)}
    if timer.late == table.view.still_in:
        return say(
            "⏰ Everyone's time ran out {ago}. Whoever moves may then claim the win; if nobody "
            "does, the game is void {when}.",
            **data,
        )
    if timer.late == table.people_in:
        early = table.view.cost_of_resigning(timer.late[0], table.wager) is None
        return sentences(
            say(
                "⏰ {names} ran out of time {ago}, and may still move.",
                names=words.names(timer.late),
                **data,
            ),
            say(
                "Otherwise the game is void {when}."
                if early
                else "Otherwise the computer wins {when}.",
                **data,
            ),
        )
    if table.viewer in timer.late:
        return say(
            "⏰ Your time ran out {ago}. You may still move, until the others claim the win or I "
            "do it for them {when}.",
            **data,
        )
    late = say(
        "⏰ {names} ran out of time {ago}, and may still move. The others can **Claim win** or "
        "**Give time**; if they do neither, I claim for them {when}.",
        names=words.names(timer.late),
        **data,
    )
    return sentences(late, what_a_claim_does(words, timer.late))


def what_a_claim_does(words: Words, late: tuple[int, ...]) -> str:
    """Where that is not simply winning."""
    if words.view.cost_of_resigning(late[0], words.table.wager) is None:
        return say("This early, a claim makes the game void.")
    if len(words.view.still_in) - len(late) > 1:
        return say("A claim drops whoever is late, and the rest go on.")
    return ""


def claims(words: Words) -> list[Button]:
    table = words.table
    late = table.timer.late if table.timer else ()
    if not late or table.viewer in late or late == table.people_in:
        return []
    return [
        Button(say("Claim win"), table.press(Verb.CLAIM), Tone.DANGER),
        Button(say("Give time"), table.press(Verb.GIVE_TIME), Tone.GO),
    ]


def offer_line(words: Words) -> str:
    table = words.table
    if not table.calling_off:
        return ""
    return sentences(
        say("🤝 {names} would call it off.", names=words.names(table.calling_off)),
        say("If everyone taps **Call it off**, the game is void."),
    )


def cost_of_running_out(words: Words, seat: int) -> str:
    cost = words.view.cost_of_resigning(seat, words.table.wager)
    if cost is None:
        return say("Running out now would make the game void, and cost you nothing.")
    if cost:
        return say("Running out would cost you the game and **{cost}**.", cost=crowns(cost))
    return say("Running out would cost you the game.")
