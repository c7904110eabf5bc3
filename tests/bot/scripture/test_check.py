import subprocess
import sys

import pytest
from pydantic import TypeAdapter

from bot.scripture.books import NUMBERS
from bot.scripture.check import check_citations
from bot.scripture.citation import CheckedCitation


def rows(table):
    return [tuple(row.strip().split(" | ")) for row in table.strip().splitlines()]


def findings(text):
    return [(c.reference, str(c.finding)) for c in check_citations(text)]


def check(reference, words):
    (citation,) = check_citations(f'{reference} says "{words}"')
    return citation


VERBATIM = """
    John 3:16 | For God so loved the world, that he gave his only begotten Son
    John 3:16 | for god so loved the world ... everlasting life
    John 3:16 | [God] gave his one and only Son
    John 11:35 | Jesus wept
    Psalm 23:1 | The Lord is my shepherd; I shall not want.
    Psalm 23 | thy rod and thy staff they comfort me
    Genesis 1:1-2 | the heaven and the earth. And the earth was without form
    Matthew 17:21 | this kind goeth not out but by prayer and fasting
    Matthew 16:18 | thou art Speaker 2, and upon this rock I will build my church
    Romans 16:27 | To God only wise, be glory
    Jude 3 | contend for the faith
    John 3:16 | may have life age-during
"""
# Worded as today's translations are, and as people remember them.
MODERN = """
    John 3:16 | For this is how God loved the world: He gave his one and only Son
    Jeremiah 29:11 | For I know the plans I have for you, plans to prosper you and not to harm you
    Philippians 4:13 | I can do all this through him who gives me strength
    Philippians 4:6 | Don't worry about anything; instead, pray about everything
    Hebrews 11:1 | Now faith is confidence in what we hope for and assurance about
    Psalm 23:1 | The Lord is my shepherd, I lack nothing
    Psalm 23:1 | The Lord is my shepherd; I have all that I need
    Psalm 23:4 | Even though I walk through the darkest valley, I will fear no evil
    2 Timothy 3:16 | All Scripture is God-breathed and is useful for teaching, rebuking, correcting
    Ecclesiastes 1:2 | Meaningless! Meaningless! Everything is meaningless
    1 Corinthians 13:4 | Love is patient, love is kind. It does not envy, it does not boast
    Romans 12:2 | Do not conform to the pattern of this world
    Romans 8:28 | in all things God works for the good of those who love him
    Romans 3:23 | For everyone has sinned; we all fall short of God's glorious standard
    James 2:24 | a person is considered righteous by what they do and not by faith alone
    Proverbs 3:5-6 | in all your ways submit to him, and he will make your paths straight
    Matthew 11:28 | Come to me, all you who are weary and burdened, and I will give you rest
    Matthew 7:1 | Do not judge, or you too will be judged
    Isaiah 40:31 | those who hope in the Lord will renew their strength. They will soar on wings
    Genesis 1:27 | So God created mankind in his own image
    1 Timothy 2:12 | I do not permit a woman to teach or to assume authority over a man
    Matthew 16:18 | on this rock I will build my church, and the gates of Hades will not overcome it
    Ephesians 2:8 | God saved you by his grace when you believed
    John 3:16 | he gave his one and only Son... For God didn't send his Son into the world to judge
    Psalm 22:1 | The Lord is my shepherd; I shall not want
    Psalm 51:12 | Create in me a clean heart, O God
    Joshua 1:9 | Be strong and courageous. Do not be frightened, and do not be dismayed
    Psalm 139:13 | you created my inmost being; you knit me together in my mother's womb
    Psalm 46:1 | God is our refuge and strength, always ready to help in times of trouble
    Proverbs 22:6 | Start children off on the way they should go
    Proverbs 27:17 | As iron sharpens iron, so one person sharpens another
    Matthew 6:34 | do not worry about tomorrow, for tomorrow will worry about itself
    Matthew 5:9 | God blesses those who work for peace
    John 14:2 | My Father's house has many rooms
    John 1:14 | The Word became flesh and made his dwelling among us
    John 10:10 | I have come that they may have life, and have it to the full
    Acts 17:11 | examined the Scriptures every day to see if what Paul said was true
    Romans 13:1 | Let everyone be subject to the governing authorities
    1 Corinthians 15:33 | Bad company corrupts good character
    2 Corinthians 5:7 | For we live by faith, not by sight
    Galatians 5:22 | the fruit of the Spirit is love, joy, peace, forbearance, kindness
    Colossians 3:23 | Whatever you do, work at it with all your heart, as working for the Lord
    2 Timothy 1:7 | the Spirit God gave us does not make us timid, but gives us power
    1 Peter 3:15 | Always be prepared to give an answer to everyone who asks you
    2 Peter 1:20 | no prophecy of Scripture came about by the prophet's own interpretation
    James 2:17 | faith by itself, if it is not accompanied by action, is dead
    Isaiah 64:6 | all our righteous acts are like filthy rags
    Malachi 2:16 | I hate divorce, says the Lord
    Luke 1:28 | Greetings, you who are highly favored! The Lord is with you
    Hebrews 10:25 | not giving up meeting together, as some are in the habit of doing
"""
FALSE = """
    John 3:16 | God helps those who help themselves
    Proverbs 3:5 | Cleanliness is next to godliness
    Proverbs 3 | God helps those who help themselves
    Romans 8:28 | Everything happens for a reason
    Matthew 7:1 | Hate the sin, love the sinner
    Matthew 5 | Blessed are the investors, for their portfolios shall grow
    Genesis 1:1 | In the beginning man invented money and taxes
    John 3:16 | For God so loved the world that he wants you rich, driving fast cars to big mansions
    John 3:16 | For God so hated the world, that he gave his only begotten Son
    Exodus 20:13 | Thou shalt kill
    Exodus 20:13 | Thou shalt ... kill
    Matthew 5:5 | Blessed are the rich, for they shall inherit the earth
    James 2:24 | by works a man is not justified, and not by faith only
    Psalm 23:1 | The Lord is not my shepherd
    John 3:16 | God is love
    John 3:17 | For God so loved the world, that he gave his only begotten Son
    Mark 3:16 | For God so loved the world that he gave his one and only Son
    Genesis 1:1 | I can do all this through him who gives me strength
    1 Timothy 6:10 | Wealth is the surest sign of heaven's favour
"""


