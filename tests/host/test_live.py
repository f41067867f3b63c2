import asyncio
import json
from contextlib import suppress
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from tablejudge.host.errors import UnknownToken
from tablejudge.host.host import Host
from tablejudge.host.http import live


@pytest.mark.parametrize("fault", [UnknownToken("the link was replaced"), KeyError("a fault in a view")])
def test_a_stored_order_is_answered_as_stored_even_if_its_report_fails(tmp_path, monkeypatch, fault):
    async def scenario():
        host = Host(tmp_path, {})
        opened = await host.open(await host.setup("battlechess", {}, {}), {"red": "me", "blue": "me"})
        [seat] = opened.table.match.waiting()
        order = {"seat": seat, "decision": opened.table.ticket(seat), "order": "pass"}
        socket = SimpleNamespace(
            headers={"authorization": f"Bearer {opened.token}"},
            state={},
            receive_text=AsyncMock(return_value=json.dumps(order)),
            send_text=AsyncMock(),
        )
        with suppress(KeyError):
            await live._Connection(socket, opened.table, seat, 0, 0).take_order()
        await host.stop()
        assert json.loads(socket.send_text.call_args.args[0]) == {"stored": order["decision"]}

    monkeypatch.setattr(live, "report", Mock(side_effect=fault))
    asyncio.run(scenario())
