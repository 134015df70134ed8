import renderers


def test_the_public_names_stay():
    assert renderers.__all__ == [
        "Arrow",
        "BlockadeScene",
        "Card",
        "Cell",
        "Choice",
        "Dash",
        "Die",
        "Exit",
        "Heading",
        "LeaderboardScene",
        "Piece",
        "Rung",
        "SalesScene",
        "Scene",
        "ShownHand",
        "animate",
        "named",
        "render",
    ]
