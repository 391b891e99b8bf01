# Logs on which a rule fires that is only ever a note. Other findings may come before it.

- name: mixed-pause-long
  planted: g1-mixed-pause-long
  collector: g1
  jdks: [8]
  flags: -Xms768m -Xmx768m -XX:+AlwaysPreTouch -XX:MaxGCPauseMillis=20 -XX:G1MixedGCCountTarget=1
    -XX:+UnlockExperimentalVMOptions -XX:G1OldCSetRegionThresholdPercent=100 -XX:G1MaxNewSizePercent=3 -XX:ParallelGCThreads=1
    -XX:G1NewSizePercent=1 -XX:InitiatingHeapOccupancyPercent=55
  workload: {live_mb: 300, live_bytes: 4000, churn_mb: 900, garbage_mb: 900}
  shows: [mixed]

- name: remark-slow
  planted: g1-remark-slow
  collector: g1
  jdks: [8]
  flags: -Xms768m -Xmx768m -XX:MaxGCPauseMillis=100 -XX:MaxTenuringThreshold=0 -XX:InitiatingHeapOccupancyPercent=30
  workload: {weak_references: 10000000, weak_kept: 4000000, referents_kept: 1000000, garbage_mb: 1000}
  shows: [GC remark]

- name: serial-phase-slow
  planted: g1-serial-phase-slow
  collector: g1
  jdks: [8]
  flags: -Xms2g -Xmx2g -Xmn1500m -XX:G1HeapRegionSize=1m -XX:MaxGCPauseMillis=1
  workload: {garbage_mb: 12000, garbage_bytes: 16000}

- name: prediction-miss
  planted: g1-prediction-miss
  collector: g1
  jdks: [8]
  extras: [ergonomics]
  flags: -Xms1g -Xmx1g -XX:MaxGCPauseMillis=20 -XX:+AlwaysPreTouch -XX:MaxTenuringThreshold=0
  workload: {garbage_mb: 24000, garbage_bytes: 8000, list_nodes: 1500000, list_rebuilds: 4}

- name: old-regions-dense
  planted: g1-old-regions-dense
  collector: g1
  jdks: [8]
  extras: [liveness]
  flags: -Xms128m -Xmx128m
  workload: {live_mb: 91, churn_mb: 14, garbage_mb: 1000}

- name: parnew-slow
  planted: cms-parnew-slow
  collector: cms
  jdks: [8]
  flags: -Xms9g -Xmx9g -Xmn64m -XX:ParallelGCThreads=1 -XX:CMSInitiatingOccupancyFraction=99
    -XX:+UseCMSInitiatingOccupancyOnly
  workload: {seconds: 4, garbage_mb: 1200}

- name: heap-nearly-full
  planted: heap-nearly-full
  collector: serial
  jdks: [21]
  flags: -Xms96m -Xmx96m -Xmn8m
  workload: {seconds: 630, live_mb: 72, churn_mb: 60, garbage_mb: 500}
  shows: [Pause Full]
