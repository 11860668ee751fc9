"""Facts from English sentences, with no language model."""

from memwell.intake import Draft
from memwell_plugs.facts._reader import read
from memwell_plugs.facts._stated import comparable

__all__ = ["comparable", "extract_facts"]


def extract_facts(draft: Draft) -> Draft:
    """Adds to `draft.facts` what the text asserts about the present.

    Questions, suppositions, plans, quotations and the past yield nothing, and neither does what an assistant, a tool
    or a system prompt says. At most 64 facts are taken, from the first 5,000 sentences. Facts that were proposed
    earlier are given the forms in which extracted ones are compared, so that either can supersede the other.
    """
    if draft.facts:
        draft = draft.replace(facts=tuple(made for fact in draft.facts for made in comparable(fact, draft)))
    if draft.role not in ("user", "document") or draft.secret:
        return draft
    speaker = "" if draft.role == "document" else draft.speaker or "user"
    facts = read(draft, speaker)
    return draft.replace(facts=(*draft.facts, *facts)) if facts else draft
