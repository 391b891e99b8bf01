title: The JVM sizes itself by the host, not by its container
severity: info
applies: {not_collector: openj9, without_log: true}

when:
  - not chosen.MaxHeapSize
  - any:
      - not flag.UseContainerSupport
      - jvm.memory_seen > 1.5 * jvm.memory
  - any:
      - not flag.UseContainerSupport
      - heap.max > jvm.memory / 2
warning_when:
  - memory.limit_is_deployed
  # The log of JDK 8 may state the host's memory though the JVM knew its limit.
  - any: [not flag.UseContainerSupport, heap.max > jvm.memory]

leads_to: [native-memory-short]
explains: [container-headroom-low]

finding: >-
  The JVM does not see its container's limits[[: it found {jvm.memory_seen} where {jvm.memory} is allowed]].
why: >-
  The default heap and thread counts then suit the host. Limits are seen from 8u191 and 10, and those of
  cgroup v2 from 8u372, 11.0.16 and 15.
evidence:
  jvm.memory_seen: what the JVM saw

fix:
  advice: Update the JDK and drop -XX:-UseContainerSupport, or set -Xmx and -XX:ActiveProcessorCount yourself.

doc:
  means: The JVM does not see its container's memory limit, and no `-Xmx` is set.
  remedy: Update the JDK and remove `-XX:-UseContainerSupport`. Or set `-Xmx` and `-XX:ActiveProcessorCount` yourself.
  false_alarms: The note also appears if `--memory` is not the limit under which the log was written.

examples:
  - name: switched off
    flags: -XX:-UseContainerSupport
    expect: {outcome: fired}
  - name: switched off in a container with a limit
    flags: -XX:-UseContainerSupport
    given: {memory.limit_is_deployed: true}
    expect: {outcome: fired, severity: warning}
  - name: the heap is set by hand
    flags: -XX:-UseContainerSupport -Xmx1g
    expect: {outcome: clear}
