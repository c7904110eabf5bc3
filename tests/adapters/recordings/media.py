"""Makes recordings in the containers that phones and cameras write."""

import io
import struct

import av
import numpy as np

from tests.adapters.recordings.fake_whisper import tone


def encoded(container_format, codec, samples=None, *, rate=16_000, layout="mono", picture=False):
    """Two seconds of a tone unless `samples` are given. With no `codec` there is no sound."""
    samples = tone(2, rate) if samples is None else samples
    file = io.BytesIO()
    with av.open(file, "w", format=container_format) as container:
        sound = container.add_stream(codec, rate, layout=layout) if codec else None
        if picture:
            _add_picture(container, round(len(samples) / rate))
        if sound:
            frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="s16", layout="mono")
            frame.sample_rate, frame.pts = rate, 0
            container.mux([*sound.encode(frame), *sound.encode(None)])
    return file.getvalue()


def _add_picture(container, seconds):
    stream = container.add_stream("mpeg4", 1, width=64, height=48)
    for _ in range(seconds):
        frame = av.VideoFrame.from_ndarray(np.zeros((48, 64, 3), np.uint8), format="rgb24")
        container.mux(stream.encode(frame))
    container.mux(stream.encode(None))


def amr(seconds=2):
    """Frames of noise at 12.2 kbit/s, since PyAV can decode AMR but not encode it."""
    noise = np.random.default_rng(0)
    return b"#!AMR\n" + b"".join(b"\x3c" + noise.bytes(31) for _ in range(seconds * 50))


def silence(seconds):
    return np.zeros(round(seconds * 16_000), "<i2")


def imessage_caf():
    """Opus in CAF, which PyAV can read but not write."""
    with av.open(io.BytesIO(encoded("ogg", "libopus", rate=24_000))) as ogg:
        packets = [bytes(packet) for packet in ogg.demux() if packet.size]
    sizes = b"".join(bytes([0x80 | len(packet) >> 7, len(packet) & 0x7F]) for packet in packets)
    chunks = {
        b"desc": struct.pack(">d4s5I", 24_000, b"opus", 0, 0, 480, 1, 0),
        b"pakt": struct.pack(">2q2i", len(packets), 480 * len(packets), 0, 0) + sizes,
        b"data": bytes(4) + b"".join(packets),
    }
    return b"caff\0\1\0\0" + b"".join(
        name + len(body).to_bytes(8) + body for name, body in chunks.items()
    )
