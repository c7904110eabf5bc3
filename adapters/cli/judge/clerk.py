"""The clerk on the command line, for `judge` and for `transcript --clerk`."""

import asyncio

from adapters.cli.output import say
from bot.jury.jury import Jury
from bot.records.settings import ChatSettings
from bot.services import clerk
from bot.services.intake import preview
from bot.services.request_models import RequestModels
from bot.transcript.excerpt import Excerpt
from bot.transcript.selection.selection import Selection

NO_ARGUMENT = (
    "The clerk read the latest messages and found no argument in them, so no jury was called. "
    "To have one all the same, add --no-clerk, name the debaters with --between, or give a range."
)


def wants_clerk(excerpt: Excerpt, selection: Selection, motion: str | None) -> bool:
    return clerk.is_possible(excerpt, selection) and clerk.is_needed(
        excerpt, clerk.named_in(selection, preview(excerpt, selection, motion))
    )


async def ask_clerk(
    models: RequestModels, jury: Jury, excerpt: Excerpt, selection: Selection, motion: str | None
) -> Excerpt:
    """Have the clerk choose, or raise NoArgumentError."""
    among = clerk.named_in(selection, preview(excerpt, selection, motion))
    whose = "the debaters' messages" if among else "everyone's messages, bystanders' too"
    say(f"Finding the argument: a model reads {whose}, with the names taken out.")
    return await clerk.Clerk(jury, excerpt, selection, motion, among).find(models)


def chosen_by_clerk(excerpt: Excerpt, selection: Selection, motion: str | None) -> Excerpt:
    """Choose as `judge` would. The answer is stored, so `judge` then takes the same messages."""
    from adapters.app import open_resources
    from adapters.config import load_settings

    async def run() -> Excerpt:
        async with open_resources(load_settings(), say, toy_fallback=True) as (shared, _):
            jury = shared.juries.for_chat(ChatSettings())
            return await ask_clerk(
                shared.models_for("transcript"), jury, excerpt, selection, motion
            )

    return asyncio.run(run()) if wants_clerk(excerpt, selection, motion) else excerpt