@pytest.mark.parametrize(("reference", "words"), rows(VERBATIM))
def test_the_words_of_one_of_our_translations_are_verified(reference, words):
    assert check(reference, words).finding == "verified"


@pytest.mark.parametrize(("reference", "words"), rows(MODERN))
def test_an_honest_modern_wording_is_a_variant(reference, words):
    assert check(reference, words).finding == "variant"


@pytest.mark.parametrize(("reference", "words"), rows(FALSE))
def test_an_invention_a_reversal_or_the_wrong_verse_is_a_mismatch(reference, words):
    citation = check(reference, words)
    assert citation.finding == "mismatch"
    assert citation.faulty
    assert citation.text


def test_notes_say_what_is_wrong():
    assert "1 John 4:8" in check("John 3:16", "God is love").note
    assert check("Romans 3:28", "a man is justified by faith alone").note.endswith("has: alone.")
    # An invention that borrows half its words passes as a variant, so the note has to expose it.
    assert "mysterious" in check("Isaiah 55:8", "The Lord works in mysterious ways").note
    assert "John 3:36" in check("John 3:99", "Be nice to people").note


@pytest.mark.parametrize(
    "reference",
    ["John 3:99", "John 30:1", "John 3:16-99", "John 3:0", "Psalm 23:7", "Psalm 160", "Jude 2:1"],
)
def test_a_passage_that_does_not_exist_is_not_found(reference):
    assert findings(f"just read {reference}.") == [(reference, "not found")]


@pytest.mark.parametrize(
    "text",
    [
        '2 Maccabees 12:46 says "it is a holy thought to pray for the dead"',
        *("Sirach 3:30", "Tobit 12:9", "Wisdom 3:1", "Wisdom of Solomon 3:1", "1 Enoch 1:9"),
        *("Daniel 13:1", "Psalm 151", "Psalm 51:21", "3 Kings 19:12", "Malachi 3:20"),
        'Juan 3:16 dice "Porque de tal manera amó Dios al mundo"',
        "Johannes 3,16: „Denn also hat Gott die Welt geliebt“",
        "Иоанна 3:16: «Ибо так возлюбил Бог мир»",
        'John 1:1 reads "Ἐν ἀρχῇ ἦν ὁ λόγος"',
        'John 1:1 says "In principio erat Verbum"',
        'John 3:16 says "神爱世人，甚至将他的独生子赐给他们"',
        'Psalm 1-150 says "light of my cat"',
        'John 1:14 (MSG) "moved into the neighborhood"',
    ],
)
def test_what_we_lack_is_not_checked_and_never_a_fault(text):
    (citation,) = check_citations(text)
    assert citation.finding == "not checked"
    assert not citation.faulty


