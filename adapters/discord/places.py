"""Who an interaction came from, where, and where its answer goes."""

from dataclasses import replace

import discord

from bot.chat.place import Caller, Destination, Place

PLATFORM = "discord"


def caller_of(interaction: discord.Interaction) -> Caller:
    user, granted = interaction.user, interaction.permissions
    return Caller(
        _place(interaction.guild_id, interaction.channel_id, interaction.channel),
        str(user.id),
        user.display_name,
        admin=granted.manage_guild or granted.administrator,
        roles=_roles(user),
    )


def author_of(post: discord.Message) -> Caller:
    place = _place(post.guild.id if post.guild else None, post.channel.id, post.channel)
    return Caller(place, str(post.author.id), post.author.display_name, roles=_roles(post.author))


def _roles(user: discord.User | discord.Member) -> tuple[str, ...]:
    return tuple(str(role.id) for role in user.roles) if isinstance(user, discord.Member) else ()


def destination_of(interaction: discord.Interaction, message_id: int | None = None) -> Destination:
    """Address a message where the interaction was. Until it is sent, the link is the channel's."""
    link = f"https://discord.com/channels/{interaction.guild_id}/{interaction.channel_id}"
    unsent = Destination(PLATFORM, interaction.channel_id, link=link, key=str(interaction.id))
    return moved_to(unsent, message_id) if message_id else unsent


def moved_to(destination: Destination, message_id: int) -> Destination:
    link = destination.link and destination.link.removesuffix(f"/{destination.message}")
    return replace(destination, message=message_id, link=link and f"{link}/{message_id}", key=None)


def _place(guild_id: int | None, channel_id: int | None, here: object) -> Place:
    """Make a channel's place. Its public threads share its record, since its readers see them."""
    chat = channel = str(channel_id)
    if isinstance(here, discord.Thread):
        channel = str(here.parent_id)
        chat = chat if here.is_private() else channel
    return Place(PLATFORM, str(guild_id), chat, channel)
