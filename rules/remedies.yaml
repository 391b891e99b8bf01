# Fixes that several rules share. A rule takes one with `use: NAME`, and may add keys of its own.

heap: &heap
  let:
    # The second figure is for a log that the model cannot forecast.
    heap_wanted: first_known(sizing.uncrowded_heap, max(2.6 * live.at_most, 1.3 * heap.max))
    new_heap: &rounded round_up(heap_wanted, power_of_two_below(heap_wanted / 32))
  only_if: [goal.allows_more_heap, heap.max_is_known, not concluded.native_memory_short, not cpu.may_be_swapping,
    new_heap > 1.05 * heap.max]
  set: {MaxHeapSize: new_heap}
  reason: A heap of {new_heap} leaves the collector room to work beside the live data.
  effect: Fewer failures and back-to-back collections.
  cost: &grows The process can take all of the larger heap, so check the memory limit.
  verify: In the next log, the heap after a Full GC or a cycle should be under two thirds of the maximum.

heap-from-start:
  <<: *heap
  set: {MaxHeapSize: new_heap, InitialHeapSize: new_heap}
  reason: A heap of {new_heap} leaves the collector room to work. With all of it from the start, it needs no Full GC to grow.

g1-heap-from-start:
  <<: *heap
  only_if: [goal.allows_more_heap, heap.max_is_known, not concluded.native_memory_short, not cpu.may_be_swapping,
    new_heap > 1.05 * heap.max, jvm.collector == "g1", sizing.is_known, heap.initial < 50% * heap.committed]
  set: {MaxHeapSize: new_heap, InitialHeapSize: new_heap}
  reason: A heap of {new_heap} leaves G1 room to work. It must start with all of it, or it collects instead of growing.
  cost: The process takes the larger heap from the start, so check the memory limit.

concurrent-heap:
  let:
    fill_rate: allocation.peak_rate
    margin: first_known(cycles.margin, 2)
    # Threads that are held up allocate less than they would, so the rate alone asks for too little.
    unthrottled: (heap.max - live.at_most) / (100% - min(first_known(stalls.held_up, 0), 70%))
    needed: live.at_most + max(1.3 * first_known(fill_rate * cycles.duration, 0), margin * unthrottled)
    # The second figure is for a log that the model cannot forecast.
    heap_wanted: first_known(sizing.uncrowded_heap, clamp(needed, 2 * heap.max, 4 * heap.max))
    new_heap: *rounded
  only_if: [goal.allows_more_heap, not concluded.native_memory_short, not cpu.may_be_swapping,
    new_heap > heap.max]
  set: {MaxHeapSize: new_heap}
  reason: A heap of {new_heap} holds the live data and what is allocated while a cycle runs.
  effect: More cycles finish before the heap is full, so threads wait less for memory.
  cost: *grows
  verify: The next log should have few or no stalls, pacing and degenerated cycles.

# These cut the time in collections, the cheapest first. Each is advised only if its forecast bears it out.

whole-heap:
  only_if: [sizing.is_known, heap.max_is_stated, heap.committed < 0.9 * heap.max]
  must_save: time
  set: {InitialHeapSize: heap.max}
  reason: The heap never grows past {heap.committed} of its {heap.max}, and collects instead of growing.
  effect: &fewer Fewer collections, and less time in them.
  cost: The process takes the memory from the start.
  verify: &compare Compare the number of collections and the time in pauses in the next log.

grown-heap:
  only_if: [sizing.is_known, heap.started_small]
  must_save: time
  set: {InitialHeapSize: heap.committed}
  reason: The heap grew to {heap.committed}, and only a Full GC lets its young generation grow with it.
  effect: *fewer
  cost: The process takes that memory from the start.
  verify: *compare

best-generations:
  only_if: [sizing.young_gain > 0]
  must_save: time
  set: {NewSize: sizing.young, SurvivorRatio: sizing.survivor_ratio}
  reason: >-
    A young generation of {sizing.young}[[, where it is now {young.size},]] suits the objects' lifetimes best, and the old
    one keeps room for the live data.
  effect: *fewer
  cost: Single young pauses may be a little longer, and the generations no longer follow the heap's size.
  verify: *compare

g1-untuned: &untuned
  only_if: [jvm.collector == "g1", sizing.is_known, "first_known(pauses.budget, 200ms) >= 200ms", flag.MaxGCPauseMillis < 50]
  must_save: time
  remove: [NewSize, MaxNewSize, NewRatio, G1MaxNewSizePercent, MaxGCPauseMillis, InitiatingHeapOccupancyPercent]
  reason: These flags keep the young generation small and the marking busy. Left alone, G1 uses the room that the heap has.
  effect: *fewer
  cost: Single pauses may be longer, up to G1's own goal of 200 ms. If they must be shorter, say so with --max-pause.
  verify: *compare

