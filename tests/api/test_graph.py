from datetime import UTC, date, datetime

import pytest

import memwell


def on(month, day, year=2026):
    return datetime(year, month, day, tzinfo=UTC)


def triples(edges):
    return {(edge.source, edge.relation, edge.target) for edge in edges}


@pytest.fixture
async def ana(memory):
    scope = memory.scope("ana")
    await scope.remember("My brother Ben lives in Ghent.", speaker="Ana", occurred_at=on(3, 1))
    await scope.remember("Ben met Žofie in May 2019. The roof leaked yesterday.", speaker="Ana", occurred_at=on(3, 5))
    await scope.remember("Žofie works at Tidewell.", speaker="Ana", occurred_at=on(3, 7))
    return scope


async def test_neighbours_have_typed_edges_that_cite_their_moments(ana):
    again = await ana.remember("Yes, Ben lives in Ghent.")
    around = {neighbour.name: neighbour for neighbour in await ana.graph.neighbours("BEN")}
    assert {name: neighbour.kind for name, neighbour in around.items()} == {
        "Ana": "person",
        "Ghent": "place",
        "Žofie": "person",
    }
    assert triples(around["Ana"].edges) == {("Ben", "brother_of", "Ana")}
    (edge,) = around["Ghent"].edges
    assert len(edge.source_ids) == 2
    assert edge.source_ids[-1] == again.id
    assert [found.name for found in await ana.graph.neighbours("zofie", relation="works_at")] == ["Tidewell"]


async def test_entities_that_only_share_moments_come_after_stated_relations(ana):
    first, second = await ana.graph.neighbours("Ghent")
    assert (first.name, second.name, second.edges[0].relation) == ("Ben", "Ana", "mentioned_with")


async def test_links_to_records_and_names_are_part_of_the_graph(ana):
    note = await ana.remember("the lease")
    await ana.link("Ben", "signed", note.id)
    assert (await ana.graph.neighbours("Ben", relation="signed"))[0].kind == "record"
    assert [found.name for found in await ana.graph.neighbours(note.id)] == ["Ben"]


async def test_entities_are_listed_by_how_often_they_are_named(ana):
    assert await ana.graph.entities(kind="place") == [memwell.Node("Ghent", "place", 1)]
    assert {node.name for node in await ana.graph.entities(limit=3)} == {"Ana", "Ben", "Žofie"}


async def test_a_timeline_is_in_the_order_of_events_and_takes_the_dates_beside_the_name(ana):
    timeline = await ana.graph.timeline("Ben")
    assert [(entry.start, entry.dated) for entry in timeline] == [(on(5, 1, 2019), True), (on(3, 1), False)]
    assert await ana.graph.timeline("Ben", since=on(5, 20, 2019), until=on(3, 1)) == timeline[:1]
    assert await ana.graph.timeline("Ben", since=on(3, 1)) == await ana.graph.timeline("Ben", limit=1) == timeline[1:]


@pytest.mark.parametrize("format", ["markdown", "plain", "xml"])
async def test_a_relative_date_keeps_its_day_whenever_it_is_recalled(open_memory, format):
    now = [datetime(2026, 3, 9, 23, 30, tzinfo=UTC)]  # 10 March in Tokyo
    ana = open_memory(clock=lambda: now[0]).scope("ana", timezone="Asia/Tokyo")
    receipt = await ana.remember("Saw the vet yesterday", speaker="Ana")
    now[0] = on(9, 1, 2027)
    assert [span.start.date() for span in (await ana.get(receipt.id)).dates] == [date(2026, 3, 9)]
    for entity in ("Ana", "vet", None):
        assert [entry.start.date() for entry in await ana.graph.timeline(entity)] == [date(2026, 3, 9)]
    assert "yesterday = 2026-03-09" in (await ana.recall("When was the vet?", format=format)).render()


async def test_a_neighbourhood_grows_with_depth_and_stops_at_its_limit(ana):
    async def names(entity, **options):
        part = await ana.graph.neighbourhood(entity, **options)
        drawn = {node.name for node in part.nodes}
        assert {end for edge in part.edges for end in (edge.source, edge.target)} <= drawn
        return drawn, part.truncated

    assert await names("Tidewell") == ({"Tidewell", "Žofie"}, False)
    assert await names("Tidewell", depth=2) == ({"Tidewell", "Žofie", "Ben", "Ana"}, False)
    assert await names("Tidewell", depth=2, limit=3) == ({"Tidewell", "Žofie", "Ben"}, True)
    assert await names(None) == ({"Tidewell", "Žofie", "Ben", "Ana", "Ghent"}, False)
    assert await names("Nobody") == (set(), False)


