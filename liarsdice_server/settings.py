"""Django settings, drawn from the environment as docs/operators/configuration.md describes."""

from urllib.parse import urlsplit

import django_stubs_ext

from languages import catalogue
from liarsdice_server.config import data_folder, databases, environment
from liarsdice_server.http import scopes

django_stubs_ext.monkeypatch()

env, _storage = environment.Server.read(), environment.Storage.read()

# Where things are kept

DATA_DIR = data_folder.make(env.DATA_DIR)
LANGUAGES_DIR = DATA_DIR / "languages"
catalogue.FOLDERS.append(LANGUAGES_DIR)
SECRET_KEY = env.SECRET_KEY or data_folder.secret_key(DATA_DIR)
REDIS_URL = _storage.REDIS_URL
SQLITE_PATH = DATA_DIR / data_folder.SQLITE_FILE
DATABASES = {
    "default": databases.postgres_database(_storage.DATABASE_URL)
    if _storage.DATABASE_URL
    else databases.sqlite_database(data_folder.sqlite_path(DATA_DIR))
}
DATABASE_POOLER = env.DATABASE_POOLER
BACKUP_DIR, BACKUP_KEEP = env.BACKUP_DIR, env.BACKUP_KEEP
BACKUP_DATABASE = (
    databases.postgres_database(env.BACKUP_DATABASE_URL, "LIARSDICE_BACKUP_DATABASE_URL")
    if env.BACKUP_DATABASE_URL
    else None
)
TALK_DAYS, AUDIT_DAYS = env.TALK_DAYS, env.AUDIT_DAYS
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# How the server is reached

DEBUG = env.DEBUG
PUBLIC_URL = env.PUBLIC_URL
FIND_ADDRESS = env.FIND_ADDRESS
# None trusts whichever proxies are on this machine.
PROXIES = env.PROXIES
_public = urlsplit(PUBLIC_URL)
EXTRA_HOSTS = env.ALLOWED_HOSTS
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *EXTRA_HOSTS,
    *([_public.hostname] if _public.hostname else []),
]
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"] if PUBLIC_URL else []
# http/proxies.py removes this header from a request that no trusted proxy sent.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
_https = _public.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
# An undeclared proxy may not send that header, and then a redirect would never end.
SECURE_SSL_REDIRECT = _https and bool(PROXIES)
# Programs and load balancers may not follow a redirect.
SECURE_REDIRECT_EXEMPT = [r"^(api/|healthz|readyz|metrics)"]
SECURE_SSL_HOST = _public.netloc or None
SECURE_HSTS_SECONDS = 365 * 86400 if _https else 0
SECURE_HSTS_PRELOAD = env.HSTS_PRELOAD
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD
CONTACT = env.CONTACT
METRICS_TOKEN = env.METRICS_TOKEN

# Limits

REGISTRATION = env.REGISTRATION
GUESTS = env.GUESTS
THREADS = env.THREADS
QUEUE_LIMIT = env.QUEUE_LIMIT
UNREAD_SECONDS = env.UNREAD_SECONDS
RATE_LIMITS = env.RATE_LIMITS
RATES = environment.Rates.read().by_lower_case_name()
QUOTAS = environment.Quotas.read().by_lower_case_name()

# The clock

OUTAGE_SECONDS = env.OUTAGE_SECONDS
VACATION_DAYS = env.VACATION_DAYS

# Notifications

WEBHOOKS_ALLOW_PRIVATE = env.WEBHOOKS_ALLOW_PRIVATE
MAIL_WAIT_SECONDS = env.MAIL_WAIT_SECONDS
MAIL_GAP_SECONDS = env.MAIL_GAP_SECONDS
_smtp = env.SMTP_URL
DEFAULT_FROM_EMAIL = env.sender()
MAIL_FROM_IS_SET = bool(env.MAIL_FROM)
SENDS_MAIL = bool(_smtp.host)
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if SENDS_MAIL else 'dummy'}.EmailBackend"
EMAIL_HOST, EMAIL_PORT = _smtp.host, _smtp.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp.user, _smtp.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp.scheme == "smtp+tls", _smtp.scheme == "smtps"
EMAIL_TIMEOUT = 60

# Django

INSTALLED_APPS = [
    "liarsdice_server",
    "liarsdice_server.backups",
    "notices",
    "players",
    "games",
    "tournaments",
    "clubs",
    "coach",
    "dashboard",
    "web",
    "unfold.apps.BasicAppConfig",
    "dashboard.apps.OperatorAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "oauth2_provider",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "liarsdice_server.http.middleware.observe",
    "liarsdice_server.http.proxies.find_client",
    "corsheaders.middleware.CorsMiddleware",
    "liarsdice_server.http.language.speak",
    "liarsdice_server.http.middleware.screen",
    "liarsdice_server.http.middleware.api_conventions",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    # No CommonMiddleware: it would give streams a Content-Length, and check the probes' Host.
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "liarsdice_server.http.middleware.ProblemMiddleware",
]
ROOT_URLCONF = "liarsdice_server.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["liarsdice_server.templatetags.sentences"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
TIME_ZONE = "UTC"
# Sentences are translated by the `languages` package, and the dashboard stays English.
USE_I18N = False

