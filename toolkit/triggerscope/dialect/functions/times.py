"""Functions on dates and timestamps. They count microseconds where they can: DuckDB's zoned calendar is slow."""

import re
from dataclasses import replace

from triggerscope.dialect import types
from triggerscope.dialect.arithmetic import MONTHS, unit_name
from triggerscope.dialect.casts import MICROSECONDS, cast, coerce, utc
from triggerscope.dialect.functions.call import Call, converted, named_handlers, scalar_handlers
from triggerscope.dialect.types import BIGINT, DATE, INT, TEXT, TIMESTAMP
from triggerscope.dialect.values import UnsupportedError, Value, string

_TIME_OF_DAY = "epoch_us({0}) - epoch_us(date_trunc('month', {0}))"
_MONTHS_APART = "(year({0}) * 12 + month({0}) - year({1}) * 12 - month({1}))"
_TEMPLATES = {
    "year|month|quarter|day|hour|minute|second|dayofyear|weekofyear(utc) -> int": "{name}({0})",
    "dayofmonth(utc) -> int": "day({0})",
    "dayofweek(utc) -> int": "(dayofweek({0}) + 1)",
    "weekday(utc) -> int": "(isodow({0}) - 1)",
    "current_date|curdate() -> date": "current_date",
    "current_timestamp|now|getdate() -> timestamp": "current_timestamp",
    "current_timezone() -> text": "'UTC'",
    "dayname(utc) -> text": "strftime({0}, '%a')",
    "monthname(utc) -> text": "strftime({0}, '%b')",
    "date_sub(date, int) -> date": "({0} - CAST({1} AS INTEGER))",
    "add_months(date, int) -> date": "CAST({0} + to_months(CAST({1} AS INTEGER)) AS DATE)",
    "last_day(date) -> date": "last_day({0})",
    "next_day(date, text) -> date": (
        "({0} + CAST((list_position(['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'], upper({1})[:2]) "
        "+ 6 - isodow({0})) % 7 + 1 AS INTEGER))"
    ),
    "make_date(int, int, int) -> date": "make_date({all})",
    "make_timestamp(int, int, int, int, int, double) -> timestamp": "make_timestamptz({all})",
    "months_between(utc, utc) -> double": (
        f"round({_MONTHS_APART} + CASE WHEN day({{0}}) = day({{1}}) "
        "OR day({0}) = day(last_day({0})) AND day({1}) = day(last_day({1})) THEN 0 "
        f"ELSE (({_TIME_OF_DAY}) // 1000000 - ({_TIME_OF_DAY.replace('0', '1')}) // 1000000) / 2678400 END, 8)"
    ),
    "unix_date(date) -> int": "({0} - DATE '1970-01-01')",
    "date_from_unix_date(int) -> date": "(DATE '1970-01-01' + CAST({0} AS INTEGER))",
    "unix_seconds(timestamp) -> bigint": "CAST(floor(epoch_us({0}) / 1e6) AS BIGINT)",
    "unix_millis(timestamp) -> bigint": "CAST(floor(epoch_us({0}) / 1e3) AS BIGINT)",
    "unix_micros(timestamp) -> bigint": "epoch_us({0})",
    "timestamp_seconds(number) -> timestamp": "make_timestamptz(CAST({0} * CAST(1000000 AS BIGINT) AS BIGINT))",
    "timestamp_millis(bigint) -> timestamp": "make_timestamptz(CAST({0} AS BIGINT) * 1000)",
    "timestamp_micros(bigint) -> timestamp": "make_timestamptz(CAST({0} AS BIGINT))",
}
_PATTERN_LETTERS = {
    "yyyy": "%Y",
    "y": "%Y",
    "yy": "%y",
    "MMMM": "%B",
    "MMM": "%b",
    "MM": "%m",
    "M": "%-m",
    "dd": "%d",
    "d": "%-d",
    "HH": "%H",
    "H": "%-H",
    "hh": "%I",
    "h": "%-I",
    "mm": "%M",
    "m": "%-M",
    "ss": "%S",
    "s": "%-S",
    "a": "%p",
    "SSS": "%g",
    "SSSSSS": "%f",
    "EEEE": "%A",
    "EEE": "%a",
    "EE": "%a",
    "E": "%a",
    "DDD": "%j",
    "D": "%-j",
}
_SPELLINGS = {
    "year": "y years yr yrs yyyy yy",
    "quarter": "qtr",
    "month": "mon mons months mm",
    "week": "w weeks",
    "day": "d days dd",
    "hour": "h hours hr hrs",
    "minute": "m min mins minutes",
    "second": "s sec secs seconds",
    "millisecond": "",
    "microsecond": "",
    "dayofweek": "dow",
    "dayofweek_iso": "dow_iso",
    "doy": "",
    "yearofweek": "",
}
_PARTS = {spelling: name for name, others in _SPELLINGS.items() for spelling in (name, *others.split())}
_EXTRACTED = {"dayofweek_iso": "isodow", "doy": "dayofyear", "yearofweek": "isoyear"}
_INTERVAL_FIELDS = {"day": "", "hour": " % 24", "minute": " % 60"}
_DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss"


