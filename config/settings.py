"""Every setting, from the environment. `docs/administrators.md` lists the variables."""

from pathlib import Path
from urllib.parse import urlsplit

import environ

from config import data_folder

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

ORIKAESHI_HOME = Path(env.str("ORIKAESHI_HOME", "") or "~/.orikaeshi").expanduser().resolve()
ORIKAESHI_ENGINE = env.str("ORIKAESHI_ENGINE", "")
ORIKAESHI_OFFLINE = env.bool("ORIKAESHI_OFFLINE", False)
ORIKAESHI_THREADS = env.int("ORIKAESHI_THREADS", 0)
ORIKAESHI_ENGINE_TIMEOUT = env.float("ORIKAESHI_ENGINE_TIMEOUT", 0)
ORIKAESHI_THRESHOLD = 0.5
ORIKAESHI_KEEP_DAYS = env.int("ORIKAESHI_KEEP_DAYS", 30)
ORIKAESHI_TRASH_DAYS = 7
ORIKAESHI_URL = env.str("ORIKAESHI_URL", "").rstrip("/")
ORIKAESHI_LOCAL_PORT = env.int("ORIKAESHI_LOCAL_PORT", 8000)  # `serve` tells its workers, for their links
ORIKAESHI_PROXY = env.str("ORIKAESHI_PROXY", "").strip()
ORIKAESHI_REQUESTS_A_MINUTE = env.int("ORIKAESHI_REQUESTS_A_MINUTE", 3000)
ORIKAESHI_LEXICON = ORIKAESHI_HOME / "lexicon"
data_folder.prepare(ORIKAESHI_HOME)

SECRET_KEY = env.str("ORIKAESHI_SECRET_KEY", "") or data_folder.secret_key(ORIKAESHI_HOME)
DEBUG = env.bool("ORIKAESHI_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if ORIKAESHI_URL:
    ALLOWED_HOSTS.append(urlsplit(ORIKAESHI_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [ORIKAESHI_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = ORIKAESHI_URL.startswith("https:")
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # HSTS for other sites of the domain is not ours to set
if not ORIKAESHI_URL:  # only loopback is served, and that needs no TLS
    SILENCED_SYSTEM_CHECKS += ["security.W004", "security.W008", "security.W012", "security.W016"]
# Cookies ignore the port, so the usual names would collide with any other Django site on localhost.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME, LANGUAGE_COOKIE_NAME = "orikaeshi", "orikaeshi_csrf", "orikaeshi_language"
CSRF_FAILURE_VIEW = "revision.operations.refusals.stale_form"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600

INSTALLED_APPS = [
    "revision.accounts",
    "revision.jobs",
    "revision.engines",
    "revision.checks",
    "revision.memories",
    "revision.projects",
    "revision.notifications",
    "revision.evaluations",
    "revision.studies",
    "revision.reports",
    "revision.clients",
    "revision.operations",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "revision.operations.middleware.protect_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "revision.accounts.middleware.SignInRequired",
    "revision.operations.limits.limit_requests",
    "django.contrib.messages.middleware.MessageMiddleware",
    "revision.accounts.receipts.give_receipts",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
DATA_UPLOAD_MAX_MEMORY_SIZE = 10_000_000  # of a request, less its files
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "revision.accounts.requests.page_context",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": ORIKAESHI_HOME / "orikaeshi.sqlite3",
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
        }
    }
DATABASES["default"].update(CONN_MAX_AGE=600, CONN_HEALTH_CHECKS=True)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
ORIKAESHI_OIDC_ISSUER = env.str("ORIKAESHI_OIDC_ISSUER", "").rstrip("/")
ORIKAESHI_OIDC_CLIENT_ID = env.str("ORIKAESHI_OIDC_CLIENT_ID", "")
ORIKAESHI_OIDC_CLIENT_SECRET = env.str("ORIKAESHI_OIDC_CLIENT_SECRET", "")
ORIKAESHI_OIDC_DOMAINS = env.str("ORIKAESHI_OIDC_DOMAINS", "").lower().replace(",", " ").split()

ORIKAESHI_WEBHOOK_HOSTS = env.str("ORIKAESHI_WEBHOOK_HOSTS", "").replace(",", " ").split()
ORIKAESHI_SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if ORIKAESHI_SENDS_MAIL:
    vars().update(env.email_url("EMAIL_URL"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"orikaeshi@{urlsplit(ORIKAESHI_URL).hostname or 'localhost'}"

LANGUAGE_CODE = "en"
LANGUAGES = [("ja", "日本語"), ("en", "English")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

ORIKAESHI_CELERY_APP = "config.celery.app"
if env.str("REDIS_URL", ""):
    CELERY_BROKER_URL = env.str("REDIS_URL")
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object] = {"socket_connect_timeout": 2, "max_retries": 0}
else:
    CELERY_BROKER_URL = "folder://localhost"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(ORIKAESHI_HOME / "queues")}
CELERY_TASK_DEFAULT_QUEUE = "orikaeshi-checks"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "revision.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": [
        "revision.api.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "revision.api.Pagination",
    "EXCEPTION_HANDLER": "revision.api.handle_exception",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Orikaeshi",
    "DESCRIPTION": "Checks, projects, memories, evaluations, studies and results. Make a token on your account page.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["drf_spectacular.hooks.postprocess_schema_enums", "revision.api.describe_refusals"],
    "ENUM_NAME_OVERRIDES": {
        "JobState": "revision.jobs.models.Job.State",
        "SentenceState": "revision.projects.models.Sentence.State",
        "Measure": "detection.measures.registry.MEASURE_NAMES",
        "LocalMeasure": "detection.measures.registry.LOCAL_MEASURES",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"secretless": {"class": "config.logs.SecretlessFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "WARNING", "formatter": "secretless"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
