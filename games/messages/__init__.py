"""The public shapes. Each is defined once, for OpenAPI and the sockets alike."""
