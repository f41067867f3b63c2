"""The words of a notice. Whatever is secret in one is filtered by the match for its reader."""

import base64
import secrets

import msgspec

from tablejudge.core.errors import either
from tablejudge.host.correspondence.outbox import MAIL, Letter, queued
from tablejudge.host.correspondence.state import Prompt, SlowState, Wait
from tablejudge.host.correspondence.times import when
from tablejudge.host.players.offers import CLAIM_AFTER_DAYS
from tablejudge.host.players.tokens import digest
from tablejudge.host.storage import schema
from tablejudge.host.storage.mutes import muted_by
from tablejudge.host.storage.store import Write
from tablejudge.host.table_state import TableState

MARK = "== Write your orders above this line =="
NO_CLOCK = f"There is no clock, but a game that waits {CLAIM_AFTER_DAYS} days for a move can be claimed."
LOG_LINES = 300
CHAT_LINES = 50
POSTED_LINES = 20

_ADD_CODE = schema.reply_codes.insert()


def title(table: TableState, state: SlowState) -> str:
    return state.title or table.match.game.title


def standing(table: TableState, state: SlowState, waits: list[Wait], zone: str) -> list[str]:
    """How the game ended or who is waited for, in words that anyone may read."""
    if result := table.match.result:
        winners = either(map(str.title, result.winners), "and")
        return [f"The game is over. {f'{winners} won' if winners else 'It is drawn'}: {result.reason}."]
    return [f"Waiting for {wait.what}{_by(state, wait, zone)}." for wait in waits]


def _by(state: SlowState, wait: Wait, zone: str) -> str:
    if state.held(wait):
        return "; the clock is stopped until a notice can be delivered"
    due = state.due(wait)
    return f" until {when(due, zone)}; after that, {wait.default}" if due else ""


def new_code() -> str:
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def last_notice(table: TableState, state: SlowState, number: int, text: str) -> Write:
    """Its code is never stored, so a reply does nothing."""
    address = state.members[number].address
    last = Letter(f"{title(table, state)}: your last notice", text, to=address, code=new_code())
    return queued(table.id, None, MAIL, last)


def letter(
    table: TableState,
    state: SlowState,
    number: int,
    news: list[str],
    prompts: list[Prompt],
    waits: list[Wait],
    revision: str,
) -> list[Write]:
    """A member's notice and its reply code. No line of it reads as an order, and `MARK` comes first."""
    match, member = table.match, state.members[number]
    seat, code = None if table.on_hold else member.seat or None, new_code()
    events, chat = table.log(seat), table.chat.heard_by(member.seat)
    log, said = events[member.log_sent :], chat[member.chat_sent :]
    member.log_sent, member.chat_sent = len(events), len(chat)
    if said and (player := (players := table.players()).get(member.seat)):
        muted = {other for (other,) in table.services.store.read_blocking(muted_by(player))}
        said = [remark for remark in said if players.get(remark.seat) not in muted]
    view = table.view(seat)
    link = f"{table.services.url}#/table/{table.id}/{state.secret(table.secret, 'link', number)}"
    samples = [f"Example: {sample}" for prompt in prompts for sample in prompt.samples]
    remarks = [f"{r.name or r.seat.title()}{' (team)' if r.team else ''}: {r.text}" for r in said]
    above = [
        [MARK],
        news,
        _section("Since your last notice", [str(event) for event in log], LOG_LINES),
        _section("Chat", remarks, CHAT_LINES),
        [prompt.text for prompt in prompts],
        ['Reply with one order to a line, without the word "Example".', *samples] if samples else [],
        standing(table, state, waits, member.zone),
    ]
    orders = match.game.standing_orders if member.role == "player" else ()
    below = [
        *(
            f'{order.label}: this is on; reply "standing {order.name} off" to end it.'
            if order.name in match.standing(member.seat)
            else f'{order.label}: reply "standing {order.name}".'
            for order in orders
        ),
        *([] if state.clock or state.title else [NO_CLOCK]),
        f"Your own link: {link}",
        "Do not forward this mail: whoever has it can act as you.",
        'Reply "status" for a fresh notice, "chat" and your words to talk, or "zone Europe/Berlin" to set '
        'your time zone. Reply "stop" to get no more of these.',
    ]
    topic = prompts[0].subject if prompts else "game over" if match.result else "news"
    written = Letter(
        to=member.address,
        subject=f"{title(table, state)}: {topic}",
        above=_paragraphs(above),
        board="" if view is None else match.stage.draw(view),
        below="\n".join(below),
        code=code,
        game=match.setup.game,
        seat=seat,
        view=msgspec.Raw(msgspec.json.encode(view if match.stage is match.game else None)),
    )
    row = {"code": digest(code), "table_id": table.id, "member": number, "link_version": member.link_version}
    row |= {"reply_ticket": table.reply_ticket(seat) if seat else "", "revision": revision}
    return [(_ADD_CODE, row), queued(table.id, number, MAIL, written)]


def posts(table: TableState, state: SlowState, waits: list[Wait]) -> list[Write]:
    """A notice for each channel that follows this table. It has no link, since links are secrets."""
    match, writes = table.match, []
    for channel in table.services.settings.channel:
        if channel.table == table.id if channel.table else state.trusted and state.title:
            team = channel.team.lower()
            events = table.log(team if team in match.seats else None)
            log = [str(event) for event in events[state.posted.get(channel.name, 0) :]]
            state.posted[channel.name] = len(events)
            text = _paragraphs([_section("News", log, POSTED_LINES), standing(table, state, waits, "UTC")])
            writes.append(queued(table.id, None, channel.name, Letter(title(table, state), text)))
    return writes


def _section(heading: str, lines: list[str], limit: int) -> list[str]:
    cut = f" (the last {limit} lines of {len(lines)})" if len(lines) > limit else ""
    return [f"{heading}{cut}:", *(f"* {line}" for line in lines[-limit:])] if lines else []


def _paragraphs(paragraphs: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
