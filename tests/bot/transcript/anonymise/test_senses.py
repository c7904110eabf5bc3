"""Whole arguments in which a name is also a word or a subject. Every chat is invented.

A chat opens with its onlookers. What is in «» must go, and everything else must stay.
"""

import re

import pytest

from bot.transcript.anonymise.anonymiser import Anonymiser
from bot.transcript.chat import Person
from bot.transcript.transcript import spell

TITLES = """
    -
    Ida Brown: I heard Judge «Green» say so. Sgt. «Green» is no major power on Capitol Hill.
    Alan Green: What General «Brown» heard was a rumour. Ask Bishop «Brown».

    -
    Imogen Harrowgate: Councillor «Plume» cut the library budget, as Mayor «Plume» would again.
    Tobias Plume: Secretary «Harrowgate» forgets who wrote it. Queen «Harrowgate», I should say.
    Imogen Harrowgate: Vice President «Plume» Jr. and Alderman «Plume» are one man.
    Tobias Plume: The Okri-«Harrowgate» bill and the «Plume»-Okri bill fund the «Harrowgate» Trust.

    -
    REED: Senator «Frost» voted for it. The «Reed» plan does not raise a tax.
    FROST: Governor «Reed» knows better. President Lincoln would have. «Reed» knows.

    -
    MARROW: Governor «Thistle» had eight years, and the «Marrow» plan needs one.
    THISTLE: Senator «Marrow» is wrong. Ask anyone what «Marrow» did. President «Marrow»? No.

    -
    Dana Clinton: President «Bush» left a deficit. The «Clinton» plan pays it.
    Wade Bush: Secretary «Clinton» is wrong, and the «Bush» plan is paid for.

    -
    Charles Okafor: King Charles costs less than a president. ok Princess «Sophie», you win
    Sophie Lindqvist: Saint «Okafor» has spoken. St Charles is a town.

    -
    Inés Barrenechea: El senador «Quiroga» votó en contra de la ley, y no lo dice.
    Ramiro Quiroga: La presidenta «Barrenechea» sabe que eso no es verdad.
"""
SUBJECTS = """
    Crypto Craig, Ethereum_Ed, Brexit Barry, Oluwaseun James
    Ilse: Crypto is a scam. Ethereum is too slow, whatever «Craig» says
    Rafe: Brexit cost more. «Oluwaseun» bought some and he is fine

    Bitcoin Benny
    Ilse: Bitcoin wins as a store of value
    Rafe: bitcoin lost half its price, ask «Benny» or «Bitcoin Benny»

    Vegan Priyamvada, Captain Sourdough, KetoKing, tesla_owner
    Ilse: Vegan food is cheaper. Sourdough is too, and Keto is a fad. Tesla is overpriced
    Rafe: Vegan cheese is not. I bake Sourdough and I do Keto, as «Priyamvada» knows
    Ilse: so Sourdough and Keto go together? Vegan wins. Keto fails. Sourdough is bread

    Kubernetes Kevin, Arsenal Andy, Ahmed Ali
    Ilse: Kubernetes is overkill, and Arsenal are finished. «Ahmed» set it up
    Rafe: we need Kubernetes. «Ahmed» broke it, he told me
    Ilse: nobody needs Kubernetes for a blog. blame «Ahmed» then

    -
    Nuclear Nadia: Nuclear is the safest power there is
    SolarSven: Solar is cheaper than Nuclear, «Nadia»
    Nuclear Nadia: Solar needs storage, «sven»

    -
    Ethereum Maxi: Ethereum has real uses
    Rafe: name one thing Ethereum does well, «Maxi»
    Ethereum Maxi: Ethereum settles billions a day

    ElectricCars, Elon Musk
    Ilse: electric cars are cheaper to run, whatever Elon Musk says
    Rafe: electric cars cost more to buy, and Musk knows it
    Ilse: used electric cars do not. «ElectricCars» has one

    agnieszka_k
    Ola: to nie jest tak, bo «Agnieszka» nie była tam. To nie «Agnieszka» zapłaci
    Kuba: ale to «Agnieszka» zamówiła i co z tego

    Tortilla Pepe
    Nuria: Tortilla sin cebolla no es tortilla, y lo sabe «Pepe»
    Iker: la tortilla de mi madre no lleva y es la mejor

    Emeka Oduya, Hope
    Ilse: «Emeka» left the door open. «Hope» was there, she saw it
    Rafe: «Emeka» did not. «Hope» was asleep
    Ilse: it was «Emeka», and «emeka» never locks it
"""
IDOLS = """
    -
    TeamKendrick: he won that feud
    BeyonceStan: Kendrick told lies, and Kendrick's album flopped
    TeamKendrick: Beyonce has twenty writers

    -
    Team Edward: Jacob is a creep
    jacob_fangirl: Edward watches her sleep

    -
    anna_cat_lover: «Dave» never brushes his cat. «Kowalczyk» saw it
    geek_dave: «Anna» has never met it, and nor has «Stan»
    stan_kowalczyk: «Kevin» has met it, and it bit «Kevin»
    Kevin Fan: that was another cat altogether

    -
    Stan Kowalczyk: the boiler is done for, ask «Kowalczyk» senior
    Rafe: «Kowalczyk» senior agrees with me

    -
    Obama4ever: Obama ended a recession
    ReaganFan80: so did Reagan, and Obama doubled the debt, «Obama4ever»
    Obama4ever: reagan tripled it. Reagan, of all people, loved deficits

    -
    Messi10: Messi has eight of them
    ronaldo_goat: Ronaldo scored more than Messi
    Messi10: ronaldo took more penalties

    -
    Modi4PM: Modi built the roads
    RahulSupporter: Rahul warned us that Modi lied

    -
    Bernie2020: Bernie would have won
    Team Hillary: Bernie lost to Hillary by millions. Hillary had the votes
    Bernie2020: Hillary lost the one that counted, and Bernie polled better

    -
    Putin: Putin has been in power too long
    Rafe: who would replace Putin

    -
    JoeBiden46: Joe Biden passed the bill
    Rafe: Joe Biden only signed it

    -
    tom_jackson: cats are better
    Rafe: I doubt «Jackson» ever had one

    -
    dave1987: this is «dave», and cats are better
    Rafe: «dave» never had a dog. ask «dave». «dave» would hate it
"""
WORDS = """
    -
    Will: «rose» you had the wine too, and the price rose. «Rose» you always do this
    Rose: will you have the decency to pay? I hope you know that

    Science, Reason, Jesus, Satan, python, dog, Justice, Capitalism
    Ilse: Science cannot tell you what is right. Reason can. Jesus said so, and Satan knows it
    Rafe: Justice needs no Jesus. Capitalism is unjust, and my dog could learn python first
    Ilse: Capitalism feeds people. Justice is not. God, you are slow. Python is easy

    not_a_bot, TheGeek
    Blessing James: it is Not that, see example.org/?q=Feed+%28The+Stuff%29
    Rafe: «Blessing» always says that

    nvidia
    Ilse: the nvidia driver crashes, so nvidia is a bad buy
    Rafe: Nvidia has never crashed here

    Freedom, Inflation, Blessing Adeyemi
    Ilse: Freedom, above all, matters. What did it? Inflation. «Blessing» moved, she had to
    Rafe: Inflation, for one, is falling

    Flannel, pickle, Viper
    Ilse: thanks «flannel», but «pickle» is wrong
    Rafe: I doubt «Viper» read it, or «flannel». we are in a pickle

    -
    Truth: Truth is what survives testing
    Rafe: Truth needs no test. «Truth», you are stalling

    -
    Walrus: tabs are better
    Rafe: go home «walrus»
    Walrus: > go home «walrus»
"""
LINKS = """
    wiki_walker, reuters_guy, shop.net
    gardenwise.org: see https://en.wikipedia.org/wiki/Peat and www.rhs.org.uk/peat
    Rafe | peatfree.co.uk: «gardenwise», https://reuters.com/x and bbc.co.uk differ. net zero
    gardenwise.org: I wrote it up at https://«gardenwise.org»/peat, not at shop.example.net

    -
    www.tinkerly.io: read https://www.example.io/a?b=com
    Dot Com Dora: «tinkerly» that is example.com again
"""
SHORT_FORMS = """
    -
    lazybadger: landlords should be licensed, «Quiet Storm»
    quietstorm7: no «badger», a lazy landlord stays. «Lazy Badger» is wrong

    -
    darkmatter: dark matter is real
    Rafe: Dark matter has never been seen, «darkmatter»

    -
    SleepyOtter42: rent control works
    velvet_anvil: no «otter», it cuts supply. «Sleepy Otter» never cites a thing
    SleepyOtter42: not in Vienna, «velvet». «Velvet Anvil» and «velvetanvil» know it
    velvet_anvil: «Otter»'s one example, says «sleepyotter»

    -
    NeonGiraffe: ban cars
    salty_pretzel: that is silly «giraffe»
    NeonGiraffe: why, «salty»? «pretzel» you never explain
    salty_pretzel: «Giraffe» has no argument. «Neon» keeps dodging

    zq9000b, DJMarzipan
    xXGrimTurnipXx: «zq9000» is right, and so is «Marzipan»
    Rafe: «grim turnip» is wrong. sorry «Turnip»

    Imogen, Christopher
    fangorious: «n00b»: reinstall it
    n00bmaster: «fangorius»: no
    fangorious: imo, you should. Christ, it takes a minute. a n00b could

    void^, satan_
    Ilse: «void^», that is true
    Rafe: «satan_»: yes

    worm, sunny_
    Ilse: «worm» network is fine
    Ilse: «worm» ping fails
    Rafe: «worm» try the cable
    Rafe: «worm» reboot, as «sunny»_ did on a sunny day

    -
    Lucía: pq la de betanzos es sopa de huevo «alvaro»
    Javier Álvaro: si te queda seca es q no sabes hacerla «lu» 😘
    Lucía: pues no la comes ja ja
"""
CHATS = [
    chat.strip()
    for chats in (TITLES, SUBJECTS, IDOLS, WORDS, LINKS, SHORT_FORMS)
    for chat in chats.split("\n\n")
]
HIDDEN = re.compile(r"«.*?»|\[someone\]")


