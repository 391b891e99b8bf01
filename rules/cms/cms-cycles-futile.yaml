title: CMS cycles keep running and find little to free
severity: by-harm
applies: {collector: cms}
triage: 6
per_incident: true

params:
  min_cycles: {default: 8, why: A few in a row happen at start-up.}
  max_spacing: {default: 1, why: The next cycle starts with the next young collection or sooner.}
  max_freed: {default: 3%, why: A cycle that frees less was not needed yet.}
  min_duty: {default: 2%, why: Cycles that lie hours apart cost nothing however few collections come between them.}
  max_duty: {default: 10%, why: The cycles then take CPU that the application may miss.}

when:
  - cycles.number >= min_cycles
  - cycles.spacing <= max_spacing
  - cycles.freed_share < max_freed
  - first_known(cycles.own_duty, min_duty) >= min_duty
warning_when:
  - first_known(cycles.duty, max_duty) >= max_duty

sign_of: [crowded-heap]
leads_to: [time-lost]
explains: [cms-remark-slow, cms-initial-mark-slow]

finding: >-
  CMS ran {cycles.number} cycles.[[ Between the first and the last, one was under way {cycles.own_duty} of the time.]] The median one freed {cycles.freed_share} of the old
  generation.[[ They typically start at {cycles.usual_start} of it.]]
why: Each cycle costs CPU and two pauses, however little it frees.
costs: [cycles.paused]
evidence:
  cycles.number: yet another cycle

fix:
  - use: cms-unload-classes
  - only_if: [cycles.usual_start >= 50%, cycles.usual_start < 60%, cycles.spacing == 0, flag.CMSBootstrapOccupancy <= 50,
      "not first_known(chosen.CMSInitiatingOccupancyFraction, false)", not flag.UseCMSInitiatingOccupancyOnly]
    set: {CMSBootstrapOccupancy: 80, CMSScavengeBeforeRemark: true}
    reason: >-
      CMS starts its first cycle when the old generation is half full, and then goes by estimates that only young collections renew.
      A higher mark puts that cycle off. A young collection before each remark renews the estimates, and leaves it little to rescan.
    effect: These cycles after start-up should not happen.
    cost: The first cycle has less room to finish in, and each has one more young collection.
    verify: The next log should have no run of cycles after start-up.
  - let:
      start: max(first_known(cycles.usual_floor, cycles.start_fill) + 12%, 60%)
    only_if: [start <= 82%, "first_known(cms.mode_failures, 0) == 0"]  # else a later start does harm
    set: {CMSInitiatingOccupancyFraction: ceil(start / 1%), UseCMSInitiatingOccupancyOnly: true}
    reason: A cycle then starts only when garbage has gathered above the live set.
    effect: Far fewer cycles.
    cost: Less room is left while a cycle runs.
    verify: Count the cycles in the next log, and check that no Full GC appears.
  - use: heap
    only_if: ["first_known(cms.mode_failures, 0) == 0"]
    otherwise: >-
      Find what stays in the old generation: a class histogram (jmap -histo PID) names it. If a Full GC frees what cycles do not,
      it is held through classes or soft references.

doc:
  means: CMS runs one cycle after another, and each frees almost nothing.
  remedy: >-
    Raise the threshold for a cycle above the live data. If there is no room for that, enlarge the heap, or find what
    stays in the old generation with a class histogram (`jmap -histo PID`).
  false_alarms: A log that covers only the loading of long-lived data looks the same, since nothing has died yet.

examples:
  - name: a threshold of 30 under a live set of 55%
    flags: -XX:+UseConcMarkSweepGC -XX:CMSInitiatingOccupancyFraction=30 -XX:+UseCMSInitiatingOccupancyOnly
    given: &futile {cycles.number: 300, cycles.spacing: 0, cycles.freed_share: 0.1%, cycles.usual_floor: 55%}
    expect: {outcome: fired, flags: ["-XX:CMSInitiatingOccupancyFraction=67"]}
  - name: the first cycles start at half, and no young collection comes
    jdk: 8
    flags: -XX:+UseConcMarkSweepGC
    given: {<<: *futile, cycles.usual_start: 51%}
    expect: {outcome: fired, flags: ["-XX:CMSBootstrapOccupancy=80", "-XX:+CMSScavengeBeforeRemark"]}
  - name: only a Full GC unloads the classes that hold the garbage
    jdk: 7
    flags: -XX:+UseConcMarkSweepGC
    given: {<<: *futile, cycles.usual_start: 99%, full.freed_share: 96%, metaspace.shrinkings: 1}
    expect: {outcome: fired, flags: ["-XX:+CMSClassUnloadingEnabled"]}
  - name: busy cycles that do free memory
    given: {<<: *futile, cycles.freed_share: 15%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/cycles-futile-jdk11.log.gz
    flags: -XX:+UseConcMarkSweepGC -Xms256m -Xmx256m -Xmn64m -XX:CMSInitiatingOccupancyFraction=20 -XX:+UseCMSInitiatingOccupancyOnly
    expect: {outcome: fired}
