import pytest

from memwell.intake import Draft, Drop, InvalidInput, Mission, MissionRule, ProposedSecret
from memwell_plugs.mission import apply_mission

SUPPORT = Mission(
    "support",
    rules=[MissionRule("refund", phrases=["money back", "退款"], patterns=[r"RMA-\d+"], importance=0.95)],
    keep_unmatched=False,
)


def test_without_a_mission_nothing_changes():
    draft = Draft("ok")
    assert apply_mission(draft) is draft


@pytest.mark.parametrize("text", ["ok", "Thanks so much!", "Got it, sounds good 👍", "👍", "Let me check the file."])
def test_a_code_agent_drops_filler(text):
    assert apply_mission(Draft(text, mission="code_agent")) == Drop("filler for mission code_agent")


@pytest.mark.parametrize("text", ["Thanks, the port is 8443.", "42", "Postgres", "好的，端口是八千", "x += 1"])
def test_short_text_that_says_something_is_kept_as_it_is(text):
    draft = Draft(text, mission="code_agent")
    assert apply_mission(draft) is draft


@pytest.mark.parametrize(
    ("mission", "text", "category"),
    [
        ("code_agent", "We decided on Postgres.", "decision"),
        ("code_agent", "The importer raises a KeyError on empty rows.", "bug"),
        ("code_agent", "Let me check why the login crashes.", "bug"),
        ("code_agent", "POST /orders takes a list of items.", "api_contract"),
        ("code_agent", "Never push to main.", "constraint"),
        ("code_agent", "TODO: add retries", "todo"),
        ("code_agent", "I prefer tabs.", "preference"),
        ("code_agent", "Version 2 is deployed.", "project_state"),
        ("assistant", "I’m allergic to peanuts.", "constraint"),
        ("assistant", "My sister is called Ida.", "personal"),
        ("assistant", "Remind me to water the plants.", "todo"),
        ("assistant", "The dentist appointment is on Friday.", "event"),
    ],
)
def test_what_matters_to_the_mission_is_categorised_and_raised(mission, text, category):
    draft = apply_mission(Draft(text, mission=mission))
    assert draft.categories == (category,)
    assert draft.importance > 0.5


def test_an_importance_that_was_given_stands():
    assert apply_mission(Draft("We decided on Postgres.", mission="code_agent", importance=0.1)).importance == 0.1


@pytest.mark.parametrize("mission", ["assistant", SUPPORT])
@pytest.mark.parametrize(
    "fields", [{"pinned": True}, {"kind": "instruction"}, {"secret": True}, {"secrets": (ProposedSecret("PIN", "1"),)}]
)
def test_pins_instructions_and_secrets_are_never_dropped(mission, fields):
    draft = Draft("ok", mission=mission, **fields)
    assert apply_mission(draft) is draft


@pytest.mark.parametrize("text", ["I want my Money\nback", "see rma-77", "我要退款了"])
def test_a_user_defines_a_mission_as_data(text):
    draft = apply_mission(Draft(text, mission=SUPPORT))
    assert (draft.categories, draft.importance) == (("refund",), 0.95)


def test_a_mission_can_keep_only_what_its_rules_match():
    assert apply_mission(Draft("money backlog", mission=SUPPORT)) == Drop("matches no rule of mission support")


def test_an_unknown_mission_names_the_known_ones():
    with pytest.raises(InvalidInput, match="'code_agent' or 'assistant'"):
        apply_mission(Draft("hello", mission="coder"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Mission(""), "name"),
        (lambda: Mission("m", filler="ok"), "filler"),
        (lambda: Mission("m", drop=["("]), "drop"),
        (lambda: Mission("m", rules=["bug"]), "rules"),
        (lambda: MissionRule("bug"), "phrases or patterns"),
        (lambda: MissionRule("bug", phrases=["bug"], importance=2), "importance"),
    ],
)
def test_a_bad_mission_is_refused_when_it_is_made(make, cause):
    with pytest.raises(InvalidInput, match=cause):
        make()
