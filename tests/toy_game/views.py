from bot.core.i18n import phrase, say
from bot.features.boards.views.presenter import Advice, Presenter
from bot.features.boards.views.rulebook import Chapter, Diagram, RulesPage
from tests.toy_game.scene import HopscotchScene

REFUSALS = {"no_such_hop": phrase("Hop north or east, and not past the last square.")}


class HopscotchPresenter(Presenter):
    title = phrase("Hopscotch")
    blurb = phrase("Be the one to land on the last square.")
    ended_too_early = phrase("Nobody wins.")

    def how_to_play(self):
        return say("North hops one square, and east two.")

    def variant(self):
        return say("{length} squares", length=self.view.length)

    def stakes(self):
        return say("The loser pays the stake.")

    def story(self):
        return say("The stone is on square {at}.", at=self.view.at)

    def whose_turn(self):
        return say("It is {name}'s hop.", name=self.name(self.view.mover))

    ask, how_to_type = whose_turn, how_to_play
    position = diagram = stage = story

    def ending(self, outcome):
        return self.drop_outs()

    def controls(self):
        return self.direction_buttons(self.view.mover)

    def advice(self, moves):
        return Advice(say("I would hop {way}.", way=moves[0]), say("Hint"))

    def own_scene(self):
        view = self.view
        cards = tuple(self.card(seat, "", active=seat in view.waiting) for seat in view.seats)
        return HopscotchScene(cards=cards, tokens=(), at=view.at)


def chapter():
    shows = say("The stone has gone two squares.")
    diagram = Diagram(game="hopscotch", options={}, actions="1 e", caption="", shows=shows)
    page = RulesPage(slug="basics", label=say("Basics"), text=say("Hop."), diagram=diagram)
    title = say(HopscotchPresenter.title)
    return Chapter(game="hopscotch", title=title, summary=say("A race of hops."), pages=(page,))
