title: Some classes take more and more of the heap
severity: info
triage: 2
sites: classes

params:
  min_growth: {default: 1MiB, why: Less comes and goes with the requests that are under way.}
  min_share: {default: 5%, why: A steady heap varies by less.}
  much: {default: 16MiB, why: Less is no danger to any heap.}
  large_share: {default: 20%, why: Caches and pools breathe by less.}
  min_late_share: {default: 10%, why: A cache that has filled up stops growing.}

when:
  - histograms.growth >= min_growth
  - histograms.growth >= min_share * histograms.total
  - first_known(histograms.late_share, 100%) >= min_late_share
warning_when:
  - histograms.growth >= much
  - histograms.growth >= large_share * histograms.total
  # A GC log tells better than two moments whether the heap keeps growing.
  - any: [samples.are_all, histograms.number >= 3]
sure_when:
  - histograms.number >= 3
doubt: A cache that is still filling looks the same. A third histogram, some minutes later, would tell.

sign_of: [crowded-heap]

finding: >-
  Between the first class histogram and the last, {histograms.growing} grew by {histograms.class_growth}. All classes
  that grew added {histograms.growth}, and the heap now holds {histograms.total}.
why: A histogram is taken after a collection, so it counts only objects that the application still refers to.
evidence:
  histograms.growth: the class that grew most

fix:
  advice: >-
    Look for the collection that holds these objects. In a heap dump (jcmd PID GC.heap_dump FILE), follow them to their roots.

doc:
  means: Two or more class histograms of one JVM show that the objects of some classes take more memory than they did.
  remedy: >-
    Start from the class of your own that grew, since arrays and strings are mostly held by it. A heap dump shows what
    keeps those objects, and a Flight Recorder file shows which method allocates them.
  false_alarms: >-
    A cache that is still filling looks the same. So does garbage, if the histograms were taken with `-all` or with
    `jmap -histo` without `:live`.

examples:
  - name: twice as much
    given: &grown {histograms.growth: 200MiB, histograms.total: 400MiB, histograms.number: 3, histograms.late_share: 50%,
      histograms.growing: "byte[]", histograms.class_growth: 180MiB}
    expect: {outcome: fired, severity: warning, flags: [], says: heap dump}
  - name: a cache that has filled up
    given: {<<: *grown, histograms.late_share: 1%}
    expect: {outcome: clear}
  - name: a large heap that breathes
    given: {<<: *grown, histograms.total: 8GiB}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/flight/histograms-jdk21.txt
    expect: {outcome: fired, severity: warning}
