"""Schemathesis on every operation: no input makes a server error, and every answer is as the schema says.

`TEST_API_EXAMPLES=100` makes it a thorough run.
"""

import json
import os
import re

import httpx
import hypothesis
import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from config.wsgi import application
from revision.accounts.models import ApiToken
from revision.engines.models import ConfiguredEngine
from tests.operations.everything import one_of_everything
from tests.operations.site import Engine, Person

pytestmark = pytest.mark.slow
EXAMPLES = int(os.environ.get("TEST_API_EXAMPLES", "2"))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


def test_no_request_breaks_the_server_or_its_schema(administrator, work, settings):
    settings.ORIKAESHI_REQUESTS_A_MINUTE = 10**9
    token = ApiToken(owner=administrator.user).issue()
    with Engine().service as service:
        ConfiguredEngine.objects.create(
            name="deepl", kind="deepl", url=service.url, key=service.key, languages=["ja", "en"]
        )
        ids = one_of_everything(Person("http://127.0.0.1", token, work, httpx.WSGITransport(application)))
    for signal in (request_started, request_finished):  # as Django's test client does, so that a request can be undone
        signal.disconnect(close_old_connections)
    headers = {"Authorization": f"Bearer {token}"}
    schema = schemathesis.openapi.from_dict(
        json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))
    )
    schema.app = application
    failures = {}
    for result in schema.get_all_operations():
        operation = result.ok()
        try:
            fuzz(operation, existing(operation.path, ids), headers)
        except FailureGroup as failure:
            failures[operation.label] = failure.message
    if failures:
        pytest.fail("\n".join(f"{label}\n{failure}" for label, failure in failures.items()), pytrace=False)


def existing(path, ids):
    """A value for each of the path's parameters, by the word before it, so that requests get past the 404."""
    return {name: ids[kind] for kind, name in re.findall(r"(?=/([\w-]+)/\{(\w+)\})", path) if kind in ids}


def fuzz(operation, parameters, headers):
    cases = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @hypothesis.settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.one_of(cases), st.integers(0, 9))
    def run(case, die):
        if die < 9:
            case.path_parameters = (case.path_parameters or {}) | parameters
        with transaction.atomic():
            case.call_and_validate(headers=headers, checks=CHECKS)
            transaction.set_rollback(True)

    run()