g1-untuned-and-unshared:
  <<: *untuned
  only_if: [jvm.collector == "g1", sizing.is_known, "first_known(pauses.budget, 200ms) >= 200ms", flag.MaxGCPauseMillis < 50,
    chosen.UseStringDeduplication, jvm.jdk >= 17]
  remove: [NewSize, MaxNewSize, NewRatio, G1MaxNewSizePercent, MaxGCPauseMillis, InitiatingHeapOccupancyPercent,
    UseStringDeduplication]
  reason: >-
    These flags keep the young generation small and the marking busy, and spend CPU to save memory that the heap has to spare.
  cost: >-
    Single pauses may be longer, up to G1's own goal of 200 ms. If they must be shorter, say so with --max-pause. Equal strings
    are no longer shared, so a little more data is live.

throughput-collector:
  only_if: [goal.name == "throughput", jvm.collector == "g1", sizing.is_known, not pauses.has_goal]
  must_save: time
  set: {UseParallelGC: true}
  reason: Parallel does no concurrent work and keeps no remembered sets, so it collects with less CPU.
  effect: Less time and CPU in collections.
  cost: The old generation is freed by Full GCs, whose pauses grow with the live data.
  verify: Compare the job's wall time and CPU time.

roomier-heap: &roomier
  <<: *heap
  let:
    new_heap: sizing.enough_heap
  must_save: time
  # A heap that starts small collects in place of growing.
  set: {MaxHeapSize: new_heap, InitialHeapSize: new_heap}
  reason: In a heap of {new_heap} the generations fill more slowly, and more objects die before they are copied.
  effect: *fewer
  verify: *compare

roomier-generations:
  <<: *roomier
  set: {MaxHeapSize: new_heap, InitialHeapSize: new_heap, NewSize: sizing.young_at_enough,
    SurvivorRatio: sizing.survivor_ratio_at_enough}
  reason: >-
    A heap of {new_heap} has room for a young generation of {sizing.young_at_enough}, which fills more slowly, beside the live data.

stated-heap:
  <<: *roomier
  only_if: [goal.allows_more_heap, "not first_known(heap.max_is_known, false)", new_heap > heap.committed]
  reason: The largest heap that the log shows is {heap.committed}. In one of {new_heap} the generations fill more slowly.
  advice: &keep The log does not state the maximum heap. Do not lower your -Xmx on this advice.

stated-generations:
  <<: *roomier
  only_if: [goal.allows_more_heap, "not first_known(heap.max_is_known, false)", new_heap > heap.committed]
  set: {MaxHeapSize: new_heap, InitialHeapSize: new_heap, NewSize: sizing.young_at_enough,
    SurvivorRatio: sizing.survivor_ratio_at_enough}
  reason: >-
    The largest heap that the log shows is {heap.committed}. One of {new_heap} has room for a young generation of {sizing.young_at_enough},
    which fills more slowly.
  advice: *keep

same-heap:
  only_if: ["not first_known(goal.allows_more_heap, false)"]
  advice: >-
    Nothing failed, so for the goal memory the heap stays as it is. If this costs too much, state what you can bear
    with --min-throughput or --max-pause.

concurrent-threads:
  let:
    threads: min(2 * jvm.concurrent_workers, jvm.concurrent_workers_limit)
  only_if:
    - threads > jvm.concurrent_workers
    - not concluded.cpu_starved
  set: {ConcGCThreads: threads}
  reason: More marking threads finish a cycle before the heap fills.
  effect: Cycles[[, now {cycles.duration} long,]] should take about half the time.
  cost: While a cycle runs, {threads} CPUs are not free for the application.
  verify: Compare the length of concurrent cycles in the next log.

g1-earlier-marking:
  let:
    live_fill: first_known(live.share, 20%)
    # Cycles that were cut short look faster than they are, so most of the free room is kept for the next.
    roomy_start: max(live_fill + (85% - live_fill) / 3, 40%)
    latest_start: min(first_known(cycles.safe_start, 45%), first_known(cycles.start_fill, 60%) - 15%, roomy_start)
    start: round_up(max(latest_start, live_fill + 8%, 25%), 1%)
  only_if:
    - start < first_known(cycles.start_fill, 100%) - 5%
    - start < 70%
  set: {InitiatingHeapOccupancyPercent: start / 1%}
  reason: >-
    Marking that starts at {start} of the heap leaves room for what is promoted until mixed collections
    free the old generation.
  effect: More cycles finish in time, so there are fewer evacuation failures and Full GCs.
  cost: Marking runs more often and uses more CPU in the background.
  verify: In the next log, mixed collections should follow each cycle, with fewer Full GCs or none.

