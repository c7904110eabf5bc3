"""What a sender is told about an export before agreeing to have it judged."""

from bot.jury.panel import Panel
from bot.text import count, listing
from bot.transcript.argument import Argument
from bot.transcript.excerpt import Excerpt
from bot.views.scope import scope_lines
from bot.views.verdict import short_name


def summary_lines(excerpt: Excerpt, argument: Argument, panel: Panel) -> list[str]:
    scope = scope_lines(argument)
    privacy = (
        "One model first reads the captions, names included, to tell the speakers apart."
        if excerpt.lacks_speakers
        else "Names, phone numbers and e-mail addresses are taken out first."
    )
    return [f"{what_was_taken(excerpt)}: {scope[0]}", *scope[1:], "", readers_line(panel), privacy]


def what_was_taken(excerpt: Excerpt) -> str:
    found = len(excerpt.candidates)
    if excerpt.taken is None or not (excerpt.before or excerpt.after):
        return "Found"
    if excerpt.taken == 1:
        return f"The latest of {count(found, 'argument')}" if found > 1 else "The latest argument"
    return f"Argument {excerpt.taken} of {found}"


def readers_line(panel: Panel) -> str:
    models: dict[str, list[str]] = {}
    for juror in dict.fromkeys(panel.jurors):
        models.setdefault(juror.provider, []).append(short_name(juror.name))
    readers = [f"{provider} ({', '.join(names)})" for provider, names in models.items()]
    line = f"It will be read by {listing(readers)}."
    if panel.judge and panel.judge.provider not in models:
        line += f" The jurors' notes go to {panel.judge.provider}."
    return line
