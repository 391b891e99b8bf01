import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

import advisor
from advisor.flags import mask_line, read_options
from advisor.model.errors import InputError
from tests.flags.flag_cases import CMS_HEADER, GIB, MIB, kinds, plan_for, settings_for

SEEDED = hypothesis_settings(max_examples=150)


@pytest.mark.parametrize(
    "text",
    [
        "-Xmx4g -XX:+UseG1GC",
        '"-Xmx4g -XX:+UseG1GC"',
        "/usr/bin/java -cp a.jar:b -Xmx4g -Da='b c' -XX:+UseG1GC com.acme.Main --port 80",
        "$ sudo -u app java -Xmx4g \\\n  -XX:+UseG1GC \\\r\n  -jar app.jar",
        r'"C:\Program Files\Java\bin\java.exe" -Xmx4g ^' + "\n -XX:+UseG1GC -jar app.jar",
        'export JAVA_OPTS="-Xmx4g"\nJAVA_OPTS="$JAVA_OPTS -XX:+UseG1GC"',
        'HEAP=4g\nJAVA_OPTS="-Xmx${HEAP} -XX:+UseG1GC"\nexec java $JAVA_OPTS -jar app.jar',
        "set JAVA_OPTS=-Xmx4g -XX:+UseG1GC",
        'JAVA_OPTS: "-Xmx4g -XX:+UseG1GC"',
        "docker run -e JAVA_TOOL_OPTIONS='-Xmx4g -XX:+UseG1GC' -p 80:80 image",
        "Picked up JAVA_TOOL_OPTIONS: -Xmx4g -XX:+UseG1GC",
        'ENTRYPOINT ["java","-Xmx4g", "-XX:+UseG1GC", "-jar", "app.jar"]',
        "JAVA_OPTS=“–Xmx4g\u00a0—XX: +UseG1GC”",
        "# the heap's size\n-Xmx4g\n8-13:-XX:+UseConcMarkSweepGC\n14-:-XX:+UseG1GC\n8:-Xmx1g",
        "java -XX:OnOutOfMemoryError=kill -9 %p -Xmx4g -XX:+UseG1GC Main",
        "java --add-opens java.base/java.lang=ALL-UNNAMED -Xmx4g -XX:+UseG1GC -m app/app.Main",
        'sh -c "java -Xmx4g -Da=\\"b c\\" -XX:+UseG1GC -jar app.jar"',
        "bash -lc 'cd /srv && exec java -Xmx4g -XX:+UseG1GC -jar app.jar'",
        """su - app -c "sh -c 'H=4g; /usr/bin/java -Xmx\\$H -XX:+UseG1GC Main'" """,
        'ssh host "nohup java -Xmx4g -XX:+UseG1GC -jar app.jar > out 2>&1 &"',
        "kubectl exec -it pod -- timeout 60 java -Xmx4g -XX:+UseG1GC Main | tee out",
        'docker run --env=JAVA_OPTS="-Xmx4g -XX:+UseG1GC" image',
        "docker run -e JAVA_OPTS=-Xmx4g image sh -c 'java $JAVA_OPTS -XX:+UseG1GC Main'",
        "FROM temurin\nRUN java -version\nENV JAVA_OPTS -Xmx4g\nCMD java $JAVA_OPTS -XX:+UseG1GC -jar a.jar",
        'FROM temurin\nENV OPTS="-Xmx4g -XX:+UseG1GC"\nENTRYPOINT [ "sh", "-c", "java $OPTS -jar /a.jar" ]',
        'FROM temurin\nENTRYPOINT ["java"]\nCMD ["-Xmx4g", "-XX:+UseG1GC", "-jar", "a.jar"]',
        'CMD="java -Xmx4g -XX:+UseG1GC Main"\nexec $CMD',
        'OPTS=-Xmx1g\nOPTS=-Xmx4g # not -Xmx8g\n[ -n "$A" ] && OPTS="$OPTS -Da=1"\njava $OPTS -XX:+UseG1GC Main',
        'if [ ! -d logs ]; then\n mkdir logs\nfi\nJAVA_OPTS="-Xmx4g -XX:+UseG1GC"',
        "List(/opt/jdk/bin/java, -server, -Xmx4g, '-XX:+UseG1GC', org.example.Worker)",
        "['java', '-Xmx4g', '-XX:+UseG1GC', '-jar', 'app.jar']",
        "[-Xmx4g, -Da=b, -XX:+UseG1GC]",
        '{"jvmArgs": ["-Xmx4g","-XX:+UseG1GC"]}',
        '[\n  "-Xmx4g",\n  "-XX:+UseG1GC"\n]',
        'set -euo pipefail\ndeclare -r A=$(cd "$(dirname "$0")" && pwd)\nexec java -Xmx4g -XX:+UseG1GC Main "$@"',
        "-Xmx4g,-XX:+UseG1GC",
        "-mx4g -XX:+UseG1GC -verbosegc",
        "-J-Xmx4g -J-XX:+UseG1GC",
        "java.arg.2=-Xmx4g\njava.arg.3=-XX:+UseG1GC",
        "4242:\n-XX:CICompilerCount=2 -XX:GCDrainStackTargetSize=64 -XX:MarkStackSize=4194304 "
        "-XX:G1HeapRegionSize=2097152 -XX:InitialHeapSize=394919936 -XX:MaxHeapSize=4294967296 "
        "-XX:MaxNewSize=2575302656 -XX:MinHeapDeltaBytes=2097152 -XX:+UseCompressedOops -XX:+UseG1GC",
        "[Global flags]\n size_t MaxHeapSize = 4294967296 {product} {command line}\n"
        " uint ConcGCThreads = 1 {product} {ergonomic}\n uintx NewRatio = 2 {product} {default}\n"
        ' bool UseG1GC = true {product} {command line}\nopenjdk version "17.0.15"',
        " uintx MaxHeapSize := 4294967296 {product}\n uintx NewRatio = 2 {product}\n"
        " bool UseG1GC := true {product}",
    ],
)
def test_every_form_gives_the_same_flags(text: str) -> None:
    settings = settings_for(text)
    assert plan_for(settings).recommended == ["-Xmx4g", "-XX:+UseG1GC"]
    assert settings.problems == []


