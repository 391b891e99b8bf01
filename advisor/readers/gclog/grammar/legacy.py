"""The format of JDK 6 to 8. A record nests, spans lines and is cut by other threads, so a line is a
sequence of tokens, and `pauses.legacy` puts the records together.
"""

from advisor.model.events import Kind, Mark
from advisor.model.jdk import Collector
from advisor.model.patterns import deferred
from advisor.readers.gclog.grammar import shared
from advisor.readers.gclog.grammar.forms import ARROW, CHANGE, NUMBER, Grammar, event, form
from advisor.readers.gclog.grammar.shared import QUALIFIERS, SPREAD, keep_known_phase, read_title
from advisor.readers.gclog.tokens import Tokens

_END = r"{duration:duration}(?:\]|$)"
# A bracket that closes with no duration in it is an application's label: `[GC-Monitor]`, `[CMS]`.
NO_LABEL = r"(?!(?:[\w #:./-]|,(?! )){0,60}\])"
_TIMES = r" ?\[Times: user={user:num} sys={sys:num}, real={real:num} secs\]"
_ANY_TIMES = r"(?: ?\[Times: [^\]]{0,80}\])?"
_PART = (
    r"Rescan \((?:non-)?parallel\)|grey object rescan|root rescan|weak refs processing|class unloading"
    r"|scrub (?:symbol|string)[a-z &]{0,20}|GC ref-proc|Finalize Marking|Unloading(?! class)"
    r"|System Dictionary Unloading|Parallel Unloading|Deallocate Metadata|dirty card rescan"
    r"|(?:par-adjust-pointers|Preclean \w+|pre compact|par mark|marking phase|summary phase|adjust roots"
    r"|compaction phase|post compact|par compact|deferred updates|reference processing|Scavenge)"
)
_G1_SIZE = r"{before:size}(?:\(\d[^)]{0,20}\))?" + ARROW + "{after:size}"
_SHENANDOAH_PAUSE = rf"\[Pause (?P<title>[A-Z][A-Za-z ]{{0,30}}?)(?P<qualifiers>{QUALIFIERS})"

