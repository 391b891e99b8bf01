# What each field of the JSON report means, by struct. `gcadvise schema` prints these, and `is` describes the struct itself.

Report:
  is: >-
    The whole result of an analysis. Whatever the input does not state is null. A name gives its unit, shares run from 0
    to 1, and times are seconds on the run's clock.
  schema: The version of this format. Within a version, fields are added and none is removed or changes meaning.
  notes: Sentences to read first, such as which day a time of day was taken for.
  runs: One entry for each life of each JVM. Flags alone give one run with null figures.
  problems: A sentence for each file that was left out or cut short.
  fleet: The runs set against each other, if there are several.
  comparison: The runs set against --baseline, if it was given.
  gated_services: The services that `--gate` picked. It is empty where all decide.
  gates: The result of each gate that was asked for.
  goal: What the advice serves, as --goal states it.
  tuning: What `gcadvise tune` tried. The rest of the report is then about its best run.

BudgetReport:
  is: The budgets that a run was held to, which are its service's own or else those for all.
  max_pause_ms: The longest pause that is allowed.
  min_throughput: The least share of the time outside pauses.

RunReport:
  is: One life of one JVM. Rotated files join into one run, and a restart makes another.
  name: A name that is unique in the report, made of the file and which of its runs this is.
  service: The service that it belongs to. It is null where there is no log.
  budgets: The budgets that it was held to.
  files: The files that were read. It is empty when only flags were checked.
  jvm: What is known of the JVM and its machine.
  verdict: The worst severity above info. Without one it is healthy, or unknown if the input shows too little.
  cannot_tell: Each reason why this run cannot be called healthy.
  coverage: The share of the GC lines that were understood.
  reading: What was not understood or is missing, and how the run's files were joined.
  clock: How to turn this run's times into dates. It is null for a log without timestamps.
  start: The time of the first event.
  end: The time of the last event.
  window: The part of the log that was analysed, in words, if an option narrowed it.
  summary: The main figures.
  signals: How often each kind of collector failure occurred.
  findings: Causes and symptoms in one flat list, the most important first.
  incidents: The worst few incidents, in order of time.
  changes: Each advised change of a flag, with its reason.
  recommended_flags: >-
    The whole set of memory and collector options to run with next. It is null when the present set is not known, and
    `changes` then has the advice.
  untouched_flags: >-
    Your options for GC logging and heap dumps, without their paths. Keep them beside `recommended_flags`.
  logging: What to log next time, if something was missing.
  settings: The memory and collector options in effect.
  checks: The rules that were not evaluated, were ignored, or were asked about with --why.
  notes: Remarks on how the input was read.
  is_partial: True if there is no GC log, so that the figures count only what the other files show.
  deployment: The file and line of the run's container in a deployment.
  has_jvm: False for a deployment that holds no JVM. Such a run passes the gates.
  memory: The memory of the whole process, against its limit.
  overview: The tables and thinned series behind the charts.
  profile: What a comparison reads when this report is used as a baseline.
  forecasts: One forecast for each --what-if, in order, and then one for the advice if it changes flags.
  sizing: How large the heap and the container should be.

Jvm:
  is: The JVM and its machine.
  collector: The garbage collector.
  jdk: The JDK's major version.
  jdk_range: The lowest and the highest JDK that it can be, if only the log's spelling tells.
  cpus: The number of CPUs that the JVM may use.
  memory_bytes: The memory of the container or the machine.
  heap_max_bytes: The maximum heap.
  pause_goal_ms: The pause goal that the run is held to.

