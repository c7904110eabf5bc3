"""Numbers, addresses and mentions. The people, numbers and accounts are invented."""

import pytest

from bot.transcript.anonymise.anonymiser import Anonymiser
from bot.transcript.chat import Person
from tests.bot.transcript.anonymise.invented import shown, table

PEOPLE = [
    Person("1", "Ottoline Varga 🌻", ("otti_v88", "+34 612 345 678")),
    Person("2", "+44 20 7946 0958"),
    Person("3", "Will (gym)"),
    Person("4", "林婉婷"),
]
PHONES = """
    +44 20 7946 0321
    +1 (202) 555-0143
    +12025550143
    (+44) 20 7946 0321
    +44 (0)20 7946 0321
    0044 20 7946 0321
    020 7946 0321
    020 7946 0000
    07700900177
    (202) 555-0143
    202-555-0143
    202.555.0143
    1-800-555-0199
    2025550143
    06 39 98 12 34
    06.39.98.12.34
    030/23125123
    8 (916) 555-01-43
    98765 43210
    138 0013 8123
    090-1234-5678
    (11) 91234-5678
    ٠٥٠١٢٣٤٥٦٧
    ＋４４ ２０ ７９４６ ０３２１
    ０９０－１２３４－５６７８
    （０３）１２３４－５６７８
    612 345 678
"""
FIGURES = """
    1,250 people and 86 plots in 2025
    1914-1918, 1939–1945 and 1990 2000 2010
    from 1500-2000 or 10 000 - 20 000
    14/03/2019, 2019-03-14, 01.02.2019 10:30 and 03-04-2020
    $1234567890, 2500000000, 1 234 567 890 and 8.123.456.789
    it grew by +1 000 000 or +2.500.123
    3.14159265358 and 0.000012345678
    ISBN 0306406152, 978-0-306-40615-7, 9780306406157 and 0-306-40615-2
    open 09.00-17.30
    scores of 10 20 30 40 50 and 0.25 0.50 0.75
    8123456789 people
    the debt rose to 3141592653, or about 8123456789
    rungs of 100-200-300
    I call it 2 500 000
    https://example.org/story/2025550143?id=07700900177
    doi:10.1000/0123456789
    meet @5pm, 3 @ $4, or tell @everyone
"""
REPLACED = """
    call me on 555-0143 | call me on [phone]
    020 7946 0321 020 7946 0322 | [phone] [phone]
    in 2019 020 7946 0321 rang | in 2019 [phone] rang
    +44 20 7946 0321 24 hours a day | [phone] 24 hours a day
    电话13800138123吧 | 电话[phone]吧
    Ottoline o.varga+x@mail.example.org. | <1> [email].
    jörg@example.de or ana [at] example [dot] org | [email] or [email]
    邮箱ana@example.org吧 | 邮箱[email]吧
    邮箱是xm@例子.中国，用户@example.com吧 | 邮箱是[email]，[email]吧
    about the price, call 2025550143 | about the price, call [phone]
    我同意@a.stranger | 我同意[handle]
    @otti_v88, @OTTI_V88. | <1>, <1>.
    @Ottoline Varga 🌻 and @ottoline's | <1> and <1>'s
    @442079460958 so | <2> so
    @+44 20 7946 0958 so | <2> so
    @\u2068Ottoline Varga\u2069 \u2068~Ottoline\u2069 | <1> <1>
    @\u2068+44 20 7946 0958\u2069 | <2>
    @\u2068Stranger Person\u2069 hi | [someone] hi
    @will you come, @Will (gym)? | [someone] you come, [someone]?
    @林婉婷你好 | [someone]你好
    @ottoline_fan, @a.stranger. @15550001234 | [handle], [handle]. [handle]
    https://wa.me/442079460321?text=hi | https://wa.me/[phone]?text=hi
    t.me/otti_v88 instagram.com/a.stranger/ | t.me/<1> instagram.com/[handle]/
    linkedin.com/in/ottoline-varga-12ab | linkedin.com/in/[handle]
    x.com/otti_v88/status/1 github.com/python/cpython | x.com/<1>/status/1 github.com/python/cpython
    medium.com/@stranger/post | medium.com/[handle]/post
"""


def anonymised(text: str) -> str:
    return shown(Anonymiser(PEOPLE, ["1", "2"]).anonymise(text))


@pytest.mark.parametrize("number", [row[0] for row in table(PHONES)])
def test_a_phone_number_goes(number: str) -> None:
    assert anonymised(f"It is {number}, thanks.") == "It is [phone], thanks."


@pytest.mark.parametrize("text", [row[0] for row in table(FIGURES)])
def test_figures_stay(text: str) -> None:
    assert anonymised(text) == text


@pytest.mark.parametrize(("text", "expected"), table(REPLACED))
def test_an_address_goes(text: str, expected: str) -> None:
    assert anonymised(text) == expected