def anonymised(said, onlookers=(), labelled=()):
    authors, texts = [who for who, _ in said], [re.sub("[«»]", "", text) for _, text in said]
    debaters = list(dict.fromkeys([*authors, *labelled]))
    people = [Person(name, name) for name in (*debaters, *onlookers)]
    hide = Anonymiser(people, debaters, texts=texts, authors=authors).anonymise
    passages = map(hide, texts, authors)
    return [HIDDEN.sub("«»", spell(passage, lambda _: "«»")) for passage in passages]


@pytest.mark.parametrize("role", ["labelled", "onlookers"])
@pytest.mark.parametrize("chat", CHATS, ids=lambda chat: " ".join(chat.split()[:4]))
def test_names_go_and_subjects_stay(chat, role):
    others, *lines = map(str.strip, chat.splitlines())
    said = [line.split(": ", 1) for line in lines]
    expected = [HIDDEN.sub("«»", text) for _, text in said]
    assert anonymised(said, **{role: others.strip("-").split(", ")}) == expected


@pytest.mark.parametrize("role", ["labelled", "onlookers"])
@pytest.mark.parametrize("size", [50, 200])
def test_a_channel_of_handles_erases_no_words(role, size):
    handles = ["like", "will", "ubuntujenkins", "root_beer", "Kernel Panic", "DriverDan", "nalioth"]
    handles += [f"member{n}" for n in range(size)]
    said = [
        ("Ilse", "Ubuntu will like that. Kernel updates need root, and a Driver. thks «nalioth»"),
        ("Rafe", "«like»: the kernel will panic. Root is fine. Beer helps, «member7»"),
    ]
    assert anonymised(said, **{role: handles}) == [HIDDEN.sub("«»", text) for _, text in said]
