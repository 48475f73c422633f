"""What spectators and readers get of a race: odds, commentary, cheers and a report."""
