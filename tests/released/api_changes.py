"""Lists what a client written against one OpenAPI document would miss in a later one."""

import json
import re

METHODS = ("get", "put", "post", "patch", "delete")
LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def breaking_changes(old, new):
    return list(_Comparison(old, new).document())


class _Comparison:
    """`sent` is true of what the client sends, which may only loosen. What it reads must hold."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def document(self):
        for section in ("paths", "webhooks"):
            for path, methods in self.old[section].items():
                for method in methods.keys() & METHODS:
                    where = f"{method.upper()} {path}"
                    now = self.new.get(section, {}).get(path, {}).get(method)
                    if now is None:
                        yield f"{where} is gone"
                    else:
                        yield from self.operation(methods[method], now, where, section == "paths")

    def operation(self, old, new, where, sent):
        if old.get("operationId") != new.get("operationId"):
            yield f"{where} has another operationId"
        for way_in in old.get("security") or [{}]:
            if way_in not in (new.get("security") or [{}]):
                yield f"{where} no longer admits {way_in or 'anyone'}"
        yield from self.parts(_inputs(old), _inputs(new), where, sent)
        for status, was in old["responses"].items():
            now, here = new["responses"].get(status), f"{where} {status}"
            if now is None:
                yield f"{here} is gone"
                continue
            for code in _error_codes(was) - _error_codes(now):
                yield f"{here} lost the code {code}"
            yield from self.parts(_outputs(was), _outputs(now), here, not sent)

    def parts(self, old, new, where, sent):
        """Parameters, headers, bodies or fields, each as its schema and whether it is required."""
        for name, (schema, required) in old.items():
            if name not in new:
                yield f"{where} {name} is gone"
                continue
            if required and not sent and not new[name][1]:
                yield f"{where} {name} may now be missing"
            if sent and "default" in new[name][0].keys() - schema.keys():
                yield f"{where} {name} has a default, so generated TypeScript requires it"
            yield from self.schema(schema, new[name][0], f"{where} {name}", sent)
        # One more media type for a body is a choice, not a demand.
        demanded = {_less_media_type(name) for name, (_, required) in old.items() if required}
        for name, (_, required) in new.items():
            if sent and required and _less_media_type(name) not in demanded:
                yield f"{where} {name} is newly required"

    def schema(self, old, new, where, sent):
        was, now = _alternatives(old, self.old), _alternatives(new, self.new)
        for shape in was:
            faults = []
            for other in now:
                if _type_fits(shape, other, sent):
                    faults.append(list(self.shape(shape, other, where, sent)))
                    if not faults[-1]:
                        break
            yield from min(faults, key=len, default=[f"{where} is no longer {shape.get('type')}"])
        for other in now:
            if not sent and not any(_type_fits(shape, other, sent) for shape in was):
                yield f"{where} may now be {other.get('type')}"

    def shape(self, old, new, where, sent):
        if (allowed := _values(new)) is not None:
            for value in _values(old) or ["any other"]:
                if value not in allowed and (sent or _values(old)):
                    yield f"{where} lost the value {value}"
        if sent:
            yield from (f"{where} has a stricter {limit}" for limit in _stricter(old, new))
        elif "format" in old and old["format"] != new.get("format"):
            yield f"{where} has another format"
        if "default" in old and not _has_default(new, old["default"]):
            yield f"{where} has another default"
        yield from self.parts(_fields(old), _fields(new), where, sent)
        for inner in ("items", "additionalProperties"):
            if isinstance(old.get(inner), dict):
                now = new[inner] if isinstance(new.get(inner), dict) else {}
                yield from self.schema(old[inner], now, f"{where} {inner}", sent)


def _has_default(schema, value):
    """A body's field states its default in words."""
    in_words = f"`{json.dumps(value)}` by default." in schema.get("description", "")
    return schema["default"] == value if "default" in schema else in_words


def _inputs(operation):
    body = operation.get("requestBody", {})
    return _bodies(body, body.get("required", False)) | {
        f"{each['in']} {each['name']}": (each["schema"], each.get("required", False))
        for each in operation.get("parameters", [])
    }


def _outputs(response):
    headers = response.get("headers", {})
    return _bodies(response, False) | {
        f"header {name}": (each["schema"], each.get("required", False))
        for name, each in headers.items()
    }


def _bodies(holder, required):
    content = holder.get("content", {})
    return {f"body {kind}": (each.get("schema", {}), required) for kind, each in content.items()}


def _less_media_type(name):
    return "body" if name.startswith("body ") else name


def _fields(shape):
    required = shape.get("required", [])
    return {name: (each, name in required) for name, each in shape.get("properties", {}).items()}


def _error_codes(response):
    return set(re.findall(r"`(\w+)`:", response.get("description", "")))


def _alternatives(schema, document):
    """The schema as a list of shapes, each of one type and with no reference at its top."""
    rest = {k: v for k, v in schema.items() if k not in ("$ref", "allOf", "anyOf", "oneOf")}
    if "$ref" in schema:
        choices = [document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]]
    elif "allOf" in schema:
        [only] = schema["allOf"]
        choices = [only]
    elif isinstance(schema.get("type"), list):
        choices = [schema | {"type": kind} for kind in schema["type"]]
    elif not (choices := schema.get("anyOf") or schema.get("oneOf")):
        return [schema]
    return [rest | shape for choice in choices for shape in _alternatives(choice, document)]


def _type_fits(old, new, sent):
    given, taken = (old, new) if sent else (new, old)
    kinds = (given.get("type"), taken.get("type"))
    return kinds[1] in (None, kinds[0]) or kinds == ("integer", "number")


def _values(shape):
    return [shape["const"]] if "const" in shape else shape.get("enum")


def _stricter(old, new):
    for limit in (*LOWER_BOUNDS, *UPPER_BOUNDS, "pattern", "format"):
        if limit in new and new[limit] != old.get(limit):
            looser = limit in old and (
                (limit in LOWER_BOUNDS and new[limit] < old[limit])
                or (limit in UPPER_BOUNDS and new[limit] > old[limit])
            )
            if not looser:
                yield limit
