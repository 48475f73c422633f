"""Players, their credentials, whom they follow, and invitations to become one."""

import hashlib
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import PermissionsMixin
from django.db import models

from games import clock
from games.models.ids import new_id
from games.models.names import LONGEST, clean_name, keys, name_key

# Folding can lengthen a name up to eighteenfold.
_KEY = 18 * LONGEST


class Players(BaseUserManager["Player"]):
    """What Django's auth asks of a user table."""

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username=name_key(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        name = clean_name(username)
        return self.create(
            name=name,
            username=name_key(name),
            password=make_password(password),
            is_staff=True,
            is_superuser=True,
        )


class Player(AbstractBaseUser, PermissionsMixin):
    """A guest, an account or a bot. A guest has no username and no password."""

    HOUSE_BOT_ID = "house-bot"

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    name = models.CharField(max_length=LONGEST)
    name_key = models.CharField(max_length=_KEY, db_index=True, editable=False)
    name_search = models.TextField(db_default="", editable=False)
    name_skeleton = models.TextField(db_default="", db_index=True, editable=False)
    name_key_skeleton = models.TextField(db_default="", db_index=True, editable=False)
    # An account's `name_key`. NULL for guests, who may share a name.
    username = models.CharField("name", max_length=_KEY, unique=True, null=True)  # noqa: DJ001
    bot = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True, help_text="Off for a banned player.")
    is_staff = models.BooleanField("organiser", default=False)
    # Raised when a credential is withdrawn, which makes the player's open sockets reconnect.
    access_version = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(default=clock.now, editable=False)

    objects: ClassVar[Players] = Players()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        derived = keys(self.name)
        for column, value in derived.items():
            setattr(self, column, value)
        if "name" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*fields, *derived}
        super().save(*args, **kwargs)

    def get_session_auth_hash(self) -> str:
        """A new secret key logs accounts out. A guest would have no way back in."""
        if self.is_guest:
            return hashlib.sha256(self.password.encode()).hexdigest()
        return super().get_session_auth_hash()

    @property
    def is_guest(self) -> bool:
        return self.username is None


class Token(models.Model):
    """An API token, of which only the SHA-256 digest is kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return self.label or "Token"


class Invitation(models.Model):
    """Lets one person sign up while the server is in invitation-only mode."""

    code = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    note = models.CharField(max_length=80, blank=True, help_text="Who it is for.")
    created_at = models.DateTimeField(default=clock.now, editable=False)
    used_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.note or "Invitation"


class Follow(models.Model):
    """Known only to the follower."""

    follower = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["follower", "followed"], name="one_follow_each")
        ]

    def __str__(self) -> str:
        return f"{self.follower_id} follows {self.followed_id}"


class DeviceLink(models.Model):
    """Lets a guest carry on in another browser, once. Only its SHA-256 digest is kept."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"Link for {self.player_id}"
