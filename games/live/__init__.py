"""Websockets: the Channels consumers, and the hub that feeds them."""
