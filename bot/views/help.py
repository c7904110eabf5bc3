"""The wording of `/help`."""

from collections.abc import Iterable, Sequence

from bot.chat.view import Menu


def help_menu(how_to_ask: Sequence[str], commands: Iterable[tuple[str, str, bool]]) -> Menu:
    """Put a platform's own part before the commands: name, description, and whether for admins."""
    lines = (
        "I settle arguments. A jury of AI models reads yours with the names taken out, and votes "
        "on who argued better.",
        "",
        *how_to_ask,
        "",
        "/debate and a motion – Start a refereed debate. In it: /roundup, /rest and /archive",
        "/spar and a motion – Practise against me. In it: /hint and /verdict",
        "/simulate and a motion – Watch a short debate between AIs",
        "",
        *(f"/{name} – {words}{' (admins)' * admins}" for name, words, admins in commands),
    )
    return Menu(lines)
