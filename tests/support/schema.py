"""Holding the bot's requests against Discord's own description of its API."""

import json
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

SHARED = Path(__file__).resolve().parents[3] / "shared"
SPEC = SHARED / "discord-openapi" / "openapi.json"


@cache
def _spec():
    return json.loads(SPEC.read_text("utf-8"))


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
def _fault(method, template, body):
    operation = _spec()["paths"][template].get(method.lower())
    if operation is None:
        return "no such method"
    if "requestBody" not in operation:
        return None
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator({**schema, "components": _spec()["components"]})
    body = json.loads(body)
    return None if validator.is_valid(body) else best_match(validator.iter_errors(body)).message


def rejection(method, path, body):
    """Why the schema rejects a request, or None."""
    template = next((name for pattern, name in _templates() if pattern.fullmatch(path)), None)
    if template is None:
        return f"{method} {path}: no such route"
    fault = _fault(method, template, json.dumps(_with_string_ids(body)))
    return fault and f"{method} {path}: {fault}"
