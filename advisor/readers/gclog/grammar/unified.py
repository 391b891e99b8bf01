"""Unified logging, JDK 9 and later. A form matches a whole message, after decorators and `GC(n)`."""

from advisor.model.events import Kind, Mark
from advisor.model.jdk import NEWEST_JDK
from advisor.readers.gclog.grammar import shared
from advisor.readers.gclog.grammar.forms import ARROW, CHANGE, NUMBER, Grammar, event, form
from advisor.readers.gclog.grammar.shared import QUALIFIERS, SPREAD, keep_known_phase, read_title

_TITLE = rf"Pause (?P<title>[A-Z][A-Za-z ]{{0,30}}?)(?P<qualifiers>{QUALIFIERS})"
_CLOCKS = r"(?: \([\d.,s ]{1,60}\))?"  # JDK 9 to 11 may repeat the uptimes
_CAUSE = r"\((?P<cause>[A-Za-z](?:[\w .-]|\(\)){0,60})\)"
_REGIONS = rf"regions: {{before:int}}{ARROW}{{after:int}}"
_GENERATION = rf"{{before:size}}(?:\(\w+\))?{ARROW}{{after:size}}\({{capacity:size}}\)"
_SPACES = (
    rf"(?: Eden: {{eden_before:size}}\(\w+\){ARROW}\w+\({{eden_capacity:size}}\)"
    rf" From: \w+\(\w+\){ARROW}{{survivor_after:size}}\({{survivor_capacity:size}}\))?"
)
_ZGC_CHANGE = rf"{{before:size}}\({{before_percent:int}}%\){ARROW}{{after:size}}\(\d+%\)"
_ZGC_CELL = r" +(?:-|-?\d+M \(-?\d+%\))"
_PHASE = r"(?:Phase \d: )?(?P<name>[A-Za-z][A-Za-z0-9 /&()-]{0,60}?)"


def _since(jdk: int) -> tuple[int, int]:
    return jdk, NEWEST_JDK


