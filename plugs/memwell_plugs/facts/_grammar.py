"""The closed word classes and verb forms of English that the fact reader knows."""

import re


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def table(rows: dict[str, str]) -> dict[str, str]:
    """Turns `{label: "word word"}` into `{word: label}`."""
    return {word: label for label, row in rows.items() for word in row.split()}


def either(options: str) -> str:
    """A pattern for any of the comma-separated options, the longest first."""
    ordered = sorted((" ".join(option.split()) for option in options.split(",")), key=len, reverse=True)
    return f"(?:{'|'.join(ordered)})"


CONTRACTIONS = {
    short: tuple(long.split())
    for long, row in {
        "I am": "i'm im", "I have": "i've ive", "I will": "i'll", "I would": "i'd", "we are": "we're",
        "we have": "we've weve", "we will": "we'll", "we would": "we'd", "they are": "they're theyre",
        "they have": "they've", "he is": "he's hes", "she is": "she's shes", "it is": "it's", "that is": "that's",
        "here is": "here's heres", "you are": "you're", "do not": "don't dont", "does not": "doesn't doesnt",
        "did not": "didn't didnt", "is not": "isn't isnt ain't", "are not": "aren't arent", "was not": "wasn't wasnt",
        "has not": "hasn't hasnt", "have not": "haven't havent", "will not": "won't wont",
        "can not": "can't cant cannot",
    }.items()
    for short in row.split()
}  # fmt: skip

BE = words("is am are been")
PAST_BE = words("was were")
AUXILIARIES = BE | PAST_BE | words("has have do does did got gotten had can")
MODALS = words("will would could should might may must shall gonna wanna")
CHANGE_ADVERBS = words("now actually recently finally officially newly since nowadays just")
ADVERBS = CHANGE_ADVERBS | words(
    "also still currently already really not never no longer always usually mostly mainly only definitely "
    "absolutely totally all both successfully permanently fully completely again happily then first almost nearly "
    "probably apparently maybe supposedly reportedly possibly likely originally previously formerly once "
    "temporarily sometimes much honestly generally strongly"
)
UNREAL_ADVERBS = words("almost nearly originally previously formerly once temporarily sometimes first")

DETERMINERS = words("the a an our this my his her their your")
PREPOSITIONS = words(
    "of for in on at to from with by about as into over under after before during until till since through near "
    "between without than like per via across around"
)
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | (MODALS - {"may"})
    | words(
        "i me we us you he him she they them it its that these those there here what which who whom whose when where "
        "why how whether if unless because while though although and or but so not no never none nothing nobody "
        "someone something anyone anything everyone everything some any each every all both either neither such very "
        "too more most less much many other another be being just really also even only still now then mine yours "
        "ours myself yourself itself due let let's please one ones out up down off back away together again ever "
        "what's there's today tonight"
    )
)
"""A word that cannot be part of a name or of a bare noun phrase."""

# What a verb means, by form. A base form is a verb only after a pronoun or an auxiliary: most are nouns as well.
_STATES = {
    "live": "live lives living, reside resides residing",
    "work": "work works working, teach teaches teaching",
    "study": "study studies studying, attend attends attending",
    "own": "own owns owning, lead leads leading, manage manages managing, maintain maintains maintaining, "
    "handle handles handling, head heads heading, oversee oversees overseeing",
    "run": "run runs running",
    "report": "report reports reporting",
    "belong": "belong belongs belonging",
    "like": "like likes liking, love loves loving, enjoy enjoys enjoying, adore adores adoring",
    "dislike": "hate hates hating, dislike dislikes disliking, detest detests detesting",
    "prefer": "prefer prefers preferring",
    "want": "want wants wanting",
    "use": "use uses using, drink drinks drinking, eat eats eating, play plays playing, drive drives driving, "
    "take takes taking, watch watches watching, smoke smokes smoking, wear wears wearing, ride rides riding",
    "speak": "speak speaks speaking",
    "go": "go goes going",
    "send": "deploy deploys deploying, host hosts hosting, store stores storing, send sends sending, "
    "target targets targeting, require requires requiring",
    "need": "need needs needing",
    "happen": "start starts starting, begin begins beginning, meet meets meeting, launch launches launching, "
    "ship ships shipping, kick kicks kicking, fall falls falling, land lands landing, "
    "leave leaves leaving, depart departs departing",
    "measure": "cost costs costing, weigh weighs weighing, expire expires expiring, end ends ending, "
    "close closes closing, open opens opening, renew renews renewing, arrive arrives arriving, earn earns earning, "
    "listen listens listening, point points pointing, default defaults defaulting",
}
_FORMS = [(sense, *verb.split()) for sense, row in _STATES.items() for verb in row.split(",")]
BASE_FORMS = {base: sense for sense, base, _, _ in _FORMS}
PRESENT_FORMS = {present: sense for sense, _, present, _ in _FORMS}
GERUNDS = {gerund: sense for sense, _, _, gerund in _FORMS}
ONGOING = {
    gerund: sense for gerund, sense in GERUNDS.items() if sense in {"live", "work", "study", "own", "run", "report"}
}
ONGOING |= {"launching": "happen", "using": "use", "driving": "use", "taking": "take", "targeting": "send"}
"""Progressives that describe a state. Others ("I'm moving") describe a plan or a passing moment."""
THIRD_PERSON = {form: present for _, base, present, gerund in _FORMS for form in (base, present, gerund)}

