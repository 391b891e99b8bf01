title: Classes keep piling up, a suspected class-loader leak
severity: warning
triage: 0

params:
  min_growth: {default: 25%, why: Lazy loading and the JIT add a little for a long time.}
  min_persistence: {default: 50%, why: Loading at start-up slows down.}
  min_span: {default: 50%, why: Start-up is over early in the log.}
  long_enough: {default: 30min, why: A large application loads classes for minutes.}
  large: {default: 256MiB, why: Few applications have this many classes of their own.}

when:
  - metaspace.growth >= min_growth
  - metaspace.persistence >= min_persistence
  - metaspace.growth_span >= min_span
  - any:
      - log.elapsed >= long_enough
      - metaspace.unloads_classes
      - metaspace.peak >= large
sure_when:
  - log.elapsed >= long_enough
doubt: An application that is still starting looks the same. A longer log would settle it.

explains: [metaspace-exhausted, metaspace-threshold-gc]

finding: >-
  Metaspace kept growing through collections that unload classes, to {metaspace.peak}[[, by
  {metaspace.growth_per_minute} a minute]].
why: >-
  A class is unloaded only when its loader is unreachable. Redeployments, scripts and generated proxies leak
  loaders if anything still refers to them.
evidence:
  metaspace.growth: the floor of metaspace rises

fix:
  advice: >-
    No flag cures this. jcmd PID VM.classloader_stats shows which loaders multiply, and a heap dump what holds them.

doc:
  means: Metaspace, which holds the loaded classes, keeps growing.
  remedy: >-
    No flag cures this. `jcmd PID VM.classloader_stats` shows which class loaders multiply, and a heap dump shows what
    holds them.
  false_alarms: An application that is still starting looks the same. A longer log settles it.

examples:
  - name: growing all day
    given: &growing {metaspace.growth: 60%, metaspace.persistence: 100%, metaspace.growth_span: 95%, log.elapsed: 8h}
    expect: {outcome: fired, flags: []}
  - name: levelled off
    given: {<<: *growing, metaspace.persistence: 3%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/formats/parallel-jdk11-standard.log.gz
    flags: -XX:+UseParallelGC -Xms32m -Xmx64m -XX:MetaspaceSize=8m
    expect: {outcome: fired}
