# Each entry plants a trouble, or two. corpus/README.md explains the workload's parameters.

# The live set fills most of the heap.

- name: heap-too-small
  collector: g1
  jdks: [8, 17, 25]
  cure: heap
  symptoms: [failures]
  flags: -Xms96m -Xmx96m
  workload: &crowded {seconds: 1.5, live_mb: 79..82, churn_mb: 70, garbage_mb: 250}

- {name: heap-too-small, collector: serial, jdks: [21], cure: heap, symptoms: [failures], flags: -Xms64m -Xmx64m,
   scale: [1, 1.2], workload: {<<: *crowded, live_mb: 48..52, churn_mb: 30}}
- {name: heap-too-small, collector: parallel, jdks: [8, 17], cure: heap, symptoms: [failures], flags: -Xmx96m,
   workload: {<<: *crowded, live_mb: 66..70, churn_mb: 50}}
- {name: heap-too-small, collector: cms, jdks: [11], cure: heap, symptoms: [failures], flags: -Xms96m -Xmx96m,
   workload: {<<: *crowded, live_mb: 72..76, churn_mb: 40}}
- {name: heap-too-small, collector: zgc, jdks: [17, 25], cure: heap, symptoms: [failures], flags: -Xms128m -Xmx128m,
   workload: &crowded-small {seconds: 2, live_mb: 94..98, live_bytes: 256, churn_mb: 2, garbage_mb: 400}}
- {name: heap-too-small, collector: shenandoah, jdks: [21], cure: heap, symptoms: [failures], flags: -Xms128m -Xmx128m,
   workload: {<<: *crowded-small, live_mb: 104..107}}
- {name: heap-too-small-large, collector: parallel, jdks: [21], cure: heap, symptoms: [failures],
   flags: -Xms1024m -Xmx1024m, scale: [1, 1.1], levels: [terse],
   workload: {live_mb: 720..760, live_bytes: 32768, churn_mb: 100, garbage_mb: 2000, garbage_bytes: 4096}}

# Allocation outruns a concurrent collector, whose heap must also hold what arrives during a cycle.

- name: allocation-stall
  collector: zgc
  jdks: [11, 21]
  cure: heap
  symptoms: [failures]
  flags: -Xms128m -Xmx128m
  workload: &outrunning {seconds: 2.5, threads: 2, live_mb: 40..48, live_bytes: 64, garbage_bytes: 1024, garbage_mb: 1500}

- {name: allocation-stall, collector: zgc, jdks: [25], cure: heap, symptoms: [failures], flags: -Xms128m -Xmx128m,
   workload: {<<: *outrunning, live_mb: 24, window_mb: 24, window_bytes: 64, window_traffic_mb: 260, garbage_mb: 1400}}
- {name: degenerated, collector: shenandoah, jdks: [17, 25], cure: heap, symptoms: [failures],
   flags: -Xms128m -Xmx128m -XX:+UnlockExperimentalVMOptions -XX:-ShenandoahPacing,
   workload: {<<: *outrunning, live_mb: 56..64}}
- {name: allocation-flat-out, collector: zgc, jdks: [17], cure: heap, symptoms: [failures], flags: -Xms192m -Xmx192m,
   workload: {live_mb: 48, live_bytes: 64, garbage_bytes: 1024, garbage_mb: 4000}}
- {name: pacing, collector: shenandoah, jdks: [21], cure: heap, symptoms: [paced], flags: -Xms128m -Xmx128m,
   workload: {<<: *outrunning, live_mb: 48..56, garbage_mb: 1000}}

# G1

- name: humongous
  collector: g1
  jdks: [8, 11, 21]
  symptoms: [humongous]
  flags: -Xms256m -Xmx256m
  workload: &buffers
    {seconds: 1.5, live_mb: 40, garbage_mb: 150, humongous_kb: 520..1900, humongous_count: 1200, humongous_kept: 8}

# The buffers that stay live crowd the heap. Larger regions alone bring Full GCs, so this one lacks heap too.
- {name: humongous-crowded, collector: g1, jdks: [17, 25], cure: heap, symptoms: [humongous],
   flags: -Xms128m -Xmx128m, scale: [1, 1.1],
   workload: {seconds: 2, live_mb: 24, live_bytes: 48, churn_mb: 6, garbage_mb: 150,
              humongous_kb: 520..560, humongous_count: 1200, humongous_kept: 56}}
