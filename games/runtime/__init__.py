"""What a serving process runs on: worker processes, the bus, rate limits and chores."""
