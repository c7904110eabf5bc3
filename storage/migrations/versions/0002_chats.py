"""Each chat's history, settings and stored messages; caps; and what erasure needs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "docket",
        sa.Column("case_id", sa.String),
        sa.Column("platform", sa.String, nullable=False),
        sa.Column("chat", sa.String, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("asked_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("parties", sa.JSON, nullable=False),
        sa.Column("marks", sa.JSON, nullable=False),
        sa.Column("result", sa.JSON),
        sa.Column("voided", sa.Boolean, nullable=False),
        sa.Column("appeal_id", sa.String),
        sa.PrimaryKeyConstraint("case_id", name="pk_docket"),
        sa.UniqueConstraint("platform", "chat", "number", name="uq_docket_platform"),
    )
    op.create_table(
        "parties",
        sa.Column("platform", sa.String),
        sa.Column("account", sa.String),
        sa.Column("request_id", sa.String),
        sa.PrimaryKeyConstraint("platform", "account", "request_id", name="pk_parties"),
    )
    op.create_table(
        "charges",
        sa.Column("request_id", sa.String),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("platform", sa.String, nullable=False),
        sa.Column("community", sa.String, nullable=False),
        sa.Column("account", sa.String, nullable=False),
        sa.Column("usd", sa.Float, nullable=False),
        sa.Column("counted", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("request_id", name="pk_charges"),
    )
    op.create_index("ix_charges_day", "charges", ["day"])
    op.create_table(
        "chat_settings",
        sa.Column("platform", sa.String),
        sa.Column("community", sa.String),
        sa.Column("data", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("platform", "community", name="pk_chat_settings"),
    )
    op.create_table(
        "opt_outs",
        sa.Column("platform", sa.String),
        sa.Column("account", sa.String),
        sa.PrimaryKeyConstraint("platform", "account", name="pk_opt_outs"),
    )
    op.create_table(
        "kept_messages",
        sa.Column("platform", sa.String),
        sa.Column("community", sa.String),
        sa.Column("channel", sa.String),
        sa.Column("number", sa.BigInteger, autoincrement=False),
        sa.Column("sender", sa.String, nullable=False),
        sa.Column("author", sa.String),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint(
            "platform", "community", "channel", "number", name="pk_kept_messages"
        ),
    )
    op.create_index("ix_kept_messages_until", "kept_messages", ["until"])
