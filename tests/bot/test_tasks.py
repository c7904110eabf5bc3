import asyncio

import pytest

from bot.tasks import all_or_none


@pytest.mark.parametrize("cause", [asyncio.CancelledError, ValueError])
async def test_a_stopped_call_finishes_tidying_up(cause):
    started, fail, tidied = asyncio.Event(), asyncio.Event(), []

    async def quick():
        await fail.wait()
        raise ValueError

    async def slow_to_tidy():
        try:
            started.set()
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0.01)
            tidied.append(True)

    both = asyncio.create_task(all_or_none(quick(), slow_to_tidy()))
    await started.wait()
    if cause is ValueError:
        fail.set()
    else:
        both.cancel()
    with pytest.raises(cause):
        await both
    assert tidied == [True]
