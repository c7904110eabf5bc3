"""Ordinary words that turn up in people's display names, or that a name can be mistaken for."""

from bot.transcript.anonymise.spelling import folded_set

_NAME_WORDS = {
    "en": """
        abbey ace ado ally amber angel ant app april archer art ash august autumn baker ball banks
        barber barker basil bass bat bay beach bean bear beck bell berry best bias bill bird birch
        bishop black blaze bliss bloom blossom blue bob bolt bond booth brain branch brandy brewer
        bridge bridges bright brook brooks brown buck bud bull bunny burns bush butcher butler cage
        cam camp candy cannon carol carpenter case cash castle cat chance chandler chapel char
        charity charm chase chat cherry chick chip christian chuck church clay cliff clover con cook
        cooper coral court crane crate cross crow crystal curt daisy dale darling dash dawn day dean
        destiny diamond dice dick dicey dock dolly don dot dove drake drew duke dunk dusty dutch
        duty earl early earnest east ebb eddy ember english eve fair faith fall farmer fate fawn
        fern field fields finch fish fisher flick flint flood flora flower flowers ford forest
        foster fox frank free freeman french frost fry gale gardener gates gay gene german ginger
        glass glory gold golden good goodman gore gory grace grant graves gray green grey grove
        gum guy hale hall ham hardy harmony hart hawk hay hazel head heath heather heaven herb
        hero hill holly honey honor honour hood hook hop hope horn house hub hunt hunter iris ivy
        jack jade jasmine jean jewel job joy judge july june junior justice key kid kill king
        kit kitty knight lake lamb lance lane large law left lib liberty life light lily link
        little lock long lord lorry love low lucky mac major mark marsh marshall mason masters mat
        max may meadow melody mercy merry miles mill miller mills min mini misty mock money
        moody moon mop morning moss nan nanny nap nappy nick noble norm north nurse ocean olive page
        park parks pat patience patty peace pearl peg penny pepper phoenix pierce pike pink pip
        piper pool pop pope poppy porter post potter power powers precious price priest prince
        princess prudence queen rain randy raven ray read red reed rice rich rider river rivers rob
        robin rock rocky rod rose ruby rush rusty sage salmon sand sandy savage scarlet
        sharp shepherd shore short silver singer sis sky slater sly small smart smith snow sol song
        sonny sparks spike spring squat star steel sterling stern stone storm story street strong
        sue sully summer summers sun sunny sweet swift tab tailor tan tanner teddy teeny telly
        temple tick tiff tiger tip trinity tucker turner unity van vest vet victor violet wade
        walker wall walls ward warren wash waters watt watts weaver weeks wells west white wild will
        willow willy win winter winters wise wolf wood woods woody worth wren young
        """,
    "de": """
        bauer berg braun ernst fischer frank frei fuchs groß hahn jung kaiser klein koch könig kraft
        kurz lang lange mai mark müller reich richter rose schneider schwarz sommer stark stein
        vogel weiß winter wolf
        """,
    "nl": "bakker berg boer bos floor groot jong kok koning mark roos visser wit",
    "sv": "berg björn bo dag else even hans inga jo liv lund mark odd per siri sten stig tor ulv",
    "fr": """
        aimé aimée ange blanc blanche boulanger claire clément constance fleur fort grand jean juste
        marc marine martial olive petit pierre prudence rose roux victoire violette
        """,
    "es": """
        abril alba alegría alma amparo ángel aurora blanca blanco bravo calle campos castillo clara
        consuelo cruz delgado dolores domingo esperanza estrella félix flor flores franco fuentes
        gloria guerra julio justo leo león luna luz mar marco marcos marina mayo mercedes mia moreno
        nieves paloma paz pilar prado reyes ríos rocío rosa rubio salvador santos sierra socorro sol
        soledad tomas torres vega victoria
        """,
    "pt": """
        branco campos clara costa cruz dias dores flor glória graça leite lima luz machado marco
        neves nova oliveira paz pereira pinto ramos reis rocha rosa santos vera vitória
        """,
    "it": """
        angelo bella bianca bianchi bruno chiara conti costa felice ferro fiore franco gioia grazia
        greco leone luce marco marina massimo rosa rossi russo salvo serena sole stella vera viola
        vittoria
        """,
    "pl": "jagoda kowal lis maja mak malina marka marki nowa róża wilk wola",
    "cs": "černý dana malý nový pavouk růže víra",
    "fi": """
        aamu aina anna ilta into kai lahti lumi meri niemi onni pilvi rauha satu sini suvi taito
        toivo tuuli usko valo varpu veli voitto
        """,
    "hu": "fehér fekete kis kiss kovács magyar nagy német remény szabó virág",
    "tr": """
        ak aslan ay barış bulut can çelik demir deniz doğan dünya ege emek gül güneş güven kaya mert
        mutlu onur özgür savaş sevgi şahin ufuk umut yağmur yıldız zafer
        """,
    "id": "agung bintang budi bulan bunga cahaya cinta dewi indah intan mulia putra putri sari",
}
NAME_WORDS = {language: folded_set(words) for language, words in _NAME_WORDS.items()}

