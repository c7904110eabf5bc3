"""Jobs, the workers that do them and their locks; and the case that an appeal is against."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("id", sa.String),
        sa.Column("request_id", sa.String, nullable=False),
        sa.Column("platform", sa.String, nullable=False),
        sa.Column("community", sa.String, nullable=False),
        sa.Column("starts", sa.Integer, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
    )
    op.create_index("ix_jobs_request_id", "jobs", ["request_id"])
    op.create_table(
        "workers",
        sa.Column("id", sa.String),
        sa.Column("beats", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_workers"),
    )
    op.create_table(
        "locks",
        sa.Column("name", sa.String),
        sa.Column("worker", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_locks"),
        sa.ForeignKeyConstraint(
            ["worker"], ["workers.id"], name="fk_locks_worker", ondelete="CASCADE"
        ),
    )
    op.add_column("cases", sa.Column("appeal_of", sa.String))
    cases = sa.table("cases", sa.column("appeal_of"), sa.column("data", sa.JSON))
    op.execute(cases.update().values(appeal_of=cases.c.data[("first", "case_id")].as_string()))
