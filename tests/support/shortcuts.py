"""Cheaper ways to the same results, for what every test in a yard pays for."""

import asyncio
from contextlib import asynccontextmanager
from copy import deepcopy
from functools import lru_cache
from types import SimpleNamespace
from unittest.mock import patch

from simcord import components, env, gateway, results
from simcord.http import router

from bot.core.discord import drawing
from renderers import render
from tests.support.sql import opened

_migrated = []


async def new_database(path):
    """The bot makes the first, and the rest are copies of that."""
    if not _migrated:
        await (await opened(path)).aclose()
        _migrated.append(path.read_bytes())
    path.touch(mode=0o600)
    path.write_bytes(_migrated[0])


@lru_cache(maxsize=1000)
def _picture(scene):
    """Compressed quickly, as a busy bot's are. The pixels are the same."""
    return render(scene, hurried=True)


@asynccontextmanager
async def remembering_pictures():
    with patch.object(drawing, "render", _picture):
        yield


_PLAIN = {str, int, bool, float, type(None)}


def _copy_of_json(value):
    kind = type(value)
    if kind is dict:
        return {k: v if type(v) in _PLAIN else _copy_of_json(v) for k, v in value.items()}
    if kind is list:
        return [_copy_of_json(each) for each in value]
    return value if kind in _PLAIN else deepcopy(value)


def _unless_busy(look):
    def looked(state, *arguments):
        work = state.work
        if work.executors or any(each.when is None for each in work.callbacks):
            return False
        return look(state, *arguments)

    return looked


async def _nap(seconds):
    await asyncio.sleep(0 if asyncio.get_running_loop()._ready else seconds)


def hasten_simcord():
    # It copies a message's buttons a dozen times, and `deepcopy` is slow.
    components.deepcopy = results.deepcopy = _copy_of_json
    gateway.copy = router.copy = SimpleNamespace(deepcopy=_copy_of_json)
    # It walks every task's stack to see if the bot is at rest, even when it plainly is not.
    env._is_parked = _unless_busy(env._is_parked)
    env._virtualize_recognized_waits = _unless_busy(env._virtualize_recognized_waits)
    # It naps when only a callback is left, though that is ready to run.
    env.asyncio = SimpleNamespace(**{**vars(asyncio), "sleep": _nap})
