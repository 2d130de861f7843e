"""The ways of driving a model. Each is a prompt and a parser on the one loop."""