PAUSES = (
    form(rf"{_TITLE}(?: {CHANGE})?{_CLOCKS} {{duration:duration}}", "pauses", refine=read_title),
    form(rf"Pause Full{QUALIFIERS}{_CLOCKS}", "pause_starts", kind=Kind.FULL),
    form(rf"Pause [A-Z][A-Za-z ]{{0,30}}?{QUALIFIERS}{_CLOCKS}", "pause_starts"),
    form(r"To-space exhausted", "marks", marks=Mark.EVACUATION_FAILED, collector="g1", jdk=(9, 17)),
    form(r"Promotion failed", "marks", marks=Mark.PROMOTION_FAILED),
    form(r"Concurrent mode failure", "marks", marks=Mark.MODE_FAILURE, collector="cms"),
    form(r"Concurrent mode interrupted", "marks", marks=Mark.MODE_INTERRUPTED, collector="cms"),
    form(r"(?:Heap Dump|Class Histogram) \((?:before|after) full gc\).*", "marks", marks=Mark.DUMPS_HEAP),
    form(r"User={user:num}s Sys={sys:num}s Real={real:num}s", "cpu"),
    form(
        r"Using {workers:int} (?:workers of \d+|of \d+ workers) for (?:evac|full|stw|parallel).*", "workers"
    ),
    form(r"Using \d+ (?:of \d+ )?[Ww]orkers.*"),
)
SIZES = (
    form(rf"Eden {_REGIONS}\({{capacity:int}}\).*", "eden_regions", collector="g1"),
    form(rf"Survivor {_REGIONS}\({{capacity:int}}\).*", "survivor_regions"),
    form(rf"Old {_REGIONS}", "old_regions"),
    form(rf"Humongous {_REGIONS}", "humongous_regions"),
    form(rf"Archive regions: \d+{ARROW}\d+", jdk=(12, 20)),
    form(rf"PSYoungGen: {_GENERATION}{_SPACES}", "young", collector="parallel"),
    form(rf"ParNew: {_GENERATION}{_SPACES}", "young", collector="cms"),
    form(rf"DefNew: {_GENERATION}{_SPACES}", "young", collector="serial"),
    form(rf"(?:ParOldGen|PSOldGen|CMS|Tenured): {_GENERATION}", "old"),
    form(rf"Old: {CHANGE}", "swept", collector="cms"),
    form(rf"Metaspace: {{before:size}}\(\w+\){ARROW}{{after:size}}\({{capacity:size}}\).*", "meta"),
    form(rf"Metaspace: {{before:size}}{ARROW}{{after:size}}\(\w+\)", "meta"),  # the last figure is reserved
    form(r"Metaspace: {after:size} used, (?:\w+ capacity, )?{capacity:size} committed.*", "meta"),
    event(r"Metaspace \(\w+\) allocation failed.*", "metaspace full"),
    form(r"Class space: .* reserved, .* \([ >]*{percent:int}%\) committed.*", "class_space"),
)
ZGC = (
    form(rf"(?P<name>Garbage) Collection {_CAUSE} {_ZGC_CHANGE}", "cycles", collector="zgc", jdk=(11, 23)),
    form(
        rf"(?P<name>Minor|Major) Collection {_CAUSE} {_ZGC_CHANGE} {{duration:duration}}",
        "cycles",
        collector="zgc",
        jdk=_since(21),
    ),
    form(rf"(?P<name>Garbage|Minor|Major) Collection {_CAUSE}", "cycle_starts", collector="zgc"),
    form(r"(?:Garbage|Minor|Major) Collection \(.*\) Aborted|(?:Young|Old) Generation.*"),
    form(r"(?P<name>Allocation|Relocation) Stall \(.*\) {duration:duration}", "stalls", collector="zgc"),
    form(r"(?:Allocation|Relocation) Stall \(.*\)|GC Locker Stall \(.*|Allocation Stalls:[ \d]*"),
    event(r"Out Of Memory \(.*\)", "out of memory"),
    form(r"Live: +- +{size:size} .*", "zgc_live"),
    form(rf"Reclaimed:(?:{_ZGC_CELL}){{3}} +{{size:size}} .*", "zgc_reclaimed"),
    form(r"Max Capacity: {size:size}(?:\(\d+%\))?", "settings", name="heap_max"),
    form(r"Soft Max Capacity: {size:size}(?:\(\d+%\))?", "settings", name="soft_max"),
    form(
        r"(?:(?:Min |Initial )?Capacity|Reserve|Free|Used|Live|Allocated|Garbage|Reclaimed|Promoted|Compacted)"
        r": +[\d-].*|Mark Start +Mark End.*|(?:Heap|Young Generation|Old Generation) Statistics:"
    ),
    form(
        rf"[A-Za-z ]{{3,20}}: [A-Za-z() /-]{{3,80}}? +{NUMBER} / {NUMBER} .*|=====.*|=== Garbage Collection St.*"
    ),
)
CONCURRENT = (
    event(r"Concurrent Mark Abort", "mark abort", collector="g1"),
    event(r"Concurrent Mark (?:reset for overflow|Restart for Mark Stack Overflow.*)", "overflow"),
    form(
        r"Concurrent Cycle {duration:duration}", "concurrent", name="Mark Cycle", collector="g1", jdk=(9, 15)
    ),
    form(r"Concurrent (?P<name>Mark Cycle|Undo Cycle) {duration:duration}", "concurrent", jdk=_since(16)),
    form(
        rf"Concurrent (?P<name>[A-Za-z][A-Za-z -]{{0,60}}?){QUALIFIERS}{_CLOCKS}"
        rf"(?: {CHANGE})? {{duration:duration}}",
        "concurrent",
    ),
    form(r"Concurrent (?:Mark |Undo )?Cycle", "cycle_starts", name="Marking", collector="g1"),
    form(rf"Concurrent [A-Za-z][A-Za-z -]{{0,60}}{QUALIFIERS}{_CLOCKS}"),
)
PHASES = (
    form(r"(?P<name>Merge Heap Roots): {duration:duration}", "phases", jdk=_since(14)),
    form(rf"{_PHASE}(?: \(ms\))?: +{SPREAD}.*", "phases", refine=keep_known_phase),
    form(rf"{_PHASE}:? +{{duration:duration}}", "phases", refine=keep_known_phase),
    form(r"Phase \d: .*"),
    form(r"(?P<name>Soft|Weak|Final|Phantom)Reference:", "reference_titles"),
    form(r"Discovered: {count:int}", "reference_counts"),
    form(r"(?P<name>Soft|Weak|Final|Phantom)Reference Discovered: {count:int},.*", "references"),
)
DECISIONS = (
    form(r".{0,40}[Hh]umongous .{0,60}object size {size:int}\b.*", "humongous_sizes"),
    form(
        r"(?:Do not r|R)equest concurrent cycle initiation .{0,60} allocation request: {size:size} threshold.*"
        r"concurrent humongous allocation.*",
        "humongous_sizes",
    ),
    form(
        r"Finish choosing CSet\. old: \d+ regions, predicted old region time: {old:millis}ms.*", "predictions"
    ),
    form(
        r"Start choosing CSet\. [Pp]ending cards: {cards:int} [Pp]redicted base time: {base:millis}ms"
        r"(?:.{0,40} target pause time: {goal:millis}ms)?.*",
        "predictions",
    ),
    form(
        r"Add(?:ed)? young regions to CSet\..{0,80}predicted [a-z ]+ time: {young:millis}ms.*", "predictions"
    ),
    event(r"Added expensive regions to CSet.*|Added \d+ .*expensive.*", "expensive regions"),
    event(r"Finish adding .{0,40}\(.*(?:reached max|Maximum number).*", "mixed at limit"),
    event(r"[Dd]o not start mixed GCs.*", "no mixed"),
    event(r".*Retried waiting for GCLocker too often.*", "gclocker retries"),
    event(r"Allocation failed\. Thread .* is stalled by JNI critical section.*", "jni stall"),
    event(r"GC [Oo]verhead [Ll]imit (?:exceeded|reached).*", "out of memory"),
    form(r".{0,40}survived: +{size:int} +promoted: +{promoted:int} +overflow: true", "survivor_overflows"),
    form(r"Attempting (?:max\w+ )?full compaction.*|MMU target violated.*|Clearing All SoftReferences"),
    form(r"Heap: .* reserved, .* committed, {after:size} \([\d.,]+%\) used", "usage", collector="epsilon"),
)
SAFEPOINTS = (
    form(
        r'Safepoint "(?P<name>\w{1,60})", Time since last: \d+ ns, Reaching safepoint: {reach:duration},'
        r".* Total: {duration:duration}.*",
        "safepoints",
        jdk=_since(13),
    ),
    form(r"Entering safepoint region: (?P<name>\w{1,60})", "operations", jdk=(9, 12)),
    shared.STOPPED,
    form(r"Leaving safepoint region|Application time: .*"),
)
HEADER = (
    form(r"Using G1", "starts", collector="g1"),
    form(r"Using Serial", "starts", collector="serial"),
    form(r"Using Parallel", "starts", collector="parallel"),
    form(r"Using Concurrent Mark Sweep", "starts", collector="cms", jdk=(9, 13)),
    form(r"Using The Z Garbage Collector", "starts", collector="zgc", jdk=_since(11)),
    form(r"Using Shenandoah", "starts", collector="shenandoah"),
    form(r"Using Epsilon(?: GC)?", "starts", collector="epsilon", jdk=_since(11)),
    form(r"Version: (?P<text>\d[\w.+~-]{0,80}) \(\w+\)", "header", name="version"),
    form(r"CPUs: \d+ total, (?P<text>\d+) available", "header", name="cpus"),
    form(r"Memory: (?P<text>\d+[KMGT])", "header", name="memory"),
    form(r"Heap Region Size: (?P<text>\d+[KMG])", "header", name="region_size"),
    form(r"Heap region size: (?P<text>\d+M)", "header", name="region_size", jdk=(9, 14)),
    form(r"Heap Max Capacity: (?P<text>\d+[KMGT])", "header", name="heap_max"),
    form(r"Heap address: \w+, size: (?P<text>\d+ MB).*", "header", name="heap_reserved"),
    form(r"(?:Heap )?Initial Capacity: (?P<text>\d+[KMGT])", "header", name="heap_initial"),
    form(r"Initialize Shenandoah heap: .* (?P<text>\d+[KMG]) max", "header", name="heap_max"),
    form(r"Parallel Workers: (?P<text>\d+)", "header", name="parallel_workers"),
    form(r"(?:Concurrent Workers|GC Workers Max): (?P<text>\d+).*", "header", name="concurrent_workers"),
    form(
        r"(?:GC )?Workers: (?:\d+ parallel, )?(?P<text>\d+)(?: concurrent| \(\w+\))",
        "header",
        name="concurrent_workers",
    ),
    form(r"Compressed Oops: (?P<text>Enabled|Disabled).*", "header", name="compressed_oops"),
    form(r"Pre-touch: (?P<text>Enabled|Disabled)", "header", name="pre_touch"),
    form(r"Mode: (?P<text>Generational|Passive|Snapshot).*", "header", name="mode"),
    event(r"\d+ messages dropped.*", "dropped"),
)

