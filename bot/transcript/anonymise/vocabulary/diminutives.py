"""Given names and their pet forms outside English, which the `nicknames` package covers."""

from bot.transcript.anonymise.spelling import fold

# Each family is a full name followed by its pet forms.
_FAMILIES = """
    alexander xander, christopher topher,
    александр саша саня шура сашка санёк, александра саша саня шура сашенька, алексей лёша алёша
    лёха, анастасия настя ася настюша, анатолий толя толик, андрей андрюша андрюха, анна аня анюта
    анечка анька, антон антоша тоха, артём тёма, борис боря, вадим вадик, валентина валя,
    валерий валера, валерия лера, василий вася, виктор витя, виктория вика, виталий виталик,
    владимир вова володя вовка, владислав влад владик, вячеслав слава славик, галина галя,
    геннадий гена, георгий гоша жора, григорий гриша, даниил даня данила, дарья даша, денис дэн,
    дмитрий дима митя димон димка, евгений женя жека, евгения женя, екатерина катя катюша катька,
    елена лена леночка, елизавета лиза, иван ваня ванька, илья илюша, ирина ира иришка,
    кирилл киря, константин костя, ксения ксюша, лариса лара, леонид лёня, любовь люба,
    людмила люда мила, максим макс, маргарита рита, мария маша маруся маня, михаил миша миха,
    надежда надя, наталья наташа ната, наталия наташа ната, николай коля, ольга оля оленька,
    павел паша, пётр петя, полина поля, роман рома, светлана света, семён сёма, сергей серёжа
    серёга, софия соня, софья соня, станислав стас, степан стёпа, тамара тома, татьяна таня,
    тимофей тима тимоша, фёдор федя, юлия юля, юрий юра, яков яша, ярослав ярик слава,
    ярослава яся слава, олександр сашко саша олесь, дмитро діма, володимир володя вова,
    катерина катя катруся, михайло мишко, микола коля, олена оленка лена, тетяна таня,
    agnieszka aga, aleksandra ola, aleksander olek, anna ania anka anička, barbara basia bára,
    jakub kuba, jan janek jaś honza, joanna asia, katarzyna kasia kaśka, krzysztof krzysiek, maciej
    maciek, magdalena magda, małgorzata gosia, piotr piotrek, stanisław staszek, tomasz tomek,
    wojciech wojtek, zofia zosia, josef pepa sepp, jiří jirka, kateřina katka, václav vašek,
    antonio toño toni, concepción concha, dolores lola, eduardo lalo edu, enrique quique kike,
    francisco paco pancho curro chico, guadalupe lupe lupita, guillermo memo, ignacio nacho,
    jesús chucho chuy, josé pepe zé, manuel manolo manu, rosario charo, giuseppe beppe peppe pino,
    giovanni gianni, luigi gigi, salvatore totò, johannes hannes hans, wolfgang wolfi,
    friedrich fritz, istván pisti pista, lászló laci, erzsébet erzsi, ferenc feri, józsef józsi,
    katalin kati, zoltán zoli, mehmet memo, mohammed mo muhammad mohamed, muhammad mo mohammed,
    γεώργιος γιώργος, ιωάννης γιάννης, κωνσταντίνος κώστας, δημήτριος δημήτρης μήτσος,
    νικόλαος νίκος, αικατερίνη κατερίνα, יוסף יוסי, אברהם אבי, דניאל דני, יצחק איציק
"""
FAMILIES = [family.split() for family in fold(_FAMILIES).split(",")]
