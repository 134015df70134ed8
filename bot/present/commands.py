"""What Discord's command picker shows. Each line has at most 100 characters."""

DOES = {
    "blockade": "Challenge someone to Blockade: race across the pitch and block their way.",
    "sales": "Challenge someone to Season Sales: grab their bargains and run for the exit.",
    "move": "Type a move in your game in this channel.",
    "board": "Bring your game's board to the bottom of the channel.",
    "games": "This server's running games and open challenges, yours first.",
    "help": "What I do, with a button that starts each game.",
    "rules": "How to play, in a few short pages with pictures.",
    "resign": "See what giving up your game would cost, then confirm it or play on.",
    "leaderboard": "This server's standings.",
    "crowns": "The play money that games are wagered in.",
    "crowns balance": "Crowns to spend, and crowns held for running games.",
}

_OPPONENT = "Whom you challenge. Leave it out and anyone may join."
_CLOCK = "The time for each turn. A day or more gets a thread. Default: 5 minutes."
BLOCKADE_OPTIONS = {
    "opponent": _OPPONENT,
    "stake": "Crowns that the loser pays for each tile they had left to go. Default: none.",
    "cap": "The most tiles that are paid for. Stake × cap is held from each player. Default: 30.",
    "size": "The pitch, in tiles. Default: 14x9.",
    "bandages": "Play on the border as well. Default: no.",
    "clock": _CLOCK,
}
SALES_OPTIONS = {
    "opponent": _OPPONENT,
    "players": "How many seats. With 3 or 4 there is a lobby to join. Default: 2.",
    "moves": "What decides how far you move. Default: the die.",
    "stake": "Crowns that each player pays into the pot. Default: none.",
    "side": "The shop's side, in squares. Default: 8.",
    "trail": "Tokens leave a trail that nobody may cross. Default: no.",
    "return_home": "Leave by your own corner, once you hold enough things. Default: no.",
    "one_leg": "Everyone plays standing on one leg. A foot down is a resignation. Default: no.",
    "clock": _CLOCK,
}
MOVES = {
    "dice": "dice: a die, about 9 turns each",
    "morra": "morra: secret hands, about 50 rounds",
    "quick-morra": "quick-morra: secret hands, about 11 rounds",
}
MOVE_OPTION = "A direction (e), a square (f5), both (e f5), or a hand (3/7)."
BOARD_OPTION = "Which standings. Default: the top of each."
GAME_OPTION = "Which game. Default: a page about both."
MEMBER_OPTION = "Whose balance. Default: yours."

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
}
