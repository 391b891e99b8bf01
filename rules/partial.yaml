# The rules about a GC log that also hold for a part of the story: the last few collections, or only the slow ones.
# Any other would take rates and shares from what is no fair sample. Rules that run without a log hold there too.
- array-too-large
- class-growth
- direct-memory-exhausted
- direct-memory-leak
- full-gc-death-spiral
- heap-too-small
- jvm-crashed
- memory-leak
- metaspace-exhausted
- native-memory-exhausted
- native-memory-growth
- out-of-memory
- process-frozen
- sampled-heap-full
- sampled-overhead-high
- sampled-pause-long
- threads-exhausted
