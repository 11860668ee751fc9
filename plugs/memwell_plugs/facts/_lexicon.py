"""The nouns and adjectives that the fact reader knows."""

from memwell_plugs.facts._grammar import table, words

ATTRIBUTE_SYNONYMS = {
    tuple(phrase.split()): tuple(canonical.split())
    for canonical, row in {
        "email": "mail, e-mail, email address, e-mail address, mail address, contact email, email id",
        "phone": "phone number, telephone, telephone number, tel, contact number, phone no, phone #",
        "whatsapp": "whatsapp number",
        "mobile phone": "mobile, cell, cellphone, cell phone, mobile number, cell number, cell phone number, "
        "mobile phone number",
        "birthday": "date of birth, birth date, birthdate, dob, bday, b-day",
        "deadline": "due date, cutoff, cut-off, cutoff date, deadline date",
        "role": "job title, job, position, occupation, profession, job role",
        "owner": "ownership, assignee, maintainer, dri, point person",
        "residence": "home address, home, home city, street address, place of residence",
        "employer": "workplace",
        "manager": "boss, supervisor, line manager",
        "surname": "last name, family name",
        "given name": "first name",
        "on-call": "on-call engineer, on call engineer, on-call person",
        "favorite": "favourite, fave, fav, go-to",
        "color": "colour",
        "timezone": "time zone, tz",
        "timeout": "time-out",
        "relationship": "marital status, relationship status",
        "contact": "point of contact, poc, contact person",
        "price": "cost, pricing",
        "time": "start time",
        "doctor": "gp, physician",
    }.items()
    for phrase in row.split(", ")
}
PERSONAL_SYNONYMS = {
    "number": "phone", "num": "phone", "title": "role", "address": "residence", "city": "residence",
    "company": "employer", "location": "residence",
}  # fmt: skip
"""What a bare attribute means when it is a person's."""
TOPIC_SYNONYMS = table({
    "date": "deadline day due eta", "production": "prod", "development": "dev", "database": "db", "owner": "lead",
    "configuration": "config", "repository": "repo", "document": "doc", "postgres": "postgresql pg", "maximum": "max",
    "minimum": "min", "mother": "mom mum mama", "father": "dad papa", "appointment": "appt", "kubernetes": "k8s",
    "location": "venue room region", "application": "app", "status": "state", "node": "nodejs node.js",
    "level": "loglevel", "log": "logging", "standup": "stand-up", "grandmother": "grandma", "grandfather": "grandpa",
})  # fmt: skip

ATTRIBUTES = table({
    "email": "email",
    "phone": "phone fax landline hotline whatsapp",
    "age": "age",
    "date": "birthday deadline date anniversary day eta expiry",
    "time": "time",
    "status": "status state stage relationship",
    "version": "version",
    "place": "residence hometown location city country venue headquarters hq",
    "role": "role",
    "person": "name surname nickname owner manager lead doctor dentist therapist landlord advisor adviser mentor coach "
    "accountant lawyer vet trainer wife husband partner spouse girlfriend boyfriend contact ceo cto cfo captain chair "
    "president treasurer secretary reviewer approver on-call oncall pm organizer organiser host teacher tutor",
    "name": "employer bank school university provider vendor supplier carrier airline gym insurer pharmacy",
    "word": "address username handle pronouns timezone color theme mode level branch region zone language locale "
    "currency format editor ide shell browser os framework database backend engine model plan tier priority "
    "severity size type major team department channel environment font license licence strategy policy method "
    "algorithm diet title codename hostname domain runtime driver encoding protocol "
    "scheduler registry setting unit units seat desk room floor frequency schedule cadence preference",
    "amount": "timeout limit budget price rent salary rate fee count port threshold quota interval ttl weight height "
    "capacity retention target goal score balance number id code extension zip postcode url",
})  # fmt: skip
"""Attributes that hold one value, and the sort of value that each takes."""