Summary:
  is: The main figures of a run. A pause is one stop-the-world GC event whose duration the log states.
  pause_count: The number of pauses.
  pause_total_ms: The sum of their durations.
  pause_max_ms: The longest pause.
  full_gc_count: The number of pauses that were Full GCs.
  pause_p50_ms: The median pause.
  pause_p95_ms: The duration that 95% of the pauses do not exceed.
  pause_p99_ms: The duration that 99% of the pauses do not exceed.
  elapsed_s: The time that the log covers, without its gaps.
  throughput: The share of that time outside pauses.
  allocated_bytes: What the application allocated in the heap.
  allocation_bytes_per_s: The mean rate of allocation.
  promoted_bytes: What moved from the young generation to the old one.
  promotion_bytes_per_s: The mean rate of promotion.
  live_set_bytes: The peak of the data that the application still used.
  live_set_is_upper_bound: True if `live_set_bytes` may include garbage.
  stall_total_ms: The time that threads waited for memory in allocation stalls.
  live_set_least_bytes: The most that was live at one time for certain.
  pacing_total_ms: The time for which Shenandoah delayed threads that allocate.
  safepoint_total_ms: The time stopped beside the pauses, in waits for threads and in operations that are no collection.
  lost_total_ms: The time lost to pauses, stalls, pacing and safepoints together.
  gc_cpu_ms: An estimate of the collector's CPU time, with its concurrent work.

Signals:
  is: Counts of collector failures.
  evacuation_failure: Pauses in which G1 had no room to copy survivors to.
  concurrent_mark_abort: Marking cycles of G1 that were aborted.
  concurrent_mode_failure: Times that the old generation filled before CMS had finished.
  promotion_failed: Young collections whose survivors did not fit the old generation.
  allocation_stall: Times that a thread waited for ZGC to free memory.
  degenerated: Cycles that Shenandoah finished in a pause.

Finding:
  is: What one rule found.
  rule: The rule's id. `gcadvise rules ID` prints its page.
  title: The finding in a few words.
  severity: How bad it is. A cause takes on the severity of its worst symptom.
  symptom_of: The id of the rule that explains this finding. It is null on a root cause.
  explained_share: The share of a symptom's lost time that this rule accounts for. It is null where no time was lost.
  summary: What was measured, in a sentence or two.
  why: Why this matters, and how it comes about.
  confidence: How sure the finding is.
  doubt: What would settle it, if the confidence is not high.
  stopped_ms: The lost time that it is charged with. A root cause's includes that of its symptoms.
  shared_ms: What its own events cost beyond that. Other causes are charged with it.
  start: When its harm began.
  end: When its harm ended.
  schedule: When it recurs, if it does so regularly.
  measurements: The rule's conditions, each with the measured value.
  evidence: The lines that prove it. Only findings about flags or missing logging may have none.
  next_step: What to do that no flag does.
  sites: The code or the classes behind it, the most to blame first. It takes a Flight Recorder file or class histograms.
  sites_are: What those sites have in common, and what their shares are of.
  sites_advice: How to get the sites, or surer ones.
  sites_command: The command that goes with that advice.
  timing: When most of its harm was done, and its longest stop.
  is_fatal: True if it is critical because the JVM failed or nearly did, whatever time it cost.

Site:
  is: A method that a finding blames, or a class where the input names no method.
  frame: The first method outside the JDK, with its class.
  line: Its line in the source file.
  class: The class of the objects that it allocated most.
  share: Its share of what the finding's `sites_are` names.
  stack: The method that it called, the method itself and a few of its callers, each with its line.
  note: What sets it apart, such as that its objects were loaded once.

Timing:
  is: The stretch in which most of a finding's harm was done, and its longest stop.
  start: When the stretch begins.
  end: When it ends.
  share: The share of the finding's lost time that falls in it.
  lost_ms: The time lost in it, whatever the cause.
  longest_at: When the finding's longest stop came.
  longest_ms: How long that stop took.

Evidence:
  is: One cited line.
  file: The file as you would open it. A member of an archive is written `archive.zip!member`.
  line: The line's number, counted from 1 after decompression.
  text: The line as it stands there, with … in place of anything clipped or masked.
  label: Why the line is cited.
  reading: What the line says, in plain words.
  highlight: The part of `text` that matters.
  time: When the line's event happened.

Measurement:
  is: One condition of a rule, as text for people.
  condition: The condition as the rule's file has it.
  label: What was measured.
  value: The measured value, with its unit.
  operator: The comparison.
  threshold: The value that it was compared with.
  holds: Whether the condition is true. It is null if the log does not tell.

