"""Reading settings. The defaults are in config.toml and nowhere else."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from rapidfuzz import fuzz, process

from host.errors import UserError
from host.items import Difficulty, Topic
from host.paths import SHIPPED, home_folder
from host.textfiles import read_pasted
from host.toml_shape import require_shallow, without_text

Count = Annotated[int, Field(ge=1, le=1000)]
Seconds = Annotated[float, Field(ge=1, le=3600)]
Words = Annotated[str, Field(min_length=1, max_length=200)]
AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
MAX_BYTES = 100_000


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class TableSettings(Section):
    reminder_seconds: Seconds
    commentary: bool


class ContentSettings(Section):
    difficulty: Annotated[Literal["any", Difficulty], AnyCase]
    kids: bool
    avoid_topics: tuple[Annotated[Topic, AnyCase], ...]


class InOrOutSettings(Section):
    gold_to_win: Count
    clear_chips: bool
    rotate_start: bool
    offer_cards: bool
    confirm_calls: bool
    read_cards_seconds: Seconds
    few_cards: Annotated[int, Field(ge=0, le=12)]


class SpitItOutSettings(Section):
    laps: Count
    seconds: Seconds
    repeat_ends_turn: bool
    list_breaks_deadlock: bool
    own_cards: bool
    own_board: bool


class PassOutSettings(Section):
    elephants_to_win: Count
    minutes: Annotated[float, Field(ge=0, le=1440)]
    sip: Words
    sips: str
    light_up: Words
    own_cards: tuple[Words, ...]


class ScoresSettings(Section):
    lowest_wins: bool
    target: Annotated[int, Field(ge=0)]
    needs_host: bool


class HearingSettings(Section):
    engine: Annotated[Literal["whisper", "vosk"], AnyCase]
    whisper_model: Annotated[Literal["tiny", "base", "small"], AnyCase]
    second_look: bool
    vosk_folder: str
    threads: Annotated[int, Field(ge=1, le=64)]
    record: bool


class VoiceSettings(Section):
    engine: Annotated[Literal["piper", "system"], AnyCase]
    name: str
    speed: Annotated[float, Field(ge=0.5, le=2)]
    volume: Annotated[float, Field(ge=0.1, le=1)]


class AudioSettings(Section):
    microphone: str
    speaker: str
    talk_over: bool


class ModelsSettings(Section):
    folder: str


class ScreenSettings(Section):
    port: Annotated[int, Field(ge=0, le=65535)]
    home_network: bool


class Settings(Section):
    format: Literal[1]
    table: TableSettings
    content: ContentSettings
    in_or_out: InOrOutSettings
    spit_it_out: SpitItOutSettings
    pass_out: PassOutSettings
    scores: ScoresSettings
    hearing: HearingSettings
    voice: VoiceSettings
    audio: AudioSettings
    models: ModelsSettings
    screen: ScreenSettings


def default_settings(**sections: dict[str, Any]) -> Settings:
    """The defaults, with some changed: `default_settings(voice={"speed": 1.2})`."""
    return Settings.model_validate(_overlay(_read(SHIPPED / "config.toml"), sections))


def load_settings(named: Path | None = None) -> Settings:
    """The defaults, under the user's own config.toml, under the file that --config names."""
    defaults = _read(SHIPPED / "config.toml")
    values = defaults
    own = home_folder() / "config.toml"
    for path in [*([own] if own.exists() else []), *([named] if named else [])]:
        values = _overlay(values, _read(path))
        try:
            Settings.model_validate(values)
        except ValidationError as error:
            problems = [_explain(dict(problem), defaults) for problem in error.errors()]
            raise UserError(f"{path}: {'; '.join(problems)}") from None
    return Settings.model_validate(values)


def _read(path: Path) -> dict[str, Any]:
    text = read_pasted(path, MAX_BYTES)
    require_shallow(without_text(text), path)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise UserError(f"{path} is not valid TOML: {error}") from None


def _overlay(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = {**under[key], **value} if both_tables else value
    return merged


def _explain(problem: dict[str, Any], defaults: dict[str, Any]) -> str:
    name = ".".join(part for part in problem["loc"] if isinstance(part, str))
    if name == "format":
        return f"format {problem['input']!r} is not one that this version of Tablehost reads"
    if problem["type"] != "extra_forbidden":
        return f"{name} = {problem['input']!r}: {problem['msg'].replace('Input', 'it', 1)}"
    sections = {section: keys for section, keys in defaults.items() if isinstance(keys, dict)}
    known = [*sections, *(f"{section}.{key}" for section, keys in sections.items() for key in keys)]
    nearest = process.extractOne(name, known, scorer=fuzz.ratio, score_cutoff=60)
    return f"there is no setting {name}" + (f" (did you mean {nearest[0]}?)" if nearest else "")
