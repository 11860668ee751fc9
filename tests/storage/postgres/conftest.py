import pytest

from tests.postgres_server import Unavailable, temporary_cluster


@pytest.fixture(scope="session")
def own_postgres():
    """A cluster that tests may crash and make roles in, even if MEMWELL_TEST_POSTGRES names a server."""
    try:
        with temporary_cluster() as cluster:
            yield cluster
    except Unavailable as reason:
        pytest.skip(f"PostgreSQL {reason}")


@pytest.fixture
def schema(target):
    return target.rpartition("schema=")[2]
