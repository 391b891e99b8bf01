title: G1 underestimates its pauses
severity: info
applies: {collector: g1}
triage: 7

params:
  min_share: {default: 50%, why: Single misses follow any change of load.}

when:
  - phases.slow_pauses >= 3
  - g1.mispredicted_share >= min_share

sign_of: [slow-copying]
leads_to: [long-pauses]

finding: "{g1.mispredicted_share} of the pauses over the goal took more than twice as long as G1 had predicted."
why: G1 sizes eden from what survived lately. When survival jumps, a large eden is too much to copy in time.
evidence:
  g1.mispredicted_share: far longer than predicted

fix:
  only_if: ["not first_known(young.is_fixed, false)"]
  set: {G1MaxNewSizePercent: "max(ceil(young.slow_share * (pauses.goal / phases.slow_p90) / 1%), 5)"}
  reason: A cap on eden bounds what a surprise can cost.
  effect: The longest young pauses should come down toward the goal.
  cost: More young collections in calm times.
  verify: Compare the longest young pauses in the next log.

doc:
  means: G1's slow pauses took much longer than it had predicted.
  remedy: Cap the young generation, so that a jump in survivors has less to copy.
  false_alarms: A host that holds the JVM up also makes pauses longer than predicted.

examples:
  - name: most slow pauses were surprises
    flags: -XX:+UseG1GC
    given: &missed {phases.slow_pauses: 12, g1.mispredicted_share: 80%, young.slow_share: 60%, phases.slow_p90: 600ms,
      young.is_fixed: false}
    expect: {outcome: fired, says: "G1MaxNewSizePercent=20"}
  - name: slow as predicted
    given: {<<: *missed, g1.mispredicted_share: 10%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/prediction-miss-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms1g -Xmx1g -XX:MaxGCPauseMillis=20 -XX:+AlwaysPreTouch -XX:MaxTenuringThreshold=0
    expect: {outcome: fired}
