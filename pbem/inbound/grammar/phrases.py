"""The English and German that surrounds a move, as patterns over tidied, lower-case words."""

import re


def _any_word(alternatives: str) -> str:
    return rf"(?<![\w'])(?:{alternatives})(?![\w'])"


_SPOT = r"(?:start|s|\d+)"
# Narrower than the engine's notation, which would take a score or a date for a step.
STEP = re.compile(
    _any_word(
        rf"(?:(?:start|s) ?- ?\d+|\d{{3}} ?- ?(?:\d{{3}}|start|s))(?: ?x ?{_SPOT})?"
        r"|(?:t|touch|berühre|beruehre) ?\d"
    )
)
AND_THEN = _any_word("and|then|und|dann|danach") + "|[+&]"

# Nothing but a step looks like this, even with a slip of the finger.
ENTERING = re.compile(_any_word(r"(?:start|s) ?(?:-|to|nach|auf)? ?(?=[oil]?\d)[\doil]{3}\w*"))
# Fields with something between them, or a touch: a step, unless it is a house number.
WALKING = re.compile(
    _any_word(
        r"(?=[oil]?\d)([\doil]{3}) ?(?:-|>|x|to|nach|auf) ?(?=[oil]?\d)([\doil]{3})(?:x\w*)?"
        r"|(?:t|touch ?|berühre ?)\d"
    )
)
FIELD_LIKE = re.compile(r"(?<![\d:.])(?=[oil]?\d)[\doil]{3}(?![\d:]|[a-wyz]| ?[%€])")
# Beside the number of a field, these tell of a step.
GAME_WORD = re.compile(
    _any_word("then|dann|danach|beam|beame|beamen|touch|berühre|berühren|piece|figur|home|heim")
)
OTHER_REQUEST = re.compile(_any_word("pass|passe|keep|resign|aufgeben|option|vorschlag"))
# What is left of a step whose end was lost, or a step told in words.
LOOSE_END = re.compile(
    r"(?:(?:and|then|und|dann)\W+)*(?:[st]|(?:s|start) ?-.{0,4}|x ?s|t ?[ilo]|t\d+"
    r"|(?:touch|berühre|beam|beame)(?: (?:it|the|stone|den|ihn|\d+)\b.*)?)"
    r"|(?:and |und )?(?:then|dann)(?: \d+)?"
)

# Telephone numbers, dates and street addresses, whose digits can look like fields.
CONTACT = re.compile(
    r"\+ ?\d[\d ()/.-]{6}|(?<![\w-])0\d[\d ()/.-]{5}|\d{3}\W{1,2}\d{3}\W\d{4}|\d{4}-\d\d-\d\d"
    r"|(?:straße|strasse|str\.?|weg|allee|platz|gasse) \d"
    r"|^[tmfp] ?[:.] ?\(?\d|"
    + _any_word(
        "tel|telefon|phone|fax|mobile?|cell|handy|call|ext|durchwahl|office|büro|room|raum"
        "|zimmer|suite|street|road|avenue|drive|lane|score|pages|seiten"
    )
)

# No digits, or "thanks S-213" would be courtesy.
_NAME = r"[^\W\d]++(?:['-][^\W\d]++)?(?![\w-])"
_GREETING = (
    r"(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|hallo|moin|servus|liebe[rs]?|huhu"
    r"|guten (?:morgen|tag|abend)|thanks|danke)"
    rf"(?:(?: {_NAME}){{1,3}} ?[,:-]|(?: {_NAME})(?= s ?-| \d{{3}})|\b)"
)
_FAREWELL = (
    "(?:best |kind |warm )?regards|best(?: wishes)?|cheers|sincerely|yours|bye|[lv]g|mfg|tschüss"
    "|(?:viele |liebe |beste |schöne |herzliche |mit [a-z]+ )?gr(?:ü|ue|u)(?:ß|ss)(?:en?)?"
)
_THANKS = "(?:many )?thanks|thank you|thx|danke(?: schön)?|dankeschön|vielen dank"
_COURTESY = (
    f"{_FAREWELL}|{_THANKS}|please|bitte|sorry|good luck|have fun|your (?:turn|move)|see you"
    "|this time|for me|viel (?:glück|spaß)|du bist dran|bis (?:bald|morgen)|diesmal|leider"
)
_FILLER = (
    f"{_THANKS}|ok|okay|well|so|also|now|this time|jetzt|diesmal|mal|yes|ja|sure|alright|sorry"
    "|please|bitte"
)
_ANNOUNCEMENT = (
    r"(?:here is |here's |this is )?(?:my |the )?(?:move|answer|choice)(?: is)?"
    r"|(?:i|i'll|i will|i'd like to|i want to|i'm going to|let's)"
    r" (?:play|move|take|choose|pick|go with)|play|i'm playing|here goes"
    r"|i'll|i will|(?:hier ist |hier )?(?:mein |meine )?(?:zug|antwort|wahl)(?: ist| lautet)?"
    r"|ich (?:spiele|ziehe|(?:nehme|wähle)(?: die| den)?)|(?:spiele|ziehe|nehme) ich"
    r"|here you go|this one|link"
)
_OPENING = _any_word(f"{_ANNOUNCEMENT}|{_FILLER}")
# What may stand before a request without changing its meaning.
LEAD = re.compile(f"(?:{_GREETING})?(?:[ ,:-]*{_OPENING}){{0,5}}[ ,:]*")
COURTESY = re.compile(rf"[ ,-]*(?:{_COURTESY})(?![\w'])")
# Taken whole or not at all, since a search that may begin inside it takes quadratic time.
_GAP = "(?<![ ,-])[ ,-]++"
# What may follow a word or number that would mean something else inside a sentence.
POLITE_END = re.compile(
    rf"(?:{_GAP}(?:{_COURTESY})){{0,3}}"
    rf"(?:{_GAP}(?:{_FAREWELL}|{_THANKS}),?(?: {_NAME}){{1,2}})?$"
)
SIGN_OFF = re.compile(rf"(?:{_FAREWELL}|(?P<thanks>{_THANKS})),?(?: {_NAME}){{0,2}}")

