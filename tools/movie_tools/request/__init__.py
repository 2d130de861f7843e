"""The typed request: its conditions and wishes, and the edits that change it."""
