"""Discord's gateway: sessions, shards, heartbeats and RESUME."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from aiohttp import web

from tests.wire import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    identify: dict
    socket: web.WebSocketResponse | None = None
    request: web.Request | None = None
    events: list[dict] = field(default_factory=list)
    id: str = field(default_factory=lambda: str(payloads.snowflake()))

    def serves(self, guild_id):
        shard, count = self.identify["shard"]
        return (guild_id >> 22) % count == shard

    async def dispatch(self, name, data):
        """Send an event, or keep it for a RESUME if the connection is down."""
        event = {"op": DISPATCH, "t": name, "s": len(self.events) + 1, "d": data}
        self.events.append(event)
        if self.socket is not None and not self.socket.closed:
            with suppress(ConnectionError):  # The bot was killed.
                await self.socket.send_json(event)

    def drop(self):
        """Cut the connection with no goodbye."""
        self.socket = None
        self.request.transport.abort()


class Gateway:
    def __init__(self, channels, changed):
        self.url = None
        self.sessions = []
        self.resumes = []
        self.refuse_with = None  # A close code with which to answer IDENTIFY.
        self.choose = lambda serving: serving[-1:]  # Which of a shard's sessions get an event.
        self._channels = channels
        self._changed = changed
        self._told = {}  # Each channel as the bot last heard of it.

    @property
    def connected(self):
        return [session for session in self.sessions if session.socket is not None]

    async def dispatch(self, guild_id, name, data):
        serving = [session for session in self.sessions if session.serves(guild_id)]
        assert serving, "No process serves that server's shard"
        for session in self.choose(serving):
            await session.dispatch(name, data)

    async def catch_up(self, channel):
        """Tell the bot of a channel that is new or has changed, by sending its server afresh."""
        if channel.bot_invited and self._told.get(channel.id) != channel:
            channels = [one for one in self._channels.values() if one.guild_id == channel.guild_id]
            self._told.update({one.id: replace(one) for one in channels})
            server = payloads.guild(channel.guild_id, channels)
            for session in self.sessions:
                if session.serves(channel.guild_id):
                    await session.dispatch("GUILD_CREATE", server)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        try:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                await self._receive(request, socket, frame.json())
                self._changed()
        except ConnectionError:
            pass  # The bot was killed.
        finally:
            for session in self.sessions:
                if session.socket is socket:
                    session.socket = None
            self._changed()
        return socket

    async def _receive(self, request, socket, frame):
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif frame["op"] == IDENTIFY and self.refuse_with:
            await socket.close(code=self.refuse_with)
        elif frame["op"] == IDENTIFY:
            await self._greet(Session(frame["d"], socket, request))
        elif frame["op"] == RESUME:
            await self._resume(request, socket, frame["d"])

    async def _greet(self, session):
        guilds = {}
        for channel in self._channels.values():
            if session.serves(channel.guild_id) and channel.bot_invited:
                self._told[channel.id] = replace(channel)
                guilds.setdefault(channel.guild_id, []).append(channel)
        ready = {
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": session.identify["shard"],
            "user": payloads.user(payloads.BOT),
            "application": {"id": str(payloads.BOT.id), "flags": 0},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
        }
        await session.dispatch("READY", ready)
        for guild_id, channels in guilds.items():
            await session.dispatch("GUILD_CREATE", payloads.guild(guild_id, channels))
        self.sessions.append(session)

    async def _resume(self, request, socket, asked):
        self.resumes.append(asked)
        session = next((one for one in self.sessions if one.id == asked["session_id"]), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        sent = asked["seq"]
        while sent < len(session.events):
            await socket.send_json(session.events[sent])
            sent += 1
        session.socket, session.request = socket, request
        await session.dispatch("RESUMED", {})
