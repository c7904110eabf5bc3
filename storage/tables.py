"""The current tables. A change here needs a migration; a test compares the two."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# One sitting of a panel on one anonymised transcript. It holds no names.
trials = Table(
    "trials",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("fingerprint", String, unique=True),  # null after a mistrial
    Column("prompt_version", String, nullable=False),
    Column("tallied", Boolean, nullable=False),
)

readings = Table(
    "readings",
    metadata,
    Column("trial_id", ForeignKey("trials.id"), primary_key=True),
    Column("seat", String, primary_key=True),
    Column("shift", Integer, primary_key=True),
    Column("failed", Boolean, nullable=False),
    Column("prompt_version", String, nullable=False),
    Column("data", JSON, nullable=False),
)

# One request for a verdict. Asking again makes a new case in the same trial.
cases = Table(
    "cases",
    metadata,
    Column("id", String, primary_key=True),
    Column("trial_id", ForeignKey("trials.id"), nullable=False, index=True),
    Column("platform", String, nullable=False),
    Column("state", String, nullable=False),
    Column("asked_at", DateTime(timezone=True), nullable=False),
    Column("prompt_version", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("sides", JSON(none_as_null=True)),
    Index(None, "state", "platform"),
)

verdicts = Table(
    "verdicts",
    metadata,
    Column("case_id", ForeignKey("cases.id"), primary_key=True),
    Column("outcome", String, nullable=False),
    Column("prompt_version", String, nullable=False),
    Column("data", JSON, nullable=False),
)

clerk_answers = Table(
    "clerk_answers",
    metadata,
    Column("fingerprint", String, primary_key=True),
    Column("answered_at", DateTime(timezone=True), nullable=False),
    Column("data", JSON, nullable=False),
)

offers = Table(
    "offers",
    metadata,
    Column("id", String, primary_key=True),
    Column("platform", String, nullable=False),
    Column("accepted", Boolean, nullable=False),
    Column("offered_at", DateTime(timezone=True), nullable=False, index=True),
    Column("data", JSON, nullable=False),
)
