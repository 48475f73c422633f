"""What the pages, the API and the sockets share: credentials, errors and middleware."""
