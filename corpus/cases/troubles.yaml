# Each case plants one root cause. `shows` and `lacks` hold the symptoms that a recording must and must not have.

# The live set fills most of the heap and stays flat.

- name: heap-too-small
  planted: heap-too-small
  collector: g1
  jdks: [8, 11, 17, 21, 25]
  flags: -Xms96m -Xmx96m
  workload: &crowded {seconds: 2.5, live_mb: 80, churn_mb: 100, garbage_mb: 300}
  shows: [Full]

- {name: heap-too-small, planted: heap-too-small, collector: serial, jdks: [8, 21], flags: -Xms96m -Xmx96m,
   workload: *crowded, shows: [Full]}
- {name: heap-too-small, planted: heap-too-small, collector: parallel, jdks: [8, 17], flags: -Xms96m -Xmx96m,
   workload: {<<: *crowded, live_mb: 72}, shows: [Full]}
- {name: heap-too-small, planted: heap-too-small, collector: cms, jdks: [8, 11], flags: -Xms96m -Xmx96m,
   workload: *crowded, shows: [Full]}
- {name: heap-too-small, planted: heap-too-small, collector: zgc, jdks: [17, 25], flags: -Xms128m -Xmx128m,
   workload: {<<: *crowded, seconds: 1, live_mb: 96, live_bytes: 128, churn_mb: 2, garbage_mb: 300}, shows: ['Allocation Stall \(']}
- {name: heap-too-small, planted: heap-too-small, collector: shenandoah, jdks: [21], flags: -Xms96m -Xmx96m,
   workload: {<<: *crowded, seconds: 1, live_mb: 76, live_bytes: 128, churn_mb: 2, garbage_mb: 160}, shows: [Pause Degenerated]}

- name: death-spiral
  planted: heap-too-small
  collector: parallel
  jdks: [8, 21]
  flags: -Xms96m -Xmx96m -Xmn12m -XX:-UseAdaptiveSizePolicy
  workload: {live_mb: 88, garbage_mb: 250}
  shows: [Full]

# The live set grows without end. Churn brings the old-generation collections that reveal it.

- name: memory-leak
  planted: memory-leak
  collector: g1
  jdks: [21]
  flags: -Xms128m -Xmx128m
  workload: &leaking {seconds: 60, live_mb: 16, churn_mb: 400, garbage_mb: 2400, leak_mb: 75}

- {name: memory-leak, planted: memory-leak, collector: parallel, jdks: [17], flags: -Xms160m -Xmx160m -Xmn32m,
   workload: {<<: *leaking, churn_mb: 600}}
- {name: memory-leak, planted: memory-leak, collector: cms, jdks: [8], workload: *leaking,
   flags: -Xms160m -Xmx160m -Xmn24m -XX:CMSInitiatingOccupancyFraction=50 -XX:+UseCMSInitiatingOccupancyOnly
     -XX:CMSMaxAbortablePrecleanTime=100}
- {name: memory-leak, planted: memory-leak, collector: zgc, jdks: [17], flags: -Xms160m -Xmx160m,
   workload: {<<: *leaking, churn_mb: 20}}
- {name: memory-leak, planted: memory-leak, collector: shenandoah, jdks: [21], flags: -Xms160m -Xmx160m,
   workload: {<<: *leaking, churn_mb: 20}}

- name: leak-death-spiral
  planted: memory-leak
  collector: g1
  jdks: [17]
  flags: -Xms96m -Xmx96m
  workload: {seconds: 72, live_mb: 12, churn_mb: 250, garbage_mb: 1200, leak_mb: 95}
  out_of_memory: true
  shows: [Full]

# The same growth within seconds is a program that loads more data than fits.

- name: loading
  planted: heap-too-small
  collector: parallel
  jdks: [8]
  flags: -Xms96m -Xmx96m -Xmn16m
  workload: &loading {seconds: 3.5, live_mb: 12, churn_mb: 250, garbage_mb: 400, leak_mb: 95}
  out_of_memory: true
  shows: [Full]

- {name: loading, planted: heap-too-small, collector: serial, jdks: [11], flags: -Xms96m -Xmx96m -Xmn16m,
   workload: *loading, out_of_memory: true, shows: [Full]}

# G1

