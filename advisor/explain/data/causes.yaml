# Why a collection ran: `says` follows "because". A cause with a `highlight` is unusual enough for the plain
# reading of its pause to name it.

Allocation Failure:
  says: an allocation found no room
  about: "{is_young:if}It means only that eden was full, the normal trigger of a young collection. It is no error."
G1 Evacuation Pause:
  says: an allocation found no room in eden
  about: "[[{is_full:if}The young collection before it could not make room.]][[{is_young:if}This is G1's normal trigger.]]"
G1 Compaction Pause: ordinary collections could not make room for an allocation
G1 Humongous Allocation:
  says: the application asked for an object larger than half a region
  about: G1 checks at each such allocation whether marking is due, and collects if no run of free regions is long enough.
  highlight: [G1 Humongous Allocation]
G1 Preventive Collection:
  says: G1 feared that a later collection would find no regions to copy into
  highlight: [G1 Preventive Collection]
G1 Periodic Collection:
  says: no collection had run for G1PeriodicGCInterval
  highlight: [G1 Periodic Collection]
Ergonomics: the collector expected the old generation to be too full for the next promotion
System.gc():
  says: code called System.gc()
  about: The heap need not have been full. Common callers are RMI, once an hour, and direct buffers that have reached their limit.
  highlight: [System.gc()]
Metadata GC Threshold:
  says: class metadata grew past its threshold
  about: The heap's size has no bearing on it. MetaspaceSize sets the first threshold, about 21 MiB by default, so a few of these are usual at start-up.
  highlight: [Metadata GC Threshold]
Metadata GC Clear Soft References:
  says: &metaspace metaspace was still full after a collection
  highlight: [Metadata GC Clear Soft References]
Last ditch collection: {says: *metaspace, highlight: [Last ditch collection]}
Permanent Generation Full: {says: the permanent generation was full, highlight: [Permanent Generation Full]}
GCLocker Initiated GC:
  says: a collection had been put off while native code held an array
  about: The JVM cannot move objects during a JNI critical section, so it collects when the last thread leaves one.
  highlight: [GCLocker Initiated GC]
Heap Dump Initiated GC: {says: a tool asked for a heap dump, highlight: [Heap Dump Initiated GC]}
Heap Inspection Initiated GC: {says: a tool asked for a class histogram, highlight: [Heap Inspection Initiated GC]}
Diagnostic Command: {says: a diagnostic tool asked for it, highlight: [Diagnostic Command]}
JvmtiEnv ForceGarbageCollection: {says: an agent or a profiler asked for it, highlight: [JvmtiEnv ForceGarbageCollection]}
WhiteBox Initiated Full GC: {says: a test asked for it, highlight: [WhiteBox Initiated Full GC]}
CodeCache GC Threshold: {says: compiled code had piled up and could be unloaded, highlight: [CodeCache GC Threshold]}
CodeCache GC Aggressive: {says: the cache of compiled code was nearly full, highlight: [CodeCache GC Aggressive]}
CMS Final Remark: the remark of CMS was due
Concurrent Cycle: concurrent marking had finished
Housekeeping: the JVM was idle or short of native memory

# ZGC
Warmup: the heap passed 10%, 20% or 30% while ZGC was still learning how long a cycle takes
Allocation Rate: the heap would otherwise fill before a cycle could end
Allocation Stall: a thread was already waiting for memory
Proactive: a cycle was cheap at that moment and keeps the heap small
High Usage: the heap was nearly full
Timer: the interval set between cycles had passed

# Shenandoah names the point at which a cycle degenerated.
Outside of Cycle: memory ran out while no cycle was running
Roots: memory ran out while the roots were being marked
Mark: memory ran out during marking
Evacuation: memory ran out while objects were being copied
Update Refs: &updating memory ran out while references were being updated
Update References: *updating

# Safepoint operations: `says` follows "to".
G1CollectForAllocation: &collect collect garbage
G1CollectFull: *collect
G1TryInitiateConcMark: *collect
GenCollectForAllocation: *collect
GenCollectFull: *collect
SerialCollectForAllocation: *collect
ParallelGCFailedAllocation: *collect
ParallelCollectForAllocation: *collect
ParallelGCSystemGC: *collect
CollectForMetadataAllocation: *collect
ThreadDump: &threads take a thread dump
PrintThreads: *threads
FindDeadlocks: look for deadlocks
HeapDumper: write a heap dump
GC_HeapInspection: count the objects of each class
RevokeBias: &bias revoke biased locks
BulkRevokeBias: *bias
Deoptimize: discard compiled code
RedefineClasses: let an agent change classes
Cleanup: do the JVM's routine housekeeping
ICBufferFull: tidy the call sites of compiled code
