"""Sorting a text into categories by the phrases in it."""

from memwell_plugs.extraction._lexicon import FUNCTION_WORDS, table

# Punctuation is dropped before matching, so "don't" is "don t".
_PHRASES = {
    "decision": """
        decided decision we_chose i_chose we_agreed agreed_to agreed_on settled_on opted_for opted_to let_s_go_with
        we_ll_go_with i_ll_go_with re_going_with m_going_with we_ll_use we_will_use let_s_use we_picked
    """,
    "bug": """
        bug bugs traceback stack_trace segfault regression crashes crashing deadlock race_condition memory_leak
        null_pointer an_exception an_error this_error the_error fails_with fails_when is_failing are_failing is_broken
        flaky root_cause typeerror valueerror keyerror
    """,
    "api_contract": """
        endpoint endpoints request_body response_body status_code query_parameter api_returns api_accepts api_contract
        openapi get_api post_api put_api delete_api json_schema breaking_change
    """,
    "constraint": """
        must must_not mustn_t never_use not_allowed is_required are_required requirement constraint at_most
        no_more_than cannot_exceed can_t_exceed is_forbidden rate_limit do_not_use don_t_use
    """,
    "todo": """
        todo fixme to_do_list remind_me don_t_forget i_need_to we_need_to still_need_to action_item action_items
        remember_to follow_up_with follow_up_on
    """,
    "preference": """
        i_prefer we_prefer prefers d_prefer d_rather would_rather i_like i_really_like i_enjoy i_dislike i_hate
        i_don_t_like can_t_stand my_favorite my_favourite s_favorite s_favourite my_fav dislikes
    """,
    "project_state": """
        deployed merged shipped in_progress blocked_on blocked_by is_blocked in_review rolled_back milestone
        is_done is_complete is_live went_live tests_pass on_track behind_schedule currently_working_on
    """,
    "plan": "i_plan we_plan plan_to planning_to planning_on planning_a m_going_to re_going_to m_gonna intend_to",
    "schedule": "deadline appointment is_due due_on due_by scheduled rescheduled postponed",
    "health": """
        allergic allergy allergies diagnosed diagnosis medication prescription symptoms surgery doctor dentist therapist
        injury injured hospital
    """,
    "finance": "budget invoice salary mortgage rent savings refund taxes loan insurance",
    "travel": "flight flights hotel itinerary vacation trip_to road_trip passport",
}
# Each takes back one hit: "that must be hard" sets no constraint.
_EXCEPTIONS = {
    "constraint": """
        that_must you_must_be must_have_been must_ve must_feel must_have_felt it_must_be_so it_must_be_a a_must must_say
        must_admit must_be_nice must_be_great must_be_tough must_be_hard must_be_amazing must_be_really
    """,
    "decision": "haven_t_decided not_decided t_decided_yet",
}
# A passing word does not make a long text one of a kind: each so many characters call for another phrase.
_CHARS_A_PHRASE = 1000


def _by_rarest_word() -> dict[bytes, list[tuple[bytes, str]]]:
    index: dict[bytes, list[tuple[bytes, str]]] = {}
    for category, phrases in _PHRASES.items():
        for phrase in table(phrases):
            key = max(phrase.split(), key=lambda word: (word not in FUNCTION_WORDS and word != "really", len(word)))
            index.setdefault(key.encode(), []).append((f" {phrase} ".encode(), category))
    return index


_INDEX = _by_rarest_word()
_KEYS = frozenset(_INDEX)
_TAKEN_BACK = {name: [f" {phrase} ".encode() for phrase in table(phrases)] for name, phrases in _EXCEPTIONS.items()}


def categories_of(words: list[bytes], distinct: frozenset[bytes]) -> list[str]:
    """The categories of a text, given its lower-case words in order and as a set."""
    keys = _KEYS & distinct
    if not keys:
        return []
    line = b" %b " % b" ".join(words)
    hits: dict[str, int] = {}
    for key in keys:
        for phrase, category in _INDEX[key]:
            if count := line.count(phrase):
                hits[category] = hits.get(category, 0) + count
    needed = len(line) // _CHARS_A_PHRASE + 1
    return [name for name in sorted(hits) if hits[name] - sum(map(line.count, _TAKEN_BACK.get(name, ()))) >= needed]
