"""Words that hint at what a message does. They help the search, which also works without them.

An underscore joins the words of a phrase. Case, accents and apostrophes do not matter. All
languages apply at once, since chats mix them, so a word that is common with another meaning in
one of them is left out.
"""

# Contradicting or accusing someone.
DISPUTE = """
wrong nonsense rubbish ridiculous absurd disagree unfair bullshit bs liar lie lying excuse excuses
hypocrite selfish irrelevant false untrue argument argue arguing evidence proof prove proves claim
logic anecdote strawman stupid overrated not_true not_the_point my_point your_point the_point
you_always you_never you_said you_did you_didnt you_dont you_cant you_keep i_never never_said
didnt_say your_fault my_fault so_what says_who no_it no_its no_you no_i no_they no_thats yes_it
yes_you thats_not doesnt_mean not_fair not_even not_what oh_please how_is by_that since_when
it_isnt it_is_not did_not pointless exaggeration exaggerating blame blaming admit rude lazy
dramatic insane myth misleading biased nope_its wasnt_me you_were you_cannot you_wont you_havent
you_promised you_forgot you_left i_said i_told be_serious come_off shut_up grow_up
cant_believe_you supposed_to meant_to my_business could_have should_have
how_dare as_if yeah_right the_same_as the_same_thing the_problem is_not are_not its_not does_not
every_single stop_being changing_the listen_to_yourself
mentira tonteria tonterias equivocas equivocado equivocada ridiculo absurdo injusto culpa excusa
argumento no_es_verdad no_es_cierto que_va tu_siempre tu_nunca dijiste nada_que_ver eso_no
yo_no no_fui siempre_igual no_es exagerado exagerada excusas falso
errado errada besteira bobagem discordo nada_a_ver voce_sempre voce_nunca voce_disse nao_e_verdade
eu_nao nao_e desculpas exagero
faux nimporte_quoi ridicule absurde injuste faute preuve prouve pas_vrai pas_daccord pas_du_tout
tas_dit rien_a_voir as_tort cest_pas nest_pas pas_moi mais_non mais_si jai_jamais exageres menteur
quatsch unsinn blodsinn falsch lacherlich schuld ausrede beweis stimmt_nicht eben_nicht gar_nicht
ausreden nein_du ich_nicht doch_nicht ist_nicht hast_gesagt ubertreibst gelogen
sbagli sbagliato assurdo ridicolo sciocchezze colpa non_e_vero centra hai_detto
onzin klopt_niet niet_waar belachelijk bzdura bzdury nieprawda wina sacma yanlis yalan alakasi
salah omong_kosong bohong galat
бред чушь ерунда неправда неправ врешь виноват виновата докажи аргумент при_чем не_согласен
не_согласна не_прав не_права ты_всегда ты_никогда я_не это_не ты_же сам_же сама_же
вранье глупости хватит_уже нечестно дурниці нісенітниця
λάθος βλακείες خطأ غلط هراء غير_صحيح שטויות טועה गलत बकवास झूठ
胡说 胡說 不对 不對 错了 錯了 不同意 凭什么 憑什麼 根本 明明 借口 藉口 证据 證據 道理 你总是 你總是
違う 間違 おかしい 言い訳 証拠 反対 틀렸 아니야 아니거든 말도 핑계 증거 ผิด ไม่จริง
"""

# Giving reasons, denying, contrasting and generalising.
REASONING = """
but because cos cuz though although however therefore unless instead otherwise whereas should
shouldnt would wouldnt not never nobody nothing isnt arent doesnt dont didnt wasnt cannot wont why
than if actually literally always means reason fact most only every whole still either no nope
more less better worse worst same different even exactly anyway enough mostly least hardly far
simply obviously clearly neither nor none without despite yet except whether assume assumes depends
havent hasnt werent couldnt cant study studies research data percent average cost costs risk
pero porque aunque sino nunca nadie siempre deberia deberian entonces por_que tampoco ni
nada peor menos mayoria precisamente incluso
mas nao ninguem sempre deveria porem entao nem
mais parce pas jamais toujours pourquoi donc devrait
pourtant rien sauf alors moins pire meme aucun justement
aber weil nicht nie niemand immer warum sollte sollten doch sondern trotzdem kein keine wenn nein
nichts weniger schlechter kaum meisten sogar deshalb obwohl
ma perche non mai nessuno dovrebbe invece quindi
maar omdat niet nooit geen waarom altijd inte eftersom aldrig varfor ikke fordi mutta koska
ale bo dlaczego nigdy zawsze przeciez protoze ama cunku degil neden asla hayir
tapi tetapi karena tidak bukan seharusnya kenapa justru nhung khong lekin kyunki nahi
но потому не нет никогда никто всегда почему зачем если должен должны ведь зато але бо ні чому
тогда хотя даже только ничего хуже меньше вообще именно опять
αλλά γιατί δεν όχι لكن لأن ليس لا لماذا يجب אבל כי לא למה लेकिन क्योंकि नहीं क्यों चाहिए
但 可是 因为 因為 所以 不是 不能 不该 不該 应该 應該 为什么 為什麼 如果 难道 難道 没有 沒有
でも だから けど べき ない なぜ なんで 하지만 근데 그런데 때문 왜 않 แต่ เพราะ ไม่ ทำไม
"""

