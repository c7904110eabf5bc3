"""Word lists for comparing translations."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _groups(groups: str) -> list[list[str]]:
    return [group.split() for group in groups.split(",")]


NEGATIONS = _set("not no never neither nor none nothing")
FUNCTION_WORDS = NEGATIONS | _set(
    """
    a about above after again against all also am among an and any anyone anything are art as at be
    because been before being both but by can could did do does doth done down each even ever every
    everyone everything for from had has hast hath have having he her here him himself his how i if
    in instead into is it it's its itself just let may me might more most much must my myself now o
    of off on one only onto or other others our ours ourselves out over own rather shall shalt she
    should since so some someone something such than that the thee their them themselves then there
    therefore these they thine thing things this those thou though through thus thy till to toward
    until unto up upon us very was we were what whatever when where whether which while who whoever
    whom whose why will with within without would ye yes yet you your yours yourself yourselves
    give gives given gave make makes made get gets got say says said put puts way really always
    """
)
# Common in Spanish, Portuguese, French, German, Italian, Dutch, Latin and a few more.
FOREIGN = _set(
    """
    al aan ang au auf che con da das de dei del dem den denn der des deus di dich dieu dio dios du
    ein el en enim er erat es est et fue hat het ich il ist je kwa la las le les lo los mein mi
    mich mihi mir na ne ng nicht niet non och os pas per por porque que qui sa se sein sono su te
    tu um un una und une van verbum vous ya yang zu
    """
)
# Words that translators choose between. Endings are ignored.
SYNONYMS = _groups(
    """
    lord jehovah yahweh, god godhead divine deity, christ messiah, ghost spirit, charity love,
    man men people person mankind humankind human humanity mortal, brother brethren sister believer,
    child children son offspring, woman women wife wives, everlasting eternal forever eternity,
    kill murder slay, want lack need, faith believe trust belief confidence, heaven sky,
    evil wicked bad wrong harm disaster calamity trouble, sin transgression iniquity trespass,
    thought plan purpose intention, peace welfare prosper wellbeing, end future, hope expectation,
    careful anxious worry anxiety care, supplication petition request ask, afraid fear dread,
    dismayed discouraged terrified, strength power strong might, weary tired faint labor,
    laden burden load, meek gentle humble, patient longsuffering patience endurance perseverance,
    vanity meaningless futile pointless, righteous just justice right upright, justify righteous,
    save salvation rescue deliver, works deeds action, doctrine teaching instruction training,
    reproof rebuke, profitable useful valuable, inspired inspiration breathed, bless happy,
    substance assurance confidence certain sure reality, evidence conviction proof assurance,
    commend demonstrate show prove display, direct straight, path way road, acknowledge submit,
    lean rely depend, servant slave bondservant, gentile nation heathen, hell hades sheol grave,
    tribulation suffering affliction trouble trial hardship, temptation trial test,
    glad joy rejoice, fashioned conform copy, world age, transform change, create make made form,
    begotten only unique, say said tell told declare speak spoke, give gave given grant,
    see saw seen behold look, know knew known understand, come came, go went gone,
    die death dead perish, live life alive, commandment command law, mercy compassion kindness,
    abomination detestable, tradition teaching, rod discipline, soft gentle, wrath anger angry,
    grievous harsh, haughty proud pride arrogance, money wealth riches mammon, word message,
    creature creation, require demand, earth land world, sorrow grief pain mourning, wound stripe,
    pierced wounded, bruised crushed, fool foolish, fast firm, day daily, custom habit manner,
    prayer pray, keep hold guard, church assembly meeting, ground foundation buttress bulwark,
    forgive remit, prevail overcome conquer, truly verily certainly, deceitful deceive,
    usurp assume exercise, silence quiet, suffer permit allow, shadow dark darkest, beginning start,
    wait hope trust
    """
)
OPPOSITES = _groups(
    """
    love hate, good evil, good bad, life death, live die, light darkness, rich poor, bless curse,
    faith works, god satan, god devil, heaven hell, truth lie, meek strong, meek rich, humble rich,
    first last,
    save condemn, peace war, wise foolish, all some, always never, with without, enemies friends
    """
)
