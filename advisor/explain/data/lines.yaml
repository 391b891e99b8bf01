# What a line says, by the grammar's table. `table/variant` comes first, where the variant is the row's
# name, its mark or the collector. The pattern language is in model/sentences.py.

pause:
  says:
    - "{is_opening:if}{called} begins here. It stopped the application for {duration:duration}[[ and freed {freed:size}]]."
    - "{called} stopped the application for {duration:duration} and freed {freed:size}[[; {fullness:share} of the {capacity:size} heap is still in use]]."
    - "{called} stopped the application for {duration:duration}[[ and left {grown:size} more in use than before]][[{is_unchanged:if}{is_full:if} and freed nothing]][[; {fullness:share} of the {capacity:size} heap is in use]]."
  highlight: [$duration]
pauses:
  says: "A collection inside a longer pause took {duration:duration}[[ and freed {freed:size}]][[; the whole pause took {pause_time:duration}]]."
  about: The JVM logs it under a number of its own, but the application was stopped once. Do not add the two durations.
  highlight: [$duration]
opens: A collection begins here, inside another pause or in a record that the log does not finish.
why:
  says: ["Because {because}. The log calls this `{cause}`.[[ {more}]]", "The log gives its cause as `{cause}`."]
statistics: A row of the statistics that the collector prints about itself. It sums up work that was already logged, and is no new event.
phase:
  says:
    - "{is_skipped:if}{phase} ({does}) was not needed in this pause."
    - "{phase}[[ ({does})]] took {duration:duration}[[{high:if} per worker on average]][[, {pause_share:share} of the pause]].[[ The slowest worker took {high:duration}.]]"
    - "{phase} ({does}) is a phase of this collection."
  highlight: [$duration]
phase/GC Worker Start:
  says: "When the GC workers began, in milliseconds on the JVM's clock. These are not durations; a wide spread means that some workers waited for a CPU."
  highlight: [$low, $high]
phase/GC Worker End: When the GC workers finished, in milliseconds on the JVM's clock. These are not durations.
spreads: "The workers spent {duration:duration} on average on the phase above, and the slowest {high:duration}."
step:
  says:
    - "Concurrent {step}[[ in the {generation} generation]] took {duration:duration} while the application kept running[[: {does}]].[[ Heap use fell by {freed:size} to {after:size}.]]"
    - "Concurrent {step}[[ in the {generation} generation]] begins, and the application keeps running[[: {does}]]."
  highlight: [$duration]
cpu:
  says:
    - "{is_kernel_bound:if}The kernel used {sys:duration} of CPU time and the JVM {user:duration}, in {real:duration} on the clock. So much kernel time points to paging or huge pages, not to GC work."
    - "{is_waiting:if}The pause lasted {real:duration} but used only {busy:duration} of CPU time. For the rest the JVM was waiting: for a CPU, for swap or for a disk."
    - "The pause lasted {real:duration} and used {busy:duration} of CPU time ({sys:duration} in the kernel), or {parallelism} times what one CPU could give."
    - "The pause used {busy:duration} of CPU time in {real:duration} on the clock. These are counted in steps of 10 ms, too coarse to judge so short a pause."
  about: >-
    User and sys are the CPU time of the whole process, added up over its threads, in the JVM and in the
    kernel. Real is time on the clock, and the only one of the three that includes waiting.
  highlight: [user=, User=, $real]
cpu/outside a pause: "The whole process used {busy:duration} of CPU time in the {real:duration} that the work above took."
workers:
  says: "The pause used {workers:count} GC worker thread(s)."
  highlight: [$workers]

# Failures
marks/evacuation_failed:
  says: "Evacuation failed: G1 had no free region left to copy live objects into."
  about: >-
    The objects stay where they are and their regions become old, which is slow and frees little. It does
    not mean that the survivor space overflowed: that only promotes objects early.
  highlight: [To-space exhausted, to-space exhausted, to-space overflow]
  level: problem
marks/promotion_failed:
  says: "Promotion failed: the old generation had no room, or no gap large enough, for the survivors of this young collection."
  about: The young collection has to be undone, and the whole heap is collected while the application stays stopped.
  highlight: [Promotion failed, promotion failed, copy-failed]
  level: problem
marks/mode_failure:
  says: "Concurrent mode failure: the old generation ran out of room before CMS finished its cycle, so one thread compacts it while the application is stopped."
  highlight: [Concurrent mode failure, concurrent mode failure]
  level: problem
