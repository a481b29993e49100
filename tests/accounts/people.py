"""Signing up and logging in through the real forms."""

from django.test import Client

from accounts.models import User

PASSWORD = "tall-green-door"


def sign_up(client, username="Ada", **fields):
    data = {"username": username, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post("/accounts/signup/", data)


def log_in(client, username="Ada", password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": username, "password": password}, **options)


def member(username="Ada", **fields):
    """A new account, and a browser that is logged in to it."""
    client = Client()
    assert sign_up(client, username, **fields).status_code == 302
    return User.objects.get_by_natural_key(username), client


def logged_in(client):
    return client.get("/accounts/profile/").status_code == 200


def save_profile(client, **fields):
    return client.post("/accounts/profile/", {"pace": "normal", **fields})