_NEGATION = r"not|never|cannot|dont|\w+n't|nicht|nie|kein\w*"
HEDGE = re.compile(
    _any_word(
        f"{_NEGATION}|no|or|either|maybe|perhaps|possibly|probably|if|unless|instead|otherwise"
        "|except|would|could|should|might|i think|nein|oder|entweder|vielleicht|eventuell"
        "|falls|wenn|statt|anstatt|sonst|außer|wäre|würde|könnte|sollte?"
    )
)
# The end of a line that takes the certainty from the next one.
DOUBTFUL_OPENING = re.compile(
    _any_word(
        rf"(?:{_NEGATION})(?: (?:want|going) to)?(?: play| spielen)?(?: this| that)?"
        "|or|either|maybe|perhaps|instead of|(?:what|how) about|for example|if i play"
        "|(?:should|can|could|may) i (?:play|move)(?: this)?|played|moved"
        "|is this (?:legal|allowed|possible)"
        "|oder|entweder|vielleicht|statt|zum beispiel|wie wäre es mit"
    )
    + "[:,]?$"
)
# The start of a sentence that takes back what came before.
SECOND_THOUGHT = re.compile(
    r"(?:ps\W+)?(?:(?:oh|oops|sorry|hmm+|ach)\W+)?"
    r"(?:(?:or|oder|(?:wait|warte)(?! [a-z])|no\W+wait|nein\W+warte"
    r"|scratch that|never mind|correction|korrektur|is (?:that|this) (?:legal|allowed|possible)"
    r"|(?:ignore|cancel|forget) (?:that|this|it)|(?:don't|do not) (?:play|do)|on second thoughts?"
    r"|i meant|ich meinte|doch (?:nicht|lieber)|just kidding|make that"
    r"|(?:actually|no|nein|rather|lieber)\W+"
    r"(?:no|not|don't|nicht|doch|(?:i |i'll |ich )?passe?|\d))"
    r"(?![\w'])|(?:no|nein)$|(?:if|falls|wenn) .{0,60}(?:illegal|legal|allowed|erlaubt|nicht geht))"
)
# The next seven concern a move only where they stand right beside it.
QUESTION = re.compile(
    "(?:(?:is|does|will|would) (?:that|this)(?: move)? (?:legal|allowed|possible|ok|okay|work)"
    "|(?:why )?(?:can|can't|may|could|should) i (?:do|play|move) (?:this|that)"
    "|what does (?:this|that) mean|was bedeutet das|(?:warum )?geht das(?: so| nicht)?"
    "|(?:ist|wäre) (?:das|der zug)(?: so)? (?:erlaubt|möglich|richtig|gültig|ok|okay)"
    "|(?:darf|kann|soll) ich (?:das|so)(?: ziehen| spielen| machen)?) ?[?:]*"
)
EXCEPTION = re.compile(
    "(?:except|apart from|without|only|außer|ausser|bis auf|ohne|nur"
    "|(?:but|aber),? (?:not|without|only|leave|except|nicht|ohne|nur|lass|lasse)) (?:.* )?"
    + _any_word(r"\d{3}|steps?|pieces?|pott?|schritte?|figur|figuren")
)
_STONE = "(?:the |den )?(?:stone|stein|buk|rol|sam)"
TOUCH_IN_WORDS = re.compile(
    r"(?:(?:and|then|i'll|i|und|dann|danach|ich|noch|(?:with the|mit der) \d)\W+)*"
    rf"(?:(?:touch|berühre|take|nehme|nimm)(?: ich)? {_STONE}\b.*|(?:{_STONE} )?berühren)"
)
STEP_IN_WORDS = re.compile(
    r"(?:(?:and|then|und|dann|danach|noch|weiter) )+"
    r"(?:(?:onto|to|on|into|auf|zum|in) (?:the |den )?pott?|\d (?:further|forward|weiter|vor))$"
)
OTHER_PICK = re.compile(
    _any_word("oops|ups|sorry|quatsch|i mean|ich meine|take|nimm|lieber|rather|doch")
    + r"\W+(?:(?:the|die|den|number|nummer|nr|option|vorschlag)\W+)*"
    + "[1-5](?: instead| please| bitte)?$|"
    + _any_word("i meant?|ich meinte?|prefer|lieber")
    + " (?:the|die|den) (?:first|second|third|fourth|fifth|(?:erst|zweit|dritt|viert|fünft)en?)"
    + "(?: one| suggestion| vorschlag)?$"
)
COUNTED_HOLD = re.compile(r"(?:please |bitte )?(?:hold|halten)(?: for| für)? ?\d")
SEQUEL = re.compile(rf"(?:{AND_THEN}|but |aber |\d{{3}})")
MISTAKE = re.compile("wrong|mistake|typo|undo|meant|falsch|fehler|vertippt|versehen|meinte")
# Below a farewell, these show that the writer is still talking.
POSTSCRIPT = re.compile(_any_word(r"p\.? ?s|actually|instead|rather|sorry|lieber|doch|then|dann"))
# No sentence ends with these.
UNFINISHED = re.compile(
    _any_word("a|an|the|to|will|would|of|for|is|was|me|it|ein|eine|der|die|das|zu|ich|i") + "$"
)
GERMAN_CHOICE = re.compile(
    _any_word("passen?|verzichten?|berühre|beruehre|bleiben|heim|nr|nummer|vorschlag")
)
