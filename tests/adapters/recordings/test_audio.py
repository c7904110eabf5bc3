import contextlib
import threading

import numpy as np
import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.recordings import audio
from adapters.recordings.audio import RATE, audible_pieces
from bot.errors import InputError
from tests.adapters.recordings.fake_whisper import as_wav, tone, wav
from tests.adapters.recordings.media import amr, encoded, imessage_caf, silence
from tests.fakes.loopback import Loopback

RECORDINGS = {
    "voice note": encoded("ogg", "libopus", rate=48_000),
    "iMessage": imessage_caf(),
    "old phone": amr(),
    "voice memo": encoded("ipod", "aac", rate=44_100),
    "mp3": encoded("mp3", "libmp3lame", rate=44_100, layout="stereo"),
    "bare aac": encoded("adts", "aac", rate=44_100),
    "flac": encoded("flac", "flac"),
    "aiff": encoded("aiff", "pcm_s16be"),
    "wav": wav(2),
    "webm": encoded("webm", "libopus", rate=48_000),
    "wma": encoded("asf", "mp2", rate=44_100),
    "mp4 video": encoded("mp4", "aac", rate=48_000, layout="stereo", picture=True),
    "mov video": encoded("mov", "aac", rate=48_000, picture=True),
    "avi video": encoded("avi", "libmp3lame", rate=44_100, picture=True),
    "surround film": encoded("matroska", "ac3", rate=48_000, layout="5.1", picture=True),
    "broadcast": encoded("mpegts", "aac", rate=48_000),
}


def lengths(recording):
    return [len(piece) / RATE for piece in audible_pieces(recording, threading.Event())]


@pytest.mark.parametrize("kind", RECORDINGS)
def test_usual_containers_are_read_by_content(kind, tmp_path):
    misnamed = tmp_path / "http:note%d.txt"
    misnamed.write_bytes(RECORDINGS[kind])
    assert lengths(RECORDINGS[kind]) == lengths(misnamed) == [pytest.approx(2, abs=0.1)]


def test_sound_keeps_its_pitch_and_loudness():
    [piece] = audible_pieces(encoded("flac", "flac", rate=44_100), threading.Event())
    assert np.abs(np.fft.rfft(piece[:RATE])).argmax() == 440
    assert piece.max() == pytest.approx(8000 / 32768, rel=0.05)


def test_joined_files_may_change_rate_midway():
    joined = encoded("adts", "aac", rate=44_100) + encoded("adts", "aac", rate=22_050)
    assert lengths(joined) == [pytest.approx(4, abs=0.2)]


def test_long_sound_is_cut_in_a_pause_and_nothing_is_lost(monkeypatch):
    monkeypatch.setattr(audio, "PIECE_SECONDS", 20)
    first, *rest = lengths(as_wav(np.concatenate([tone(18.5), silence(0.5), tone(31)])))
    assert 18.5 < first < 19
    assert max(rest) <= 20
    assert first + sum(rest) == pytest.approx(50)


@pytest.mark.parametrize("samples", [silence(3), silence(3) + 500, tone(0.05)])
def test_silence_and_clicks_give_no_piece(samples):
    assert lengths(as_wav(samples)) == []


def test_a_video_without_sound_is_refused():
    with pytest.raises(InputError, match="no sound track"):
        lengths(encoded("mp4", None, picture=True))


def scrambled(recording):
    noise = np.random.default_rng(0).bytes(len(recording) // 2)
    start = len(recording) // 10
    return recording[:start] + noise + recording[start + len(noise) :]


@pytest.mark.parametrize(
    "recording",
    [
        b"",
        b"Ana: this is text",
        b"OggS\x00" + bytes(500),
        wav(0),
        RECORDINGS["mp4 video"][:3000],
        scrambled(RECORDINGS["voice memo"]),
        as_wav(tone(1), rate=2),
    ],
    ids=["empty", "text", "bad header", "header alone", "no index", "half scrambled", "2 Hz"],
)
def test_damaged_files_are_refused(recording):
    with pytest.raises(InputError, match="damaged"):
        lengths(recording)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read gone\.ogg: No such file"):
        lengths(tmp_path / "gone.ogg")


def test_a_file_that_breaks_off_is_read_as_far_as_it_goes():
    whole = RECORDINGS["mp3"]
    assert lengths(whole[: len(whole) // 2]) == [pytest.approx(1, abs=0.1)]


@settings(max_examples=150)
@given(
    st.sampled_from(sorted(RECORDINGS)),
    st.lists(st.tuples(st.integers(-1200, 1200), st.integers(0, 255)), max_size=12),
)
def test_any_corruption_gives_sound_or_a_refusal(kind, changes):
    recording = bytearray(RECORDINGS[kind])
    for position, byte in changes:
        recording[position % len(recording)] = byte
    with contextlib.suppress(InputError):
        for piece in audible_pieces(bytes(recording), threading.Event()):
            assert np.abs(piece).max() <= 1


def test_too_long_a_recording_is_refused_before_its_first_piece():
    five_hours = encoded("flac", "flac", tone(5 * 3600, rate=10) + 1, rate=10)
    with pytest.raises(InputError, match="limit is 4 hours"):
        next(audible_pieces(five_hours, threading.Event()))


def test_a_header_that_understates_the_length_does_not_lift_the_limit(monkeypatch):
    monkeypatch.setattr(audio, "MAX_HOURS", 3 / 3600)
    claims_a_second = bytearray(encoded("flac", "flac", tone(6)))
    claims_a_second[22:26] = RATE.to_bytes(4)
    with pytest.raises(InputError, match="too long"):
        lengths(bytes(claims_a_second))


class Host(Loopback):
    requests = 0

    def routes(self):
        return [web.get("/sound.ts", self._sound)]

    async def _sound(self, _):
        self.requests += 1
        return web.Response(body=RECORDINGS["broadcast"])


def test_a_playlist_does_not_reach_the_network(tmp_path):
    playlist = tmp_path / "list.m3u8"
    with Host() as host:
        playlist.write_text(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{host.url}/sound.ts\n#EXT-X-ENDLIST\n"
        )
        with pytest.raises(InputError):
            lengths(playlist)
    assert host.requests == 0


def test_a_script_does_not_reach_other_files(tmp_path):
    (tmp_path / "private.wav").write_bytes(wav())
    script = tmp_path / "note.ogg"
    script.write_text("ffconcat version 1.0\nfile private.wav\n")
    with pytest.raises(InputError):
        lengths(script)
