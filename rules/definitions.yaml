# What the facts mean by words such as slow, costly or full. A configuration file can change each threshold.
#
# An entry with `all` or `any` is a yes-or-no fact. It is unknown where the answer depends on an unknown fact. With
# `cannot_tell` it forbids the verdict "healthy". Any other entry holds the thresholds of a fact that Python measures.

goal.minds_pauses:
  label: The length of a pause matters
  any: [goal.name != "throughput", pauses.over_budget > 0]

goal.allows_more_heap:
  label: The advice may grow the heap
  params:
    thrashing: {default: 50%, why: An application that mostly waits for Full GCs or for memory has as good as failed.}
  any:
    - goal.name != "memory"
    - pauses.failures > 0
    - pauses.out_of_memory > 0
    - full.overhead > thrashing
    - first_known(stalls.overhead, 0) + first_known(stalls.paced_share, 0) > thrashing
    - full.futile_in_a_row >= 2
    - pauses.over_budget > 0
    - pauses.miss_throughput_budget

pauses.matter:
  label: Pauses matter to the goal, by their length or by their sum
  params:
    max_overhead: &batch {default: 10%, why: Below this even half the GC time would shorten a job by under 5%.}
  any: [goal.minds_pauses, pauses.overhead > max_overhead, pauses.miss_throughput_budget]

heap.is_under_pressure:
  label: Collections cost more than they should
  params:
    max_overhead: {default: 5%, why: A well-sized service loses 1% or 2%.,
      goals: {throughput: *batch}}
    min_burst: {default: 10, why: That is a Full GC a minute for ten minutes.}
    min_futile: {default: 2, why: The second one has cleared soft references in vain.}
    max_duty: {default: 80%, why: There is no time left to start a cycle earlier.}
    pacing_duty: {default: 50%, why: The pacer holds threads back only while a cycle runs.}
  any:
    - pauses.failures > 0
    - pauses.overhead > max_overhead
    - stalls.held_up > max_overhead
    - full.are_costly
    - full.burst >= min_burst
    - full.futile_in_a_row >= min_futile
    - cycles.duty > max_duty
    # Where the input does not show pacing, cycles that seldom rest are the sign of it.
    - all: [jvm.collector == "shenandoah", cycles.duty > pacing_duty, "first_known(stalls.paced_share, 100%) > max_overhead"]

cycles.never_rest:
  label: G1 starts each cycle as soon as it is done with the last
  params:
    min_cycles: {default: 5, why: A few in a row happen at start-up.}
    max_spacing: {default: 3, why: G1 needs that many collections to empty old regions and start the next cycle.}
    min_duty: {default: 10%, why: Cycles that Full GCs keep cutting short follow each other too.}
  all:
    - jvm.collector == "g1"
    - first_known(cycles.number, 0) >= min_cycles
    - first_known(cycles.spacing, 100) <= max_spacing
    - first_known(cycles.duty, 0) >= min_duty

cycles.do_rest:
  label: G1's cycles do not follow each other at once
  all: [not cycles.never_rest]

heap.is_outrun:
  label: The heap keeps running full, though marking never rests
  params:
    min_failures: {default: 3, why: Fewer may be one burst.}
  all: [cycles.never_rest, "first_known(pauses.failures, 0) >= min_failures"]

heap.fails_beside_reserve:
  label: G1 keeps failing with little room beside the live data and its reserve
  params:
    min_fill: {default: 60%, why: Marking then has no earlier moment to start at.}
    min_failures: {default: 3, why: Fewer may be one burst.}
  all: [jvm.collector == "g1", live.fill >= min_fill, pauses.failures >= min_failures]

heap.is_at_ceiling:
  label: The heap can grow no more
  params:
    min_full_gcs: {default: 3, why: Parallel may run a Full GC or two before it grows. The others grow at once.}
  any:
    - heap.max_is_stated
    - jvm.collector != "parallel"
    - heap.full_gcs_at_largest >= min_full_gcs

heap.max_is_known:
  label: The maximum heap is stated, or the heap ran full
  params:
    min_fill: {default: 65%, why: "An emptier heap may be far below its maximum, and then -Xmx must not be advised."}
  any:
    - heap.max_is_stated
    - all: [live.fill >= min_fill, heap.is_at_ceiling]
    - all:
        - pauses.failures > 0
        - any: [jvm.collector == "g1", jvm.collector == "zgc", jvm.collector == "shenandoah"]  # they grow before they fail

heap.growth_full_gcs:
  params:
    min_growth: {default: 5%, why: Smaller steps are adaptive sizing at work.}
    min_room: {default: 20%, why: A heap that could grow no more than this was as good as full.}

