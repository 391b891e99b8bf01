"""Deployments are read by their structure: the right JVM, limit and line, and nothing else."""

import json
import re

import pytest
import yaml

import advisor
from advisor.report import FORMATS
from tests.support import ROOT, gcadvise, gcadvise_process, recording

MIB, GIB = 1 << 20, 1 << 30
SECRET = "hunter2"

MANIFEST = f"""\
apiVersion: v1
kind: Secret
stringData: {{JAVA_OPTS: -Xmx9g -Dpassword={SECRET}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {{name: tuning}}
data:
  GC: -XX:+UseG1GC
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: {SECRET}
  annotations: {{last-applied: '{{"env": "-Xmx7g"}}'}}
spec:
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: proxy
              image: nginx:1.27
              resources: {{limits: {{memory: 64Mi}}}}
            - name: {SECRET}
              image: {SECRET}.example:5000/eclipse-temurin:21.0.4_7-jre
              env:
                - name: COLLECTOR
                  valueFrom: {{configMapKeyRef: {{name: tuning, key: GC}}}}
                - name: JAVA_TOOL_OPTIONS
                  value: >-
                    $(COLLECTOR) -Dpassword={SECRET}
                    -Xmx2g -javaagent:/{SECRET}.jar
              command: [java, -jar, /{SECRET}.jar, --token={SECRET}]
              resources:
                requests: {{memory: 4Gi}}
                limits: {{memory: 2Gi, cpu: 1500m}}  # {SECRET}
"""
VALUES = f"""\
image: {{repository: example.com/{SECRET}, tag: 3.1-jdk21}}
password: {SECRET}
jvm:
  options:
    - -XX:+UseG1GC
    - -Xmx2g
    - -Dpassword={SECRET}
resources:
  limits:
    cpu: 2
    memory: 2Gi
redis:
  resources: {{limits: {{memory: 128Mi}}}}
"""
COMPOSE = f"""\
x-limits: &limits
  mem_limit: 2g
  cpus: "1.5"
services:
  db:
    image: postgres:17
    mem_limit: 256m
  {SECRET}:
    <<: *limits
    image: amazoncorretto:21
    environment:
      - PASSWORD={SECRET}
      - JAVA_OPTS=-Xmx${{HEAP:-2g}} -XX:+UseG1GC -Dpassword={SECRET}
    command: sh -c 'exec java $$JAVA_OPTS -jar app.jar $$PASSWORD'
"""
DESCRIPTION = f"""\
Name:         {SECRET}
Annotations:  note: {SECRET}
Containers:
  {SECRET}:
    Image:      gcr.io/distroless/java21-debian12
    Command:
      /bin/sh
      -c
    Args:
      export PASSWORD={SECRET}
      exec java $JAVA_OPTS -jar app.jar
    State:          Running
    Last State:     Terminated
      Reason:       Error
      Exit Code:    137
    Limits:
      cpu:     2
      memory:  2Gi
    Requests:
      memory:  1Gi
    Environment:
      JAVA_OPTS:  -Dpassword={SECRET} -XX:+UseG1GC
                  -Xmx2g
      TOKEN:      <set to the key '{SECRET}' in secret 'db'>  Optional: false
  proxy:
    Image:  envoy:1
    Limits:
      memory:  64Mi
Events:  <none>
"""
DOCKERFILE = f"""\
# syntax=docker/dockerfile:1
ARG RELEASE=21
FROM maven:3-eclipse-temurin-8 AS build
ENV JAVA_TOOL_OPTIONS=-Xmx7g
RUN <<EOF
java -Xmx6g -jar {SECRET}.jar
EOF
FROM eclipse-temurin:${{RELEASE}}-jre AS base
ENV PASSWORD={SECRET} \\
    # the heap
    JAVA_OPTS="-Xmx2g -Dpassword={SECRET}"
FROM base
ENTRYPOINT exec java $JAVA_OPTS -XX:+UseG1GC -jar app.jar {SECRET}
"""
POD_JSON = json.dumps(
    {"apiVersion": "v1", "kind": "List", "items": list(yaml.safe_load_all(MANIFEST))}, indent=2
)
SAME_JVM = {
    "job.yaml": MANIFEST,
    "pods.json": POD_JSON,
    "values.yaml": VALUES,
    "compose.yaml": COMPOSE,
    "pod.txt": DESCRIPTION,
}


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def analyze(files, *logs, **options):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return advisor.analyze([*logs, *files], **options)

    return analyze


