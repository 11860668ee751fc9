"""Random sequences of operations, against a model made of dictionaries."""

import itertools
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import memwell
from memwell import NotAllowed, NotFound
from memwell.testing import Clock
from tests.governance.markers import marker, markers_on_disk

SCOPES = [("a",), ("a", "b"), ("a_b",)]
scopes, people, picks = st.sampled_from(SCOPES), st.sampled_from(["Ana", "Ben"]), st.integers(0, 99)
tasks = st.sampled_from([None, "move"])
TEXTS = {False: "{} saw the {} heron.", True: "{}'s locker is {}."}


@dataclass
class Kept:
    """What the model knows of a moment."""

    scope: tuple
    task: str | None
    origin: str | None
    text: str = ""
    states_fact: bool = False
    words: list = field(default_factory=list)
    people: list = field(default_factory=list)
    others: set = field(default_factory=set)
    forgotten: bool = False
    pinned: bool = False
    flagged: bool = False
    canon: bool = False

    @property
    def corroborated(self):
        return len(self.others) >= (1 if self.origin else 2)

    @property
    def barred(self):
        return self.flagged and not self.corroborated


@dataclass
class Account:
    """A claim or a narrative, which cites one moment."""

    scope: tuple
    family: str
    source: str
    word: str


class Machine(RuleBasedStateMachine):
    def __init__(self, target):
        super().__init__()
        self.target, self.clock, self.numbers = target, Clock(), itertools.count()
        self.memory = memwell.open(target, clock=self.clock).sync
        self.moments, self.accounts, self.erased_words, self.pasts = {}, {}, set(), []

    def teardown(self):
        try:
            self.the_past_reads_as_it_did()
        finally:
            self.memory.close()

    def at(self, scope):
        self.clock.advance(minutes=1)
        return self.memory.scope(*scope)

    def pick(self, number):
        id = list(self.moments)[number % len(self.moments)]
        return id, self.moments[id], self.at(self.moments[id].scope)

    def word(self):
        return marker(next(self.numbers))

    def say(self, kept, person, states_fact):
        kept.words.append(self.word())
        kept.people.append(person)
        kept.text, kept.states_fact = TEXTS[states_fact].format(person, kept.words[-1]), states_fact
        return kept.text

    def allowed(self, condition, step):
        if condition:
            step()
        else:
            with pytest.raises(NotAllowed):
                step()
        return condition

    def drop(self, ids):
        for id in ids:
            self.erased_words.update(self.moments.pop(id).words)
        for id in [id for id, account in self.accounts.items() if account.source in ids]:
            self.erased_words.add(self.accounts.pop(id).word)
        if isinstance(self.target, Path) and self.erased_words:
            assert markers_on_disk(self.target) == self.live_words()

    def live_words(self):
        return {w for kept in self.moments.values() for w in kept.words} | {a.word for a in self.accounts.values()}

    @initialize(first=st.lists(st.tuples(scopes, people, tasks, st.booleans()), min_size=3, max_size=6))
    def begin(self, first):
        for scope, person, task, states_fact in first:
            self.remember(scope, person, task, states_fact, None)

    @rule(scope=scopes, person=people, task=tasks, states_fact=st.booleans(), origin=st.sampled_from([None, "mail"]))
    def remember(self, scope, person, task, states_fact, origin):
        kept = Kept(scope, task, origin)
        self.moments[self.at(scope).remember(self.say(kept, person, states_fact), task=task, origin=origin).id] = kept

    @precondition(lambda self: self.moments)
    @rule(number=picks, person=people, states_fact=st.booleans())
    def update(self, number, person, states_fact):
        id, kept, scope = self.pick(number)
        if kept.forgotten:
            self.allowed(False, lambda: scope.update(id, text="refused"))
            return
        scope.update(id, text=self.say(kept, person, states_fact))
        kept.others = set()
        kept.pinned, kept.canon = kept.pinned and not kept.barred, kept.canon and not kept.barred

    @precondition(lambda self: self.moments)
    @rule(number=picks, verb=st.sampled_from(["pin", "unpin", "promote", "forget", "restore", "flag"]), quoted=picks)
    def step(self, number, verb, quoted):
        id, kept, scope = self.pick(number)
        neighbours = [other for other in self.moments.values() if other.scope == kept.scope]
        reason = f"because of {neighbours[quoted % len(neighbours)].words[-1]}"
        refused = (kept.forgotten and verb in ("pin", "unpin", "promote")) or (verb == "pin" and kept.barred)
        if self.allowed(not refused, lambda: getattr(scope, verb)(id, reason=reason)):
            vars(kept).update(
                {
                    "pin": {"pinned": True},
                    "unpin": {"pinned": False},
                    "forget": {"forgotten": True},
                    "restore": {"forgotten": False},
                    "flag": {"flagged": True, "pinned": False, "canon": False, "others": set()},
                }.get(verb, {})
            )

    @precondition(lambda self: self.moments)
    @rule(number=picks, origin=st.sampled_from(["mail", "desk", "phone"]))
    def corroborate(self, number, origin):
        id, kept, scope = self.pick(number)
        if self.allowed(not kept.forgotten, lambda: scope.corroborate(id, origin)):
            kept.others |= {origin} - {kept.origin}

    @precondition(lambda self: self.moments)
    @rule(number=picks, family=st.sampled_from(["claims", "narratives", "canon"]))
    def cite(self, number, family):
        id, kept, scope = self.pick(number)
        word, made = self.word(), []
        write = {
            "claims": lambda: scope.claims.create(f"It was {word}.", source_ids=[id]),
            "narratives": lambda: scope.narratives.put(word, "So it went.", [id]),
            "canon": lambda: scope.canon.add("audit", id),
        }[family]
        if self.allowed(not kept.forgotten and (family == "claims" or not kept.barred), lambda: made.append(write())):
            if family == "canon":
                kept.canon = True
            else:
                self.accounts[made[0].id] = Account(kept.scope, family, id, word)

    @precondition(lambda self: self.moments)
    @rule(number=picks)
    def erase_one(self, number):
        id, kept, scope = self.pick(number)
        assert scope.erase(id, reason=f"drop {kept.words[0]}") == 1
        self.drop({id})

    @rule(scope=scopes, person=people, by=st.sampled_from(["about", "task"]), erase=st.booleans(), deep=st.booleans())
    def remove_some(self, scope, person, by, erase, deep):
        def matches(kept):
            within = kept.scope[: len(scope)] == scope if deep else kept.scope == scope
            named = person in kept.people if erase else person == kept.people[-1]
            return within and (named if by == "about" else kept.task == "move") and (erase or not kept.forgotten)

        chosen = {id for id, kept in self.moments.items() if matches(kept)}
        remove, filters = getattr(self.at(scope), "erase" if erase else "forget"), {"about": person, "task": "move"}
        for dry_run in (True, False):
            assert remove(dry_run=dry_run, descendants=deep, **{by: filters[by]}) == len(chosen)
        if erase:
            self.drop(chosen)
        for id in chosen & self.moments.keys():
            self.moments[id].forgotten = True

    @rule(scope=scopes, whole=st.booleans())
    def erase_all(self, scope, whole):
        gone = [other for other in SCOPES if (other[: len(scope)] if whole else other) == scope]
        chosen = {id for id, kept in self.moments.items() if kept.scope in gone}
        assert (self.at(scope).erase_scope() if whole else self.at(scope).erase(everything=True)) == len(chosen)
        self.pasts = [past for past in self.pasts if past[0] not in gone]
        self.drop(chosen)

    @rule(scope=scopes, named=st.booleans())
    def note_the_present(self, scope, named):
        when = self.at(scope).history.snapshot(f"s{next(self.numbers)}").name if named else self.clock()
        self.pasts.append((scope, when, deepcopy(self.moments)))

    @rule()
    def reopen(self):
        self.memory.close()
        self.memory = memwell.open(self.target, clock=self.clock).sync

    @precondition(lambda self: self.moments)
    @rule(number=picks, other=scopes)
    def another_scope_cannot_reach_it(self, number, other):
        id, kept, _ = self.pick(number)
        if other != kept.scope:
            scope = self.at(other)
            for reach in (scope.get, scope.pin, scope.forget, scope.erase, scope.history.log):
                with pytest.raises(NotFound):
                    reach(id)
            assert scope.search(kept.words[-1]) == []

    @rule()
    def the_past_reads_as_it_did(self):
        for scope, when, then in self.pasts:
            self.agrees(scope, {id: kept for id, kept in then.items() if id in self.moments}, as_of=when)

    @invariant()
    def the_present_agrees(self):
        for scope in SCOPES:
            self.agrees(scope, self.moments)
            for family in ("claims", "narratives"):
                listed = [account.id for account in getattr(self.memory.scope(*scope), family).list()]
                own = {id: a.source for id, a in self.accounts.items() if (a.scope, a.family) == (scope, family)}
                assert listed == [id for id in own if family == "narratives" or not self.moments[own[id]].forgotten]

    def agrees(self, labels, moments, **when):
        scope = self.memory.scope(*labels)
        shown = {id: kept for id, kept in moments.items() if kept.scope == labels and not kept.forgotten}
        assert [(m.id, m.text, m.pinned, m.flagged, m.tier == "testimony") for m in scope.moments(**when)] == [
            (id, kept.text, kept.pinned, kept.flagged, kept.corroborated) for id, kept in shown.items()
        ]
        hits = {hit.moment.id for hit in scope.search("heron", limit=100, **when)}
        assert {id for id, kept in shown.items() if not kept.states_fact} <= hits <= shown.keys()
        values = {fact.value for fact in scope.facts.history(**when)}
        assert values == {kept.words[-1] for kept in shown.values() if kept.states_fact}
        assert {entry.moment_id for entry in scope.canon.list(**when)} == {id for id in shown if shown[id].canon}


def test_random_operations_agree_with_a_simple_model(new_target):
    run_state_machine_as_test(lambda: Machine(new_target()), settings=settings(max_examples=12, stateful_step_count=25))
