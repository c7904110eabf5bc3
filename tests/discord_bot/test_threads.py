"""`/judge` in threads and forum posts. The chats are invented."""

import asyncio
import re

import discord
import pytest

from tests.chats import ANA, BEN, BUSES
from tests.discord_bot.server import fields, first_reading, words
from tests.fakes.loopback import until
from tests.fakes.provider import TURN, Gate, backs, error, faithful_judge


async def test_a_thread_gets_its_verdict_in_the_commands_own_response(server, provider):
    provider.jurors = {"one": backs(ANA), "two": backs(ANA, messages=[3, 99]), "three": backs(BEN)}
    thread, starter = await server.start_thread()
    _, third, _ = await server.argue(thread)
    result = await server.dee.slash(thread, "judge")

    (embed,) = result.response.embeds
    assert (result.ephemeral, result.followups) == (False, [])
    assert embed.title == "⚖️ Captain wins"
    assert embed.description.startswith("Majority: Captain 2 · Ben 1\n⚠️ A narrow result")
    assert fields(embed)["Why"] == "The ballots credit Captain with the better evidence."
    assert fields(embed)["What the jury split over"].startswith("Jurors part over")
    assert fields(embed)["Jurors"] == "one: Captain\ntwo: Captain\nthree: Ben"
    assert re.findall(r"\]\((.*?)\)", fields(embed)["Messages behind it"]) == [
        f"https://discord.com/channels/{server.guild.id}/{server.channel.id}/{starter.id}",
        f"https://discord.com/channels/{server.guild.id}/{thread.id}/{third.id}",
    ]
    assert "Judged: 4 messages between Captain and Ben" in embed.footer.text
    assert "Asked by dee. Arguing better is not being right." in embed.footer.text
    assert re.search(r"\ncost unknown · [\d.]+ s · 7 model calls$", embed.footer.text)


async def test_jurors_read_speech_only_with_replies_and_without_names(server, provider):
    thread, _ = await server.start_thread()
    objection, *_ = await server.argue(thread)
    robot = server.guild.add_member(server.env.create_user("levels", bot=True))
    await robot.send(thread, "Ben just reached level 7, which is a very fine level to reach")
    await server.dee.send(thread, "lol")
    await server.ana.send(
        thread,
        f"{server.ben.mention} ask {server.dee.mention}, **ben_o** <:wink:123> "
        f"in {server.channel.mention}",
        reply_to=objection,
        attachments=[("chart.png", b"x")],
    )
    await server.ben.send(thread, "Aye aye, Captain. I give up, amoreau.")
    embed = await server.judged(thread)
    assert first_reading(provider).splitlines()[-3:-1] == [
        "[5] Speaker 1: (re 2) Speaker 2 ask [someone], Speaker 2 :wink: in [channel]",
        "[6] Speaker 2: Aye aye, Speaker 1. I give up, Speaker 1.",
    ]
    assert "Left out: 1 message from onlookers." in embed.footer.text
    assert "Not read: 1 picture." in embed.footer.text


async def test_a_long_thread_is_read_whole_and_in_order(server, provider):
    thread, _ = await server.start_thread()
    await server.argue(thread, [(BUSES[n % 2][0], f"Point {n} stands.") for n in range(1, 230)])
    await server.judged(thread)
    read = [text for _, _, text in TURN.findall(first_reading(provider))]
    assert read == [BUSES[0][1]] + [f"Point {n} stands." for n in range(1, 230)]


async def test_a_forum_post_is_read_once_and_its_title_is_the_motion(server, provider):
    forum = server.guild.create_forum_channel("debates")
    await server.env.bot.get_channel(forum.id).create_thread(name="Free buses?", content="Rules")
    await server.env.settle()
    await server.argue(forum.threads[0], BUSES)
    embed = await server.judged(forum.threads[0])
    assert first_reading(provider).startswith("<motion>Free buses?</motion>")
    assert len(TURN.findall(first_reading(provider))) == 4
    assert embed.title == "⚖️ Captain wins"


async def test_an_onlookers_starter_is_read_as_the_motion(server, provider):
    thread, _ = await server.start_thread(server.dee, "Free buses?")
    await server.argue(thread, BUSES)
    await server.judged(thread)
    assert first_reading(provider).startswith("<motion>Free buses?</motion>")


async def test_a_deleted_starter_is_no_obstacle(server):
    thread, starter = await server.start_thread(text="oops")
    await server.argue(thread, BUSES)
    await server.ana.delete(starter)
    assert "4 messages" in (await server.judged(thread)).footer.text


