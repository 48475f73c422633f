"""Reading a race: odds, remarks and reports, with no Django."""
