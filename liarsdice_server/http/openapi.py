"""Builds the OpenAPI document from each endpoint's Operation."""

import json
from collections import defaultdict
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from liarsdice_server.http import shapes
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.errors import PROBLEM_JSON
from liarsdice_server.http.inputs import Input, Nothing
from liarsdice_server.http.problem_shapes import Problem
from liarsdice_server.http.scopes import ACCOUNT, ACT_AS, APP, PLAY, READ, SCOPES, WEBHOOKS
from liarsdice_server.http.waiting import EVENT_STREAM, NDJSON, TEXT, Feed
from liarsdice_server.problems import CODES

ANY_REQUEST = ("invalid_request", "not_authenticated", "suspended", "rate_limited", "unavailable")
WITH_BODY = ("request_timeout", "too_large", "unsupported_media_type")
# OpenAPI 3.1 has no way to describe a stream. Some tools check its whole text, some each message.
STREAM_SCHEMA = {
    "anyOf": [
        {"type": "string"},
        {
            "type": "object",
            "properties": {name: {"type": "string"} for name in ("id", "event", "data")},
        },
    ]
}


class OperationSchema(AutoSchema):
    @property
    def endpoint(self) -> Endpoint:
        assert isinstance(self.view, Endpoint)
        return self.view

    @property
    def declared(self) -> Operation:
        operation = self.endpoint.operation_for(self.method)
        assert operation is not None
        return operation

    def is_excluded(self) -> bool:
        return self.endpoint.operation_for(self.method) is None

    def get_operation_id(self) -> str:
        return self.declared.id

    def get_summary(self) -> str:
        return self.declared.summary

    def get_tags(self) -> list[str]:
        return [self.endpoint.tag]

    def get_auth(self) -> list[Any]:
        if self.declared.scope == APP:
            return [{"service": [APP]}]
        needed = [] if self.declared.public else [self.declared.scope]
        signed_in: list[Any] = [{"token": needed}, {"oauth2": needed}]
        if self.declared.scope == WEBHOOKS:
            signed_in += [{"token": [ACCOUNT]}, {"oauth2": [ACCOUNT]}]
        if self._takes_act_as():
            signed_in.append({"service": [PLAY], "actAs": []})
        return [*signed_in, {}] if self.declared.public else signed_in

    def _takes_act_as(self) -> bool:
        return self.declared.scope in (READ, PLAY)

    def _get_request_body(self, direction: Any = "request") -> Any:
        """Unlike the base class, document a body on any method that declares one."""
        declared = self.declared
        if declared.body is None or declared.body is Nothing:
            return None
        if declared.body_shape:
            schema, required = shapes.schema_of(declared.body_shape), True
        else:
            fields = _with_defaults_in_words(shapes.input_schema(declared.body))
            schema, required = shapes.register(declared.body.__name__, fields), "required" in fields
        content = {"schema": schema} | ({"example": declared.example} if declared.example else {})
        return {"required": required, "content": {"application/json": content}}

    def get_override_parameters(self) -> list[Any]:
        declared = self.declared
        parameters: list[Any] = [
            OpenApiParameter(name, int if name == "seat" else str, "path")
            for name in (part[1:-1] for part in self.path.split("/") if part.startswith("{"))
        ]
        if declared.query:
            parameters += _query_parameters(declared.query)
        if declared.keyed:
            about = "Makes a retry safe: the same key and request changes nothing a second time."
            key = {"type": "string", "maxLength": 255}
            parameters.append(OpenApiParameter("Idempotency-Key", key, "header", description=about))
        if declared.conditional:
            parameters.append(OpenApiParameter("If-None-Match", str, "header"))
            parameters.append(OpenApiParameter("ETag", str, "header", response=[200, 304]))
        if declared.media_type == NDJSON:
            about = "How many lines there are. Each has the shape of this answer's schema."
            parameters.append(
                OpenApiParameter("X-Total-Count", int, "header", description=about, response=[200])
            )
        about = "Seconds to wait before trying again."
        later = [202, 429, 503] if declared.pending else [429, 503]
        parameters.append(
            OpenApiParameter("Retry-After", int, "header", description=about, response=later)
        )
        return parameters

    def get_response_serializers(self) -> Any:
        declared = self.declared
        answers: dict[Any, Any] = {}
        if declared.answer is Feed:
            answers[200, EVENT_STREAM] = OpenApiResponse(STREAM_SCHEMA, "The stream.")
            answers[204] = OpenApiResponse(None, "Nothing more will ever come.")
        else:
            shape = shapes.schema_of(declared.answer) if declared.answer else None
            answers[declared.status, declared.media_type] = OpenApiResponse(shape, "Done.")
            if declared.media_type == NDJSON:
                # Client generators that know nothing of NDJSON take this.
                answers[declared.status, TEXT] = OpenApiResponse({"type": "string"}, "Done.")
            if declared.other_status:
                status, about = declared.other_status
                answers[status, declared.media_type] = OpenApiResponse(shape, about)
        if declared.pending:
            progress = shapes.schema_of(declared.pending)
            answers[202, declared.media_type] = OpenApiResponse(progress, "Not ready. Ask again.")
        if declared.conditional:
            answers[304] = OpenApiResponse(None, "Your copy is current.")
        for status, codes in sorted(self._codes_by_status().items()):
            listed = " ".join(f"`{code}`: {CODES[code][1]}." for code in codes)
            answers[status, PROBLEM_JSON] = OpenApiResponse(shapes.schema_of(Problem), listed)
        return answers

    def _codes_by_status(self) -> dict[int, list[str]]:
        declared = self.declared
        codes = {*ANY_REQUEST, *declared.errors}
        if not declared.public:
            codes.add("insufficient_scope")
        if self._takes_act_as():
            codes.add("unknown_external_id")
        if "{" in self.path:
            codes.add("not_found")
        if declared.body:
            codes.update(WITH_BODY)
        if declared.keyed:
            codes.add("idempotency_key_reused")
        by_status = defaultdict(list)
        for code, (status, _) in CODES.items():
            if code in codes:
                by_status[status].append(code)
        return by_status


