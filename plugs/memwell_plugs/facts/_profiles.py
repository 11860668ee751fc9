"""Notes that another memory system wrote about its user: "Lives in Ghent", "User's name is Ana"."""

import re

KIND = "profile"

_USER = re.compile(r"(?:the )?user(['’]s)? ", re.IGNORECASE)
_IRREGULAR = {"is": "am", "has": "have", "does": "do", "doesn't": "don't", "isn't": "am not", "goes": "go"}
_VERBS = frozenset(
    {"live", "work", "like", "love", "prefer", "enjoy", "dislike", "hate", "own", "use", "speak", "drive", "play"}
    | {"eat", "drink", "avoid", "study", "teach", "manage", "run", "reside", "report", "take", "want", "need"}
)
_PRESENT = {f"{verb}s": verb for verb in _VERBS} | {"studies": "study", "teaches": "teach"} | _IRREGULAR
_PAST = frozenset({"moved", "relocated", "joined", "left", "quit", "started", "switched", "became", "was"})
_ADVERBS = frozenset({"now", "currently", "recently", "also", "still", "no", "longer", "just", "really"})
_OWNED = frozenset({"name", "age", "birthday", "email", "phone", "job", "occupation", "favorite", "favourite"})


def restated(text: str, speaker: str) -> str:
    """Under its speaker's name ("Acme: Launch is on Friday"), a note is read only if it can be tied to that name.

    Otherwise the name would pass for a setting, or the note for one about everybody's launch.
    """
    note = text.removeprefix(f"{speaker}: ")
    said = _in_first_person(note)
    return "" if text != note == said and not note.startswith(("I ", "I'", "My ")) else said


def _in_first_person(text: str) -> str:
    """Only the opening changes. A note about somebody else comes back as it is."""
    named = _USER.match(text)
    rest = text[named.end() :] if named else text
    words = rest.split(" ", 3)
    if (named and named[1]) or words[0].lower() in _OWNED:
        return f"My {rest[:1].lower()}{rest[1:]}"
    at = next((at for at, word in enumerate(words) if word.lower() not in _ADVERBS), 0)
    verb = words[at].lower()
    if not (named or verb in _PRESENT or verb in _PAST):
        return text
    return " ".join(["I", *(word.lower() for word in words[:at]), _PRESENT.get(verb, verb), *words[at + 1 :]])