marks/mode_interrupted:
  says: "A Full GC that was asked for, by System.gc() or a tool, cut the CMS cycle short. The heap had not run out of room."
  highlight: [Concurrent mode interrupted, concurrent mode interrupted]
  level: watch
marks/dumps_heap: &dump
  says: The JVM wrote a heap dump or a class histogram while the application was stopped, which lengthens the stop.
  highlight: [Heap Dump, Class Histogram]
  level: watch
part_opens/dumps_heap: *dump
marks/shenandoah:
  says: The degenerated collection could not free enough, so Shenandoah goes on to a Full GC.
  highlight: [Full GC]
  level: problem
failed_promotions:
  says: "A GC worker found no place in the old generation for an object of {size:size}."
  about: The log counts the size in words of 8 bytes. If the old generation had much free, it is fragmented.
  highlight: [promotion failure size, $size]
  level: problem
stalls/Allocation:
  says: "One application thread waited {duration:duration} for memory, because the heap filled before ZGC had freed any."
  about: A stall is not a pause, since threads that need no new memory run on. To the request on that thread it feels the same.
  highlight: [$duration]
  level: problem
stalls/Relocation:
  says: "One application thread waited {duration:duration} for ZGC to move an object that it needed."
  highlight: [$duration]
  level: watch
pacing:
  says: "Shenandoah held one application thread back for {duration:duration} out of {interval:duration} ({interval_share:share}), so that the collection could keep up."
  about: Pacing appears in no pause time, but it slows each thread that allocates.
  highlight: [$duration, $interval]
  level: watch
events/mark abort:
  says: G1 abandoned its marking cycle, because a Full GC overtook it or the JVM is exiting.
  about: The abort is no fault of its own. Look at the cause of the Full GC before it.
  highlight: [Concurrent Mark Abort, concurrent-mark-abort]
  level: watch
events/overflow:
  says: The stack of objects waiting to be marked overflowed, so marking starts over and the cycle takes longer.
  highlight: [overflow, Overflow]
  level: watch
events/preclean timeout:
  says: CMS stopped waiting for a good moment to remark. That is harmless unless the remark is slow.
  highlight: [abort preclean due to time]
events/out of memory:
  says: The collector cannot free enough memory. An OutOfMemoryError in the application is near or has been thrown.
  highlight: [Out Of Memory, GCTimeLimit, verhead]
  level: problem
errors/out of memory:
  says: The JVM threw an OutOfMemoryError, because the heap had no room for an object even after collecting.
  highlight: [OutOfMemoryError]
  level: problem
events/metaspace full: &metaspace
  says: Metaspace, which holds class metadata outside the heap, had no room for a request.
  highlight: [allocation failed, OutOfMemoryError]
  level: problem
errors/metaspace full: *metaspace
errors/class space full:
  says: The compressed class space, a part of metaspace with a limit of its own, is full.
  highlight: [OutOfMemoryError]
  level: problem
class_space:
  says: "The compressed class space is {stated_share:share} committed."
  highlight: [$percent]
errors/direct memory full:
  says: Direct buffers, which lie outside the heap, reached their limit.
  highlight: [OutOfMemoryError, OutOfDirectMemoryError]
  level: problem
errors/threads exhausted:
  says: The operating system refused another thread, for lack of memory or at a limit on processes.
  highlight: [OutOfMemoryError]
  level: problem
errors/array too large:
  says: The application asked for an array or a string longer than any heap allows.
  highlight: [OutOfMemoryError]
  level: problem
errors/native memory full:
  says: An OutOfMemoryError was thrown whose message does not name the heap. Native code or a library ran out of memory.
  highlight: [OutOfMemoryError]
  level: problem
events/jni stall:
  says: A thread needs a collection but must wait, because native code holds an array in a JNI critical section.
  highlight: [stalled by JNI critical section]
  level: watch
events/gclocker retries:
  says: A thread gave up waiting for native code to leave its JNI critical sections. It can get an OutOfMemoryError though the heap could be freed.
  highlight: [Retried waiting for GCLocker too often]
  level: problem
events/dropped:
  says: The JVM's log buffer was full, so lines are missing here.
  highlight: [messages dropped]
  level: watch

# Sizes
eden_regions:
  says: "Eden, where new objects are made, went from {before:count} region(s)[[ ({bytes_before:size})]] to {after:count}. G1 allows it {capacity:count} until the next pause."
  highlight: [$before, $after]
