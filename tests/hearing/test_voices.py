import shutil
from pathlib import Path

import numpy as np
import pytest

from host.errors import UserError
from host.hearing.engines import open_voice
from host.models.catalogue import model_folder, voice_model
from host.settings import default_settings
from host.voice.phonemes import Phonemiser
from host.voice.voices import SystemVoice

pytestmark = pytest.mark.slow
LINE = "Berlin was in, and Ann takes the lead."


@pytest.fixture(params=["piper", "system"])
def each_voice(request, voice):
    return voice if request.param == "piper" else open_voice(default_settings(voice={"engine": "system"}), pytest.fail)


def test_speech_starts_at_once_and_prints_nothing(each_voice, capfd):
    sound = each_voice.render(LINE)
    assert 1.5 < sound.seconds < 4
    assert sound.samples.dtype == np.float32
    assert 0.5 < np.abs(sound.samples).max() <= 1
    assert np.abs(sound.samples[: sound.rate // 25]).max() > 0.008
    assert capfd.readouterr().out == ""


def test_speed_is_honoured(each_voice):
    slow, usual, quick = (each_voice.render(LINE, speed).seconds for speed in (0.7, 1, 1.5))
    assert slow / usual == pytest.approx(1 / 0.7, rel=0.12)
    assert quick / usual == pytest.approx(1 / 1.5, rel=0.12)


@pytest.mark.parametrize("text", ["", " ... ", "\x00"])
def test_nothing_to_say_is_no_sound(each_voice, text):
    assert each_voice.render(text).seconds == 0


def test_the_systems_voice_finishes_a_long_speech():
    assert SystemVoice().render(" ".join([LINE] * 40)).seconds > 60


def test_brackets_in_a_name_are_not_instructions(voice):
    assert np.array_equal(voice.render("[[Ann]] wins").samples, voice.render("Ann wins").samples)


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("In 1974, or 1803.", "In nineteen seventy-four, or eighteen oh three."),
        ("The 1960s and 1500s", "The nineteen sixties and fifteen hundreds"),
        ("2012 points", "2,012 points"),
    ],
)
def test_years_are_read_as_people_say_them(voice, written, spoken):
    assert np.array_equal(voice.render(written).samples, voice.render(spoken).samples)


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Henry VIII, Mary I and Rocky II", "Henry the Eighth, Mary the First and Rocky Two"),
        ("Sammy Davis Jr. won $1500.", "Sammy Davis Junior won one thousand five hundred dollars."),
        ("Mt. Fuji, St. Lucia or Baker St.", "Mount Fuji, Saint Lucia or Baker Street."),
        ("Malcolm X took vitamin D in Washington DC", "Malcolm ex took vitamin dee in Washington DC"),
    ],
)
def test_piper_gets_the_phonemes_of_the_spoken_form(voice, monkeypatch, written, spoken):
    phonemise, given = Phonemiser.__call__, []
    monkeypatch.setattr(Phonemiser, "__call__", lambda *call: given.append(call) or phonemise(*call))
    voice.render(written)
    ((phonemiser, line),) = given
    assert phonemise(phonemiser, line) == phonemise(phonemiser, spoken) != []


def test_piper_is_the_default(voice):
    warnings = []
    assert open_voice(default_settings(), warnings.append).render("Hello.").seconds > 0.2
    assert warnings == []


def test_a_missing_piper_voice_falls_back_with_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path))
    warnings = []
    fallback = open_voice(default_settings(), warnings.append)
    assert fallback.render("Hello.").seconds > 0.2
    assert fallback.render("Goodbye.").seconds > 0.2
    (warning,) = warnings
    assert "tablehost setup" in warning
    assert "\n" not in warning


def test_a_damaged_piper_voice_falls_back(voice, tmp_path, monkeypatch):
    settings = default_settings()
    real = model_folder(voice_model(settings.voice.name), settings)
    (tmp_path / real.name).mkdir()
    for path in real.iterdir():
        with (tmp_path / real.name / path.name).open("wb") as copy:
            copy.truncate(path.stat().st_size) if path.suffix == ".onnx" else copy.write(path.read_bytes())
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path))
    warnings = []
    assert open_voice(settings, warnings.append).render("Hello.").seconds > 0.2
    assert len(warnings) == 1


@pytest.fixture
def piper_in(tmp_path, monkeypatch):
    """Has the voice's own process find Piper in a folder of the test's choosing."""
    import piper

    def install(folder, without=()):
        left_out = shutil.ignore_patterns("*.onnx", "[!e]*_dict", "train", *without)
        shutil.copytree(Path(piper.__file__).parent, tmp_path / folder / "piper", ignore=left_out)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / folder))

    return install


def test_piper_speaks_from_a_long_path_with_accents(voice, piper_in):
    piper_in("José " * 40 + "x")
    assert open_voice(default_settings(), pytest.fail).render("Hello.").seconds > 0.2


def test_when_pipers_espeak_exits_the_host_goes_on_with_the_systems_voice(voice, piper_in):
    piper_in("damaged", without=["phontab"])
    warnings = []
    assert open_voice(default_settings(), warnings.append).render("Hello.").seconds > 0.2
    (warning,) = warnings
    assert "phontab" in warning and "force-reinstall" in warning


def test_an_unknown_voice_lists_the_known_ones():
    with pytest.raises(UserError, match=r"no voice called 'bob'.*en_US-john-medium"):
        open_voice(default_settings(voice={"name": "bob"}), pytest.fail)


def test_a_system_without_a_voice_says_why(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('no speech engine is installed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(UserError, match="no speech engine is installed"):
        SystemVoice().render("Hello.")
