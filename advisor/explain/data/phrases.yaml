# Lines that carry no figures for the analysis, by how their message starts. The longest start wins,
# and N stands for a whole number.

Using N: How many threads the collector uses for this work.
Using tenuring threshold: The number of young collections that an object must survive before ZGC promotes it.
Large Page Support: Whether the heap uses large memory pages.
NUMA Support: Whether the collector places memory near the CPUs that use it.
Periodic GC: Whether G1 collects when the JVM has been idle, to give memory back.
Concurrent Refinement Workers: The most threads that G1 uses to keep its remembered sets up to date while the application runs.
Heap Min Capacity: The size below which the heap does not shrink.
Minimum heap: The heap's least, first and greatest size, in bytes.
Attempting full compaction: {says: "G1 could not make room in any other way, and falls back on a Full GC.", level: problem}
Attempting max: {says: "A Full GC did not make room, so G1 tries one more that also clears soft references. If that fails, an OutOfMemoryError follows.", level: problem}
Clearing All SoftReferences: The collector drops everything that is only softly referenced, such as caches.
MMU target violated: {says: "Pauses took more of a short stretch of time than G1's pause goal allows.", level: watch}
Archive regions: Regions mapped from the class data archive. They are never collected.
Age table: The rows below give the bytes of survivors at each age.
Age Table: The rows below give the live objects and garbage at each age.
Application time: How long the application ran since it was last stopped.
Leaving safepoint region: The application's threads run again.
"TLAB:": One thread's allocation buffer, a piece of eden in which it allocates without locking.
TLAB new size: The size that the JVM chose for one thread's next allocation buffers.
"Processed Buffers": How many buffers of changed references each worker processed. These are counts, not times.
Termination Attempts: How often the workers tried to finish and found more work. These are counts, not times.
Scanned Cards: &cards How many cards, pieces of heap that may hold changed references, the workers went through. These are counts, not times.
Dirty Cards: *cards
Skipped Cards: *cards
Merged Cards: *cards
Live humongous: This humongous object may still be referenced, so the pause could not free it.
Dead humongous: Nothing points to this humongous object, so the pause frees it without waiting for marking.
"###": A row of G1's table of regions, which says how much of each is used and live.

G1Ergonomics: G1 gives the reason for one of its decisions.
G1Ergonomics (Heap Sizing): G1 decides whether to change the heap's size.
G1Ergonomics (CSet Construction): G1 chooses the regions to collect, and predicts how long they will take.
G1Ergonomics (Concurrent Cycles): &initiation G1 decides whether to start marking, mainly by comparing old and humongous regions with its threshold.
Request concurrent cycle initiation: *initiation
Do not request concurrent cycle initiation: *initiation
Initiate concurrent cycle: G1 starts a marking cycle with this pause.
G1Ergonomics (Mixed GCs): G1 decides whether enough old garbage is left for a mixed collection.
AdaptiveSize: &adaptive The Parallel collector resizes its generations from the pause times and promotion that it has seen.
PSAdaptiveSize: *adaptive

Heap: A line about the size or layout of the heap.
garbage-first heap: The size of G1's whole heap, and how much of it is in use.
PSYoungGen: &young The size of the young generation, and how much of it is in use.
par new generation: *young
def new generation: *young
DefNew total: *young
ParOldGen: &old The size of the old generation, and how much of it is in use.
PSOldGen: *old
tenured generation: *old
Tenured total: *old
concurrent mark-sweep generation: *old
eden space: The size of eden, where new objects are made, and how full it is.
to space: The spare survivor space, which the next young collection copies into. It is normally empty.
the space: &old-space The one space of the generation above, and how full it is.
object space: *old-space
Metaspace: The memory for class metadata, outside the heap. Reserved space is only addresses; committed space is memory.
class space: The part of metaspace that holds the classes themselves. It has a limit of its own.
"Before GC:": The free gaps of CMS before the collection follow.
"After GC:": The free gaps of CMS after the collection follow.
Number of Blocks: How many free gaps this list holds. Many small ones mean fragmentation.
Av. Block Size: The average size of a free gap, in words of 8 bytes.
Tree Height: The depth of the tree in which CMS keeps its large free gaps.