RELATIVES = words(
    "wife husband partner spouse girlfriend boyfriend fiance fiancee fiancé fiancée mother mom mum father dad son "
    "daughter kid child baby toddler sister brother cousin aunt uncle niece nephew grandma grandpa grandmother "
    "grandfather grandson granddaughter friend colleague coworker neighbor neighbour roommate flatmate boss manager "
    "stepson stepdaughter stepmother stepfather godson goddaughter "
    "parents twins family dog cat puppy kitten youngest oldest eldest client landlord mentor"
)
PETS = words("dog cat puppy pup kitten rabbit parrot hamster turtle snake horse fish bird son daughter sister brother")
MANY_VALUED = PETS | words(
    "friend colleague coworker cousin aunt uncle niece nephew kid child neighbor neighbour client customer hobby "
    "skill allergy interest pet member student teammate roommate flatmate passion project task"
)
CLASSIFIERS = words(
    "epic story case project ticket issue task bug service application server meeting appointment "
    "call session feature flag setting "
    "value mobile main primary default daily weekly monthly team repository aws cloud page job count number "
    "submission party system environment instance cluster dr mr mrs ms prof company request"
)
"""Words that people leave out when they name a thing again."""
ENVIRONMENTS = words("dev development staging prod production test testing qa ci local sandbox")
VAGUE_NOUNS = words(
    "thing things problem point idea truth fact question answer reason key trick catch part rest result life world way "
    "difference probability chance sum total output error photo picture pic view weather today tomorrow tonight "
    "yesterday there people tons lots stuff others"
)

ROLES = words(
    "engineer developer dev programmer manager director analyst designer architect scientist researcher consultant "
    "nurse doctor physician surgeon teacher professor lecturer tutor student intern lawyer attorney paralegal "
    "accountant auditor chef cook baker barista bartender waiter waitress cashier clerk writer editor journalist "
    "reporter producer photographer illustrator artist musician actor driver pilot mechanic electrician plumber "
    "carpenter librarian pharmacist dentist therapist counselor counsellor coach trainer recruiter officer assistant "
    "associate administrator admin coordinator specialist technician supervisor lead head president vp ceo cto cfo "
    "coo founder cofounder co-founder treasurer secretary chair chairman chairwoman captain owner principal partner "
    "freelancer contractor representative rep agent executive strategist marketer tester sre pm paramedic midwife "
    "firefighter farmer translator receptionist apprentice trainee postdoc resident fellow veterinarian vet master "
    "sergeant lieutenant detective dean planner worker operator inspector maintainer organizer organiser contact "
    ""
    "attending copywriter physiotherapist psychologist biologist chemist economist technologist reviewer "
    "approver assignee dri"
)
OFFICES = words(
    "owner lead head president ceo cto cfo coo treasurer secretary chair chairman chairwoman captain manager "
    "maintainer organizer organiser contact pm director dean coordinator assignee master dri"
)
"""Roles that one person at a time holds for a given thing."""

STATUSES = {
    phrase: (attribute, synonyms.split("/")[0])
    for attribute, row in {
        "status": "open/opened/reopened, done/complete/completed/finished/wrapped up, closed, resolved/fixed/solved, "
        "in progress/underway/ongoing/wip/in-progress/in development/resumed/unblocked/back on, pending/waiting, "
        "in review/under review/in code review/awaiting review/ready for review, on hold/paused/suspended/shelved, "
        "blocked/stalled/stuck, merged, shipped/dispatched/in transit/on its way/"
        "on the way, out for delivery, delivered/arrived, "
        "cancelled/canceled/called off/scrapped/fell through, "
        "optional, mandatory/required/compulsory, approved/accepted/granted, rejected/denied/declined, "
        "live/out/launched/released/deployed/in production/published, draft/in draft/a draft, todo/to do/not started, "
        "paid/paid in full, unpaid/outstanding, overdue, refunded, returned, "
        "active/in effect/in force, inactive/lifted, archived, deprecated, "
        "expired, signed, unsigned, submitted, confirmed, processing, delayed/behind schedule, on track/on schedule, "
        "at risk, in testing/in qa, in beta, failing/broken/failed, passing/passed, down/offline, "
        "up/online/back up/back online/operational/healthy, degraded, enabled/on/turned on, disabled/off/turned off, "
        "available/in stock/back in stock, unavailable/out of stock/sold out, awaiting approval/pending approval, "
        "backordered, frozen, mitigated, escalated, triaged, investigating/under investigation, green, red, "
        "away, busy, in triage, in planning, in design, in staging, in limbo, in escrow, in preparation, scheduled, "
        "finalized/finalised/final, dismissed, abandoned, terminated, renewed, decommissioned, "
        "discontinued, restored, revoked, verified, ready, removed/deleted, repaired, "
        "unresolved/unfixed, backlog/in the backlog, queued, running, stopped, booked, filled, "
        "sold, vacant, withdrawn, reverted, postponed",
        "relationship": "single, engaged, married, divorced, separated, widowed",
        "diet": "vegetarian/a vegetarian/veggie, vegan/a vegan, pescatarian/a pescatarian/pescetarian, keto/on keto, "
        "an omnivore",
        "employer": "unemployed/between jobs/out of work, retired, self-employed/freelance/freelancing",
        "availability": "on leave/on parental leave/on maternity leave/on paternity leave/on sick leave/on sabbatical, "
        "on vacation/on holiday/out of office/ooo, back at work/back from/back in the office",
    }.items()
    for synonyms in row.split(", ")
    for phrase in synonyms.split("/")
}
TRAITS = words("pregnant gluten-free dairy-free teetotal sober diabetic left-handed smoker intolerant remote")