- {name: humongous-terse, collector: g1, jdks: [17], symptoms: [humongous], flags: -Xmx512m, levels: [terse],
   workload: {<<: *buffers, humongous_count: 1600, humongous_kept: 2}}
- {name: humongous-large, collector: g1, jdks: [21], symptoms: [humongous], flags: -Xms2048m -Xmx2048m, scale: [1, 1.2],
   workload: {live_mb: 700, live_bytes: 32768, garbage_mb: 100, humongous_kb: 2100..7000, humongous_count: 900, humongous_kept: 4}}

- name: marking-late
  collector: g1
  jdks: [8]
  symptoms: [failures]
  flags: -Xms256m -Xmx256m -XX:InitiatingHeapOccupancyPercent=92..98
  workload: &ageing {seconds: 3, live_mb: 24, cache_mb: 40..50, cache_traffic_mb: 800, garbage_mb: 300}

- {name: marking-late, collector: g1, jdks: [11, 17, 25], symptoms: [failures], workload: *ageing,
   flags: -Xms256m -Xmx256m -XX:InitiatingHeapOccupancyPercent=92..98 -XX:-G1UseAdaptiveIHOP}

- {name: marking-futile, collector: g1, jdks: [8], symptoms: [cycles],
   flags: -Xms192m -Xmx192m -XX:InitiatingHeapOccupancyPercent=5..15,
   workload: {seconds: 2.5, live_mb: 50..70, garbage_mb: 2800}}

- {name: young-size-fixed, collector: g1, jdks: [11, 21], symptoms: [pause_p95], scale: [1.8, 2.2],
   flags: -Xms768m -Xmx768m -Xmn300m -XX:MaxGCPauseMillis=30,
   workload: {seconds: 2, window_mb: 100, window_bytes: 48, window_traffic_mb: 560, garbage_mb: 1400}}

- {name: goal-too-tight, collector: g1, jdks: [8, 17, 25], symptoms: [pauses],
   flags: -Xms256m -Xmx256m -XX:MaxGCPauseMillis=1..2,
   workload: {seconds: 1.5, window_mb: 4, window_bytes: 64, window_traffic_mb: 120, garbage_mb: 1800}}

# The young generation

- name: young-too-small
  collector: parallel
  jdks: [8, 25]
  symptoms: [pauses]
  flags: -Xms256m -Xmx256m -Xmn4..10m
  workload: &short-lived {seconds: 1.2, live_mb: 16, window_mb: 1, window_traffic_mb: 20, garbage_mb: 1000}

- {name: young-too-small, collector: serial, jdks: [17], symptoms: [pauses], flags: -Xms256m -Xmx256m -Xmn4..10m,
   levels: [terse], workload: *short-lived}
- {name: young-too-small, collector: g1, jdks: [21], symptoms: [pauses], flags: -Xms256m -Xmx256m -Xmn6..12m,
   workload: *short-lived}
- {name: young-too-small-large, collector: cms, jdks: [8], symptoms: [pauses], flags: -Xms3072m -Xmx3072m -Xmn16..24m,
   workload: {<<: *short-lived, live_mb: 100, garbage_mb: 2000}}

# Sessions outlive one young collection, and the survivor space is a fraction of their size.
- name: premature-promotion
  collector: parallel
  jdks: [8, 21]
  symptoms: [promotion]
  flags: -Xms192m -Xmx192m -Xmn64m -XX:SurvivorRatio=20..40 -XX:-UseAdaptiveSizePolicy
  workload: &sessions {seconds: 2, live_mb: 8, window_mb: 8..12, window_traffic_mb: 450, garbage_mb: 1400}

- {name: premature-promotion, collector: serial, jdks: [11], symptoms: [promotion], workload: *sessions,
   flags: &small-survivors -Xms192m -Xmx192m -Xmn64m -XX:SurvivorRatio=20..40}
- {name: premature-promotion, collector: cms, jdks: [8], symptoms: [promotion], workload: *sessions, flags: *small-survivors}
- {name: premature-promotion, collector: g1, jdks: [17], symptoms: [promotion],
   flags: -Xms192m -Xmx192m -XX:SurvivorRatio=40..60, workload: {<<: *sessions, window_traffic_mb: 700, garbage_mb: 2000}}
