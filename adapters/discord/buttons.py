"""The one button that stands for all of them, so that each works after a restart."""

import re
from typing import TYPE_CHECKING, Any, Self

import discord

from adapters.discord.permissions import check_can_judge
from adapters.discord.places import caller_of, destination_of
from adapters.discord.replies import send, send_error
from bot.office import buttons

if TYPE_CHECKING:
    from adapters.discord.client import JuryClient


class AnyButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=buttons.ACTION):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(discord.ui.Button(custom_id=match.string))

    async def callback(self, interaction: "discord.Interaction[JuryClient]") -> None:  # type: ignore[override]
        try:
            await interaction.response.defer()
            await _press(interaction, self.custom_id)
        except Exception as error:
            await send_error(interaction, error)


async def _press(interaction: "discord.Interaction[JuryClient]", action: str) -> None:
    message = interaction.message
    assert message is not None
    if action.startswith(("judge:", "score:")):  # permissions may have changed since the summary
        check_can_judge(interaction, reads_history=False)
    elif action.startswith(("for:", "against:", "roundup:", "rest:")):
        check_can_judge(interaction, reads_history=True)
    pressed = destination_of(interaction, None if message.flags.ephemeral else message.id)
    office = interaction.client.office
    if reply := await buttons.press(office, caller_of(interaction), pressed, action):
        await send(interaction, reply)
