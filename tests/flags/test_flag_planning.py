import pytest

from advisor.flags import FlagRequest, FlagValue, make_plan
from tests.flags.flag_cases import GIB, MIB, plan_for, settings_for

UNLOCK = "-XX:+UnlockExperimentalVMOptions"


def test_nothing_changes_without_a_wish_or_a_problem() -> None:
    result = plan_for(settings_for("java -Da=b -Xmx1g -Xlog:gc -XX:+UseG1GC -XX:-TieredCompilation Main"))
    assert (result.changes, result.recommended) == ([], ["-Xmx1g", "-XX:+UseG1GC"])


@pytest.mark.parametrize(
    ("flags", "requests", "expected"),
    [
        ("-Xms1g -Xmx1g", {"MaxHeapSize": 2 * GIB - 5}, "-Xms2g -Xmx2g"),
        ("-Xms512m -Xmx1g", {"MaxHeapSize": 2 * GIB}, "-Xms512m -Xmx2g"),
        ("-Xms3g -Xmx4g", {"MaxHeapSize": 2 * GIB}, "-Xms2g -Xmx2g"),
        ("-Xms64m -Xmx1g", {"InitialHeapSize": GIB, "MaxHeapSize": 2 * GIB}, "-Xms2g -Xmx2g"),
        ("-Xmx1g", {"MaxHeapSize": 20 * GIB}, "-Xmx6508m"),
        ("-Xmx1g", {"G1NewSizePercent": 20}, f"{UNLOCK} -Xmx1g -XX:G1NewSizePercent=20"),
        (
            "",
            {"G1NewSizePercent": 70, "G1MaxNewSizePercent": 80},
            f"{UNLOCK} -XX:G1MaxNewSizePercent=80 -XX:G1NewSizePercent=70",
        ),
        ("-XX:ParallelGCThreads=4", {"ConcGCThreads": 6}, "-XX:ParallelGCThreads=4 -XX:ConcGCThreads=4"),
        ("-XX:NewSize=8m -XX:MaxNewSize=9m -Xmx1g", {"NewSize": None}, "-Xmx1g"),
        ("-Xmx1g -XX:NewRatio=3", {"NewSize": 300 * MIB}, "-Xmx1g -Xmn300m -Xms600m"),
        ("-Xmx1g -XX:+UseG1GC -XX:G1ReservePercent=20 -Xmn64m", {"UseZGC": True}, "-Xmx1g -XX:+UseZGC"),
    ],
)
def test_granted(flags: str, requests: dict[str, FlagValue | None], expected: str) -> None:
    result = plan_for(settings_for(flags, 17, "g1"), 8 * GIB, **requests)
    assert (result.recommended, result.declined) == (expected.split(), [])


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("MaxGCPauseMillis", 200, "already in effect"),
        ("MaxHeapSize", 4 * GIB, "ask for at least"),
        ("G1HeapRegionSize", 64 * MIB, "at most 32m"),
        ("CMSInitiatingOccupancyFraction", 60, "JDK 17"),
        ("ZCollectionInterval", 5, "another collector"),
        ("NewSize", 3 * GIB, "smaller than the heap"),
        ("G1NewSizePercent", 70, "may not exceed"),
        ("ConcGCThreads", 3, "may not exceed"),
        ("SurvivorRatio", None, "not among"),
        ("G1ReservePercent", float("nan"), "type"),
    ],
)
def test_declined(name: str, value: FlagValue | None, reason: str) -> None:
    settings = settings_for("-Xmx3g", 17, "g1", ParallelGCThreads=2, ConcGCThreads=2)
    result = plan_for(settings, 4 * GIB, **{name: value})
    assert result.changes == []
    assert reason in str(result.declined[0][1])


def test_the_first_wish_wins_but_the_larger_heap_does() -> None:
    requests = [
        FlagRequest("G1ReservePercent", 20, "first"),
        FlagRequest("MaxHeapSize", 2 * GIB, "first"),
        FlagRequest("G1ReservePercent", 30, "second"),
        FlagRequest("MaxHeapSize", 3 * GIB, "second"),
        FlagRequest("UseZGC", True, "third"),
    ]
    result = make_plan(settings_for("-Xmx1g", 17, "g1"), requests)
    assert [(change.new, change.rule) for change in result.changes] == [
        ("-Xmx3g", "second"),
        ("-XX:G1ReservePercent=20", "first"),
    ]
    assert [request for request, _ in result.declined] == [requests[1], requests[2], requests[4]]


