"""The settings, from PBEM_* variables and the data folder's file. docs/reference.md lists them."""

import os
import re
from collections.abc import Iterable
from email.utils import parseaddr
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from email_validator import EmailNotValidError, validate_email
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    JsonConfigSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from pbem import servers
from pbem.servers import MailServer, is_local

NAME = "Stein der Weisen"
DEFAULT_PORT = 8000
SAVED = "settings.json"
# RFC 5321 allows 64 octets, and "+bounce-" with an id takes 34 of them.
MAX_SENDER_LOCAL_PART = 30
SHORTEST_METRICS_TOKEN = 16


class SetupError(Exception):
    """Something that the operator must put right, said in one sentence."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PBEM_", env_ignore_empty=True, frozen=True)

    data_dir: Path = Path("pbem-data")
    base_url: str = f"http://127.0.0.1:{DEFAULT_PORT}"
    proxies: Annotated[int, Field(ge=0, le=5)] = 0
    secret_key: SecretStr | None = None
    database_url: str | None = None
    broker_url: str | None = None
    smtp_url: Annotated[MailServer | None, NoDecode] = None
    imap_url: Annotated[MailServer | None, NoDecode] = None
    imap_seconds: float = 30
    smtp_connections: Annotated[int, Field(ge=1, le=32)] = 8
    daily_mail_limit: Annotated[int, Field(ge=1)] | None = None
    mail_from: str | None = None
    plain_addresses: bool = False
    mail_only: bool = False
    time_zone: str = "UTC"
    private_webhooks: bool = False
    dkim_key: Path | None = None
    dkim_selector: str = "pbem"
    timeout_seconds: Annotated[float, Field(ge=1, le=300)] = 20
    invite_only: bool = False
    backup_dir: Path | None = None
    keep_backup_days: Annotated[int, Field(ge=0, le=365)] = 7
    keep_mail_days: Annotated[int, Field(ge=7, le=3650)] = 30
    review_every_game: bool = True
    teach_newcomers: bool = True
    metrics_token: SecretStr | None = None
    operators: Annotated[tuple[str, ...], NoDecode] = ()
    operator_mail: str | None = None
    operator_webhook: SecretStr | None = None
    log_format: Literal["text", "json"] | None = None

    @field_validator("base_url")
    @classmethod
    def _web_address(cls, url: str) -> str:
        url = url.strip().rstrip("/")
        parts = urlsplit(url)
        bare = f"{parts.scheme}://{parts.netloc}".lower() == url.lower() and "@" not in url
        if parts.scheme not in ("http", "https") or not parts.hostname or not bare:
            raise ValueError("must look like https://games.example.org, without a path")
        if parts.port == 0 or not url.isascii() or " " in url:
            raise ValueError("must have a valid host name (in its xn-- form) and port")
        return url.lower()

    @field_validator("database_url")
    @classmethod
    def _database(cls, url: str | None) -> str | None:
        return url and servers.database(url)

    @field_validator("broker_url")
    @classmethod
    def _broker(cls, url: str | None) -> str | None:
        return url and servers.redis(url)

    @field_validator("smtp_url", mode="before")
    @classmethod
    def _smtp(cls, url: object) -> object:
        return MailServer.parse(url, "smtp") if isinstance(url, str) else url

    @field_validator("imap_url", mode="before")
    @classmethod
    def _imap(cls, url: object) -> object:
        return MailServer.parse(url, "imap") if isinstance(url, str) else url

    @field_validator("imap_seconds")
    @classmethod
    def _pause(cls, seconds: float) -> float:
        if not 0 < seconds <= 3600:
            raise ValueError("must be above 0 and at most 3600")
        return seconds

    @field_validator("time_zone")
    @classmethod
    def _zone(cls, name: str) -> str:
        if name in ("UTC", "Etc/UTC"):
            return "UTC"
        if name not in time_zones():
            raise ValueError("must be UTC or a name like Europe/Berlin")
        return name

    @field_validator("dkim_key")
    @classmethod
    def _key_file(cls, path: Path | None) -> Path | None:
        try:
            if path and not (path.is_file() and b"PRIVATE KEY-----" in path.read_bytes()):
                raise ValueError(f"names {path}, which is not a file with a private key (PEM)")
        except OSError as error:
            raise ValueError(f"names {path}, which cannot be read ({error.strerror})") from None
        return path

    @field_validator("metrics_token")
    @classmethod
    def _bearer(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(
            f"[!-~]{{{SHORTEST_METRICS_TOKEN},}}", token.get_secret_value()
        ):
            raise ValueError(
                f"must be {SHORTEST_METRICS_TOKEN} or more ASCII characters, without spaces"
            )
        return token

    @field_validator("operators", mode="before")
    @classmethod
    def _operators(cls, given: str | Iterable[str]) -> tuple[str, ...]:
        text = given if isinstance(given, str) else ",".join(given)
        bare = re.sub(r"""(?:"[^"]*"\s*|[^,;<>@"]*)<([^<>]*)>""", r" \1 ", text.lower())
        words = [w for w in re.findall(r"""[^\s,;"'\[\]]+""", bare) if w not in ("and", "und")]
        try:
            checked = (
                validate_email(
                    word, check_deliverability=False, allow_smtputf8=False, test_environment=True
                )
                for word in words
            )
            return tuple(dict.fromkeys(each.ascii_email or "" for each in checked))
        except EmailNotValidError:
            raise ValueError("must be addresses like you@example.org, ben@example.org") from None

    @field_validator("operator_mail")
    @classmethod
    def _operator(cls, text: str | None) -> str | None:
        if text and not _is_address(text := parseaddr(text)[1]):
            raise ValueError("must be an address such as you@example.org")
        return text

    @field_validator("operator_webhook")
    @classmethod
    def _hook(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not re.fullmatch(r"https?://[^/@\s]+(/[!-~]*)?", url.get_secret_value()):
            raise ValueError("must look like https://ntfy.sh/topic, without a user or spaces")
        return url

    @model_validator(mode="after")
    def _usable_sender(self) -> Self:
        local = self.sender_address.rpartition("@")[0]
        if not _is_address(self.sender_address):
            raise ValueError("PBEM_MAIL_FROM must be an address such as games@example.org")
        if len(local) > MAX_SENDER_LOCAL_PART and not self.plain_addresses:
            raise ValueError(
                f"PBEM_MAIL_FROM has over {MAX_SENDER_LOCAL_PART} characters before the @,"
                " which leaves no room for a token: shorten it or set PBEM_PLAIN_ADDRESSES=1"
            )
        return self

    @property
    def sender_address(self) -> str:
        if self.mail_from:
            return _address_in(self.mail_from)
        if self.login_address and not self.login_is_in_doubt:
            return self.login_address
        if self.login_address and self.imap_url and "@" in self.imap_url.user:
            return self.imap_url.user.lower()
        return f"stein@{'localhost' if is_local(self.host) else self.host}"

    @property
    def login_address(self) -> str | None:
        return self.smtp_url.user.lower() if self.smtp_url and "@" in self.smtp_url.user else None

    @property
    def login_is_in_doubt(self) -> bool:
        """A personal mailbox logs in with its address. A relay's login may only look like one."""
        if not (self.smtp_url and self.login_address):
            return False
        if self.imap_url and "@" in self.imap_url.user:
            return self.imap_url.user.lower() != self.login_address
        domain = "." + self.login_address.rpartition("@")[2]
        at_home = any(f".{host}".endswith(domain) for host in (self.smtp_url.host, self.host))
        return not (at_home or self.imap_url or self.plain_addresses)

    @property
    def sender_name(self) -> str:
        return " ".join(parseaddr(self.mail_from or "")[0].split()) or NAME

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""


@cache
def _address_in(mailbox: str) -> str:
    """Each link of each mail asks for it."""
    return parseaddr(mailbox)[1].lower()


def _is_address(text: str) -> bool:
    return bool(re.fullmatch(r"[!-~]+@[!-~]+", text))


class _EnvironmentFirst(Settings):
    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load() -> Settings:
    folder = from_environment().get("data_dir", Settings.model_fields["data_dir"].default)
    return over(saved_in(Path(folder)), Path(folder))


def from_environment() -> dict[str, Any]:
    return EnvSettingsSource(Settings)()


def saved_in(folder: Path) -> dict[str, Any]:
    file = folder / SAVED
    # Production may run where it cannot even look for a data folder, and then Path would raise.
    if not os.path.isfile(file):  # noqa: PTH113
        return {}
    try:
        return JsonConfigSettingsSource(Settings, file, "utf-8-sig")()
    except OSError as error:
        raise SetupError(f"{file} cannot be read ({error.strerror}).") from None
    except (ValueError, TypeError, AttributeError):
        raise SetupError(
            f"{file} is not a JSON object: mend it, or delete it and run `pbem setup`."
        ) from None


def over(saved: dict[str, Any], folder: Path) -> Settings:
    """The environment's settings, and where it is silent those saved in `folder`."""
    try:
        return _EnvironmentFirst(**saved)
    except ValidationError as error:
        # Pydantic's own text would repeat the value, which may hold a password.
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        if first["type"] != "value_error":
            problem = f"is not valid: {problem[0].lower()}{problem[1:]}"
        key = str(first["loc"][0]) if first["loc"] else ""
        in_file = key in saved.keys() - from_environment().keys()
        name = f"{key} in {folder / SAVED} " if in_file else key and f"PBEM_{key.upper()} "
        raise SetupError(f"{name}{problem}.") from None


@cache
def time_zones() -> list[str]:
    """Those that can be chosen, for the site and by a player."""
    regional = (zone for zone in available_timezones() if "/" in zone and "Etc/" not in zone)
    return ["UTC", *sorted(regional)]