Schedule:
  is: The rhythm of a finding that recurs.
  period_s: The time from one occurrence to the next.
  time_of_day: For a daily one, its time in the log's zone, such as 23:30.

Charge:
  is: The part of an incident that one finding is charged with.
  rule: The id of its rule.
  lost_ms: The time lost.

IncidentReport:
  is: A stretch of failures, long stops or much lost time.
  start: When it began.
  end: When it ended.
  lost_ms: The time lost in it.
  longest_ms: Its longest stop.
  cause: The id of the rule that is charged with most of it.
  charges: Each cause that is charged with a fifth of it or with its longest stop, in the order of the findings.

FlagChange:
  is: One advised change of a JVM option. The changes of one remedy share their reason, effect, cost and check.
  action: Whether the option is added, changed or removed.
  old: The option as it is now. It is null for one that is added.
  new: The option as it should be. It is null for one that is removed.
  rule: The id of the rule that asks for the change.
  reason: Why the change helps.
  effect: What should get better.
  cost: What it costs.
  verify: What to check in the next log.
  has_own_reason: Whether `reason` is about this change alone, because it follows from another change or a limit altered it.
  place: Where in the deployment to make the change.

Check:
  is: What became of one rule.
  rule: The rule's id.
  title: The rule's title.
  outcome: Whether it fired, and if not, why not.
  reason: Your reason for ignoring the rule, or else what the log lacks.
  measurements: The rule's conditions with their values, if it was asked about with --why.
  clauses: How the rule groups those conditions.

Clause:
  is: Conditions of a rule, of which any one is enough.
  key: Where the rule has them, which is `when`, `warning_when`, `critical_when` or `sure_when`.
  conditions: Their places in the check's `measurements`, counted from 0.
  holds: Whether any of them is true. It is null if the log does not tell.

LoggingAdvice:
  is: The logging that would let more rules be evaluated.
  jdk: The JDKs that these options are for, such as "JDK 9 and newer".
  options: The JVM options to add.
  command: A command that turns the usual logging on in a JVM that is running.

Setting:
  is: A memory or collector option in effect.
  option: The option as it would be written on a command line.
  origin: Where it was found, which is `log`, `--flags` or `deployment`.

Reading:
  is: How much of the log was understood.
  gc_lines: The number of lines that the JVM wrote about collections.
  unread_lines: The number of those that were not understood.
  first_unread: The first few lines that were not understood.
  gaps: The stretches that are missing from the log.
  boundaries: Why files or their parts were joined to this run, or set it apart from the one before.

GapReport:
  is: A stretch that is missing from the log. No rate is computed across it.
  start: When it begins.
  end: When it ends.
  reason: How it was noticed.

BoundaryReport:
  is: The files, or parts of a file, that were joined to the run or set it apart for one reason.
  reason: The evidence for the decision.
  joined: True if they were joined to the run, and false if they set it apart.
  count: How many files or parts this holds for.
  places: Where the first ten begin.

Reason:
  is: Why files, or parts of a file, were taken for one run or for several.

FileLine:
  is: A place in a file.
  file: The file as you would open it.
  line: The line's number, counted from 1.

Clock:
  is: The time base of a run.
  is_uptime: True if times are the JVM's uptime, and false if they count from the log's first line.
  anchors: >-
    The links from times to dates, with one more for each change of the wall clock or its zone. It is empty for a log
    without dates.

Anchor:
  is: A link from the run's clock to the wall clock.
  time: The time from which it holds.
  offset: Add this to a time to get seconds since 1970.
  zone: The log's zone in seconds east of UTC. It is null if the log gives local time with no zone.

MemoryBudget:
  is: The memory of the whole process, of which the heap is one part.
  parts: Each part of the process.
  budget_bytes: The total, with the heap and every capped part at its maximum.
  peak_bytes: The estimated resident size of this run at its highest.
  limit_bytes: The memory limit.
  limit_is_given: True if --memory or a deployment states the limit. Otherwise it is only the memory that the JVM saw.
  classes_are_assumed: True if nothing states the size of metaspace, from which most other parts are estimated.

