"""Starting the yard on a database that an earlier release stored."""

from tests.support.sql import old_file

GUILD_ID = 1456074443976605696
FIRST_ID = {
    1: 1456074443980800011,
    2: 1456074443980800014,
    3: 1456074443980800018,
    4: 1456074443980800018,
    5: 1456074443980800018,
    6: 1456074443980800018,
    7: 1456074443980800019,
    8: 1456074443980800020,
    9: 1456074443980800023,
    10: 1456074443980800023,
    11: 1456074443980800023,
}
DANS_DM_ID = {
    1: 1456074443980800041,
    2: 1456074443980800135,
    3: 1456074443980800103,
    4: 1456074443980800095,
    5: 1456074443980800049,
    6: 1456074443980800049,
    7: 1456074443980800025,
    8: 1456074443980800026,
    9: 1456074443980800029,
    10: 1456074443980800029,
    11: 1456074443980800029,
}
BALANCES = {
    1: [760, 640, 995, 995],
    2: [1010, 910, 1015, 995],
    3: [1043, 930, 995, 1002],
    4: [800, 1080, 995, 995],
    5: [880, 1000, 1002, 988],
    6: [880, 1000, 1002, 988],
    7: [880, 1000, 1002, 988],
    8: [885, 978, 997, 983, 1000],
    9: [885, 978, 997, 983, 1000],
    10: [885, 978, 997, 983, 1000],
    11: [885, 978, 997, 983, 1000],
}


async def upgrade(yard, version, after):
    """The file's server, channels and members are given the ids of the yard's."""
    yard.porch = yard.guild.create_text_channel("porch")
    places = (yard.channel, yard.ann, yard.bob, yard.cat, yard.dan, yard.porch)
    ids = {FIRST_ID[version] + index: each.id for index, each in enumerate(places)}
    ids |= {GUILD_ID: yard.guild.id, DANS_DM_ID[version]: yard.dan.user.dm_channel.id}
    await yard.wait(after)
    yard.path = old_file(yard.path.with_name("old.db"), version, ids)
    await yard.restart()
    return yard
