"""Words whose presence beside an ambiguous word tells whether it names someone."""

from bot.transcript.anonymise.spelling import folded_phrases, folded_set

# "That" and "her" are missing because they as often stand before a name.
DETERMINERS = folded_set(
    "a an the my your his its our their any every each some another whose very"
)
GERMAN_DETERMINERS = folded_set("ein eine einen einem einer kein keine mein dein im vom zum beim")

GREETINGS = folded_set(
    """
    actually agreed ah alright anyway bro bye cheers congrats dear dude exactly fine haha hello
    hey hi hmm honestly jeez listen lmao lol look man mate morning nah no nope oh oi ok okay omg
    please pls right seriously sorry sure thanks thx ty ugh wait well wow wtf yeah yep yes yo
    bonjour ciao danke ecoute gracias grazie hallo hej hola merci mira obrigado oye salut
    да ну нет привет слушай спасибо эй היי תודה شكرا
    """
)
GREETING_PAIRS = folded_phrases(
    """
    come on, c mon, go on, hang on, hold on, shut up, thank you, give up, good point, fair point,
    fair enough, nice try, nice one, well done, well said, good morning, good night, calm down,
    grow up, my god
    """
)
VOCATIVE_PARTICLES = folded_set("يا")

# What a remark ends with when a name is tacked on without a comma: "thats wrong will".
REMARK_ENDINGS = folded_set(
    """
    agree cmon correct disagree nonsense point ridiculous right rubbish sense true wrong
    gelijk ragione raison razão razón recht tort прав права
    """
)
# Openings that cannot follow will, may or mark as verbs: "will thats wrong".
REMARK_OPENINGS = folded_set("cmon dont im ive please pls stop thats theres whats youre youve ur")
MODALS = folded_set("may will")
PRONOUNS = folded_set("i it that this u we you")
QUESTION_WORDS = folded_set("how what where why")
AUXILIARIES = folded_set("am are can cant did do does dont is r would")
FINITE_VERBS = folded_set(
    "am are aren cant didn didnt doesn doesnt don dont is isn isnt makes r said was were"
)

# What people do and things do not.
PERSONAL_VERBS = folded_set(
    """
    admits admitted agreed agrees answered argued argues asked asks believed believes claimed claims
    conceded concedes disagreed disagrees forgets forgot ignored ignores insisted insists knew knows
    lied likes loves meant mentioned posted reckons replied said says sent thinks thought told
    understands wanted wants wins won wrote
    dice dijo disse dit diz pense sagt sagte zegt говорит права прав сказал сказала пишет
    قال قالت يقول تقول אמר אמרה אומר אומרת צודק צודקת
    """
)
ADVERBS = folded_set("already also always clearly just never only really still")
OTHER_VERBS = folded_set(
    """
    brought came can cannot cant could did didn didnt does doesn doesnt
    gave gets got had has hasn here is isn isnt keeps lost made makes means might misses must
    needs puts raises seems should takes took was wasn went will wont would
    """
)
VERDICTS = folded_set(
    "arguing being correct lying making mistaken right saying spot talking trolling trying wrong"
)
# What stands before the subject of a clause.
LINKERS = folded_set(
    """
    although and as because but cause cos cuz even guess if like maybe or since so that then think
    though thought unless what when whether while why yeah yes
    """
)
TAKE_A_PERSON = folded_set("ask asked asking cc tell telling thank told unlike")
TAKE_A_PERSON_PAIRS = folded_phrases(
    """
    agree with, agreed with, disagree with, side with, argue with, m with, im with, arguing with,
    according to, listen to, talk to, talking to, reply to, said to, spoke to, me and, согласен с,
    согласна с, اتفق مع
    """
)

VERDICT_PAIRS = folded_phrases(
    """
    a raison, a tort, tiene razón, tem razão, ha ragione, ha torto, hat recht, heeft gelijk,
    har rätt, ma rację, má pravdu, on oikeassa, on väärässä, не прав, не права
    """
)

# As ordinary words these cannot stand without an article, so "with mark" and "bill is" are people.
NO_BARE_SUBJECTS = folded_set(
    """
    bill bob buck bud can chip chuck cliff daisy dan dean don drew frank grant guy hunter jack ken
    kit lance lily mark mason max may nick pat penny poppy ray rich rob robin rod rose sue victor
    wade will
    """
)
PREPOSITIONS = folded_set("about against from than with")
QUESTION_VERBS = folded_set("did didnt does doesnt has is isnt was")