# Each 520 KB buffer takes a whole 1 MB region, and new ones use up the free regions before marking ends.
- name: humongous
  planted: g1-humongous-pressure
  collector: g1
  jdks: [21]
  keep_plain: true
  flags: -Xms128m -Xmx128m
  workload: &buffers
    {seconds: 2.5, live_mb: 24, live_bytes: 48, churn_mb: 6, garbage_mb: 150,
     humongous_kb: 520, humongous_count: 1200, humongous_kept: 56}
  shows: &humongous-story
    - G1 Humongous Allocation
    - '(?i)to-space exhausted|Evacuation Failure'
    - Full
    - '(?s)(Mark Abort|mark-abort).*(Pause Young|GC pause)'

- {name: humongous, planted: g1-humongous-pressure, collector: g1, jdks: [8, 11, 25], flags: -Xms128m -Xmx128m,
   workload: *buffers, shows: *humongous-story}
# The preventive collections of JDK 17 would avert the Full GCs.
- {name: humongous, planted: g1-humongous-pressure, collector: g1, jdks: [17], workload: *buffers,
   flags: -Xms128m -Xmx128m -XX:+UnlockDiagnosticVMOptions -XX:-G1UsePreventiveGC, shows: *humongous-story}
- {name: humongous-sizes, planted: g1-humongous-pressure, collector: g1, jdks: [8, 21], flags: -Xms128m -Xmx128m,
   extras: [humongous], workload: *buffers, shows: *humongous-story}

- name: marking-late
  planted: g1-marking-late
  collector: g1
  jdks: [8]
  flags: -Xms192m -Xmx192m -XX:InitiatingHeapOccupancyPercent=95
  workload: &churning {seconds: 3, live_mb: 64, live_bytes: 256, churn_mb: 600, garbage_mb: 300}
  shows: &late-story ['(?i)to-space exhausted|Evacuation Failure', Full]

- {name: marking-late, planted: g1-marking-late, collector: g1, jdks: [11, 17, 21, 25], workload: *churning,
   flags: -Xms192m -Xmx192m -XX:InitiatingHeapOccupancyPercent=95 -XX:-G1UseAdaptiveIHOP, shows: *late-story}

- name: marking-futile
  planted: g1-marking-futile
  collector: g1
  jdks: [8]
  flags: -Xms256m -Xmx256m -XX:InitiatingHeapOccupancyPercent=10
  workload: &static {seconds: 4, live_mb: 64, garbage_mb: 3600}
  lacks: [Full GC|Pause Full]

- {name: marking-futile, planted: g1-marking-futile, collector: g1, jdks: [21], workload: *static, lacks: [Full GC|Pause Full],
   flags: -Xms256m -Xmx256m -XX:InitiatingHeapOccupancyPercent=10 -XX:-G1UseAdaptiveIHOP}

# Survivors grow with eden here, so a young generation that G1 may not shrink misses the goal.
- name: young-size-fixed
  planted: g1-young-size-fixed
  collector: g1
  jdks: [8, 17]
  flags: -Xms1g -Xmx1g -Xmn200m -XX:MaxGCPauseMillis=50 -XX:+AlwaysPreTouch
  workload: {seconds: 3, window_mb: 100, window_bytes: 32, window_traffic_mb: 800, garbage_mb: 1000}
  lacks: [Full GC|Pause Full]

- name: goal-too-tight
  planted: g1-goal-too-tight
  collector: g1
  jdks: [8, 21]
  flags: -Xms256m -Xmx256m -XX:MaxGCPauseMillis=1
  workload: {seconds: 2.5, window_mb: 4, window_bytes: 64, window_traffic_mb: 100, garbage_mb: 1000}
  lacks: [Full GC|Pause Full]

- name: pause-over-goal
  planted: pause-over-goal
  collector: g1
  jdks: [11, 21]
  flags: -Xms1536m -Xmx1536m -XX:MaxGCPauseMillis=50 -XX:+AlwaysPreTouch
  workload: {seconds: 3, window_mb: 64, window_bytes: 16, window_traffic_mb: 600, garbage_mb: 400}
  lacks: [Full GC|Pause Full]

