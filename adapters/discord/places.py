"""Who an interaction came from, where, and where its answer goes."""

from dataclasses import replace

import discord

from bot.cases.case import Destination
from bot.cases.place import Caller, Place

PLATFORM = "discord"


def caller_of(interaction: discord.Interaction) -> Caller:
    user, granted = interaction.user, interaction.permissions
    roles = user.roles if isinstance(user, discord.Member) else []
    return Caller(
        _place(interaction),
        str(user.id),
        user.display_name,
        admin=granted.manage_guild or granted.administrator,
        roles=tuple(str(role.id) for role in roles),
    )


def destination_of(interaction: discord.Interaction, message_id: int | None = None) -> Destination:
    """Without a message, the link leads to the channel in which one will be sent."""
    link = f"https://discord.com/channels/{interaction.guild_id}/{interaction.channel_id}"
    unsent = Destination(PLATFORM, interaction.channel_id, link=link, key=str(interaction.id))
    return moved_to(unsent, message_id) if message_id else unsent


def moved_to(destination: Destination, message_id: int) -> Destination:
    link = destination.link and destination.link.removesuffix(f"/{destination.message}")
    return replace(destination, message=message_id, link=link and f"{link}/{message_id}", key=None)


def _place(interaction: discord.Interaction) -> Place:
    """Whoever sees a channel sees its public threads, so they share its record."""
    here = interaction.channel
    chat = channel = str(interaction.channel_id)
    if isinstance(here, discord.Thread):
        channel = str(here.parent_id)
        chat = chat if here.is_private() else channel
    return Place(PLATFORM, str(interaction.guild_id), chat, channel)
