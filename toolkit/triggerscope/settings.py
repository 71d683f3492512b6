"""Reads triggerscope.toml."""

import difflib
import tomllib
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from triggerscope.errors import InputError

FILE_NAME = "triggerscope.toml"
MAX_BYTES = 5_000_000

ThresholdValue = bool | int | float | str | date
T = TypeVar("T")


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    thresholds: dict[str, Any] = {}
    """By the names that the headers of models and rules declare."""
    limits: dict[str, int] = {}
    """By the names in the limits.toml files."""
    rules_folder: str | None = None
    """A folder of the team's own rules, relative to the settings file."""
    memory_limit: str | None = None
    """Past this, such as "4GB", DuckDB works on disk."""


class LocatedSettings(msgspec.Struct, frozen=True):
    """Settings, with the file that they came from."""

    values: Settings = Settings()
    path: Path | None = None

    @property
    def origin(self) -> str:
        return str(self.path or "settings")

    def with_thresholds(self, **changed: ThresholdValue) -> "LocatedSettings":
        values = msgspec.structs.replace(self.values, thresholds={**self.values.thresholds, **changed})
        return LocatedSettings(values, self.path)


def find_settings(named: Path | None, *fallbacks: Path | None) -> LocatedSettings:
    """The named file; else the one in the working folder, or the first fallback that exists; else the defaults."""
    candidates = (path for path in (Path(FILE_NAME), *fallbacks) if path and path.is_file())
    path = named or next(candidates, None)
    if path is None:
        return LocatedSettings()
    return LocatedSettings(parse_toml(read_text(path), Settings, str(path)), path.resolve())


def read_text(path: Path) -> str:
    """A small text file of the user's."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: is over the limit of {MAX_BYTES // 1_000_000} MB")
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: byte {error.start} is not UTF-8; save the file as UTF-8") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def parse_toml(text: str, shape: type[T], origin: str) -> T:
    """TOML as a struct. Unknown keys are refused, with a suggestion."""
    try:
        document = tomllib.loads(text)
        _refuse_unknown_keys(document, msgspec.inspect.type_info(shape), origin, "")
        return msgspec.convert(document, shape)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(f"{origin}: {str(error).replace('`$.', '`')}") from error
    except RecursionError as error:
        raise InputError(f"{origin}: is nested too deeply") from error


def did_you_mean(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name.lower(), list(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""


def refuse_unknown(names: Iterable[str], known: Iterable[str], origin: str, section: str) -> None:
    allowed = set(known)
    for name in names:
        if name not in allowed:
            raise InputError(f"{origin}: unknown setting {section}{name}{did_you_mean(name, sorted(allowed))}")


def _refuse_unknown_keys(value: object, shape: msgspec.inspect.Type, origin: str, section: str) -> None:
    match shape, value:
        case msgspec.inspect.StructType(fields=fields), Mapping():
            types = {field.encode_name: field.type for field in fields}
            refuse_unknown(value, types, origin, section)
            for key, item in value.items():
                _refuse_unknown_keys(item, types[key], origin, f"{section}{key}.")
        case msgspec.inspect.DictType(value_type=inner), Mapping():
            for key, item in value.items():
                _refuse_unknown_keys(item, inner, origin, f"{section}{key}.")
        case msgspec.inspect.ListType(item_type=inner), list():
            for item in value:
                _refuse_unknown_keys(item, inner, origin, section)
        case msgspec.inspect.UnionType(types=options), _:
            for option in options:
                _refuse_unknown_keys(value, option, origin, section)