- name: worker-imbalance
  planted: g1-worker-imbalance
  collector: g1
  jdks: [8, 21]
  extras: [phases]
  flags: -Xms512m -Xmx512m -XX:MaxGCPauseMillis=50 -XX:+AlwaysPreTouch
  workload: {seconds: 3, list_nodes: 2000000, list_rebuilds: 25, garbage_mb: 600}
  lacks: [Full GC|Pause Full]

- name: root-scan-slow
  planted: g1-root-scan-slow
  collector: g1
  jdks: [8, 21]
  extras: [phases]
  flags: -Xms128m -Xmx128m -XX:MaxGCPauseMillis=50
  workload: {seconds: 3, idle_threads: 300, stack_depth: 4000, garbage_mb: 500}
  lacks: [Full GC|Pause Full]

- name: update-rs-slow
  planted: g1-update-rs-slow
  collector: g1
  jdks: [8, 17]
  extras: [phases]
  flags: -Xms512m -Xmx512m -XX:MaxGCPauseMillis=50 -XX:G1RSetUpdatingPauseTimePercent=90 -XX:G1ConcRefinementThreads=0
    -XX:-G1UseAdaptiveConcRefinement -XX:G1ConcRefinementGreenZone=100000
  workload: {seconds: 3, live_mb: 64, live_bytes: 32, pointer_writes: 4000000, garbage_mb: 1000}
  lacks: [Full GC|Pause Full]

- name: allocation-spike
  planted: allocation-spike
  collector: g1
  jdks: [21]
  flags: -Xms192m -Xmx192m
  workload: &spiking
    {seconds: 5, live_mb: 24, garbage_mb: 1200, spike_mb: 90, spike_traffic_mb: 600, spike_at: 0.7, spike_length: 0.04}
  shows: [Evacuation Failure]

- {name: allocation-spike, planted: allocation-spike, collector: zgc, jdks: [17], flags: -Xms192m -Xmx192m,
   workload: {<<: *spiking, garbage_mb: 600, spike_mb: 16, spike_traffic_mb: 1500}, shows: ['Allocation Stall \(']}

- name: string-dedup
  planted: g1-string-dedup-slow
  collector: g1
  jdks: [8, 11]
  extras: [phases]
  flags: -Xms640m -Xmx640m -XX:+UseStringDeduplication -XX:StringDeduplicationAgeThreshold=1 -XX:+AlwaysPreTouch
  workload: {seconds: 6, strings: 2000000, garbage_mb: 8000, garbage_bytes: 4096}
  shows: [String Dedup Fixup]

# Finalizable objects that die in the old generation wait for a remark.
- name: pinned-regions
  planted: g1-pinned-regions
  collector: g1
  jdks: [25]
  flags: -Xms128m -Xmx128m
  workload: {seconds: 3, threads: 2, live_mb: 8, garbage_mb: 2500, deflate_mb: 8}
  shows: [Pinned]

# The young generation

- name: young-too-small
  planted: young-gc-too-frequent
  collector: parallel
  jdks: [8, 17]
  flags: -Xms256m -Xmx256m -Xmn6m
  workload: &short-lived {seconds: 2, live_mb: 16, garbage_mb: 1200}
  lacks: [Full GC|Pause Full]

- {name: young-too-small, planted: young-gc-too-frequent, collector: serial, jdks: [21], flags: -Xms256m -Xmx256m -Xmn6m,
   workload: *short-lived, lacks: [Full GC|Pause Full]}

# Sessions outlive one young collection, and the survivor space is a fraction of their size.
- name: premature-promotion
  planted: premature-promotion
  collector: parallel
  jdks: [8, 17]
  flags: &small-survivors -Xms160m -Xmx160m -Xmn64m -XX:SurvivorRatio=30 -XX:-UseAdaptiveSizePolicy
  workload: &sessions {seconds: 4, live_mb: 8, window_mb: 12, window_traffic_mb: 400, garbage_mb: 1400}
  shows: [Full]

- {name: premature-promotion, planted: premature-promotion, collector: serial, jdks: [8, 21], extras: [tenuring],
   flags: -Xms160m -Xmx160m -Xmn64m -XX:SurvivorRatio=30, workload: *sessions, shows: [new threshold 1 ]}
- {name: premature-promotion, planted: premature-promotion, collector: cms, jdks: [8, 11], extras: [tenuring],
   flags: -Xms224m -Xmx224m -Xmn64m -XX:SurvivorRatio=30, workload: *sessions, shows: [new threshold 1 ]}
