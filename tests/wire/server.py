"""A small Discord on loopback: its REST API, and members who use the bot through the gateway.

async with Discord() as discord:
    table = discord.add_channel()
    ...  # Start the bot with DISCORD_API_URL=discord.api_url.
    roll = await discord.slash(Member("Ann"), table, "roll", dice="2d6")
    reply = await roll.reply()
"""

import asyncio
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web
from discord import Permissions

from tests.wire import payloads
from tests.wire.gateway import Gateway

TOKEN = "OTAwMDAw.loopback.not-a-real-token"
PATIENCE = 60
COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7


@dataclass
class Call:
    method: str
    path: str
    body: object
    files: dict[str, bytes]
    status: int | None = None
    at: float = field(default_factory=time.perf_counter)


@dataclass
class Fault:
    method: str
    pattern: str
    times: float
    status: int | None = None
    code: int = 0
    release: asyncio.Event | None = None
    carried_out: bool = False
    errors: dict | None = None


@dataclass
class Interaction:
    discord: "Discord"
    payload: dict
    sent_at: float = field(default_factory=time.perf_counter)
    answered_at: float | None = None
    response: dict | None = None  # The callback's body: its type and data.
    original: dict | None = None  # The message that the response made or changed.
    edited: bool = False  # Whether the original has been edited through this interaction.
    followups: list[dict] = field(default_factory=list)
    posted: list[dict] = field(default_factory=list)  # Ordinary messages, matched by their nonce.
    told_at: float | None = None  # When its first public message appeared.
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    told: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self):
        self.told_at = self.told_at or time.perf_counter()
        self.told.set()

    async def answer(self):
        """The first response, which may be a deferral."""
        await asyncio.wait_for(self.answered.wait(), PATIENCE)
        return self.response

    async def reply(self):
        """The first message with something in it, after a deferral if there was one."""
        if (await self.answer())["type"] in (MESSAGE, UPDATE):
            return self.original
        return await self.discord.until(self._deferred_reply)

    @property
    def messages(self):
        """All that it led to and that is still there."""
        everything = [*filter(None, [self.original]), *self.posted, *self.followups]
        return [one for one in everything if one["id"] in self.discord.messages]

    def _deferred_reply(self):
        if later := self.posted or self.followups:
            return later[0]
        # A bare "Done." only ends the private deferral, so that a public message can follow.
        return self.original if self.edited and self.original["content"] != "Done." else None


