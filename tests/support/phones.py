"""Voice memos and videos, in the forms that phones save."""

import av
import numpy as np

from host.audio.samples import RATE

# The codecs of the sound and of the picture.
PHONE_FORMATS = {
    "m4a": ("aac", None),
    "aac": ("aac", None),
    "3gp": ("aac", None),
    "caf": ("alac", None),
    "webm": ("libopus", None),
    "mp4": ("aac", "mpeg4"),
    "mov": ("aac", "mpeg4"),
}


def record(path, samples, options=None):
    """With None for samples, a video has no sound track."""
    sound_codec, picture_codec = PHONE_FORMATS[path.suffix[1:]]
    with av.open(str(path), "w", options=options or {}) as container:
        tracks = []
        if picture_codec:
            picture = container.add_stream(picture_codec, 10, width=32, height=32)
            tracks.append((picture, av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8), "rgb24")))
        if samples is not None:
            frame = av.AudioFrame.from_ndarray(np.array([samples, samples], np.float32), "fltp", "stereo")
            frame.sample_rate, frame.pts = RATE, 0
            tracks.append((container.add_stream(sound_codec, 48_000), frame))
        for stream, frame in tracks:
            container.mux([*stream.encode(frame), *stream.encode()])
    return path
