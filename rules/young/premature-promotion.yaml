title: Short-lived objects are promoted to the old generation
severity: by-harm
applies: {collector: [parallel, serial, cms, g1]}
triage: 5
per_incident: true

params:
  long_lived: {default: 4, why: With this many times the survivors live they may well outlive any survivor space.}
  min_early: {default: 60%, why: A burst now and then may overflow the survivor space.}
  min_promoted: {default: 3%, why: Less does not fill the old generation to any effect.}
  min_died: {default: 30%, why: Data that stays live belongs in the old generation.}
  max_lifetime: {default: 40, why: No survivor space could hold objects for many more collections.}
  held_life: {default: 6, why: "A survivor space copies an object at each collection, so holding it longer costs more than promoting it."}
  late_start: {default: 75%, why: A CMS cycle that starts later is the thing to fix.}
  brief_life: {default: 5, why: A survivor space holds such objects until they die.}
  well_filled: {default: 45%, why: Shrinking such an old generation brings more Full GCs than it saves.}
  max_overhead: {default: 2%, formerly: costly, why: Promotion that costs less is not worth a change.,
    goals: {throughput: {default: 10%, why: Below this even half the GC time would shorten a job by under 5%.}}}

when:
  - young.early_promotion_share >= min_early
  - promotion.share >= min_promoted
  - promotion.died_share >= min_died
  - promotion.lifetime <= max_lifetime
  # The lifetime is overstated by data that never dies, so flags that force early promotion are evidence too.
  - any:
      - promotion.lifetime <= held_life
      - flag.SurvivorRatio > 8
      - flag.MaxTenuringThreshold < 6
      - flags.fix_young_size
  - not concluded.heap_too_small
  - not concluded.leak
  # G1 keeps eden small on purpose while it misses its goal.
  - any:
      - jvm.collector != "g1"
      - not phases.are_slow
  # When CMS often fails, an earlier cycle is the surer cure, unless they start early and the objects soon die.
  - any:
      - jvm.collector != "cms"
      - cms.mode_failures <= cycles.number / 5
      - cycles.start_fill < late_start
  - any:
      - jvm.collector != "cms"
      - cms.mode_failures <= cycles.number / 5
      - promotion.lifetime <= brief_life
  # Survivors that could only be held at the expense of a well-filled old generation need more heap instead.
  - any:
      - jvm.collector == "g1"
      - jvm.collector == "cms"
      - live.fill < well_filled
      - young.size >= 5 * young.surviving
sure_when:
  - young.threshold > 0
doubt: The ages of the survivors would show how long these objects live.

sign_of: [small-eden, squeezed-eden]
leads_to: [full-gcs, costly-young-gcs, time-lost]
explains: [cms-promotion-failed, pause-too-long]

finding: >-
  {promotion.share} of the allocation is promoted[[ ({promotion.rate})]], mostly within two collections, and
  {promotion.died_share} of that died in the old generation.[[ Nineteen in twenty young collections find
  {young.surviving} or less alive.]]
why: >-
  What does not fit the survivor space goes straight to the old generation, where only a Full GC or a
  concurrent cycle can free it.
costs: [young.early_promotion_share]
sites: allocation
evidence:
  young.early_promotion_share: much is promoted here
  young.threshold: the age at which objects are promoted

