"""Lays a view out as one embed, within Discord's limits and with all text escaped."""

import re
from collections.abc import Sequence

import discord

from bot.jury.tally import Outcome
from bot.text import WORD_JOINER, fit, unlinked
from bot.views.view import Card, Citation, Notice, Progress, Section, View

_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^[>#+-]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)
_COLOURS = {
    Outcome.UNANIMOUS: discord.Colour.green(),
    Outcome.MAJORITY: discord.Colour.green(),
    Outcome.HUNG: discord.Colour.gold(),
    Outcome.NO_DEBATE: discord.Colour.light_grey(),
    Outcome.MISTRIAL: discord.Colour.red(),
}
# With three sections, these add up to less than the 6,000 characters of an embed.
_TITLE, _DESCRIPTION, _FIELD, _FOOTER = 240, 700, 1024, 1300
_NOTICE = 4096
_QUOTATION = 120


def escape(text: str) -> str:
    text = unlinked(text).replace("<", f"<{WORD_JOINER}")
    return _MARKUP.sub(r"\\\g<0>", text)


def embed_for(view: View) -> discord.Embed:
    match view:
        case Notice():
            text = _block(view.text.splitlines(), _NOTICE)
            return discord.Embed(description=text, colour=discord.Colour.orange())
        case Progress():
            text = f"⚖️ {escape(view.text)}…\n{view.bar}".strip()
            return discord.Embed(description=text, colour=discord.Colour.blurple())
        case Card():
            return _card(view)


def _card(card: Card) -> discord.Embed:
    embed = discord.Embed(
        title=f"⚖️ {_block([card.headline], _TITLE)}",
        description=_block([card.tally, *(f"⚠️ {line}" for line in card.warnings)], _DESCRIPTION),
        colour=_COLOURS[card.outcome] if card.final else discord.Colour.blurple(),
    )
    for section in card.sections:
        _add_section(embed, section)
    # Footers are never read as markup, so backslashes would show there.
    small_print = fit(card.small_print, _FOOTER, lambda line: len(_footer_line(line)))
    return embed.set_footer(text="\n".join([*map(_footer_line, small_print), card.footer]))


def _add_section(embed: discord.Embed, section: Section) -> None:
    embed.add_field(name=section.title, value=_block(section.lines, _FIELD), inline=False)
    if section.citations:
        links = "\n".join(map(_citation, section.citations))
        embed.add_field(name="Messages behind it", value=links, inline=False)


def _citation(cited: Citation) -> str:
    number = f"[#{cited.number} ↗]({cited.link})" if cited.link else f"\\#{cited.number}"
    return f"{number} {_block([f'{cited.author}: “{cited.quotation}”'], _QUOTATION)}"


def _footer_line(line: str) -> str:
    return unlinked(line).replace("<", f"<{WORD_JOINER}")


def _block(lines: Sequence[str], limit: int) -> str:
    return "\n".join(map(escape, fit(lines, limit, lambda line: len(escape(line)))))