OTHER_NAME_WORDS = folded_set(
    """
    белый вера віра воля лев лилия любовь любов люба мила мир марка марки марку марке мороз
    надежда надія поля роза роман рома света свет семена слава тема тома черный король волк август
    ελπίδα ζωή νίκη χαρά ειρήνη αγάπη σοφία ελευθερία
    أمل أمين إيمان جمال جميل جميلة حسن حياة حكيم خالد رشيد سعيد سلام سليم شريف صالح صباح عادل
    عزيز علي عمر فرح كريم كمال منى ناصر نور هدى وعد وفاء
    אביב אור אורי אושר אלי בר גיל גל דוד דור חיים חן טל יעל לב מור מיכל נועם עדי עומר עמית רון שחר
    שי שיר שירה שלום תום
    आकाश आनंद आशा कमल किरण खुशी ज्योति दीपक पूजा प्रकाश प्रेम विकास विजय शांति सूरज
    """
)

# Words that contacts are filed under and that display names are made of. They are not names.
EVERYDAY_WORDS = folded_set(
    """
    account admin agent alt anon anonymous audience aunt babe baby bad bae band bank bar bestie bf
    big bike boat book books boss bot boy boyfriend bro brother builder business cafe candidate
    captain car cell chair chairman chef chess chief child choir city class cleaner client climbing
    club coach coffee colleague college company con cool cousin crazy customer dad daddy dance dark
    darling daughter dead dear debate debater defence defense deleted dentist dev doctor dog door dr
    driver dude economy electrician energy evil ex fact facts family fan fast fat father female
    final fire first flat flatmate food football freedom friend fun funny game gamer garage garden
    gf girl girlfriend god golf government gran grandad grandma grandpa granny great group guest gym
    hair happy hard health high history home host hot hotel hubby human husband ice idea interviewee
    interviewer ipad iphone kids landlady landlord last lawyer lazy leader local logic lol lover mad
    main male mama man manager market master mate math maths mechanic media member mind mobile mod
    moderator mom mommy mother mum mummy music narrator nation neighbor neighbour new news next nice
    night number office official old one opponent opposition original owner painter panelist papa
    participant party person personal phone pizza player plumber police presenter private pro prop
    proposition pub public question quiet quiz random real reason reporter room roommate running sad
    school science second shop side silent sister soccer son space speaker sport state student super
    support system tax taxi tea teacher team tech tennis test thing three time tiny top true truth
    tutor two uni university unknown user voice war water way wife wifey witness pilates landscaper
    hairdresser physio airbnb woman work world yoga affirmative negative answer note point christ
    jesus islam bible church arbeit büro chef handy mami mutter mutti nachbar oma opa papi sprecher
    vater boulot bureau mère maman père travail voisin abuela abuelo casa gimnasio hermana hermano
    jefe madre oficina padre trabajo vecino mãe pai trabalho lavoro mamma nonna nonno praca tata
    äiti isä машина машины машину машине машиной бабушка брат дом жена мама муж папа работа сестра
    сосед ведущий ленин ленина ленину лениным الله الدين أبي أمي بابا ماما عمل אבא אמא עבודה
    """
)
CALENDAR_WORDS = folded_set(
    """
    monday tuesday wednesday thursday friday saturday sunday today tomorrow tonight yesterday
    january february march september october november december christmas easter
    """
)
MONTHS = folded_set("april may june july august jan mar abril julio mayo mai avril август")
PLACES_AND_BRANDS = folded_set(
    """
    africa amazon america american apple asia australia berlin brazil britain british canada china
    chinese denmark england europe european facebook france german germany google greece india
    indian instagram iran ireland israel italy japan london mexico netflix norway poland rome russia
    russian scotland spain sweden tesla turkey twitter uber ukraine wales whatsapp wikipedia youtube
    """
)
PLACE_NAMES = folded_set(
    """
    adelaide alberta austin carolina chad charlotte chelsea dakota dallas florence georgia houston
    india israel jordan kent lincoln london madison orlando paris phoenix santiago savannah sofia
    sydney valencia victoria virginia washington york
    """
)