def pod(container):
    return yaml.safe_dump({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [container]}})


def with_options(options, memory="2Gi", name="JAVA_TOOL_OPTIONS", **more):
    limits = {"limits": {"memory": memory}}
    return pod({"name": "a", "env": [{"name": name, "value": options}], "resources": limits, **more})


def alarms(run):
    return [finding.rule for finding in run.findings if finding.severity != "info"]


@pytest.mark.parametrize("name", SAME_JVM)
def test_each_form_gives_the_same_jvm_and_cites_its_own_lines(check, name):
    (run,) = check({name: SAME_JVM[name]}).runs
    jvm = run.jvm
    assert (jvm.jdk, jvm.collector, jvm.cpus, jvm.memory_bytes, jvm.heap_max_bytes) == (
        21,
        "g1",
        2,
        2 * GIB,
        2 * GIB,
    )
    assert alarms(run) == ["container-headroom-low"]
    lines = SAME_JVM[name].split("\n")
    evidence = run.findings[0].evidence
    assert [("Xmx" in each.text, "mem" in each.text) for each in evidence] == [(False, True), (True, False)]
    for cited in evidence:
        assert cited.file == name
        assert all(piece.strip() in lines[cited.line - 1] for piece in cited.text.split("…"))
    assert f"{name}:{evidence[1].line}" in run.changes[0].place
    assert re.search(rf"\({name}:{evidence[0].line}\) to \d+(Mi|m)\b", run.findings[0].next_step)


@pytest.mark.parametrize("name", [*SAME_JVM, "Dockerfile", "spark-defaults.conf"])
def test_nothing_private_reaches_any_form(check, name):
    spark = f"spark.key {SECRET}\nspark.executor.extraJavaOptions -Dkey={SECRET} -XX:+UseConcMarkSweepGC\n"
    text = SAME_JVM.get(name, DOCKERFILE if name == "Dockerfile" else spark)
    report = check(
        {name: text.replace("+UseG1GC", f"+UseG1GC -XX:Hunter={SECRET} -XX:+UseZGC")}, jdk=21, memory=GIB
    )
    assert report.runs[0].findings[0].evidence
    assert [form for form in FORMATS if SECRET in advisor.render(report, form)] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", SAME_JVM)
def test_as_windows_saves_them(check, name, encoding):
    assert check({name: SAME_JVM[name].replace("\n", "\r\n").encode(encoding)}) == check(
        {name: SAME_JVM[name]}
    )


def test_only_the_last_stage_of_a_dockerfile_counts(check):
    (run,) = check({"Dockerfile": DOCKERFILE}).runs
    assert (run.verdict, run.jvm.jdk, run.recommended_flags) == ("healthy", 21, ["-Xmx2g", "-XX:+UseG1GC"])


def test_a_manifest_lies_over_its_dockerfile(check, tmp_path):
    check({"Dockerfile": DOCKERFILE, "pod.yaml": with_options("-Xmx1g", "1Gi", "JAVA_OPTS")})
    (run,) = advisor.analyze(flags_file=["pod.yaml", "Dockerfile"]).runs
    assert (run.jvm.jdk, run.jvm.collector, run.jvm.heap_max_bytes, run.jvm.memory_bytes) == (
        21,
        "g1",
        GIB,
        GIB,
    )


