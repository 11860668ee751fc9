import uuid
from datetime import date

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

pytest.importorskip("langgraph.store.sqlite", reason="needs the langgraph and test_integrations extras")

from langgraph.store.base import GetOp, InvalidNamespaceError, ListNamespacesOp, MatchCondition, PutOp, SearchOp
from langgraph.store.sqlite import SqliteStore

import memwell
from memwell.integrations.langgraph import MemwellStore
from tests.probes import on_disk

LABELS = st.sampled_from(["a", "ab", "a_b", "a-b", "A", "é"])
PATHS = st.lists(LABELS, min_size=1, max_size=3).map(tuple)
NAMESPACES = st.sampled_from([("a",), ("a", "b"), ("ab",), ("a-b",)]) | PATHS
KEYS = st.sampled_from(["k", "K", "k.1", ""])
NUMBERS = st.sampled_from([-1, 0, 1, 1.0, 2.5])
WORDS = st.sampled_from(["", "kiln", "Kiln", "pot's", "成都"])
FIELDS = {"n": st.none() | NUMBERS, "s": st.none() | WORDS, "b": st.booleans(), "list": st.lists(WORDS, max_size=1)}
VALUES = st.fixed_dictionaries({}, optional={**FIELDS, "in": st.fixed_dictionaries({}, optional={"n": NUMBERS})})


def conditions(values):
    operators = st.sampled_from(["$eq", "$ne", "$gt", "$gte", "$lt", "$lte"])
    nulls = st.sampled_from([None, {"$eq": None}, {"$ne": None}])
    return values | nulls | st.dictionaries(operators, values, min_size=1, max_size=2)


TESTS = {"n": conditions(NUMBERS), "s": conditions(WORDS), "in.n": conditions(NUMBERS)} | {
    name: FIELDS[name] for name in ("b", "list")
}
FILTERS = st.lists(st.one_of(st.tuples(st.just(name), test) for name, test in TESTS.items()), max_size=2).map(dict)
MATCHES = st.builds(
    MatchCondition, st.sampled_from(["prefix", "suffix"]), PATHS | st.sampled_from([("*", "b"), ("*",)])
)
PUTS = st.builds(PutOp, NAMESPACES, KEYS, VALUES, st.sampled_from([None, False]), st.none())
OPS = st.one_of(
    PUTS,
    st.builds(PutOp, NAMESPACES, KEYS, st.none(), st.none(), st.none()),
    st.builds(GetOp, NAMESPACES, KEYS, st.booleans()),
    st.builds(lambda *given: SearchOp(*given, limit=1000), st.just(()), FILTERS),
    st.builds(lambda *given: SearchOp(*given, limit=1000), NAMESPACES, FILTERS),
    st.builds(
        ListNamespacesOp,
        st.lists(MATCHES, max_size=2).map(tuple),
        st.none() | st.integers(1, 3),
        st.integers(0, 20),
        st.integers(0, 2),
    ),
)


def comparable(op, result):
    """SQLite stamps whole seconds, so its order among items written together is arbitrary."""
    if isinstance(op, SearchOp):
        return sorted((item.namespace, item.key, item.value) for item in result)
    return (result.namespace, result.key, result.value) if isinstance(op, GetOp) and result else result


def test_it_agrees_with_langgraphs_sqlite_store_on_random_operations():
    memory = memwell.open(":memory:")

    @settings(max_examples=60, phases=[Phase.generate])
    @given(st.lists(PUTS, min_size=5, max_size=10), st.lists(st.lists(OPS, min_size=1, max_size=3), min_size=5))
    def agrees(stock, batches):
        ours = MemwellStore(memory.scope(uuid.uuid4().hex))
        with SqliteStore.from_conn_string(":memory:") as theirs:
            theirs.setup()
            for batch in [stock, *batches, [SearchOp((), limit=1000), ListNamespacesOp()]]:
                for op, found, expected in zip(batch, ours.batch(batch), theirs.batch(batch), strict=True):
                    assert comparable(op, found) == comparable(op, expected), op

    with memory.sync:
        agrees()


@pytest.fixture
def store(memory):
    return MemwellStore(memory)


def keys(items):
    return [item.key for item in items]


async def test_pages_come_newest_update_first(store, clock):
    for namespace, key in [("a", "1"), ("b", "2"), ("a", "3"), ("a", "1")]:
        clock.advance(seconds=1)
        await store.aput((namespace,), key, {})
    assert keys(await store.asearch((), limit=2)) + keys(await store.asearch((), offset=2)) == ["1", "3", "2"]


async def test_a_query_ranks_what_is_indexed_without_an_embedder(store):
    await store.aput(("a", "b"), "kiln", {"text": "The kiln is electric.", "about": {"n": 1}})
    await store.aput(("a",), "wheel", {"text": "The wheel is old.", "note": "kiln"}, index=["{text,title}"])
    await store.aput(("a",), "hidden", {"text": "The kiln is gas."}, index=False)
    (found,) = await store.asearch(("a",), query="kiln")
    assert (found.namespace, found.key, found.score > 0) == (("a", "b"), "kiln", True)
    assert keys(await store.asearch(("a",), query="wheel")) == ["wheel"]
    assert keys(await store.asearch(("a",), query="kiln", filter={"about": {"n": {"$gt": 0}}})) == ["kiln"]
    assert await store.asearch(("a",), query="kiln", filter={"about": {"n": 2}}) == []


async def test_an_item_lives_for_its_minutes_since_it_was_last_read(memory, clock):
    store = MemwellStore(memory, ttl={"default_ttl": 10})
    for key, options in {"read": {}, "peeked": {}, "kept": {"ttl": None}}.items():
        await store.aput(("a",), key, {}, **options)
    clock.advance(minutes=6)
    assert await store.aget(("a",), "read")
    assert await store.aget(("a",), "peeked", refresh_ttl=False)
    clock.advance(minutes=6)
    assert sorted(keys(await store.asearch(("a",)))) == ["kept", "read"]
    assert store.sweep_ttl() == 1


async def test_a_secret_is_read_back_exactly_and_is_not_in_the_file(open_memory, path):
    store, value = MemwellStore(open_memory(path)), {"password": "Tr0ub" + "4dor-77"}
    await store.aput(("a",), "db", value)
    assert (await store.aget(("a",), "db")).value == value
    assert not on_disk(path, value["password"])


async def test_erasing_a_users_scope_erases_their_namespace(memory, store):
    for user in ("ana", "ben"):
        await store.aput(("user", user, "notes"), "k", {})
    await memory.scope("user", "ana").erase_scope()
    assert await store.alist_namespaces() == [("user", "ben", "notes")]


async def test_dates_and_uuids_are_stored_as_json_and_other_objects_are_refused(store):
    await store.aput(("a",), "k", {"on": [date(2020, 3, 9)], "id": uuid.UUID(int=0)})
    assert (await store.aget(("a",), "k")).value == {"on": ["2020-03-09"], "id": str(uuid.UUID(int=0))}
    with pytest.raises(memwell.InvalidInput, match="object"):
        await store.aput(("a",), "k", {"x": object()})
    with pytest.raises(InvalidNamespaceError):
        await store.abatch([PutOp(("ana@example.org",), "k", {})])