PAST_FORMS = table({
    "change": "changed updated switched swapped set reset bumped raised increased lowered reduced decreased cut "
    "dropped doubled halved adjusted corrected revised amended upped capped flipped went gone rose fell grew jumped "
    "shortened tightened converted scaled",
    "move": "moved relocated migrated emigrated shifted settled redeployed",
    "reschedule": "pushed postponed rescheduled extended delayed brought pulled slipped slid deferred",
    "upgrade": "upgraded downgraded rolled reverted pinned",
    "hand": "reassigned assigned transferred handed passed gave given",
    "take": "took taken inherited picked",
    "replace": "replaced succeeded",
    "rename": "renamed rebranded",
    "promote": "promoted demoted appointed became become elected made",
    "join": "joined started began hired accepted landed",
    "part": "broke split",
    "leave": "left quit resigned retired stepped stopped fired laid sold ditched",
    "turn": "turned celebrated hit",
    "mark": "marked",
    "finish": "escalated closed merged shipped resolved fixed completed finished cancelled canceled approved "
    "rejected reopened "
    "delivered paused resumed enabled disabled deployed released launched archived paid signed unblocked "
    "arrived failed expired refunded submitted published "
    "confirmed declined denied",
})  # fmt: skip

OPENERS = re.compile(
    r"(?:"
    + either(
        r"""oh+, omg, wow, yay, woo+, phew, hmm+, alright, cool, great, nice, thanks, dude, ok, okay, so, well,
        hey, hi, hello, yo, ugh, oops, whoops, lol, haha, yeah, yes, yep, yup, nope, um+,
        hm+, ah, wait, sorry, anyways?, btw, fyi, psa, ps, also, and, but, plus, then, honestly, tbh, please, pls,
        actually, now, just, finally, officially, currently, recently, today, yesterday, these days, nowadays,
        update(?! (?:my|the|our)\b), (?:update )?(?:on|from) (?:my|our) (?:end|side),
        correction, note, note that, remember, remember that, reminder, reminder that, heads up, for the record,
        by the way, in fact, just so you know, so you know, to be clear, turns out, it turns out, turns out that,
        (?:good|big|bad|great) news, guess what, quick (?:update|note|correction), small correction, my bad,
        typo,
        i meant?(?: to say)?,
        scratch that, from now on, going forward, effective (?:immediately|today), starting today,
        from today, (?:i'?ve |i |we'?ve |we )(?:just )?(?:decided|realised|realized|learned|found out)(?: that)?,
        no(?! (?:more|longer|one))(?=$| my| it| the| i),
        as of (?:today|now|yesterday|this \w+|last \w+|\w+day), since (?:last \w+|\w+day), this (?:morning|week),
        last (?:week|month|night|\w+day), (?:after|since|following) the (?:re-?org|reshuffle|restructuring|merger),
        (?:happy|glad|excited|pleased|thrilled|proud) to (?:say|report|share|announce)(?: that)?,
        letting you know(?: that)?, wanted to let you know(?: that)?, keep in mind(?: that)?, don'?t forget(?: that)?,
        confirming(?: that)?, confirmed, unfortunately, sadly, luckily, i think, i believe, i guess, i heard,
        (?:i'?m )?pretty sure, looks like, seems like, it seems, apparently, maybe, perhaps, probably, iirc, afaik"""
    )
    + r"(?: |$))+",
    re.I,
)
"""What may come before a subject without changing what is said about it."""

