"""Imitations of Jellyfin and Plex, written from Jellyfin's ItemsController.cs and from python-plexapi."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

TOKEN = "a-secret-token-0123"
JPEG = b"\xff\xd8\xff\xe0 a poster"
WATCHED_AT, WATCHED_ON = 1717272000, "2024-06-01"


class MediaServer(ThreadingHTTPServer):
    """`films` have a title and a year, and may have imdb, minutes, certificate, summary, director and seen."""

    def __init__(self, films):
        super().__init__(("127.0.0.1", 0), Handler)
        self.films, self.token, self.poster, self.fault, self.requests = films, TOKEN, JPEG, None, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def page(self, start, size):
        """A fault strikes after the first page."""
        films = [] if start and self.fault == "empty page" else self.films[start : start + size]
        total = len(self.films) + (1 if start and self.fault == "changed" else 0)
        return [without_nulls(self.item(number, film)) for number, film in enumerate(films, start + 1)], total


class Jellyfin(MediaServer):
    kind = "jellyfin"
    USERS = [{"Id": "a1", "Name": "admin", "Policy": {"IsAdministrator": True}}, {"Id": "b2", "Name": "Ann"}]

    def answer(self, path, asked, headers):
        if path == "/System/Info/Public":
            return {"Id": "s1", "Version": "12.0.0", "ProductName": "Jellyfin Server"}
        if headers["Authorization"] != f'MediaBrowser Token="{self.token}"':
            return 401
        if path == "/Users":
            return self.USERS
        if path.endswith("/Images/Primary"):
            return self.poster
        if path != "/Items" or asked.get("recursive") != "true" or "userId" not in asked:
            return 404
        items, total = self.page(int(asked["startIndex"]), int(asked["limit"]))
        for item in items:
            for field in {"ProviderIds", "Overview", "People", "Genres"} - {*asked["fields"].split(",")}:
                item.pop(field, None)
            if asked["userId"] != "b2":
                item["UserData"] = {"Played": False}
        items = [item for item in items if item["Name"] != "Hidden"]
        return {"Items": items, "TotalRecordCount": total, "StartIndex": int(asked["startIndex"])}

    def item(self, number, film):
        return {
            "Id": f"{number:032x}",
            "Name": film["title"],
            "ProductionYear": film["year"],
            "RunTimeTicks": film.get("minutes", 0) * 600_000_000,
            "OfficialRating": film.get("certificate"),
            "Overview": film.get("summary"),
            "Genres": ["Science Fiction", "Kaiju"],
            "People": [{"Name": film.get("director"), "Type": "Director"}],
            "ProviderIds": without_nulls({"Tmdb": "1234567", "Imdb": film.get("imdb")}),
            "ImageTags": {"Primary": "t"},
            "UserData": {"Played": film.get("seen", False), "LastPlayedDate": f"{WATCHED_ON}T20:00:00.1234567Z"},
        }


class Plex(MediaServer):
    kind = "plex"

    def answer(self, path, asked, headers):
        if headers["Accept"] != "application/json":
            return b"<MediaContainer/>"
        if path == "/identity":
            return {"MediaContainer": {"size": 0, "machineIdentifier": "m1"}}
        if headers["X-Plex-Token"] != self.token:
            return 401
        if path == "/library/sections":
            sections = [{"key": "1", "type": "show"}, {"key": "2", "type": "movie", "agent": "tv.plex.agents.movie"}]
            return {"MediaContainer": {"size": 2, "Directory": sections}}
        if "/thumb/" in path:
            return self.poster
        if path != "/library/sections/2/all" or asked.get("includeGuids") != "1":
            return 404
        items, total = self.page(int(asked["X-Plex-Container-Start"]), int(asked["X-Plex-Container-Size"]))
        return {"MediaContainer": without_nulls({"size": len(items), "totalSize": total, "Metadata": items or None})}

    def item(self, number, film):
        return {
            "ratingKey": str(number),
            "guid": film.get("guid", "plex://movie/5d7768"),
            "title": film["title"],
            "year": film["year"],
            "duration": film.get("minutes", 0) * 60_000,
            "contentRating": film.get("certificate"),
            "summary": film.get("summary"),
            "thumb": f"/library/metadata/{number}/thumb/1700000000",
            "viewCount": 1 if film.get("seen") else None,
            "lastViewedAt": WATCHED_AT,
            "Genre": [{"tag": "Science Fiction"}, {"tag": "Kaiju"}],
            "Director": [{"tag": film["director"]}] if "director" in film else None,
            "Guid": [{"id": "tmdb://1234567"}, {"id": f"imdb://{film['imdb']}"}] if "imdb" in film else None,
        }


class Handler(BaseHTTPRequestHandler):
    """It knows only GET."""

    def do_GET(self):
        url, server = urlsplit(self.path), self.server
        asked = dict(parse_qsl(url.query))
        server.requests.append(self.path)
        if server.fault == "hang up":
            return
        reply = server.answer(url.path, asked, self.headers)
        later_page = int(asked.get("startIndex") or asked.get("X-Plex-Container-Start") or 0) > 0
        fault = server.fault if later_page else None
        status = {"error": 500, "redirect": 302}.get(fault, reply if isinstance(reply, int) else 200)
        body = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        if fault in ("error", "login page"):
            body = f"<html>{self.headers}</html>".encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *_):
        pass


def without_nulls(item):
    return {name: value for name, value in item.items() if value is not None}
