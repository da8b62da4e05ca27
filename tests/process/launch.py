"""Run the installed `bannerfall` command against the stand-in that the first argument names."""

import sys

if __name__ == "__main__":  # Each worker imports this file too, and needs none of it.
    from importlib.metadata import entry_points

    address = sys.argv.pop(1)
    if sys.argv[1:2] not in (["backup"], ["restore"], ["handover"], ["health"]):  # These are local.
        import discord
        from yarl import URL

        stand_in = URL(address)
        discord.http.Route.BASE = str(stand_in / "api/v10")
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = stand_in.with_scheme("ws") / "gateway"
    entry_points(group="console_scripts")["bannerfall"].load()()
