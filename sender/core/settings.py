"""The sender's settings: sender.toml, with PICKPOST_<NAME> over each."""

import re
import sys
from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from sender.core.errors import PickpostError
from sender.core.web_addresses import web_address

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FILE = Path("sender.toml")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PICKPOST_", env_ignore_empty=True)

    smtp_url: SecretStr | None = None
    from_address: str | None = None
    postal_address: str | None = None
    public_url: str | None = None
    secret: SecretStr | None = None
    imap_password: SecretStr | None = None
    webhook_password: SecretStr | None = None
    smtp_token_command: SecretStr | None = None
    imap_token_command: SecretStr | None = None

    shop_database: SecretStr | None = None
    shopify_store: str | None = None
    shopify_client_id: str | None = None
    shopify_client_secret: SecretStr | None = None
    shopify_token: SecretStr | None = None

    provider: Literal["ses", "sendgrid", "mailgun", "postmark", "brevo", "none"] | None = None
    headers: dict[str, str] = {}

    bounce_address: str | None = None
    smtp_ca_file: str | None = None
    smtp_allow_plaintext: bool = False
    smtp_timeout: float = Field(default=45, gt=0, le=600)

    currency: str | None = None
    reply_to: str | None = None
    shop_url: str | None = None
    logo_url: str | None = None
    accent_color: str = "#b4432b"
    link_parameters: str = "utm_source=pickpost&utm_medium=email&utm_campaign=picks"

    favorite_picks: int | None = Field(default=None, ge=0)
    seed: str = Field(default="pickpost", coerce_numbers_to_str=True)

    connections: int = Field(default=3, ge=1, le=100)
    rate: float = Field(default=10, ge=0)
    daily_limit: int | None = Field(default=None, ge=0)
    retries: int = Field(default=6, ge=0, le=10)
    retry_wait: float = Field(default=1, ge=0, le=600)
    max_bounce_rate: float = Field(default=0.05, ge=0, le=1)
    max_complaint_rate: float | None = Field(default=None, ge=0, le=1)

    @field_validator("accent_color")
    @classmethod
    def _is_a_color(cls, value: str) -> str:
        if not re.fullmatch("#?([0-9a-fA-F]{3}){1,2}", value):
            raise PydanticCustomError("color", 'it must be a color such as "#1f6f6b"')
        return value

    @field_validator("shop_url", "logo_url")
    @classmethod
    def _is_a_web_address(cls, value: str | None) -> str | None:
        if value and not (value := web_address(value)):
            raise PydanticCustomError("address", "it must be an address that starts with https://")
        return value

    @field_validator("link_parameters")
    @classmethod
    def _is_a_query(cls, value: str) -> str:
        if value in ("", "none"):
            return ""
        if len(value) > 300 or not all(re.fullmatch(r"[\w.-]+=.*", pair) for pair in value.split("&")):
            raise PydanticCustomError("query", 'it must be "none", or a short query such as "utm_source=mail&ref=7"')
        return value

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        written = tomllib.loads(FILE.read_text(encoding="utf-8-sig")) if FILE.is_file() else {}
        return init_settings, env_settings, InitSettingsSource(settings_cls, written)

    def require(self, *names: str) -> None:
        if missing := [name for name in names if not getattr(self, name)]:
            variables = ", ".join(f"PICKPOST_{name.upper()}" for name in missing)
            raise PickpostError(f"Missing setting: {', '.join(missing)}. Use sender.toml, or set {variables}.")


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        advice = "no such setting" if problem["type"] == "extra_forbidden" else problem["msg"]
        raise PickpostError(f"Setting {problem['loc'][0]}: {advice}. Mend sender.toml or the environment.") from None
    except SettingsError:
        raise PickpostError('Write PICKPOST_HEADERS as JSON, like {"X-Campaign": "picks"}.') from None
    except ValueError as error:
        raise PickpostError(f"sender.toml cannot be read: {error}.") from None
