"""Requests to one API: its token stays on its host, and its rate limits are kept."""

import time
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from itertools import count
from typing import TypeVar

import httpx
import msgspec

from advisor.post.target import Target

T = TypeVar("T")

ATTEMPTS = 4
_MOST_REDIRECTS = 3
_MOST_PAGES = 100
_UNSTATED_LIMIT_WAIT = 60.0  # GitHub asks for a minute, and for longer each time
_MESSAGE_LENGTH = 200


class PostError(Exception):
    """The service did not do what was asked. The message is one line and never holds the token."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status  # None unless the service's answer is final


class FaultError(PostError):
    """The network or the server failed. With `is_pending`, the request may yet take effect."""

    def __init__(self, message: str, *, is_pending: bool) -> None:
        super().__init__(message)
        self.is_pending = is_pending


class Client:
    def __init__(self, target: Target, http: httpx.Client, max_wait: float) -> None:
        self.target = target
        self._http = http
        self._wait_left = max_wait

    def call(self, method: str, path: str, answer: type[T], body: dict[str, str] | None = None) -> T:
        """For a request that may safely be made twice."""
        return _decoded(self._repeat(method, self.target.api_url.join(path), body), answer)

    def call_once(self, method: str, path: str, answer: type[T], body: dict[str, str]) -> T:
        """For a request that may not. It is repeated only after a rate limit, which refuses it whole."""
        return _decoded(self._send(method, self.target.api_url.join(path), body), answer)

    def pages(self, path: str, answer: type[list[T]]) -> Iterator[T]:
        url = self.target.api_url.join(path).copy_set_param("per_page", 100)
        for _ in range(_MOST_PAGES):
            response = self._repeat("GET", url, None)
            yield from _decoded(response, answer)
            # Only the link's query is used: behind a proxy, its host may not be the one we were given.
            if link := response.links.get("next", {}).get("url"):
                url = url.copy_merge_params(httpx.QueryParams(link.partition("?")[2]))
            elif page := response.headers.get("x-next-page"):
                url = url.copy_set_param("page", page)
            else:
                return
        raise PostError(f"there are more than {_MOST_PAGES} pages of comments")

    def back_off(self, attempt: int, fault: PostError) -> None:
        if attempt + 1 >= ATTEMPTS:
            raise PostError(str(fault))
        self._wait(2.0**attempt, str(fault))

    def _wait(self, seconds: float, cause: str) -> None:
        if seconds > self._wait_left:
            raise PostError(f"{cause}; waiting {seconds:,.0f} s more would exceed --max-wait")
        self._wait_left -= seconds
        time.sleep(seconds)

    def _repeat(self, method: str, url: httpx.URL, body: dict[str, str] | None) -> httpx.Response:
        attempts = count()
        while True:
            try:
                return self._send(method, url, body)
            except FaultError as fault:
                self.back_off(next(attempts), fault)

    def _send(self, method: str, url: httpx.URL, body: dict[str, str] | None) -> httpx.Response:
        for attempt in range(ATTEMPTS):
            response = self._follow(method, url, body)
            wait = _rate_limit_wait(response, attempt)
            if response.is_success and wait is None:
                return response
            status, cause = response.status_code, self._cause(response)
            if wait is None:
                if response.is_server_error:  # a gateway can give up on a request that is still running
                    raise FaultError(cause, is_pending=status not in (500, 503))
                raise PostError(cause, status)
            if attempt + 1 < ATTEMPTS:
                self._wait(wait, cause)
        raise PostError(f"{cause}; the rate limit did not lift")

    def _follow(self, method: str, url: httpx.URL, body: dict[str, str] | None) -> httpx.Response:
        """A renamed repository redirects. The method is kept, so that a write does not become a read."""
        for _ in range(_MOST_REDIRECTS + 1):
            try:
                response = self._http.request(method, url, json=body)
            except (httpx.RequestError, httpx.InvalidURL) as error:
                was_sent = not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
                cause = self._safe(f"no answer from {url.host}: {error or type(error).__name__}")
                raise FaultError(cause, is_pending=was_sent) from None
            if response.next_request is None:
                return response
            moved = response.next_request.url
            if (moved.scheme, moved.netloc, moved.userinfo) != (url.scheme, url.netloc, url.userinfo):
                raise PostError(f"{url.host} redirects to another address, where the token is not sent")
            url = moved
        raise PostError(f"{url.host} redirects too often")

    def _cause(self, response: httpx.Response) -> str:
        message = _query_error(response) or response.reason_phrase
        with suppress(ValueError, AttributeError):
            message = response.json().get("message") or response.json().get("error") or message
        return self._safe(f"{response.url.host} answered {response.status_code}: {message}")

    def _safe(self, text: str) -> str:
        """One line, because a CI runner obeys commands at the start of a line."""
        masked = text.replace(self.target.token, "***")
        return "".join(each if each.isprintable() else " " for each in masked[:_MESSAGE_LENGTH])


def _decoded(response: httpx.Response, answer: type[T]) -> T:
    try:
        return msgspec.json.decode(response.content, type=answer)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise PostError(f"{response.url.host} does not answer as this API does; check --api-url") from None


class _QueryError(msgspec.Struct):
    message: str = ""


class _QueryErrors(msgspec.Struct):
    errors: list[_QueryError]


def _query_error(response: httpx.Response) -> str:
    """GraphQL tells of a failure in the body, with status 200."""
    try:
        return "; ".join(
            each.message for each in msgspec.json.decode(response.content, type=_QueryErrors).errors
        )
    except (msgspec.DecodeError, UnicodeDecodeError):
        return ""


def _rate_limit_wait(response: httpx.Response, attempt: int) -> float | None:
    """Seconds to wait, or None when this is no rate limit. GitHub answers 403 to a read-only token too."""
    if response.status_code not in (403, 429) and not (response.is_success and _query_error(response)):
        return None
    headers = response.headers
    if retry_after := headers.get("retry-after", ""):
        if retry_after.isdecimal():
            return float(retry_after)
        with suppress(ValueError):
            return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 1.0)
    for prefix in ("x-ratelimit", "ratelimit"):  # GitHub's, and GitLab's
        reset = headers.get(f"{prefix}-reset", "")
        if headers.get(f"{prefix}-remaining") == "0" and reset.isdecimal():
            return max(float(reset) - time.time(), 0.0) + 1
    is_limit = response.status_code == 429 or "rate limit" in response.text.lower()
    return _UNSTATED_LIMIT_WAIT * 2.0**attempt if is_limit else None
