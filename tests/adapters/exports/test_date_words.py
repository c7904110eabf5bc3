import subprocess
import sys
from datetime import datetime

import pytest

from tests.adapters.exports.reading import SAMPLES, read_one, said

# The form of a date, and the twelve months as they stand in it.
MONTHS = {
    "cs": ("3. {} 2025", "ledna února března dubna května června července srpna září října "
           "listopadu prosince"),
    "cs short": ("3. {} 2025", "led úno bře dub kvě čvn čvc srp zář říj lis pro"),
    "pl": ("3 {} 2025", "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września "
           "października listopada grudnia"),
    "hr": ("3. {} 2025.", "siječnja veljače ožujka travnja svibnja lipnja srpnja kolovoza rujna "
           "listopada studenoga prosinca"),
    "uk": ("3 {} 2025 р.", "січня лютого березня квітня травня червня липня серпня вересня жовтня "
           "листопада грудня"),
    "ru": ("3 {} 2025 г.", "янв. февр. мар. апр. мая июн. июл. авг. сент. окт. нояб. дек."),
    "en": ("Tue, {} 3, 2025", "Jan Feb Mar Apr May June July Aug Sept Oct Nov Dec"),
    "de": ("3. {} 2025", "Jan Feb Mrz Apr Mai Jun Jul Aug Sep Okt Nov Dez"),
    "fr": ("mar. 3 {} 2025", "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc."),
    "es": ("3 de {} de 2025", "enero febrero marzo abril mayo junio julio agosto setiembre octubre "
           "noviembre diciembre"),
    "fi": ("3. {} 2025", "tammik. helmik. maalisk. huhtik. toukok. kesäk. heinäk. elok. syysk. "
           "lokak. marrask. jouluk."),
    "tr": ("3 {} 2025", "Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım "
           "Aralık"),
    "el": ("3 {} 2025", "Ιαν Φεβ Μαρ Απρ Μαΐου Ιουν Ιουλ Αυγ Σεπ Οκτ Νοε Δεκ"),
}  # fmt: skip
LAYOUTS = ["Ana — {}\nTea.\n", "Ana, [{}]\nTea.\n\n", "[{}] Ana: Tea.\n"]


def moments(layout, *stamps):
    """Return when the messages were sent, in a paste that has two at each stamp."""
    chat = read_one("".join(layout.format(stamp) * 2 for stamp in stamps))
    assert set(said(chat)) == {("Ana", "Tea.")}
    return [message.sent_at for message in chat.messages[::2]]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("language", MONTHS)
def test_every_month_alone_and_in_a_whole_year(language, layout):
    form, names = MONTHS[language]
    stamps = [f"{form.format(name)} 10:30" for name in names.split()]
    expected = [datetime(2025, month, 3, 10, 30) for month in range(1, 13)]
    assert moments(layout, *stamps) == expected
    assert [moments(layout, stamp)[0] for stamp in stamps] == expected


def test_czech_june_and_july():
    found = moments(LAYOUTS[0], "3. června 2025 v 10:30", "3. července 2025 v 10:30")
    assert [moment.month for moment in found] == [6, 7]


@pytest.mark.parametrize(
    ("other", "months"), [("września", [9, 11]), ("rujna", [9, 10]), ("listopada", [11, 11])]
)
def test_the_other_months_of_a_file_settle_listopad(other, months):
    found = moments(LAYOUTS[0], f"3 {other} 2025 10:30", "4 listopada 2025 10:30")
    assert [moment.month for moment in found] == months


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("time", "hour"),
    [
        *[("12:30 AM", 0), ("12:30 p. m.", 12), ("3:30 nachm.", 15), ("11:30 nachts", 23)],
        *[("2:30 nachts", 2), ("7:30 du soir", 19), ("3:30 de l’après-midi", 15), ("3:30 م", 15)],
        *[("凌晨12:30", 0), ("中午12:30", 12), ("晚上8:30", 20), ("오후 3:30", 15)],
        *[("새벽 3:30", 3), ("ÖS 3:30", 15), ("3:30 CH", 15), ("शाम 6:30", 18), ("3:30 Uhr", 3)],
        *[("12:30 in the morning", 0), ("12:30 مساءً", 12), ("3:30 a.m.", 3), ("3:30 π.μ.", 3)],
    ],
)
def test_parts_of_the_day(time, hour, layout):
    assert moments(layout, f"25/03/2025 {time}") == [datetime(2025, 3, 25, hour, 30)]


@pytest.mark.parametrize("name", ["Ali Sabah", "Team Student 2"])
def test_a_name_is_not_taken_for_part_of_a_stamp(name):
    chat = read_one(f"{name}  10:30\nTea.\n\nBen  10:31\nCoffee.\n")
    assert said(chat) == [(name, "Tea."), ("Ben", "Coffee.")]


@pytest.mark.slow
def test_dates_in_figures_load_no_language():
    code = (
        "import sys, pathlib; from adapters.exports.reader import read_export;"
        "[read_export(pathlib.Path(file)) for file in sys.argv[1:]]; print('babel' in sys.modules)"
    )
    files = ["wa_android_us.txt", "wa_ios_fi.txt", "discord_paste.txt", "plain.txt"]
    command = [sys.executable, "-c", code, *(SAMPLES / file for file in files)]
    assert subprocess.check_output(command, text=True).strip() == "False"