heap.started_small:
  label: The young generation was small until a Full GC
  params:
    max_initial: {default: 50%, why: "From JDK 25, Serial grows its old generation without Full GCs, and the young one only after one."}
  any:
    - heap.growth_full_gcs > 0
    - all: [jvm.collector == "serial", heap.initial < max_initial * heap.committed]

full.is_stuck:
  label: Parallel runs Full GCs in place of young collections, beside a small and well-filled old generation
  params:
    min_full_gcs: {default: 5, why: It often finds its way out of fewer.}
    min_share: {default: 50%, why: Young collections are then the exception.}
    min_old_fill: {default: 65%, why: Real runs were stuck with a quarter of the old generation free.}
    max_old_share: {default: 60%, why: By default the old generation has two thirds of the heap.}
  all:
    - jvm.collector == "parallel"
    - full.forced >= min_full_gcs
    - full.in_place_of_young >= min_share
    - live.collected / heap.old_max >= min_old_fill
    - heap.old_max / heap.max <= max_old_share

full.are_costly:
  label: Full GCs come again and again, and take much of the time
  params:
    min_full_gcs: {default: 3, why: Fewer are no pattern.}
    max_overhead: {default: 2%, why: Rare Full GCs are how some collectors work.,
      goals: {throughput: *batch}}
    max_in_a_minute: {default: 10%, why: A bad minute matters even when the average is good.,
      goals: {throughput: {default: 100%, why: Only the whole of a job counts.}}}
  all:
    - full.forced >= min_full_gcs
    - full.burst >= 2
    - any: [full.overhead > max_overhead, full.worst_minute > max_in_a_minute]

full.futile_in_a_row:
  params:
    max_freed: {default: 5%, why: A Full GC that frees less of the heap has bought nothing.}

pauses.out_of_memory:
  params:
    max_freed: {default: 1%, why: Then the allocation finds no more room than before.}
    max_fill: {default: 50%, why: In a fuller heap each Full GC may serve another small allocation.}

heap.has_squeezed_eden:
  label: Some pauses met a heap so full that it squeezed eden
  all: [heap.crowded_pauses > 0]

