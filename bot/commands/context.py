"""Everything that the use cases work with, on one platform."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.cases.runner import Runner
from bot.chat.place import Caller
from bot.chat.platform import Channel
from bot.commands.debate.messages import KeptHistory, MessageHistory
from bot.jury.standard import Standard
from bot.llm.panel import Panel
from bot.office.pages import Pages
from bot.office.registry import ChargeStore, Erasure, MessageStore, SettingsStore
from bot.records.contest import ContestStore
from bot.records.job import JobQueue, JobStore
from bot.records.offer import OfferStore, Sources
from bot.records.settings import ChatSettings, Rules
from bot.services.cases import Court
from bot.services.jobs import Desk
from bot.services.locks import Locks


@dataclass(frozen=True)
class Installation:
    """What all platforms share."""

    court: Court
    rules: Rules
    offers: OfferStore
    charges: ChargeStore
    communities: SettingsStore
    kept: MessageStore
    erasure: Erasure
    jobs: JobStore
    crew: JobQueue
    pages: Pages
    contests: ContestStore
    panels: Mapping[str, Panel] = field(default_factory=dict)  # for admins to choose from
    standards: Mapping[str, Standard] = field(default_factory=dict)


class Office:
    def __init__(
        self,
        shared: Installation,
        platform: str,
        channel: Channel,
        sources: Sources,
        narrowing: str,
        floor: MessageHistory | None = None,
    ) -> None:
        """`narrowing` tells this platform's users how to make an argument shorter."""
        self.shared = shared
        self.platform = platform
        self.channel = channel
        self.sources = sources
        self.narrowing = narrowing
        self.floor = floor or KeptHistory(shared.contests)
        self.store = shared.court.store
        self.docket = shared.court.docket
        limits = shared.rules.queue_size, shared.rules.jobs_at_once
        self.desk = Desk(platform, shared.jobs, shared.crew, channel, narrowing, *limits)
        self.locks = Locks()  # among commands and presses, which all come to one process
        self.shared_locks = shared.crew.lock  # where a job takes part
        self.runner = Runner(shared.court, channel, self.shared_locks)

    async def admit(self, caller: Caller) -> ChatSettings:
        """Raises RefusedError unless the caller may ask for a verdict here."""
        self.shared.rules.admit(caller)
        settings = await self.shared.communities.settings(caller.place)
        settings.admit(caller)
        return settings

    def court(self, settings: ChatSettings, standards: Sequence[str] = ()) -> Court:
        """`standards` names one or two in place of the chat's."""
        court, known = self.shared.court, self.shared.standards
        names = [*standards, ""] if standards else [settings.standard, settings.second_standard]
        standard, other = known.get(names[0] or "", court.standard), known.get(names[1] or "")
        return replace(
            court,
            panel=self.shared.panels.get(settings.panel or "", court.panel),
            language=settings.language or court.language,
            standard=standard,
            second_standard=other if other != standard else None,
        )