MemoryPart:
  is: One part of the process's memory.
  name: Which part it is.
  basis: Whether `budget_bytes` was measured, is a cap that an option sets, or is estimated.
  budget_bytes: What the part may take.
  peak_bytes: What it took in this run.

Forecast:
  is: What the log's work would cost under other flags. A figure that cannot be forecast is null.
  source: Whether the flags come from --what-if or from the report's advice.
  flags: The options that are laid over the present ones.
  removed_flags: The present options that are taken away.
  fits: Whether the work would finish without an OutOfMemoryError. It is null if the log cannot tell.
  reason: Why a figure is missing, or what the figures assume.
  heap_bytes: The maximum heap under these flags.
  pause_count: The number of pauses.
  pause_total_ms: The sum of their durations.
  pause_p99_ms: The duration that 99% of the pauses would not exceed.
  full_gc_count: The number of Full GCs.
  stall_total_ms: The time in ZGC's stalls or Shenandoah's pacing.
  stopped_share: The share of the time in pauses.

Estimate:
  is: A forecast figure, with a range that should hold the truth four times in five.
  value: The most likely value.
  low: The low end of the range.
  high: The high end of the range.

Sizing:
  is: How large the heap and the container should be for the load that the log saw.
  least_heap_bytes: The least heap that the log shows to be safe.
  enough_heap_bytes: The heap at which more stops paying, or the least that keeps your budgets.
  memory_limit_bytes: A container limit for that heap.
  reason: Why a size is missing, or what limits it.
  heap_bytes: The present maximum heap or, if that is unknown, the most that was committed.
  spare_bytes: What the JVM has committed beyond the heap that is enough.
  committed_bytes: The most that was committed after any collection.
  busy_bytes_per_s: The allocation rate, without idle stretches.
  enough_flags: The sizes with which the heap that is enough was forecast. Empty if that heap is the advised one.
  busy_lost_share: The share of the busy time that this heap would lose, where idle stretches dilute the share of the whole time.
  is_least_for_time: The live data would fit in less than the least heap, but that would lose markedly more time.
  curve: The time that would be lost at each of several heap sizes.

HeapCost:
  is: The forecast for one heap size.
  heap_bytes: The maximum heap.
  lost_ms: The time in pauses and stalls.
  lost_share: That time as a share of the run.
  is_tight: For a heap between the present one and the least or else the one that is enough, whether it may still run short of room.

Overview:
  is: >-
    The tables and thinned series behind the charts. Each list of groups holds those that took longest, the longest
    first.
  is_timed: True if positions are times, and false if they are the numbers of pauses.
  timeline: The series for the whole run.
  close_up: The series for the worst incident or, if there is none, for the longest pause.
  more_close_ups: The same for the other incidents and for the longest pause, in order of time.
  citations: Where the cited lines stand on the timeline.
  pause_groups: The pauses, by kind and cause.
  longest_pauses: The longest pauses, the longest first.
  distribution: How many pauses fall in each band of durations.
  phases: The phases inside pauses, by name.
  concurrent_phases: The phases that run beside the application, by name.
  safepoints: The stops of all threads, by operation.
  stalls: The waits for memory, by kind.
  ages: How much of each age lies in the survivor spaces.

Timeline:
  is: >-
    Series for a chart. Each has one value, or null, for each of some equal intervals. Sizes and pauses are the largest
    of their interval, and a series that the log does not state is empty.
  start: The position at which the first interval begins.
  end: The position at which the last interval ends.
  heap_before_mib: The heap in use before collections.
  heap_after_mib: The heap in use after collections.
  heap_capacity_mib: The heap that the JVM had committed.
  live_set_mib: The samples of the live data.
  metaspace_mib: The metaspace in use.
  pauses_ms: The longest pause of each family, such as Young, Mixed or Full.
  stalls_ms: The longest allocation stall.
  safepoints_ms: The longest stop outside a pause. It is empty unless one is at least a tenth of the longest pause.
  stop_times: The position of the longest pause or such stop.
  stall_times: The position of the longest allocation stall.
  stopped_share: The share of the interval that went to pauses.
  lost_share: The same with stalls, pacing and safepoints added. It is empty if the log has none of those.
  focus: In a close-up, the position of its longest stop.
  allocation_mib_per_s: The mean rate of allocation.
  promotion_mib_per_s: The mean rate of promotion.
  failures: One collector failure for each interval that has any.

