"""Playing a bot over many deals with no server."""
