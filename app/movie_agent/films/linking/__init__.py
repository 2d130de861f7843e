"""Entity linking: from a message's words to the films and people that they mean."""
