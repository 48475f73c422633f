"""What the pages' forms send. A form only parses: the rules are in the services."""

from datetime import date
from typing import Any

from django import forms
from django.utils.http import url_has_allowed_host_and_scheme

from games.engine.errors import Malformed, quoted


class Text(forms.CharField):
    """Any text or none, so that it is a service that refuses it, in a player's words."""

    def __init__(self, *, strip: bool = False) -> None:
        super().__init__(required=False, strip=strip)
        self.validators.clear()


class Form(forms.Form):
    def read(self) -> dict[str, Any]:
        """The cleaned fields. The first fault is raised as a refusal, as a service's would be."""
        for faults in self.errors.values():
            raise Malformed(faults[0])
        return self.cleaned_data


class NextForm(Form):
    next = Text()

    def clean_next(self) -> str:
        path: str = self.cleaned_data["next"]
        local = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
        return path if local and path.isprintable() else ""


class NameForm(Form):
    name = Text()


class GuestForm(Form):
    leave_guest = forms.BooleanField(required=False)


class LogInForm(NameForm, GuestForm):
    password = Text()


class NewPasswordForm(Form):
    """Typed twice, because no email can undo a slip."""

    password = Text()
    again = Text()

    def clean(self) -> None:
        if self.cleaned_data["password"] != self.cleaned_data.pop("again"):
            raise forms.ValidationError("The two passwords differ. Type them again.")


class SignUpForm(NameForm, NewPasswordForm):
    invitation = Text(strip=True)


class CurrentPasswordForm(Form):
    current = Text()


class DeletionForm(CurrentPasswordForm):
    abandon = forms.BooleanField(required=False)


class ChangePasswordForm(CurrentPasswordForm, NewPasswordForm):
    pass


class TokenForm(Form):
    label = Text()


class SearchForm(Form):
    player = Text(strip=True)
    chosen = Text()
    day = Text(strip=True)
    deal = Text(strip=True)
    status = Text(strip=True)
    race = Text(strip=True)

    def clean_day(self) -> date | None:
        text = self.cleaned_data["day"]
        try:
            return date.fromisoformat(text) if text else None
        except ValueError:
            message = f"{quoted(text)} is not a day. Write one like 2026-12-25."
            raise forms.ValidationError(message) from None
