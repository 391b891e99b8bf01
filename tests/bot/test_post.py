"""`gcadvise post` against a loopback server."""

import json
import time
from collections.abc import Callable
from pathlib import Path

import pytest
from bot_support import Ended, Service, gcadvise
from fake_forge import TOKEN, Fault, Forge

from advisor import InputError, analyze, render
from advisor.post.target import find_target

MARKER = "<!-- gcadvise: report -->"
Post = Callable[..., Ended]
only_github = pytest.mark.parametrize("forge", ["github"], indirect=True)


@pytest.fixture(params=["github", "gitlab"])
def forge(
    request: pytest.FixtureRequest, start_forge: Callable[[str], Forge], monkeypatch: pytest.MonkeyPatch
) -> Forge:
    started = start_forge(request.param)
    for name, value in started.environment.items():
        monkeypatch.setenv(name, value)
    return started


@pytest.fixture(autouse=True)
def waits(monkeypatch: pytest.MonkeyPatch) -> list[float]:
    asked: list[float] = []
    monkeypatch.setattr(time, "sleep", asked.append)
    return asked


@pytest.fixture
def post(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> Post:
    def run(text: str, *options: str) -> Ended:
        (tmp_path / "report").write_text(text, encoding="utf-8")
        ended = gcadvise(capsys, "post", tmp_path / "report", *options)
        assert TOKEN not in ended.out + ended.err
        return ended

    return run


def test_a_second_post_updates_the_first(forge: Forge, post: Post) -> None:
    said = [post(text).err for text in ("one", "two", "two")]
    assert said == ["Added comment 1.\n", "Updated comment 1.\n", "Comment 1 is up to date.\n"]
    assert forge.bodies == [f"{MARKER}\ntwo"]


def test_a_json_report_is_posted_as_its_comment(forge: Forge, post: Post, tmp_path: Path) -> None:
    report = analyze(Service().write(tmp_path / "gc.log"), max_pause=0.001)
    assert post(render(report, "json"), "--project=team/shop").status == 0
    assert forge.bodies == [f"{MARKER}\n{render(report, 'comment')}"]


def test_only_its_own_comment_is_updated_on_whatever_page(forge: Forge, post: Post) -> None:
    forge.add("somebody", f"{MARKER}\ncopied")
    forge.add(forge.account, f"> {MARKER}\nquoted")
    post("another job", "--key=jdk 21")
    for _ in range(230):
        forge.add("somebody", "chatter")
    others = forge.bodies
    forge.add(forge.account, f"{MARKER}\nold")
    post("new")
    assert forge.bodies == [*others, f"{MARKER}\nnew"]


@only_github
@pytest.mark.parametrize(("account", "has_graphql"), [("our-app[bot]", True), ("github-actions[bot]", False)])
def test_an_app_knows_its_own_comment(forge: Forge, post: Post, account: str, has_graphql: bool) -> None:
    forge.account, forge.has_graphql = account, has_graphql
    forge.add("other-app[bot]", MARKER)
    post("one")
    post("two")
    assert forge.bodies == [MARKER, f"{MARKER}\ntwo"]


@only_github
def test_the_event_names_the_request(
    forge: Forge, post: Post, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (tmp_path / "event.json").write_text(json.dumps({"pull_request": {"number": 7}}))
    monkeypatch.setenv("GITHUB_REF", "refs/heads/main")
    assert "--number" in post("text").err
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))
    post("text")
    assert len(forge.comments) == 1


