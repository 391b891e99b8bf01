"""Nothing is called fine that went unread, and nothing is called refused that may be valid."""

import pytest

import advisor
from advisor.model.jdk import Collector
from tests.flags.flag_cases import GIB, kinds, plan_for, settings_for
from tests.support import recording

UNLOCK = "-XX:+UnlockExperimentalVMOptions"


@pytest.mark.parametrize(
    "text",
    [
        'H=2g\nif [ "$A" ]; then H=14g; fi\nJAVA_OPTS="-Xmx$H"',
        'JAVA_OPTS=-Xmx1g\nif [ "$A" ]\nthen\n  JAVA_OPTS="$JAVA_OPTS -Xmx14g"\nfi\njava $JAVA_OPTS Main',
        "case $A in\n big) H=14g ;;\n *) H=2g ;;\nesac\njava -Xmx${H} -XX:+UseG1GC Main",
        'H=2g\n[ -n "$A" ] && H=14g\njava -Xmx$H Main',
        "H=2g\ngrep -q big f || { log; H=14g; }\njava -Xmx$H Main",
        "H=2g\ngrow() {\n H=14g\n}\njava -Xmx$H Main",
        "set HEAP=2g\nif defined BIG set HEAP=14g\njava -Xmx%HEAP% Main",
        "H=$((RAM / 3))\njava -Xmx${H}m Main",
        "H=`expr $RAM / 3`\njava -Xmx${H}m Main",
        "java -Xmx${H:-14g} Main",
        "java -Xmx@HEAP@ Main",
        "if [ $A ]; then java -Xmx14g Main; else java -Xmx2g Main; fi",
        "<jvmArg>-Xmx14g</jvmArg>",
        "-Xms1g -Dchild.opts=-Xmx14g",
        'MAX_HEAP_SIZE=14G\nJVM_OPTS="-XX:+UseG1GC"',
        "echo -Xmx14g >> jvm.options\njava -Xms1g Main",
        '-Xms1g\nARGS="-Xmx14g"',
        "FROM temurin\nCOPY a.jar /",
        "# only a comment",
        "Hello World",
        "wrapper.java.additional.1=-XX:+UseG1GC\nwrapper.java.maxmemory=4096",
        "-XX:+UseG1GC\nwrapper.java.initmemory=512",
        "spark-submit --driver-memory 4g --driver-java-options -XX:+UseG1GC",
        "SPARK_DRIVER_MEMORY=4g\nJAVA_OPTS=-XX:+UseG1GC",
        "-Xms1g -Xmaxf0.6",
        "-Xms1g -Xminf0.2",
    ],
)
def test_what_may_hide_an_option_is_no_all_clear(text: str) -> None:
    (run,) = advisor.analyze(flags=text, jdk=17).runs
    assert (run.verdict, run.recommended_flags) == ("unknown", None)
    assert [finding.rule for finding in run.findings] == ["flag-unreadable"]
    assert not any("Xmx" in setting.option for setting in run.settings)


@pytest.mark.parametrize("text", ["java -jar app.jar", "-Dkey=value"])
def test_a_command_without_memory_options_is_understood(text: str) -> None:
    settings = settings_for(text)
    assert (settings.problems, plan_for(settings).recommended) == ([], [])


def test_unread_flags_are_no_all_clear_beside_a_log() -> None:
    log = recording("g1/healthy-jdk17")
    verdicts = [advisor.analyze(log, flags=flags).runs[0].verdict for flags in ("-XX:UseSVE=0", "$JAVA_OPTS")]
    assert verdicts == ["healthy", "unknown"]


@pytest.mark.parametrize(
    ("flags", "jdk"),
    [
        ("-mx512m -ms64m -ss1m -noclassgc -verbosegc -verifyremote -debug", 21),
        ("-Xgc:scvNoAdaptiveTenure,scvTenureAge=4 -Xmns64m -Xmnx128m", 17),
        ("-oss1m -Xusealtsigs -Xnoincgc", 8),
        (f"{UNLOCK} -XX:+EnableJVMCIProduct -XX:-UnlockExperimentalVMOptions -XX:JVMCIThreads=1", 21),
        ("--enable-final-field-mutation=ALL-UNNAMED", 26),
        ("-XX:G1IHOP=30", 27),
    ],
)
def test_valid_options(flags: str, jdk: int) -> None:
    assert settings_for(flags, jdk).problems == []


def test_locking_again_does_not_break_the_recommended_set() -> None:
    settings = settings_for(f"{UNLOCK} -XX:G1NewSizePercent=30 -XX:-UnlockExperimentalVMOptions")
    assert plan_for(settings).recommended == [UNLOCK, "-XX:G1NewSizePercent=30"]