- {name: tenuring-off, collector: cms, jdks: [11], symptoms: [promotion], workload: {<<: *sessions, window_mb: 6..8},
   flags: -Xms192m -Xmx192m -Xmn64m -XX:MaxTenuringThreshold=0}
- {name: tenuring-off, collector: g1, jdks: [21], symptoms: [promotion], workload: *sessions,
   flags: -Xms192m -Xmx192m -XX:MaxTenuringThreshold=0}
- {name: promotion-small-young, collector: parallel, jdks: [17], symptoms: [promotion], workload: *sessions,
   flags: -Xms256m -Xmx256m -Xmn16..24m}
- {name: promotion-small-young, collector: g1, jdks: [11], symptoms: [promotion], workload: *sessions,
   flags: -Xms256m -Xmx256m -Xmn16..24m}

- {name: young-too-large, collector: parallel, jdks: [11], symptoms: [failures], flags: -Xms256m -Xmx256m -Xmn192m,
   workload: &outgrowing-old {seconds: 1.5, live_mb: 76..90, garbage_mb: 2400}}
- {name: young-too-large, collector: serial, jdks: [8], symptoms: [failures], flags: -Xms256m -Xmx256m -Xmn192m,
   workload: {<<: *outgrowing-old, live_mb: 88..100}}

# Long-lived data is replaced, so no survivor space would keep it out of an old generation that is half full.
- {name: old-turnover, collector: parallel, jdks: [11], cure: heap, symptoms: [failures], flags: -Xms192m -Xmx192m,
   workload: &turning-over {seconds: 2, live_mb: 64..76, churn_mb: 450, garbage_mb: 500}}
- {name: old-turnover, collector: serial, jdks: [25], cure: heap, symptoms: [failures], flags: -Xms192m -Xmx192m,
   workload: *turning-over}

- {name: heap-resizing, collector: serial, jdks: [11], symptoms: [failures], flags: -Xms8m -Xmx1024m,
   workload: {seconds: 1.5, cache_mb: 200, cache_traffic_mb: 220, cache_until: 0.35, garbage_mb: 900}}

# CMS

- {name: cms-late, collector: cms, jdks: [8, 11], symptoms: [failures],
   flags: -Xms256m -Xmx256m -Xmn16m -XX:CMSInitiatingOccupancyFraction=97..99 -XX:+UseCMSInitiatingOccupancyOnly,
   workload: {seconds: 4, live_mb: 24, live_bytes: 64, cache_mb: 32, cache_traffic_mb: 1100, garbage_mb: 300}}

- name: cms-fragmentation
  collector: cms
  jdks: [8, 11]
  cure: heap  # the collector that cures it needs more headroom
  symptoms: [failures]
  flags: -Xms112m -Xmx112m -Xmn12m -XX:CMSInitiatingOccupancyFraction=30 -XX:+UseCMSInitiatingOccupancyOnly
    -XX:CMSMaxAbortablePrecleanTime=20 -XX:CMSWaitDuration=50
  workload: {seconds: 4, fragment_waves: 4, fragment_mb: 84, fragment_kb: 200..300, garbage_mb: 300}

# Collections that something asked for

- name: explicit-gc
  collector: g1
  jdks: [8, 25]
  symptoms: [explicit]
  flags: -Xms256m -Xmx256m
  workload: &calling-gc {seconds: 1.5, live_mb: 40, live_bytes: 256, garbage_mb: 600, explicit_gcs: 5..9}

- {name: explicit-gc, collector: cms, jdks: [8], symptoms: [explicit], flags: -Xms256m -Xmx256m, workload: *calling-gc}
- {name: explicit-gc, collector: serial, jdks: [17], symptoms: [explicit], flags: -Xms256m -Xmx256m, workload: *calling-gc}
- {name: explicit-gc-large, collector: parallel, jdks: [17], symptoms: [explicit], flags: -Xms4096m -Xmx4096m,
   levels: [terse], workload: *calling-gc}

- {name: metaspace-threshold, collector: parallel, jdks: [8, 17], symptoms: [metadata], flags: -Xms256m -Xmx256m,
   workload: &loading {seconds: 2, live_mb: 24, garbage_mb: 600, classes: 11000..14000, classes_until: 0.4}}
