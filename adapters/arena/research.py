"""Where a debater may look things up. No page is fetched: only a search's own excerpts are read."""

import asyncio
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp

from adapters.arena.documents import PASSAGE, RESULTS, Documents
from adapters.recordings.extras import how_to_install, is_installed
from bot.arena.bout import SearchResult
from bot.arena.speaking import Library, SearchError
from bot.errors import UserError
from bot.llm.cache import CachedReply, ReplyCache
from bot.llm.models import Usage
from bot.llm.schema import read_records
from bot.text import one_line

WEB = "web"
_SECONDS = 15
_MOST_BYTES = 4 * 2**20


def read_place(typed: str) -> str:
    """Return a place as a match stores it: a folder by its whole path, to be found again."""
    return typed if typed == WEB or _is_url(typed) else str(Path(typed).expanduser().absolute())


def open_library(place: str, say: Callable[[str], None]) -> Library:
    if place == WEB:
        if not is_installed("ddgs"):
            raise UserError(
                f"To search the web, {how_to_install('search')}, or give a SearXNG URL."
            )
        return Web()
    if _is_url(place):
        return Searxng(place)
    if not Path(place).is_dir():
        raise UserError(f"{place} is not a folder. Research takes a folder, a SearXNG URL or web.")
    return Documents(Path(place), say)


class Web:
    async def search(self, query: str) -> list[SearchResult]:
        from ddgs import DDGS
        from ddgs.exceptions import DDGSException

        try:
            found = await asyncio.to_thread(DDGS(timeout=_SECONDS).text, query, max_results=RESULTS)
        except DDGSException as error:
            raise SearchError(f"the web search said “{one_line(str(error), 100)}”.") from error
        return _sources(found, "href", "body")


class Searxng:
    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/").removesuffix("/search") + "/search"

    async def search(self, query: str) -> list[SearchResult]:
        try:
            found = json.loads(await self._get(query))
        except (aiohttp.ClientError, TimeoutError) as error:
            raise SearchError("SearXNG could not be reached.") from error
        except ValueError as error:
            raise SearchError("SearXNG did not answer in JSON. Check its URL.") from error
        results = found.get("results") if isinstance(found, dict) else None
        return _sources(read_records(results), "url", "content")

    async def _get(self, query: str) -> bytes:
        # These marks would let a model pick engines, or have SearXNG redirect to another site.
        plain = " ".join(word.lstrip("!:<?") for word in query.split())
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_SECONDS)) as session,
            session.get(
                self._url, params={"q": plain, "format": "json"}, allow_redirects=False
            ) as response,
        ):
            if response.status != 200:
                raise SearchError(
                    f"SearXNG answered {response.status}. Check its URL, and that json is among "
                    "search.formats in its settings.yml."
                )
            body = b""
            async for chunk in response.content.iter_any():
                if len(body := body + chunk) > _MOST_BYTES:
                    raise SearchError("SearXNG's answer was too large.")
            return body


@dataclass(frozen=True)
class CachedSearch:
    """Searches all of a debater's places and keeps the results, so a resumed speech is the same."""

    libraries: Mapping[str, Library]
    memory: ReplyCache

    async def search(self, query: str) -> list[SearchResult]:
        answers = await asyncio.gather(*(self._search(place, query) for place in self.libraries))
        found = [source for answer in answers if isinstance(answer, list) for source in answer]
        errors = [answer for answer in answers if isinstance(answer, SearchError)]
        if errors and not found:
            raise errors[0]
        return found

    async def _search(self, place: str, query: str) -> list[SearchResult] | SearchError:
        key = json.dumps(["search", place, query])
        if not (known := await self.memory.get(key)):
            try:
                found = await self.libraries[place].search(query)
            except SearchError as error:
                return error
            if not (known := await self.memory.get(key)):  # another topic may have asked meanwhile
                known = CachedReply({"sources": [asdict(source) for source in found]}, Usage())
                await self.memory.put(key, known)
        return [SearchResult(**source) for source in known.reply["sources"]]


def _sources(results: Iterable[Mapping[str, object]], link: str, text: str) -> list[SearchResult]:
    return [
        SearchResult(
            one_line(str(result.get("title") or ""), 150),
            one_line(str(result[link]), 1000),
            one_line(str(result[text]), PASSAGE),
        )
        for result in results
        if result.get(link) and result.get(text)
    ][:RESULTS]


def _is_url(place: str) -> bool:
    try:
        parts = urlsplit(place)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname)