@pytest.mark.parametrize(
    ("flag", "jdk", "is_kept"),
    [
        ("-XX:UseSVE=0", 21, False),
        ("-XX:+UseLSE", 17, False),
        ("-XX:+UseZic64b", 25, False),
        ("-XX:+UseRotateAndMaskInstructionsPPC64", 17, False),
        ("-XX:+UseAllWindowsProcessorGroups", 25, False),
        ("-XX:+UseJVMCICompiler", 21, False),
        ("-XX:+UnlockCommercialFeatures", 11, False),
        ("-XX:+UseGCStartupHints", 17, True),
        ("-XX:IdleTuningMinIdleWaitTime=60", 17, True),
        ("-XX:+UseShenandoahGC", 8, True),
        ("-XX:+UseShenandoahGC", 11, True),
        ("-XX:G1CPUUsageExpandThreshold=4", 26, True),
        ("-XX:GCIntensity=5", 29, True),
        ("--some-new-option=x", 28, False),
        ("-Xsomevendor", 17, False),
        ("-Xlog:gc+valuetypes", 28, False),
    ],
)
def test_what_may_be_valid_is_unverified(flag: str, jdk: int, is_kept: bool) -> None:
    # The flag that needs repair must not take the other with it.
    settings = settings_for(f"-Xmx1GB {flag}", jdk)
    _, problem = settings.problems
    assert (problem.kind, "did you mean" in problem.reason) == ("unverified", False)
    assert plan_for(settings).recommended == ["-Xmx1g", *[flag] * is_kept]


@pytest.mark.parametrize(
    ("flags", "jdk"),
    [
        ("-XX:MaxGCPauseMilis=50", 25),
        ("-XX:MaxGCPauseMs=50", (6, 27)),
        ("-XX:+UseG1", 21),
        ("--XX:+UseG1GC", 21),
        ("-XX:+TieredCompilaton", 21),
        ("--enable-preveiw", 25),
        ("-Xlog:gc+hep", 25),
        ("--enable-final-field-mutation=ALL-UNNAMED", 25),
        ("-XX:G1IHOP=30", 26),
        ("-XX:+UseZGC -XX:+ZGenerational", 26),
        ("-XX:+UseSerialGC -XX:PretenureSizeThreshold=1m", 27),
        ("-XX:LockingMode=1", 27),
        (f"{UNLOCK} -XX:JVMCIThreads=1", 27),
        ("-noverify", 27),
        ("-noclassgc", 27),
        ("-XX:+UseConcMarkSweepGC", 30),
        ("-XX:+UnlockCommercialFeatures", 17),
        ("java -Xmx1g, Main", 17),
        ("-Xgcpolicy:gencon -Xmn64m -Xmnx128m", 17),
        ("-Xmos64m -Xmo128m", 17),
    ],
)
def test_what_is_known_to_be_refused(flags: str, jdk: int | tuple[int, int]) -> None:
    assert list(kinds(settings_for(flags, jdk)).values()) == ["rejected"]


@pytest.mark.parametrize(
    ("flags", "jdk", "collector", "kind"),
    [
        ("-Xlog:gc", (6, 8), "g1", "unverified"),
        ("-Xlog:gc", 8, "g1", "rejected"),
        ("-Xss100k", 17, "g1", "unverified"),
        ("-XX:CMSInitiatingOccupancyFraction=70", (17, 27), "g1", "rejected"),
    ],
)
def test_beside_a_log(flags: str, jdk: int | tuple[int, int], collector: Collector, kind: str) -> None:
    assert kinds(settings_for(flags, jdk, collector)) == {flags: kind}


@pytest.mark.parametrize("flag", ["-XX:+UseGPGC", "-Xincgc", "--JvmMx=512", "-XX:AllocateHeapAt=/mnt"])
def test_no_set_is_offered_without_a_setting_that_it_cannot_carry(flag: str) -> None:
    assert plan_for(settings_for(f"-Xms1g {flag}", 8)).recommended is None


@pytest.mark.parametrize(
    "text",
    [
        "java -Xmx1g -jar a.jar --max-memory=4g",
        "-Xmx1g -Dcache.max-memory=4g",
        "MAX_HEAP=1g\njava -Xmx$MAX_HEAP A",
    ],
)
def test_other_memory_settings_do_not_withhold_the_set(text: str) -> None:
    assert plan_for(settings_for(text)).recommended == ["-Xmx1g"]


@pytest.mark.parametrize("word", ["-pSEKRET", "--SEKRET", "-SEKRET=1", "-XSEKRET", "-uSEKRET:x"])
def test_an_unknown_word_is_not_shown(word: str) -> None:
    settings = settings_for(f"-Xmx1g {word}")
    assert list(kinds(settings)) in (["-…"], ["-X…"])
    assert "SEKRET" not in repr((settings, plan_for(settings)))