CATEGORIES = table({
    "drink": "tea coffee espresso latte cappuccino matcha decaf americano",
    "editor": "vim neovim emacs vscode code sublime helix zed nano intellij pycharm cursor",
    "system": "windows linux macos mac ubuntu fedora debian arch",
    "device": "iphone android pixel galaxy",
    "browser": "chrome firefox safari edge brave",
    "indentation": "tabs spaces",
    "units": "metric imperial celsius fahrenheit miles kilometers kilometres",
    "seat": "window aisle",
    "channel": "email emails calls phone texts text sms slack teams discord whatsapp signal zoom",
    "database": "postgres postgresql mysql sqlite mongodb mongo mariadb dynamodb",
    "tracker": "jira linear trello asana",
    "installer": "npm yarn pnpm pip poetry uv conda",
    "cloud": "aws gcp azure heroku vercel netlify",
    "ci": "jenkins circleci travis buildkite actions",
    "code": "python java javascript typescript rust golang ruby kotlin",
    "music": "spotify tidal deezer",
    "shell": "bash zsh",
    "server": "nginx apache caddy haproxy",
    "cache": "redis memcached valkey",
    "framework": "django flask rails react vue angular svelte",
    "runtime": "node deno bun",
    "time": "morning mornings afternoon afternoons evening evenings",
    "language": "english french spanish german dutch portuguese italian japanese chinese mandarin korean arabic "
    "hindi russian polish swedish turkish",
    "length": "short brief concise terse long detailed verbose thorough",
    "tone": "formal casual informal",
    "layout": "bullet bullets paragraphs prose tables",
})  # fmt: skip
"""Choices of which people usually have one at a time."""
REPLY_WORDS = words("answer answers reply replies response responses explanations")

JUDGEMENTS = words(
    "good great bad fine nice cool awesome amazing terrible awful horrible wrong right correct incorrect weird strange "
    "odd crazy insane ridiculous mess nightmare disaster joke pain secret mystery hard easy tough simple important "
    "high low big small huge tiny long short slow fast tight empty busy sick ill tired happy sad angry mad upset "
    "cute sweet kind lovely pretty ugly funny fun best worst better worse perfect same different similar new old late "
    "early close far near ready gone over dead lost missing broken unknown unclear unchanged tbd tba private public "
    "safe strong weak super quite kinda sorta way bit lot little rough hot cold warm loud quiet rare common clear "
    "true false real okay ok sure hilarious brilliant fantastic excellent stupid dumb silly dirty clean messy "
    "expensive cheap free crucial key essential vital special unique solid steep spotty flaky noisy proud smart "
    "home today tonight tomorrow soon enough jerk genius saint legend lifesaver blast rock favorite fair worth"
)
NOT_PLACES = words(
    "fear hope denial tears sin peace harmony luxury poverty chaos hell heaven limbo shame dread terror pain silence "
    "pajamas pyjamas sweatpants hoodies jeans leggings meetings spreadsheets constant total perpetual home bed town "
    "night nights weekends work school class lunch dinner sleep scale pace speed times least last once first heart "
    "plan step phase page chapter section question part stage level management marketing sales finance engineering "
    "design product support tech retail healthcare education hr ops qa backend frontend decaf paper digital remote "
    "office house apartment flat room desk floor gym church therapy yoga practice rehab hospital college university "
    "free money fun myself living peanuts hours days shifts minimum tips trouble love debt charge line traffic "
    "notion obsidian figma excel gmail outlook github gitlab docker kubernetes react vue reddit twitter instagram "
    "facebook tiktok netflix minecraft group chat meeting conversation queue party game club team "
    "monday tuesday "
    "wednesday thursday friday saturday sunday mondays fridays regret misery comfort suburbs downtown"
)
COUNTRIES = words(
    "portugal spain france germany italy belgium netherlands holland switzerland austria poland czechia sweden norway "
    "denmark finland ireland scotland wales england uk britain usa us america canada mexico brazil argentina chile "
    "colombia peru india china japan korea vietnam thailand indonesia australia nigeria kenya ghana egypt morocco "
    "turkey greece ukraine romania hungary europe asia africa california texas florida oregon colorado ohio arizona "
    "illinois michigan massachusetts virginia ontario quebec bavaria"
)
"""Areas that hold towns: living in one does not contradict living in a town."""
PLACE_ALIASES = {
    "nyc": "new york", "ny": "new york", "sf": "san francisco", "la": "los angeles", "dc": "washington",
    "philly": "philadelphia", "vegas": "las vegas", "usa": "us", "united states": "us", "united kingdom": "uk",
}  # fmt: skip
NAME_PARTICLES = words("& de da del der van von la le el al of upon am y")
COMPANY_SUFFIXES = words("inc ltd llc gmbh corp co plc corporation company limited")

