# Each collector as it comes, and with one flag changed, in the same heap. Its pages are touched at start-up, as in quiet.yaml.
heaps: []
server_heaps: []
collectors: {}

teams:
  serial:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseSerialGC -XX:+AlwaysPreTouch
  serial-small-young:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseSerialGC -XX:+AlwaysPreTouch -XX:NewRatio=15
  serial-large-young:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseSerialGC -XX:+AlwaysPreTouch -XX:NewRatio=1
  serial-large-survivors:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseSerialGC -XX:+AlwaysPreTouch -XX:SurvivorRatio=2
  serial-early-tenuring:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseSerialGC -XX:+AlwaysPreTouch -XX:MaxTenuringThreshold=1
  parallel:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseParallelGC -XX:+AlwaysPreTouch
  parallel-small-young:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseParallelGC -XX:+AlwaysPreTouch -Xmn{eighth}m
  parallel-large-young:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseParallelGC -XX:+AlwaysPreTouch -XX:NewRatio=1
  g1:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseG1GC -XX:+AlwaysPreTouch
  g1-small-young:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseG1GC -XX:+AlwaysPreTouch -Xmn{eighth}m
  g1-short-goal:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseG1GC -XX:+AlwaysPreTouch -XX:MaxGCPauseMillis=10
  g1-large-regions:
    heap: 2.5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseG1GC -XX:+AlwaysPreTouch -XX:G1HeapRegionSize=4m
  g1-early-marking:
    heap: 2.5
    flags: >-
      -Xms{heap}m -Xmx{heap}m -XX:+UseG1GC -XX:+AlwaysPreTouch -XX:InitiatingHeapOccupancyPercent=20
      -XX:-G1UseAdaptiveIHOP
