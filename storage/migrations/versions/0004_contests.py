"""Debates and spars, and the debaters' messages that wait to be read."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "contests",
        sa.Column("id", sa.String),
        sa.Column("platform", sa.String, nullable=False),
        sa.Column("community", sa.String, nullable=False),
        sa.Column("room", sa.String, nullable=False),
        sa.Column("holder", sa.String, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("deadline", sa.DateTime(timezone=True)),
        sa.Column("changed_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_contests"),
        sa.UniqueConstraint("platform", "community", "room", "holder", name="uq_contests_platform"),
    )
    op.create_index("ix_contests_deadline", "contests", ["deadline"])
    op.create_table(
        "contest_messages",
        sa.Column("contest_id", sa.String),
        sa.Column("number", sa.BigInteger, autoincrement=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("contest_id", "number", name="pk_contest_messages"),
        sa.ForeignKeyConstraint(
            ["contest_id"],
            ["contests.id"],
            name="fk_contest_messages_contest_id",
            ondelete="CASCADE",
        ),
    )
