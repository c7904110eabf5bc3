"""Measures `judge --deep` on 190 invented messages: round trips, calls and the estimated price.

The real command runs against a loopback provider that takes 2 s a call. A round trip is counted
for each link in the longest chain of calls, the quick verdict's included.
Run `python -m benchmarks.deep`. It exits with 1 when the target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time

from benchmarks.verdict import CALL_SECONDS, COMMAND, environment, export, scripted_provider
from tests.bot.ledger.scripts import by_model, files, point, repaired, scores, script_ledger

MOST_ROUND_TRIPS = 4


def points() -> list[dict]:
    """Eight exchanges, each a constructive, its rebuttal and a defense."""
    filed = []
    for n in range(0, 24, 3):
        kinds = ("constructive", "rebuttal", "defense")
        for m, kind in enumerate(kinds, n):
            aim = {"target": f"p{m - 1}", "ground": "cost"} if m > n else {}
            filed.append(point(f"p{m}", "AB"[m % 2], kind, m + 1, f"point {m}", **aim))
    return filed


def chain(asked: list) -> int:
    links, answered_at = 0, 0.0
    for call in sorted(asked, key=lambda call: call.at):
        if call.at >= answered_at:
            links, answered_at = links + 1, call.at + CALL_SECONDS
    return links


def measure(name: str, *flags: str, **scripts) -> bool:
    with script_ledger(scripted_provider()) as provider, tempfile.TemporaryDirectory() as home:
        provider.scripts |= {"points": files(*points())} | scripts
        run = subprocess.run(
            [COMMAND, "judge", "-", "--deep", "--json", *flags],
            input=export().encode(),
            capture_output=True,
            env=environment(provider, home),
            cwd=home,
            check=True,
        )
        seconds = time.monotonic() - provider.asked[0].at
    deep = json.loads(run.stdout)["deep"]
    assert (len(deep["points"]), len(deep["judges"])) == (24, 3)
    trips = chain(provider.asked)
    print(f"{name}: {trips} round trips, {len(provider.asked)} calls, {seconds:.1f} s")
    return trips <= MOST_ROUND_TRIPS


def default_panel_estimates() -> dict[str, float]:
    from adapters.models.catalogue import CHEAP_JURORS, default_jurors
    from adapters.sources import load_excerpt
    from bot.jury.jury import Jury
    from bot.ledger.scorer import Scorer, new_filing
    from bot.llm.panel import Panel
    from bot.transcript.argument import prepare_argument
    from bot.transcript.selection.selection import Selection

    excerpt = load_excerpt(export().encode(), Selection(), with_voice_notes=False)
    transcript = prepare_argument(excerpt, Selection()).transcript
    estimates = {}
    for key in CHEAP_JURORS:
        os.environ.update({name: "set" * (name == key) for name in CHEAP_JURORS})
        scorer = Scorer(None, Jury(Panel(tuple(default_jurors()))))
        estimates[key] = scorer.estimate(transcript, new_filing(((1,), (2,)))).usd
    return estimates


def main() -> int:
    print(f"190 messages, 24 points, 3 judges, {CALL_SECONDS:.0f} s a call")
    misquoting = [*points()[:-1], points()[-1] | {"quotations": []}]
    met = [
        measure("sound replies"),
        measure("two standards", "--standard", "empirical,first-principles"),
        measure(
            "the clerk and a judge each need a repair",
            points=repaired(files(*misquoting), files(*points())),
            scores=by_model(scores(), two=repaired(scores(**{"A-1": None}), scores())),
        ),
    ]
    for key, usd in default_panel_estimates().items():
        print(f"estimate with {key}: ${usd:.3f}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