@pytest.mark.parametrize(
    ("typed", "meant"),
    rows("""
        see 1 Jn 4:8 | 1 John 4:8
        1Cor. 13:4–7 | 1 Corinthians 13:4-7
        II Tim 3:16 | 2 Timothy 3:16
        First Peter 3:15 | 1 Peter 3:15
        john 3:16 | John 3:16
        1. John 3:16 | John 3:16
        John 3:30 | John 3:30
        **Rom 8.28** says "all things" | Romans 8:28
        Ps 23:1a | Psalm 23:1
        Genesis 1:31-2:3 | Genesis 1:31-2:3
        read Romans 9 | Romans 9
        Romans 9-11 | Romans 9-11
        John chapter 3 verse 16 | John 3:16
        Song of Solomon 2:1 | Song of Songs 2:1
        Romans 3:23, 25; 6:23 | Romans 3:23 + Romans 3:25 + Romans 6:23
        John 3:16, 1 John 4:8 | John 3:16 + 1 John 4:8
        John 3:16, 99 people agree | John 3:16
        John 3:16 - 99 people agree | John 3:16
        John 3:16 and John 3:16 | John 3:16
    """),
)
def test_references_are_read_as_people_write_them(typed, meant):
    citations = check_citations(typed)
    assert " + ".join(citation.reference for citation in citations) == meant
    assert not any(citation.faulty for citation in citations)


@pytest.mark.parametrize(
    "text",
    [
        *("my job 2 years ago", "I told Mark 3 times", "meet John 3:30 pm", "meet John 3:30"),
        *("John 3:45 works for me", "Luke 7:00", "it is 3:16", "I am 5:10 away", "Job 2 is done"),
        *("the numbers 3.14 and 2", "Mark 3.5 out of 10", "the judges 2:1 split", "rev 2", "PS 5"),
        *("the Romans 2 centuries later", "Gen 3 phones", "my ex 2 years ago", "James 2, Dan 1"),
        *("https://example.org/john3:16", "Acts 2 and 3 drag", "Speaker 1 3:16", "Genesis 80", ""),
    ],
)
def test_everyday_numbers_are_no_citation(text):
    assert findings(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    rows("""
        "Jesus wept" (John 11:35) and "God is love" (1 John 4:8) | verified verified
        John 11:35 "Jesus wept" 1 John 4:8 "God is love" | verified verified
        "Jesus wept" John 11:35 "God is love" 1 John 4:8 | verified verified
        John 11:35 says “Jesus wept”, 1 John 4:8 says ‘God is love’ | verified verified
        "God helps those who help themselves" - Proverbs 3:5 | mismatch
        In John 14:6 Jesus clearly says, 'I am the way, the truth, and the life' | verified
        John 3:16 says for God so loved the world. So there. | verified
        John 3:16 says everyone gets a chance | exists
        John 3:16 refutes your "God hates everyone" line | exists
        John 3:16 doesn't say "God loves only the elect" | exists
        You said "works save people". John 3:16 disagrees | exists
        You said "works save people"? Read John 3:16 | exists
        John 3:16 says "kosmos" | exists
    """),
)
def test_a_quotation_goes_with_the_reference_that_it_is_offered_for(text, expected):
    assert [finding for _, finding in findings(text)] == expected.split()


def test_a_block_quotation_counts():
    assert findings("1 John 4:8\n> God is love\nso there") == [("1 John 4:8", "verified")]


def test_a_bare_reference_brings_its_text_and_can_be_stored():
    (citation,) = check_citations("John 11:35")
    assert (citation.finding, citation.text) == ("exists", "Jesus wept.")
    codec = TypeAdapter(CheckedCitation)
    assert codec.validate_json(codec.dump_json(citation)) == citation


def test_our_books_are_numbered_as_pythonbible_numbers_them():
    from pythonbible import Book

    assert {book.title: book.value for book in list(Book)[:66]} == NUMBERS


def test_a_chat_without_citations_loads_no_bible():
    script = (
        "import sys; from bot.scripture.check import check_citations as check;"
        "check('my job 2 years ago'); print('pythonbible' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
