"""One turn: read the message, let a strategy decide, run the tools, check the answer."""