Failure:
  is: A collector failure on the timeline.
  at: Its position.
  name: Its kind.

Citation:
  is: A cited line on the timeline.
  at: Its position.
  file: The cited file.
  line: The line's number, counted from 1.

Group:
  is: Events that share a name.
  name: The kind of pause, or the name of the phase or operation.
  cause: For pauses, the cause that the log states.
  count: The number of events.
  total_ms: The sum of their durations.
  max_ms: The longest of them.

Pause:
  is: One pause.
  number: Its place among the run's pauses, counted from 1.
  time: When it began.
  ms: Its duration.
  kind: Its kind, such as Young or Full.
  cause: The cause that the log states.
  failure: The collector failure in it, if there was one.
  before_bytes: The heap in use before it.
  after_bytes: The heap in use after it.

Band:
  is: The pauses whose durations lie in one range.
  from_ms: They took at least this long.
  to_ms: They took less than this.
  count: Their number.

Age:
  is: The survivors of one age.
  age: The number of young collections that they have survived.
  mean_bytes: Their size, as a mean over all young collections.
  surviving_share: Of those not yet due for promotion, the share that the next collection kept in the survivor space.

Profile:
  is: All that a comparison needs of a run, so that a saved report compares exactly as its log does.
  work: What the run did, as --work counts it.
  elapsed_s: The time that the log covers.
  working_s: How long all its work would take at the pace that it kept after warm-up.
  from_start: Whether the log begins with its JVM and has no gap.
  to_exit: Whether the log shows that its JVM exited.
  figures: The measurements after warm-up, by metric.
  tallies: The counts of failures and Full GCs, by metric.
  methods: The methods that allocate most after warm-up, each with its share. It takes a Flight Recorder file.
  method_samples: How many samples those shares rest on.

GrownMethod:
  is: A method that allocates more than it did in the baseline.
  frame: The method, with its class.
  baseline: What it allocated, on the basis of the row for allocation.
  candidate: What it allocates now.
  share: Its share of what all the methods that grew added.

Figure:
  is: One measurement of a run after warm-up.
  value: The measurement, in seconds, bytes, bytes a second or as a share.
  slices: The same for successive slices of the run, which show its spread.
  samples: The number of events that it rests on.

Tally:
  is: The events of one kind in the whole log, warm-up included.
  count: Their number.
  first: How far into the log the first came, from 0 to 1.

Comparison:
  is: >-
    The runs under test, set against the baseline. With several services, `summary` and the two lists of runs cover all,
    and the other fields are those of the worst service that decides.
  verdict: It is worse if any row is worse, even beside better ones.
  summary: One sentence on what changed, or on why the sides cannot be compared.
  baseline_runs: The names of the baseline's runs.
  candidate_runs: The names of the runs under test.
  changes: One row for each figure.
  grown_methods: The methods behind a rise in allocation, the most first. It takes Flight Recorder files on both sides.
  new_findings: The findings that only the runs under test have.
  fixed_findings: The findings that only the baseline has.
  lasting_findings: The findings that both sides have.
  differences: The JDKs, collectors and options that the sides do not share.
  notes: Remarks on how the sides were compared.
  forecast: The baseline's forecast beside what happened, if the new run has the flags that were forecast.
  service: The service that was compared.
  decides: It is false where `--gate` leaves the service out, or where it has no baseline and `--baseline-optional` allows that.
  doubt: Why the two sides may not be the same service.
  services: The comparison of each service, the worst first. It is empty where there is only one.

Change:
  is: One row of a comparison. Its texts are for people, and their wording may change.
  metric: A stable id for the figure, such as `pause_p99`. That of a slow drift ends in `_drift`.
  label: The figure's name.
  baseline: The baseline's value, with its unit.
  candidate: The value of the runs under test, with its unit.
  change: The difference, such as +31%.
  verdict: Whether the difference is beyond noise, and in which direction.
  reason: Why the row has that verdict.
  baseline_value: The baseline's value as a number, in the metric's unit.
  candidate_value: The value of the runs under test as a number, in the metric's unit.
  history: With five or more baseline reports, the value in each, the oldest first, and then the present one.