@pytest.mark.parametrize(
    ("faults", "expected"),
    [
        ([Fault("POST", 429, {"Retry-After": "7"})], [7]),
        ([Fault("GET", 429, {"Retry-After": "Thu, 01 Jan 1970 00:17:00 GMT"})], [20]),
        ([Fault("POST", 403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1030"})], [31]),
        ([Fault("GET", 429, {"RateLimit-Remaining": "0", "RateLimit-Reset": "1010"})], [11]),
        ([Fault("POST", 403, message="You have exceeded a secondary rate limit")] * 2, [60, 120]),
        ([Fault("GET", 502), Fault("GET", 0)], [1, 2]),
        ([Fault("POST", 503), Fault("POST", 500)], [1, 2]),
    ],
)
def test_it_waits_as_asked_and_then_posts(
    forge: Forge,
    post: Post,
    waits: list[float],
    monkeypatch: pytest.MonkeyPatch,
    faults: list[Fault],
    expected: list[int],
) -> None:
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    forge.faults += faults
    assert post("text", "--strict").status == 0
    assert (waits, len(forge.comments)) == (expected, 1)


@pytest.mark.parametrize("status", [500, 502, 504, 0, -1])
def test_a_post_whose_answer_is_lost_is_not_repeated(forge: Forge, post: Post, status: int) -> None:
    forge.faults.append(Fault("POST", status, takes_effect=True))
    assert post("text", "--strict", f"--timeout={2 if status < 0 else 30}").status == 0
    assert forge.requests.count("POST") == len(forge.comments) == 1


def test_a_post_that_may_still_arrive_is_not_repeated(forge: Forge, post: Post) -> None:
    forge.faults.append(Fault("POST", 504))
    assert "504" in post("text").err
    assert forge.requests.count("POST") == 1


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ([Fault("POST", 403, message="Resource not accessible by integration")], "The token needs"),
        ([Fault("POST", 422, message=f"echoes {TOKEN}\n::error::")], "echoes *** ::error::"),
        ([Fault("POST", 429, {"Retry-After": "3600"})], "--max-wait"),
        ([Fault("POST", 429, {"Retry-After": "1"})] * 4, "did not lift"),
        ([Fault("GET", 500)] * 4, "500"),
        ([Fault("GET", 200)], "--api-url"),
    ],
)
def test_a_failure_is_a_warning_unless_strict(
    forge: Forge, post: Post, faults: list[Fault], cause: str
) -> None:
    for options, status in (((), 0), (("--strict",), 2)):
        forge.faults += faults
        ended = post("text", *options)
        assert (ended.status, forge.comments, forge.faults) == (status, [], [])
        assert cause in ended.err


def test_the_token_does_not_follow_a_redirect_elsewhere(
    forge: Forge, post: Post, start_forge: Callable[[str], Forge]
) -> None:
    elsewhere = start_forge("github")
    forge.faults.append(Fault("GET", 302, {"Location": f"{elsewhere.url}/user"}))
    assert "redirects to another address" in post("text").err
    assert elsewhere.requests == []


@only_github
def test_a_renamed_repository_is_followed(forge: Forge, post: Post) -> None:
    moved = {"Location": f"{forge.url}/repos/team/shop/issues/7/comments"}
    forge.faults += [Fault("GET", 301, moved), Fault("POST", 307, moved)]
    post("text", "--project=team/old-name")
    assert forge.bodies == [f"{MARKER}\ntext"]


@pytest.mark.parametrize(
    ("text", "option", "cause"),
    [
        (" \n", "--number=7", "empty"),
        ("x" * 70_000, "--number=7", "too long"),
        ("text", "--key=-->", "--key"),
        ("text", "--project=team/../other", "--project"),
        ("text", "--api-url=no address", "address"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_usage_sends_nothing(forge: Forge, post: Post, text: str, option: str, cause: str) -> None:
    ended = post(text, option)
    assert (ended.status, forge.requests) == (2, [])
    assert cause in ended.err


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({}, "--to"),
        ({"CI_API_V4_URL": "https://forge.invalid", "GITHUB_TOKEN": TOKEN}, "set GITLAB_TOKEN"),
        ({"CI_API_V4_URL": "https://forge.invalid", "GITLAB_TOKEN": "two words"}, "holds spaces"),
        ({"CI_API_V4_URL": "http://forge.invalid", "GITLAB_TOKEN": TOKEN}, "unencrypted"),
        ({"CI_API_V4_URL": "https://me:word@forge.invalid", "GITLAB_TOKEN": TOKEN}, "without a password"),
    ],
)
def test_an_unsafe_or_unknown_target_is_refused(environment: dict[str, str], cause: str) -> None:
    with pytest.raises(InputError, match=cause):
        find_target(environment, service=None, api_url=None, project="42", number=7, allow_http=False)


@only_github
@pytest.mark.parametrize(
    ("message", "headers", "expected"),
    [
        ("Limit exceeded", {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1030"}, [31]),
        ("You have exceeded a secondary rate limit", {"retry-after": "7"}, [7]),
        ("You have exceeded a secondary rate limit", {}, [60]),
    ],
)
def test_a_graphql_rate_limit_is_waited_for(forge, post, waits, monkeypatch, message, headers, expected):
    monkeypatch.setattr(time, "time", lambda: 1000)
    forge.account = "our-app[bot]"
    forge.add(forge.account, f"{MARKER}\nold")
    forge.query_errors.append((message, headers))
    assert post("new").err == "Updated comment 1.\n"
    assert waits == expected
