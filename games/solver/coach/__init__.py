"""The coach: the moves of an ended game that cost most, on what its player could see."""
