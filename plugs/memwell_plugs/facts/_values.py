"""Reading the value at the start of a phrase, in a form that makes its spellings compare equal."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts._grammar import FUNCTION_WORDS, PREPOSITIONS

_MONTH = "|".join(sorted(lexicon.MONTHS, key=len, reverse=True))
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?"
_SPELLED = "|".join(sorted(lexicon.NUMBERS, key=len, reverse=True))
_END = r"(?![\w@/-]|[.:]\w)"
_DATE = re.compile(
    rf"(?:{_WEEKDAY},? )?(?:the )?(?:(?P<y1>\d{{4}})[-/](?P<m1>\d\d?)[-/](?P<d1>\d\d?)"
    rf"|(?P<m2>{_MONTH})\.? (?:the )?(?P<d2>\d\d?)(?:st|nd|rd|th)?(?:,? (?P<y2>\d{{4}}))?"
    rf"|(?P<d3>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<m3>{_MONTH})(?:,? (?P<y3>\d{{4}}))?"
    rf"|(?P<m4>\d\d?)/(?P<d4>\d\d?)(?:/(?P<y4>\d{{2,4}}))?|(?P<d5>\d\d?)\.(?P<m5>\d\d?)\.(?P<y5>\d{{4}})"
    rf"|(?P<d6>\d\d?)(?:st|nd|rd|th)(?! (?!at\b|of\b)\w)){_END}",
    re.I | re.A,
)
_LOOSE_DATE = re.compile(
    rf"(?:(?:this|every) )?(?P<next>next )?(?P<day>{_WEEKDAY}){_END}"
    rf"|(?:the )?(?:(?:end of|start of|early|mid|late)[ -](?:the )?)?(?:(?:{_MONTH}|q[1-4])(?: \d{{4}})?"
    rf"|next (?:week|month|quarter|year)|tomorrow|(?<=of )(?:month|week|year)|(?<=of the )(?:month|week|year)){_END}",
    re.I,
)
_END_OF_DAY = re.compile(r"^(?:eod|cob|(?:the )?end of (?:the )?day|close of business) (?:on )?", re.I)
_TIME = re.compile(
    rf"(?:(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))? ?(?P<half>[ap])\.?m\b\.?|(?P<h>\d\d?):(?P<m>\d\d)|noon"
    rf"|midnight){_END}"
    r"(?: (?:utc|gmt|[ecmp][sd]?t|ces?t)\b)?",
    re.I,
)
_AMOUNT = re.compile(
    rf"(?:about |around |roughly |~)?[$€£¥]?(?:(?P<digits>-?\d{{1,15}}(?:,\d{{3}})*(?:\.\d+)?)"
    rf"|(?P<spelled>(?:{_SPELLED})(?:[- ](?:{_SPELLED}))?\b|an?(?= (?:minute|hour|day|week|month|year)\b)))"
    rf"(?: ?(?P<size>{'|'.join(lexicon.MAGNITUDES)})\b)?"
    rf"(?: ?(?P<unit>{'|'.join(sorted(lexicon.UNITS, key=len, reverse=True))}))?(?:/\w+)?{_END}",
    re.I | re.A,
)
_EMAIL = re.compile(r"<?([\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+)>?")
_PHONE = re.compile(r"\+?\(?\d[\d ().-]{5,20}\d(?![\w,]|\.\d)")
_SEALED = re.compile(r"\[secret: [^\]]{1,80}\]")
_IP_ADDRESS = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?(?!\S)")
_VERSION = re.compile(rf"(?:v|version )(\d+(?:\.[\dx]+)*(?:-\w+)?){_END}|(\d+\.\d+\.[\dx]+(?:-[\w.]+)?){_END}", re.I)
_RELEASE = re.compile(
    r"(?:(?!version )([a-z][\w.+#-]*(?: [a-z]+)??) )??(?:v|version )?(\d{1,4}(?:\.[\dx]+)*(?:-\w+)?)(?: lts)?(?!\S)",
    re.I,
)
_REGION = re.compile(
    r"(?:(?:us|eu|ap|sa|ca|me|af|europe|asia|australia)-[a-z]+-?\d?[a-z]?|(?:east|west|north|central) ?(?:us"
    r"|europe) ?\d?)(?!\S)",
    re.I,
)
_ROOM = re.compile(
    r"(?:the )?((?:conference |meeting )?(?:room|building|floor|hall|gate|suite|desk) \w+|\w+ (?:room|floor|hall))\b",
    re.I,
)
_STREET = re.compile(
    r"\d{1,5}[a-z]? (?:rue|via|calle|avenida|rua|chemin)(?: [^\W\d][\w'-]*){1,3}|\d{1,5}[a-z]? "
    r"(?:[^\W\d][\w'.-]* ){1,3}?(?:st|street|rd|road|ave|avenue|lane|ln|row|way|drive|dr|court|ct"
    r"|close|place|blvd|boulevard|terrace|crescent|square)\b",
    re.I,
)
_CODE = re.compile(r"(?=\S*[\d_/.#@])[\w/#@~][\w./:#@?=&%+~-]*(?!\S)")
_PHASE = re.compile(
    r"in (?:the )?(\w+) (?:phase|stage)$|(?:under|awaiting|pending|being|ready (?:for|to)) (\w+)$", re.I
)
_ZEROS = re.compile(r"(?:\.0)+$")
_DIGITS = re.compile(r"\D")
_LOCAL_DIGITS, _AREA_DIGITS = 7, 3
_LONGEST_NAME = 5
_NOT_NAME_ENDINGS = ("ness", "tion", "ment", "ful", "ous", "less", "able", "ible", "ive", "ally", "ed")


@dataclass(frozen=True, slots=True)
class Value:
    text: str
    kind: str
    comparable: str
    tail: str = ""
    """What follows it in the phrase."""


def _value(match: re.Match[str], kind: str, comparable: str) -> Value:
    return Value(match.group(), kind, comparable, match.string[match.end() :].strip())


def email(text: str) -> Value | None:
    match = _EMAIL.match(text)
    return match and Value(match[1], "email", match[1].lower(), text[match.end() :].strip())


def phone(text: str) -> Value | None:
    match = _PHONE.match(text)
    if match is None or _DATE.fullmatch(match.group()):
        return None
    digits = _DIGITS.sub("", match.group()).lstrip("0")
    if not _LOCAL_DIGITS - 1 <= len(digits) <= 15:
        return None
    # From the right, so that a number equals itself with an area or a country code put before it.
    return _value(match, "phone", " ".join((digits[-_LOCAL_DIGITS:], *reversed(digits[:-_LOCAL_DIGITS]))))


def sealed(text: str) -> Value | None:
    match = _SEALED.match(text)
    return match and _value(match, "sealed", "")


def date(text: str) -> Value | None:
    text = _END_OF_DAY.sub("", text)
    if match := _DATE.match(text):
        parts = {name[0]: part.lower() for name, part in match.groupdict().items() if part}
        day, month = int(parts["d"]), lexicon.MONTHS.get(parts.get("m", "")) or int(parts.get("m", 0))
        if month > 12:
            day, month = month, day
        return _value(match, "date", f"{day} {month or ''} {parts.get('y', '')[-2:]}".strip())
    if match := _LOOSE_DATE.match(text):
        name = f"{match['next'] or ''}{match['day'][:3]}" if match["day"] else match.group()
        return _value(match, "weekday" if match["day"] else "period", name.lower().replace(" ", "_"))
    return None


def time(text: str) -> Value | None:
    match = _TIME.match(text)
    if match is None:
        return None
    hour, minute = int(match["hour"] or match["h"] or 12), int(match["minute"] or match["m"] or 0)
    half = (match["half"] or ("p" if hour > 12 else "")).lower()
    return _value(match, "time", f"{hour % 12}:{minute} {half}".strip())


def amount(text: str) -> Value | None:
    match = _AMOUNT.match(text)
    if match is None:
        return None
    if match["digits"]:
        number = float(match["digits"].replace(",", ""))
    else:
        number = sum(lexicon.NUMBERS.get(word, 1) for word in re.split("[- ]", match["spelled"].lower()))
    dimension, factor = lexicon.UNITS.get((match["unit"] or "").lower(), ("number", 1))
    number *= factor * lexicon.MAGNITUDES.get((match["size"] or "").lower(), 1)
    return _value(match, dimension, f"{number:.15g}")


def version(text: str) -> Value | None:
    match = _VERSION.match(text)
    return match and _value(match, "version", _ZEROS.sub("", (match[1] or match[2]).lower()))


def release(text: str) -> tuple[str, Value] | None:
    """A version that may be a bare number, and the product named before it, if any."""
    match = _RELEASE.match(text)
    if match is None or date(text) or room(text) or not FUNCTION_WORDS.isdisjoint((match[1] or "").lower().split()):
        return None
    return match[1] or "", _value(match, "version", _ZEROS.sub("", match[2].lower()))


def _plain(pattern: re.Pattern[str], kind: str) -> Callable[[str], Value | None]:
    def read(text: str) -> Value | None:
        match = pattern.match(text)
        return match and _value(match, kind, match.group().lower().removeprefix("the ").rstrip("/").replace(" ", "_"))

    return read


region, room, code, _ip_address = (
    _plain(_REGION, "region"),
    _plain(_ROOM, "room"),
    _plain(_CODE, "code"),
    _plain(_IP_ADDRESS, "code"),
)


def _street_key(address: str) -> str:
    """As in "12 Elm St" is "12 Elm Street"."""
    *name, sort = address.lower().split()
    return "_".join((*name, sort[0]))


def street(text: str) -> Value | None:
    match = _STREET.match(text)
    return match and _value(match, "street", _street_key(match.group()))


def _dialled(text: str) -> Value | None:
    """A phone number that could be nothing else."""
    value = phone(text)
    return value if value and not value.text.isdigit() and value.text.count(".") != 1 else None


def typed(text: str) -> Value | None:
    """A value whose form alone says what it is."""
    first = text.partition(" ")[0].lower().rstrip(".,")
    if first.isalpha():
        if first in lexicon.NUMBERS or first in ("about", "around", "roughly", "a", "an"):
            return amount(text)
        return date(text) or room(text) or time(text) or version(text) or region(text)
    for read in (email, sealed, _ip_address, date, time, street, _dialled, version, region, room, amount, code):
        if value := read(text):
            return value
    return None


def status(text: str) -> tuple[str, Value] | None:
    """A word of state, and the attribute that it is a value of."""
    words = text.split()
    for length in range(min(4, len(words)), 0, -1):
        phrase = " ".join(words[:length])
        if known := lexicon.STATUSES.get(phrase.lower()):
            return known[0], Value(phrase, "", known[1].replace(" ", "_"), " ".join(words[length:]))
    match = _PHASE.match(text)
    return match and ("status", _value(match, "", (match[1] or match[2]).lower()))


def noun(text: str, longest: int = 4) -> Value | None:
    """A bare noun phrase, up to the first function word."""
    words = text.split()
    start = int(bool(words) and words[0].lower() in ("a", "an", "the"))
    stop = start
    while stop < len(words) and words[stop].lower() not in FUNCTION_WORDS:
        stop += 1
    if not 0 < stop - start <= longest or not words[start][0].isalnum():
        return None
    taken = " ".join(words[start:stop])
    return Value(taken, "", taken.lower().replace("-", "_").replace(" ", "_"), " ".join(words[stop:]))


def word(text: str) -> Value | None:
    """A noun phrase that names something rather than judging it."""
    value = noun(text)
    if value is None:
        return None
    lower = value.text.lower().split()
    if (
        value.text.islower()
        and lower[0] not in lexicon.NOUNS_AFTER_ALL
        and (not lexicon.JUDGEMENTS.isdisjoint(lower) or lower[0].endswith(("ing", "ly", *_NOT_NAME_ENDINGS)))
    ):
        return None
    return value


def name(text: str, *, capitalised: bool = False) -> Value | None:
    """A proper name. In lower case it must not look like an ordinary word."""
    words = text.split()
    if len(words) > 1 and words[0].lower() == "the" and (words[1][0].isupper() or words[1] in lexicon.COUNTRIES):
        del words[0]
    if not words or not words[0][0].isalpha():
        return None
    if words[0][0].isupper():
        stop = 1
        while stop < len(words) and words[stop] != "I":
            joins = words[stop] in lexicon.NAME_PARTICLES and stop + 1 < len(words) and words[stop + 1][0].isupper()
            if not (words[stop][0].isupper() or joins):
                break
            stop += 1
        if words[0].lower() in FUNCTION_WORDS and words[0] != "US":
            return None
    else:
        stop = next((at for at, each in enumerate(words) if each.lower() in FUNCTION_WORDS), len(words))
        taken = words[:stop]
        if (
            capitalised
            or not 0 < stop <= 3
            or words[stop : stop + 1] == ["of"]
            or (taken[0].endswith(_NOT_NAME_ENDINGS) and taken[0] not in lexicon.NOUNS_AFTER_ALL)
        ):
            return None
        if taken[0] in lexicon.NOT_PLACES or (taken[0] in lexicon.JUDGEMENTS and (taken[0] != "new" or stop == 1)):
            return None
        if taken[0].endswith("ing") and taken[0] not in lexicon.NOUNS_AFTER_ALL:
            return None
    if stop > _LONGEST_NAME or (words[stop - 1].endswith("'s") and stop < len(words)):
        return None
    shown = " ".join(words[:stop])
    parts = [part for part in shown.lower().replace(".", "").split() if part not in lexicon.COMPANY_SUFFIXES]
    return Value(shown, "", " ".join(parts), " ".join(words[stop:]))


def place(text: str) -> Value | None:
    if value := street(text):
        return value
    value = None if room(text) else name(text)
    if value is None or not names_a_place(value):
        return None
    comparable = lexicon.PLACE_ALIASES.get(value.comparable, value.comparable)
    return Value(value.text, "area" if comparable in lexicon.COUNTRIES else "town", comparable, value.tail)


def names_a_place(value: Value, *, brands: bool = False) -> bool:
    """With `brands`, Slack and Zoom are places too: one can work there, but not live there."""
    first = value.comparable.partition(" ")[0]
    ordinary = first in lexicon.NOT_PLACES or first in lexicon.CATEGORIES or first in lexicon.MONTHS
    ordinary &= not (brands and value.text[0].isupper() and first not in lexicon.MONTHS and first != "home")
    return not ordinary and (
        not value.tail or value.tail.partition(" ")[0].lower() in PREPOSITIONS | {"this", "now", "today"}
    )


def role(text: str) -> Value | None:
    """A job title: a noun phrase that ends in a known role, or "head of" something."""
    value = noun(text)
    if value is None:
        return None
    lower = value.text.lower().split()
    head = lower[-2] if len(lower) > 1 and lower[-1] in ("i", "ii", "iii", "2", "3") else lower[-1]
    if head not in lexicon.ROLES or not lexicon.JUDGEMENTS.isdisjoint(set(lower) - {"new"}):
        return None
    return value
