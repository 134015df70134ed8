"""What a feature's `cog.py` is written with."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.discord.client import Client
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import Handler, Reply, Tap, answering
from bot.core.events import Dispatcher, Listener
from bot.core.options import ChannelId, Option
from bot.core.refusals import NotAllowed
from bot.core.scheduler import Scheduler
from bot.core.screen import Screen
from bot.core.services import Service, add_once, needs

MOST_SUGGESTIONS = MOST_OPTIONS = 25

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])
Command = app_commands.Command[Any, ..., None]


class Cog(Service, commands.Cog):
    client = needs(Client)

    async def cog_load(self) -> None:
        for name, method in inspect.getmembers(type(self)):
            if register := getattr(method, "register", None):
                register(self, getattr(self, name))
        for each in self.built_commands():
            (self.app_command or self.client.tree).add_command(each)

    def built_commands(self) -> Iterable[Command | app_commands.Group]:
        """Those whose options depend on other features: see `command_with`."""
        return ()


class GroupCog(Cog, commands.GroupCog):
    """Its commands are subcommands of its `name`."""


def command(name: str, description: str, /, **options: str) -> Callable[[F], Command]:
    """For a method that takes a `Reply`, and then the options, which `options` describes."""

    _check_descriptions(description, *options.values())

    def decorate(method: F) -> Command:
        @wraps(method)
        async def answered(cog: Cog, interaction: discord.Interaction, /, **values: object) -> None:
            async with answering(interaction) as reply:
                await method(cog, reply, **values)

        described: Any = app_commands.describe(**options)(answered)
        return app_commands.Command(name=name, description=description, callback=described)

    return decorate


def command_with(
    name: str, description: str, handler: Callable[..., Awaitable[None]], *options: Option
) -> Command:
    """The `handler` gets a `Reply`, and every option by name."""

    async def answered(interaction: discord.Interaction, /, **values: object) -> None:
        async with answering(interaction) as reply:
            await handler(reply, **values)

    _check_descriptions(description, *(each.description for each in options))
    if len(options) > MOST_OPTIONS:
        raise ValueError(f"/{name} has {len(options)} options, and Discord allows {MOST_OPTIONS}.")
    # discord.py reads a command's options from its callback's signature.
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY)
    vars(answered)["__signature__"] = inspect.Signature([first, *map(_parameter, options)])
    app_commands.describe(**{each.name: each.description for each in options})(answered)
    for each in options:
        choices = [app_commands.Choice(name=label, value=v) for v, label in each.choices.items()]
        if choices:
            app_commands.choices(**{each.name: choices})(answered)
    return app_commands.Command(name=name, description=description, callback=answered)


def button(*verbs: str) -> Callable[[F], F]:
    """For a method that takes a `Tap`. A verb stands in posted buttons, so it never changes."""

    def register(cog: Cog, method: Handler) -> None:
        for verb in verbs:
            add_once(cog.client.buttons, verb, method)

    return _on_loading(register)


def pages(verb: str) -> Callable[[F], F]:
    """For a method that takes a `Reply`, a page's index and the `of` of `paged`, and gives that."""

    def register(cog: Cog, page: Callable[[Reply, int, str], Awaitable[Screen]]) -> None:
        async def turn(tap: Tap) -> None:
            index, _, of = tap.press.argument.partition("/")
            await tap.reply.replace(await page(tap.reply, number_in(index), of))

        add_once(cog.client.buttons, verb, turn)

    return _on_loading(register)


def on_event(kind: str, *, first: bool = False) -> Callable[[F], F]:
    """For a method that takes the subject of `emit`. With `first`, before earlier features'."""

    def register(cog: Cog, method: Listener) -> None:
        listeners = cog.core.get(Dispatcher).listeners[kind]
        listeners.insert(0 if first else len(listeners), method)

    return _on_loading(register)


def on_timer(kind: str) -> Callable[[F], F]:
    """For a method that takes the subject of `set_timer`."""
    return _on_loading(lambda cog, each: add_once(cog.core.get(Scheduler).handlers, kind, each))


def is_admin(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def check_admin(interaction: discord.Interaction) -> None:
    """Discord's own check is only a default, which a server can override for anyone."""
    if not is_admin(interaction):
        raise NotAllowed("not_an_admin")


def _on_loading(register: Callable[[Cog, Any], object]) -> Callable[[F], F]:
    def mark(method: F) -> F:
        vars(method)["register"] = register
        return method

    return mark


def _check_descriptions(*descriptions: str) -> None:
    if len(longest := max(descriptions, key=len)) > 100:
        raise ValueError(f"Discord allows a description 100 characters: shorten {longest!r}.")


def _parameter(option: Option) -> inspect.Parameter:
    kind = _Channel if option.kind is ChannelId else option.kind
    if option.range:
        kind = app_commands.Range[kind, *option.range]
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(option.name, keyword, default=option.default, annotation=kind)


class _Channel(app_commands.Transformer[discord.Client]):
    """By its id, as the interaction gives it: the cache may lack the channel."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.voice, kinds.stage_voice, kinds.forum, kinds.media]

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> int:
        return value.id