cms-earlier-cycle: &cms-earlier
  let: &cms-start
    live_fill: first_known(live.collected / heap.old_max, 30%)
    # A late cycle skips the wait before remark, so it looks faster than an early one will be.
    roomy_start: max(live_fill + (100% - live_fill) / 4, 40%)
    latest_start: min(first_known(cycles.safe_start, 60%), first_known(cycles.start_fill, 92%) - 15%, roomy_start)
    start: round_up(max(latest_start, live_fill + 8%, 30%), 1%)
  only_if:
    - start < first_known(cycles.start_fill, 92%) - 5%
    - start < 80%
    - first_known(cycles.spacing, 1) > 0  # else they already run without pause
  set: {CMSInitiatingOccupancyFraction: start / 1%, UseCMSInitiatingOccupancyOnly: true}
  reason: A cycle that starts at {start} of the old generation has more time to finish before it is full.
  effect: Fewer Full GCs, or none.
  cost: Cycles use more CPU in the background. They run back to back while the old generation stays above that mark.
  verify: The next log should have no Full GC for lack of room, such as a concurrent mode failure.

cms-earlier-and-shorter-cycle:
  <<: *cms-earlier
  let:
    <<: *cms-start
    time_to_fill: (100% - start) * heap.old_max / promotion.old_growth
    wait: round_up(time_to_fill / 8, 50ms)
  only_if:
    - start < first_known(cycles.start_fill, 92%) + 5%
    - start < 80%
    - time_to_fill < flag.CMSMaxAbortablePrecleanTime * 2ms
  set:
    CMSInitiatingOccupancyFraction: start / 1%
    UseCMSInitiatingOccupancyOnly: true
    CMSMaxAbortablePrecleanTime: wait / 1ms
  reason: >-
    From {start} the present old generation fills in about {time_to_fill} of running time, at its mean growth around the failures. To be safe, let a cycle start there and stop
    waiting for a good moment to remark once {wait} have passed.
  cost: Cycles run more often and use more CPU in the background, and remark pauses may be longer.

cms-unload-classes:
  only_if: [jvm.jdk_at_most <= 7, cycles.freed_share < 3%, cycles.usual_start > 85%, full.freed_share > 50%, metaspace.shrinkings > 0]
  set: {CMSClassUnloadingEnabled: true}
  reason: >-
    A Full GC unloaded classes and freed {full.freed_share} of the heap, where cycles freed next to nothing. Before JDK 8, cycles keep
    every class and all that it holds.
  effect: Cycles should free what the Full GC did, and so run far less often.
  cost: Remark pauses may be longer.
  verify: In the next log, the old generation should fall after each cycle.

larger-regions:
  let:
    region: 2 * g1.region_size
  only_if:
    - region <= jvm.max_region_size
    - heap.max / region >= 256
  set: {G1HeapRegionSize: region}
  reason: With regions of {region} there are half as many to track.
  effect: This phase should shrink, and the pauses with it.
  cost: G1 sizes the generations in coarser steps.
  verify: Compare the phase's time in the next log.

scavenge-before-remark:
  set: {CMSScavengeBeforeRemark: true}
  reason: A young collection just before remark leaves it little to rescan.
  effect: Remark pauses should fall to about the length of a young pause.
  cost: One more young collection in each cycle.
  verify: Compare remark pauses in the next log.

# For a log that the model cannot forecast.
larger-eden: &larger-eden
  let:
    wanted_young: young.size * max(500ms / young.interval, 8)
    # The old generation keeps room for all that it was ever seen to hold.
    spare: min(heap.max - max(2 * live.at_most, 1.15 * first_known(live.ceiling, 0)), 0.6 * heap.max)
    new_young: min(wanted_young, spare)
  only_if:
    - &divided
      any: [jvm.collector == "parallel", jvm.collector == "serial", jvm.collector == "cms", jvm.collector == "openj9"]
    - new_young >= 2 * young.size
    - &short-pauses young.p90 < first_known(pauses.goal, 1s) / 2
  set: {NewSize: new_young}
  reason: A young generation of {new_young} fills several times more slowly, and the old one keeps room for the live data.
  effect: Several times fewer young collections, and less time in them.
  cost: The old generation is smaller, and single young pauses may be a little longer.
  verify: Compare the time between young collections in the next log.
