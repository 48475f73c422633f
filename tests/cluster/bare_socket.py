"""A websocket with no thread behind it, for clients that are many, slow or rude."""

import json
import socket

from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri


class BareSocket:
    """It reads only when asked to, on a link that holds little."""

    def __init__(self, server, path, headers=()):
        self.link = socket.socket()
        self.link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        # With loopback's huge segments, the kernel would buffer megabytes on the server's behalf.
        self.link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1000)
        self.link.settimeout(30)
        self.link.connect(("127.0.0.1", server.port))
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/v1{path}"))
        request = self._protocol.connect()
        request.headers.update(headers)
        self._protocol.send_request(request)
        self.link.sendall(b"".join(self._protocol.data_to_send()))
        self.messages = self._read()
        self.first = next(self.messages)

    def close(self):
        self.link.close()

    def _read(self):
        while data := self.link.recv(65536):
            self._protocol.receive_data(data)
            for event in self._protocol.events_received():
                if getattr(event, "opcode", None) is Opcode.TEXT:
                    yield json.loads(event.data)
