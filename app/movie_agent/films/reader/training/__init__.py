"""Builds the reader's head from the examples. Only this package needs PyTorch."""
