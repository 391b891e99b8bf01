# The conditions that join causes to their symptoms. A rule names those that it `leads_to` and those that it is a
# `sign_of`. A finding nests under those that lead to a condition of which it is a sign, if they account for half of it.
# Through most conditions a cause accounts for whatever happens near it in time. Through a direct one, it accounts only
# for the seconds that it `costs` itself. Conditions do not imply each other, so a rule names each that it brings about.

crowded-heap: {means: Live data leaves the collector too little room to work in.}
old-generation-full: {means: "The old generation, or a whole undivided heap, fills up before the collector has freed it."}
full-gcs: {means: "A collector that relies on Full GCs runs many of them, or long ones."}
fallback-full-gcs: {means: A collector that is meant to do without Full GCs falls back to them.}
slow-full-gcs: {means: Full GCs take longer than their work needs., is_direct: true}
slow-remarks: {means: One part of the remark makes it long., is_direct: true}
aborted-marking: {means: A Full GC overtakes a concurrent cycle.}
busy-collector: {means: Concurrent cycles run for much of the time.}
thrashing: {means: Collections follow each other at once and free almost nothing.}
heap-exhausted: {means: An allocation fails even after collecting.}

small-eden: {means: The young generation is too small for the load.}
squeezed-eden: {means: The rest of the heap leaves the young generation little room., is_direct: true}
costly-young-gcs: {means: Young collections cost more than their number and their survivors account for., is_direct: true}
slow-copying: {means: Copying the survivors takes longer than the pause goal allows., is_direct: true}
tight-pause-goal: {means: The pause goal is so short that ordinary work misses it.}
slow-allocation: {means: Threads allocate outside their own buffers.}

process-held-up: {means: The host keeps the JVM's threads from running.}
held-up-pauses: {means: A pause is long because its threads are not at work., is_direct: true}
native-memory-short: {means: Too little memory is left outside the heap.}

long-pauses: {means: Single pauses are too long., is_direct: true}
time-lost: {means: Pauses take too much of the time., is_direct: true}