@pytest.mark.parametrize(
    ("command", "heap", "rule"),
    [
        ('["sh", "-c", "java $JAVA_OPTS -jar a.jar"]', GIB, None),
        ("java ${JAVA_OPTS:--Xmx2g} ${EXTRA_JAVA_OPTS} -jar a.jar", GIB, None),
        ('["/start.sh"]', GIB, None),
        ('["java", "-jar", "a.jar"]', None, "flag-ineffective"),
        ('["java", "$JAVA_OPTS", "-jar", "a.jar"]', None, "flag-rejected"),
    ],
)
def test_java_opts_counts_only_where_something_passes_it_on(check, command, heap, rule):
    (run,) = check({"Dockerfile": f"FROM openjdk:17\nENV JAVA_OPTS -Xmx1g\nCMD {command}\n"}).runs
    assert (run.jvm.heap_max_bytes, next((each.rule for each in run.findings), None)) == (heap, rule)
    assert all(finding.evidence for finding in run.findings)


@pytest.mark.parametrize(
    ("written", "size"), [("2G", 2 * 10**9), ("1.5Gi", 1536 * MIB), ("2e9", 2 * 10**9), (2**31, 2 * GIB)]
)
def test_kubernetes_counts_g_in_decimal(check, written, size):
    assert check({"pod.yaml": with_options("-Xmx1g", written)}).runs[0].jvm.memory_bytes == size


@pytest.mark.parametrize(
    ("image", "jdk"),
    [
        ("openjdk:8u342-jre-slim", 8),
        ("tomcat:10.1-jdk17-temurin", 17),
        ("registry.access.redhat.com/ubi9/openjdk-21-runtime:1.20", 21),
        ("mcr.microsoft.com/openjdk/jdk:25-ubuntu", 25),
        ("azul/zulu-openjdk-alpine:11.0.24", 11),
        ("ibm-semeru-runtimes:open-17-jre", None),
        ("example.com/shop:17.2", None),
        ("example.com/javascript-api:20", None),
        ("eclipse-temurin:latest", None),
    ],
)
def test_the_jdk_of_an_image(check, image, jdk):
    assert check({"pod.yaml": with_options("-Xmx1g", image=image)}).runs[0].jvm.jdk == jdk


def test_options_from_a_secret_forbid_an_all_clear(check):
    variable = {"name": "JAVA_TOOL_OPTIONS", "valueFrom": {"secretKeyRef": {"name": "a", "key": "b"}}}
    (run,) = check({"pod.yaml": pod({"name": "a", "env": [variable]})}).runs
    assert (run.verdict, run.recommended_flags) == ("unknown", None)


@pytest.mark.parametrize(("heap", "cause"), [("2g", "container-headroom-low"), ("512m", None)])
def test_a_kill_has_the_budget_for_its_cause_only_if_that_is_over_the_limit(check, heap, cause):
    text = DESCRIPTION.replace("Error", "OOMKilled").replace("-Xmx2g", f"-Xmx{heap}")
    (run,) = check({"pod.txt": text}).runs
    (kill,) = [finding for finding in run.findings if finding.rule == "container-killed"]
    assert (run.verdict, kill.symptom_of, {each.line for each in kill.evidence}) == (
        "critical",
        cause,
        {14, 18},
    )