# Making plans, greeting, thanking and being glad.
SMALL_TALK = """
hi hey hello morning thanks thx cheers congrats congratulations birthday lovely amazing awesome cute
great perfect brilliant beautiful glad sweet yay wow aw aww xx xxx love hope anyone btw tonight
tomorrow tmrw weekend monday tuesday wednesday thursday friday saturday sunday dinner lunch booked
bring bringing meet grab lets shall ill omw see_you sounds_good thank_you can_you could_you can_i
pick_up pick_you what_time my_way how_was how_are no_worries no_problem cant_wait good_luck
works_for im_in let_me_know do_you_want nice fun happy excited exciting gorgeous delicious yum
relief proud wonderful fantastic ooh oh_no oh_thats please pls mate babe hun welcome enjoy miss_you
fingers_crossed well_done so_good good_idea looking_forward should_we we_could we_can i_can
ive_got does_everyone who_wants how_did hows did_you_see have_you do_you_need send sent book
tickets ticket station airport lift o_clock oclock breakfast brunch drinks party next_week
this_week this_evening afternoon later today the_way
hola gracias manana finde sabado domingo viernes cena genial perfecto quedamos llevo besos feliz
nos_vemos buenos_dias que_tal reservo me_apunto porfa luego puedo os_paso me_encargo guay cumple
que_bien precioso preciosa
oi ola obrigado obrigada amanha sexta jantar beleza combinado parabens bom_dia levo otimo
salut coucou merci demain samedi dimanche vendredi ce_soir bisous parfait super bonjour japporte
je_peux ca_va on_se_retrouve stp rdv anniversaire trop_bien je_moccupe
hallo danke morgen samstag sonntag freitag wochenende uhr perfekt bringe treffen heute_abend
gerne gern prima klasse toll freue ich_kann soll_ich wie_war wie_gehts bis_dann bis_gleich
ciao grazie domani stasera sabato domenica perfetto auguri buongiorno ci_vediamo
bedankt vanavond zaterdag gezellig tack imorgon kiitos huomenna czesc dzieki jutro sobote
merhaba selam tesekkurler yarin gunaydin cumartesi makasih terima_kasih besok sabtu
привет спасибо завтра субботу воскресенье пятницу выходные отлично встретимся возьму ужин дякую
давайте могу договорились сегодня вечером класс здорово ура пожалуйста как_дела поздравляю
ευχαριστώ αύριο καλημέρα شكرا غدا بكرة مرحبا صباح תודה מחר धन्यवाद शुक्रिया नमस्ते
谢谢 謝謝 明天 周末 週末 周六 今晚 早安 晚安 几点 幾點 吃饭
吃飯 快乐 快樂 太好了 好啊 好的 一起 我来 我來 下午 怎么样 怎麼樣
ありがと 明日 週末 土曜 おはよ おやすみ 楽しみ 了解 고마워 내일 주말 토요일 안녕 ขอบคุณ พรุ่งนี้
"""

# Speaking to someone. Outside a question, that is often a reproach.
ADDRESS = """
you your youre youve yours u ur tu te ti voce toi tas du dich dir dein deine jij je_bent sen kamu
ты тебя тебе твой твоя ти أنت انت אתה तुम 你 あなた お前 너 네가
"""

# Telling one's own news or someone else's, where "but" and "because" contradict nobody.
NARRATION = """
i im ive ill id my we weve our ours us he hes she shes his her him
yo mi mis estoy tengo hemos estamos nuestro eu meu minha estou je jai mon nous
ich mein meine wir unser unsere io mio abbiamo ik mijn aku saya я мы мой моя наш меня нас 我 私
"""

# As a message's first word: taking up what was just said, to turn it round.
REJOINDER = """
but no not so then or and because only except which that thats those if unless nobody since yet
pero pues entonces porque eso mas entao mais alors donc sauf non aber doch dann nein dass ma allora
maar nee ale ama tapi но а нет тогда это зато ну
لكن אבל लेकिन 但 可 那 不 所以 でも だから いや 근데
"""

# As a message's first word: going along with what was just said.
ASSENT = """
yes yeah yep yup same ha oh ah ooh honestly just apparently definitely si sim oui ja да ага 好 嗯
"""

# Watching from the side.
CHEERING = """
lol lmao lmfao rofl omg popcorn oof yikes burn ouch mdr ptdr xd here_we_go you_two you_guys
get_a_room this_is_gold fight_fight grabs netflix palomitas pipoca
here_for_the getting_spicy getting_good is_winning tell_him tell_her well_said nice_one mic_drop
попкорн лол ору 吃瓜 哈哈 笑死 ㅋㅋ
"""

# Giving in, or agreeing to stop.
CLOSING = """
fine fair concede conceded granted touche whatever truce sorry convinced you_win youre_right
deal agreed alright you_are_right ur_right good_point
point_taken to_disagree to_differ i_give my_bad was_wrong
have_a_point got_me drop_it leave_it stand_corrected give_you_that i_admit
tienes_razon tu_ganas me_rindo lo_siento tem_razao tens_razao as_raison tas_raison tas_gagne javoue
hast_recht hast_ja_recht meinetwegen na_gut hai_ragione hai_vinto hebt_gelijk masz_racje haklisin
na_schon igazad_van olet_oikeassa har_ratt допустим 行吧 听你的 聽你的
kamu_benar ты_прав ты_права ладно убедил убедила сдаюсь согласен согласна маєш_рацію δίκιο
معك_حق צודק צודקת सही 你说得对 你說得對 好吧 你赢 你贏 算了 確かに わかった 負け 인정 네_말이
"""

# Frequent enough to say nothing about the subject, even where a chat is too short to show that.
FILLER = """
that this with have what when they them their there then from your youre just like about been were
will some more much very really thats here does also even into over well yeah okay know think going
want need make said good time thing things people right sure back which those these could being
para como esta esto este pues todo tiene hace cuando voce isso pour dans avec cest plus tout fait
dass eine einen auch noch schon sind dann haben habe oder sono come anche questo yang untuk dengan
тебя меня только когда если тоже очень просто
"""