- {name: premature-promotion, planted: premature-promotion, collector: g1, jdks: [8, 21], extras: [tenuring],
   flags: -Xms192m -Xmx192m -XX:SurvivorRatio=50, workload: *sessions, shows: [new threshold 1 ], lacks: [Full GC|Pause Full]}

# Whatever survives once lives long, yet is copied 15 times before it is promoted.
- name: survivor-recopying
  planted: survivor-recopying
  collector: serial
  jdks: [17]
  extras: [tenuring]
  flags: -Xms384m -Xmx384m -Xmn160m -XX:SurvivorRatio=2
  workload: &long-sessions {seconds: 5, window_mb: 24, window_bytes: 64, window_traffic_mb: 36, garbage_mb: 2800}
  shows: [age  15]

- {name: survivor-recopying, planted: survivor-recopying, collector: cms, jdks: [8], extras: [tenuring],
   flags: -Xms384m -Xmx384m -Xmn160m -XX:SurvivorRatio=2 -XX:MaxTenuringThreshold=15,
   workload: *long-sessions, shows: [age  15]}

# TLABs

- name: tlab-refills
  planted: tlab-refills-high
  collector: parallel
  jdks: [8, 17]
  extras: [tlab]
  flags: &pinned-tlabs -Xms256m -Xmx256m -Xmn96m -XX:-ResizeTLAB -XX:TLABSize=8k
  workload: &small-objects {seconds: 3, threads: 2, garbage_bytes: 64, garbage_mb: 1200}

- {name: tlab-refills, planted: tlab-refills-high, collector: g1, jdks: [8, 21], extras: [tlab],
   flags: -Xms160m -Xmx160m -XX:-ResizeTLAB -XX:TLABSize=8k, workload: *small-objects}

- name: tlab-waste
  planted: tlab-waste-high
  collector: parallel
  jdks: [8, 21]
  extras: [tlab]
  flags: -Xms256m -Xmx256m -Xmn96m -XX:MinTLABSize=1m -XX:TLABSize=1m
  workload: {seconds: 3, idle_threads: 32, idle_wake_ms: 30, garbage_mb: 700}

- name: tlab-slow-allocations
  planted: tlab-slow-allocations
  collector: parallel
  jdks: [8, 17]
  extras: [tlab]
  flags: -Xms512m -Xmx512m -Xmn256m -XX:-UseAdaptiveSizePolicy
  workload: {seconds: 6, threads: 32, garbage_bytes: 65536, garbage_mb: 2600}

# CMS

- name: fragmentation
  planted: cms-fragmentation
  collector: cms
  jdks: [8, 11]
  flags: &early-cms -Xms112m -Xmx112m -Xmn12m -XX:CMSInitiatingOccupancyFraction=30 -XX:+UseCMSInitiatingOccupancyOnly
    -XX:CMSMaxAbortablePrecleanTime=20 -XX:CMSWaitDuration=50
  workload: &fragmenting {seconds: 4.5, fragment_waves: 4, fragment_mb: 84, fragment_kb: 256, garbage_mb: 400}
  shows: ['(?i)promotion failed']

- {name: fragmentation-freelist, planted: cms-fragmentation, collector: cms, jdks: [8, 11], extras: [freelist],
   flags: *early-cms, workload: *fragmenting, shows: ['(?i)promotion failed', Chunk Size]}

- name: concurrent-mode-failure
  planted: cms-concurrent-mode-failure
  collector: cms
  jdks: [8, 11]
  flags: -Xms192m -Xmx192m -Xmn16m -XX:CMSInitiatingOccupancyFraction=95 -XX:+UseCMSInitiatingOccupancyOnly
  workload: {seconds: 4, live_mb: 32, live_bytes: 24, cache_mb: 32, cache_traffic_mb: 800, garbage_mb: 400}
  shows: [concurrent mode failure|Pause Full]

- name: cycles-futile
  planted: cms-cycles-futile
  collector: cms
  jdks: [8, 11]
  flags: -Xms256m -Xmx256m -Xmn64m -XX:CMSInitiatingOccupancyFraction=20 -XX:+UseCMSInitiatingOccupancyOnly
  workload: {seconds: 4, live_mb: 72, garbage_mb: 1400}
  lacks: [Full GC|Pause Full]

