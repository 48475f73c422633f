"""Django's test client as a browser that is somebody, and reading what it gets."""

import html
import json
import re

from django.test import Client

from games.services.players import accounts
from games.services.visitors import Visitor

PASSWORD = "four knaves dancing"


def member(name="Ada", guest=None):
    return Visitor(accounts.sign_up(guest or Visitor(), name, PASSWORD))


def browser(visitor=None):
    client = Client()
    if visitor:
        client.force_login(visitor.player)
    return client


def logged_in_as(client):
    return client.session.get("_auth_user_id")


def words(response):
    """The page's text as a reader meets it."""
    markup = re.sub(r"(?s)<(head|script)\b.*?</\1>|</?bdi>", "", response.text)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def data(response, name):
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', response.text)[1])


def games_listed(response):
    return re.findall(r'href="/games/(\w{12})"', response.text)
