"""English words that hint at what a text is, or at what a query wants. Other languages go without these hints."""

FIRST_PERSON = "i me my mine myself im ive we us our ours weve"
SECOND_PERSON = "you your yours yourself youre youve"
TIME_WORDS = """
    yesterday today tonight tomorrow ago last next recently lately week weekend month year
    monday tuesday wednesday thursday friday saturday sunday fri
    january february march april june july august september october november december
    """
NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve twenty thirty hundred thousand dozen twice"

IN_TEXT = (FIRST_PERSON, SECOND_PERSON, TIME_WORDS, NUMBER_WORDS)
"""The lists that stored indexes depend on."""

ASKS_WHEN = r"\bwhen\b|\b(?:what|which) (?:date|day|time|week|month|year)\b|\bhow long\b"
ASKS_AMOUNT = r"\bhow (?:many|much|old|often|far|long)\b"
ASKS_ASSISTANT = (
    r"\b(?:did|had|have) you\b|\byou (?:had |have |previously |once )?(?:\w+ed|said|told|gave|wrote)\b"
    r"|\byour (?:\w+ )?(?:advice|answer|suggestion|recommendation|explanation|reply)|\bassistant\b"
)

LIGHT_WORDS = """
    say tell mention talk discuss ask happen remember recall remind know think get go come make take give put use
    like want need good best kind type sort thing way often long time day one new mean work look help let
    """
"""Words of a query that say little about its subject."""
