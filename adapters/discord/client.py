"""The Discord client and its `/judge` command."""

import asyncio
import contextlib
import uuid
from datetime import UTC, datetime

import discord
from discord import app_commands

from adapters.discord.channel import PLATFORM, DiscordChannel
from adapters.discord.embeds import embed_for
from adapters.discord.history import MOST_MESSAGES, read_thread
from adapters.discord.permissions import missing_permissions
from bot.cases.case import Request
from bot.cases.channel import DeliveryError
from bot.cases.court import Court
from bot.cases.desk import Desk
from bot.cases.intake import open_case
from bot.errors import InputError
from bot.text import one_line
from bot.transcript.argument import MAX_MOTION
from bot.transcript.chat import Chat
from bot.transcript.excerpt import Excerpt
from bot.transcript.selection.debaters import choose_debaters
from bot.transcript.wishes import Wishes
from bot.views.failures import error_notice
from bot.views.view import Notice, Progress

_NARROWING = "Run /judge again and give its “last” option a number of messages."
_NOT_A_THREAD = (
    "I judge threads and forum posts. Argue it out in a thread (hold or right-click a message, "
    "then Create Thread) and type /judge there."
)
_NO_ACCESS = (
    "Discord would not let me read this thread. If it is private, mention me in it once; "
    "otherwise an admin can give me View Channel and Read Message History."
)
_INTERRUPTED = Notice("I was restarted before I had read the thread. Please type /judge again.")


class JuryClient(discord.Client):
    def __init__(self, court: Court) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, message_content=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._channel = DiscordChannel(self)
        self._desk = Desk(court, self._channel, PLATFORM, _NARROWING)
        self.tree = app_commands.CommandTree(self)
        self.tree.error(self._on_command_error)

        @self.tree.command(description="Have a jury decide who argued better in this thread")
        @app_commands.guild_only()
        @app_commands.allowed_installs(guilds=True, users=False)
        @app_commands.describe(
            motion="The question you are arguing over", last="Judge only the last so many messages"
        )
        async def judge(
            interaction: discord.Interaction,
            motion: app_commands.Range[str, 1, MAX_MOTION] | None = None,
            last: app_commands.Range[int, 2, MOST_MESSAGES] | None = None,
        ) -> None:
            await self._judge(interaction, motion, last)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        await self._desk.resume()

    async def close(self) -> None:
        await self._desk.stop()
        await super().close()

    async def _judge(
        self, interaction: discord.Interaction, motion: str | None, last: int | None
    ) -> None:
        thread = interaction.channel
        if not isinstance(thread, discord.Thread):
            await interaction.response.send_message(_NOT_A_THREAD, ephemeral=True)
            return
        if problem := missing_permissions(interaction.app_permissions):
            await interaction.response.send_message(problem, ephemeral=True)
            return
        asked_at = datetime.now(UTC)
        response = await interaction.response.send_message(
            embed=embed_for(Progress("Reading the thread"))
        )
        message_id = response.message_id or (await interaction.original_response()).id
        request = Request(
            uuid.uuid4().hex,
            self._channel.answering(interaction, message_id),
            asked_at,
            interaction.user.display_name,
            str(interaction.user.id),
        )
        self._desk.submit(request, lambda: self._open_case(request, thread, motion, last))

    async def _open_case(
        self, request: Request, thread: discord.Thread, motion: str | None, last: int | None
    ) -> None:
        try:
            chat = await read_thread(self, thread, last)
            motion = motion or _implied_motion(thread, chat)
            await open_case(self._desk.court, request, Excerpt(chat), Wishes(), motion)
        except discord.Forbidden as error:
            raise InputError(_NO_ACCESS) from error
        except asyncio.CancelledError:
            # Nothing is stored yet, so no later start could finish this.
            with contextlib.suppress(DeliveryError):
                await self._channel.show(request.destination, _INTERRUPTED)
            raise

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        embed = embed_for(error_notice(error, _NARROWING))
        with contextlib.suppress(discord.HTTPException):
            if interaction.response.is_done():
                await interaction.edit_original_response(embed=embed)
            else:
                await interaction.response.send_message(embed=embed, ephemeral=True)


def _implied_motion(thread: discord.Thread, chat: Chat) -> str:
    """A forum post's title, and a starter whose author only posed the question."""
    parts = [thread.name] if isinstance(thread.parent, discord.ForumChannel) else []
    debaters = choose_debaters(chat, chat.messages, Wishes())
    starter = chat.messages[0]
    if starter.id == str(thread.id) and starter.author not in debaters and starter.text:
        parts.append(starter.text)
    return one_line(" – ".join(parts), MAX_MOTION)
