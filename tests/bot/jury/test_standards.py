import pytest

from adapters.standards import load_standards
from bot.errors import InputError, SettingsError
from bot.jury.standard import Standard, find_standard

OURS = ["general", "empirical", "first-principles", "scripture-and-tradition", "scripture-first"]
LEGAL = "# Legal\n\nStatute starts ahead.\n\nPrefer statute.\n\nThen {{ precedent }}.\n"


def add(home, name, content):
    (home / "standards").mkdir(exist_ok=True)
    data = content if isinstance(content, bytes) else content.encode()
    (home / "standards" / name).write_bytes(data)


def test_five_are_built_in_and_only_the_default_costs_no_tokens(tmp_path):
    standards = load_standards(tmp_path)
    assert list(standards) == OURS
    assert [name for name, standard in standards.items() if not standard.text] == ["general"]


def test_an_operator_adds_one_written_on_windows(tmp_path):
    add(tmp_path, "Common Law.TXT", "\ufeff" + LEGAL.replace("\n", "\r\n"))
    add(tmp_path, ".#common.md", "an editor's lock")
    add(tmp_path, "legal.md~", "an editor's backup")
    standards = load_standards(tmp_path)
    assert list(standards) == [*OURS, "common-law"]
    assert standards["common-law"] == Standard(
        "common-law", "Legal", "Statute starts ahead.", "Prefer statute.\n\nThen {{ precedent }}."
    )


def test_an_operator_replaces_one_of_ours(tmp_path):
    add(tmp_path, "empirical.md", LEGAL)
    assert load_standards(tmp_path)["empirical"].title == "Legal"


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("legal.md", "", "no title"),
        ("legal.md", "Prefer statute.", "no title"),
        ("legal.md", "# Legal", "no summary"),
        ("legal.md", "# Legal\nPrefer statute.", "no text"),
        ("legal.md", LEGAL + "x" * 4000, "Shorten it to 4,000"),
        ("legal.md", LEGAL.encode("utf-16"), "not UTF-8"),
        ("--.md", LEGAL, "no name"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, complaint):
    add(tmp_path, name, content)
    with pytest.raises(SettingsError, match=complaint) as error:
        load_standards(tmp_path)
    assert name in str(error.value)


def test_two_files_cannot_share_a_name(tmp_path):
    add(tmp_path, "legal.md", LEGAL)
    add(tmp_path, "legal.txt", LEGAL)
    with pytest.raises(SettingsError, match="Rename one"):
        load_standards(tmp_path)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Scripture First ", "scripture-first"),
        ("scripture & tradition", "scripture-and-tradition"),
        ("first_principles", "first-principles"),
        ("emp", "empirical"),
    ],
)
def test_a_name_is_found_as_people_type_it(tmp_path, typed, name):
    assert find_standard(load_standards(tmp_path), typed).name == name


@pytest.mark.parametrize("typed", ["vibes", "scripture", "", "../general.md"])
def test_an_unknown_or_ambiguous_name_gets_the_choices(tmp_path, typed):
    with pytest.raises(InputError, match="The choices are general, empirical, first-principles"):
        find_standard(load_standards(tmp_path), typed)
