"""A time of day that the server writes, on the admin's pages too, names its zone."""

DATETIME_FORMAT = "j M Y, H:i T"
