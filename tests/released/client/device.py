"""Calls the server through the generated client, and holds every reply against the released document."""

import importlib
from itertools import islice

import httpx
from released_client import Client

import document

succeeded = set()


def generated(name):
    return importlib.import_module(f"released_client.api.{document.OPERATIONS[name]['tags'][0]}.{name}")


class Device:
    def __init__(self, url):
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=120, event_hooks={"response": [self.keep]})
        self.client = Client(base_url=url).set_httpx_client(self.http)
        self.session = self.reply = None

    def keep(self, reply):
        self.reply = reply

    def enter(self, name, **arguments):
        self.session = self.call(name, **arguments)
        self.http.headers["authorization"] = f"Bearer {self.session.access_token}"
        return self

    def call(self, operation, /, *path, expect=range(200, 300), **arguments):
        """Returns the reply as the generated client reads it."""
        parsed = generated(operation).sync_detailed(*path, client=self.client, **arguments).parsed
        assert self.reply.status_code in expect, f"{operation}: {self.reply.status_code} {self.reply.text}"
        document.check_reply(operation, self.reply)
        if self.reply.is_success:
            succeeded.add(operation)
        return parsed

    def stream(self, operation, /, *path, count=None, **arguments):
        """Returns the data of the first `count` frames, or of all."""
        # The generator cannot read a stream as it arrives, so it only makes the request.
        with self.http.stream(**generated(operation)._get_kwargs(*path, **arguments)) as reply:
            assert reply.status_code == 200, f"{operation}: {reply.status_code}"
            succeeded.add(operation)
            return list(islice(document.checked_frames(operation, reply), count))
