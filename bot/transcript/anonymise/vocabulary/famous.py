"""People and phrases that arguments cite, for when capitals cannot show where a name ends."""

from bot.transcript.anonymise.spelling import folded_phrases, folded_set

FAMOUS_PEOPLE = folded_phrases(
    """
    abraham lincoln, adam smith, alan turing, albert camus, albert einstein, alexander hamilton,
    angela merkel, anne frank, ayn rand, barack obama, ben franklin, ben shapiro, benjamin franklin,
    bernie sanders, bertrand russell, bill clinton, bill gates, bob dylan, bob marley,
    boris johnson, carl jung, carl sagan, charles darwin, charles dickens, christopher hitchens,
    daniel dennett, daniel kahneman, david attenborough, david hume, donald trump, edmund burke,
    elon musk, emmanuel macron, friedrich hayek, friedrich nietzsche, george bush, george orwell,
    george washington, greta thunberg, hannah arendt, harry potter, henry ford, hillary clinton,
    immanuel kant, isaac newton, james bond, james madison, jane austen, jane jacobs, jeff bezos,
    jeremy bentham, joe biden, joe rogan, john locke, john maynard keynes, john rawls,
    john stuart mill, jordan peterson, judith butler, julius caesar, karl marx, karl popper,
    leo tolstoy, lionel messi, marcus aurelius, margaret thatcher, marie curie, mark twain,
    mark zuckerberg, martin luther, martin luther king, max planck, max weber, michael jackson,
    michael jordan, milton friedman, nelson mandela, noam chomsky, oscar wilde, paul krugman,
    peter singer, richard dawkins, richard feynman, robert nozick, robin hood, ronald reagan,
    rosa parks, rosa luxemburg, sam harris, sigmund freud, stephen hawking, steve jobs,
    steven pinker, taylor swift, thomas aquinas, thomas edison, thomas hobbes, thomas jefferson,
    thomas mann, thomas more, thomas paine, thomas piketty, thomas sowell, tony blair, victor hugo,
    virginia woolf, vladimir putin, warren buffett, will smith, william james, william shakespeare,
    winston churchill, лев толстой, карл маркс, александр пушкин, владимир путин, адам смит
    """
)
FAMOUS_SURNAMES = frozenset(person[-1] for person in FAMOUS_PEOPLE) | folded_set(
    "aristotle buddha confucius descartes erasmus gandhi hegel hitler plato socrates stalin"
)
SET_PHRASES = FAMOUS_PEOPLE | folded_phrases(
    """
    alexander the great, catherine the great, peter the great, ivan the terrible, joan of arc,
    john the baptist, paul the apostle, william of ockham, william the conqueror, francis of assisi,
    leonardo da vinci, simone de beauvoir, tomás de aquino, thomas d aquin, mother teresa,
    virgin mary, adam and eve, romeo and juliet, uncle sam, jim crow, john doe, jane doe,
    average joe, free will, good will, bill of rights, amazing grace, peter pan, new york, big ben
    """
)
# A name after one of these is a saint's, a ruler's or a place's.
PUBLIC_TITLES = folded_set(
    """
    apostle emperor fort hurricane king lake mount pope president prince princess prophet queen
    saint sainte san sankt santa santo são senator st апостол святой царь النبي الرسول سيدنا الملك
    """
)
BIBLE_BOOKS = folded_set(
    """
    amos daniel esther ezekiel ezra isaiah james jeremiah job joel john jonah joshua jude luke
    malachi mark matt matthew micah peter ruth samuel timothy titus
    jean johannes joão juan luc luca lucas lukas marc marco marcos markus mateo mateus matteo
    matthäus matthieu pedro pierre иоанна луки марка матфея
    """
)
