# The figures of an event, in the order shown. Those that the log does not state are left out.

Stopped for:
  says: ["{is_pause:if}{duration:duration}", "{is_safepoint:if}{duration:duration}"]
  about: No application thread ran in this time.
Waited for: {says: "{is_stall:if}{duration:duration}", about: One thread did not run in this time.}
Time to stop: {says: "{reach:duration}", about: The part spent waiting for the last thread to reach a safe point.}
Lasted: {says: "{cycle_time:duration}", about: "Time on the clock, as far as the log shows the cycle. The application ran for all but the pauses."}
Pauses: {says: "{pause_count:count}, {stopped:duration} in all"}
Longest step: {says: "{longest_step}, {step_time:duration}"}
Heap:
  says: ["{is_unchanged:if}{after:size}[[ of {capacity:size}]]", "{before:size} to {after:size}[[ of {capacity:size}]]"]
  about: "In use before and after.[[{capacity:if} The total is what is committed now, which can be less than -Xmx.]]"
Freed:
  says: ["{is_pause:if}{freed:size}", "{reclaimed:size}", "{frees_nothing:if}nothing that the log's rounding shows"]
  about: "[[{is_pause:if}The fall in heap use: garbage that is gone.]][[{is_cycle:if}Heap use fell by less, if at all, as the application kept allocating.]]"
Live: {says: "{live:size}", about: What marking found reachable in the part of the heap that it covered.}
Young:
  says: ["{young_before:size} to {young_after:size}[[ of {young_capacity:size}]]", "{young_before:size}[[ of {young_capacity:size}]] at the start"]
  about: ["{is_openj9:if}The nursery, with its survivor half counted as in use.", "{is_young:if}Eden and the survivors. What left it died or was promoted."]
Old:
  says: ["{old_before:size} to {old_after:size}[[ of {old_capacity:size}]]", "{old_before:size}[[ of {old_capacity:size}]] at the start"]
  about: "[[{is_young:if}A young collection does not look for garbage here, so this figure includes dead objects.]]"
Promoted:
  says: "[[{is_g1:if}about ]]{promoted:size}"
  about: "Moved from the young generation to the old, and so not freed.[[{is_g1:if} It is the old generation's growth, which whole regions and freed humongous objects blur.]]"
Humongous: {says: "{holds_humongous:if}{humongous_before:size} to {humongous_after:size}", about: Regions held by objects larger than half a region.}
Next eden: {says: "{is_g1:if}{eden_capacity:size}", about: G1's choice of how much may be allocated before the next young collection.}
Metaspace: {says: "{meta_before:size} to {meta_after:size}", about: "Class metadata, kept apart from ordinary objects."}
Allocated: {says: "{allocated:size}[[ in {wait:duration}]][[, or {allocation_rate:rate}]]", about: By the application since the pause before.}
CPU time:
  says: "{user:duration} user, {sys:duration} sys, {real:duration} real"
  about: "User and sys add up all threads; real is the clock.[[ That is {parallelism} times what one CPU could give.]]"
