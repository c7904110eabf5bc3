"""The keys and types of every `--json` output, and of the files that a match leaves."""

import json
from pathlib import Path

import pytest

from tests.compatibility.scripts import BUSES, CY_JOINS, as_text, script
from tests.compatibility.shapes import shape
from tests.fakes.provider import error

LEDGER = Path(__file__).parents[2] / "examples" / "ledger.json"
MATCH = "arena --speaker1 Free --speaker2 Fares --issue Cost --model openai/debater --out match"
MATCH += " --topics 1 --turns 1 --debates 2 --held-back 1 --jurors openai/one"
EXPORT = "".join(
    f"20/06/2025, 19:{minute:02} - {name}: {text}\n"
    for minute, (name, text) in enumerate(BUSES + CY_JOINS)
)
LABELLED = json.dumps(
    {
        "id": 1,
        "motion": "Should buses be free?",
        "messages": [{"speaker": name, "text": text} for name, text in BUSES],
        "winner": "Ana Moreau",
    }
)


@pytest.fixture
def check_json(jurybox, provider, check_kept):
    script(provider)

    def check(name, command, stdin="", code=0):
        run = jurybox(*command.split(), "--json", stdin=stdin)
        assert run.code == code, run.err
        check_kept(f"json/{name}", shape(run.json))
        return run.json

    return check


def test_commands_that_call_no_model(check_json):
    check_json("transcript", "transcript - --motion Buses", EXPORT)
    check_json("arguments", "arguments -", EXPORT)
    check_json("standards", "standards")
    check_json("ledger", "ledger -", LEDGER.read_bytes())


def test_a_deep_verdict_and_its_history(check_json):
    command = "judge - --motion Buses --standard general,empirical"
    case = check_json("judge-deep", command, as_text(BUSES))["case"]
    check_json("history", "history")
    check_json("show", f"show {case} --transcript")


def test_a_mistrial(check_json, provider):
    provider.jurors |= dict.fromkeys(["one", "two"], error(401, "No such key."))
    check_json("judge-mistrial", "judge -", as_text(BUSES), code=3)


def test_a_deep_verdict_that_failed(check_json, provider):
    provider.scripts["points"] = error(401, "No such key.")
    check_json("judge-deep-failed", "judge - --deep", as_text(BUSES))


def test_a_simulation(check_json):
    check_json("simulate", "simulate Buses --turns 1 --model openai/debater --jurors openai/one")


def test_a_match_and_its_files(check_json, check_kept):
    check_json("arena-estimate", f"{MATCH} --estimate")
    check_json("arena", MATCH)
    files = [file for file in Path("match").rglob("*") if file.is_file()]
    facts = [file.as_posix() for file in files if file.suffix != ".lock"]
    for file in files:
        if file.suffix == ".json":
            facts += shape(json.loads(file.read_bytes()), file.name)
    check_kept("json/arena-files", facts)


def test_an_audit_and_an_evaluation(check_json):
    check_json("audit-estimate", "audit --limit 1 --estimate")
    check_json("audit", "audit --limit 1 --jurors openai/one")
    check_json("eval-estimate", "eval - --estimate", LABELLED)
    check_json("eval", "eval - --jurors openai/one", LABELLED)
