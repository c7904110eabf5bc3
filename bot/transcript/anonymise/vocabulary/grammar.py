"""The small words of each language: they tell which language a message is in, and are no names."""

from bot.transcript.anonymise.spelling import folded_set

_FUNCTION_WORDS = {
    "en": """
        a about after again against all also always am an and any are as at be because been before
        being both but by can cannot come could did didnt do does doesnt dont each even ever every
        for from had has have he her here him his how i if im in into is isnt it its just know let
        like many me more most much must my never no nobody none nor not nothing now of off on once
        only or other our out over people really right said same says see she should since so some
        still such than that thats the their them then there these they think this those though to
        too under until up us very was we well were what when where which while who why with
        without would wrong yes yet you your youre
        """,
    "de": """
        aber alle als also am an auch auf aus bei bin bist da dann das dass dem den denn der die
        doch du ein eine einen er es für ganz gar genau habe hast hat ich ihr im in ist ja kann
        kein keine mal man mehr mich mir mit nach nein nicht nie noch nur oder recht schon sehr
        sich sie sind so und uns vom von vor war was weil wenn wer wie will wir wird zu zum
        """,
    "nl": """
        aan al als ben bent bij dan dat de die dit dus een en er geen gelijk heb heeft het hij ik
        in is je jij kan maar met mij naar niet nog of om ook op te toch van voor wat we wel wil
        ze zijn zo
        """,
    "sv": """
        af at att av blir da dan de den det dig du eller en er ett fel för fra från han hans har
        hon hun hvad ikke inte jag jeg kan lika man med meg men mig min mot när och og om på rätt
        sin ska skal som så til till var vi vil är
        """,
    "fr": """
        à alors au aussi avec bien ça car ce cette comme dans de des donc du elle en es est et
        faire il ils je la le les leur lui ma mais même moi mon ne non nous on ont ou oui par pas
        plus pour que qui raison sa sans se si son sont suis sur ta toi ton tort tout très tu un
        une vous
        """,
    "es": """
        a al algo así bien bueno claro como con creo cuando dan de del dice el ella en eres es eso
        esta este esto hay la las le lo los mal más me mi muy nada ni no nos para pero por porque
        que razón se ser si sin solo son su también te tiene tienes todo tu un una vale van ya yo
        """,
    "pt": """
        a acho ao as até bem com como da das de do dos ela ele em essa esse está eu foi isso já
        mais mas meu muito na não nem no nos os ou para pela pelo por pra que razão se sem ser seu
        sim só sua também tem um uma você
        """,
    "it": """
        a al alla anche che chi ci come con cosa da dal del della di è gli ha hai ho il in io la le
        lo ma mi molto nel non per perché più questo ragione sarà se sei si sono su ti tu tutto un
        una
        """,
    "ro": "acest ai are asta că care cu dar de din dreptate este eu fi în la lui mai nu pe sunt și",
    "pl": """
        ale ani bardzo bo być co czy dla do go ja jak jego jest jestem już ma masz mi mnie na nie
        od po przez racji rację się są ta tak tego ten też to tu ty tylko w z za zgadzam że
        """,
    "cs": """
        ale ani až by byl co do já jak jako je jen jsem jsi jsou když má máš na ne nebo není od po
        pravdu pro proto protože s se si souhlasím tak také ten to tom tomu ty už v za že
        """,
    "hr": "ako ali bi da ili ja je jer kao koji na ne nije od pa sa sam samo se si što su ti to za",
    "lt": "ar aš bet buvo ir jau jis kad kaip labai ne nes su tai taip tik tu yra",
    "fi": """
        aina ei eikä en et että hän ihan ja jo jos kanssa koska kuin kun kyllä mielestä mikä minä
        mitä mutta mä myös niin nyt oikeassa ole olen olet oli on ovat samaa se sen sinä sitä sä
        tai tämä vaan vain voi väärässä
        """,
    "hu": """
        a akkor az azt csak de egy egyetértek én és ez ezt ha hogy igaza igen is kell már meg még
        mert mi mint nagyon nem nincs sem szerint szerintem te vagy van volt
        """,
    "tr": """
        ama bana ben bence bile bir biz bu çok çünkü da daha de değil diye en evet gibi haklı hayır
        her için ile kadar ki mi ne sana sen şey var ve ya yani yok
        """,
    "id": """
        ada adalah akan aku atau bisa dan dari dengan di dia harus ini itu juga kamu karena ke kita
        pada saja saya sudah tapi tidak untuk yang
        """,
    "vi": "anh bạn các cho có của đã đúng được em không là mà một này người nhưng nói thì tôi và",
}
FUNCTION_WORDS = {language: folded_set(words) for language, words in _FUNCTION_WORDS.items()}

# Their script already tells them from the languages above.
OTHER_FUNCTION_WORDS = folded_set(
    """
    а але без бы был в вам вас ваш ваша ваше ваши весь во вот все вы да дан дана дано даны даже для
    до его ее если еще же за и из или их к как коли кто ли мало меня мне мы на над нам нас наш наша
    не нет ни но ну о он она они от по под при про с сам сама так там те тем то того тоже том тому
    тут ты у уже что що це это я
    από για δεν είναι η θα και με μη να ναι ο όχι που σε τα την της τι το τον του
    أن إلى أنا أنت على عن في كان كل لا لم ما مع من هذا هل هو هي يا
    אבל אז אין אל אם אני את אתה גם הוא היא זה יש כי כל כן לא לי מה על עם של שלי
    """
)

PARTICLES = folded_set(
    """
    abd abu af al ap av ben bin bint binti da dal das de dei del della den der des di do dos du el
    ibn la las le lo los mac mc te ten ter van vom von zu zur
    أبو آل أم ابن بن بنت عبد בן בר בת
    """
)
TITLES = folded_set(
    """
    aunt auntie aunty bay bey capt coach dame doc doctor don dona dott dr dra fr frau herr hr ii iii
    ing iv jr lady madam madame md miss mlle mme monsieur mr mrs ms mx oom pak pan pani phd prof
    professor rev señor señora sig sir sr sra tante tia tio uncle zia zio дядя тётя
    """
)