survivor_regions:
  says: "Young objects that survived now fill {after:count} region(s)[[ ({bytes_after:size})]], of {capacity:count} allowed. What does not fit is promoted early."
  highlight: [$before, $after]
old_regions:
  says: "The old generation went from {before:count} region(s) to {after:count}[[ ({bytes_after:size})]]."
  about: It grows by promotion. It shrinks only through marking, mixed collections and Full GCs.
  highlight: [$before, $after]
humongous_regions:
  says: "Objects larger than half a region held {before:count} region(s)[[{holds_any:if} ({bytes_before:size}, {heap_share:share} of the heap)]] before this pause and {after:count} after it."
  about: Each takes whole regions that lie side by side. A young pause can free a dead array of primitives; the others wait for marking.
  highlight: [$before, $after]
young: &young
  says: "The young generation went from {before:size} to {after:size} of {capacity:size}."
  about: What left it was either garbage or promoted to the old generation.
  highlight: [$before, $after]
old: &old
  says: "The old generation went from {before:size} to {after:size}[[, and is {fullness:share} full]]."
  highlight: [$before, $after]
generation_sizes/young: *young
generation_sizes/old: *old
generation_sizes:
  says: "The generation named before these sizes went from {before:size} to {after:size} of {capacity:size}."
  highlight: [$before, $after]
swept:
  says: "Over this CMS cycle the old generation went from {before:size} to {after:size}[[, and is {fullness:share} full]]. Promotion went on meanwhile."
  highlight: [$before, $after]
eden: "Eden, where new objects are made, went from {before:size} to {after:size}. G1 allows it {capacity:size} until the next pause."
survivor: "Young objects that survived took {before:size} before this pause and {after:size} after it."
heap:
  says: "The whole heap went from {before:size} to {after:size} of {capacity:size}."
  highlight: [$before, $after]
meta:
  says: "Class metadata, kept apart from ordinary objects, [[took {before:size} before this collection and ]]now takes {after:size}[[ of {capacity:size} committed]]."
  about: Where JDK 8 and early JDK 11 print one size in parentheses for metaspace, it is reserved address space, not memory in use.
  highlight: [$before, $after]
remark_young:
  says: "The young generation held {used:size}[[ ({occupancy:share} full)]] when the remark began. The remark scans what the young generation holds."
  highlight: [YG occupancy, $used]
cms_old:
  says: "The old generation held {used:size} of {capacity:size}[[ ({occupancy:share})]]."
  highlight: [$used]
from_space:
  says: "The survivor space of {capacity:size} is {stated_share:share} full. Survivors that do not fit in it are promoted early."
  highlight: [$percent]
reservations: The size of a part of the heap and how much of it is used. Its first and last address span the most that it may grow to.
snapshots: A snapshot of the heap's spaces follows. `invocations` counts the collections so far.
usage:
  says: "{after:size} of the heap is in use. Epsilon never frees any."
  highlight: [$after]
free_space:
  says: "This free list of CMS holds {size:size} in all. The log counts words of 8 bytes."
  highlight: [$size]
largest_chunk:
  says: "The largest free gap in this list is {size:size}[[, {largest_share:share} of the {free:size} that is free]]. No larger object can be promoted into it."
  about: CMS does not move old objects, so its free space breaks into gaps. Only a Full GC joins them again.
  highlight: [$size]
free_list_titles: A report on the free gaps that CMS keeps lists of begins here.
liveness:
  says: "This old region holds {used:size}, of which {live:size}[[ ({live_share:share})]] is live."
  about: By default, mixed collections leave alone any region that is more than 85% live.
  highlight: [$used, $live]
liveness_titles: A table follows with a row for each region and how much of it is live.

# Survivors, TLABs and references
tenuring:
  says:
    - "{is_lowered:if}Objects are now promoted after surviving {threshold:count} young collection(s), not the {limit:count} allowed, because the collector aims to keep survivors within {desired:size}."
    - "Objects are promoted after surviving {threshold:count} young collection(s), the most allowed. The collector aims to keep survivors within {desired:size}."
  about: >-
    The threshold is worked out anew at each young collection, and MaxTenuringThreshold is only its ceiling.
    If it stays at 1 or 2, short-lived objects may be reaching the old generation.
  highlight: [new threshold, $threshold]
