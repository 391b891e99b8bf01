# Whether an event is normal. All that hold are shown, and the gravest level is the verdict.

evacuation failed:
  says: >-
    {evacuation_failed:if}G1 ran out of free regions to copy live objects into. They stay where they are and
    their regions become old, which is slow and often leads to a Full GC.
  level: problem
promotion failed:
  says: >-
    {promotion_failed:if}The old generation[[, {old_fullness_before:share} full,]] had no place for the young
    survivors.[[{is_cms:if} If it had much free, the gaps were too small: CMS does not compact.]]
  level: problem
mode failure:
  says: "{mode_failure:if}The old generation ran out of room before CMS finished. The cycle began too late, or the heap is too small."
  level: problem
degenerated:
  says: "{ran_out:if}The application used up free memory faster than Shenandoah could collect beside it."
  level: problem
last resort:
  says: "{is_forced:if}{avoids_full_gc:if}This collector is built to avoid Full GCs. It fell back on one because it could not make room in time."
  level: problem
routine full: "{is_forced:if}{relies_on_full_gc:if}With this collector, collecting the whole heap now and then is how old garbage is freed."
requested full:
  says: "{is_full:if}{is_requested:if}The heap's fullness did not bring this on, so a larger heap would not prevent it."
  level: watch
frees little:
  says: "{is_forced:if}{frees_little:if}{is_crowded:if}It freed under {little:share} of the heap and left it {fullness:share} full. Nearly everything is live: the heap is too small, or something leaks."
  level: problem
crowded:
  says: "{is_full:if}{is_crowded:if}{frees_much:if}The heap is still {fullness:share} full. With more than {crowded:share} live, collections come often."
  level: watch
back to back:
  says: "{is_forced:if}{crowds_out:if}It lasted longer than the {wait:duration} that the application had run since the Full GC before."
  level: watch
pinned:
  says: "{pinned:if}Native code had pinned some regions, so their objects could not move. That is no lack of memory."
promotes much:
  says: >-
    {promotes_much:if}It promoted {promoted_share:share} of what the young generation held. That is usual
    while the application loads lasting data; if most collections do it, short-lived objects may be getting there too.
  level: watch
long:
  says: "{is_long:if}A stop of {long:duration} or more is long enough for users and health checks to notice."
  level: watch
over goal:
  says: "{misses_goal:if}It is longer than the pause goal of {goal:duration}, which is the default unless the log states MaxGCPauseMillis."
  level: watch
kernel:
  says: "{is_kernel_bound:if}The kernel used at least as much CPU time as the JVM, which points to paging or huge pages."
  level: watch
waiting:
  says: "{is_waiting:if}It used only {busy:duration} of CPU time in {real:duration}. For the rest the JVM waited for a CPU, for swap or for a disk."
  level: watch
slow to stop:
  says: "{is_slow_to_stop:if}The threads took {reach:duration} to stop, where under a millisecond is usual. That is no GC work."
  level: watch
allocation stall:
  says: "{waits_for_memory:if}A healthy run has none. The heap is too small for this rate of allocation, or ZGC gets too little CPU time."
  level: problem

overtaken:
  says: "{is_overtaken:if}A Full GC ran before the cycle could end, so its work was wasted. The Full GC's cause says why."
  level: problem
degenerates:
  says: "{degenerates:if}Memory ran out before it ended, and a degenerated pause took over."
  level: problem
stalled:
  says: "Threads had to wait for memory while it ran: {stall_count:count} stall(s), the longest {longest_stall:duration}."
  level: problem

outlier:
  says: "{duration:if}It took {times_median} times as long as is typical of its kind in this run."
  level: watch
rank:
  says:
    - "{is_cycle:if}The step {longest_step} typically takes {median:duration} in this run, which logs it {alike:count} times."
    - "{is_longest:if}It is the longest of the {alike:count} of its kind in this run, whose median is {median:duration}."
    - "Of the {alike:count} of its kind in this run, {longer:count} took longer. Their median is {median:duration}."
    - "{duration:if}{is_alone:if}It is the only one of its kind in this run."
    - "{duration:if}This run has only {few:count} of its kind, too few to say what is typical."