HEDGED = re.compile(
    r"\b(?:think|(?<!you )(?<!can't )(?<!cant )believe(?! it)|guess(?! what)|heard|pretty sure"
    r"|not sure|looks like|seems|apparently|maybe|perhaps|probably"
    r"|iirc|afaik|supposedly|according to|or so|or something|(?:could|might|may) be wrong|unconfirmed)\b",
    re.I,
)
CHANGED = re.compile(
    r"\b(?:now|actually|correction|update|oops|whoops|typo|meant|scratch that|my bad|wrong|mistake|as of|effective"
    r"|going forward|these days|nowadays|turns out|instead|changed|switched|starting today)\b",
    re.I,
)
FORWARDING = re.compile(
    r"\b(?:here'?s|here is|this is|below is|forwarding|pasting)\b.{0,60}\b(?:sent|wrote|from [A-Z]\w+)"
    r"|^\W*(?:from: \S|(?:begin )?(?:forwarded|original) message\b)"
    r"|\b(?:text|sms|e-?mail|message|dm|letter|voicemail|comment|review)(?: (?:from|i got)\b[^:]{0,40})?: *$",
    re.I,
)
"""A sentence after which the message is somebody else's."""
FORWARDING_SIGNS = (":", "sent", "wrote", "from ", " message")
"""Such a sentence has one of these."""
CATCHING_UP = re.compile(
    r"\b(?:(?:ran|bumped) into|(?:caught up|(?:lunch|coffee|dinner|drinks)) with|heard from) \w"
    r"|^\s*my \w+ (?:called|rang|phoned|texted|has news)\b",
    re.I,
)
"""A sentence that leads up to news of somebody else."""
PRESENTLY = re.compile(r" (?:these days|at the moment|at present|going forward|from now on)$", re.I)
"""What may stand between a subject and its verb without being part of either."""
GREETINGS = words("hi hello hey dear")
NOT_STARTED = re.compile(r"\b(?:i|we|s?he|they|and|will|'ll) (?:start|begin|join)s? (?:in|on|next|after|there)\b", re.I)
LASTING = re.compile(r"these days|nowadays|no longer|any ?more|for good", re.I)
SUPPOSING = re.compile(
    either(
        """if, unless, suppose, supposing, imagine, assume, assuming, pretend, hypothetically, let'?s say, say,
        let'?s pretend, let'?s assume, let'?s imagine, what if, when, whenever, once, until, in case, provided,
        as soon as, whether, i wish, i hope, hopefully, ideally, in theory, for example, for instance, e\\.g\\.?,
        example, someday, one day, eventually, tomorrow, soon, next \\w+, for the sake of argument,
        for argument'?s sake,
        (?:worst|best)[- ]case, while (?:i'?m|we'?re) (?:abroad|away|out|on|travell?ing|here|there),
        before, long ago, last year,
        rumou?r has it, back in, back then, back when, years ago,
        growing up, as a (?:kid|child|teen\\w*|student), originally, previously, at the time, at first,
        in (?:19|20)\\d\\d,
        in (?:my|the|this|a|that|an) (?:\\w+ )?(?:dream|story|novel|game|scenario|world|past|future|life),
        i dream(?:ed|t), translate, proofread, rewrite, write, repeat, role-?play, true or false, plan, the plan, goal,
        proposal, idea, option \\w, todo, (?:starting|from|as of|effective) (?:next \\w+|tomorrow)"""
    )
    + r"(?= |$)",
    re.I,
)
"""An opening after which the rest of the sentence is not about the real present."""
STAGING = words("suppose imagine pretend hypothetically assume roleplay role-play translate proofread")
"""An opening that holds for the rest of the message."""
_MATERIAL = "text|sentences?|paragraph|passage|essay|homework|grammar|spelling|translation|riddle|puzzle|draft|script"
STAGED = re.compile(
    r"(?:^|(?<=[.!?\n])) ?(?:(?:ok|okay|so|now|hey|please|pls|(?:can|could|would) you),? ){0,3}(?:"
    r"let'?s (?:play|say|pretend|imagine|assume|suppose|role-?play)|act (?:as|like)|picture this|translate|proofread"
    r"|(?:write|tell|continue|finish|start) (?:me )?(?:an?|the|this|my) (?:\w+ )?(?:story|tale|poem|song|scene)"
    rf"|(?:check|correct|fix|edit|rewrite|rephrase|improve|grade|solve) (?:this|these|my|the) (?:\w+ )?(?:{_MATERIAL})"
    r"|(?:here'?s|here is|this is|below is) (?:an?|my|the) (?:\w+ )?(?:example|sample|template|character|riddle)"
    r"|two truths"
    r"|i had (?:an?|the|this) (?:\w+ ){0,2}(?:dream|nightmare)|(?:i )?(?:just )?(?:got|received) this (?:\w+ )?from"
    r")\b",
    re.I,
)
"""A sentence that makes the rest of a message a fiction, an exercise or somebody else's words."""
REPORTING = words(
    "said says wrote writes texted told tells asked asks claims claimed reads replied goes quote quoting "
    "thinks thought insists dreamt dreamed wish hope hoping wondering wonder joked messaged posted emailed"
)
DISOWNED = re.compile(
    r"\b(?:just kidding|jk|kidding|only joking|just joking|yeah right|in my dreams|as if|not really|not true"
    r"|(?:that|which)(?:'s| is| was) (?:false|a lie|a joke)|said no one)\b(?! me)|(?<!\S)/s\b|\bi wish(?=[.!]|$)",
    re.I,
)
QUESTION_OPENERS = words(
    "what what's whats which who who's where where's when why how is are am was were do does did can could would will "
    "should shall any anyone have has got"
)
QUESTION_TAGS = re.compile(
    r"(?:is|are|was|does|do|did|has)(?:n'?t)? (?:it|he|she|they|that|i|we)(?: not| right| correct| true)?$", re.I
)

