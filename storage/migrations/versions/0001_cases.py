"""Trials, readings, cases, verdicts, clerk answers and offers."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "trials",
        sa.Column("id", sa.Integer),
        sa.Column("fingerprint", sa.String),
        sa.Column("prompt_version", sa.String, nullable=False),
        sa.Column("tallied", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_trials"),
        sa.UniqueConstraint("fingerprint", name="uq_trials_fingerprint"),
    )
    op.create_table(
        "readings",
        sa.Column("trial_id", sa.Integer),
        sa.Column("seat", sa.String),
        sa.Column("shift", sa.Integer),
        sa.Column("failed", sa.Boolean, nullable=False),
        sa.Column("prompt_version", sa.String, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("trial_id", "seat", "shift", name="pk_readings"),
        sa.ForeignKeyConstraint(["trial_id"], ["trials.id"], name="fk_readings_trial_id"),
    )
    op.create_table(
        "cases",
        sa.Column("id", sa.String),
        sa.Column("trial_id", sa.Integer, nullable=False),
        sa.Column("platform", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("asked_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("prompt_version", sa.String, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("sides", sa.JSON),
        sa.PrimaryKeyConstraint("id", name="pk_cases"),
        sa.ForeignKeyConstraint(["trial_id"], ["trials.id"], name="fk_cases_trial_id"),
    )
    op.create_index("ix_cases_trial_id", "cases", ["trial_id"])
    op.create_index("ix_cases_state", "cases", ["state", "platform"])
    op.create_table(
        "verdicts",
        sa.Column("case_id", sa.String),
        sa.Column("outcome", sa.String, nullable=False),
        sa.Column("prompt_version", sa.String, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("case_id", name="pk_verdicts"),
        sa.ForeignKeyConstraint(["case_id"], ["cases.id"], name="fk_verdicts_case_id"),
    )
    op.create_table(
        "clerk_answers",
        sa.Column("fingerprint", sa.String),
        sa.Column("case_id", sa.String, nullable=False),
        sa.Column("answered_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("fingerprint", name="pk_clerk_answers"),
    )
    op.create_index("ix_clerk_answers_case_id", "clerk_answers", ["case_id"])
    op.create_table(
        "offers",
        sa.Column("id", sa.String),
        sa.Column("platform", sa.String, nullable=False),
        sa.Column("accepted", sa.Boolean, nullable=False),
        sa.Column("offered_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_offers"),
    )
    op.create_index("ix_offers_offered_at", "offers", ["offered_at"])
