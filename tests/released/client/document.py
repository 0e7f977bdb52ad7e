"""The released OpenAPI document, as the judge of what the server sends."""

import json
from pathlib import Path

from jsonschema import Draft202012Validator

DOCUMENT = json.loads((Path(__file__).parents[2] / "golden/format-1/openapi.json").read_text(encoding="utf-8"))
OPERATIONS = {operation["operationId"]: operation for path in DOCUMENT["paths"].values() for operation in path.values()}


def validate(value, schema):
    # References begin at the root of the schema, so the components go there.
    rooted = {**schema, "components": DOCUMENT["components"]}
    Draft202012Validator(rooted, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(value)


def is_list(name):
    """Whether the operation answers with an object that has `items`."""
    reply = OPERATIONS[name]["responses"].get("200", {}).get("content", {}).get("application/json")
    if reply is None:
        return False
    schema = DOCUMENT["components"]["schemas"][reply["schema"]["$ref"].rpartition("/")[2]]
    return "items" in schema.get("properties", {})


def parameters(name, place):
    return [parameter["name"] for parameter in OPERATIONS[name].get("parameters", []) if parameter["in"] == place]


def schema_of_reply(name, reply):
    """Checks a reply's status, headers and media type. Returns the schema of its body, or None if it has none."""
    documented = OPERATIONS[name]["responses"].get(str(reply.status_code))
    assert documented is not None, f"{name} never answered {reply.status_code}"
    for header in documented.get("headers", {}):
        assert header in reply.headers, f"{name} left out {header}"
    if "content" not in documented:
        return None
    return documented["content"][reply.headers["content-type"].partition(";")[0]]["schema"]


def check_reply(name, reply):
    schema = schema_of_reply(name, reply)
    if schema is None:
        assert not reply.content, f"{name} had no body"
    else:
        validate(reply.json() if reply.headers["content-type"].endswith("json") else reply.text, schema)


def checked_frames(name, reply):
    """Yields the data of each frame of a stream."""
    schema, frame = schema_of_reply(name, reply), {}
    for line in reply.iter_lines():
        field, _, text = line.partition(": ")
        if field in ("id", "data"):
            frame[field] = text
        elif not line and "data" in frame:
            data = json.loads(frame["data"])
            validate(frame, schema)
            validate(data, schema["properties"]["data"]["contentSchema"])
            yield data
            frame = {}


def check_webhook(headers, body):
    operation = DOCUMENT["webhooks"]["notice"]["post"]
    for parameter in operation["parameters"]:
        validate(headers[parameter["name"]], parameter["schema"])
    validate(body, operation["requestBody"]["content"][headers["content-type"]]["schema"])
