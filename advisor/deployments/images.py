"""What the name of an image says about the JVM in it."""

import re

from advisor.model.jdk import OLDEST_JDK

_RELEASE = r"(?:1\.)?(\d{1,2})(?!\d)"
_JDKS = (
    r"eclipse-temurin|(?:adopt)?openjdk|amazoncorretto|sapmachine|zulu-openjdk[\w-]*|liberica-open(?:jdk|jre)[\w-]*"
    r"|(?:graalvm|jdk)-community|jdk|jre|java"
)
# The release as the tag of a JDK's own image, and else wherever a name spells it out.
_STATES_RELEASE = (
    rf"(?:^|/)(?:{_JDKS}):{_RELEASE}",
    rf"(?:jdk|jre|java|temurin|corretto|sapmachine)-?{_RELEASE}",
    rf"[:-]{_RELEASE}-(?:jdk|jre)",
)
_OPENJ9 = r"openj9|semeru|ibmjava"
_HOLDS_JVM = (
    rf"(?:^|/)(?:{_JDKS}|tomcat|jetty|wildfly|elasticsearch|opensearch|cassandra|kafka|solr)(?:[:@ ]|$)"
)


def jdk_of(image: str) -> int | None:
    """None for OpenJ9 too, which takes other options than the JDK of that number."""
    if re.search(_OPENJ9, image):
        return None
    releases = (int(found[1]) for pattern in _STATES_RELEASE if (found := re.search(pattern, image)))
    return next((release for release in releases if release >= OLDEST_JDK), None)


def holds_jvm(image: str) -> bool:
    return bool(jdk_of(image) or re.search(f"{_HOLDS_JVM}|{_OPENJ9}", image))