def test_variables_follow_the_documented_precedence() -> None:
    variables = "_JAVA_OPTIONS=-Xmx3g JDK_JAVA_OPTIONS='-Xms2g -Xss2m' JAVA_TOOL_OPTIONS=-Xss4m"
    text = f"{variables} java -Xmx1g -Xms1g Main"
    settings = settings_for(text)
    assert [settings.chosen(name) for name in ("MaxHeapSize", "InitialHeapSize")] == [3 * GIB, GIB]
    assert settings.chosen("ThreadStackSize") == 2 * MIB
    assert settings_for(text, 8).chosen("ThreadStackSize") == 4 * MIB


def test_options_join_in_order() -> None:
    joined = read_options("-Xmx1g") + read_options("-Xmx2g")
    assert [option.text for option in joined.items] == ["-Xmx1g", "-Xmx2g"]


def test_words_after_the_jar_are_not_the_jvms() -> None:
    settings = settings_for("java -jar app.jar -Xmx99g")
    assert settings.chosen("MaxHeapSize") is None
    assert list(kinds(settings).values()) == ["ineffective"]
    assert "99" not in repr(settings.problems)


def test_what_cannot_be_read_is_named() -> None:
    settings = settings_for("$JAVA_OPTS -Xmx${HEAP}m @more.txt Xms1g -Xloggc:$DIR/gc.log", 8)
    assert kinds(settings) == dict.fromkeys(["$JAVA_OPTS", "-Xmx…", "@…", "Xms1g"], "unreadable")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_file_encodings(tmp_path: Path, encoding: str) -> None:
    path = tmp_path / "jvm.options"
    path.write_bytes("-Xms1g\r\n# größer\r\n-Xmx2g\r\n".encode(encoding))
    assert advisor.analyze(flags_file=path).runs[0].recommended_flags == ["-Xms1g", "-Xmx2g"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"", "empty"), (b"\0\1", "binary"), (b"#" * 1_000_001, "longer than")],
    ids=["missing", "empty", "binary", "large"],
)
def test_unusable_files(tmp_path: Path, content: bytes | None, cause: str) -> None:
    path = tmp_path / "flags"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        advisor.analyze(flags_file=path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x" * 1_000_001, "longer than"),
        ("-Xmx1g " * 1001, "more than 1,000"),
        ("A=xx\n" + "A=$A$A\n" * 40, "expand"),
    ],
    ids=["characters", "options", "expansion"],
)
def test_limits(text: str, cause: str) -> None:
    with pytest.raises(InputError, match=cause):
        read_options(text)