CONCURRENT = (
    form(
        rf"\[CMS-concurrent-(?P<name>[a-z-]{{4,20}}): {NUMBER}/{_END}{_ANY_TIMES}",
        "concurrent",
        collector="cms",
    ),
    form(r"\[CMS-concurrent-[a-z-]{4,20}-start\]", collector="cms"),
    event(r"CMS: abort preclean due to time", "preclean timeout"),
    event(r"\[GC concurrent-mark-abort\]", "mark abort", collector="g1"),
    event(r"\[GC concurrent-mark-re(?:set|start)-for-overflow\]", "overflow"),
    form(
        r"\[GC concurrent-(?P<name>[a-z-]{4,20})-end, {duration:seconds}(?: secs?)?\]",
        "concurrent",
        collector="g1",
    ),
    form(r"\[GC concurrent-[a-z-]{4,30}-start\]|\[GC concurrent-string-deduplication[^\]]{0,200}\]"),
    form(
        rf"\[Concurrent (?P<name>[a-z][a-z ]{{0,40}}?){QUALIFIERS}(?: {CHANGE})?, {_END}",
        "concurrent",
        collector="shenandoah",
    ),
    form(rf"\[(?:Concurrent|Pause) [A-Za-z ]{{0,40}}?{QUALIFIERS}, start\]", collector="shenandoah"),
)
PARTS = (
    form(rf"\[(?P<name>{_PART}) ?, {_END}", "phases", refine=keep_known_phase),
    form(rf"\[(?P<name>{_PART})", "part_opens"),
    form(r"\[(?:Heap Dump|Class Histogram)(?: \(\w+ full gc\))?:?", "part_opens", marks=Mark.DUMPS_HEAP),
    form(
        rf"\[(?P<name>Soft|Weak|Final|Phantom|JNI Weak) ?Reference, (?:{{count:int}} refs, )?(?:\d+ refs, )?{_END}",
        "references",
    ),
)
RECORDS = (
    form(rf"{_SHENANDOAH_PAUSE}(?: {CHANGE})?, {_END}", "whole_pauses", refine=read_title),
    form(
        rf"\[(?P<title>Full GC|GC(?: pause| remark| cleanup)?)(?![a-z\]]|Locker|Task| Worker| [a-z])"
        rf"{NO_LABEL}(?P<qualifiers>{QUALIFIERS})",
        "opens",
        refine=read_title,
    ),
    form(r"\[ParNew(?= \d+K)", "opens", kind=Kind.YOUNG),
    # Applications print durations too. The JVM's has seven decimals, or else stands right after its sizes.
    form(rf",(?:(?= \d+[.,]\d{{6,8}} sec)|(?<=[KM]\),)|(?<=\)\],)) {_END}", "closes"),
    form(_TIMES, "cpu"),
    form(r"\(to-space (?:exhausted|overflow)\)", "marks", marks=Mark.EVACUATION_FAILED),
    form(r"\(initial-mark\)", "marks", marks=Mark.STARTS_MARKING),
    form(r"\((?:mixed|partial)\)", "marks", kind=Kind.MIXED),
    form(r"\(promotion failed\)", "marks", marks=Mark.PROMOTION_FAILED),
    form(r"\(concurrent mode failure\)", "marks", marks=Mark.MODE_FAILURE, collector="cms"),
    form(r"\(concurrent mode interrupted\)", "marks", marks=Mark.MODE_INTERRUPTED, collector="cms"),
    form(r"--(?= ?\d+[KMG]-| ?\[PS| ?\d+[.,]\d{3}: |\d{4}-|$)(?<!---)", "failures"),
    form(r"\(\d+: promotion failure size = {size:words}\)", "failed_promotions"),
    form(r"\[YG occupancy: {used:size} \({capacity:size}\)\]", "remark_young", collector="cms"),
    form(
        r"\[1 CMS-initial-mark: {used:size}\({capacity:size}\)\]",
        "cms_old",
        kind=Kind.INITIAL_MARK,
        collector="cms",
    ),
    form(r"\[1 CMS-remark: {used:size}\({capacity:size}\)\]", "cms_old", kind=Kind.REMARK, collector="cms"),
    form(r"icms_dc=\d+ ", "duty_cycles", collector="cms"),
    event(
        r"GC time would exceed GCTimeLimit.{0,20}|GC time is exceeding GCTimeLimit.{0,20}", "out of memory"
    ),
)
SIZES = (
    form(rf"\[PSYoungGen: {CHANGE}\]", "young", collector="parallel"),
    form(rf"\[(?P<name>ParOldGen|PSOldGen): {CHANGE}\]", "old", collector="parallel"),
    form(rf"\[Metaspace: {{before:size}}{ARROW}{{after:size}}\(\w+\)\]", "meta", jdk=(8, 8)),
    form(rf"\[(?:PSPermGen|CMS Perm|Perm) ?: {CHANGE}\]", "meta", jdk=(6, 7)),
    form(r"\[(?:AS)?ParNew", "generations", name="young", is_parallel=True),
    form(r"\[DefNew", "generations", name="young", collector="serial"),
    form(r"\[Tenured", "generations", name="old", collector="serial"),
    form(rf"\[(?:AS)?CMS(?![-]){NO_LABEL}", "generations", name="old", collector="cms"),
    form(rf": {CHANGE}, {NUMBER} secs\]", "generation_sizes"),
    form(rf"\[Eden: {_G1_SIZE}\({{capacity:size}}\)", "eden", collector="g1"),
    form(rf"Survivors: {_G1_SIZE}", "survivor"),
    form(rf"Heap: {_G1_SIZE}\({{capacity:size}}\)\]", "heap"),
    form(rf"(?<![\d.,]){CHANGE}", "heap"),
    form(r"(?<![\d>.,]){before:size}\({capacity:size}\)(?=, |$)", "occupancy", collector="cms"),
)
DECISIONS = (
    form(
        r"\[G1Ergonomics [^\]]{0,200}allocation request: {size:int} bytes[^\]]{0,200}humongous allocation\]",
        "humongous_sizes",
    ),
    form(
        r"\[G1Ergonomics [^\]]{0,99}humongous allocation request failed, allocation request: {size:int} bytes\]",
        "humongous_sizes",
    ),
    form(r"\[G1Ergonomics [^\]]{0,60}_pending_cards: {cards:int}[^\]]{0,200}\]", "predictions"),
    form(
        r"\[G1Ergonomics [^\]]{0,200}predicted pause time: {base:millis} ms"
        r"(?:, target pause time: {goal:millis} ms)?[^\]]{0,99}\]",
        "predictions",
    ),
    event(r"\[G1Ergonomics [^\]]{0,30}added expensive regions[^\]]{0,300}\]", "expensive regions"),
    event(r"\[G1Ergonomics [^\]]{0,99}num reached max[^\]]{0,300}\]", "mixed at limit"),
    event(r"\[G1Ergonomics [^\]]{0,30}do not start mixed GCs[^\]]{0,300}\]", "no mixed"),
    form(r"\[G1Ergonomics [^\]]{0,400}\]", collector="g1"),
    form(
        r"AdaptiveSizePolicy::\w+: +survived: {size:int} +promoted: {promoted:int} +overflow: true",
        "survivor_overflows",
    ),
    form(r"(?:PS)?AdaptiveSize(?:Policy|Start|Stop):.*", collector="parallel"),
    event(r"Allocation failed\. Thread .* is stalled by JNI critical section.*", "jni stall"),
    form(r"Application time: [\d.,]+ seconds|\[Unloading class [^\]]{0,300}\]|GC locker: .*"),
    form(r"CMS: Large [Bb]lock.*|bailing out to foreground collection|CMSCollector: abort_preclean"),
    form(r"\{Heap (?P<name>before) GC invocations=\d+[^:]{0,20}:", "snapshots"),
    form(r"(?:Before|After) GC:"),
)
RATE_LIMITS = form(  # of journald and rsyslog
    r"Suppressed \d+ messages from|messages lost due to rate-limiting", "losses", name="suppressed"
)
INLINE = Grammar(
    *(*CONCURRENT, *PARTS, *RECORDS, *SIZES),
    *(*shared.TENURING_AND_TLAB, shared.STOPPED, *DECISIONS, RATE_LIMITS),
)

