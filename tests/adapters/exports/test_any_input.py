"""Whatever is sent, the answer is chats that keep the model's promises, or an InputError."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.exports.reader import read_export
from bot.errors import InputError
from tests.adapters.exports.reading import SAMPLES, to_bytes

FILES = {
    path.name: path.read_bytes()
    for path in sorted(SAMPLES.iterdir())
    if not path.name.startswith((".", "README", "expected", "refuse"))
}
JSON_FILES = [name for name in FILES if name.endswith(".json") and name != "signal_data.json"]
SPLICES = [b"\n", b": ", b"<", b'"', b"[", b"99", b"\x00", b"\xff", b"<![x", b"&#9999999999;"]
JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.just("\ud83d"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("text"), inner),
    max_leaves=3,
)

repeatable = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def check(data):
    try:
        chats = read_export(data)
    except InputError as error:
        refusal = str(error)
    else:
        assert chats
        for chat in chats:
            for message in chat.messages:
                assert message.author is None or message.author in chat.people
                assert message.text.encode() or message.attachments
                assert message.sent_at is None or message.sent_at.tzinfo is None
        return
    assert refusal.endswith(".")


@repeatable
@given(st.binary(max_size=300) | st.text(max_size=300).map(str.encode))
def test_any_bytes(data):
    check(data)


@repeatable
@given(st.sampled_from(list(FILES)), st.floats(0, 1))
def test_truncated_samples(name, share):
    check(FILES[name][: int(len(FILES[name]) * share)])


@repeatable
@given(
    st.sampled_from(list(FILES)),
    st.lists(
        st.tuples(
            st.floats(0, 1), st.integers(0, 20), st.sampled_from(SPLICES) | st.binary(max_size=4)
        ),
        min_size=1,
        max_size=4,
    ),
)
def test_mutated_samples(name, edits):
    data = bytearray(FILES[name])
    for share, length, splice in edits:
        start = int(len(data) * share)
        data[start : start + length] = splice
    check(bytes(data))


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


@repeatable
@given(st.sampled_from(JSON_FILES), st.floats(0, 0.999), JSON_VALUES)
def test_json_with_a_value_of_any_type(name, share, value):
    export = json.loads(FILES[name])
    places = list(slots(export))
    holder, key = places[int(len(places) * share)]
    holder[key] = value
    check(to_bytes(export))
