# The second sentence of a pause's reading: the first of these that holds.

mode failure:
  says: "{mode_failure:if}The old generation ran out of room before CMS finished its cycle."
  highlight: [concurrent mode failure]
promotion failed:
  says: "{promotion_failed:if}The old generation[[, {old_fullness_before:share} full,]] had no place for the young survivors."
  highlight: [promotion failed]
evacuation failed:
  says: "{evacuation_failed:if}G1 ran out of free regions to copy live objects into."
  highlight: [to-space exhausted, to-space overflow, Evacuation Failure]
pinned:
  says: "{pinned:if}Native code had pinned some regions, so their objects could not move."
  highlight: [Pinned]
began young: "{began_young:if}It began as a young collection, and went on to the whole heap."
heap dump: "{dumps_heap:if}A heap dump or class histogram was written with it."
cause: "It ran because {because}."
kernel:
  says: "{shows_cpu:if}{is_kernel_bound:if}The kernel used {sys:duration} of CPU time, against {user:duration} for the JVM."
  highlight: [user=, $real]
waiting:
  says: "{shows_cpu:if}{is_waiting:if}The log states only {busy:duration} of CPU time for it, so it mostly waited."
  highlight: [user=, $real]
cms old: "{is_cms:if}{is_initial_mark:if}The old generation is {old_fullness_before:share} full."
cms young: "{is_cms:if}{is_remark:if}{keeps_young:if}It had to scan {young_before:size} of young objects."