def test_a_percentage_user_is_answered_in_percent() -> None:
    flags = "-XX:InitialRAMPercentage=25.0 -XX:MaxRAMPercentage=25.0"
    settings = settings_for(flags, 8, "parallel", MaxHeapSize=GIB, InitialHeapSize=GIB)
    for size, share in ((2 * GIB, "50.0"), (9 * GIB, "78.0")):
        # The host's memory is not the container's, which the heap and the percentage give away.
        recommended = plan_for(settings, 64 * GIB, MaxHeapSize=size).recommended
        assert recommended == [f"-XX:InitialRAMPercentage={share}", f"-XX:MaxRAMPercentage={share}"]


@pytest.mark.parametrize(
    ("flags", "collector", "wished_gib", "expected"),
    [
        ("-Xmx16g", "g1", 32, "-Xmx31g"),
        ("-Xmx30g", "g1", 40, "-Xmx48g"),
        ("-Xmx16g", "g1", 64, "-Xmx64g"),
        ("-XX:+UseZGC -Xmx16g", "zgc", 32, "-Xmx32g"),
    ],
)
def test_the_heap_skips_sizes_that_only_lose_compressed_pointers(flags, collector, wished_gib, expected):
    result = plan_for(settings_for(flags, 21, collector), MaxHeapSize=wished_gib * GIB)
    assert [change.new for change in result.changes] == [expected]


def test_unknown_flags_give_changes_alone() -> None:
    result = plan_for(settings_for(None, 17, "g1", MaxHeapSize=GIB, InitialHeapSize=GIB), MaxHeapSize=2 * GIB)
    assert result.recommended is None
    assert [change.new for change in result.changes] == ["-Xmx2g", "-Xms2g"]


def test_a_jdk_8_line_moves_to_21() -> None:
    flags = (
        "-Xmx1g -XX:+UseConcMarkSweepGC -XX:+UseParNewGC -XX:MaxPermSize=64m -Xloggc:/logs/gc.log "
        "-XX:+PrintGCDetails -XX:+PrintTenuringDistribution "
        "-XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=3"
    )
    result = plan_for(settings_for(flags, 21))
    assert result.recommended == ["-Xmx1g", "-XX:+UseG1GC"]
    assert {change.rule for change in result.changes} == {"flag-rejected"}
    assert [change.new for change in result.changes if change.new] == [
        "-XX:+UseG1GC",
        "-Xlog:gc*,gc+age=trace:file=gc.log:time,uptime,level,tags:filecount=3",
    ]
    assert len([change for change in result.changes if change.old]) == 8


def test_a_typo_is_not_corrected_to_a_deprecated_flag() -> None:
    (change,) = plan_for(settings_for("-XX:MaxRAmFraction=4")).changes
    assert (change.old, change.new) == ("-XX:MaxRAmFraction=4", "-XX:MaxRAMPercentage=25.0")


def test_a_late_unlock_moves_to_the_front() -> None:
    assert plan_for(settings_for(f"-XX:G1NewSizePercent=9 {UNLOCK}")).recommended == [
        UNLOCK,
        "-XX:G1NewSizePercent=9",
    ]


def test_the_logs_collector_stays_selected() -> None:
    assert plan_for(settings_for("-Xmx1g", 8, "g1")).recommended == ["-Xmx1g", "-XX:+UseG1GC"]


def test_openj9_gets_only_its_own_options() -> None:
    settings = settings_for("-Xmx1g -Xgcpolicy:gencon -XX:+UseG1GC -Xshareclasses:name=x", (8, 25), "openj9")
    result = plan_for(settings, MaxHeapSize=2 * GIB, NewSize=GIB, concurrentslack=64 * MIB, SurvivorRatio=4)
    assert result.recommended == ["-Xmx2g", "-Xgcpolicy:gencon", "-Xmn1g", "-Xms2g", "-Xconcurrentslack64m"]
    assert [request.name for request, _ in result.declined] == ["SurvivorRatio"]