tenuring/parallel:
  says: "Objects are promoted after surviving {threshold:count} young collection(s), of {limit:count} at most. The collector aims for a survivor space of {desired:size}."
  about: The Parallel collector moves the threshold to balance the cost of young collections against that of Full GCs.
  highlight: [new threshold, $threshold]
ages:
  says: "{size:size} of objects have survived {age:count} young collection(s); with the younger ones that makes {total:size}."
  about: Compare it with the next age at the next collection. If hardly any has died, these objects are long-lived and are copied for nothing.
  highlight: [$size]
survivor_overflows:
  says: "The survivor space overflowed[[, and {promoted:size} was promoted]]. Objects that did not fit went to the old generation whatever their age."
  highlight: ["overflow: true", copy-failed]
  level: watch
tlabs:
  says: "{threads:count} thread(s) took {refills:count} allocation buffer(s) since the last collection and placed {slow:count} object(s) outside them. {wasted_share:share} of the buffers' space went unused."
  about: &tlab >-
    A TLAB is a thread's own piece of eden, in which it allocates without locking. About 50 refills per
    thread between collections is what the JVM aims for. `slow allocs` counts objects placed straight in
    eden, not bytes. `refill waste` is a limit; the real waste is `gc`, unused when the collection began,
    and `slow` and `fast`, thrown away at refills.
  highlight: ["waste:", $waste]
tlab_threads:
  says: "This thread's allocation buffer is sized at {size:size}, and it took {refills:count} buffer(s) since the last collection. The JVM aims for about 50."
  about: *tlab
  highlight: [$refills]
references:
  says: "{name} references: the collector [[found {count:count}]][[{count:if}{duration:if} and ]][[spent {duration:duration} on them]]."
  about: Soft references are caches, final ones are objects with finalizers, and weak and phantom ones serve maps and cleaners.
  highlight: [$count, $duration]
reference_titles: "The rows below are about {name} references."
reference_counts:
  says: "The collector found {count:count} reference(s) of the type named above."
  highlight: [$count]

# G1's decisions
humongous_sizes:
  says: "An object of {size:size} is humongous: it is larger than half a region[[ of {region:size}]], so it takes whole regions for itself."
  highlight: [$size]
predictions:
  says:
    - "G1 predicts {base:duration} for the pause's fixed work, given {cards:count} card(s) of changed references still to process."
    - "G1 predicts {base:duration} for this pause."
    - "G1 predicts {young:duration} for collecting the young regions."
    - "G1 predicts {old:duration} for collecting the old regions that it chose."
    - "{cards:count} card(s) of changed references must still be processed in this pause."
  highlight: [$base, $young, $old]
events/expensive regions:
  says: G1 took on old regions that it expects to overrun the pause goal, because each mixed collection must take a minimum number.
  highlight: [expensive]
  level: watch
events/mixed at limit:
  says: G1 stopped adding old regions at the most that one mixed collection may take.
  highlight: [reached max, Maximum number]
events/no mixed:
  says: Marking found too little garbage in old regions, so no mixed collections follow.
  highlight: [not start mixed GCs]
marking_summary:
  says: "Over the whole run, the marking cycles' {name} ({count:count}) took {duration:duration} in all."
  highlight: [$duration]

# Cycles
cycle_starts/Marking: A marking cycle begins. G1 finds out what is live in the old generation while the application runs.
cycle_starts:
  says: "A ZGC cycle begins[[ because {because}]]. The application keeps running."
  highlight: [Allocation Stall]
cycles:
  says: "A ZGC cycle[[ of {duration:duration}]] took the heap from {before:size} to {after:size} while the application kept allocating.[[ It ran because {because}.]]"
  highlight: [$before, $after]
zgc_live:
  says: "Marking found {size:size} of live objects[[ in the {generation} generation]]."
  highlight: [$size]
zgc_reclaimed:
  says: "This cycle freed {size:size}[[ in the {generation} generation]]."
  highlight: [$size]
triggers/Learning: Shenandoah starts a cycle early, to learn how long its cycles take.
triggers/Average GC time: Shenandoah starts a cycle because, at this rate of allocation, free memory would barely last for one.
triggers/Free: Shenandoah starts a cycle because free memory fell below its threshold.
triggers/Time since last GC: Shenandoah starts a routine cycle because none has run for a while.
triggers/Handle Allocation Failure:
  says: An allocation found no room, so Shenandoah stops the application to collect.
  highlight: [Allocation Failure]
  level: problem
triggers: Shenandoah starts a cycle, for the reason given here.

