"""As much of a type as translation needs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from sqlglot import exp


@dataclass(frozen=True)
class Relation:
    """What stands in DuckDB for a table that a query names."""

    sql_name: str
    columns: Mapping[str, str]
    """DuckDB type text by column name; empty when not known."""


@dataclass(frozen=True)
class Type:
    kind: str
    parts: tuple["Type", ...] = ()
    """An array's element, a map's key and value, or a struct's fields."""
    names: tuple[str, ...] = ()

    @property
    def element(self) -> "Type":
        """An array's element or a map's value."""
        return self.parts[-1] if self.parts else UNKNOWN

    @property
    def key(self) -> "Type":
        return self.parts[0] if self.parts else UNKNOWN

    def field(self, name: str) -> "Type":
        found = (part for known, part in zip(self.names, self.parts, strict=False) if known.lower() == name.lower())
        return next(found, UNKNOWN)


UNKNOWN, NULL, TEXT, BOOLEAN = Type("unknown"), Type("null"), Type("text"), Type("boolean")
INT, BIGINT, DECIMAL, DOUBLE = Type("int"), Type("bigint"), Type("decimal"), Type("double")
DATE, TIMESTAMP, INTERVAL = Type("date"), Type("timestamp"), Type("interval")
INTEGERS = ("int", "bigint")
NUMBERS = (*INTEGERS, "decimal", "double")
TIMES = ("date", "timestamp")
NESTED = ("array", "map", "struct")

_KINDS = {
    name: kind
    for kind, names in {
        "text": "VARCHAR TEXT CHAR JSON UUID ENUM",
        "boolean": "BOOLEAN",
        "int": "TINYINT SMALLINT INT UTINYINT USMALLINT",
        "bigint": "BIGINT UINT UBIGINT INT128",
        "decimal": "DECIMAL",
        "double": "DOUBLE FLOAT",
        "date": "DATE",
        "timestamp": "TIMESTAMP TIMESTAMPTZ TIMESTAMPLTZ TIMESTAMPNTZ DATETIME",
        "interval": "INTERVAL",
        "array": "ARRAY",
        "map": "MAP",
        "struct": "STRUCT",
    }.items()
    for name in names.split()
}
_WIDENING = ("null", "text", *NUMBERS, *TIMES)


def array_of(element: Type) -> Type:
    return Type("array", (element,))


def struct_of(fields: Mapping[str, Type]) -> Type:
    return Type("struct", tuple(fields.values()), tuple(fields))


def common(types: Iterable[Type]) -> Type:
    """The type that values of these types share, as in the branches of a CASE."""
    known = [each for each in types if each != NULL]
    if UNKNOWN in known:
        # Beside a number, an unknown value may be a wider number.
        return next((each for each in known if each.kind in ("text", "double", "timestamp", "boolean")), UNKNOWN)
    if known and all(each.kind == "array" for each in known):
        return array_of(common(each.element for each in known))
    return max(known, key=lambda each: _WIDENING.index(each.kind) if each.kind in _WIDENING else 0, default=NULL)


def from_tree(tree: exp.Expr) -> Type:
    kind = _KINDS.get(getattr(tree.this, "name", ""), "unknown")
    if kind == "struct":
        return struct_of({field.name: from_tree(field.args["kind"]) for field in tree.expressions})
    return Type(kind, tuple(map(from_tree, tree.expressions)) if kind in NESTED else ())


@lru_cache(maxsize=512)
def from_duckdb(text: str) -> Type:
    return from_tree(exp.DataType.build(text, dialect="duckdb", udt=True))


def spark_type(duckdb_type: str) -> str:
    """The Spark spelling of a DuckDB type."""
    tree = exp.DataType.build(duckdb_type, dialect="duckdb")
    for part in tree.find_all(exp.DataType):
        if part.this == exp.DType.JSON:
            part.set("this", exp.DType.TEXT)
    return tree.sql("spark", identify=True)
