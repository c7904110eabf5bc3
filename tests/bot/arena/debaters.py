"""Invented debaters, a moderator and a coach for the loopback provider."""

import itertools
import re
import zlib

from tests.fakes.provider import backs

BUSES, FARES = "Free buses", "Keep fares"
FOR_BUSES = "Empty seats cost the same as full ones"
FOR_FARES = "Riders want frequency, and the fare box pays for it"
NEW_MATCH = ("arena", "--speaker1", BUSES, "--speaker2", FARES, "--model", "openai/debater")
_SUBJECTS = ("night routes", "school runs", "rural lines", "tourists", "drivers' pay", "fuel")


def quoted(asked, what):
    return re.findall(rf'<quoted what="{what}">\s*(.*?)\s*</quoted>', asked.data, re.DOTALL)


def schema_of(asked):
    return asked.body["response_format"]["json_schema"]["schema"]


def motion_of(asked):
    return re.search("<motion>(.*)</motion>", asked.data)[1]


def is_for_buses(asked):
    return any(p.startswith((BUSES, "For")) for p in quoted(asked, "your position"))


def speech(asked):
    return {"speech": f"{FOR_BUSES if is_for_buses(asked) else FOR_FARES}.", "cited": [1, 99]}


def topics(asked):
    """The same for the same request, and otherwise new."""
    seed = zlib.crc32(asked.data.encode())
    return {
        name: f"Question {seed + n}: who should pay for {subject}?"
        for n, (name, subject) in enumerate(
            zip(schema_of(asked)["properties"], itertools.cycle(_SUBJECTS))
        )
    }


def lesson(asked):
    number = len(quoted(asked, "an earlier note")) + 1
    return {
        "worked": "Naming who gains.",
        "improve": ("Answer the point on cost.", "Lead with towns that tried.", "Be brief.")[
            (number - 1) % 3
        ],
        "novelty": "new",
        "prompt": f"{quoted(asked, 'your present prompt')[0]}\nRemember lesson {number}.",
    }


def dull(asked):
    """Fills any schema with the same few values."""

    def fill(schema):
        if "enum" in schema:
            return schema["enum"][0]
        if schema["type"] == "object":
            return {name: fill(field) for name, field in schema["properties"].items()}
        if schema["type"] == "array":
            return [fill(schema["items"])]
        return {"string": "text", "integer": 1, "boolean": True}[schema["type"]]

    return fill(schema_of(asked))


def saying(**reply):
    return lambda asked: reply


def script(provider):
    """Three jurors who back free buses."""
    provider.jurors = {name: backs(FOR_BUSES) for name in ("one", "two", "three")}
    provider.scripts |= {
        "framing": saying(
            position_1=BUSES, position_2=FARES, issue_1="Cost", issue_2="Access", issue_3="Traffic"
        ),
        "topics": topics,
        "search_query": saying(query="fare collection costs"),
        "speech": speech,
        "drift": saying(speaker_1="kept", speaker_2="kept", ending="opposed"),
        "lesson": lesson,
        "claim_tree": saying(
            claim="The town gains more than it pays.",
            reason_1="The buses run anyway.",
            support_1="Most costs are fixed.",
            reason_2="",
            support_2="",
            objection="Crowding needs more buses.",
            reply="Only at the peak.",
        ),
        "hint": saying(hint="Ask who pays for frequency."),
        "advice": saying(worked="The opening.", improve="Meet the cost.", next_time="Cite a town."),
    }
    return provider