def _instant(naive: str) -> Value:
    return Value(f"make_timestamptz(epoch_us({naive}))", TIMESTAMP)


def _strftime_pattern(pattern: Value) -> Value:
    def rewritten(match: re.Match[str]) -> str:
        piece = match[0]
        if piece[0] == "'":
            return piece[1:-1].replace("%", "%%") or "'"
        if piece != "%" and piece not in _PATTERN_LETTERS:
            raise UnsupportedError(f"{piece} is not supported in a date pattern; use {' '.join(_PATTERN_LETTERS)}.")
        return _PATTERN_LETTERS.get(piece, "%%")

    return string(re.sub(r"'[^']*'|([A-Za-z])\1*|[%\[\]]", rewritten, pattern.constant("a date pattern")))


def _date_format(call: Call) -> Value:
    call.expect(2)
    return Value(f"strftime({converted(call.values[0], 'utc')}, {_strftime_pattern(call.values[1])})", TEXT)


def _to_char(call: Call) -> Value:
    if call.values and call.values[0].kind not in types.TIMES:
        raise UnsupportedError("to_char is supported for dates and timestamps; for numbers use format_number.")
    return _date_format(call)


def _from_unixtime(call: Call) -> Value:
    call.expect(1, 2)
    seconds, pattern, *_ = [*call.values, string(_DEFAULT_PATTERN)]
    return Value(f"strftime(make_timestamp({cast(seconds, BIGINT)} * 1000000), {_strftime_pattern(pattern)})", TEXT)


def _parse(call: Call) -> Value:
    call.expect(1, 2)
    value, *pattern = call.values
    is_try = call.name.startswith("try_")
    if pattern and value.kind not in types.TIMES:
        reader = "try_strptime" if is_try else "strptime"
        value = _instant(f"{reader}({coerce(value, TEXT)}, {_strftime_pattern(pattern[0])})")
    return cast(value, DATE if call.name.endswith("date") else TIMESTAMP, is_try=is_try)


def _unix_timestamp(call: Call) -> Value:
    return Value(f"(epoch_us({_parse(call) if call.nodes else 'current_timestamp'}) // 1000000)", BIGINT)


def _part(value: Value, allowed: str) -> str:
    name = _PARTS.get(value.constant("the unit").lower(), "")
    if name not in allowed.split():
        raise UnsupportedError(f"{value} is not a supported unit here; use one of: {allowed}.")
    return name


def _date_trunc(call: Call) -> Value:
    call.expect(2)
    unit = _part(call.values[0], "year quarter month week day hour minute second millisecond microsecond")
    return _instant(f"date_trunc('{unit}', {converted(call.values[1], 'utc')})")


def _trunc(call: Call) -> Value:
    call.expect(2)
    unit = _part(call.values[1], "year quarter month week")
    return Value(f"CAST(date_trunc('{unit}', {converted(call.values[0], 'date')}) AS DATE)", DATE)


def _date_part(call: Call) -> Value:
    call.expect(2)
    field, value = call.values
    if value.kind == "interval":
        unit = _part(field, "day hour minute second")
        micros = f"epoch_us({value})"
        if unit != "second":
            return Value(f"({micros} // {MICROSECONDS[unit]}{_INTERVAL_FIELDS[unit]})", INT)
    else:
        unit = _part(field, "year quarter month week day hour minute second dayofweek dayofweek_iso doy yearofweek")
        moment = converted(value, "utc")
        micros = f"microsecond({moment})"
        if unit != "second":
            return Value(f"({_EXTRACTED.get(unit, unit)}({moment}){' + 1' if unit == 'dayofweek' else ''})", INT)
    return Value(f"CAST({micros} % 60000000 * 0.000001 AS DECIMAL(8, 6))", types.decimal(8, 6))


def _add(call: Call) -> Value:
    call.expect(*((3,) if call.name == "timestampadd" else (2, 3)))
    if len(call.nodes) == 2:
        return Value(f"({converted(call.values[0], 'date')} + CAST({coerce(call.values[1], INT)} AS INTEGER))", DATE)
    unit, amount, start = unit_name(call.nodes[0].name), coerce(call.value(1), BIGINT), coerce(call.value(2), TIMESTAMP)
    if unit in MONTHS:
        return _instant(f"{utc(start)} + to_months(CAST({amount} * {MONTHS[unit]} AS INTEGER))")
    return Value(f"make_timestamptz(epoch_us({start}) + CAST({amount} AS BIGINT) * {MICROSECONDS[unit]})", TIMESTAMP)


