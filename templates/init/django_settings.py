"""The project's settings as proofgate runs it: data goes to a scratch folder, and mail to the built-in inbox."""

import os

from SETTINGS_MODULE import *  # noqa: F403

_scratch = os.environ["QA_SCRATCH"]
_smtp_port = int(os.environ["QA_SMTP_PORT"])
_smtp = "django.core.mail.backends.smtp.EmailBackend"

ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
MEDIA_ROOT = os.path.join(_scratch, "media")
DATABASES = {
    alias: {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": os.path.join(_scratch, "app.db" if alias == "default" else f"{alias}.db"),
    }
    for alias in globals().get("DATABASES") or ["default"]
}

# Django refuses the EMAIL_ settings beside MAILERS.
if "MAILERS" in globals():
    MAILERS = {
        alias: {"BACKEND": _smtp, "OPTIONS": {"host": "127.0.0.1", "port": _smtp_port}}
        for alias in globals()["MAILERS"]
    }
else:
    EMAIL_BACKEND = _smtp
    EMAIL_HOST = "127.0.0.1"
    EMAIL_PORT = _smtp_port
    EMAIL_USE_TLS = EMAIL_USE_SSL = False
