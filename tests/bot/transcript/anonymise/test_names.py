"""Names that go and words that stay. The participants are invented."""

import unicodedata
from typing import Literal

import pytest

from tests.bot.transcript.anonymise.invented import hide, table

Form = Literal["NFC", "NFD"]

SPELLINGS = """
    Ottoline Varga | Ottoline Varga said so | <1> said so
    Ottoline Varga | Ask Varga, or Mr Varga. | Ask <1>, or Mr <1>.
    Ottoline Varga | That is O. Varga's plan | That is <1>'s plan
    Ottoline Varga | OTTOLINE! ottoline? _Ottoline_ | <1>! <1>? _<1>_
    Ottoline Varga | ottolines point stands | <1>s point stands
    Ottoline Varga | #OttolineVarga | #<1>
    Ottoline Varga | I Think Ottoline Loses Here | I Think <1> Loses Here
    Varga, Ottoline | Ottoline Varga and Otto | <1> and <1>
    Siobhán O'Brannock-Hale | Ms O'Brannock, obrannock | Ms <1>, <1>
    xX_mossy_lantern_Xx | mossylantern is right | <1> is right
    राहुल शर्मा | rahul bhai, Sharma | <1> bhai, <1>
    Ana | Anaaa no, annnaaa | <1> no, <1>
    Ana | Ana’s idea | <1>’s idea
    Ana | I told Ana Leeds won | I told <1> Leeds won
    Ana | See Ana Monday | See <1> Monday
    Ana | Ana I disagree | <1> I disagree
    Anne-Laure Vétillard | Anne-Laure, Laure, anne laure, Vetillard | <1>, <1>, <1>, <1>
    Siobhán O'Brannock | O'Brannock, OBrannock and siobhan | <1>, <1> and <1>
    Pieter van der Molen | Pieter van der Molen has a van | <1> has a van
    Pieter van der Molen | van der Molen agrees | van der <1> agrees
    Jörg Üffing | Jorg, Joerg, JÖRG, Ueffing | <1>, <1>, <1>, <1>
    Joerg | Nein, Jörg | Nein, <1>
    Łukasz Saßnitz | lukasz sassnitz | <1>
    Işıl | Isil and IŞIL | <1> and <1>
    𝓐𝓷𝓪 ✨ | no ana | no <1>
    ᴍᴀʀᴛᴀ | Marta is late | <1> is late
    Ⓜⓐⓡⓣⓐ | Marta is late | <1> is late
    M A R T A | Marta is late | <1> is late
    Marta | Ｍａｒｔａ is late | <1> is late
    Tuulikki Häyrinen 🌻 | Tuulikki 🌻 | <1> 🌻
    Dave Work | Dave, work is work | <1>, work is work
    Dave Work | Dave Work said it | <1> said it
    Tom (gym) | Tom (gym) left the gym, tom did | <1> left the gym, <1> did
    Tom (Leeds) | Tom lives in Leeds | <1> lives in Leeds
    Dr. X | Dr. X saw an X-ray by Dr. Who | <1> saw an X-ray by Dr. Who
    Speaker 2 | Speaker 2 is a good speaker | <1> is a good speaker
    A | A cat? Sorry A, no. | A cat? Sorry <1>, no.
    Mum | Mum, my mum said so | <1>, my mum said so
    mossy_lantern | mossy_lantern lit a lantern | <1> lit a lantern
    mossy_lantern | come on mossy, a mossy stone | come on <1>, a mossy stone
    dave1987 | dave1987 aka dave, born 1987 | <1> aka <1>, born 1987
    tinkettle#4242 | tinkettle#4242 or tinkettle | <1> or <1>
    Nadira Fenwick | see nadirafenwick.org | see <1>.org
    Nadira Fenwick | example.org/nadira-fenwick/cv and nfenwick | example.org/<1>/cv and <1>
"""
NICKNAMES = """
    Theodora Quillan | The point, Theo, is Theo's. | The point, <1>, is <1>'s.
    Benedict | Ben has it and i told ben so | <1> has it and i told <1> so
    William | Bill is wrong about the bill | <1> is wrong about the bill
    William | I asked Billy | I asked <1>
    Bill | I agree with William | I agree with <1>
    Will | Willy, come on | <1>, come on
    Ben | Benny has a point | <1> has a point
    Margaret | peggy never reads | <1> never reads
    Ottoline | Sorry Otti, no | Sorry <1>, no
    Priyanka | I side with Pri here | I side with <1> here
    Francisco | Paco no tiene razón | <1> no tiene razón
    Александр | Саш, спроси у Саши | <1>, спроси у <1>
    Дмитрий | я с димой согласен | я с <1> согласен
    Dmitry | Дима, Дмитрий, Dima | <1>, <1>, <1>
    Ярослава | Yaroslava is right | <1> is right
    Katarzyna | Nie zgadzam się z Kasią | Nie zgadzam się z <1>
"""
AMBIGUOUS = """
    Will Ferrante | Oh Will, I will. | Oh <1>, I will.
    Will Ferrante | come on will, thats wrong | come on <1>, thats wrong
    Will Ferrante | will thats wrong | <1> thats wrong
    Will Ferrante | Will you're wrong | <1> you're wrong
    Will Ferrante | youre wrong will | youre wrong <1>
    Will Ferrante | i agree with will on this | i agree with <1> on this
    Will Ferrante | what will said | what <1> said
    Will Ferrante | i think will is wrong | i think <1> is wrong
    Will Ferrante | will's definition fails | <1>'s definition fails
    Will Ferrante | Will will lose | <1> will lose
    Will Ferrante | Ferrante will lose | <1> will lose
    Will Ferrante | ask will ferrante | ask <1>
    Will Ferrante | WILL, STOP | <1>, STOP
    Will Ferrante | Will and I disagree | <1> and I disagree
    Grace | Grace nailed it with grace | <1> nailed it with grace
    Grace | thanks grace | thanks <1>
    Mark | mark has a point | <1> has a point
    Mark | So Mark's fix misses the mark | So <1>'s fix misses the mark
    May | That may be so, May, but in May? | That may be so, <1>, but in May?
    Will | does will know that | does <1> know that
    Will | Will just said no | <1> just said no
    Will | Will cited Hume. Will dodges the point. | <1> cited Hume. <1> dodges the point.
    Will | Will never listens, even will knows it | <1> never listens, even <1> knows it
    Will | Will and Oskar are wrong | <1> and Oskar are wrong
    Rose | Rose, Oskar and Ida are wrong | <1>, Oskar and Ida are wrong
    Mark | mark keeps dodging, my problem with mark | <1> keeps dodging, my problem with <1>
    Harry | i think harry has it backwards | i think <1> has it backwards
    Can Yılmaz | Can I ask Can? Can is right | Can I ask <1>? <1> is right
    Can Yılmaz | Can haklı, Can'ın fikri | <1> haklı, <1>'ın fikri
    Minh Le | Ask Mr Le | Ask Mr <1>
    Pierre | pierre a tort, c'est une pierre | <1> a tort, c'est une pierre
    Rosa | tienes razón rosa | tienes razón <1>
    Ana | Come on Ana Marx never said that | Come on <1> Marx never said that
    Ana Silva | Ana Maria Silva is here | <1> is here
    Ruslan | Ruslan Nuclear is safe | <1> Nuclear is safe
    María | dile a maria | dile a <1>
    Mark Brown | it was mark brown all along | it was <1> all along
    Rose | Prices rose, Rose. | Prices rose, <1>.
    Thomas | Listen, Thomas, Thomas Aquinas agrees | Listen, <1>, Thomas Aquinas agrees
    Rosa | Rosa no tiene una rosa | <1> no tiene una rosa
    Вера | Вера, вера тут ни при чём | <1>, вера тут ни при чём
    Jörg | Das ist so, weil Jörg Angst hat | Das ist so, weil <1> Angst hat
    Ben | Ik ben het niet eens met Ben | Ik ben het niet eens met <1>
"""
INFLECTED = """
    Тимофей Лаптин | Тимофею, с Тимофеем Лаптиным | <1>, с <1>
    Ярослава Кедрова | у Ярославы Кедровой | у <1>
    Александр | у Александра Ивановича, это Сашин план | у <1>, это <1> план
    Лев | скажи Льву | скажи <1>
    Павел | скажи Павлу | скажи <1>
    Игорь | с Игорем | с <1>
    Ольга | Ользі це не подобається | <1> це не подобається
    Marek | To nie jest wina Marka | To nie jest wina <1>
    Agnieszka | Powiedz to Agnieszce | Powiedz to <1>
    Petr Novák | Petře, to není pravda | <1>, to není pravda
    Γιώργος | Γιώργο, η ιδέα του Γιώργου | <1>, η ιδέα του <1>
    Tuulikki Häyrinen | Tuulikin mielestä | <1> mielestä
    Väinö | Kerro se Väinölle | Kerro se <1>lle
    Gábor | Gábornak nincs igaza, Gáborral | <1>nak nincs igaza, <1>
    Ayşe | Ayşe'nin fikri ve ayşeye bir soru | <1>'nin fikri ve <1>ye bir soru
    Jörg | Jörgs Argument | <1>s Argument
    مروان الخياط | قلت لمروان لا | قلت ل<1> لا
    ليلى | يا ليلى، وليلى | يا <1>، و<1>
    أحمد | احمد على حق | <1> على حق
    أمل | يا أمل لا يوجد أمل هنا | يا <1> لا يوجد أمل هنا
    יונתן | אמרתי ליונתן | אמרתי ל<1>
    राहुल | राहुल ने कहा | <1> ने कहा
"""
UNSPACED = """
    林婉婷 | 我覺得林婉婷說得對，婉婷呢 | 我覺得<1>說得對，<1>呢
    林婉婷 | 林老師在森林裡，小林不在 | <1>老師在森林裡，<1>不在
    王文明 | 文明，你不懂古代文明 | <1>，你不懂古代文明
    山田太郎 | 山田さんと太郎くん | <1>さんと<1>くん
    佐藤 さくら | 佐藤さくらとサクラちゃん | <1>と<1>ちゃん
    田中翔 | 田中は翔くんです | <1>は<1>くんです
    张小明 | 小明主张小心 | <1>主张小心
    アン | アンのアンケート | <1>のアンケート
    김민수 | 민수야, 김민수는 민수씨가 | <1>야, <1>는 <1>씨가
    박하늘 | 하늘아 하늘이 맑다 | <1>아 하늘이 맑다
    สมชาย ใจงาม | ผมว่าสมชายพูดถูก | ผมว่า<1>พูดถูก
    Marta | 我觉得Marta说得对 | 我觉得<1>说得对
"""
KEPT = """
    Will | Will you come? I will. Free will is real, and it will, I think, stay.
    Will | Will people pay? Against my will. WILL YOU STOP
    Will | Do We Have Free Will
    Will | The people I asked will not come. Will that do?
    Will | Will do. Will just go. If you will, some will. Will AI replace us? Against his will.
    Will | Will prices fall? Will educated people go? Will just pass. Will never need it.
    Will | Will this a day later help? Will and reason are two faculties.
    Will | The minister will resign. I asked the president. Will he?
    May | The Governor may not have heard.
    Ben | Big Ben is a bell.
    Leslie Means | It means less to our parents.
    Per Lund | Output per head is up.
    Christian | As a Christian I think that is not very Christian.
    He Xiaoming | He is wrong. He's late.
    محمد عبد الله | والله قال النبي محمد
    Rose | car tax rose
    Мария | Машины стоят, дело в машине.
    free_will | We have free will.
    may1990 | It opened in May 1990.
    mark3 | Read Mark 3:16.
    Carol | It carries weight.
    Mark | Mark my words, Denmark misses the mark. Read Mark 3:16.
    John | John 3:16, John Stuart Mill, John F. Kennedy and john locke
    Peter | It is in 2 Peter 3, and in Peter chapter 2.
    May | May I? It may be. On 5 May, May 2020, from April to May.
    Grace | Grace periods show love, grace, and mercy.
    Hope | Hope you're well. No hope. We need faith, hope, charity.
    Rose | Rose gardens rose in price. A rose is a rose.
    Bill | The Bill of Rights, the bill says, Bill Gates
    Don | I don't know. Don't ask.
    Theodora | The theory of the theorem. Then?
    Suresh | Sure, that is so.
    Frances | I like France.
    Christopher | They follow Christ.
    Carla | The car is red. Car ownership fell. I care.
    Daniel | I think that Daniela has a point.
    Thomas | St Thomas, Thomas Aquinas, thomas aquinas, wikipedia.org/wiki/Thomas_Aquinas
    Jane Smith | Adam Smith and Jane Jacobs met a smith.
    Paul | Jean-Paul Sartre and Pope Paul VI
    Henry | Henry VIII had six wives.
    Georgia | It is legal in Georgia.
    Nina White | The White House is white. White paint is cheap.
    Ana de la Cruz | Es de la casa y la cruz.
    Omar al Rashid | Smith et al found it.
    Dan | Saya dan kamu tidak setuju. Dan itu salah.
    A | A plan: plan A, B or C. Vitamin A is a vitamin.
    Host | Host cities lose money, and the host pays.
    Interviewer | An interviewer may be biased.
    Dave Work | Work is work, and I work.
    Tom's Mum | Tom has a mum.
    The Real Deal | The deal is real.
    Quiet Heron | I saw the heron, and heron numbers are up.
    Ana | Speaker 2: I concede. Banana analysis.
    Маша | Это машина.
    Тома | Дело в том, что тому виной ты.
    علي | الكتاب على الطاولة
    김민수 | 민수기 3장
    🌻 | I like 🌻
"""


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [row for rows in (SPELLINGS, NICKNAMES, AMBIGUOUS, INFLECTED, UNSPACED) for row in table(rows)],
)
def test_a_name_goes(name: str, text: str, expected: str) -> None:
    assert hide(name, text) == expected


@pytest.mark.parametrize(("name", "text"), table(KEPT))
def test_other_words_stay(name: str, text: str) -> None:
    assert hide(name, text) == text


def test_a_writers_own_surname_goes_in_lower_case() -> None:
    assert hide("Ana", "signed, zabrisky of leeds") == "signed, <2> of leeds"


@pytest.mark.parametrize("name", ["Inés", "Йосип", "김민수", "ゆうご"])
@pytest.mark.parametrize(("saved", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_composed_and_decomposed_letters_match(name: str, saved: Form, typed: Form) -> None:
    text = unicodedata.normalize(typed, f"{name}, é")
    assert hide(unicodedata.normalize(saved, name), text) == unicodedata.normalize(typed, "<1>, é")
