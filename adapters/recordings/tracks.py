"""Chooses among the caption tracks that yt-dlp lists for a video."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

_FORMATS = ("vtt", "srt")
_AUTOMATIC_TAG = re.compile(r"^ai-|-x-autogen$")  # Bilibili and Vimeo list these with human ones


@dataclass(frozen=True)
class _Track:
    tag: str
    is_automatic: bool
    file: Mapping[str, Any]

    @property
    def language(self) -> str:
        return _language(_AUTOMATIC_TAG.sub("", self.tag))


def best_captions(video: Mapping[str, Any]) -> Mapping[str, Any] | None:
    """People's captions in the spoken language, else automatic ones, else people's in any other."""
    tracks = list(_tracks(video))
    human = [track for track in tracks if not track.is_automatic]
    automatic = [track for track in tracks if track.is_automatic]
    spoken = _spoken_language(video, automatic)
    # Automatic captions in any other language are a machine's translation.
    ranked = [track for track in human + automatic if track.language == spoken] + human
    return ranked[0].file if ranked else None


def _tracks(video: Mapping[str, Any]) -> Iterator[_Track]:
    for listing in ("subtitles", "automatic_captions"):
        for tag, files in (video.get(listing) or {}).items():
            usable = [f for f in files if f.get("ext") in _FORMATS and not _is_translated(f)]
            if usable:
                is_automatic = listing != "subtitles" or bool(_AUTOMATIC_TAG.search(tag or ""))
                file = min(usable, key=lambda file: _FORMATS.index(file["ext"]))
                yield _Track(tag or "", is_automatic, file)


def _is_translated(file: Mapping[str, Any]) -> bool:
    return "tlang" in parse_qs(urlsplit(file.get("url") or "").query)  # YouTube's target language


def _spoken_language(video: Mapping[str, Any], automatic: list[_Track]) -> str | None:
    if (stated := _language(video.get("language") or "")) not in ("", "und"):
        return stated
    originals = [track for track in automatic if track.tag.endswith("-orig")]
    heard = {track.language for track in originals or automatic}
    return heard.pop() if len(heard) == 1 else None


def _language(tag: str) -> str:
    return re.split(r"[-_]", tag.lower())[0]