def _difference(call: Call) -> Value:
    call.expect(*((3,) if call.name in ("timestampdiff", "timediff") else (2, 3)))
    if len(call.nodes) == 2:
        return Value("({} - {})".format(*(converted(each, "date") for each in call.values)), INT)
    unit, start, end = unit_name(call.nodes[0].name), coerce(call.value(1), TIMESTAMP), coerce(call.value(2), TIMESTAMP)
    if unit in MICROSECONDS:
        return Value(f"((epoch_us({end}) - epoch_us({start})) // {MICROSECONDS[unit]})", BIGINT)
    # Whole months only: the last counts once its day and time are reached.
    first, last = utc(start), utc(end)
    months = _MONTHS_APART.format(last, first)
    rest = f"sign(({_TIME_OF_DAY.format(last)}) - ({_TIME_OF_DAY.format(first)}))"
    return Value(f"(({months} + if(sign({months}) = -{rest}, {rest}, 0)) // {MONTHS[unit]})", BIGINT)


def _make_interval(call: Call) -> Value:
    call.expect(1, 2, 3, 4)
    units = zip(call.values, ("day", "hour", "minute", "second"), strict=False)
    micros = " + ".join(
        f"{converted(amount, 'number')} * CAST({MICROSECONDS[unit]} AS BIGINT)" for amount, unit in units
    )
    return Value(f"to_microseconds(CAST({micros} AS BIGINT))", types.INTERVAL)


def _make_calendar_interval(call: Call) -> Value:
    call.expect(*range(1, 8))
    units = ("years", "months", "weeks", "days", "hours", "minutes", "seconds")
    parts = [
        f"to_{unit}({coerce(amount, types.DOUBLE if unit == 'seconds' else INT)})"
        for amount, unit in zip(call.values, units, strict=False)
    ]
    # Like one of months, it can be added to a time but is not cast to a number or scaled.
    return Value(f"({' + '.join(parts)})", replace(types.INTERVAL, unit="month"))


def _zone(zone: Value) -> str:
    """Offsets are refused: in 'GMT+3' Java and ICU disagree with POSIX, and with each other, about the sign."""
    if zone.literal is not None and not re.fullmatch(r"UTC|GMT|[A-Z][A-Za-z]+/[\w/+-]+", zone.literal):
        raise UnsupportedError(f"name the time zone by region, such as 'America/New_York', not {zone}.")
    return zone.sql


def _from_zone(value: Value, zone: Value) -> str:
    """In a repeated hour Spark takes the first pass, where DuckDB takes the second."""
    local, name = converted(value, "utc"), _zone(zone)
    by_earlier_offset = (
        f"make_timestamptz(epoch_us(timezone({name}, {local} - INTERVAL 1 DAY)) + {MICROSECONDS['day']})"
    )
    return f"if(timezone({name}, {by_earlier_offset}) = {local}, {by_earlier_offset}, timezone({name}, {local}))"


def _shift(call: Call) -> Value:
    if call.name == "convert_timezone":
        call.expect(2, 3)
        *origin, target, value = call.values
        instant = _from_zone(value, origin[0]) if origin else coerce(value, TIMESTAMP).sql
        return _instant(f"timezone({_zone(target)}, {instant})")
    call.expect(2)
    value, zone = call.values
    if call.name == "to_utc_timestamp":
        return Value(_from_zone(value, zone), TIMESTAMP)
    return _instant(f"timezone({_zone(zone)}, {coerce(value, TIMESTAMP)})")


HANDLERS = {
    **scalar_handlers(_TEMPLATES),
    **named_handlers(
        {
            "date_format": _date_format,
            "from_unixtime": _from_unixtime,
            "make_dt_interval": _make_interval,
            "make_interval": _make_calendar_interval,
            "to_char": _to_char,
            "to_date|try_to_date|to_timestamp|try_to_timestamp": _parse,
            "unix_timestamp|to_unix_timestamp": _unix_timestamp,
            "date_trunc": _date_trunc,
            "trunc": _trunc,
            "date_part|datepart": _date_part,
            "date_add|dateadd|timestampadd": _add,
            "datediff|date_diff|timestampdiff|timediff": _difference,
            "from_utc_timestamp|to_utc_timestamp|convert_timezone": _shift,
        }
    ),
}
