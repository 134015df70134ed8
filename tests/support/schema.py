"""Holding the bot's requests against Discord's own description of its API."""

import json
import re
from functools import cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator

SHARED = Path(__file__).resolve().parents[3] / "shared"
SPEC = SHARED / "discord-openapi" / "openapi.json"


@cache
def _spec():
    spec = json.loads(SPEC.read_text("utf-8"))
    # It lacks media channels, which Discord's docs list and discord.py's own pickers ask for.
    spec["components"]["schemas"]["ChannelTypes"]["oneOf"].append({"const": 16})
    return spec


@cache
def _templates():
    paths = sorted(_spec()["paths"], key=lambda path: path.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), path) for path in paths]


def _with_string_ids(value, key=None):
    """discord.py sends some ids as numbers, which Discord takes and its schema does not."""
    if isinstance(value, dict):
        in_attachment = key == "attachments"
        return {
            k: str(v)
            if k == "recipient_id" or (in_attachment and k == "id")
            else _with_string_ids(v, k)
            for k, v in value.items()
        }
    if isinstance(value, list):
        return [str(item) if key == "users" else _with_string_ids(item, key) for item in value]
    return value


@cache
def _validator(method, template):
    body = _spec()["paths"][template][method].get("requestBody")
    schema = body["content"]["application/json"]["schema"] if body else {}
    return Draft202012Validator({**schema, "components": _spec()["components"]})


def _fault(method, template, body):
    if method not in _spec()["paths"][template]:
        return "no such method"
    return next((error.message for error in _validator(method, template).iter_errors(body)), None)


def rejection(method, path, body):
    """Why the schema rejects a request, or None."""
    template = next((name for pattern, name in _templates() if pattern.fullmatch(path)), None)
    if template is None:
        return f"{method} {path}: no such route"
    fault = _fault(method.lower(), template, _with_string_ids(body))
    return fault and f"{method} {path}: {fault}"


def fits(name, value):
    """Whether it is one of the description's objects."""
    schema = {"$ref": f"#/components/schemas/{name}", "components": _spec()["components"]}
    return Draft202012Validator(schema).is_valid(value)