@pytest.mark.parametrize(
    "unit",
    [
        '"',
        '\\"',
        " ",
        "a.",
        "$(",
        "{{",
        "-XX:",
        "A=b ",
        "\\ ",
        "\n",
        "%a",
        "[",
        "`",
        "$((",
        "a; ",
        "(-X",
        "if ",
        "sh -c '",
    ],
)
def test_repetitive_text_reads_in_linear_time(unit: str) -> None:
    began = time.process_time()
    read_options(unit * (60_000 // len(unit)) + "!")
    assert time.process_time() - began < 2


def test_masking_keeps_the_rest_of_the_line() -> None:
    masked = mask_line(CMS_HEADER)
    assert "hunter2" not in masked
    assert all(piece in CMS_HEADER for piece in masked.split("…"))
    assert "-XX:MaxHeapSize=1073741824" in masked
    assert mask_line("ccstr HeapDumpPath = /srv/hunter2 {manageable}") == "ccstr HeapDumpPath = …"
    assert mask_line("[0.1s][info][gc] Using G1") == "[0.1s][info][gc] Using G1"


def everything_shown(text: str, jdk: int) -> str:
    settings = settings_for(text, jdk)
    return repr([read_options(text), settings, settings.in_effect, plan_for(settings, MaxHeapSize=GIB)])


def test_a_logged_command_line_keeps_no_secret() -> None:
    assert "hunter2" not in everything_shown(CMS_HEADER, 8)


PRIVATE = [
    *(
        "-Dkey={}",
        "-D{}",
        "'-Dkey=a {}'",
        "-javaagent:{}.jar=x",
        "-agentlib:jdwp={}",
        "-cp {}",
        "@{}",
        "-ea:{}",
    ),
    *("-XX:OnError='run {}'", "-XX:HeapDumpPath={}", "-XX:HeapDumpPth={}", "-XX:Unknown={}", "-Xmx{}"),
    *("-XX:MaxGCPauseMillis={}", "-XX:+UseG1GC={}", "-XX:ShenandoahGCMode={}", "-XX:Flags={}", "--token={}"),
    *("-Xloggc:/{}/gc.log", "-Xlog:gc:file=/{}.log", "-Xlog:gc:C:\\{}.log:time", "-Xverbosegclog:{}"),
    *("--add-opens={}", "-XX:StartFlightRecording:filename={}", "-jar app.jar {}", "Main -XX:+{}", "{}"),
]
PUBLIC = ["-Xmx2g", "-XX:+UseG1GC", "-XX:+PrintGCDateStamps", "-XX:+IgnoreUnrecognizedVMOptions", "\n"]


@SEEDED
@given(
    st.sampled_from(
        ["", "java ", "sh -c '", "List(java, ", "if x; then A=", "echo ", "PASSWORD={} java ", "JAVA_OPTS="]
    ),
    st.lists(st.sampled_from(PRIVATE + PUBLIC), max_size=6),
    st.sampled_from([8, 21]),
)
def test_no_secret_gets_out(start: str, words: list[str], jdk: int) -> None:
    assert "hunter2" not in everything_shown((start + " ".join(words)).replace("{}", "hunter2"), jdk)


FRAGMENTS = [
    *(
        "-XX:",
        "-Xmx",
        "-Xmn",
        "-Xss",
        "-Xlog:",
        "+",
        "-",
        "=",
        ":",
        ",",
        "'",
        '"',
        "\\",
        " ",
        " ",
        "\n",
        "$",
        "#",
    ),
    *(
        "0",
        "1",
        "9" * 20,
        ".",
        "g",
        "gc",
        "java",
        "UseG1GC",
        "MaxRAMFraction",
        "TLABSize",
        "G1HeapRegionSize",
    ),
    *("MaxRAMPercentage", "CommandLine flags:", "bool ", "{", "8-", "\x1b", "²", "filecount=", "-Xgc:"),
]


@SEEDED
@given(st.text(max_size=40) | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_any_text_reads_without_a_crash(text: str) -> None:
    settings = settings_for(text, (6, 27))
    recommended = plan_for(settings, MaxHeapSize=GIB).recommended
    assert (recommended is not None) == settings.whole
    assert all(word.startswith("-X") and word.isascii() and word.isprintable() for word in recommended or ())
    assert len(mask_line(text)) <= len(text) + 2
