title: Short-lived objects are promoted to the old generation
severity: info
applies: {collector: [parallel, serial, cms, g1]}
triage: 5

params:
  min_early: {default: 60%, why: A burst now and then may overflow the survivor space.}
  min_promoted: {default: 3%, why: Less does not fill the old generation to any effect.}
  min_died: {default: 30%, why: Data that stays live belongs in the old generation.}
  max_lifetime: {default: 40, why: No survivor space could hold objects for many more collections.}
  late_start: {default: 75%, why: A CMS cycle that starts later is the thing to fix.}
  brief_life: {default: 5, why: A survivor space holds such objects until they die.}
  well_filled: {default: 45%, why: Shrinking such an old generation brings more Full GCs than it saves.}
  costly: {default: 5%, why: With this much time in pauses one collection of the old generation is proof enough.}

when:
  - young.early_promotion_share >= min_early
  - promotion.share >= min_promoted
  - promotion.died_share >= min_died
  - promotion.lifetime <= max_lifetime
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
warning_when:
  - any:
      - full.forced >= 2
      - cycles.number >= 2
      - pauses.overhead > costly
sure_when:
  - young.threshold > 0
doubt: The ages of the survivors would show how long these objects live.

explains: [full-gc-frequent, full-gc-too-long, parallel-survivors-shrunk, cms-promotion-failed,
  young-gc-too-frequent, gc-overhead-high, pause-too-long]

finding: >-
  {promotion.share} of all allocation is promoted[[ ({promotion.rate})]], mostly within two collections, and
  {promotion.died_share} of that dies in the old generation.[[ Up to {young.surviving} survives a young collection.]]
why: >-
  What does not fit the survivor space goes straight to the old generation, where only a Full GC or a
  concurrent cycle can free it.
evidence:
  young.early_promotion_share: much is promoted here
  young.threshold: the age at which objects are promoted

fix:
  - only_if: [jvm.collector == "g1", flags.fix_young_size, young.share < 30%]
    remove: [NewSize, MaxNewSize, NewRatio, SurvivorRatio]
    reason: G1 then grows the young generation, and the survivor space with it.
    effect: &less Promotion should fall by half or more, and old collections with it.
    cost: &copying Survivors are copied more often, so young pauses may be a little longer.
    verify: &rate Compare the promotion rate in the next log.
  - let:
      threshold: max(first_known(flag.MaxTenuringThreshold, 15), 6)
    benchmarked: true
    only_if: [jvm.collector == "g1"]
    set:
      SurvivorRatio: clamp(floor(young.size / (2.5 * young.surviving)), 2, 8)
      MaxTenuringThreshold: threshold
    reason: The survivor space gets room for twice the {young.surviving} that survives.
    effect: *less
    cost: *copying
    verify: *rate
  - let:
      spare: min(heap.max - 1.4 * live.at_most, 0.65 * heap.max)
      # When much of eden is promoted, objects outlive several collections, and each sees only a part of them.
      held: young.surviving * clamp(promotion.share / 15%, 1, 3)
      new_young: max(min(young.eden + 5 * held, spare), young.size)
      ratio: clamp(floor(new_young / (2.2 * held) - 2), 1, 8)
    benchmarked: true
    only_if: [jvm.collector == "parallel", new_young >= 3 * young.surviving]
    set: {NewSize: new_young, SurvivorRatio: ratio, MaxTenuringThreshold: threshold, UseAdaptiveSizePolicy: false}
    reason: >-
      A young generation of {new_young} with SurvivorRatio {ratio} has a survivor space that holds the
      {young.surviving} that survives, as long as adaptive sizing does not shrink it.
    effect: *less
    cost: *copying
    verify: *rate
  - only_if: [jvm.collector != "g1", jvm.collector != "parallel", new_young >= 3 * young.surviving]
    benchmarked: true
    set: {NewSize: new_young, SurvivorRatio: ratio, MaxTenuringThreshold: threshold}
    reason: >-
      A young generation of {new_young} with SurvivorRatio {ratio} has a survivor space that holds the
      {young.surviving} that survives.
    effect: *less
    cost: *copying
    verify: *rate
  - use: heap
    let:
      heap_wanted: clamp(1.5 * live.at_most + 6 * young.surviving, 1.5 * heap.max, 3 * heap.max)
    only_if: [jvm.collector != "g1", new_young < 3 * young.surviving]
    set: {NewSize: "min(new_heap - 1.5 * live.at_most, 0.65 * new_heap)", SurvivorRatio: 2}
    reason: This heap has no room for a survivor space that holds the {young.surviving} that survives.
    effect: *less
    verify: *rate
    otherwise: Find what keeps these objects alive across collections, such as queues, batches or sessions.

examples:
  - name: survivor spaces of 2 MiB
    flags: -Xmx512m -Xmn64m -XX:SurvivorRatio=30 -XX:+UseSerialGC
    given: &early {jvm.collector: serial, young.early_promotion_share: 100%, promotion.share: 15%,
      promotion.died_share: 90%, promotion.lifetime: 3, full.forced: 9, young.size: 64MiB, young.eden: 60MiB,
      young.surviving: 10MiB, live.at_most: 30MiB}
    expect: {outcome: fired, severity: warning, flags: [-Xmn110m, "-XX:SurvivorRatio=3"]}
  - name: one Full GC so far, and costly pauses
    given: {<<: *early, full.forced: 1, cycles.number: 0, pauses.overhead: 9%}
    expect: {outcome: fired, severity: warning}
  - name: no room to hold them beside the live data
    given: {<<: *early, live.fill: 55%, young.surviving: 30MiB}
    expect: {outcome: clear}
  - name: the promoted data stays live
    given: {<<: *early, promotion.died_share: 5%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/premature-promotion-jdk17.log.gz
    flags: -XX:+UseParallelGC -Xms160m -Xmx160m -Xmn64m -XX:SurvivorRatio=30 -XX:-UseAdaptiveSizePolicy
    expect: {outcome: fired}