# Remark has to scan a large eden full of small objects, because it is scheduled for when eden is 80% full.
- name: remark-slow
  planted: cms-remark-slow
  collector: cms
  jdks: [8]
  flags: -Xms900m -Xmx900m -Xmn700m -XX:SurvivorRatio=100 -XX:CMSInitiatingOccupancyFraction=40
    -XX:+UseCMSInitiatingOccupancyOnly -XX:CMSScheduleRemarkEdenPenetration=80
  workload: {seconds: 4, live_mb: 40, window_mb: 40, window_traffic_mb: 200, garbage_bytes: 24, garbage_mb: 3400}
  shows: [Final Remark]
  lacks: [Full GC|Pause Full]

- name: incremental-mode
  planted: cms-incremental-mode
  collector: cms
  jdks: [8]
  flags: -Xms192m -Xmx192m -Xmn16m -XX:+CMSIncrementalMode
  workload: {seconds: 4, live_mb: 32, live_bytes: 24, cache_mb: 32, cache_traffic_mb: 800, garbage_mb: 400}
  shows: [icms_dc, concurrent mode failure]

# Parallel and Serial

- name: single-threaded-full-gc
  planted: full-gc-single-threaded
  collector: parallel
  jdks: [8]
  flags: -Xms768m -Xmx768m -XX:-UseParallelOldGC -XX:+AlwaysPreTouch
  workload: {seconds: 4, live_mb: 240, live_bytes: 48, cache_mb: 60, cache_bytes: 64, cache_traffic_mb: 900, garbage_mb: 300}
  shows: [PSOldGen]

- name: old-smaller-than-live
  planted: old-smaller-than-live
  collector: parallel
  jdks: [8, 17]
  flags: &young-too-large -Xms256m -Xmx256m -Xmn192m
  workload: &outgrowing-old {seconds: 3, live_mb: 72, garbage_mb: 1800}
  shows: [Full]

- {name: old-smaller-than-live, planted: old-smaller-than-live, collector: serial, jdks: [21],
   flags: *young-too-large, workload: {<<: *outgrowing-old, live_mb: 90}, shows: [Full]}

# Replaced data is long-lived, so no survivor size would keep it out of the old generation.
- name: full-gc-frequent
  planted: full-gc-frequent
  collector: parallel
  jdks: [11, 25]
  flags: -Xms192m -Xmx192m
  workload: {seconds: 3, live_mb: 64, live_bytes: 128, churn_mb: 500, garbage_mb: 500}
  shows: [Full]

- name: heap-resizing
  planted: heap-resizing
  collector: parallel
  jdks: [8, 17]
  flags: &tiny-start -Xms8m -Xmx1g
  workload: &warming-up {seconds: 3, cache_mb: 200, cache_traffic_mb: 200, cache_until: 0.35, garbage_mb: 900}
  shows: [Full]

- {name: heap-resizing, planted: heap-resizing, collector: serial, jdks: [11], flags: *tiny-start,
   workload: *warming-up, shows: [Full]}

# On one CPU the JVM picks Serial by itself.
- name: serial-by-accident
  planted: serial-by-accident
  collector: serial
  select_collector: false
  cpus: 1
  jdks: [8, 21]
  flags: -Xms1g -Xmx1g
  workload: {seconds: 3, live_mb: 250, live_bytes: 48, churn_mb: 30, garbage_mb: 1800}
  shows: [DefNew]

# Collections that something asked for

- name: explicit-gc
  planted: explicit-gc
  collector: g1
  jdks: [8, 21]
  flags: &roomy -Xms256m -Xmx256m
  workload: &calling-gc {seconds: 3, live_mb: 40, live_bytes: 128, garbage_mb: 1200, explicit_gcs: 6}
  shows: ['System\.gc']

- {name: explicit-gc, planted: explicit-gc, collector: parallel, jdks: [17], flags: *roomy, workload: *calling-gc,
   shows: ['System\.gc']}
- {name: explicit-gc, planted: explicit-gc, collector: cms, jdks: [8], flags: *roomy, workload: *calling-gc,
   shows: ['System\.gc']}

