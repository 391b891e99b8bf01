# Every collector under stress, for the grammar. No cause is planted: all of them are present at once.

- name: serial
  collector: serial
  jdks: [8, 11, 17, 21, 25]
  levels: &levels [terse, standard, detailed]
  flags: &small-heap -Xms32m -Xmx64m -XX:MetaspaceSize=8m
  workload: &stress
    garbage_mb: 120
    live_mb: 24
    churn_mb: 50
    humongous_kb: 1500
    humongous_count: 30
    humongous_kept: 4
    classes: 1500
    classes_kept: 600
    weak_references: 200
    weak_kept: 50
    finalizers: 50
    soft_mb: 0.25
    deflate_mb: 0.5
    thread_dumps: 1
    explicit_gcs: 1
    final_gc: 1
  shows: &full [Full]

- {name: parallel, collector: parallel, jdks: [8, 11, 17, 21, 25], levels: *levels, flags: *small-heap,
   workload: *stress, shows: *full}

- {name: parnew-serialold, collector: serial, select_collector: false, jdks: [8], levels: *levels,
   flags: -XX:+UseParNewGC -Xms32m -Xmx64m -XX:MetaspaceSize=8m, workload: *stress, shows: *full}

# Paced, so that some cycles finish; the spike makes others fail.
- name: cms
  collector: cms
  jdks: [8, 11]
  levels: *levels
  flags: -Xms64m -Xmx64m -Xmn12m -XX:MetaspaceSize=8m
  workload: &stress-with-spike
    {<<: *stress, seconds: 1, spike_mb: 12, spike_traffic_mb: 80, spike_at: 0.7}
  shows: *full

- {name: icms, collector: cms, jdks: [8], levels: *levels, workload: *stress-with-spike, shows: *full,
   flags: -XX:+CMSIncrementalMode -Xms64m -Xmx64m -Xmn12m -XX:MetaspaceSize=8m}

- name: g1
  collector: g1
  jdks: [8, 11, 17, 21, 25]
  levels: [terse, standard]
  flags: *small-heap
  workload: {<<: *stress-with-spike, spike_mb: 18, spike_traffic_mb: 60}
  shows: *full

# The region-based collectors write tens of kilobytes for each collection at the detailed level, so they do less.
- name: g1
  collector: g1
  jdks: [8, 11, 17, 21, 25]
  levels: [detailed]
  flags: -Xms48m -Xmx48m -XX:MetaspaceSize=8m -XX:G1HeapWastePercent=1
  workload: &brief-stress
    {<<: *stress, seconds: 0.7, garbage_mb: 30, live_mb: 16, churn_mb: 16, humongous_count: 4, humongous_kept: 1,
     classes: 1000, spike_mb: 19, spike_traffic_mb: 28, spike_at: 0.8}
  shows: ['(?i)to-space exhausted|Evacuation Failure', '(?i)\(mixed\)']

- name: zgc
  collector: zgc
  jdks: [17, 21, 25]  # generational on 25 only
  levels: [terse, standard]
  flags: &zgc-heap -Xms64m -Xmx128m -XX:MetaspaceSize=8m
  workload: &zgc-stress {<<: *stress-with-spike, spike_mb: 16, spike_traffic_mb: 250}
  shows: &stall ['Allocation Stall \(']

- {name: zgc, collector: zgc, jdks: [17, 21, 25], levels: [detailed], shows: *stall,
   flags: -Xms80m -Xmx80m -XX:MetaspaceSize=8m, workload: &brief-zgc-stress
     {<<: *brief-stress, seconds: 0, garbage_mb: 10, churn_mb: 4, live_bytes: 64, spike_mb: 4, spike_traffic_mb: 70}}

# On 11 a single buffer of over 256 KB takes a 32 MB page.
- {name: zgc, collector: zgc, jdks: [11], levels: *levels, flags: -Xms80m -Xmx80m -XX:MetaspaceSize=8m,
   workload: {<<: *brief-zgc-stress, humongous_kb: 200, deflate_mb: 0, spike_traffic_mb: 150}, shows: *stall}

- {name: zgc-generational, collector: zgc, jdks: [21], levels: [terse, standard], workload: *zgc-stress,
   flags: -XX:+ZGenerational -Xms64m -Xmx128m -XX:MetaspaceSize=8m, shows: *stall}
- {name: zgc-generational, collector: zgc, jdks: [21], levels: [detailed], workload: *brief-zgc-stress,
   flags: -XX:+ZGenerational -Xms80m -Xmx80m -XX:MetaspaceSize=8m, shows: *stall}

# Little pacing, so that a short burst degenerates; explicit collections give the Full GCs.
- name: shenandoah
  collector: shenandoah
  jdks: [17, 21, 25]
  levels: *levels
  flags: -Xms64m -Xmx64m -XX:MetaspaceSize=8m -XX:-ExplicitGCInvokesConcurrent
    -XX:+UnlockExperimentalVMOptions -XX:ShenandoahPacingMaxDelay=1 -XX:ShenandoahRegionSize=2m
  workload: &shenandoah-stress {<<: *brief-zgc-stress, spike_traffic_mb: 80, spike_bytes: 1000000, live_bytes: 32}
  shows: &degenerated [Pause Degenerated, Pause Full]

- {name: shenandoah-generational, collector: shenandoah, jdks: [25], levels: *levels,
   flags: -XX:ShenandoahGCMode=generational -Xms64m -Xmx64m -XX:MetaspaceSize=8m -XX:-ExplicitGCInvokesConcurrent
     -XX:+UnlockExperimentalVMOptions -XX:ShenandoahPacingMaxDelay=1 -XX:ShenandoahRegionSize=2m,
   workload: *shenandoah-stress, shows: *degenerated}

- {name: epsilon, collector: epsilon, jdks: [11, 17, 21, 25], levels: *levels,
   flags: -Xms64m -Xmx320m -XX:MetaspaceSize=8m, workload: *stress}

# Full trace level prints lines for single objects and regions, so these runs are tiny.

- name: serial
  collector: serial
  jdks: [17, 25]
  levels: [trace]
  flags: &tiny-heap -Xms16m -Xmx16m
  workload: &glimpse {garbage_mb: 16, live_mb: 1, churn_mb: 1, humongous_count: 8, humongous_kept: 4, final_gc: 1}

- {name: parallel, collector: parallel, jdks: [17, 25], levels: [trace], flags: *tiny-heap, workload: *glimpse}
- {name: cms, collector: cms, jdks: [11], levels: [trace], flags: *tiny-heap, workload: *glimpse}
- {name: g1, collector: g1, jdks: [11, 21, 25], levels: [trace], flags: *tiny-heap, workload: *glimpse}
- {name: zgc, collector: zgc, jdks: [17, 25], levels: [trace], flags: -Xms48m -Xmx48m, workload: *glimpse}
- {name: shenandoah, collector: shenandoah, jdks: [21, 25], levels: [trace], flags: *tiny-heap, workload: *glimpse}
- {name: epsilon, collector: epsilon, jdks: [21], levels: [trace], flags: -Xms16m -Xmx64m, workload: *glimpse}
