"""One thin cog for each slash command."""
