"""The names under which people cite books."""

import unicodedata

# In canonical order: the title, then other names. After the bar come other languages' names.
# A number in front of a title stands for that many books.
_CANON = """
Genesis: gen gn | genese
Exodus: exod exo ex | exodo exode
Leviticus: lev lv | levitico levitique levitikus
Numbers: num nm | numeros nombres numeri
Deuteronomy: deut deu dt | deuteronomio deuteronome deuteronomium
Joshua: josh jos | josue josua
Judges: judg jdg | jueces juges juizes richter
Ruth: | rut
2 Samuel: sam sm
2 Kings: kgs ki | reyes rois reis konige
2 Chronicles: chron chr | cronicas chroniques chronik
Ezra: ezr
Nehemiah: neh | nehemias
Esther: esth | ester
Job: | hiob
Psalms: psalm psa pss ps | salmo salmos psaume psaumes псалом
Proverbs: proverb prov prv | proverbios proverbes spruche притчи
Ecclesiastes: eccles eccl ecc qoheleth | eclesiastes kohelet
Song of Songs: song_of_solomon canticles song | cantares hohelied
Isaiah: isa | isaias esaie jesaja исаия
Jeremiah: jer | jeremias jeremie jeremia
Lamentations: lam | lamentaciones
Ezekiel: ezek eze | ezequiel ezechiel hesekiel
Daniel: dan dn
Hosea: hos | oseas osee
Joel:
Amos:
Obadiah: obad | abdias
Jonah: jon | jonas
Micah: mic | miqueas michee
Nahum: nah
Habakkuk: hab | habacuc
Zephaniah: zeph | sofonias
Haggai: hag | hageo
Zechariah: zech zec | zacarias sacharja
Malachi: mal | malaquias maleachi
Matthew: matt mat mt mathew | mateo mateus matthieu matthaus matteo матфея мф
Mark: mk mrk | marcos marc markus marco марка мк
Luke: lk luk | lucas luc lukas luca луки лк
John: jn jhn | juan joao jean johannes joh giovanni иоанна ин
Acts: | hechos atos actes apostelgeschichte деяния
Romans: rom rm | romanos romains romer romani римлянам
2 Corinthians: cor | corintios corinthiens korinther kor коринфянам
Galatians: gal | galatas galates galater
Ephesians: eph | efesios ephesiens epheser
Philippians: phil php phillipians philipians | filipenses philippiens philipper
Colossians: col | colosenses colossiens kolosser
2 Thessalonians: thess thes | tesalonicenses thessaloniciens thessalonicher
2 Timothy: tim tm | timoteo timothee timotheus
Titus: tit | tito
Philemon: philem phlm | filemon
Hebrews: heb | hebreos hebreus hebreux hebraer
James: jas jms | santiago tiago jacques jakobus иакова
2 Peter: pet pt | pedro pierre petrus петра
3 John: jn jhn | juan joao jean johannes joh giovanni иоанна ин
Jude:
Revelation: revelations rev apocalypse | apocalipsis apocalipse offenbarung откровение
"""
_LACKING = """
Tobit: tob tobias
Judith: jdt
Wisdom: wis wisdom_of_solomon | sabiduria sagesse weisheit
Sirach: sir ecclesiasticus ecclus ben_sira | eclesiastico
Baruch:
Letter of Jeremiah: epistle_of_jeremiah
Susanna:
Bel and the Dragon:
Prayer of Manasseh:
Prayer of Azariah:
4 Maccabees: macc mac | macabeos makkabaer
4 Esdras: esd
Enoch:
Jubilees:
Didache:
Gospel of Thomas:
Psalms of Solomon:
"""
# Also everyday words or people's names, so a number after them proves little.
EVERYDAY = frozenset(
    """
    numbers judges job song acts kings mark john luke james jude matthew mathew daniel ruth esther
    joshua joel amos jonah micah ezra titus isaiah jeremiah malachi revelations apocalypse wisdom
    judith susanna tobias enoch baruch proverb samuel timothy peter richter jonas mateo mateus
    matthieu matteo marcos markus marco lucas lukas juan joao jean johannes giovanni santiago tiago
    jacques ester josue numeros nombres hechos actes jueces juges pedro pierre
    """.split()  # noqa: SIM905
)
ONE_CHAPTER = frozenset({"Obadiah", "Philemon", "2 John", "3 John", "Jude"})


def plain(name: str) -> str:
    """In lower case, without accents."""
    letters = unicodedata.normalize("NFD", " ".join(name.casefold().split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _read(table: str) -> dict[tuple[int, str], str]:
    titles = {}
    for row in table.strip().splitlines():
        title, _, others = row.partition(":")
        volumes = range(1, int(title[0]) + 1) if title[0].isdigit() else [0]
        title = title.lstrip("234 ")
        for volume in volumes:
            for name in (title, *others.replace("|", "").split()):
                titles[volume, plain(name.replace("_", " "))] = f"{volume or ''} {title}".strip()
    return titles


# By the number in front (0 for none) and the name.
TITLES = _read(_CANON) | _read(_LACKING)
# The books that our translations have, with pythonbible's numbers.
NUMBERS = {title: n for n, title in enumerate(dict.fromkeys(_read(_CANON).values()), 1)}
