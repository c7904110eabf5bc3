"""Common English words. Any of them can be a surname, half of a handle or the start of a name."""

from bot.transcript.anonymise.spelling import folded_set

COMMON_WORDS = folded_set(
    """
    able above abuse accept access act action add adult advice age ago aid aim air allow almost
    alone along amount anger angry animal apart appeal area argue arm arms army attack author avoid
    aware away back bag bake balance ban bare barn base basic basis battle beard beat bed beer begin
    belief believe belt bench bend benefit bet better bible bit bite blame blank blind block blood
    blow blunt board body bold bone border bore born bottle bottom bound box brave bread break brief
    bring broad broke budget build burden burn bus busy buy cable cake call calm cap capital carbon
    card care career carry cars cart cast catch cause cent centre chain challenge change chaos
    charge cheap check cheese chicken choice choose circle cite civil claim clean clear clerk clever
    climate clock close cloud coal coast coat code coin cold colour comfort common constant control
    copy core corn corner cost costs count counter country couple course cousins cover cow craft
    cream credit crew crime crisis crop crowd crown cry culture cup cure current cut cycle daily
    damage danger dare data date days deal death debt deep degree demand deny design desire die diet
    direct dirt dish divine dollar double doubt down draft dragon draw dream dress drink drive drop
    drug dry duck due dust eager eagle ear earn earth ease easy eat edge effect egg eight elder else
    empty end enemy engine enough equal era error essay event evidence exam example expert eye face
    factor fail false fame fancy far fare farm fault favor fear fee feed feel fellow few fight
    figure file fill film finance find fine finger firm fit five fix flag flat flesh flight floor
    flow fly focus folk fool foot force form fortune forward found four frame fraud fresh friends
    frog front fruit fuel full fund future gain gamble gap gas gate gender general gentle get ghost
    giant gift give glad global goal goat goes going gone goods goose grade grain grand grass grave
    gross ground grow growth guard guess guide guilt gun habit half hammer hand hands hang harm hat
    hate heal hear heard heart heat heavy hell help herd hide hire hit hold hole holiday holy honest
    horse hour hours huge humble hurt ideal idle ill image impact income inch interest iron island
    issue item jobs join joke jump jury keen keep keys kick kind kiss knife labor labour lack lady
    land late later laugh laws lay lead leaf lean learn least leave legal lemon lend less lesson
    letter level liberal lie lies lift limit line lines lion list live lively living load loan lose
    loss lost lot loud lower luck lunch machine magic mail make many map margin marriage marry mass
    matter meal mean means measure meat meet men menu merchant merit mess metal method middle might
    mile milk mine minor minute miss mix mode model modern monk monkey month mood moral mount
    mountain mouse mouth move movie mud name narrow natural nature near neck need net nine noise
    noon normal nose novel nuclear oak odd offer often oil open option orange order outlaw own pace
    pack paid pain paint pair panda paper parent parents part pass past path patient pay pen per
    perfect period pet pick picture piece pig pile pilot place plain plan plane planet plant plastic
    plate play plenty plot plus pocket policy poll poor popular port position potato pound pray
    press pretty pride prime print prior prison prize problem profit proof proper prosper proud
    prove pull pure purple push put quick quite rabbit race radio rail raise range rank rare rat
    rate rather raw reach reader ready record reform regard religion rent report rest result return
    ride ring rise risk road role roll roof root rough round route row royal rule rules run rural
    safe safety sail sale salt sample save say scale scene score screen sea search season seat
    secret seed seek seem self sell send senior sense serve service set settle seven sex shadow
    shall shame shape share sheep shell shift shine ship shoe shoot shot show shy sick sign silence
    silk silly simple sin sing single sit site six size skill skin sleep sleepy slow smell smile
    smoke snake social society soft soil sold soldier solid soon sort soul sound soup source south
    spare speak special speech speed spend spirit split spot square stack staff stage stake stand
    standard start stay steal step stick stock stop store straight strange stream stress strike
    study stuff style subject success sugar suit supply swan table take tale talk tall target task
    taste teach tell ten tender term terms text theory thick thin thought threat tide tie till times
    tired title toll tone tool total touch tough tour tower town track trade traffic train travel
    treat tree trend trial trick trip trouble truck trust try turn turtle twice type ugly union unit
    urban use used valid valley value van view village vital vote wage wages wake walk want warm
    waste watch wave ways weak wealth wear weather web week weight welcome welfare wet whale wheel
    whole wide wind window wine wing winner wish women wonder word words worker workers works worse
    worst write writer yard year years yellow youth zero zone
    """
)
