"""`chalkyard`, whose bot also makes each request to Discord that a member sends it by DM.

No command makes dozens of threads, or archives or deletes one at once.
"""

import json

from discord.http import Route

from bot.app import build_client
from bot.cli import main, trying


def build_client_that_makes_requests(core):
    client = build_client(core)

    @client.listen()
    async def on_message(message):
        if not message.guild and message.content.startswith("["):
            method, path, body = json.loads(message.content)
            await client.http.request(Route(method, path), json=body)

    return client


if __name__ == "__main__":
    trying.build_client = build_client_that_makes_requests
    main()
