"""The HTTP and WebSocket door, and the browser client that it serves."""