def test_spark_is_advised_in_its_own_settings(check):
    text = "spark.master yarn\nspark.executor.memory 96m\nspark.executor.extraJavaOptions=-XX:+UseConcMarkSweepGC\n"
    (run,) = check({"spark-defaults.conf": text}, recording("cms/heap-too-small-jdk8")).runs
    (heap,) = [change for change in run.changes if change.old == "-Xmx96m"]
    assert heap.place.startswith(f"Set spark.executor.memory (spark-defaults.conf:2) to {heap.new[4:]}")
    assert not any(flag.startswith("-Xmx") for flag in run.recommended_flags)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("", None),
        ("spark.executor.extraJavaOptions -XX:MaxDirectMemorySize=2g", "container-headroom-low"),
        ("spark.executor.memoryOverhead 256", "container-headroom-low"),
        ("spark.executor.extraJavaOptions -Xmx8g", "flag-rejected"),
    ],
)
def test_sparks_overhead_is_the_room_beside_the_heap(check, line, rule):
    (run,) = check(
        {"spark-defaults.conf": f"spark.master yarn\nspark.executor.memory 8g\n{line}\n"}, jdk=17
    ).runs
    assert (alarms(run), run.changes) == ([rule] if rule else [], [])
    assert rule != "container-headroom-low" or "spark.executor.memoryOverhead" in run.findings[0].next_step


def test_a_log_takes_the_container_with_its_heap(check):
    two = f"{with_options('-Xmx4g', '8Gi')}---\n{with_options('-Xms128m -Xmx128m', '192Mi')}"
    (run,) = check({"pods.yaml": two}, recording("g1/humongous-jdk21")).runs
    assert run.jvm.memory_bytes == 192 * MIB
    (run,) = check({"pods.yaml": two.replace("4g", "128m")}, recording("g1/humongous-jdk21")).runs
    assert run.deployment is None and "which container" in run.cannot_tell[0]


def test_each_jvm_is_checked_on_its_own_and_no_jvm_passes(check):
    plain = {
        "web.yaml": pod({"name": "a", "image": "nginx"}),
        "compose.yml": "services:\n  db: {image: redis}\n",
    }
    report = check(plain, fail_on=["warning"], max_pause=0.2)
    assert report.passed and "no JVM" in advisor.render(report, "markdown")
    report = check(
        plain | {"a.yaml": with_options("-Xmx1g"), "b.yaml": with_options("-Xmx2g")}, fail_on=["warning"]
    )
    assert ([run.verdict for run in report.runs], report.passed) == (["healthy", "warning"], False)


def test_what_needs_a_log_does_not_fail_a_check_of_flags(check):
    report = check(
        {"pod.yaml": with_options("-XX:MaxRAMPercentage=75", "512Mi")},
        fail_on=["warning"],
        max_pause=0.2,
        min_throughput=0.99,
    )
    assert report.passed and "container-headroom-low" in [finding.rule for finding in report.runs[0].findings]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("pod.yaml", f"apiVersion: v1\nkind: [{SECRET}\n", "pod.yaml:3: not valid YAML"),
        ("pod.yaml", "apiVersion: v1\n{{- if .Values.on }}\nkind: Pod\n", "helm template"),
        ("pod.yaml", with_options("-Xmx1g", "512m"), "m means thousandths"),
        ("pod.yaml", "apiVersion: v1\na: &a [*a]\n", "aliases included"),
        ("pod.yaml", "apiVersion: v1\na: " + "[" * 200 + "]" * 200, "100 levels"),
        ("Dockerfile", "FROM openjdk:17\nENV A=-Xmx1g \\\n", "Dockerfile:2: the file ends in the middle"),
        ("Dockerfile", f'FROM openjdk:17\nCMD ["java", "{SECRET}\n', "not valid JSON"),
        ("Dockerfile", "Dear all,\n", "no instruction"),
        ("spark-defaults.conf", "spark.executor.memory 1.5g\n", "no size that Spark takes"),
        ("notes.yaml", "on: push\njobs: {}\n", "not a GC log"),
    ],
    ids=lambda value: value[:30],
)
def test_a_damaged_or_foreign_file_is_refused_with_its_cause(check, name, text, cause):
    with pytest.raises(advisor.InputError, match=cause) as refusal:
        check({name: text})
    assert SECRET not in str(refusal.value)