ASIDES = re.compile(
    r" "
    + either(
        r"""right now, now, these days, nowadays, any ?more, any longer, from now on, from here on, going forward,
        at the moment, currently, again, after all, for good, instead(?! of), too, as well, also, btw, fyi, lol, haha,
        though, tho, actually, officially, finally, recently, already, please, pls, plz, thanks,
        thank you, thx, thnx, (?-i:ty|cheers), lmao, a lot, so much, very much,
        at all, in (?:your|all) (?:replies|answers|responses), lately,
        for everything, in the (?:last|latest) (?:pr|commit|release|deploy|sprint|update),
        successfully, every (?:day|morning|night), all the time, as usual, for real,
        full[- ]time,
        remotely,
        permanently, effective (?:immediately|today), starting today, i think, i guess,
        i believe, apparently, probably, maybe, iirc, by the way, entirely, completely, altogether, sorry,
        (?:as of|since) (?:today|now|yesterday|this \w+|last \w+|\w+day), last (?:week|weekend|month|night|year|\w+day),
        this (?:spring|summer|fall|autumn|winter|year|month),
        by mistake, yesterday, this morning, earlier(?: today| this \w+)?, over the (?:weekend|summer|winter|holidays),
        (?:about |around )?(?:an?|\d+|two|three|four|five|six|a few|a couple(?: of)?)
        (?:minute|hour|day|week|month)s? ago"""
    )
    + r"(?= |$)",
    re.I,
)
"""Adverbials that say nothing about the value."""
NOT_NOW = re.compile(
    r"\b(?:next (?:\w+day|week|month|year|quarter|sprint|spring|summer|fall|autumn|winter)|tomorrow|soon|someday"
    r"|eventually|in (?:a|an|\d+|two|three|a few|a couple of) (?:day|week|month|year)s?|starting|temporarily"
    r"|for (?:the|a|an|two|three|\d+|a few) (?:day|week|weekend|month|summer|winter|while|bit|semester|conference)s?"
    r"|as a (?:kid|child|teen\w*|student|baby)|back then|back when|at the time|in my (?:dreams?|head|twenties|youth)"
    r"|in (?:the|my|this) (?:game|story|novel)|on paper|in spirit|at heart|originally|once|briefly"
    r"|in my (?:spare|free) time|on the side|as a hobby|(?:after|for|during|in) (?:college|university|uni"
    r"|(?:high |grad )?school|graduation))\b",
    re.I,
)
"""After a value, these put it in the future, the far past or a fiction, or make it a passing thing."""
LONG_AGO = re.compile(
    r" (?:back )?(?:in (?:\w+ )?(?P<year>(?:19|20)\d\d)|(?:about |almost |over )?(?P<count>\w+) years ago|"
    r"(?:years|ages) ago)\b",
    re.I,
)
FORMER = words(
    "old former previous ex original last past earlier prior first childhood future next potential proposed ideal "
    "dream fake example sample hypothetical"
)
"""Modifiers that make a noun phrase name something other than the present value."""
RENEWING = words("new updated revised correct latest actual")
EMPTY_MODIFIERS = RENEWING | words("current official best exact")
ADDING = words("other another second additional extra alternate alternative")
PLEASANTRIES = words(
    "hi hello hey thanks thank you ok okay please note fyi btw so well oh yes yeah and also by the way for record just "
    "know remember reminder that actually update correction sorry oops lol now"
)
HEADINGS = words(
    "context background important info news status summary edit aside fact facts bio about situation problem issue "
    "question warning notice announcement attention first second last again note update today me user human"
)
"""Words before a colon that do not name another speaker."""
CITATIONS = words(
    "example template sample sentence text message quote line lyrics subject email post tweet from sms dm"
)
"""Words before a colon that make what follows somebody else's."""
ABBREVIATIONS = words(
    "dr mr mrs ms mx prof st ave rd apt no vs jan feb mar apr jun jul aug sep sept oct nov dec e.g i.e approx ext sr jr"
)

