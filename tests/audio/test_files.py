import struct

import numpy as np
import pytest
import soundfile

from host.audio.files import MAX_MINUTES, read_audio, read_recording
from host.audio.levels import levelled
from host.audio.samples import RATE
from host.errors import UserError
from tests.support.phones import PHONE_FORMATS, record

SUFFIXES = ["wav", "flac", "ogg", "mp3"]


def tone(rate, seconds=1.0):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(round(rate * seconds)) / rate)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (16_000, 1), (44_100, 2), (48_000, 2)])
def test_every_format_keeps_its_pitch_length_and_level(tmp_path, suffix, rate, channels):
    path = tmp_path / f"tóne.{suffix}"
    soundfile.write(path, np.column_stack([tone(rate, 4)] * channels), rate)
    samples = read_audio(path)
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(4 * RATE, abs=2)
    assert np.abs(np.fft.rfft(samples)).argmax() / 4 == 440
    assert samples.std() == pytest.approx(0.5 / np.sqrt(2), rel=0.06)


def test_speech_on_either_channel_is_kept(tmp_path):
    soundfile.write(tmp_path / "right.wav", np.column_stack([np.zeros(RATE), tone(RATE)]), RATE)
    assert read_audio(tmp_path / "right.wav").max() == pytest.approx(0.25, abs=0.01)


def test_a_channel_that_is_upside_down_does_not_cancel_the_other(tmp_path):
    soundfile.write(tmp_path / "wired.wav", np.column_stack([tone(RATE), -0.9 * tone(RATE)]), RATE)
    assert read_audio(tmp_path / "wired.wav").max() == pytest.approx(0.475, abs=0.01)


@pytest.mark.parametrize("suffix", PHONE_FORMATS)
def test_what_a_phone_records_keeps_its_pitch_length_and_level(tmp_path, suffix, capfd):
    samples = read_audio(record(tmp_path / f"mémo.{suffix}", tone(RATE, 2)))
    assert len(samples) == pytest.approx(2 * RATE, rel=0.05)
    assert np.abs(np.fft.rfft(samples, 2 * RATE)).argmax() / 2 == pytest.approx(440, abs=1)
    assert samples.std() == pytest.approx(0.5 / np.sqrt(2), rel=0.15)
    assert capfd.readouterr().err == ""


def test_a_bad_video_is_named_with_its_fault(tmp_path, monkeypatch):
    with pytest.raises(UserError, match="has no sound track"):
        read_audio(record(tmp_path / "mute.mp4", None))
    for name, options in (("cut.m4a", {}), ("streamed.m4a", {"movflags": "faststart"}), ("cut.webm", {})):
        path = record(tmp_path / name, np.random.default_rng(0).uniform(-0.5, 0.5, 2 * RATE), options)
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
        with pytest.raises(UserError, match=f"{name} is damaged"):
            read_audio(path)
    monkeypatch.setattr("host.audio.files.MAX_MINUTES", 0)
    for suffix in ("m4a", "aac"):
        with pytest.raises(UserError, match="limit"):
            read_audio(record(tmp_path / f"long.{suffix}", tone(RATE, 2)))


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record(tmp_path / "other.m4a", tone(RATE))
    (tmp_path / "list.m4a").write_text("ffconcat version 1.0\nfile other.m4a\n")
    with pytest.raises(UserError, match="is not a WAV"):
        read_audio(tmp_path / "list.m4a")


@pytest.mark.parametrize(
    ("gain", "doubt"), [(0, "silent"), (0.005, "too quiet"), (0.3, ""), (1, ""), (4, "too clipped")]
)
def test_a_recording_that_is_too_quiet_or_too_clipped_is_called_so(tmp_path, gain, doubt):
    noise = np.random.default_rng(0).normal(size=RATE // 3)
    word = np.pad(noise / np.abs(noise).max(), 5 * RATE)
    soundfile.write(tmp_path / "turn.wav", np.column_stack([word * gain, word * 0]).clip(-1, 1), RATE)
    samples, said = levelled(read_recording(tmp_path / "turn.wav"))
    assert (doubt in said, bool(said)) == (True, bool(doubt)), said
    assert (samples.max() > 0.02) == bool(gain)


def test_the_header_decides_the_format_and_not_the_name(tmp_path):
    soundfile.write(tmp_path / "take.raw", tone(RATE), RATE, format="FLAC")
    assert len(read_audio(tmp_path / "take.raw")) == RATE


def test_a_wav_written_through_a_pipe_is_read(tmp_path):
    path = tmp_path / "piped.wav"
    soundfile.write(path, tone(RATE), RATE)
    data = bytearray(path.read_bytes())
    data[4:8] = data[40:44] = struct.pack("<I", 0xFFFF_FFFF)
    path.write_bytes(data)
    assert len(read_audio(path)) == RATE


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_file_cut_in_half_is_damaged(tmp_path, suffix):
    path = tmp_path / f"cut.{suffix}"
    soundfile.write(path, np.random.default_rng(0).uniform(-0.5, 0.5, 5 * RATE), RATE)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UserError, match=f"cut.{suffix} is damaged"):
        read_audio(path)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "There is no file"),
        (lambda path: path.mkdir(), "is not a file"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: soundfile.write(path, np.zeros(0), RATE), "holds no sound"),
        (lambda path: path.write_text("France\nSpain\n" * 50), "not a WAV, FLAC, Ogg or MP3"),
        (lambda path: soundfile.write(path, np.full(99, np.nan), RATE, "FLOAT"), "not numbers"),
        (lambda path: soundfile.write(path, np.zeros(99), 1), "1 samples a second"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, make, message):
    make(tmp_path / "bad.wav")
    with pytest.raises(UserError, match=message) as caught:
        read_audio(tmp_path / "bad.wav")
    assert "bad.wav" in str(caught.value)


def test_a_long_file_is_refused_before_it_is_decoded(tmp_path, monkeypatch):
    soundfile.write(tmp_path / "long.flac", np.zeros(1000 * (MAX_MINUTES * 60 + 1), np.int16), 1000)
    monkeypatch.delattr(soundfile.SoundFile, "read")
    with pytest.raises(UserError, match="10 min 1 s long, and the limit is 10 minutes"):
        read_audio(tmp_path / "long.flac")
