# The families of ../applications/matrix.yaml, in heaps whose pages are touched at start-up. On a virtual machine the
# first touch of a page costs anything from one to nine times the usual, and would otherwise fall into the pauses.
heaps: [1.3, 2, 3, 5]
server_heaps: [2]

collectors:
  g1: -XX:+UseG1GC -XX:+AlwaysPreTouch
  parallel: -XX:+UseParallelGC -XX:+AlwaysPreTouch
  serial: -XX:+UseSerialGC -XX:+AlwaysPreTouch
  zgc: -XX:+UseZGC -XX:+ZGenerational -XX:+AlwaysPreTouch
  shenandoah: -XX:+UseShenandoahGC -XX:+AlwaysPreTouch

# The repeats give the noise.
teams:
  tight:
    heap: 1.3
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseG1GC -XX:+AlwaysPreTouch
    runs: 2
  generous:
    heap: 5
    flags: -Xms{heap}m -Xmx{heap}m -XX:+UseG1GC -XX:+AlwaysPreTouch
    runs: 2