- {name: metaspace-exhausted, collector: g1, jdks: [21], symptoms: [out_of_memory],
   flags: -Xms256m -Xmx256m -XX:MaxMetaspaceSize=18..22m, workload: {<<: *loading, classes: 4000}}

# TLABs. Only logs with TLAB lines can show this.

- name: tlab-pinned
  collector: parallel
  jdks: [8]
  symptoms: [refills]
  levels: [standard]
  extras: [tlab]
  flags: -Xms256m -Xmx256m -Xmn96m -XX:-ResizeTLAB -XX:TLABSize=4..16k
  workload: &small-objects {seconds: 1.5, threads: 2, garbage_bytes: 64, garbage_mb: 1000}

- {name: tlab-pinned, collector: g1, jdks: [21], symptoms: [refills], levels: [standard], extras: [tlab],
   flags: -Xms160m -Xmx160m -XX:-ResizeTLAB -XX:TLABSize=4..16k, workload: *small-objects}

# Two causes at once

- {name: humongous+explicit-gc, collector: g1, jdks: [17], symptoms: [humongous, explicit], flags: -Xms256m -Xmx256m,
   workload: {<<: *buffers, explicit_gcs: 5..7}}
- {name: young-too-small+metaspace, collector: parallel, jdks: [11], symptoms: [pauses, metadata],
   flags: -Xms256m -Xmx256m -Xmn4..8m, workload: {<<: *loading, garbage_mb: 1200}}
- {name: promotion+tlab, collector: serial, jdks: [25], symptoms: [promotion, refills], levels: [standard], extras: [tlab],
   flags: -Xms192m -Xmx192m -Xmn64m -XX:SurvivorRatio=30 -XX:-ResizeTLAB -XX:TLABSize=8k, workload: *sessions}
- {name: heap-too-small+explicit-gc, collector: g1, jdks: [21], cure: heap, symptoms: [failures, explicit],
   flags: -Xms96m -Xmx96m, workload: {<<: *crowded, explicit_gcs: 5..7}}

# Leaks, which no flag cures

- name: leak
  collector: parallel
  jdks: [8]
  cure: none
  symptoms: [out_of_memory]
  flags: -Xms96m -Xmx96m
  workload: &leaking {seconds: 50, live_mb: 12, churn_mb: 150, garbage_mb: 1200, leak_mb: 100}

- {name: leak-early, collector: g1, jdks: [25], cure: none, symptoms: [cycles], flags: -Xms128m -Xmx128m,
   workload: {<<: *leaking, seconds: 45, churn_mb: 300, leak_mb: 85}}

# The same growth within seconds is a program that loads more data than fits.

- {name: loading, collector: g1, jdks: [11, 21], cure: heap, symptoms: [out_of_memory], flags: -Xms96m -Xmx96m,
   workload: &loading-data {seconds: 2.5, live_mb: 12, churn_mb: 150, garbage_mb: 400, leak_mb: 100}}
- {name: loading, collector: cms, jdks: [8], cure: heap, symptoms: [out_of_memory], flags: -Xms96m -Xmx96m,
   workload: *loading-data}
- {name: loading, collector: zgc, jdks: [21], cure: heap, symptoms: [out_of_memory], flags: -Xms96m -Xmx96m,
   workload: {<<: *loading-data, churn_mb: 10}}

# Apache Tomcat with one servlet. Each request replaces a cart in its visitor's session and renders a page.

- {name: tomcat-heap-too-small, program: tomcat, collector: parallel, jdks: [17], cure: heap, symptoms: [failures],
   flags: -Xms96m -Xmx96m, workload: {seconds: 3, requests: 1500, sessions_mb: 58..60, cart_kb: 128, page_kb: 32}}
- {name: tomcat-humongous, program: tomcat, collector: g1, jdks: [21], symptoms: [humongous],
   flags: -Xms256m -Xmx256m, workload: {seconds: 3, requests: 900, sessions_mb: 4, cart_kb: 32, page_kb: 600..1500}}
- {name: tomcat-young-too-small, program: tomcat, collector: serial, jdks: [11], symptoms: [pauses],
   flags: -Xms256m -Xmx256m -Xmn4..6m, workload: {seconds: 3, requests: 1500, sessions_mb: 2, cart_kb: 8, page_kb: 300}}
