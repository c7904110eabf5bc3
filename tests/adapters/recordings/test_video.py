import pytest
from aiohttp import web

from adapters.recordings import video
from adapters.recordings.video import best_captions, fetch_captions, is_url
from bot.errors import InputError, SettingsError
from tests.fakes.loopback import Loopback

VTT = "WEBVTT\n\n00:00.000 --> 00:02.000\nCafés need no cars.\n"
SRT = "1\n00:00:00,000 --> 00:00:02,000\nCafés need no cars.\n"


class Site(Loopback):
    def __init__(self):
        self.files = {"en.vtt": VTT, "en.srt": SRT, "debate.mp4": "the video"}
        self.requested = []

    def routes(self):
        return [web.get("/{name}", self._file)]

    def page(self, *players):
        self.files["watch"] = f"<html><title>A debate</title><body>{''.join(players)}</body></html>"
        return f"{self.url}/watch"

    async def _file(self, request):
        name = request.match_info["name"]
        self.requested.append(name)
        if name not in self.files:
            raise web.HTTPNotFound
        kind = "text/html" if name == "watch" else "text/plain"
        return web.Response(text=self.files[name], content_type=kind)


def player(*captions, source="debate.mp4"):
    tracks = (f'<track kind="captions" srclang="{name[:2]}" src="{name}">' for name in captions)
    return f'<video src="{source}">{"".join(tracks)}</video>'


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.mark.parametrize("name", ["en.vtt", "en.srt"])
def test_only_the_captions_are_fetched(site, name, capfd, tmp_path):
    assert fetch_captions(site.page(player(name))) == site.files[name].encode()
    assert set(site.requested) == {"watch", name}
    assert capfd.readouterr() == ("", "")
    assert list(tmp_path.iterdir()) == []


def test_captions_in_a_stream_are_put_together(site):
    site.files |= {
        "master.m3u8": '#EXTM3U\n#EXT-X-MEDIA:TYPE=SUBTITLES,GROUP-ID="s",NAME="English",'
        'LANGUAGE="en",URI="en.m3u8"\n#EXT-X-STREAM-INF:BANDWIDTH=1,SUBTITLES="s"\nvideo.m3u8\n',
        "en.m3u8": "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nen.vtt\n#EXTINF:2,\nmore.vtt\n"
        "#EXT-X-ENDLIST\n",
        "more.vtt": "WEBVTT\n\n00:02.000 --> 00:04.000\nThey need vans.\n",
    }
    captions = fetch_captions(f"{site.url}/master.m3u8").decode()
    assert captions.startswith("WEBVTT")
    assert captions.index("Cafés need no cars.") < captions.index("They need vans.")


@pytest.mark.parametrize(
    ("players", "problem"),
    [
        ([player()], "no captions"),
        ([player("en.vtt"), player("en.srt", source="other.mp4")], "list of videos"),
        ([player("gone.vtt")], "Could not fetch the captions: .*404"),
        (["<p>No video here.</p>"], "Could not fetch the captions: Unsupported URL"),
    ],
)
def test_a_page_that_gives_no_captions_says_why(site, players, problem, capfd):
    with pytest.raises(InputError, match=problem):
        fetch_captions(site.page(*players))
    assert capfd.readouterr() == ("", "")


def test_a_dead_link_says_so_in_plain_words(site):
    with pytest.raises(InputError, match=r"HTTP Error 404: Not Found\. If the link") as refusal:
        fetch_captions(f"{site.url}/gone")
    assert "ERROR" not in str(refusal.value)


def test_endless_captions_are_refused(site, monkeypatch):
    monkeypatch.setattr(video, "MAX_CAPTION_MEGABYTES", 1)
    site.files["en.vtt"] = VTT * 40_000
    with pytest.raises(InputError, match=r"^These captions are too large"):
        fetch_captions(site.page(player("en.vtt")))


def test_the_missing_extra_is_named(site, uninstall):
    uninstall("yt_dlp")
    with pytest.raises(SettingsError, match=r'pip install "\.\[video\]"'):
        fetch_captions(site.page(player("en.vtt")))


def test_only_web_addresses_are_urls():
    assert all(map(is_url, ["https://example.org/watch?v=1", " HTTP://example.org "]))
    assert not any(map(is_url, ["chat.txt", "-", "file:///chat", "https://", "http://a b", "C:/a"]))


def listed(kind, tags):
    """As yt-dlp lists YouTube's tracks. A tag that ends in * is a machine's translation."""
    return {
        tag.rstrip("*"): [
            {"ext": ext, "url": f"/t?{'tlang=x' * tag.endswith('*')}", "name": f"{kind} {tag}"}
            for ext in ("json3", "srt", "vtt")
        ]
        for tag in tags.split()
    }


@pytest.mark.parametrize(
    ("language", "human", "automatic", "chosen"),
    [
        ("de-DE", "en de-AT", "en* de-orig de", "human de-AT"),
        (None, "en de", "en* de-orig de", "human de"),
        ("de", "en", "en* de-orig de", "automatic de-orig"),
        ("de", "", "en-orig en de-orig de", "automatic de-orig"),  # dubbed
        ("de", "en", "", "human en"),
        (None, "fr en", "", "human fr"),
        (None, "en-x-autogen en", "", "human en"),
        (None, "", "es", "automatic es"),
        ("de", "", "de* en*", None),
        ("de", "ai-en", "fr", None),
    ],
)
def test_the_choice_of_track(language, human, automatic, chosen):
    file = best_captions(
        {
            "language": language,
            "subtitles": {"live_chat": [{"ext": "json"}], **listed("human", human)},
            "automatic_captions": listed("automatic", automatic),
        }
    )
    assert (file and (file["name"], file["ext"])) == (chosen and (chosen, "vtt"))
