"""`jurybox audit`."""

from dataclasses import asdict
from typing import Any

from adapters.audit.leans import check_leans, save_leans
from adapters.cli.audit.options import StudyFlags
from adapters.cli.audit.running import StudyCommand, run_job
from adapters.config import load_settings
from adapters.report.audit_sheet import audit_sheet
from bot.audit.audit import Audit, Audited, AuditResult
from bot.audit.corpus import bundled
from bot.audit.wording import BIASES
from bot.text import count


def run_audit(options: StudyFlags) -> int:
    settings = load_settings(jurors=options.jurors)
    check_leans(settings.home)
    corpus = bundled().sample(options.limit)
    debates, topics = len(corpus.debates), len(corpus.topics)
    job = StudyCommand(
        kind="audit",
        material=f"{count(debates, 'debate')} and {count(topics, 'contested question')}",
        identity=corpus.identity,
        study=lambda readings: Audit(readings, corpus),
        fields=_fields,
        sheet=audit_sheet,
        keep=lambda result: save_leans(settings.home, result),
    )
    return run_job(job, settings, options)


def _fields(result: AuditResult) -> dict[str, Any]:
    return asdict(result) | {
        "jury": _subject(result.jury),
        "jurors": [_subject(juror) for juror in result.jurors],
        "single_prompt": _subject(result.single_prompt),
    }


def _subject(subject: Audited) -> dict[str, Any]:
    rates = {name: subject.probes[name].value for name in BIASES}
    if rates["label_bias"] is not None and rates["length_bias"] is None:
        rates["length_bias"] = 0.0  # it answered but named no loser, so no loser came to win
    return {"model": subject.model, **rates, "leans": subject.leans, **asdict(subject)}
