"""The commands that both bots have, as their menus and `/help` describe them."""

from collections.abc import Sequence

from bot.views.view import Menu, Reply, Showing

FOR_EVERYONE = {
    "record": "Wins, losses and head-to-head in this chat",
    "history": "This chat's verdicts",
    "privacy": "What is sent to AI providers, and what is kept",
    "optout": "Keep your messages out of every verdict",
    "forgetme": "Erase what I hold about you",
    "help": "How to use me",
}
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
        *(f"/{name} – {words}" for name, words in FOR_EVERYONE.items() if name != "help"),
        *(f"/{name} – {words} (admins)" for name, words in FOR_ADMINS.items()),
    )
    return Reply(Menu(lines), Showing.PRIVATELY)
