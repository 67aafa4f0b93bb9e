"""Settings are documented, safe when unset, and clear about a bad value."""

import os
import re
import runpy
import stat

import pytest
from django.core.exceptions import ImproperlyConfigured

from liarsdice_server.config import data_folder, environment
from tests.support.checkout import ROOT
from tests.support.processes import clean_environment

PAGE = (ROOT / "docs/operators/configuration.md").read_text()


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Run settings.py afresh, with only the given variables set."""

    def load(**variables):
        chosen = {"LIARSDICE_DATA_DIR": str(tmp_path / "data"), **variables}
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", clean_environment() | chosen)
            return runpy.run_path(str(ROOT / "liarsdice_server/settings.py"))

    return load


@pytest.mark.parametrize("group", environment.Variables.__subclasses__())
def test_every_variable_is_documented_with_its_default(group, monkeypatch):
    documented = dict(re.findall(r"^\| `([A-Z_]+)` \| (.*?) \|", PAGE, re.MULTILINE))
    monkeypatch.setattr(os, "environ", clean_environment())
    defaults = group.read()
    for field, default in defaults:
        name = group.model_config["env_prefix"] + field
        assert name in documented
        if default not in ("", (), None, environment.MailServer()):
            os.environ[name] = documented[name].strip("`")
    assert dict(group.read()) == dict(defaults)


def test_with_nothing_set_the_server_is_closed_and_limited(load, tmp_path):
    found = load()
    assert found["DEBUG"] is False
    assert found["RATE_LIMITS"] is True
    assert found["ALLOWED_HOSTS"] == ["localhost", "127.0.0.1", "[::1]"]
    assert (found["PROXIES"], found["SENDS_MAIL"]) == (None, False)
    assert found["DATABASES"]["default"]["NAME"].parent == tmp_path / "data"


def test_each_data_folder_gets_a_lasting_private_key_of_its_own(load, tmp_path):
    key = load()["SECRET_KEY"]
    assert len(key) >= 50
    assert load()["SECRET_KEY"] == key
    assert load(LIARSDICE_DATA_DIR=str(tmp_path / "other"))["SECRET_KEY"] != key
    assert stat.S_IMODE((tmp_path / "data" / "secret_key").stat().st_mode) == 0o600


def test_a_folder_whose_data_is_in_postgres_needs_the_database_url(load, tmp_path):
    data_folder.mark_as_on_postgres(load()["DATA_DIR"])
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL is not set"):
        load()
    assert load(DATABASE_URL="postgres://db/dice")["DATABASES"]["default"]["NAME"] == "dice"


def test_an_https_public_url_is_allowed_and_makes_cookies_secure(load):
    found = load(LIARSDICE_PUBLIC_URL="https://dice.example/")
    assert "dice.example" in found["ALLOWED_HOSTS"]
    assert found["CSRF_TRUSTED_ORIGINS"] == ["https://dice.example"]
    assert found["SESSION_COOKIE_SECURE"] and found["CSRF_COOKIE_SECURE"]


@pytest.mark.parametrize(
    "expected",
    [("smtp", 25, True, False), ("smtp+tls", 587, True, False), ("smtps", 465, False, True)],
)
def test_the_smtp_url_chooses_port_encryption_and_sign_in(load, expected):
    found = load(LIARSDICE_SMTP_URL=f"{expected[0]}://ann@example.com:a%2Fb@mail.example")
    assert (found["EMAIL_PORT"], found["EMAIL_USE_TLS"], found["EMAIL_USE_SSL"]) == expected[1:]
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("ann@example.com", "a/b")


@pytest.mark.parametrize("url", ["smtp://mail.example", "smtp://ann:sesame@localhost"])
def test_mail_goes_unencrypted_only_if_no_password_crosses_a_network(load, url):
    assert load(LIARSDICE_SMTP_URL=url)["EMAIL_USE_TLS"] is False


@pytest.mark.parametrize(
    ("user", "sender"),
    [("ann%40example.com", "ann@example.com"), ("ann", "liarsdice@dice.example")],
)
def test_the_default_sender_is_one_that_a_mail_server_takes(load, user, sender):
    found = load(
        LIARSDICE_SMTP_URL=f"smtps://{user}:sesame@mail.example",
        LIARSDICE_PUBLIC_URL="https://dice.example",
    )
    assert found["DEFAULT_FROM_EMAIL"] == f"Liar's Dice <{sender}>"


def test_values_are_read_as_env_files_leave_them(load):
    found = load(
        LIARSDICE_RATE_LIMITS=" OFF\r",
        LIARSDICE_RATE_PLAYER="'5 / Second'",
        LIARSDICE_PROXIES='"2"',
        DATABASE_URL="",
    )
    assert (found["RATE_LIMITS"], found["RATES"]["player"], found["PROXIES"]) == (False, (5, 1), 2)
    assert found["DATABASES"]["default"]["ENGINE"].endswith("sqlite3")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LIARSDICE_DEBUG", "maybe"),
        ("LIARSDICE_THREADS", "0"),
        ("LIARSDICE_OUTAGE_SECONDS", "4"),
        ("LIARSDICE_PROXIES", "some"),
        ("LIARSDICE_PROXIES", "-1"),
        ("LIARSDICE_CONTACT", "javascript:alert(1)"),
        ("LIARSDICE_CONTACT", "ann at example.com"),
        ("LIARSDICE_MAX_OPEN_TABLES", "many"),
        ("LIARSDICE_RATE_PLAYER", "0/minute"),
        ("LIARSDICE_RATE_SIGN_IN", "60"),
        ("LIARSDICE_LOG_LEVEL", "loud"),
        ("LIARSDICE_PUBLIC_URL", "dice.example"),
        ("LIARSDICE_DATA_DIR", __file__),
        ("LIARSDICE_MAIL_FROM", "Dice"),
        ("LIARSDICE_SMTP_URL", "smtp://ann:hunter2@"),
        ("DATABASE_URL", "mysql://ann:hunter2@db.example/dice"),
        ("DATABASE_URL", "postgres://ann:hunter2@db1.example,db2.example:port/dice"),
        ("REDIS_URL", "redis://:hunter2@cache.example:port"),
        ("REDIS_URL", "redis://:hunter2@cache.example/dice"),
        ("REDIS_URL", "redis://:hunter2@cache.example?db=three"),
        ("REDIS_URL", "redis://:hunter2@cache.example?colour=red"),
        ("REDIS_URL", "redis://:hunter2@cache.example?ssl_cert_reqs=required"),
        ("REDIS_URL", "rediss://:hunter2@cache.example?ssl_cert_reqs=perhaps"),
        ("REDIS_URL", "rediss://:hunter2@cache.example?ssl_ca_certs=/no/such.pem"),
    ],
)
def test_a_bad_value_is_refused_by_name_without_showing_a_password(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("example.com/dice/", "a path"),
        ("example.com/?dice", "a query"),
        ("example.com#dice", "a fragment"),
        ("ann:hunter2@example.com", "a user or password"),
        (":8000", "no valid host"),
    ],
)
def test_a_public_url_is_only_a_host(load, rest, cause):
    with pytest.raises(ImproperlyConfigured, match=f"LIARSDICE_PUBLIC_URL .* has {cause}"):
        load(LIARSDICE_PUBLIC_URL=f"https://{rest}")


def test_a_database_url_may_list_hosts_and_then_asks_for_the_primary(load):
    url = "postgresql://ann:a,b%40c@db1:6432,[::1],db3:5433/dice?sslmode=require"
    found = load(DATABASE_URL=url)["DATABASES"]["default"]
    assert (found["HOST"], found["PORT"]) == ("db1,::1,db3", "6432,5432,5433")
    assert (found["USER"], found["PASSWORD"], found["NAME"]) == ("ann", "a,b@c", "dice")
    assert found["OPTIONS"]["sslmode"] == "require"
    assert found["OPTIONS"]["target_session_attrs"] == "read-write"


def test_the_command_reports_a_bad_value_in_one_line(embedded):
    embedded.env["LIARSDICE_THREADS"] = "lots"
    done = embedded.run("check", check=False)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert line.startswith("liarsdice: LIARSDICE_THREADS must be")
