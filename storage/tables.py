"""The current tables. A change here needs a migration; a test compares the two."""

from datetime import UTC, datetime

from sqlalchemy import Column, ForeignKey, Index, MetaData, Table, TypeDecorator, UniqueConstraint
from sqlalchemy.types import JSON, BigInteger, Boolean, Date, DateTime, Float, Integer, String


class Moment(TypeDecorator[datetime]):
    """Stores a time in UTC: SQLite keeps no time zone, and PostgreSQL answers in the server's."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: object) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: object) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)


# No query looks inside JSON: PostgreSQL stores a NUL or half an emoji, but trips on it.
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
    Column("asked_at", Moment, nullable=False),
    Column("prompt_version", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("sides", JSON(none_as_null=True)),
    Column("appeal_of", String),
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
    Column("case_id", String, nullable=False, index=True),
    Column("answered_at", Moment, nullable=False),
    Column("data", JSON, nullable=False),
)

offers = Table(
    "offers",
    metadata,
    Column("id", String, primary_key=True),
    Column("platform", String, nullable=False),
    Column("accepted", Boolean, nullable=False),
    Column("offered_at", Moment, nullable=False, index=True),
    Column("data", JSON, nullable=False),
)

# A chat's list of cases, under its first name. It holds no text, and stays when they expire.
history = Table(
    "docket",
    metadata,
    Column("case_id", String, primary_key=True),
    Column("platform", String, nullable=False),
    Column("chat", String, nullable=False),
    Column("number", Integer, nullable=False),
    Column("asked_at", Moment, nullable=False),
    Column("parties", JSON, nullable=False),
    Column("marks", JSON, nullable=False),
    Column("result", JSON(none_as_null=True)),
    Column("voided", Boolean, nullable=False),
    Column("appeal_id", String),
    UniqueConstraint("platform", "chat", "number"),
)

# Whose words or name a request stored, for erasure.
parties = Table(
    "parties",
    metadata,
    Column("platform", String, primary_key=True),
    Column("account", String, primary_key=True),
    Column("request_id", String, primary_key=True),
)

charges = Table(
    "charges",
    metadata,
    Column("request_id", String, primary_key=True),
    Column("day", Date, nullable=False, index=True),
    Column("platform", String, nullable=False),
    Column("community", String, nullable=False),
    Column("account", String, nullable=False),
    Column("usd", Float, nullable=False),
    Column("counted", Boolean, nullable=False),
)

chat_settings = Table(
    "chat_settings",
    metadata,
    Column("platform", String, primary_key=True),
    Column("community", String, primary_key=True),
    Column("data", JSON, nullable=False),
)

opt_outs = Table(
    "opt_outs",
    metadata,
    Column("platform", String, primary_key=True),
    Column("account", String, primary_key=True),
)

kept_messages = Table(
    "kept_messages",
    metadata,
    Column("platform", String, primary_key=True),
    Column("community", String, primary_key=True),
    Column("channel", String, primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("sender", String, nullable=False),
    Column("author", String),  # differs from the sender in a forward
    Column("until", Moment, nullable=False, index=True),
    Column("data", JSON, nullable=False),
)

# A room's refereed debate, or one person's spar in it.
contests = Table(
    "contests",
    metadata,
    Column("id", String, primary_key=True),
    Column("platform", String, nullable=False),
    Column("community", String, nullable=False),
    Column("room", String, nullable=False),
    Column("holder", String, nullable=False),
    Column("version", Integer, nullable=False),
    Column("deadline", Moment, index=True),
    Column("changed_at", Moment, nullable=False),
    Column("data", JSON, nullable=False),
    UniqueConstraint("platform", "community", "room", "holder"),
)

# What debaters wrote and the referee has not read yet, where the platform keeps no history.
contest_messages = Table(
    "contest_messages",
    metadata,
    Column("contest_id", ForeignKey("contests.id", ondelete="CASCADE"), primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("data", JSON, nullable=False),
)

# Accepted and not yet finished. The queue holds only these ids, and is rebuilt from them.
jobs = Table(
    "jobs",
    metadata,
    Column("id", String, primary_key=True),
    Column("request_id", String, nullable=False, index=True),
    Column("platform", String, nullable=False),
    Column("community", String, nullable=False),
    Column("starts", Integer, nullable=False),
    Column("data", JSON, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("id", String, primary_key=True),
    Column("beats", BigInteger, nullable=False),
)

locks = Table(
    "locks",
    metadata,
    Column("name", String, primary_key=True),
    Column("worker", ForeignKey("workers.id", ondelete="CASCADE"), nullable=False),
)