MONTHS = {
    name: number
    for number, month in enumerate(
        ("january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
         "december"),
        start=1,
    )
    for name in (month, month[:3])
} | {"sept": 9}  # fmt: skip
_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {word: number for number, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split())} | {
    word: 10 * tens
    for tens, word in enumerate(("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"), 2)
}
_UNITS: dict[str, dict[str, float]] = {
    "duration": {
        "ms millisecond milliseconds": 0.001, "s sec secs second seconds": 1, "min mins minute minutes": 60,
        "h hr hrs hour hours": 3600, "d day days": 86400, "week weeks": 604800, "month months": 2628000,
        "year years yr yrs": 31536000,
    },
    "bytes": {"kb kib": 1, "mb mib mi": 1024, "gb gib gi gigs": 1024**2, "tb tib": 1024**3},
    "weight": {"kg kgs kilos kilograms": 1000, "g grams": 1, "mg": 0.001, "lb lbs pounds": 453.6},
    "length": {"cm": 0.01, "meters metres": 1, "km": 1000, "miles": 1609},
    "share": {"% percent": 1},
    "number": {"dollars usd euros euro eur gbp bucks": 1},
}  # fmt: skip
UNITS = {
    name: (dimension, factor)
    for dimension, row in _UNITS.items()
    for names, factor in row.items()
    for name in names.split()
}
MAGNITUDES = {"k": 1e3, "thousand": 1e3, "grand": 1e3, "m": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9}
NOUNS_AFTER_ALL = words(
    "warning staging engineering marketing accounting billing spring beijing nanjing reading sterling daily weekly "
    "monthly yearly hourly nightly quarterly biweekly italy emily kelly molly sally billy lily holly red fred ned ted "
    "ahmed mohammed mohamed jared production development stable olive clive"
)
"""Names and values that end like an adjective, an adverb or a participle."""
UNSPECIFIC = words("friend colleague coworker cousin neighbor neighbour client customer student teammate")
"""People have many of these, so "my friend" is nobody in particular."""
EVENTS = words(
    "launch release standup demo review retro sync kickoff interview exam flight train dinner lunch breakfast wedding "
    "workshop conference webinar class lesson practice rehearsal delivery checkout check-in build backup "
    "backups deploy "
    "deployment migration pipeline report invoice order payment registration everything website site"
)
"""Nouns that open a sentence with a capital and no article, and are not names."""
ORGANISATIONS = COMPANY_SUFFIXES | words(
    "labs systems health bank group technologies tech software solutions consulting partners industries enterprises "
    "logistics media studio studios capital analytics robotics energy foods hospital clinic university insurance"
)
CLUBS = words(
    "toastmasters club society gym fitness choir league church association band community rowing runners running "
    "cycling climbing swimming tennis rugby football soccer chess yoga crossfit scouts rotary orchestra fc"
)
FREQUENCIES = words("hourly nightly weekly biweekly fortnightly monthly quarterly yearly annually")
WORKPLACES = words(
    "city county government council library bakery cafe restaurant school startup "
    "agency museum shop store hotel factory"
)
NATIONALITIES = words(
    "american canadian mexican brazilian british english irish scottish welsh french german dutch belgian swiss "
    "italian spanish portuguese greek polish russian ukrainian swedish danish norwegian finnish turkish indian "
    "chinese japanese korean australian nigerian kenyan egyptian jewish muslim catholic"
)
