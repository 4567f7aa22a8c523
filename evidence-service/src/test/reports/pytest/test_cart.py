import pytest


@pytest.fixture
def database() -> None:
    raise ConnectionError("no database")


def test_adds() -> None:
    print("\x00 <not xml> ]]>")


def test_totals() -> None:
    assert "€11" == "€12"


def test_stores(database: None) -> None:
    pass


@pytest.mark.skip(reason="no carrier")
def test_ships() -> None:
    pass


@pytest.mark.xfail(reason="not yet")
def test_refunds() -> None:
    raise NotImplementedError


@pytest.mark.parametrize("count", [1, 2])
def test_holds(count: int) -> None:
    assert count > 0
