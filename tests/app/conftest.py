import pytest
from samples import serving


@pytest.fixture(scope="session")
def english():
    """The address of a server with the bundled words."""
    with serving() as server:
        yield server.address
