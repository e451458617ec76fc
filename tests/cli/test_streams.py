import pytest

from coparse.cli.streams import BATCH_SIZE, batches


@pytest.mark.parametrize("size", [0, 1, BATCH_SIZE, 2 * BATCH_SIZE + 1])
def test_every_item_arrives_once_and_in_order(size):
    found = list(batches(range(size)))
    assert [item for batch in found for item in batch] == list(range(size))
    assert all(0 < len(batch) <= BATCH_SIZE for batch in found)


def test_items_before_an_error_are_not_lost():
    stream = batches(1 / number for number in (1, 0))
    assert next(stream) == [1]
    with pytest.raises(ZeroDivisionError):
        next(stream)
