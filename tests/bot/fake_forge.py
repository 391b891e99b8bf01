"""A loopback server with the documented comment APIs of GitHub and GitLab, and faults on request."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

TOKEN = "secret-token-of-the-test"
Answer = tuple[int, object, dict[str, str]]


@dataclass
class Fault:
    """Answers the next request with this method to the comments. Status 0 hangs up; -1 never answers."""

    method: str
    status: int
    headers: dict[str, str] = field(default_factory=dict)
    message: str = "fault"
    takes_effect: bool = False


class Forge(ThreadingHTTPServer):
    def __init__(self, service: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.is_github = service == "github"
        self.root = "/api/v3" if self.is_github else "/api/v4"
        self.url = f"http://127.0.0.1:{self.server_port}{self.root}"
        self.account = "robot"
        self.has_graphql = True
        self.query_errors: list[tuple[str, dict[str, str]]] = []  # a message, and the headers
        self.comments: list[dict[str, Any]] = []
        self.faults: list[Fault] = []
        self.requests: list[str] = []
        self.closing = threading.Event()

    @property
    def environment(self) -> dict[str, str]:
        if self.is_github:
            names = {"GITHUB_REPOSITORY": "team/shop", "GITHUB_REF": "refs/pull/7/merge"}
            return names | {"GITHUB_API_URL": self.url, "GITHUB_TOKEN": TOKEN}
        names = {"CI_MERGE_REQUEST_PROJECT_ID": "42", "CI_PROJECT_ID": "43", "CI_MERGE_REQUEST_IID": "7"}
        return names | {"CI_API_V4_URL": self.url, "GITLAB_TOKEN": TOKEN}

    @property
    def bodies(self) -> list[str]:
        return [comment["body"] for comment in self.comments]

    def add(self, account: str, body: str) -> dict[str, Any]:
        author = {"user": {"login": account}} if self.is_github else {"author": {"username": account}}
        self.comments.append({"id": len(self.comments) + 1, "body": body, **author})
        return self.comments[-1]

    def answer(self, method: str, target: str, body: dict[str, str]) -> Answer:
        path = urlsplit(target).path.removeprefix(self.root)
        if (method, path) == ("GET", "/user"):
            if self.account.endswith("[bot]"):
                return 403, {"message": "Resource not accessible by integration"}, {}
            return 200, {"login" if self.is_github else "username": self.account}, {}
        if (method, path) == ("POST", "/api/graphql") and self.query_errors:
            message, headers = self.query_errors.pop(0)
            return 200, {"errors": [{"message": message}]}, headers
        if (method, path) == ("POST", "/api/graphql") and self.has_graphql:
            return (
                200,
                {"data": {"viewer": {"login": self.account}}},
                {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "9"},
            )
        notes = "/projects/(?:42|team%2Fshop)/merge_requests/7/notes"
        if re.fullmatch("/repos/team/shop/issues/7/comments" if self.is_github else notes, path):
            return self._page(target) if method == "GET" else (201, self.add(self.account, body["body"]), {})
        edit = r"PATCH /repos/team/shop/issues/comments/(\d+)" if self.is_github else rf"PUT {notes}/(\d+)"
        if found := re.fullmatch(edit, f"{method} {path}"):
            self.comments[int(found[1]) - 1] |= body
            return 200, self.comments[int(found[1]) - 1], {}
        return 404, {"message": "Not Found"}, {}

    def _page(self, target: str) -> Answer:
        query = parse_qs(urlsplit(target).query)
        page, size = int(query.get("page", ["1"])[0]), min(int(query.get("per_page", ["20"])[0]), 100)
        headers = {}
        if page * size < len(self.comments):
            link = (
                f'<{self.url}/repositories/1/issues/7/comments?per_page={size}&page={page + 1}>; rel="next"'
            )
            headers = {"Link": link} if self.is_github else {"X-Next-Page": str(page + 1)}
        return 200, self.comments[(page - 1) * size : page * size], headers


class _Handler(BaseHTTPRequestHandler):
    server: Forge

    def _serve(self) -> None:
        forge = self.server
        forge.requests.append(self.command)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        fault = next((f for f in forge.faults if f.method == self.command and "/user" not in self.path), None)
        if self.headers["Authorization"] != f"Bearer {TOKEN}" and self.headers["PRIVATE-TOKEN"] != TOKEN:
            self._reply(401, {"message": "Bad credentials"}, {})
        elif fault is None:
            self._reply(*forge.answer(self.command, self.path, body))
        else:
            forge.faults.remove(fault)
            if fault.takes_effect:
                forge.answer(self.command, self.path, body)
            if fault.status > 0:
                self._reply(fault.status, {"message": fault.message}, fault.headers)
            elif fault.status < 0:
                forge.closing.wait()

    do_GET = do_POST = do_PATCH = do_PUT = _serve

    def _reply(self, status: int, body: object, headers: dict[str, str]) -> None:
        content = json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(content))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Standard error belongs to the command under test."""
