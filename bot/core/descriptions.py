"""What Discord's command picker shows. Each line has at most 100 characters."""

DOES = {
    "blockade": "Challenge someone to Blockade: race to your flag and block their way.",
    "sales": "Challenge someone to Season Sales: collect the most things, then leave the shop.",
    "move": "Type a move in your game in this channel.",
    "board": "Bring your game's board to the bottom of the channel.",
    "games": "This server's running games and open challenges, yours first.",
    "help": "Start a game with one tap.",
    "rules": "How to play, in a few short pages with pictures.",
    "resign": "Give up your game. It shows the cost and asks first.",
    "replay": "Watch a game again as an animation, and get its record.",
    "leaderboard": "This server's best players.",
    "profile": "A member's ratings, record, streaks and crowns, and your score against them.",
    "crowns": "Crowns are play money.",
    "crowns balance": "Crowns to spend, and crowns held for running games.",
    "crowns daily": "Collect today's free crowns.",
    "crowns give": "Give some of your crowns to a member, at once.",
    "crowns history": "Where your crowns came from, and where they went.",
    "admin": "For members who can manage the server.",
    "admin grant": "Give a member new crowns, or take some back, at once.",
    "admin hide": "Take a member off the leaderboards, or put them back.",
    "admin void": "Stop a running game, or reverse a finished one. It acts at once, and for good.",
    "admin settings": "See or change how crowns and games work in this server.",
    "admin log": "What admins have done here, and why.",
    "privacy": "What I store about you.",
    "privacy export": "Get all that I store about you in this server, as a file.",
    "privacy delete": "Delete your data in this server. It asks first.",
}

_OPPONENT = "Who to play. Choose me to play the computer. Default: anyone may join."
_LEVEL = "How well the computer plays, if it takes a seat. Default: normal."
_CLOCK = "The time for each turn. Default: 5 minutes, unless an admin has set another."
BLOCKADE_OPTIONS = {
    "opponent": _OPPONENT,
    "stake": "Crowns that the loser pays for each tile they had left to go. Default: none.",
    "cap": "The most tiles that are paid for. Stake × cap is held from each player. Default: 30.",
    "size": "The pitch, in tiles. Default: 14x9.",
    "bandages": "Play on the border as well. Default: no.",
    "clock": _CLOCK,
    "level": _LEVEL,
}
SALES_OPTIONS = {
    "opponent": _OPPONENT,
    "players": "How many players. Default: 2.",
    "moves": "What decides how far you move. Default: the die.",
    "stake": "Crowns that each player pays into the pot. Default: none.",
    "side": "How many squares wide the shop is. Default: 8.",
    "trail": "Tokens leave a trail that nobody may cross. Default: no.",
    "return_home": "Leave by your own corner, once you hold enough things. Default: no.",
    "one_leg": "Everyone plays standing on one leg. Put your foot down, and you lose. Default: no.",
    "clock": _CLOCK,
    "level": _LEVEL,
}
MOVES = {
    "dice": "dice: a die, about 9 turns each",
    "morra": "morra: secret hands, about 50 rounds",
    "quick-morra": "quick-morra: secret hands, about 11 rounds",
}
MOVE_OPTION = "A direction (e), a square (f5), both (e f5), or a hand (3/7)."
GAME_OPTION = "Which game. Default: a page about both."
REPLAY_OPTION = "The game's number, shown above its board. Default: your last game."
MEMBER_OPTION = "Whose balance. Default: yours."
HISTORY_OPTION = "For admins: whose statement. Default: yours."
PROFILE_OPTION = "Whose profile. Default: yours."
LEADERBOARD_OPTIONS = {
    "board": "Which leaderboard. Default: the game that you last played.",
    "period": "Default: all time.",
}
GIVE_OPTIONS = {"member": "Who gets them.", "amount": "How many crowns."}

_REASON = "Why. It is logged, and those whom it concerns can read it."
GRANT_OPTIONS = {
    "member": "Whose crowns. To take from someone who has left, paste their id.",
    "amount": "How many crowns. A negative amount takes them back.",
    "reason": _REASON,
}
HIDE_OPTIONS = {
    "member": "Who. For someone who has left, paste their id.",
    "hidden": "False puts them back. Default: True.",
    "reason": _REASON,
}
VOID_OPTIONS = {"game": "The game's number, shown above its board.", "reason": _REASON}
SETTINGS_OPTIONS = {
    "starting_balance": "The crowns that a newcomer gets, once.",
    "daily_amount": "The crowns that /crowns daily pays. 0 switches it off.",
    "highest_stake": "The highest stake. In Blockade a stake is paid for each tile, up to the cap.",
    "wagers": "Whether games may have a stake.",
    "gifts": "Whether members may give each other crowns.",
    "least_account_age": "How many days old a Discord account must be to get free crowns.",
    "default_clock": "The time for each turn, when a challenge names none.",
    "threads": "Which games get a thread of their own. Slow games have a day or more a turn.",
    "add_channel": "List a channel. Once any is listed, games start only in those.",
    "remove_channel": "Take a channel off the list.",
    "any_channel": "Empty the list, so that games start anywhere.",
    "reason": "Why. It is logged.",
}

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
}