class Discord:
    def __init__(self):
        self.application = payloads.application()
        self.commands = []
        self.session_starts = {"total": 1000, "remaining": 999, "reset_after": 14_400_000}
        self.blocking = False  # As Cloudflare does, in front of Discord.
        self.calls = []
        self.channels = {}
        self.messages = {}  # By id, as they stand after every edit.
        self.edited_at = {}
        self.replies_to = {}  # From a message's id to that of the one from which it hangs.
        self.shows_command = {}  # By message: the options that anyone who sees it can read.
        self.files = {}  # What members and the bot have attached, by address.
        self.interactions = {}  # By token.
        self.expired = set()  # Tokens whose 15 minutes are over.
        self.gateway = Gateway(self.channels, self._changed)
        self._posted = defaultdict(list)
        self._by_id = {}
        self._nonces = {}
        self._faults = []
        self._change = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/files/{number}", self._download)
        app.router.add_route("*", "/api/v10{path:/.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        port = self._runner.addresses[0][1]
        self._url = f"http://127.0.0.1:{port}"
        self.api_url = f"{self._url}/api/v10"
        self.gateway.url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def add_channel(self, guild_id=None, **details):
        """A text channel, in a new server by default."""
        channel = payloads.Channel(guild_id or payloads.snowflake(), **details)
        self.channels[str(channel.id)] = channel
        return channel

    def upload(self, name, data):
        url = f"{self._url}/files/{payloads.snowflake()}"
        self.files[url] = data
        return payloads.Upload(name, len(data), url)

    async def slash(self, who, where, command, /, **options):
        data = payloads.invocation(self.commands, command, options)
        return await self.send(payloads.interaction(COMMAND, who, where, data))

    async def autocomplete(self, who, where, command, focused, /, **options):
        data = payloads.invocation(self.commands, command, options, focused)
        return await self.send(payloads.interaction(AUTOCOMPLETE, who, where, data))

    async def press(self, who, message, name, values=None):
        """Press a button, or choose values in a select, found by its label or custom_id."""
        parts = payloads.components(message)
        part = next(one for one in parts if name in (one.get("label"), one.get("custom_id")))
        data = {"custom_id": part["custom_id"], "component_type": part["type"], "values": values}
        payload = payloads.interaction(COMPONENT, who, self.channels[message["channel_id"]], data)
        return await self.send({**payload, "message": dict(message)})

    async def send(self, payload):
        """Deliver an interaction; the same payload again is a repeated delivery."""
        interaction = self.interactions.setdefault(payload["token"], Interaction(self, payload))
        self._by_id[payload["id"]] = interaction
        await self.gateway.catch_up(self.channels[payload["channel_id"]])
        await self.gateway.dispatch(int(payload["guild_id"]), "INTERACTION_CREATE", payload)
        return interaction

    def fail(self, method, pattern, status, code=0, times=1, carried_out=False, errors=None):
        """Answer the next calls whose path matches with a status and Discord's error code."""
        self._faults.append(Fault(method, pattern, times, status, code, None, carried_out, errors))

    def recover(self):
        self._faults.clear()

    def hold(self, method, pattern, times=1):
        """Keep the next calls whose path matches waiting, until the returned event is set."""
        self._faults.append(Fault(method, pattern, times, release=asyncio.Event()))
        return self._faults[-1].release

    def history(self, channel):
        return [self.messages[id] for id in self._posted[str(channel.id)] if id in self.messages]

    def called(self, method, pattern):
        return [one for one in self.calls if one.method == method and re.search(pattern, one.path)]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                await self._change.wait()
        return result

    def _changed(self):
        self._change.set()
        self._change = asyncio.Event()

    async def _download(self, request):
        return web.Response(body=self.files[str(request.url)])

    async def _serve(self, request):
        try:
            call = Call(request.method, request.match_info["path"], *await _read(request))
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed.
        if self.blocking:
            return web.Response(status=429, text="<html>Error 1015</html>")
        self.calls.append(call)
        self._changed()
        call.status, body = await self._injected(call, request) or self._route(
            call, request.headers
        )
        self._changed()
        # discord.py takes a 429 without Via for a ban, and wants no charset in the content type.
        headers = {"Via": "1.1 loopback", "Content-Type": "application/json"}
        if body is None:
            return web.Response(status=call.status)
        return web.Response(status=call.status, body=json.dumps(body).encode(), headers=headers)

    async def _injected(self, call, request):
        for fault in self._faults:
            if fault.times and fault.method == call.method and re.search(fault.pattern, call.path):
                fault.times -= 1
                if fault.carried_out:
                    self._route(call, request.headers)
                if fault.status:
                    status, body = _error(fault.status, fault.code)
                    return status, body | ({"errors": fault.errors} if fault.errors else {})
                await fault.release.wait()
        return None

    def _route(self, call, headers):
        parts = call.path.strip("/").split("/")
        by_token = parts[0] in ("interactions", "webhooks")
        if not by_token and headers.get("Authorization") != f"Bot {TOKEN}":
            return _error(401, 0)
        if parts[0] == "channels" and (refusal := _barred(self.channels.get(parts[1]), call)):
            return refusal
        match call.method, *parts:
            case "GET", "users", "@me":
                return 200, payloads.user(payloads.BOT)
            case "GET", "oauth2", "applications", "@me":
                return 200, self.application
            case "GET", "gateway", "bot":
                limit = self.session_starts
                return 200, {"url": self.gateway.url, "shards": 1, "session_start_limit": limit}
            case "GET", "applications", _, "commands":
                return 200, self.commands
            case "PUT", "applications", _, "commands":
                self.commands = [payloads.registered(command) for command in call.body]
                return 200, self.commands
            case "POST", "interactions", _, token, "callback":
                return self._respond(self.interactions[token], call)
            case _, "webhooks", _, token, *_ if not self.interactions[token].response:
                return _error(404, 10015)
            case _, "webhooks", _, token, *_ if token in self.expired:
                return _error(401, 50027)
            case "POST", "webhooks", _, token:
                return 200, self._follow_up(self.interactions[token], call)
            case _, "webhooks", _, token, "messages", "@original":
                self.interactions[token].edited |= call.method == "PATCH"
                return self._message((self.interactions[token].original or {}).get("id"), call)
            case _, "webhooks", _, token, "messages", number:
                own = any(one["id"] == number for one in self.interactions[token].followups)
                return self._message(number if own else None, call)
            case _, "channels", _, "messages", number:
                return self._message(number, call)
            case "GET", "channels", number if number in self.channels:
                return 200, payloads.channel(self.channels[number])
            case "POST", "channels", number, "messages":
                return 200, self._ordinary(number, call)
            case "PUT" | "DELETE", "channels", _, "messages", "pins", _:
                return 204, None
        return _error(404, 0)

    def _respond(self, interaction, call):
        if interaction.response:
            return _error(400, 40060)
        kind, data = call.body["type"], call.body.get("data") or {}
        if kind in (MESSAGE, DEFERRED_MESSAGE):
            interaction.original = self._answer(interaction, data, call.files)
            if kind == DEFERRED_MESSAGE:
                interaction.original["flags"] |= payloads.LOADING
        elif kind in (UPDATE, DEFERRED_UPDATE):
            pressed = interaction.payload["message"]
            interaction.original = self.messages.get(pressed["id"], pressed)
            if kind == UPDATE:
                self._edit(interaction.original, data, call.files)
        interaction.response, interaction.answered_at = call.body, time.perf_counter()
        interaction.answered.set()
        receipt, resource = {"id": interaction.payload["id"]}, {"type": kind}
        if message := interaction.original:
            receipt["response_message_id"] = message["id"]
            receipt["response_message_loading"] = bool(message["flags"] & payloads.LOADING)
            receipt["response_message_ephemeral"] = bool(message["flags"] & payloads.EPHEMERAL)
            if kind in (MESSAGE, UPDATE):
                resource["message"] = message
        return 200, {"interaction": receipt, "resource": resource}

    def _follow_up(self, interaction, call):
        message = interaction.original
        # The first follow-up takes the place of a deferral, and keeps its visibility.
        if message and message["flags"] & payloads.LOADING and message["id"] in self.messages:
            self._edit(message, call.body, call.files)
        else:
            message = self._answer(interaction, call.body, call.files)
        interaction.followups.append(message)
        return message

    def _answer(self, interaction, body, files):
        """It is a reply to the pressed message or to the first response, or shows the command."""
        message = self._post(interaction.payload["channel_id"], body, files)
        if parent := interaction.payload.get("message") or interaction.original:
            self.replies_to[message["id"]] = parent["id"]
        else:
            self.shows_command[message["id"]] = interaction.payload["data"]
        if not message["flags"] & payloads.EPHEMERAL:
            interaction.tell()
        return message

    def _ordinary(self, channel_id, call):
        nonce = call.body.get("nonce", "")
        assert len(nonce) <= 25
        if call.body.get("enforce_nonce") and nonce in self._nonces:
            return self._nonces[nonce]
        message = self._nonces[nonce] = self._post(channel_id, call.body, call.files)
        if interaction := self._by_id.get(nonce.partition(".")[0]):
            interaction.posted.append(message)
            interaction.tell()
        return message

    def _message(self, number, call):
        if number not in self.messages:
            return _error(404, 10008)
        if call.method == "DELETE":
            del self.messages[number]
            return 204, None
        if call.method == "PATCH":
            self._edit(self.messages[number], call.body, call.files)
        return 200, self.messages[number]

    def _post(self, channel_id, body, files):
        message = {**payloads.message(channel_id), "flags": body.get("flags") or 0}
        self.messages[message["id"]] = self._fill(message, body, files)
        self._posted[channel_id].append(message["id"])
        return message

    def _edit(self, message, body, files):
        self._fill(message, body, files)["flags"] &= ~payloads.LOADING
        self.edited_at[message["id"]] = time.perf_counter()

    def _fill(self, message, body, files):
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                message[key] = body[key] or empty
        # A message that has once been Components V2 stays so.
        message["flags"] |= (body.get("flags") or 0) & payloads.CARD
        assert not (message["flags"] & payloads.CARD and message["content"]), body
        if files:
            message["attachments"] = [payloads.attachment(self.upload(*f)) for f in files.items()]
        return message


def _barred(channel, call):
    """What a channel's permissions and a thread's state refuse. Answers go around them."""
    if channel is None:
        return _error(404, 10003)
    may = Permissions(channel.bot_permissions)
    shut_out = channel.hidden_from_bot or (channel.kind == payloads.VOICE and not may.connect)
    if shut_out or not (may.view_channel and channel.bot_invited):
        return _error(403, 50001)
    if channel.locked and call.method != "GET":
        return _error(403, 160005)
    if channel.archived and call.method == "PATCH":
        return _error(400, 50083)
    may_send = may.send_messages_in_threads if channel.parent else may.send_messages
    if (call.method == "POST" and not may_send) or (call.files and not may.attach_files):
        return _error(403, 50013)
    channel.archived &= call.method != "POST"
    return None


def _error(status, code):
    return status, {"code": code, "message": f"Error {code or status}", "retry_after": 0.05}


async def _read(request):
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), {}
    form = await request.post()
    uploads = [part for part in form.values() if isinstance(part, web.FileField)]
    return json.loads(form["payload_json"]), {one.filename: one.file.read() for one in uploads}