# A line without any of these holds no inline form, so application output is passed over cheaply.
TELLTALE = deferred(
    r"GC|CMS|secs?\]|secs$|[KMGB]-(?:>|\\u003e|&gt;)|\[(?:ParNew|DefNew|Tenured|Pause|Concurrent|G1Ergo)"
    r"|Total time for|Application time|TLAB|Desired surv|- age |\(promotion fail|\(concurrent mode"
    r"|\(to-space|AdaptiveSize|JNI critical|promotion failure size|bailing out|\[weak refs|\[Rescan"
    r"| messages (?:from|lost)"
)

_G1_PHASE = r"\[(?P<name>[A-Za-z][A-Za-z ]{0,40}?)"
HEADER = (
    form(
        r"(?:Java HotSpot\(TM\)|OpenJDK) [\w -]{0,30}VM \([^)]{0,60}\) for [\w-]{1,40} JRE "
        r"(?:\(Zulu[^)]{0,60}\) )?\((?P<text>1\.\d[\w.+~-]{0,80}).*",
        "header",
        name="banner",
    ),
    form(r"Memory: \d+k page, physical (?P<text>\d+k).*", "header", name="memory"),
    form(r"CommandLine flags: (?P<text>.*)", "header", name="flags"),
    form(r"(?P<text>-XX:\S+ .*-XX:(?:Max|Initial)HeapSize=.*|-XX:InitialHeapSize=.*)", "printed_flags"),
    form(r"(?P<text>(?:bool|u?intx?|size_t|double|uint64_t) +\w+ +:?= \S+ +\{[\w ]+\}.*)", "printed_flags"),
    form(r"[\d: -]{0,20}GC log file (?:created|has reached).*", "rotations"),
)
G1_ROWS = (
    form(
        r"\[(?P<name>Parallel Time): +{duration:duration}(?:, GC Workers: {workers:int})?\]",
        "phases",
        refine=keep_known_phase,
    ),
    form(
        r"\[String Dedup Fixup: +{duration:duration}, GC Workers: \d+\]",
        "phases",
        name="String Deduplication",
    ),
    form(rf"{_G1_PHASE} \(ms\): +{SPREAD}.*", "phases", refine=keep_known_phase),
    form(rf"{_G1_PHASE} \(ms\): +{{duration:millis}}[\d., ]*\]?$", "phases", refine=keep_known_phase),
    form(rf"{_G1_PHASE}: +{{duration:duration}}\]", "phases", refine=keep_known_phase),
    form(rf"{SPREAD}.*", "spreads"),
    form(r"Avg: +{duration:millis}, Min: +{low:millis}, Max: +{high:millis}.*", "spreads"),
    form(
        r"\[[A-Z][A-Za-z ]{2,40}?(?:\(ms\))? ?:(?: +(?:Min:.*|[\d., ]*\]?)$|(?=\[GC conc))|Sum: .*\]|[\d., ]+\]"
    ),
    form(r"\[ *(?=\d+[KMG]-)"),
    form(r"Dead humongous .*|Live humongous .*"),
)
REMEMBERED_SETS = form(
    r"(?:(?:Before|After) GC RS summary|Recent concurrent refinement|Current rem set|Concurrent RS processed"
    r"|Processed \d+ cards|Of \d+ completed buffers|\d+ \( *[\d.,]+%\) by (?:conc|mutator)|Conc\w* RS threads"
    r"|Concurrent sampling threads|Total (?:heap|per) region rem set|Static structures|Did \d+ coarsenings"
    r"|\d+ (?:occupied cards|code roots) represented|Max size region|Region with largest|Total heap region code"
    r"|\d+[KMGB]? \( *[\d.,]+%\) (?:entries |elements )?by \d+ \w+ regions).*"
)
SHENANDOAH_ROWS = form(
    r"(?:Using \d+ of \d+ workers|Pacer for |Free: \d.*Max|Free headroom|Adaptive CSet|Collectable Garbage"
    r"|Immediate Garbage|(?:Good|Bad) progress for|Evacuation Reserve|All times are wall|all workers\. Dividing"
    r"|[A-Z][\w :<>()]{2,50} +(?:\d+ us(?:$|, (?:workers|parallelism))|= +[\d.,]+ s \(a =)).*"
)
LINES = Grammar(
    *HEADER,
    *G1_ROWS,
    *shared.HEAP_ROWS,
    *shared.FREE_LISTS,
    *shared.LIVENESS,
    *shared.MARKING_SUMMARY,
    *shared.PACING,
    *shared.SHENANDOAH_NOTES,
    REMEMBERED_SETS,
    SHENANDOAH_ROWS,
    form(r"avg_survived_padded_avg: .*|UseAdaptiveSizePolicy actions.*|GC overhead \(%\)"),
    form(r"(?:Young|Tenured) generation: .*\((?:no change|attempted to \w+)\).*|Tenuring threshold: .*"),
)


def unnamed_collector(tokens: Tokens) -> Collector | None:
    """The collector of a log in which no line names one."""
    if tokens.generations.is_parallel.any():
        return "cms"  # ParNew, and no sign of the one other old generation that it ever ran with
    return "parallel" if tokens.failures else None  # G1 prints `--` too, but names itself in every record