# Static files are served from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["players.backends.LimitedBackend"]
PASSWORD_HASHERS = ["players.passwords.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "admin:index"
ADMIN_REQUIRE_TOTP = env.ADMIN_REQUIRE_TOTP
ADMIN_HINT = env.ADMIN_HINT
OTP_TOTP_ISSUER = f"Liar's Dice {_public.hostname or ''}".strip()
# Otherwise a code typed a moment late would be taken for a slow clock, and shift every later check.
OTP_TOTP_SYNC = False

LOG_FORMAT = env.LOG_FORMAT
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"()": "liarsdice_server.process.logs.LineFormatter", "style": LOG_FORMAT}
    },
    "filters": {"pathless": {"()": "liarsdice_server.process.logs.Pathless"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "liarsdice": {"level": env.LOG_LEVEL.upper()},
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["pathless"]},
        # Below this level they quote requests, codes and tokens.
        "oauthlib": {"level": "ERROR"},
        "oauth2_provider": {"level": "ERROR"},
    },
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["players.authentication.BearerAuthentication"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "liarsdice_server.http.rendering.AlwaysJson",
    "DEFAULT_RENDERER_CLASSES": ["liarsdice_server.http.rendering.JsonRenderer"],
    # Bodies are read by http/parsing.py, and never through `request.data`.
    "DEFAULT_PARSER_CLASSES": [],
    "DEFAULT_SCHEMA_CLASS": "liarsdice_server.http.openapi.OperationSchema",
    "EXCEPTION_HANDLER": "liarsdice_server.http.errors.handle_exception",
    "UNAUTHENTICATED_USER": None,
}
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = (
    r"/api/|/(oauth/(token|revoke|device)|\.well-known/oauth-authorization-server)/?\Z"
)
# Not Act-As: a service app's token shows all its players' hands, so it belongs in no browser.
CORS_ALLOW_HEADERS = [
    "Accept-Language",
    "Authorization",
    "Cache-Control",
    "Content-Type",
    "Idempotency-Key",
    "If-None-Match",
    "Last-Event-ID",
    "X-Request-ID",
    "X-Requested-With",
]
CORS_EXPOSE_HEADERS = [
    "Content-Language",
    "ETag",
    "Location",
    "Retry-After",
    "WWW-Authenticate",
    "X-Ignored-Parameters",
    "X-Request-ID",
    "X-Total-Count",
]
# The library's default, which a migration that points at the model needs spelt out.
OAUTH2_PROVIDER_APPLICATION_MODEL = "oauth2_provider.Application"
OAUTH2_PROVIDER = {
    "SCOPES": scopes.SCOPES,
    "DEFAULT_SCOPES": [scopes.READ],
    "ACCESS_TOKEN_GENERATOR": "players.services.tokens.new_access_token",
    "REFRESH_TOKEN_GENERATOR": "players.services.tokens.new_refresh_token",
    "ACCESS_TOKEN_EXPIRE_SECONDS": 3600,
    "REFRESH_TOKEN_EXPIRE_SECONDS": 90 * 86400,
    "REFRESH_TOKEN_REUSE_PROTECTION": True,
    "ALLOW_LOCALHOST_LOOPBACK": True,
    # Redirects are judged by players/redirects.py, and not by the library's list.
    "ALLOWED_REDIRECT_URI_SCHEMES": ["https"],
    "COMPLIANT_BCP_RFC9700_ACCESS_TOKEN_TRANSPORT": True,
    "COMPLIANT_BCP_RFC9700_AUTHZ_RESPONSE_ISS": True,
    "COMPLIANT_BCP_RFC9700_IMPLICIT_GRANT": True,
    "COMPLIANT_BCP_RFC9700_PASSWORD_GRANT": True,
    "COMPLIANT_BCP_RFC9700_PKCE_METHOD": True,
    "COMPLIANT_BCP_RFC9700_TOKEN_STORAGE": True,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Liar's Dice API",
    "DESCRIPTION": (
        "Play Liar's Dice by turn, from any client. Register with `POST /players`, then send the"
        " token as `Authorization: Bearer TOKEN`. The API grows by addition: ignore fields, event"
        " types and values that you do not know. A query parameter that a route does not take is"
        " ignored, and named in the answer's `X-Ignored-Parameters` header."
    ),
    "VERSION": "1.0.0",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_PATCH": False,
    "TAGS": [
        {"name": name}
        for name in (
            *("Players", "Tables", "Play", "Waiting", "History", "Coach"),
            *("Opponents", "Tournaments", "Clubs", "Table talk", "Account", "Service apps"),
        )
    ],
    "POSTPROCESSING_HOOKS": [
        "notices.openapi.add_webhooks",
        "games.api.event_shapes.add_named_events",
        "liarsdice_server.http.openapi.add_components",
        "games.api.examples.add_examples",
    ],
}

UNFOLD = {
    "SITE_TITLE": "Liar's Dice",
    "SITE_HEADER": "Liar's Dice",
    "SITE_SYMBOL": "casino",
    "SITE_FAVICONS": [{"rel": "icon", "href": f"{STATIC_URL}players/die.svg"}],
    "STYLES": [f"{STATIC_URL}games/admin.css"],
    "COLORS": {
        "primary": {
            str(weight): f"oklch({lightness}% {chroma} 164)"
            for weight, lightness, chroma in (
                *((50, 98, 0.02), (100, 95, 0.05), (200, 90, 0.09), (300, 84, 0.13)),
                *((400, 77, 0.16), (500, 69, 0.15), (600, 54, 0.12), (700, 49, 0.11)),
                *((800, 42, 0.09), (900, 36, 0.07), (950, 26, 0.05)),
            )
        }
    },
    "DASHBOARD_CALLBACK": "dashboard.overview.page.context",
    "SIDEBAR": {"navigation": "dashboard.sidebar.navigation"},
}