@pytest.mark.parametrize("verb", ["forget", "erase"])
async def test_what_is_removed_leaves_the_graph(ana, verb):
    (entry,) = await ana.graph.timeline("Tidewell")
    await getattr(ana, verb)(entry.moment.id)
    assert await ana.graph.timeline("Tidewell") == await ana.graph.neighbours("Tidewell") == []
    assert "Tidewell" not in repr([await ana.graph.neighbourhood(), await ana.graph.neighbours("Žofie")])


async def test_an_edge_from_an_expired_moment_is_not_current(memory):
    await memory.remember("Ben works at Tidewell.", occurred_at=on(1, 1, 2001), valid_until=on(1, 1, 2002))
    (neighbour,) = await memory.graph.neighbours("Ben")
    assert not neighbour.edges[0].current


async def test_the_graph_keeps_to_its_scope_unless_others_are_included(memory, ana):
    other = memory.scope("other")
    await other.remember("Ben visited Oslo in 2010.")
    assert [found.name for found in await other.graph.neighbours("Ben", relation="visited")] == ["Oslo"]
    assert await ana.graph.neighbours("Oslo") == []
    assert [entry.start.year for entry in await ana.including(other).graph.timeline("Ben")] == [2010, 2019, 2026]


async def test_the_graph_can_be_read_as_it_was(open_memory):
    now = [on(3, 1)]
    memory = open_memory(clock=lambda: now[0])
    await memory.remember("Ben met Noor.")
    now[0] = on(3, 3)
    await memory.remember("Ben met Omar.")
    assert [found.name for found in await memory.graph.neighbours("Ben", as_of=on(3, 2))] == ["Noor"]
    assert len(await memory.graph.entities(as_of=on(3, 2))) == 2


async def test_the_blocking_twin_gives_the_same_answers(ana):
    assert ana.sync.graph.neighbourhood("Ben") == await ana.graph.neighbourhood("Ben")


async def test_bad_arguments_are_refused(ana):
    for call in (ana.graph.neighbours(" "), ana.graph.timeline(since=on(1, 1).replace(tzinfo=None))):
        with pytest.raises(memwell.InvalidInput):
            await call


@pytest.mark.parametrize("first", ["I live in Porto.", "I live in Porto and my sister Noor keeps bees."])
async def test_an_edge_falls_with_the_fact_that_it_states_and_returns_with_it(memory, first):
    async def is_current():
        (porto,) = await memory.graph.neighbours("Ana", relation="lives_in")
        recalled = {edge.relation for edge in (await memory.recall("Where does Ana live?")).associations}
        assert ("lives_in" in recalled) == porto.edges[0].current
        return porto.edges[0].current

    await memory.remember(first, speaker="Ana", occurred_at=on(1, 1, 2020))
    move = await memory.remember("I moved to Ghent.", speaker="Ana", occurred_at=on(1, 1, 2021))
    assert not await is_current()
    assert all(sister.edges[0].current for sister in await memory.graph.neighbours("Ana", relation="sister_of"))
    assert len(await memory.graph.timeline("Ana")) == 2
    await memory.forget(move.id)
    assert await is_current()


async def test_an_earlier_age_is_not_a_current_edge(memory):
    await memory.remember("Ben is 34 years old.", occurred_at=on(1, 1, 2020))
    await memory.remember("Ben just turned 35.", occurred_at=on(1, 1, 2021))
    ages = await memory.graph.neighbours("Ben", relation="aged")
    assert [(age.name, age.edges[0].current) for age in ages] == [("35 years old", True), ("34 years old", False)]


async def test_a_packet_lists_an_extracted_edge_but_does_not_say_again_what_it_shows(memory):
    receipt = await memory.remember("Ben works at Tidewell.")
    packet = await memory.recall("Where does Ben work?")
    assert triples(packet.associations) == {("Ben", "works_at", "Tidewell")}
    assert "Associations" not in packet.render()
    assert (await memory.recall("Where does Ben work?", exclude=[receipt.id])).associations == ()


async def test_an_edge_from_a_part_that_is_not_shown_is_dated_by_its_event(memory):
    filler = "The kettle was descaled and left to dry. " * 40
    await memory.remember(
        f"{filler}\n\nBen visited Lisbon.\n\n{filler}\n\nThe winch jammed.", occurred_at=on(3, 4, 2021)
    )
    assert "2021-03-04: Ben → visited → Lisbon" in (await memory.recall("winch jammed", depth=2)).render()