fix:
  - only_if: [jvm.collector == "g1", flags.fix_young_size, young.share < 30%]
    remove: [NewSize, MaxNewSize, NewRatio, SurvivorRatio]
    reason: G1 then grows the young generation, and the survivor space with it.
    effect: &less Less promotion, and fewer collections of the old generation.
    cost: &copying Survivors are copied more often, so young pauses may be a little longer.
    verify: &rate Compare the promotion rate in the next log.
  - let:
      threshold: max(first_known(flag.MaxTenuringThreshold, 15), 6)
    # Left alone G1 keeps few survivors for good reason: on real applications more of them only cost copying.
    only_if:
      - jvm.collector == "g1"
      - any: [flag.SurvivorRatio > 8, flag.MaxTenuringThreshold < 6]
    set:
      SurvivorRatio: clamp(floor(young.size / (2.5 * young.surviving)), 2, 8)
      MaxTenuringThreshold: threshold
    # Only a measure of the live data tells a forecast how long the promoted objects live.
    must_not_slow_if: [live.collected > 0]
    reason: The survivor space gets room for twice the {young.surviving} that survives.
    effect: *less
    cost: *copying
    verify: *rate
    benchmarked: true
  # With no survivors, the log does not show how soon they would die.
  - only_if: [jvm.collector != "g1", flag.MaxTenuringThreshold < 1]
    must_not_slow_if: &measured [live.collected_is_exact, live.collected > long_lived * young.surviving]
    remove: [MaxTenuringThreshold]
    reason: Objects then stay in the survivor space long enough to die there.
    effect: *less
    cost: *copying
    verify: *rate
    benchmarked: true
  # Survivors that overflow do not show how soon they would die, so a forecast may miss what the next four save.
  - &roomier-survivors
    let:
      space: 1.25 * young.surviving
      new_young: young.eden + 2 * space
      ratio: min(floor(young.eden / space), 8)
      may_grow_to: min(heap.max - 2 * live.at_most, 0.6 * heap.max)
    only_if: [jvm.collector == "parallel", chosen.SurvivorRatio, flag.SurvivorRatio > 8, ratio >= 2, new_young <= may_grow_to]
    set: {NewSize: new_young, SurvivorRatio: ratio}
    must_not_slow_if: *measured
    reason: The survivor space gets room for the {young.surviving} that survives, and eden keeps about its size.
    effect: *less
    cost: The old generation is smaller. Survivors are copied more often, so young pauses may be a little longer.
    verify: *rate
  - <<: *roomier-survivors
    only_if: [jvm.divides_heap, jvm.collector != "parallel", chosen.SurvivorRatio, flag.SurvivorRatio > 8, ratio >= 2,
      new_young <= may_grow_to]
    set: {NewSize: new_young, SurvivorRatio: ratio, TargetSurvivorRatio: 90}
    reason: >-
      The survivor space gets room for the {young.surviving} that survives, and may fill up before objects are promoted early.
      Eden keeps about its size.
    benchmarked: true
  - &larger-survivors
    let:
      ratio: clamp(floor(young.size / space) - 2, 2, 8)
    only_if: [jvm.collector == "parallel", chosen.SurvivorRatio, flag.SurvivorRatio > 8, young.size >= 4.4 * young.surviving]
    set: {SurvivorRatio: ratio}
    must_not_slow_if: *measured
    reason: The survivor space, which this flag keeps small, gets room for the {young.surviving} that survives.
    effect: *less
    cost: Eden is smaller. Survivors are copied more often, so young pauses may be a little longer.
    verify: *rate
  - <<: *larger-survivors
    only_if: [jvm.divides_heap, jvm.collector != "parallel", chosen.SurvivorRatio, flag.SurvivorRatio > 8,
      young.size >= 4.4 * young.surviving]
    set: {SurvivorRatio: ratio, TargetSurvivorRatio: 90}
    reason: The survivor space gets room for the {young.surviving} that survives, and may fill up before objects are promoted early.
  - only_if: [jvm.collector != "g1", flag.MaxTenuringThreshold < 6]
    must_save: time
    remove: [MaxTenuringThreshold]
    reason: Objects then stay in the survivor space for longer, and more of them die there.
    effect: *less
    cost: *copying
    verify: *rate
  - use: whole-heap
  - use: grown-heap
  - use: best-generations
    benchmarked: true
  - use: g1-untuned-and-unshared
  - use: g1-untuned
  - use: throughput-collector
  - use: roomier-heap
    benchmarked: true
  - use: roomier-generations
  - use: stated-heap
  - use: stated-generations
    otherwise: Find what keeps these objects alive across collections, such as queues, batches or sessions.

doc:
  means: Objects reach the old generation while they are still young, and soon die there.
  remedy: >-
    Give the survivors more room, or remove the options that keep it small. If no size pays, find what keeps these
    objects alive across collections, such as queues, batches or sessions.
  false_alarms: >-
    Without the survivors' ages in the log, their lifetime is an estimate. Objects that live for many collections would
    be promoted in any case.

examples:
  - name: survivor spaces of 2 MiB
    flags: -Xms512m -Xmx512m -Xmn64m -XX:SurvivorRatio=30 -XX:+UseSerialGC
    given: &early {jvm.collector: serial, young.early_promotion_share: 100%, promotion.share: 15%,
      promotion.died_share: 90%, promotion.lifetime: 3, full.forced: 9, young.size: 64MiB, young.eden: 60MiB,
      young.surviving: 10MiB, live.at_most: 30MiB}
    expect: {outcome: fired, severity: warning, flags: [-Xmn85m, "-XX:SurvivorRatio=4", "-XX:TargetSurvivorRatio=90"]}
  - name: the old generation has no room to give, and Parallel reads no target
    flags: -Xms512m -Xmx512m -Xmn64m -XX:SurvivorRatio=30 -XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy
    given: {<<: *early, jvm.collector: parallel, live.at_most: 220MiB}
    expect: {outcome: fired, flags: ["-XX:SurvivorRatio=3"]}
  - name: it costs next to nothing
    given: *early
    harm: {seconds: 40s, share: 0.3%, longest: 80ms}
    expect: {outcome: fired, severity: info, flags: []}
  - name: no room to hold them beside the live data
    given: {<<: *early, live.fill: 55%, young.surviving: 30MiB}
    expect: {outcome: clear}
  - name: the objects outlive any survivor space
    flags: -Xmx512m -XX:+UseSerialGC
    given: {<<: *early, promotion.lifetime: 15}
    expect: {outcome: clear}
  - name: G1 with its own survivor spaces
    flags: -Xmx512m -XX:+UseG1GC
    given: {<<: *early, jvm.collector: g1, phases.are_slow: false}
    expect: {outcome: fired, flags: []}
  - name: the promoted data stays live
    given: {<<: *early, promotion.died_share: 5%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/premature-promotion-jdk17.log.gz
    flags: -XX:+UseParallelGC -Xms160m -Xmx160m -Xmn64m -XX:SurvivorRatio=30 -XX:-UseAdaptiveSizePolicy
    expect: {outcome: fired}