GRAMMAR = Grammar(
    *PAUSES,
    *HEADER,
    *SIZES,
    *CONCURRENT,
    *ZGC,
    *SAFEPOINTS,
    *shared.TENURING_AND_TLAB,
    *shared.HEAP_ROWS,
    *shared.FREE_LISTS,
    *shared.LIVENESS,
    *shared.MARKING_SUMMARY,
    *shared.PACING,
    *shared.SHENANDOAH_NOTES,
    *PHASES,
    *DECISIONS,
    ending="$",
)

# HotSpot has hundreds of debugging messages, and they change with each release. Any message of these tag
# sets can be an event, so one that matches no form is unread; those of other tag sets are commentary.
EVENT_TAGS = frozenset({"gc", "gc,start", "gc,heap", "gc,cpu", "gc,phases", "safepoint"})
COMMENTARY = Grammar(
    form(r"(?:Heuristics ergonomically|Consider |Min heap equals|Periodic GC|Using |Initializing).*"),
    form(r"(?:Marking Phase|Summary Phase|Adjust Roots|Compaction Phase|Post Compact|Pre Compact).*"),
    form(r"(?:Soft Max Heap Size|Heap Uncommit|Uncommit|Serial collector|Forced to lower|Resizeable heap).*"),
    form(r"(?:Non-resizeable heap|Elastic TLABs|Not using TLAB|Heap expansion|Metaspace: .* reserved).*"),
    form(r"(?:GC request for|Total allocated|Average allocation rate|Inconsistency between).*"),
    form(r"(?:1: )?Minimum (?:young|old|heap).*"),
    form(r"(?:Cancel marking|Terminating old gc|Coalescing and filling).*"),
    form(r"(?:Good|Bad) progress.*|.{0,60}(?:NewSize|MaxNewSize) .*"),
)
