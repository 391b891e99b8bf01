title: The heap is just too large for compressed pointers
severity: info
applies: {not_collector: [zgc, openj9], without_log: true}

when:
  - heap.max_is_stated
  - heap.max < 48GiB
  - any:
      - heap.max >= 32GiB
      - not flag.UseCompressedOops
  - any:
      - heap.max >= 32GiB
      - chosen.UseCompressedOops
  - first_known(flag.ObjectAlignmentInBytes, 8) == 8

finding: With a heap of {heap.max} and these flags, every reference takes 8 bytes and not 4.
why: Objects grow by up to a half, so a heap of 32 to 47 GB may hold less than one of 31 GB.
evidence:
  heap.max: the heap

fix:
  advice: Use -Xmx31g or less with compressed pointers on, or -XX:ObjectAlignmentInBytes=16, which keeps them to 64 GB.

doc:
  means: >-
    From a heap of 32 GB, or with compressed pointers switched off, each reference takes eight bytes instead of four.
  remedy: >-
    Use `-Xmx31g` or less with compressed pointers on. Or add `-XX:ObjectAlignmentInBytes=16`, which keeps them up to 64
    GB.
  false_alarms: A heap that holds mostly large primitive arrays has few references, and loses little.

examples:
  - name: 32 GB
    flags: -Xmx32g
    expect: {outcome: fired}
  - name: 31 GB
    flags: -Xmx31g
    expect: {outcome: clear}