async def test_the_options_set_the_motion_and_the_range(server, thread, provider):
    provider.jurors = dict.fromkeys(provider.jurors, backs("Fares cover"))
    embed = await server.judged(thread, motion="Is Ben right?", last=2)
    assert first_reading(provider).startswith("<motion>Is Speaker 2 right?</motion>")
    assert "Judged: 2 messages" in embed.footer.text


async def test_it_acknowledges_first_and_shows_the_tally_before_the_explanation(
    server, thread, provider
):
    provider.jurors["one"] = juror = Gate(backs(ANA))
    provider.scripts["explanation"] = judge = Gate(faithful_judge)

    def shown():
        return thread.last_message.embeds and thread.last_message.embeds[0]

    async def watch():
        try:
            await until(lambda: shown() and "▰▰▰▰▱▱" in shown().description)
            juror.open()
            await until(lambda: shown().title)
            return shown()
        finally:
            juror.open()
            judge.open()

    watching = asyncio.create_task(watch())
    final = await server.judged(thread)
    early = await watching
    assert early.title == final.title == "⚖️ Captain wins"
    assert fields(early)["Why"] == "The judge is writing the explanation…"
    assert fields(final)["Why"].startswith("The ballots credit")


async def test_nothing_written_by_users_or_models_pings_or_becomes_markup(server, provider):
    hostile = "@everyone <@1> <@&2> [a](https://evil.example) **b** ||c|| `d` discord.gg/x"
    provider.jurors["three"] = backs(BEN)
    provider.scripts["explanation"] = lambda asked: {
        "reason": f"# {hostile} " + "Speaker 1 " * 50,
        "disagreement": "*" * 5000,
    }
    loud = server.guild.add_member(server.env.create_user("loud"), nick="[x](y) @here " + "_" * 19)
    thread, _ = await server.start_thread(loud, f"{hostile} {ANA}")
    await server.argue(thread, BUSES[1::2])
    await loud.send(thread, BUSES[2][1])
    embed = await server.judged(thread, motion=hostile)

    assert (
        fields(embed)["Why"]
        .replace("\u2060", "")
        .startswith(
            r"\# @everyone \<@1> \<@&2> \[a\](https://evil.example) \*\*b\*\* \|\|c\|\| \`d\`"
        )
    )
    marked_up = "\n".join([embed.title, embed.description, *fields(embed).values()])
    marked_up = re.sub(r"\[#\d+ ↗\]\(https://discord\.com/channels/[\d/]+\)", "", marked_up)
    assert not re.search(r"[*_`|\[\]<]", re.sub(r"\\.", "", marked_up))
    assert not re.search(r"@\w|<@|://|discord\.gg", marked_up + embed.footer.text)
    assert server.env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_a_mistrial_names_its_cause(server, thread, provider):
    provider.jurors = dict.fromkeys(provider.jurors, error(401, "Incorrect API key"))
    embed = await server.judged(thread)
    assert embed.title == "⚖️ Mistrial: no verdict"
    assert fields(embed)["What went wrong"].startswith("Bad API key.")


@pytest.mark.parametrize(
    ("turns", "advice"),
    [
        ([], "needs two"),
        ([(name, "ß9 " * 660) for name, _ in BUSES] * 15, "give its “last” option"),
    ],
)
async def test_bad_threads_are_told_what_to_do(server, provider, turns, advice):
    thread, _ = await server.start_thread()
    await server.argue(thread, turns)
    assert advice in words(await server.dee.slash(thread, "judge"))
    assert provider.asked == []


async def test_an_empty_thread_is_told_so(server):
    parent = server.env.bot.get_channel(server.channel.id)
    await parent.create_thread(name="quiet", type=discord.ChannelType.public_thread)
    await server.env.settle()
    assert "no text" in words(await server.dee.slash(server.channel.threads[0], "judge"))


async def test_a_failure_at_discord_does_not_leave_anyone_waiting(server, thread):
    server.env.inject_error("GET", "/channels/*/messages", status=500)
    assert "Something went wrong" in words(await server.dee.slash(thread, "judge"))


async def test_the_verdict_outlives_the_interaction_token(server, thread):
    server.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    assert (await server.judged(thread)).title == "⚖️ Captain wins"


async def test_a_verdict_that_cannot_be_edited_in_is_sent_once(server, thread):
    server.env.inject_error("PATCH", "/webhooks/*", status=400, code=50083, times=None)
    server.env.inject_error("PATCH", "/channels/*", status=400, code=50083)
    await server.judged(thread)
    verdicts = [post.embeds[0] for post in thread.history() if post.embeds and post.embeds[0].title]
    assert [fields(verdict)["Why"][:18] for verdict in verdicts] == ["The ballots credit"]
