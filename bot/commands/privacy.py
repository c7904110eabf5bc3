"""`/privacy`, `/forgetme` and `/optout`. They are open to everyone, whatever the allow-lists."""

import contextlib
from dataclasses import replace

from bot.chat.place import Caller
from bot.chat.platform import DeliveryError
from bot.chat.view import Button, Card, Menu, Notice, Reply, Showing, View
from bot.commands.context import Office
from bot.jury.explanation import Explanation
from bot.llm.models import Cause, Failure
from bot.records.case import CaseState
from bot.records.history import FORMER_MEMBER
from bot.records.settings import LISTEN_HOURS, RefusedError
from bot.views.case import case_view, first_card
from bot.views.summary import privacy_lines

_STOPPED = Notice("Stopped: someone in this argument had their data erased.")


async def privacy(office: Office, caller: Caller) -> Reply:
    settings = await office.shared.communities.settings(caller.place)
    court = office.court(settings)
    lines = [
        "Nothing goes to an AI provider until someone asks for a verdict, a debate or a spar.",
        *privacy_lines(court),
    ]
    if court.listener:
        lines.append(
            f"Recordings are transcribed, names and all, by {court.listener.model.provider}."
        )
    lines += [
        "",
        f"For {office.shared.rules.keep_days:g} days I keep a judged argument, the debaters' "
        "names and the jurors' notes. After that, only who beat whom and when. Files are not kept.",
    ]
    lines.append(
        "What you write in a /debate that you have joined, or in a /spar, is kept for as long "
        "after its last round. A spar is erased as soon as it ends."
    )
    if caller.place.direct:
        lines.append(f"What you forward or paste waits for Judge for {LISTEN_HOURS} hours at most.")
    if settings.listening:
        lines.append(
            f"I am listening in this group: its messages are kept for {LISTEN_HOURS} hours."
        )
    lines += ["", "/forgetme erases what I hold about you. /optout keeps you from being judged."]
    return Reply(Menu(tuple(lines), title="Privacy"), Showing.PRIVATELY)


async def ask_to_forget(office: Office, caller: Caller) -> Reply:
    lines = (
        "This erases your messages, your name and your wins and losses from everything I keep, in "
        f"every chat. Your opponents keep their wins, against “{FORMER_MEMBER}”. Verdicts that are "
        "already posted stay in their chats, and I cannot find you in what other people wrote or "
        "exported. It cannot be undone.",
    )
    button = Button("Erase it all", f"forget:{caller.id}")
    return Reply(Menu(lines, ((button,),)), Showing.PRIVATELY)


async def forget(office: Office, caller: Caller, account: str) -> Reply:
    if account != caller.id:
        raise RefusedError("That button is someone else's. Type /forgetme for your own.")
    requests = await office.shared.erasure.requests_of(caller)
    stopped = await office.desk.withdraw(requests)
    last_views = [(r.destination, await _wind_up(office, r.id)) for r in stopped]
    await office.shared.erasure.forget(caller)
    for destination, view in last_views:
        with contextlib.suppress(DeliveryError):
            await office.channel.show(destination, view)
    done = "Erased. To stay out of future verdicts as well, type /optout."
    return Reply(Notice(done), Showing.INSTEAD)


async def _wind_up(office: Office, request_id: str) -> View:
    """A tally that people have seen stands, so that erasing is no way out of a defeat."""
    if await office.store.state(request_id) is None:
        return _STOPPED
    case, verdict = await office.store.case(request_id), await office.store.verdict(request_id)
    if verdict and not verdict.final:
        explanation = Explanation("", failure=Failure(Cause.INTERRUPTED))
        verdict = replace(verdict, explanation=explanation, final=True)
        await office.store.save_verdict(request_id, verdict)
    await office.store.close_case(request_id, CaseState.FAILED)
    if verdict:
        await office.shared.court.record(request_id)
        view = case_view(case, verdict, 0)
    elif case.first:
        view = first_card(case, case.first, "The appeal was stopped.")
    else:
        return _STOPPED
    return replace(view, rows=()) if isinstance(view, Card) else view


async def opt_out(office: Office, caller: Caller) -> Reply:
    await office.shared.communities.set_opted_out(caller, out=True)
    lines = (
        "You are out. I will not send your messages to a jury, and I will decline any argument "
        "that needs them. I cannot recognise you in another app's export.",
    )
    button = Button("Let me be judged again", f"optin:{caller.id}")
    return Reply(Menu(lines, ((button,),)), Showing.PRIVATELY)


async def opt_in(office: Office, caller: Caller, account: str) -> Reply:
    if account != caller.id:
        raise RefusedError("That button is someone else's.")
    await office.shared.communities.set_opted_out(caller, out=False)
    return Reply(Notice("You can be judged again."), Showing.INSTEAD)
