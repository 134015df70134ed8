import renderers


def test_the_public_names_stay():
    assert renderers.__all__ == [
        "Arrow",
        "BlockadeScene",
        "BracketScene",
        "Card",
        "Cell",
        "ChancesScene",
        "ChartMark",
        "Choice",
        "Dash",
        "Die",
        "Drawable",
        "Exit",
        "Heading",
        "LeaderboardScene",
        "Medallist",
        "Piece",
        "PodiumScene",
        "Rung",
        "SalesScene",
        "Scene",
        "ShownHand",
        "Slot",
        "TableLine",
        "TableScene",
        "Tie",
        "animate",
        "named",
        "render",
    ]