PARAPHRASES = {
    phrase: plain
    for plain, row in {
        "is now": "will now be, should now be, now stands at, now sits at, is henceforth",
        "is": "stands at, sits at, remains, is currently sitting at",
        "is reached": "can be reached, can be contacted, can now be reached",
        "needs to be": "must be, has got to be",
        "manages": "looks after, takes care of, heads up",
        "manage": "look after, take care of, head up",
        "is managing": "is looking after, is taking care of, is heading up",
        "was fired": "was let go, got let go, has been let go, was made redundant, got sacked",
        "is now on hold": "was put on hold, has been put on hold, got put on hold, was placed on hold",
        "is now passing": "passes now, now passes",
        "is now failing": "fails now, now fails",
        "is now live": "went live, has gone live",
        "finished": "wrapped up, concluded",
        "cancelled": "called off, scrapped",
        "gone off": "gone right off, lost interest in, grown out of, gotten sick of, gotten tired of",
        "went off": "got sick of, got tired of, got bored of, grew out of",
        "stopped eating": "cut out",
        "stop using": "no more",
        "extended to": "extended through",
        "stop calling me": "no need to call me",
        "started at": "signed with, started work at, began working at",
        "is my": "serves as my",
        "is lifted": "has been lifted, was lifted, got lifted",
        "is in": "is back in",
        "is todo": "is not started, hasn't started, has not started, isn't started",
        "is up again": "is working again, works again",
        "resigned from": "handed in my notice at, gave my notice at, gave notice at",
        "is now due": "isn't due until, is not due until, aren't due until, isn't due till",
        "turned off": "switched off, toggled off, flipped off",
        "turned on": "switched on, toggled on, flipped on",
        "joined": "jumped ship to, was poached by, got poached by",
        "was appointed": "was named the new, was named as",
        "became": "stepped back to being, stepped up to be",
        "says": "emailed to say, called to say, wrote to say, texted to say",
        "works as": "serves as",
    }.items()
    for phrase in row.split(", ")
}
"""Wordings that the grammar reads as a plainer one."""
PARAPHRASED = re.compile(rf"\b{either(','.join(PARAPHRASES))}\b", re.I)
_RAREST = {phrase: max(phrase.split(), key=len) for phrase in PARAPHRASES}
PARAPHRASES_WITH = {word: [phrase for phrase in PARAPHRASES if _RAREST[phrase] == word] for word in _RAREST.values()}
"""Each wording, under its longest word."""
UNREALISED = words(
    "wanted planned proposed suggested asked offered tried considered refused hoped needed expected requested "
    "recommended compared added sent copied replicated tested related connected attached linked applied"
)
"""Past verbs that take "to" and a value without changing anything."""
