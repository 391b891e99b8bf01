title: The container runs out of its CPU quota
severity: info

params:
  min_share: {default: 20%, why: A burst such as start-up uses up any quota now and then.}

when:
  - first_known(cpu.throttled_share, 0) >= min_share

finding: The container was throttled in {cpu.throttled_share} of the scheduler's periods.
why: >-
  Once the quota of a period is used up, every thread waits for the next one. A pause that is under way goes on for
  that long, and concurrent collection falls behind.
evidence:
  cpu.throttled_share: the container's counters

fix:
  advice: Raise the container's CPU limit, or remove the limit and keep the request.

doc:
  means: A Flight Recorder file shows that the kernel often stopped the container because it had used up its CPU limit.
  remedy: Raise the limit, or remove it and keep the request. Fewer GC threads use the quota up more slowly.
  false_alarms: A batch job that is meant to use all of its quota is throttled all the time, and only takes longer.

examples:
  - name: in every second period
    given: {cpu.throttled_share: 50%}
    expect: {outcome: fired, flags: [], says: CPU limit}
  - name: now and then
    given: {cpu.throttled_share: 2%}
    expect: {outcome: clear}