# Safepoints
safepoints:
  says: "All application threads were stopped for {duration:duration}[[ to {because}]].[[ Of the stop, {reach:duration} ({reach_share:share}) went on waiting for the last thread to stop.]]"
  about: >-
    The JVM stops every thread at a safepoint for each GC pause, and for other work too. This time includes
    any GC pause inside it, so do not add the two. A long wait to stop is no GC work: one thread was in a
    long loop or was not given a CPU.
  highlight: [$duration]
operations: "The JVM stops all application threads for its operation {name}."

# Headers
starts:
  says: The JVM starts, and names the collector that it runs.
  highlight: [G1, Serial, Parallel, Concurrent Mark Sweep, Z Garbage Collector, Shenandoah, Epsilon]
header/version: &version {says: "The JDK's version is {text}.", highlight: [$text]}
header/banner: *version
header/cpus: {says: "The number of CPUs that the JVM may use is {text}. It sizes its GC threads by that.", highlight: [$text]}
header/memory: {says: "The JVM sees {bytes:size} of memory.", highlight: [$text]}
header/region_size: {says: "The heap is divided into regions of {bytes:size}.[[{is_g1:if} An object larger than half of that is humongous.]]", highlight: [$text]}
header/heap_max: {says: "The heap may grow to {bytes:size}.", highlight: [$text]}
header/heap_reserved: {says: "The JVM reserved {bytes:size} of address space for the heap.", highlight: [$text]}
header/heap_initial: {says: "The heap starts at {bytes:size}.", highlight: [$text]}
header/parallel_workers: {says: "The number of threads that may work in a pause is {text}.", highlight: [$text]}
header/concurrent_workers: {says: "The number of GC threads that may work beside the application is {text}.", highlight: [$text]}
header/compressed_oops: {says: "Whether references take 4 bytes in place of 8. They can with a heap under 32 GiB, except with ZGC.", highlight: [$text]}
header/pre_touch: {says: "Whether the JVM touches all of its heap at start-up, so that pauses do not wait for new pages.", highlight: [$text]}
header/mode: {says: "Shenandoah runs in this mode.", highlight: [$text]}
header/policy: {says: "OpenJ9 runs this GC policy.", highlight: [$text]}
header/root: The start of OpenJ9's verbose GC log.
header/flags: &flags The options that the JVM runs with, which can include some that it chose itself.
printed_flags: *flags
settings/region_size: {says: "The heap is divided into regions of {size:size}.", highlight: [$size]}
settings/heap_max: {says: "The heap may grow to {size:size}.", highlight: [$size]}
settings/soft_max: {says: "ZGC tries to keep the heap within {size:size}.", highlight: [$size]}
rotations: The log was rotated here. The JVM ran on.

# OpenJ9
tenuring/openj9:
  says: "Objects move to the tenure space after surviving {threshold:count} nursery collection(s)."
  highlight: [$threshold]
closes/openj9:
  says: "OpenJ9 lets the application run again after {duration:duration}. No collection ran in this stop."
  highlight: [$duration]
collections: A collection of the type named here begins. The sizes below are from before it.
collection_ends:
  says: "The collection ends[[ after {real:duration}, having used {user:duration} of CPU time in the JVM and {sys:duration} in the kernel]]. The sizes below are from after it."
  highlight: [$real]
heap/openj9: {says: "The heap has {free:size} free of {capacity:size}.", highlight: [$free]}
young/openj9:
  says: "The nursery, where new objects are made, has {free:size} free of {capacity:size}."
  about: Under the gencon policy the nursery's survivor half always counts as not free.
  highlight: [$free]
old/openj9: {says: "The tenure space, for long-lived objects, has {free:size} free of {capacity:size}[[ and is {occupancy:share} full]].", highlight: [$free]}
allocated: {says: "The application allocated {size:size} since the last collection.", highlight: [$size]}
causes: "A collection starts because {because}."
events/kickoff: OpenJ9 starts marking beside the application, aiming to finish before the tenure space fills.
events/concurrent halted: {says: "OpenJ9's concurrent marking was cut short by a collection.", level: watch}
events/percolate: {says: "The nursery collection gave way to a global one, for the reason given here.", highlight: [percolate-collect], level: watch}
events/excessive gc: {says: "OpenJ9 spends nearly all its time collecting and frees little. An OutOfMemoryError is near.", highlight: [excessive gc activity], level: problem}
