# Heaps are multiples of an application's minimum.
heaps: [1.3, 2, 3, 5]

# A paced run lasts a minute, so a server gets these heaps, fewer repeats, and no doubled runs or search.
server_heaps: [2]

collectors:
  g1: -XX:+UseG1GC
  parallel: -XX:+UseParallelGC
  serial: -XX:+UseSerialGC
  zgc: -XX:+UseZGC -XX:+ZGenerational
  shenandoah: -XX:+UseShenandoahGC

# `ram` is the memory in which the JVM picks that heap, and `eighth` is an eighth of the heap. The repeats give the noise.
teams:
  container:
    heap: 2
    flags: -XX:MaxRAM={ram}m -XX:ActiveProcessorCount=1
  tight:
    heap: 1.3
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseG1GC
    runs: 3
  generous:
    heap: 5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseG1GC
    runs: 3
    server_runs: 2
  blog:
    heap: 3
    flags: >-
      -Xms{heap}m -Xmx{heap}m -Xmn{eighth}m -XX:+UseG1GC -XX:MaxGCPauseMillis=20
      -XX:InitiatingHeapOccupancyPercent=20 -XX:+ParallelRefProcEnabled -XX:+UseStringDeduplication