@pytest.mark.parametrize("jdk", [26, 28])
@pytest.mark.parametrize("flag", ["-XX:MaxGCPauseMilis=50", "--enable-preveiw", "-Xlog:gc+hep"])
def test_a_near_miss_may_be_new_in_an_unmeasured_jdk(flag: str, jdk: int) -> None:
    (problem,) = settings_for(flag, jdk).problems
    assert (problem.kind, "did you mean" in problem.reason) == ("unverified", True)


@pytest.mark.parametrize(
    ("given", "logged", "collector"),
    [("-Xmn64m", "-Xmnx128m", "openj9"), ("-Xmnx128m", "-Xmn64m", "openj9"), ("-Xms8g", "-Xmx4g", "g1")],
)
def test_a_clash_with_the_log_is_no_refusal(given: str, logged: str, collector: Collector) -> None:
    settings = settings_for(given, 17, collector, logged=logged)
    assert kinds(settings) == {given: "contradicted"}
    assert plan_for(settings).recommended == [logged]


@pytest.mark.parametrize(("size", "kept"), [(4 * GIB, "-Xmx4g"), (4_096_000_000, "-Xmx4000000k")])
def test_a_listed_heap_size_that_may_be_the_users_stays(size: int, kept: str) -> None:
    header = f"CommandLine flags: -XX:InitialHeapSize={GIB // 4} -XX:MaxHeapSize={size} -XX:+UseG1GC"
    settings = settings_for(None, 8, "g1", logged=header, memory=16 * GIB)
    assert plan_for(settings).recommended == ["-Xms256m", kept, "-XX:+UseG1GC"]
    assert plan_for(settings, MaxHeapSize=8 * GIB).recommended == ["-Xms256m", "-XX:+UseG1GC", "-Xmx8g"]


def test_the_newest_jdks() -> None:
    fates = [kinds(settings_for("-XX:+ParallelRefProcEnabled", jdk)) for jdk in (25, 26, 27)]
    assert [list(fate.values()) for fate in fates] == [[], ["deprecated"], ["ineffective"]]
    fates = [
        kinds(settings_for("-XX:+UseSerialGC -XX:PretenureSizeThreshold=1m", jdk)) for jdk in (25, 26, 27)
    ]
    assert [list(fate.values()) for fate in fates] == [[], ["ineffective"], ["rejected"]]
    assert [settings_for("", jdk, memory=GIB).collector for jdk in (26, 27)] == ["serial", "g1"]
    assert [settings_for("", jdk, "g1").value("MaxHeapFreeRatio") for jdk in (26, 27)] == [70, 100]
    assert plan_for(settings_for("-Xmx1g", (9, 27), "serial")).recommended == ["-Xmx1g"]


def test_a_renamed_flag() -> None:
    old = "-XX:InitiatingHeapOccupancyPercent"
    assert settings_for("-XX:G1IHOP=30", 27, "g1").value("InitiatingHeapOccupancyPercent") == 30
    assert kinds(settings_for(f"{old}=30", 27)) == {f"{old}=30": "deprecated"}
    for jdk, advised in ((27, "-XX:G1IHOP=20"), ((9, 27), f"{old}=20")):
        settings = settings_for(f"-XX:+UseG1GC {old}=30", jdk, "g1")
        assert plan_for(settings, InitiatingHeapOccupancyPercent=20).recommended == ["-XX:+UseG1GC", advised]


@pytest.mark.parametrize(
    ("flags", "kind", "recommended"),
    [
        ("-Xmx24g -XX:G1HeapRegionSize=16", "ineffective", "-Xmx24g -XX:G1HeapRegionSize=16m"),
        ("-XX:MaxDirectMemorySize=512", "ineffective", "-XX:MaxDirectMemorySize=512m"),
        ("-XX:MetaspaceSize=256", "ineffective", "-XX:MetaspaceSize=256m"),
        ("-Xms1g -Xmx2048", "rejected", "-Xms1g -Xmx2048m"),
        ("-Xss512", "rejected", "-Xss512k"),
        ("-Xmx4 -XX:ThreadStackSize=512", "rejected", "-XX:ThreadStackSize=512"),
    ],
)
def test_a_size_without_its_unit(flags: str, kind: str, recommended: str) -> None:
    settings = settings_for(flags)
    (problem,) = settings.problems
    assert (problem.kind, "counts bytes" in problem.reason) == (kind, True)
    assert plan_for(settings).recommended == recommended.split()