# ZGC
Young Generation: ZGC's work on the young generation. The line with sizes ends it.
Old Generation: ZGC's work on the old generation. The line with sizes ends it.
Young Generation Statistics: &table A table of sizes follows, with a column for each point of the cycle.
Old Generation Statistics: *table
Heap Statistics: *table
Mark Start Mark End: The points of the cycle at which the rows below were measured.
"Allocation Stalls:": How many threads were waiting for memory at each point of the cycle. Zeros mean no stall.
"Load:": The machine's load average over 1, 5 and 15 minutes.
"MMU:": "{is_zgc:if}For each length of time, the least share of it that pauses left to the application."
"Mark:": Counters of how ZGC shared out its marking work.
"NMethods:": How many compiled methods ZGC tracks.
"Min Capacity:": The size below which the heap does not shrink.
"Capacity:": The heap's committed size at each point of the cycle.
"Reserve:": The memory that ZGC keeps back for moving objects.
"Free:": How much of the heap is free.[[{is_zgc:if} If it nears zero during a cycle, threads stall.]]
"Used:": How much was in use at each point of the cycle.
"Allocated:": How much the application allocated while the cycle ran.
"Garbage:": How much garbage was left at each point of the cycle.
"Promoted:": How much moved from the young generation to the old.
"Compacted:": How much live data ZGC moved.
Small Pages: &pages How many pages of this size ZGC looked at, and how much it moved out of them.
Medium Pages: *pages
Large Pages: *pages
Forwarding Usage: The memory that records where moved objects went.
Soft References: &references Counts of the soft, weak, final or phantom references that the collector met, looked into or cleared.
Weak References: *references
Final References: *references
Phantom References: *references
Encountered references: *references
Discovered references: *references
Enqueued references: *references
"Soft:": *references
"Weak:": *references
"Final:": *references
"Phantom:": *references

# Shenandoah
"Trigger:": &trigger Shenandoah starts a cycle, for the reason given here.
Trigger (: *trigger
Cancelling GC: Shenandoah abandons its concurrent work, for the reason given here.
"Cancelling GC: Allocation Failure": &cancelled {says: "Memory ran out before the concurrent cycle ended, so Shenandoah will finish it with the application stopped.", level: problem}
"Cancelling GC: Humongous Allocation Failure": *cancelled
Failed to allocate: {says: "An allocation found no room, and its thread must wait for a collection.", level: problem}
Pacer for: Shenandoah sets how much the application may allocate during this step before it is slowed.
Allocation pacing accrued: The rows below say how long Shenandoah held each thread back.
Adaptive CSet Selection: Shenandoah chooses the regions to empty, within the free memory that it has.
Collectable Garbage: The garbage that this cycle can free, at once from wholly dead regions or by copying.
Good progress: The pause freed enough by this measure.
Bad progress: {says: "The pause freed too little by this measure, which can lead to a Full GC.", level: watch}
Heuristics ergonomically sets: Shenandoah changed this option by itself.
Uncommitted: The collector gave unused memory back to the operating system.

# OpenJ9
exclusive-start: OpenJ9 stops all application threads.
response-info: How long the threads took to stop.
cycle-start: A collection cycle begins.
cycle-end: The collection cycle ends.
af-end: The allocation that found no room has been dealt with.
allocation-satisfied: The allocation that started this collection now has its memory.
gc-op: One operation of the collection.
mem: The free and total size of one part of the heap.
memory-copied: How much live data the collection copied, within the nursery or to the tenure space.
remembered-set: How many tenured objects point into the nursery.
references: *references
finalization: How many objects with finalizers were found and queued.
heap-resize: OpenJ9 changed the size of a part of the heap.
compact-info: OpenJ9 slid the live objects together.
