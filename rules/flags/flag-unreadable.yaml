title: Some of the flags could not be read
severity: info
applies: {without_log: true}

when:
  - flags.unreadable > 0

finding: "{flags.unreadable_reasons}"
why: Whatever they set is missing from this analysis. If options may be missing, no whole set is recommended.

doc:
  means: Part of the text that you gave is computed, conditional or in a form that gcadvise does not read.
  remedy: Give the options as the JVM received them, for example from `jcmd PID VM.flags`.
  false_alarms: An unexpanded variable may hold no memory or collector option at all. gcadvise cannot know that.

examples:
  - name: a variable that the shell did not expand
    flags: -Xmx1g $GC_OPTS
    expect: {outcome: fired, says: GC_OPTS}
  - name: all understood
    flags: -Xmx1g
    expect: {outcome: clear}
