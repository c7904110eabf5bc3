"""Fetches the captions of a video on the web with yt-dlp, and never the video."""

import re
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from adapters.recordings.extras import how_to_install, is_installed
from bot.errors import InputError, SettingsError
from bot.text import one_line

MAX_CAPTION_MEGABYTES = 32

_OR_THE_FILE = "Download the video and give jurybox the file, to have it transcribed."
_OPTIONS = {
    "quiet": True,
    "noprogress": True,
    "color": "never",
    "cachedir": False,
    "socket_timeout": 30,
    "noplaylist": True,  # a link to one video within a playlist means that video
    "extract_flat": "in_playlist",
    "playlist_items": "1:2",  # enough to tell a playlist from a page with one video
    "ignore_no_formats_error": True,
    "check_formats": False,  # checking one downloads its start
    "skip_unavailable_fragments": False,
    # Some sites are asked for their tracks only when these are set.
    "writesubtitles": True,
    "writeautomaticsub": True,
    "extractor_args": {"youtube": {"skip": ["translated_subs"]}},
}

_FORMATS = ("vtt", "srt")
_AUTOMATIC_TAG = re.compile(r"^ai-|-x-autogen$")  # Bilibili and Vimeo list these with human ones


class _Silence:
    """A logger for yt-dlp, which otherwise prints the errors that it also raises."""

    def debug(self, message: str) -> None:
        pass

    warning = error = debug


def is_url(text: str) -> bool:
    return re.fullmatch(r"https?://\S+", text.strip(), re.IGNORECASE) is not None


def fetch_captions(url: str) -> bytes:
    """Download a video's best captions, as WebVTT or SRT."""
    if not is_installed("yt_dlp"):
        raise SettingsError(f"Reading a video's captions needs yt-dlp: {how_to_install('video')}.")
    from yt_dlp import YoutubeDL

    options = {**_OPTIONS, "logger": _Silence(), "progress_hooks": [_check_size]}
    try:
        with YoutubeDL(options) as downloader:
            video = _only_video(downloader.extract_info(url.strip(), download=False))
            file = best_captions(video)
            if file is None:
                raise InputError(f"This video has no captions that can be read. {_OR_THE_FILE}")
            return _download(downloader, video, file)
    except InputError:
        raise
    except Exception as error:  # a site that has changed makes yt-dlp raise errors of any type
        raise InputError(
            f"Could not fetch the captions: {_reason(error)}. If the link plays in a browser, "
            "update yt-dlp, or download the captions or the video and give jurybox the file."
        ) from error


def _only_video(found: Mapping[str, Any]) -> Mapping[str, Any]:
    if "entries" not in found:
        return found
    videos: list[Mapping[str, Any]] = found["entries"]
    if len(videos) != 1 or videos[0].get("_type", "video") != "video":
        raise InputError("This link leads to a list of videos. Give the link of a single one.")
    return videos[0]


def _download(downloader: Any, video: Mapping[str, Any], file: Mapping[str, Any]) -> bytes:
    if file.get("data") is not None:
        return str(file["data"]).encode()
    if video.get("is_live"):
        raise InputError("This video is still live. Try again once it has ended.")
    with tempfile.TemporaryDirectory(prefix="jurybox-") as folder:
        path = Path(folder, "captions")
        request = {"http_headers": video.get("http_headers"), **file}
        downloader.dl(str(path), request, subtitle=True)
        return path.read_bytes()


def _check_size(progress: Mapping[str, Any]) -> None:
    if (progress.get("downloaded_bytes") or 0) > MAX_CAPTION_MEGABYTES * 2**20:
        raise InputError(f"These captions are too large: the limit is {MAX_CAPTION_MEGABYTES} MB.")


def _reason(error: Exception) -> str:
    text = re.sub(r"^(?:ERROR: )+(?:\[[\w:]+\] )?", "", str(error))
    # What follows is advice about yt-dlp's own flags and issue tracker.
    text = re.split(r" \(caused by |; please report |\.? Use --", text)[0]
    return one_line(text or type(error).__name__, 200).rstrip(".")


@dataclass(frozen=True)
class _Track:
    tag: str
    is_automatic: bool
    file: Mapping[str, Any]

    @property
    def language(self) -> str:
        return _language(_AUTOMATIC_TAG.sub("", self.tag))


def best_captions(video: Mapping[str, Any]) -> Mapping[str, Any] | None:
    """Choose people's captions in the spoken language, else automatic ones, else any by people."""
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