Difference:
  is: A JDK, collector or option that the two sides do not share.
  label: What differs.
  baseline: Its value in the baseline. It is null for an option that is not set.
  candidate: Its value in the runs under test. It is null for an option that is not set.

SharedFinding:
  is: One rule, and the runs that it fired in.
  rule: The rule's id.
  title: The rule's title.
  severity: Its worst severity among those runs.
  runs: The names of those runs.

ForecastCheck:
  is: A forecast of the baseline, beside the run that followed it.
  baseline_run: The name of the run that the forecast was made from.
  run: The name of the run that followed.
  flags: The options that the forecast laid over the baseline's.
  removed_flags: The options that it took away.
  work_ratio: What the run allocated, divided by what the baseline did.
  figures: Each figure that was forecast.

CheckedFigure:
  is: One forecast figure, beside what happened.
  name: The name of the figure's field in a forecast.
  forecast: The forecast, scaled to the work that the run did.
  actual: What the run's log shows.
  holds: Whether that lies within the forecast's range.

Fleet:
  is: Several runs, set against each other.
  summary: One or two sentences that name the odd one out.
  outliers: The runs that differ from the rest, the oddest first.
  findings: The root causes across all runs, the most severe first.
  rows: One row for each run, with the outliers first and the rest by verdict.
  services: One row for each service, the worst first.
  has_pods: Whether the logs are named for Kubernetes pods.

ServiceRow:
  is: One service of a fleet.
  service: Its name.
  pods: How many pods or JVMs it has. A restart is another run of the same pod.
  runs: The names of its runs, the worst first.
  verdict: The verdict of its worst run.
  cause: The title of that run's first root cause.
  affected_pods: How many pods have that cause or, where there is none, could not be judged.
  enough_heap_bytes: The heap that is enough for every pod. It is null unless all are healthy and have heap to spare.
  spare_bytes: What all its pods together could give back with that heap.

Outlier:
  is: A run that differs from the rest.
  run: The run's name.
  reasons: Each way in which it differs, in words.

FleetRow:
  is: One run in the table of a fleet. Its figures are text for people, and the run's `summary` has them as numbers.
  run: The run's name.
  verdict: The run's verdict.
  jvm: Its collector and JDK.
  throughput: The share of its time outside pauses.
  pause_p99: The duration that 99% of its pauses do not exceed.
  pause_max: Its longest pause.
  full_gcs: Its number of Full GCs.
  live_set: The peak of its live data.
  top_finding: The title of its first root cause.

Gate:
  is: A condition that the exit status depends on.
  name: The option that asked for it, such as `--max-pause 200 ms`. It is unique in the report.
  status: Its result. Any but passed and skipped makes the exit status 1. Only `--baseline-optional` skips a gate.
  reason: One sentence on why it has that status.

Tuning:
  is: What `gcadvise tune` tried, and what came of it.
  best_flags: The memory and collector options of the best round.
  rounds: Each set of flags that was run. The first is the command as given.
  summary: The result in words.
  before: The figures of the command as given.
  after: The figures with the best flags.

Round:
  is: One set of flags that was tried.
  flags: Its memory and collector options.
  kept: Whether it became the best so far.
  reason: Why it was kept or taken back.
  runs: The figures of each time that it ran.

Figures:
  is: One run of the command, over all of its JVMs.
  ending: How the command ended.
  wall_s: How long it took.
  gc_cpu_s: The CPU time of the collector's threads, the concurrent ones included.
  peak_memory_bytes: The peak resident memory of all its processes together.
  heap_max_bytes: The maximum heap.
  pause_count: The number of pauses.
  pause_total_ms: The sum of their durations.
  pause_max_ms: The longest pause.
  stall_total_ms: The time that threads waited for memory.
  full_gc_count: The number of Full GCs.