heap.crowded_pauses:
  params:
    min_fill: {default: 65%, why: Beside G1's reserve that leaves the young generation a quarter of the heap at most.}

lost.incident_count:
  params:
    long_pause: {default: 1s, why: Anything that answers requests feels a second.}
    bad_minute: {default: 10%, why: A well-sized service loses 1% or 2%.}
    calm: {default: 5min, why: Trouble that returns sooner had not ended.}
    min_lost: {default: 200ms, why: Less passes unnoticed.}

live.set:
  params:
    close: {default: 85%, why: Figures that lie this near each other tell the same.}
    agreeing: {default: 4, why: Fewer collections may all have met quiet moments.}
    missed: {default: 80%, why: Cycles leave some garbage in regions that are not worth collecting.}
    far: {default: 2, why: What is promoted during one cycle seldom doubles the old generation.}
    many: {default: 15, why: Of this many collections at chance moments one is near the peak.}

live.is_rising:
  label: The live set rose steadily
  needs: cycles
  params:
    min_growth: {default: 10%, why: Less is lost in the noise of the samples.}
    min_steadiness: {default: 70%, why: A change of load is one step.}
  all: [live.growth >= min_growth, live.steadiness >= min_steadiness]

live.growth:
  params:
    mostly_live: {default: 80%, why: "If an old collection keeps this much, the young ones before it show the rise."}
    crowded: {default: 60%, why: In an emptier heap only a rise through the whole log counts.}
    full: {default: 90%, why: A rise cannot go on beyond this share of the room.}
    lasting: {default: 30min, why: A shorter rise at the end of a log may be a surge of load.}
    new_high: {default: 10%, why: A late rise must pass the earlier peak by this share of the room.}
    steady: {default: 70%, why: A late rise must go up in this share of its stages.}

pauses.busy_overhead:
  params:
    min_excess: {default: 5%, why: A smaller difference tells nothing new.}

pauses.spoil_busy_time:
  label: Pauses take much of the time in which the application is busy
  params:
    max_overhead: {default: 15%, why: The busiest stretches of a healthy run lose less.}
    min_total: {default: 2s, why: Less is lost in any start-up.}
  all: ["first_known(pauses.busy_overhead, 0) > max_overhead", pauses.total >= min_total]

pauses.gclocker_gave_up:
  label: An allocation gave up waiting for native code
  all: [pauses.gclocker_retries > 0]

pauses.long:
  params:
    min_pause: {default: 1s, why: Anything that answers requests feels a second.}

phases.are_slow:
  label: Young or mixed pauses miss the goal time and again
  params:
    min_pauses: {default: 3, why: Fewer may be chance.}
    max_share: {default: 5%, why: "The goal is soft, so a few misses are to be expected."}
    min_burst: {default: 10, why: A bad ten minutes matters even in a long and calm log.}
  all:
    - phases.slow_pauses >= min_pauses
    - any: [phases.slow_pauses > max_share * pauses.number, phases.slow_burst >= min_burst]

phases.are_costly:
  label: Young pauses meet the goal, but take much of the time
  all: [not phases.are_slow, young.are_costly]

young.are_costly:
  label: Young collections that are long enough to judge take much of the time
  params:
    min_pauses: {default: 5, why: Fewer may be start-up.}
    max_overhead: {default: 5%, why: A well-sized service loses 1% or 2%.,
      goals: {throughput: *batch}}
  all: [young.long_pauses >= min_pauses, young.long_overhead > max_overhead]

young.is_cramped:
  label: A small young generation is collected so often that it costs noticeable time
  params:
    very_short: {default: 50ms, why: At this pace even short pauses add up and objects have no time to die.}
    noticeable: {default: 2%, why: Frequent collections that cost less are not worth a change.,
      goals: {throughput: *batch}}
    small: {default: 30%, why: G1 by itself gives it up to twice as much of the heap.}
  all: [young.number >= 20, young.interval < very_short, young.overhead >= noticeable, young.share < small]

young.mostly_overflows:
  label: Most young collections fill the survivor space
  needs: details
  params:
    min_share: {default: 50%, why: A burst now and then may fill it.}
  all: [young.full_survivor_share > min_share]

young.long_pauses:
  params:
    min_pause: {default: 10ms, why: In shorter pauses the fixed costs always show.}

young.looks_fixed:
  label: The young generation looks fixed, and the flags are not known
  params:
    max_variation: {default: 10%, why: Left alone G1 resizes eden after nearly every pause.}
    above_floor: {default: 8%, why: G1 itself holds the young generation at no less than 5% of the heap.}
    below_cap: {default: 55%, why: And at no more than 60%.}
    above_cap: {default: 63%, why: Only a flag takes it past that cap.}
  all:
    - not flags.are_known
    - pauses.has_goal
    - any:
        - all:
            - first_known(young.variation, 0) <= max_variation
            - young.p50 > pauses.goal
            - young.share > above_floor
            - any: [young.share < below_cap, young.share > above_cap]
        - all: [young.share > above_cap, g1.evacuation_failures > 0]

young.is_fixed:
  label: The young generation is fixed, by the flags or to all appearances
  needs: --flags
  any: [flags.fix_young_size, young.looks_fixed]

young.unexplained_pauses:
  params:
    min_pause: {default: 1s, why: Anything that answers requests feels a second.}
    slowest_copying: {default: 30MiB/s, why: One GC thread copies ten times as fast.}
    factor: {default: 5, why: A cost that every pause has is found in its phases.}

young.early_promotion_share:
  params:
    max_age: {default: 2, why: Objects that are promoted this young have had no time to die.}
    min_promoted: {default: 1%, why: Less of eden does not fill the old generation to any effect.}

promotion.is_early:
  label: Most young collections promote objects that are still young, and most of those die
  needs: details
  params:
    min_early: {default: 60%, why: A burst now and then may overflow the survivor space.}
    min_died: {default: 50%, why: Data that stays live belongs in the old generation.}
  all: [young.early_promotion_share >= min_early, promotion.died_share >= min_died]

promotion.burst:
  params:
    lead: {default: 5, why: What came in more collections before a failure left a cycle time to act.}
    min_share: {default: 10%, why: Less of the old generation is within a cycle's usual margin.}
    factor: {default: 5, why: Promotion varies by less than this under an even load.}

humongous.are_many:
  label: Humongous objects come and go in earnest
  params:
    min_allocation: {default: 5%, why: An occasional large object is normal.}
    min_pauses: {default: 10%, why: The share of the pauses that they cause stands in where the log has no sizes.}
  all:
    - first_known(humongous.allocation_share / min_allocation, humongous.pauses_caused / pauses.number / min_pauses) >= 1

humongous.fragmented_full_gcs:
  params:
    max_fill: {default: 80%, why: A fuller heap is simply short of room.}

cms.fragmented_failures:
  params:
    min_free: {default: 10%, why: An old generation with less free is simply full.}
    promotions: {default: 2, why: The free space must hold this many usual promotions.}

metaspace.unloads_classes:
  label: Classes are being unloaded
  needs: details
  params:
    min_times: {default: 3, why: An application that is starting unloads none.}
  all: [metaspace.shrinkings >= min_times]

cpu.starved_pauses:
  params:
    min_pause: {default: 50ms, why: CPU times come in steps of 10 ms.}
    min_busy: {default: 30%, why: Many threads never scale fully.}
    min_cpus: {default: 1.2, why: A few threads should keep more than one CPU busy.}
    lone_cpus: {default: 0.7, why: One thread should keep its CPU busy.}

cpu.stalls:
  params:
    min_pause: {default: 200ms, why: Shorter hiccups happen on any shared machine.}
    factor: {default: 3, why: A pause of this many times its CPU time was mostly waiting.}

cpu.may_be_swapping:
  label: Pauses wait for seconds, as on a host that swaps
  params:
    min_stalls: {default: 3, why: One may be a snapshot or a migration.}
    min_pause: {default: 2s, why: A CPU quota holds a thread up for a tenth of a second at a time.}
    max_busy: {default: 20%, why: Even a small quota gives more.}
  all:
    - first_known(cpu.stalls, 0) >= min_stalls
    - cpu.longest_stall >= min_pause
    - cpu.longest_stall_cpu < max_busy * cpu.longest_stall

cpu.kernel_pauses:
  params:
    min_sys: {default: 50ms, why: CPU times come in steps of 10 ms.}
    lasting: {default: 2s, why: The first touch of fresh memory at start-up takes less.}

references.share:
  params:
    long_pause: {default: 100ms, why: Without a lower goal shorter pauses harm no one.}

tlab.is_capped:
  params:
    min_region_share: {default: 30%, why: G1 stops at half a region and the mean lies below that.}

explain.outlier:
  params:
    min_alike: {default: 5, why: Fewer events of a kind do not show what is typical.}
    factor: {default: 4, why: Events of one kind often take twice or three times their median.}
    min_duration: {default: 20ms, why: Shorter times vary widely and harmlessly.}

explain.unusual:
  params:
    max_fill: {default: 70%, why: "When a Full GC leaves more of the heap in use, collections come often."}
    max_promoted: {default: 20%, why: Most of what the young generation holds should die there.}
    min_busy: {default: 60%, why: A pause that keeps less of one CPU busy is waiting for something.}
    slow_stop: {default: 50ms, why: Threads usually reach a safepoint within a millisecond.}

log.is_partly_unread:
  label: Too many GC lines were not understood
  params:
    min_coverage: {default: 95%, why: More unread lines could hide an incident.}
  all: [log.coverage < min_coverage]
  cannot_tell: Only {log.coverage} of the GC lines could be read.

log.has_wide_gaps:
  label: Too much of the time is missing
  params:
    max_share: {default: 20%, why: Longer gaps could hide an incident.}
  all: [log.gap_share > max_share]
  cannot_tell: "{log.gap_share} of the time is missing from the log."

log.is_a_glimpse:
  label: The log has too few collections to judge
  params:
    min_collections: {default: 3, why: Fewer show no pattern.}
    min_elapsed: {default: 1min, why: A JVM that hardly collects for this long is at ease.}
  all: [pauses.collections > 0, pauses.collections < min_collections, "first_known(log.elapsed, 0) < min_elapsed"]
  cannot_tell: The log shows only {pauses.collections} collection(s).

log.is_short_and_costly:
  label: Pauses are costly in a log that is too short to judge
  params:
    min_collections: {default: 10, why: Rates need about this many.}
    max_overhead: {default: 5%, why: A well-sized service loses 1% or 2%.,
      goals: {throughput: *batch}}
  all: [pauses.collections >= 3, pauses.collections < min_collections, pauses.overhead > max_overhead]
  cannot_tell: Pauses take {pauses.overhead} of the time, but the log is too short to judge.

g1.ran_out_of_regions:
  label: An evacuation failed
  all: [g1.evacuation_failures > 0]

live.ends_rising:
  params:
    rise: {default: 1.5, why: Samples of a level live set differ by less.}

sizing.gain:
  params:
    least: {default: 15%, why: Two runs with the same flags differ by nearly as much.}
    least_for_removal: {default: 12%, why: Fewer flags are a gain in themselves.}
    least_for_memory: {default: 25%, why: A larger heap is paid for every day.}
    most_loss: {default: 15%, why: A change must not buy CPU with pauses or pauses with CPU.}
    nearly: {default: 70%, why: A cheaper change that saves this much of the best one's gain is preferred.}
    further: {default: 25%, why: More flags are worth having if they save this much of what is left in no more heap.}

sizing.uncrowded_heap:
  params:
    max_fill: {default: 60%, why: A fuller heap is again called too small when the live data grows by a sixth.}
    max_region_fill: {default: 50%, why: G1 also needs free regions to copy into while it marks and mixes.}
