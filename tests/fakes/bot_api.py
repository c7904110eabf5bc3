"""Telegram's Bot API on loopback. It refuses what Telegram refuses, and records having done so."""

import asyncio
import itertools
import json
import re
import time
from dataclasses import dataclass, field
from html.parser import HTMLParser

from aiohttp import web

from tests.fakes.loopback import Loopback

TOKEN = "1234:not-a-real-token"
BOT = {"id": 1234, "is_bot": True, "first_name": "Jury", "username": "jury_bot"}
TAGS = {"b", "i", "u", "s", "a", "code", "pre", "blockquote", "tg-spoiler"}
MOST_DOWNLOAD_BYTES = 20 * 2**20
CHAT_PAUSE = 0.5  # Telegram's second, less what a busy test machine may delay one request by


class RefusedError(Exception):
    def __init__(self, description, status=400, **parameters):
        self.body = {"ok": False, "error_code": status, "description": description}
        if parameters:
            self.body["parameters"] = parameters


class Entities(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self._open = "", [], []
        if re.search(r"<(?!/?[a-z-]+[ >])|&(?!lt;|gt;|amp;|quot;|#\d+;)", html):
            raise RefusedError("Bad Request: can't parse entities: unescaped character")
        self.feed(html)
        self.close()
        if self._open:
            raise RefusedError("Bad Request: can't parse entities: unclosed tag")

    def handle_starttag(self, tag, attrs):
        if tag not in TAGS:
            raise RefusedError(f"Bad Request: can't parse entities: unsupported start tag {tag}")
        self.tags.append(tag)
        self._open.append(tag)

    def handle_endtag(self, tag):
        if not self._open or self._open.pop() != tag:
            raise RefusedError("Bad Request: can't parse entities: unmatched end tag")

    def handle_data(self, data):
        self.text += data


@dataclass
class Sent:
    id: int
    chat: int
    text: str = ""
    tags: list = field(default_factory=list)
    buttons: list = field(default_factory=list)
    history: list = field(default_factory=list)
    changed_at: float = 0.0


def user(user_id, name="Sender"):
    return {"id": user_id, "is_bot": False, "first_name": name}


class BotApi(Loopback):
    def __init__(self):
        self.sent = {}
        self.toasts = []
        self.violations = []
        self.blocked = set()
        self.faults = {}  # the next call of a method raises this
        self.polling = False
        self._updates = []
        self._files = {}
        self._ids = itertools.count(1)
        self._last_in_chat = {}

    def routes(self):
        return [
            web.post("/bot{token}/{method}", self._call),
            web.get("/file/bot{token}/documents/{file}", self._download),
        ]

    # What people do

    def send(self, text=None, *, sender=7, name="Sender", chat=None, edited=False, **fields):
        message = self._message(next(self._ids), chat or sender) | {"from": user(sender, name)}
        if text:
            message["text"] = text
        if text and text.startswith("/"):
            command = {"type": "bot_command", "offset": 0, "length": len(text.split()[0])}
            message["entities"] = [command]
        self._push(**{"edited_message" if edited else "message": message | fields})

    def send_file(self, data, *, kind="document", details=None, **fields):
        file_id = f"file{next(self._ids)}"
        self._files[file_id] = data.encode() if isinstance(data, str) else data
        self.send(**{kind: self._file(file_id) | (details or {})}, **fields)

    def press(self, message, button=0, *, sender=None):
        pressed = button if isinstance(button, dict) else message.buttons[button]
        self._push(
            callback_query={
                "id": str(next(self._ids)),
                "from": user(sender or message.chat),
                "chat_instance": "1",
                "data": pressed["callback_data"],
                "message": self._message(message.id, message.chat) | {"text": message.text},
            }
        )

    def showing(self, words, chat=7):
        found = (m for m in list(self.sent.values()) if m.chat == chat and words in m.text)
        return next(found, None)

    def forget_floods(self):
        self._last_in_chat.clear()

    def _push(self, **update):
        self._updates.append({"update_id": next(self._ids), **update})

    # What the bot does

    async def _call(self, request):
        method, form = request.match_info["method"], dict(await request.post())
        try:
            if request.match_info["token"] != TOKEN:
                raise RefusedError("Unauthorized", 401)
            if fault := self.faults.pop(method, None):
                raise fault
            result = await self._poll(form) if method == "getUpdates" else self._do(method, form)
        except RefusedError as refusal:
            return web.json_response(refusal.body, status=refusal.body["error_code"])
        return web.json_response({"ok": True, "result": result})

    def _do(self, method, form):
        match method:
            case "getMe":
                return BOT
            case "deleteWebhook" | "setMyCommands" | "sendChatAction":
                return True
            case "answerCallbackQuery":
                self._check(len(form.get("text", "")) <= 200, "Bad Request: MESSAGE_TOO_LONG")
                self.toasts.append(form.get("text", ""))
                return True
            case "getFile":
                if len(self._files[form["file_id"]]) > MOST_DOWNLOAD_BYTES:
                    raise RefusedError("Bad Request: file is too big")
                return self._file(form["file_id"]) | {"file_path": f"documents/{form['file_id']}"}
            case "sendMessage":
                return self._write(Sent(next(self._ids), int(form["chat_id"])), form)
            case "editMessageText":
                if int(form["message_id"]) not in self.sent:
                    raise RefusedError("Bad Request: message to edit not found")
                return self._write(self.sent[int(form["message_id"])], form)
        return self._check(False, f"Not Found: method {method}", 404)

    def _write(self, message, form):
        if message.chat in self.blocked:
            raise RefusedError("Forbidden: bot was blocked by the user", 403)
        now = time.monotonic()
        rested = now - self._last_in_chat.get(message.chat, 0) >= CHAT_PAUSE
        self._check(rested, "Too Many Requests: retry after 1", 429, retry_after=1)
        self._last_in_chat[message.chat] = now

        text, tags = self._parse(form)
        rows = json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", [])
        buttons = [button for row in rows for button in row]
        self._check(text.strip(), "Bad Request: message text is empty")
        self._check(len(text.encode("utf-16-le")) <= 2 * 4096, "Bad Request: message is too long")
        self._check(len(tags) <= 100, "Bad Request: ENTITIES_TOO_LONG")
        small = all(len(button["callback_data"].encode()) <= 64 for button in buttons)
        self._check(small, "Bad Request: BUTTON_DATA_INVALID")
        if (text, tags, buttons) == (message.text, message.tags, message.buttons):
            raise RefusedError("Bad Request: message is not modified")
        message.history.append(text)
        message.tags, message.buttons, message.changed_at, message.text = tags, buttons, now, text
        self.sent[message.id] = message
        return self._message(message.id, message.chat) | {"from": BOT, "text": text}

    def _parse(self, form):
        if form.get("parse_mode") != "HTML":
            return form["text"], []
        try:
            parsed = Entities(form["text"])
        except RefusedError as refusal:
            self.violations.append(refusal.body["description"])
            raise
        return parsed.text, parsed.tags

    def _check(self, allowed, description, status=400, **parameters):
        if not allowed:
            self.violations.append(description)
            raise RefusedError(description, status, **parameters)

    async def _poll(self, form):
        self.polling = True
        offset = int(form.get("offset", 0))
        while self._updates and self._updates[0]["update_id"] < offset:
            self._updates.pop(0)
        for _ in range(int(float(form.get("timeout", 0)) * 100)):
            if self._updates:
                break
            await asyncio.sleep(0.01)
        return self._updates[:100]

    async def _download(self, request):
        return web.Response(body=self._files[request.match_info["file"]])

    def _file(self, file_id):
        size = len(self._files[file_id])
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": size}

    def _message(self, message_id, chat):
        kind = "private" if chat > 0 else "supergroup"
        return {
            "message_id": message_id,
            "date": int(time.time()),
            "chat": {"id": chat, "type": kind},
        }
