"""Taking a side in a debate. The first on a side decides who else may join it."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.chat.view import Reply, Showing
from bot.commands.context import Office
from bot.commands.debate.board import board, readers, settings_here, side_led_by, still_open
from bot.ledger.points import Side
from bot.records.contest import Scene
from bot.records.debate import MOST_A_SIDE, Debate, Member
from bot.records.settings import RefusedError
from bot.text import one_line
from bot.transcript.argument import MAX_NAME
from bot.transcript.chat import Person
from bot.views import debate as words


async def join(office: Office, scene: Scene, debate: Debate, side: Side, shown: str) -> Reply:
    """Pressing is consent, so `shown` must stand for the providers that the message named."""
    caller, contests = scene.caller, office.shared.contests
    court = office.court(await settings_here(office, scene))
    providers = readers(court.panel)
    if caller.payer:
        raise RefusedError(words.NOT_ANONYMOUSLY)
    if await office.shared.communities.opted_out(office.platform, {caller.id}):
        raise RefusedError(words.YOU_OPTED_OUT)
    if shown != words.token(*providers):
        return Reply(await board(office, debate, words.JURY_CHANGED), Showing.INSTEAD)
    person = Person(caller.id, one_line(caller.name, MAX_NAME), account=caller.id)
    member = Member(person, side, providers, await office.floor.mark(scene.destination))
    plea = words.token(debate.id, caller.id, side)

    def needs_invitation(debate: Debate) -> bool:
        team = [each.person.id for each in debate.team(side)]
        return bool(team) and caller.id not in team and plea not in debate.invited

    def seat(debate: Debate) -> Debate:
        if needs_invitation(debate):  # somebody else was quicker
            raise RefusedError(words.SIDE_TAKEN)
        if debate.standard_by == caller.id:  # no debater chooses it alone
            debate = replace(debate, standards=court.standards, standard_by=None)
        return _seated(still_open(debate), member)

    _seated(debate, member)  # raises what no invitation could mend
    if needs_invitation(debate):
        return await _ask_leader(office, debate, member, plea)
    await office.shared.erasure.note_parties(debate.request, [caller.id])
    return Reply(await board(office, await contests.change(debate, seat)), Showing.INSTEAD)


def _seated(debate: Debate, member: Member) -> Debate:
    known = debate.member(member.person.id)
    if known and known.side == member.side:
        if known.providers == member.providers:
            raise RefusedError(words.ALREADY_IN)
        agreed = replace(known, providers=member.providers)
        return replace(debate, members=tuple(agreed if m == known else m for m in debate.members))
    if known and debate.has_begun:
        raise RefusedError(words.NO_SWITCHING)
    if len(debate.team(member.side)) >= MOST_A_SIDE:
        raise RefusedError(words.SIDE_FULL)
    seated = replace(debate, members=(*(m for m in debate.members if m != known), member))
    if seated.has_begun and not debate.has_begun:
        return replace(seated, deadline=debate.next_deadline(datetime.now(UTC)))
    return seated


async def _ask_leader(office: Office, debate: Debate, member: Member, plea: str) -> Reply:
    """A stranger could otherwise stall a debate, by joining it and then opting out."""
    if plea in debate.pleas:
        raise RefusedError(words.leader_was_asked(debate, member.side))
    await office.shared.contests.change(
        debate, lambda latest: replace(latest, pleas=latest.pleas | {plea: member.side})
    )
    return Reply(words.plea_menu(debate, member, plea))


async def invite(office: Office, scene: Scene, debate: Debate, plea: str) -> Reply:
    if debate.pleas.get(plea) != side_led_by(debate, scene.caller.id):
        raise RefusedError(words.NOT_YOUR_SIDE)
    debate = await office.shared.contests.change(
        debate, lambda latest: replace(latest, invited=(*{*latest.invited, plea},))
    )
    return Reply(await board(office, debate, words.invitation(scene.caller.name)), Showing.INSTEAD)