- name: diagnostic-gc
  planted: diagnostic-gc
  collector: g1
  jdks: [8, 17]
  flags: *roomy
  workload: {seconds: 3, live_mb: 40, live_bytes: 128, garbage_mb: 1200, histograms: 5}
  shows: [Heap Inspection]

# Metaspace

- name: metaspace-threshold
  planted: metaspace-threshold-gc
  collector: parallel
  jdks: [8, 17]
  flags: *roomy
  workload: {seconds: 4, live_mb: 24, garbage_mb: 1000, classes: 14000, classes_until: 0.3}
  shows: [Metadata GC Threshold]

- name: metaspace-exhausted
  planted: metaspace-exhausted
  collector: parallel
  jdks: [8]
  flags: &capped-metaspace -Xms256m -Xmx256m -XX:MaxMetaspaceSize=20m
  workload: &starting-up {seconds: 3, live_mb: 8, garbage_mb: 1500, classes: 4000, classes_until: 0.5}
  out_of_memory: true
  shows: [Last ditch]

- {name: metaspace-exhausted, planted: metaspace-exhausted, collector: g1, jdks: [17], flags: *capped-metaspace,
   workload: *starting-up, out_of_memory: true, shows: [Metadata GC Clear Soft References]}

- name: class-loader-leak
  planted: class-loader-leak
  collector: g1
  jdks: [21]
  flags: &cycling -Xms160m -Xmx160m
  workload: &redeploying {seconds: 60, live_mb: 16, churn_mb: 300, garbage_mb: 500, classes: 70000}
  shows: [Metadata GC Threshold]

- {name: class-loader-leak, planted: class-loader-leak, collector: parallel, jdks: [8], flags: *cycling,
   workload: *redeploying, shows: [Metadata GC Threshold]}

# A small code cache soon grows by its threshold.
- name: code-cache
  planted: code-cache-full-gc
  collector: serial
  jdks: [21]
  flags: -Xms384m -Xmx384m -XX:ReservedCodeCacheSize=4m
  workload: {seconds: 4, live_mb: 100, live_bytes: 64, garbage_mb: 800, classes: 1500}
  shows: [CodeCache GC]

# References and JNI

- name: reference-processing
  planted: reference-processing-slow
  collector: g1
  jdks: [8, 17]
  extras: [references]
  flags: -Xms512m -Xmx512m -XX:-ParallelRefProcEnabled -XX:MaxGCPauseMillis=50
  workload: {seconds: 4, finalizers: 3000000, garbage_mb: 1500}
  lacks: [Full GC|Pause Full]

- name: soft-references
  planted: soft-reference-pressure
  collector: parallel
  jdks: [8, 17]
  flags: -Xms128m -Xmx128m -XX:SoftRefLRUPolicyMSPerMB=100000
  workload: {seconds: 3, live_mb: 16, soft_mb: 350, garbage_mb: 500}
  shows: [Full]

- name: gclocker
  planted: gclocker-starvation
  collector: g1
  jdks: [8, 17]
  flags: -Xms128m -Xmx128m
  workload: {seconds: 3, threads: 2, live_mb: 8, garbage_mb: 1500, deflate_mb: 8}
  shows: [GCLocker Initiated GC]

# ZGC, Shenandoah and Epsilon. The live set fits easily; allocation outruns the collector.

- name: allocation-stall
  planted: zgc-allocation-stall
  collector: zgc
  jdks: [17, 21]
  flags: -Xms192m -Xmx192m
  workload: &outrunning {threads: 2, live_mb: 48, live_bytes: 32, garbage_bytes: 1024, garbage_mb: 2000}
  shows: ['Allocation Stall \(']

- {name: allocation-stall-generational, planted: zgc-allocation-stall, collector: zgc, jdks: [21],
   flags: -XX:+ZGenerational -Xms192m -Xmx192m, shows: ['Allocation Stall \('],
   workload: &outrunning-young {<<: *outrunning, live_mb: 16, window_mb: 24, window_bytes: 32, window_traffic_mb: 200}}
- {name: allocation-stall-generational, planted: zgc-allocation-stall, collector: zgc, jdks: [25],
   flags: -Xms192m -Xmx192m, workload: *outrunning-young, shows: ['Allocation Stall \(']}