@pytest.mark.parametrize(("cpus", "count"), [("500m", 1), ("2500m", 3), ("1.5", 2), ("4", 4)])
def test_cpus_as_kubernetes_writes_them(cpus, count):
    done = gcadvise("--flags", "-Xmx1g", "--cpus", cpus, "--format", "json")
    assert json.loads(done.stdout)["runs"][0]["jvm"]["cpus"] == count


def test_the_hook_takes_deployments_and_fails_on_a_warning(check):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    taken = [
        "Dockerfile",
        "api/Dockerfile.prod",
        "k8s/base/web.yml",
        "chart/values-prod.yaml",
        "compose.yaml",
    ]
    left = ["chart/templates/deployment.yaml", ".github/workflows/deployment.yml", "src/application.yaml"]
    assert [
        n for n in taken + left if re.search(hook["files"], n) and not re.search(hook["exclude"], n)
    ] == taken
    check({"Dockerfile": DOCKERFILE, "values.yaml": VALUES})
    arguments = hook["entry"].split()[1:]
    statuses = [gcadvise(*arguments, name, cwd=".").returncode for name in ("Dockerfile", "values.yaml")]
    assert statuses == [0, 1]


@pytest.mark.parametrize("is_mounted", [True, False])
def test_options_in_a_config_maps_file_are_not_missed(check, is_mounted):
    settings = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: jvm}\ndata:\n"
    settings += "  jvm.options: |\n    # heap\n    -Xmx2g\n"
    container = {"name": "a", "image": "a", "resources": {"limits": {"memory": "2Gi"}}}
    text = pod(container | {"volumeMounts": [{"name": "conf"}]})
    text += "  volumes: [{name: conf, configMap: {name: jvm}}]\n" * is_mounted
    (run,) = check({"app.yaml": f"{settings}---\n{text}"}).runs
    assert (run.jvm.heap_max_bytes, run.verdict) == (2 * GIB, "warning" if is_mounted else "healthy")


def test_a_pipe_and_a_folder_without_logs_are_read(check, tmp_path):
    done = gcadvise_process("--flags-file", "/dev/stdin", "--format", "json", input=DESCRIPTION)
    assert json.loads(done.stdout)["runs"][0]["jvm"]["memory_bytes"] == 2 * GIB
    check({"values.yaml": VALUES})
    (tmp_path / "Main.java").write_text("class Main {}\n")
    assert [run.verdict for run in advisor.analyze(tmp_path).runs] == ["warning"]


def test_replicas_beside_a_log_count_as_one(check):
    text = DESCRIPTION.replace("-Xmx2g", "-Xmx128m")
    (run,) = check(
        {"pods.txt": text + text.replace("Error", "OOMKilled") + text}, recording("g1/humongous-jdk21")
    ).runs
    assert "container-killed" in alarms(run)


@pytest.fixture
def bare_pod(tmp_path):
    pod = tmp_path / "pod.txt"
    pod.write_text((ROOT / "examples/killed-pod.txt").read_text().partition("    Environment:")[0])
    return pod


def test_a_deployment_without_options_says_that_defaults_are_assumed(bare_pod):
    assert "defaults are assumed" in advisor.render(advisor.analyze(bare_pod), "terminal")
    assert advisor.analyze(bare_pod, flags="-Xmx512m").runs[0].notes == []


@pytest.mark.parametrize("given_as", ["flags file", "argument", "folder"])
def test_a_dockerfile_completes_the_description_of_its_pod(bare_pod, given_as):
    image = bare_pod.with_name("Dockerfile")
    image.write_text('FROM eclipse-temurin:21-jre\nENTRYPOINT ["java", "-Xmx960m", "-jar", "app.jar"]\n')
    logs = {"flags file": [bare_pod], "argument": [bare_pod, image], "folder": [bare_pod.parent]}[given_as]
    (run,) = advisor.analyze(logs, flags_file=[image] if given_as == "flags file" else []).runs
    assert (run.findings[0].rule, run.jvm.heap_max_bytes) == ("container-headroom-low", 960 * 2**20)
