"""The films that the owner has: in a folder, on Jellyfin or on Plex. We only ever read from these."""
