# Well-sized services: young collections some hundreds of milliseconds apart, and short pauses.

- name: healthy
  collector: g1
  jdks: [8, 11, 17, 21, 25]
  flags: &sized -Xms256m -Xmx256m -XX:+AlwaysPreTouch
  workload: &service {seconds: 6, threads: 2, live_mb: 4, window_mb: 1, window_traffic_mb: 60, garbage_mb: 1900}
  lacks: &failures ['\[Full GC|Pause Full', '(?i)to-space exhausted|Evacuation Failure|promotion failed',
                    'Allocation Stall \(', Pause Degenerated]

- {name: healthy, collector: parallel, jdks: [8, 17, 25], workload: *service, lacks: *failures,
   flags: &generations -Xms384m -Xmx384m -Xmn160m -XX:+AlwaysPreTouch}
- {name: healthy, collector: serial, jdks: [8, 21], flags: *generations, workload: *service, lacks: *failures}
- {name: healthy, collector: cms, jdks: [8, 11], flags: *generations, workload: *service, lacks: *failures}
- {name: healthy, collector: zgc, jdks: [11, 17, 25], workload: *service, lacks: *failures,
   flags: &headroom -Xms512m -Xmx512m -XX:+AlwaysPreTouch}
- {name: healthy-generational, collector: zgc, jdks: [21], workload: *service, lacks: *failures,
   flags: -XX:+ZGenerational -Xms512m -Xmx512m -XX:+AlwaysPreTouch}
- {name: healthy, collector: shenandoah, jdks: [17, 21], flags: *sized, workload: *service, lacks: *failures}
- {name: healthy-generational, collector: shenandoah, jdks: [25], workload: *service, lacks: *failures,
   flags: -XX:ShenandoahGCMode=generational -Xms256m -Xmx256m -XX:+AlwaysPreTouch}

- {name: healthy-tlab-tenuring, collector: g1, jdks: [8, 21], extras: [tlab, tenuring], flags: *sized,
   workload: *service, lacks: *failures}
- {name: healthy-tlab-tenuring, collector: parallel, jdks: [17], extras: [tlab, tenuring], flags: *generations,
   workload: *service, lacks: *failures}
- {name: healthy-tlab-tenuring, collector: cms, jdks: [8], extras: [tlab, tenuring, freelist], flags: *generations,
   workload: *service, lacks: *failures}

# The JVM exits while marking is under way, and says so with the same words as after a Full GC.
- name: healthy-abort-at-exit
  collector: g1
  jdks: [21]
  flags: -Xms256m -Xmx256m -XX:+AlwaysPreTouch -XX:+ExplicitGCInvokesConcurrent
  workload: {<<: *service, live_bytes: 24, exit_while_marking: 1}
  shows: [Concurrent Mark Abort]
  lacks: *failures

# A cache fills during the first third and then stays level, which must not be taken for a leak.
- name: healthy-cache
  collector: zgc
  jdks: [17]
  flags: -Xms384m -Xmx384m -XX:+AlwaysPreTouch
  workload: &caching {<<: *service, seconds: 8, cache_mb: 60, cache_traffic_mb: 180, cache_bytes: 8192, garbage_mb: 2600}
  lacks: *failures

- {name: healthy-cache, collector: shenandoah, jdks: [21], flags: -Xms384m -Xmx384m -XX:+AlwaysPreTouch,
   workload: *caching, lacks: *failures}
- {name: healthy-cache, collector: g1, jdks: [21], flags: -Xms320m -Xmx320m -XX:+AlwaysPreTouch,
   workload: {<<: *caching, cache_traffic_mb: 60, cache_until: 0.35}, lacks: *failures}
