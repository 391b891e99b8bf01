# How the harm that a finding is charged with sets its severity. It holds for every rule that names its `costs`.
#
# The tests can use `seconds` (in all), `longest` (at once), `events`, `elapsed` (the time that the log covers), `share`
# (of that time), `busy_share` (of that time without idle stretches) and `worst_minute`. A rule's own threshold of the same
# name takes the place of one below. A configuration changes them under `harm`, or for one rule under its id.

params:
  long_pause: {default: 1s, why: Anything that answers requests feels a second.,
    goals: &hang {throughput: {default: 30s, why: A job minds only a stop that could pass for a hang.}}}
  critical_pause: {default: 10s, why: Health checks and cluster heartbeats time out about here.,
    goals: &given-up {throughput: {default: 1min, why: Even a job's supervisor gives up on it.}}}
  max_overhead: {default: 2%, why: A well-sized service loses 1% or 2% to all causes together.,
    goals: &batch {throughput: {default: 10%, why: Below this even half the GC time would shorten a job by under 5%.}}}
  critical_overhead: {default: 15%, why: Users feel this in every request.,
    goals: &slowed {throughput: {default: 30%, why: The job takes nearly half as long again as its work.}}}
  max_in_a_minute: {default: 15%, why: A bad minute matters even when the average is good.,
    goals: &whole {throughput: {default: 100%, why: Only the whole of a job counts.}}}
  critical_in_a_minute: {default: 50%, why: For that minute the service is as good as down.,
    goals: *whole}
  min_total: {default: 50ms, why: In a log of a moment one pause is a large share and means nothing.}
  min_while_busy: {default: 2s, why: Less is lost in any start-up.}
  min_elapsed: {default: 10s, why: A few pauses at start-up are no outage.}
  min_events: {default: 30, why: This many are no chance however short the log.}

# For rules with `scale: NAME`. A configuration changes these under `harm.NAME`.
variants:
  failures:
    long_pause: {default: 100ms, why: A failure that is felt at all will be felt more as the load grows., goals: *hang}
    critical_pause: {default: 5s, why: This collector was chosen so that such stops do not happen., goals: *given-up}
    max_overhead: {default: 0.25%, why: A healthy run has no failures., goals: *batch}
    critical_overhead: {default: 5%, why: The collector is no longer keeping up., goals: *slowed}
    critical_in_a_minute: {default: 25%, why: Failures feed each other., goals: *whole}

warning:
  any:
    - longest >= long_pause
    - worst_minute > max_in_a_minute
    - all: [share > max_overhead, seconds >= min_total]
    - all: [busy_share > 2 * max_overhead, seconds >= min_while_busy]

critical:
  any:
    - longest >= critical_pause
    - worst_minute > critical_in_a_minute
    - all:
        - share > critical_overhead
        - seconds >= min_total
        - any: [elapsed >= min_elapsed, events >= min_events]
    - all: [share > 3 * critical_overhead, seconds >= min_while_busy / 2]
    - all: [busy_share > 2 * critical_overhead, seconds >= min_while_busy, events >= min_events]
