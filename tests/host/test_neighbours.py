"""What one client does slows or stops nobody else. How soon the others are answered is in the benchmarks."""

import asyncio
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest

from tablejudge.host import host as hosting
from tablejudge.host import workers
from tablejudge.host.errors import OverLimit
from tablejudge.host.players.clients import CLIENT, Slots, client_at
from tablejudge.host.tables.cache import IDLE_BYTES
from tablejudge.host.workers import Workers
from tests.clubs import ROSTER
from tests.servers import Server, sql

BOTH = {"red": "me", "blue": "me"}


def test_a_client_is_an_address_or_a_whole_ipv6_subnet():
    assert client_at("2001:db8::1") == client_at("2001:db8::ffff:2") != client_at("2001:db8:0:1::1")
    assert client_at("::ffff:192.0.2.1") == client_at("192.0.2.1") != client_at("192.0.2.2")


def test_a_slot_is_kept_for_others_and_waiting_clients_take_turns():
    async def scenario():
        slots, began = Slots(2, most_waiting=4), []

        async def job(client):
            await slots.take(client)
            began.append(client)

        jobs = [asyncio.create_task(job(client)) for client in "aaaaaaabcb"]
        await asyncio.sleep(0)
        for client in "baca":
            slots.give_back(client)
            await asyncio.sleep(0)
        assert "".join(began) == "aabcbaa"
        assert isinstance(jobs[6].exception(), OverLimit)

    asyncio.run(scenario())


@pytest.mark.parametrize("seed", range(20))
def test_no_slot_is_lost_however_jobs_are_cancelled(seed):
    async def scenario():
        slots, rng, jobs = Slots(2), Random(seed), []

        async def job(client):
            await slots.take(client)
            try:
                for _ in range(rng.randrange(4)):
                    await asyncio.sleep(0)
            finally:
                slots.give_back(client)

        for _ in range(200):
            jobs += [asyncio.create_task(job(rng.choice("aab"))) for _ in range(rng.randrange(3))]
            for doomed in rng.sample(jobs[-6:], min(len(jobs), rng.randrange(2))):
                doomed.cancel()
            await asyncio.sleep(0)
        ended = await asyncio.wait_for(asyncio.gather(*jobs, return_exceptions=True), 30)
        assert not [fault for fault in ended if isinstance(fault, Exception)]
        await asyncio.wait_for(asyncio.gather(*map(slots.take, "aab")), 30)

    asyncio.run(scenario())


def test_work_that_nobody_waits_for_is_stopped(monkeypatch):
    async def scenario():
        pool = Workers()
        first = await pool.run(os.getpid)
        abandoned = [asyncio.create_task(pool.run(time.sleep, 3_600)) for _ in range(30)]
        await asyncio.sleep(0.05)
        for job in abandoned:
            job.cancel()
        assert await asyncio.wait_for(pool.run(os.getpid), 60) != first
        pool.close()

    monkeypatch.setattr(workers, "LONGEST_UNWANTED", 0)
    asyncio.run(scenario())


def test_workers_that_were_killed_while_idle_are_replaced():
    async def scenario():
        pool = Workers()
        for pid in set(await asyncio.gather(pool.run(os.getpid), pool.run(os.getpid))):
            os.kill(pid, signal.SIGTERM)
        await asyncio.sleep(0.2)
        assert await pool.run(abs, -3) == 3
        pool.close()

    asyncio.run(scenario())


def test_a_table_that_is_found_while_it_is_being_opened_is_in_memory_once(tmp_path):
    async def scenario():
        host = hosting.Host(tmp_path, {})
        write, found = host.store.write, []

        async def write_and_find(writes):
            await write(writes)
            found.append(asyncio.create_task(host.table(writes[1][1]["id"])))
            await asyncio.wait(found, timeout=0.3)

        host.store.write = write_and_find
        opened = await host.open(await host.setup("battlechess", {}, {}), BOTH)
        assert await found[0] is opened.table
        await host.stop()

    asyncio.run(scenario())


def test_a_background_job_goes_on_after_a_fault(tmp_path):
    async def scenario():
        host, reads = hosting.Host(tmp_path, {}), []

        def fail(query):
            reads.append(query)
            raise OSError("the disk is busy")

        host.store.read_blocking = fail
        await host.start()
        async with asyncio.timeout(30):
            while sum("wants_bot" in str(query) for query in reads) < 2:
                await asyncio.sleep(0.05)
        assert not any(task.done() for task in host.services.tasks)
        await host.stop()

    asyncio.run(scenario())


def test_each_client_has_allowances_of_its_own(tmp_path, monkeypatch):
    async def scenario():
        host = hosting.Host(tmp_path, {})
        setup, opened = await host.setup("battlechess", {}, {}), []
        for client in "aaab":
            CLIENT.set(client)
            with suppress(OverLimit):
                await host.open(setup, BOTH)
                opened.append(client)
        await host.stop()
        return opened

    monkeypatch.setattr(hosting, "NEW_TABLES_A_MINUTE", 2)
    assert asyncio.run(scenario()) == ["a", "a", "b"]


def test_idle_tables_are_kept_by_their_size(tmp_path):
    async def scenario():
        host = hosting.Host(tmp_path, {})
        setup = await host.setup("battlechess", {}, {})
        for _ in range(10):
            table = (await host.open(setup, BOTH)).table
            table.size = IDLE_BYTES // 3
            host.cache.keep(table)
        await host.stop()
        return len(host.cache._recent)

    assert asyncio.run(scenario()) == 3


def test_opening_and_chatting_are_safe_to_repeat_at_once_or_after_a_restart(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(4) as pool:
        roster = server.http.post("rosters", json={"text": ROSTER}).json()
        bodies = {
            "tables": {"game": "vs", "seats": {"red": "me", "blue": "invite"}},
            "competitions": {"title": "Cup", "organiser": {"name": "Olga"}, "roster": roster},
        }

        def send(path, key="k" * 16, **more):
            return server.http.post(path, json=bodies[path] | more, headers={"Idempotency-Key": key})

        first = {}
        for path in bodies:
            first[path], *again = (answer.json() for answer in pool.map(send, [path] * 4))
            assert again == [first[path]] * 3
        chat = f"tables/{first['tables']['id']}/chat"
        bodies[chat] = {"seat": "red", "text": "Hello"}
        for _ in range(2):
            server.http.headers["Authorization"] = f"Bearer {first['tables']['token']}"
            assert send(chat).is_success
            server.restart()
        assert {path: send(path).json() for path in first} == first
        assert sql(tmp_path, "SELECT count(*) FROM tables UNION ALL SELECT count(*) FROM chat") == [
            (2,),
            (1,),
        ]
        others = [send("tables", key="j" * 16), send("tables", name="Ann")]
        assert len({first["tables"]["token"], *(answer.json()["token"] for answer in others)}) == 3
        assert send("tables", key="short").status_code == 400


def test_an_idle_host_does_not_keep_asking_for_tables_that_want_a_bot(tmp_path, monkeypatch):
    monkeypatch.setattr(hosting, "UNATTENDED_PAUSE", 0)
    asked = []

    async def idle():
        host = hosting.Host(tmp_path, {})
        read = host.store.read
        host.store.read = lambda query: asked.append(str(query)) or read(query)
        await host.start()
        await asyncio.sleep(0.3)
        await host.stop()

    asyncio.run(idle())
    assert sum("wants_bot" in query for query in asked) == 1
