"""Settings, signatures, and keeping secrets."""

import logging
import subprocess
import sys
import traceback
from base64 import b64encode
from pathlib import Path

import pytest

import translation
from tests.standins import KEY, STAND_INS, Reply
from tests.translation.engines.services.support import failure, only
from translation.engines.base import EngineError
from translation.engines.services import SERVICES, ServiceSettings


def test_importing_the_services_leaves_httpx_alone():
    code = "import sys, translation.engines.services; print('httpx' in sys.modules)"
    root = Path(translation.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "False"


def test_each_required_setting_is_asked_for_by_name(name, connect):
    for setting in SERVICES[name].required:
        with pytest.raises(EngineError, match=f"needs a {setting}"):
            connect(**{setting: " "})


@pytest.mark.parametrize(
    ("name", "key", "host"),
    [
        ("deepl", "k", "api.deepl.com"),
        ("deepl", "k:fx\n", "api-free.deepl.com"),
        ("google", "k", "translation.googleapis.com"),
        ("azure", "k", "api.cognitive.microsofttranslator.com"),
        ("apertium", "", None),
    ],
)
def test_default_destinations(name, key, host):
    assert SERVICES[name](ServiceSettings(key=key)).destination == host


def test_pasted_settings_are_tidied(connect, stand_in):
    service = connect(key=f"\u3000{KEY}\r\n", url=f" {stand_in.url}{stand_in.path}/\n")
    assert service.translate(["魚"], "ja", "en") == ["[ja>en] 魚"]


@only("deepl")
@pytest.mark.parametrize("key", ["ｓｅｃｒｅｔ", "sec ret", "secret\r\nHost: x", "\u200bsecret"])
def test_a_key_that_cannot_be_a_header_is_refused(connect, key):
    with pytest.raises(EngineError, match="Paste it again") as raised:
        connect(key=key)
    assert raised.value.fault == "key"


@pytest.mark.parametrize(
    "url",
    [
        "localhost:5000",
        "ftp://localhost",
        "http://",
        "http://[::1",
        "http://localhost:port",
        "http://local host",
        "http://localhost..",
        "http://localhost/?key=secret",
        "http://me:secret/x@localhost",
        "http://me:12/secret@localhost",
    ],
)
def test_an_unusable_address_is_refused_without_being_repeated(url):
    with pytest.raises(EngineError, match="must look like") as raised:
        SERVICES["libretranslate"](ServiceSettings(url=url))
    assert "secret" not in "".join(traceback.format_exception(raised.value))


def test_the_key_shows_nowhere(service, stand_in, caplog):
    caplog.set_level(logging.DEBUG)
    stand_in.reply_next(Reply(400, {"error": {"message": f"Bad request from {KEY}"}}))
    error = failure(service)
    assert "Bad request from [hidden]" in str(error)
    shown = [repr(service), repr(service.settings), service.signature("ja", "en"), caplog.text]
    assert KEY not in str([*shown, stand_in.requests[0].query, *traceback.format_exception(error)])


@only("openai")
def test_part_of_a_key_is_not_passed_on_either(connect):
    assert "sk-proj" not in str(failure(connect(key="sk-proj-0123456789")))


@only("libretranslate")
def test_credentials_in_the_address_are_sent_but_never_shown(connect, stand_in, caplog):
    caplog.set_level(logging.DEBUG)
    service = connect(url=stand_in.url.replace("//", "//hanako:hunter%402@"))
    stand_in.reply_next(Reply(400, {"error": "hanako may not use hunter@2"}))
    shown = str([failure(service), service.settings, caplog.text])
    assert stand_in.requests[0].headers["Authorization"] == f"Basic {b64encode(b'hanako:hunter@2').decode()}"
    assert "hanako" not in shown
    assert "hunter" not in shown
    assert service.destination == "127.0.0.1"
    assert service.signature("ja", "en") == connect().signature("ja", "en")


@only("openai")
def test_a_key_and_a_password_cannot_share_one_header(connect, stand_in):
    with pytest.raises(EngineError, match="not both"):
        connect(url=stand_in.url.replace("//", "//hanako:hunter2@"))


def test_a_redirect_is_not_followed(name, service, stand_in):
    with STAND_INS[name]() as elsewhere:
        stand_in.reply_next(Reply(307, headers={"Location": elsewhere.url + elsewhere.path}))
        assert "redirects" in str(failure(service))
    assert elsewhere.requests == []


@only("libretranslate")
def test_a_server_on_this_machine_is_not_reached_through_a_proxy(name, connect, monkeypatch):
    with STAND_INS[name]() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert connect().translate(["魚"], "ja", "en") == ["[ja>en] 魚"]
    assert proxy.requests == []


def test_the_signature_follows_the_server_and_direction_but_not_the_key(connect, stand_in):
    signature = connect().signature("ja", "en")
    assert connect(key="another").signature("ja", "en") == signature
    assert connect().signature("en", "ja") != signature
    assert connect(url=f"{stand_in.url}/other").signature("ja", "en") != signature
    assert stand_in.requests == []


def test_a_change_of_deepl_plan_keeps_the_signature():
    free, pro = (SERVICES["deepl"](ServiceSettings(key=key)) for key in ("a:fx", "b"))
    assert free.signature("ja", "en") == pro.signature("ja", "en")