- {name: cycles-continuous, planted: zgc-allocation-stall, collector: zgc, jdks: [17], flags: -Xms160m -Xmx160m,
   workload: {seconds: 4, live_mb: 80, live_bytes: 32, garbage_bytes: 1024, garbage_mb: 2000}}

- {name: degenerated, planted: shenandoah-degenerated, collector: shenandoah, jdks: [17, 25], workload: *outrunning,
   flags: -Xms192m -Xmx192m -XX:+UnlockExperimentalVMOptions -XX:-ShenandoahPacing, shows: [Pause Degenerated]}
- {name: pacing, planted: shenandoah-pacing, collector: shenandoah, jdks: [21], flags: -Xms256m -Xmx256m,
   workload: {<<: *outrunning, threads: 1, garbage_mb: 2500}, shows: [pacing accrued], lacks: [Pause Degenerated, Pause Full]}

# Large arrays need adjacent free regions, which only a compaction provides.
- name: full-gc
  planted: shenandoah-degenerated
  collector: shenandoah
  jdks: [17, 21]
  flags: -Xms128m -Xmx128m
  workload: {live_mb: 40, churn_mb: 300, garbage_mb: 600, humongous_kb: 20000, humongous_count: 30}
  shows: [Pause Full]

- name: exhaustion
  planted: epsilon-exhaustion
  collector: epsilon
  jdks: [11, 21]
  flags: -Xms256m -Xmx256m
  workload: {seconds: 2, garbage_mb: 400}
  out_of_memory: true

# Each kind of OutOfMemoryError, printed after the log of a calm run

- {name: object-too-large, planted: out-of-memory, collector: g1, jdks: [21], flags: *roomy, out_of_memory: true,
   workload: {<<: &calm {seconds: 1.5, live_mb: 8, garbage_mb: 700, print_errors: 1}, excess_heap: 1}}
- {name: array-too-large, planted: array-too-large, collector: g1, jdks: [21], flags: *roomy, out_of_memory: true,
   workload: {<<: *calm, excess_array: 1}}
- {name: direct-memory, planted: direct-memory-exhausted, collector: g1, jdks: [21], flags: *roomy, out_of_memory: true,
   workload: {<<: *calm, excess_direct: 1}}
- {name: no-thread, planted: threads-exhausted, collector: g1, jdks: [21], flags: *roomy, out_of_memory: true,
   workload: {<<: *calm, excess_stack: 1}}
- {name: native-memory, planted: native-memory-exhausted, collector: g1, jdks: [21], flags: *roomy, out_of_memory: true,
   workload: {<<: *calm, excess_native: 1}}

# The operating system

# The JVM believes in eight CPUs and gets one, as under a container quota that it cannot see.
- name: cpu-starvation
  planted: cpu-starvation
  collector: parallel
  jdks: [8, 17]
  cpus: 1
  flags: &too-many-workers -Xms768m -Xmx768m -XX:ActiveProcessorCount=8 -XX:+AlwaysPreTouch
  workload: &copying {seconds: 4, window_mb: 24, window_bytes: 16, window_traffic_mb: 300, garbage_mb: 2000}

- {name: cpu-starvation, planted: cpu-starvation, collector: g1, jdks: [21], cpus: 1, flags: *too-many-workers,
   workload: {<<: *copying, garbage_mb: 3500}}

- name: frozen
  planted: io-stall
  collector: g1
  jdks: [11, 21]
  freeze_seconds: 1.5
  flags: -Xms256m -Xmx256m
  workload: {seconds: 5, window_mb: 4, window_bytes: 64, window_traffic_mb: 200, garbage_mb: 2400}
  shows: ['Real=1\.[5-9]']

# Safepoints

- name: safepoint-sync
  planted: safepoint-sync-slow
  collector: parallel
  jdks: [8, 17]
  extras: [safepoints]
  flags: *roomy
  workload: {seconds: 3, garbage_mb: 1000, counted_loops: 10, loop_millions: 200}

- name: thread-dumps
  planted: non-gc-safepoints
  collector: g1
  jdks: [11, 21]
  flags: *roomy
  workload: {seconds: 3, garbage_mb: 900, idle_threads: 100, stack_depth: 100, thread_dumps: 60}
  shows: [ThreadDump]
