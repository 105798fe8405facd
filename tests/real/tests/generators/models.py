"""Prints, as a JSON list, the schema that pydantic writes for each type below, with valid values."""

import datetime
import decimal
import enum
import ipaddress
import json
import uuid
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    RootModel,
    StringConstraints,
    TypeAdapter,
)

Name = Annotated[str, StringConstraints(pattern="^[a-z]+$", max_length=8)]
Port = Annotated[int, Field(gt=0, lt=65536)]


class Level(enum.StrEnum):
    DEBUG = "debug"
    INFO = "info"


class Disk(BaseModel):
    kind: Literal["disk"]
    size: Annotated[int, Field(ge=1)]


class Bucket(BaseModel):
    kind: Literal["bucket"]
    size: str
    region: Name | None = None


class Closed(BaseModel):
    model_config = ConfigDict(extra="forbid")
    host: Name
    port: Port = 80


class Open(BaseModel):
    model_config = ConfigDict(extra="allow")
    host: Name


class Text(BaseModel):
    text: str


class Count(BaseModel):
    count: int


class Wrapped(RootModel[Closed]):
    pass


class Tree(BaseModel):
    label: Name
    children: list["Tree"] = []


class Pair(NamedTuple):
    name: str
    port: Port


class Limits(TypedDict, total=False):
    cpu: Annotated[float, Field(gt=0)]
    memory: int | str


class Service(BaseModel):
    name: Name
    level: Level = Level.INFO
    storage: Annotated[Disk | Bucket, Field(discriminator="kind")] | None = None
    labels: dict[str, str] = {}
    config: dict[str, Any] = {}


DISK, BUCKET = {"kind": "disk", "size": 5}, {"kind": "bucket", "size": "5Gi", "region": None}
NESTED = {"log": {"level": "debug", "sinks": [{"path": "/tmp"}]}, "none": None}

CASES: list[tuple[Any, list[object]]] = [
    (Name | None, ["web", None]),
    (Port, [1, 65535]),
    (Level | None, ["debug", None]),
    (Literal["fast", None], ["fast", None]),  # noqa: PYI061
    (Literal["auto", 1, True], ["auto", 1, True]),
    (int | str, [5, "50%"]),
    (bool | Literal["auto"], [False, "auto"]),
    (str | list[str], ["web", ["web", "db"]]),
    (decimal.Decimal, [1.5, "10.25"]),
    (datetime.datetime | None, ["2026-01-02T03:04:05Z", None]),
    (datetime.date, ["2026-01-02"]),
    (uuid.UUID, ["123e4567-e89b-42d3-a456-426614174000"]),
    (ipaddress.IPv4Address | ipaddress.IPv6Address, ["192.0.2.1", "2001:db8::1"]),
    (list[int | None], [[1, None]]),
    (set[Name], [["web", "db"]]),
    (tuple[int, int], [[1, 2]]),
    (tuple[str, bool], [["web", True]]),
    (Pair, [["web", 80]]),
    (dict[str, Any], [NESTED]),
    (dict[str, list[Port]], [{"web": [80, 443]}]),
    (dict[Name, int], [{"web": 1}]),
    (dict[Level, bool], [{"debug": True}]),
    (list[Any], [[NESTED, 1, None]]),
    (Limits, [{"cpu": 0.5, "memory": "1Gi"}, {"memory": 5}]),
    (Annotated[Disk | Bucket, Field(discriminator="kind")], [DISK, BUCKET]),
    (list[Disk | Bucket], [[DISK, BUCKET]]),
    (Text | Count, [{"text": "web"}, {"count": 1}, {"text": "web", "count": "many"}]),
    (Closed | str | None, [{"host": "web", "port": 8080}, "web:80", None]),
    (Open, [{"host": "web", "more": NESTED}]),
    (Wrapped, [{"host": "web", "port": 8080}]),
    (Tree, [{"label": "root", "children": [{"label": "leaf", "children": []}]}]),
    (Service, [{"name": "web", "level": "debug", "storage": DISK, "labels": {"app": "web"}, "config": NESTED}]),
]


def case(kind: Any, valid: list[object]) -> dict[str, object]:
    adapter: TypeAdapter[object] = TypeAdapter(kind)
    for value in valid:
        adapter.validate_json(json.dumps(value))
    return {"name": str(kind), "schema": adapter.json_schema(), "valid": valid}


print(json.dumps([case(kind, valid) for kind, valid in CASES]))
