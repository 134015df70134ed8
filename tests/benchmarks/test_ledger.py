"""The ledger benchmark still runs. Its times mean nothing at this size, so none is judged."""

import pytest

from benchmarks import ledger
from benchmarks.big_server import FEWEST_MEMBERS, TRANSFERS_EACH

pytestmark = pytest.mark.slow


async def test_its_servers_pass_the_audit_and_every_row_is_measured(tmp_path, capsys):
    sizes = (FEWEST_MEMBERS, FEWEST_MEMBERS * ledger.SMALLER_BY)
    servers = [await ledger.prepare(tmp_path, members) for members in sizes]
    for members, server in zip(sizes, servers, strict=True):
        assert server.found.counts["transfers"] == members * TRANSFERS_EACH
        assert server.audit.problems == []
        assert server.audit.balances == members
        assert server.audit.showed_progress

    timings = await ledger.measure(*servers, samples=2)
    ledger.print_data(*servers)
    ledger.print_timings(timings)
    ledger.print_audits(*servers)

    printed = capsys.readouterr().out
    assert [each.case.name for each in timings] == [case.name for case in ledger.cases()]
    for each in timings:
        assert len(each.small) == len(each.full) == (1 if each.case.once else 2)
        assert each.case.name in printed
