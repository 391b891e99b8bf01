title: ZGC runs without generations
severity: info
applies: {collector: zgc}

when:
  - not jvm.is_generational
  - any:
      - stalls.number > 0
      - cycles.duty > 80%

finding: >-
  Every cycle marks all live data, and ZGC is struggling. Generational ZGC (-XX:+ZGenerational on JDK 21 and 22,
  the default from 23) needs less heap for the same load.
why: Most garbage is young, and collecting it apart takes a fraction of the work.
evidence:
  cycles.number: a cycle over the whole heap

doc:
  means: ZGC stalls or is busy for most of the time, and collects the whole heap in every cycle.
  remedy: Use generational ZGC. JDK 21 has it with `-XX:+ZGenerational`, and from JDK 23 it is the default.

examples:
  - name: stalls without generations
    given: {jvm.is_generational: false, stalls.number: 5}
    expect: {outcome: fired}
  - name: coping well
    given: {jvm.is_generational: false, stalls.number: 0, cycles.duty: 10%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/zgc/heap-too-small-jdk17.log.gz
    flags: -XX:+UseZGC -Xms128m -Xmx128m
    expect: {outcome: fired}