def _with_defaults_in_words(body: shapes.Schema) -> shapes.Schema:
    """A generated TypeScript client would require every field that has a `default`."""
    for field in body["properties"].values():
        if "default" in field:
            note = f"`{json.dumps(field.pop('default'))}` by default."
            field["description"] = f"{field.get('description', '')} {note}".strip()
    return body


def _query_parameters(query: type[Input]) -> list[OpenApiParameter]:
    described = shapes.input_schema(query)
    return [
        OpenApiParameter(
            name,
            {key: value for key, value in schema.items() if key != "description"},
            required=name in described.get("required", ()),
            description=schema.get("description", ""),
        )
        for name, schema in described["properties"].items()
    ]


def add_components(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    # This makes `code` a closed list in TypeScript, where a misspelt one then does not compile. An
    # `enum` would too, but clients that check it as they run would fail on a new code.
    by_code = dict.fromkeys(CODES, str(shapes.schema_of(Problem)["$ref"]))
    components = result["components"]
    components["x-problem-by-code"] = shapes.told_apart_by("code", by_code)
    components["schemas"] = dict(sorted(shapes.components.items()))
    components["securitySchemes"] = {
        "token": {"type": "http", "scheme": "bearer", "description": "A personal token."},
        "oauth2": {
            "type": "oauth2",
            "description": "For apps. Needs PKCE with S256. Any scope includes `read`.",
            "flows": {
                "authorizationCode": {
                    "authorizationUrl": "/oauth/authorize",
                    "tokenUrl": "/oauth/token",
                    "refreshUrl": "/oauth/token",
                    "scopes": SCOPES,
                }
            },
        },
        "service": {
            "type": "oauth2",
            "description": "For a service app that the operator has approved.",
            "flows": {
                "clientCredentials": {
                    "tokenUrl": "/oauth/token",
                    "scopes": {
                        APP: "Manage the app's players and webhooks",
                        PLAY: f"Play as the player that {ACT_AS} names",
                    },
                }
            },
        },
        "actAs": {
            "type": "apiKey",
            "in": "header",
            "name": ACT_AS,
            "description": "The external id of one of the app's players, percent-encoded.",
        },
    }
    return result
