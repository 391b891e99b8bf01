"""What a file is, when it is not a GC log."""

import re

from advisor.model.jdk import LOG_NOW

_IBM_JAVA_6 = rb"<af type=|<con event="
_JSON_ARRAY = rb'\A\[ ?\{ ?"[^\n]{32000}'
_SIGNATURES = (
    (rb"\AJAVA PROFILE", "a heap dump"),
    (rb"Full thread dump |0SECTION +TITLE", "a thread dump"),
    (
        rb"A fatal error has been detected by the Java|There is insufficient memory for the Java",
        "a JVM crash report",
    ),
    (rb"\bS0[CU]? +S1[CU]? .*\bYGC\b", "the output of jstat, but not of -gc, -gcutil or -gccause"),
    (_IBM_JAVA_6, "in the verbose GC format of IBM Java 6 and older, which is not read"),
    (_JSON_ARRAY, "a JSON array on one line; `jq -c '.[]'` gives each record its own"),
)
_HOTSPOT_OF_JDK_8 = rb"VM \(2\d\.\d+-b\d"
_UNIFIED = "-Xlog:gc*,safepoint:file=gc.log:time,uptime,level,tags"
_NO_RESTART = f". From JDK 9 on, this needs no restart: {LOG_NOW}"
_LEGACY = "-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps"


def known_kind(head: bytes) -> str | None:
    return next((kind for signature, kind in _SIGNATURES if re.search(signature, head)), None)


def is_gc_output(head: bytes, has_unread: bool) -> bool:
    """Whether it holds collections in a form that is not read, which a run beside it may then be missing."""
    return bool(re.search(_IBM_JAVA_6, head) or (has_unread and re.search(_JSON_ARRAY, head)))


def describe(head: bytes) -> str:
    if not head.strip():
        return "it is empty"
    if kind := known_kind(head):
        return f"it is {kind}"
    return "it is a binary file" if is_binary(head) else "it has no GC records"


def is_binary(head: bytes) -> bool:
    text = head[:4096].decode(errors="replace")
    odd = sum(not letter.isprintable() or letter == "\ufffd" for letter in "".join(text.split()))
    return odd > len(text) / 10 or head.startswith((b"FLR", b"JAVA PROFILE"))


def how_to_log(head: bytes) -> str:
    """For the JDK family that the file names, or else for both."""
    if re.search(rb"OpenJ9|IBM J9|0SECTION|<af type=", head):
        return "To write a GC log on OpenJ9, start it with -Xverbosegclog:gc.log"
    if re.search(_HOTSPOT_OF_JDK_8, head):
        return f"To write a GC log, start the JVM with {_LEGACY}"
    if re.search(rb"VM \(\d+[.+-]", head):
        return f"To write a GC log, start the JVM with {_UNIFIED}{_NO_RESTART}"
    return (
        f"To write a GC log, start the JVM with {_UNIFIED} (JDK 9 and later) or {_LEGACY} (JDK 8)"
        + _NO_RESTART
    )
