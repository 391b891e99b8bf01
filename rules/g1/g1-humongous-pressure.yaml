title: Humongous objects keep G1 under pressure
severity: by-harm
applies: {collector: g1}
triage: 3
per_incident: true

params:
  min_cycle_share: {default: 30%, why: An occasional large object is normal.}
  min_heap_share: {default: 20%, why: Smaller shares rarely crowd the heap.}
  min_regions: {default: 32, why: G1 needs regions to choose among.}
  min_overhead: {default: 0.5%, why: Cycles that cost less and end in time do no harm.}
  much_held: {default: 25%, why: Copying fewer fits in G1's reserve and young generation.}
  mostly: {default: 50%, why: Fewer humongous objects find free regions in a row even among few regions.}
  plenty: {default: 256, why: Among this many regions some in a row are free.}
  min_young_regions: {default: 8, why: Fewer leave eden and the survivors no room beside each other.}
  crowded: {default: 60%, why: An emptier heap has room to copy them.}

when:
  - any:
      - humongous.cycle_share >= min_cycle_share
      - humongous.heap_share >= min_heap_share
  - humongous.are_many
warning_when:
  - any:
      - humongous.overhead >= min_overhead
      - humongous.burst >= 30
sure_when:
  - humongous.size_p90 > 0
doubt: The log does not state the objects' sizes, so the region size is an estimate.
concludes: humongous

leads_to: [old-generation-full, squeezed-eden, busy-collector, long-pauses, time-lost]
explains: [g1-humongous-fragmentation, g1-marking-futile, allocation-spike]

finding: >-
  Objects of over half of a {g1.region_size} region started {humongous.cycle_share} of the marking cycles[[ and
  held up to {humongous.heap_share} of the heap]].[[ Nine in ten are {humongous.size_p90} or less.]]
why: >-
  Such an object takes whole regions in the old generation for itself, wasting the rest of the last one.
  That forces marking cycles and leaves fewer regions to receive survivors.
costs: [humongous.pauses_caused, heap.crowded_pauses]
sites: humongous
evidence:
  humongous.cycle_share: a large allocation forced this cycle
  humongous.heap_share: humongous regions at their peak
  humongous.size_p90: the size of one
  humongous.pauses_caused: a large allocation forced this pause

fix:
  - let:
      # An estimate may be low, so without stated sizes regions grow as far as leaves plenty of them.
      generous: min(8 * g1.region_size, power_of_two_below(heap.max / (2 * min_regions)))
      wanted: max(power_of_two_above(2 * humongous.size), 2 * g1.region_size, first_known(humongous.size_p90, generous))
      largest: min(jvm.max_region_size, power_of_two_below(heap.max / min_regions))
      region: min(wanted, largest)
      least: max(2 * humongous.size, 2 * g1.region_size)
    benchmarked: true
    only_if:
      - region >= least
      # Arrays that stay humongous among few regions find no room, and bring Full GCs.
      - &none-too-large
        any:
          - first_known(humongous.swing, 0) < region
          - first_known(humongous.allocation_share, 0) < mostly
          - heap.max / region >= plenty
      - humongous.held_share >= much_held
      - live.share >= crowded
      - goal.allows_more_heap
    set: {G1HeapRegionSize: region, MaxHeapSize: 2 * heap.max}
    reason: >-
      In regions of {region} these objects are ordinary. Those that stay live, now {humongous.held_share} of
      the heap, are then copied and promoted, and a heap that is {live.share} full has no room for that.
    effect: &stop Humongous allocations, and the cycles and failures that they cause, should stop.
    cost: Twice the memory for the heap, and young pauses copy the large objects that survive.
    verify: &gone The next log should have no pause with the cause G1 Humongous Allocation.
  # JDK 8 does not state how much these objects hold, so failures are the only sign of a crowded heap.
  - only_if: [region >= least, jvm.jdk < 9, g1.evacuation_failures > 0, flag.G1ReservePercent < 20]
    set: {G1HeapRegionSize: region, G1ReservePercent: 20}
    reason: In regions of {region} these objects are ordinary, and a larger reserve gives room to copy those that survive.
    effect: *stop
    cost: A smaller young generation when the heap is crowded, and large objects that survive are now copied.
    verify: *gone
  - only_if: [region >= least, *none-too-large, flags.fix_young_size, young.size < min_young_regions * region]
    set: {G1HeapRegionSize: region}
    remove: [NewSize, MaxNewSize, NewRatio]
    reason: In regions of {region} these objects are ordinary. A young generation of {young.size} would hold too few such regions.
    effect: *stop
    cost: Young pauses may be longer, up to G1's goal, and large objects that survive are now copied.
    verify: *gone
  - only_if: [region >= least, *none-too-large]
    set: {G1HeapRegionSize: region}
    reason: In regions of {region}, objects of up to half that are ordinary and die young.
    effect: *stop
    cost: G1 has fewer regions to choose among, and large objects that survive are now copied.
    verify: *gone
    benchmarked: true
  - use: heap
    only_if: [region >= least, humongous.swing >= region, pauses.failures > 0]
    reason: Some of these objects may be too large for any region size that suits this heap. One of {new_heap} has room for them.
    advice: They may be as large as {humongous.swing}. Allocate smaller buffers, or reuse them.
  - only_if: [region >= least, humongous.swing >= region, humongous.allocation_share >= mostly, heap.max / region < plenty]
    advice: >-
      Some of these objects may be as large as {humongous.swing}, and larger regions would make it harder to place those. Allocate
      smaller buffers, or reuse them.
  - use: heap
    only_if: [region < least, pauses.failures > 0]
    reason: >-
      No region size would make objects of about {humongous.size} ordinary in this heap. One of {new_heap} has room for them
      beside the other data.
    advice: &smaller No region size fits these objects in this heap. Allocate smaller buffers, or reuse them.
    otherwise: *smaller

doc:
  means: The application allocates many objects that are larger than half a G1 region. G1 calls these humongous.
  remedy: >-
    Make the regions large enough that these objects are ordinary. If many of them stay live, the heap must grow too. If
    no region size fits them, allocate smaller buffers or reuse them.
  false_alarms: >-
    Large arrays that are loaded once and kept also take a large share of the heap. Where the log does not state the
    objects' sizes, the advised region size is an estimate.

examples:
  - name: 600 KiB buffers need 2 MiB regions
    flags: -Xmx1g -XX:+UseG1GC
    given: &crowded {humongous.cycle_share: 90%, humongous.heap_share: 12%, humongous.are_many: true,
      humongous.size: 600KiB, humongous.size_p90: 600KiB, g1.region_size: 1MiB, pauses.failures: 4}
    expect: {outcome: fired, flags: ["-XX:G1HeapRegionSize=2m"]}
  - name: a fixed young generation that would be four regions
    flags: -Xmx1g -Xmn8m -XX:+UseG1GC
    given: {<<: *crowded, young.size: 8MiB}
    expect: {outcome: fired, flags: ["-XX:G1HeapRegionSize=2m"], removes: [-Xmn8m]}
  - name: sizes that the log does not state
    flags: -Xmx1g -XX:+UseG1GC
    given: {<<: *crowded, humongous.size: 1MiB, humongous.size_p90: null}
    expect: {outcome: fired, flags: ["-XX:G1HeapRegionSize=8m"]}
  - name: buffers that stay live in a crowded heap
    flags: -Xmx1g -XX:+UseG1GC
    given: {<<: *crowded, humongous.held_share: 40%, live.share: 65%}
    expect: {outcome: fired, flags: [-Xmx2g, "-XX:G1HeapRegionSize=2m"]}
  - name: objects too large for any region
    flags: -Xmx1g -XX:+UseG1GC
    given: {<<: *crowded, humongous.size: 20MiB, humongous.size_p90: 20MiB}
    expect: {outcome: fired, says: Allocate smaller buffers}
  - name: just below the threshold
    given: {<<: *crowded, humongous.cycle_share: 29%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/humongous-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms128m -Xmx128m
    expect: {outcome: fired}
