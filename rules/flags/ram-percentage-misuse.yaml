title: A RAM percentage does not do what it seems to
severity: info
applies: {not_collector: openj9, without_log: true}

params:
  max_percentage: {default: 85, why: The JVM needs the rest for what lies outside the heap.}

when:
  - any:
      - chosen.MinRAMPercentage
      - flag.MaxRAMPercentage > max_percentage
  - any:
      - first_known(jvm.memory, 1GiB) > 250MiB
      - flag.MaxRAMPercentage > max_percentage

finding: >-
  MinRAMPercentage is {flag.MinRAMPercentage} and MaxRAMPercentage {flag.MaxRAMPercentage}.
why: >-
  MinRAMPercentage is no minimum: it sets the maximum heap on machines under about 250 MB, and does nothing
  on others. A MaxRAMPercentage over 85 leaves too little for metaspace, stacks and buffers.

fix:
  advice: Use InitialRAMPercentage for the initial heap, and a MaxRAMPercentage of about 75.

examples:
  - name: meant as a minimum
    flags: -XX:MinRAMPercentage=50.0 -XX:MaxRAMPercentage=75.0
    expect: {outcome: fired}
  - name: as intended
    flags: -XX:InitialRAMPercentage=50.0 -XX:MaxRAMPercentage=75.0
    expect: {outcome: clear}
