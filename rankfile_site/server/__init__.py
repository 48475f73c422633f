"""The server behind `rankfile serve`. It uses the insides of Daphne, Autobahn and Twisted."""
