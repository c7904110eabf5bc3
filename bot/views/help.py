"""The commands that both bots have, as their menus and `/help` describe them."""

from collections.abc import Sequence

from bot.chat.view import Menu, Reply, Showing

FOR_EVERYONE = {
    "record": "Wins, losses and head-to-head in this chat",
    "history": "This chat's verdicts",
    "privacy": "What is sent to AI providers, and what is kept",
    "optout": "Keep your messages out of every verdict",
    "forgetme": "Erase what I hold about you",
    "help": "How to use me",
}
FOR_DEBATING = {
    "debate": "Start a refereed debate on a motion, or show the current one",
    "roundup": "Score the debate so far, and open its next round",
    "rest": "Say that your side is done for this round",
    "archive": "End the debate for good",
    "spar": "Practise on a motion: you argue, and I argue back",
    "hint": "Ask a coach what to say next in your spar",
    "verdict": "Finish your spar, with a verdict and advice",
    "simulate": "Watch a short debate between AIs on a motion",
}
IN_GROUPS_ONLY = ("debate", "roundup", "rest", "archive")
_DEBATING_HELP = (
    "/debate and a motion – Start a refereed debate. In it: /roundup, /rest and /archive",
    "/spar and a motion – Practise against me. In it: /hint and /verdict",
    "/simulate and a motion – Watch a short debate between AIs",
)
FOR_ADMINS = {
    "settings": "The jury, the standard of evidence, the language, and who may ask where",
    "void": "Strike a verdict from the record",
}


def help_reply(how_to_ask: Sequence[str]) -> Reply:
    """`how_to_ask` is the platform's own part."""
    lines = (
        "I settle arguments. A jury of AI models reads yours with the names taken out, and votes "
        "on who argued better.",
        "",
        *how_to_ask,
        "",
        *_DEBATING_HELP,
        "",
        *(f"/{name} – {words}" for name, words in FOR_EVERYONE.items() if name != "help"),
        *(f"/{name} – {words} (admins)" for name, words in FOR_ADMINS.items()),
    )
    return Reply(Menu(lines), Showing.PRIVATELY)
