# What a JVM cannot be asked. Every pattern must match a whole -XX name.

# Options about GC logging. They are checked, but stay out of the recommended set.
logging: >-
  PrintGC\w*|PrintHeapAtGC\w*|PrintTenuringDistribution|PrintTLAB|Print(Old)?PLAB|PrintAdaptiveSizePolicy
  |PrintReferenceGC|PrintFLS\w+|PrintCMS\w+|PrintPromotionFailure|PrintJNIGCStalls|PrintSafepointStatistics\w*
  |PrintStringDeduplicationStatistics|PrintParallelOldGCPhaseTimes|UseGCLogFileRotation|NumberOfGCLogFiles
  |GCLogFileSize|G1LogLevel|G1Print\w+|G1Summarize\w+|G1Trace\w+|AsyncLogBufferSize

# Memory and collector options. Every other flag is private: only its name is ever shown.
memory: >-
  (G1|CMS|Shenandoah|Epsilon|FLS|ParGC|GC|AdaptiveSize|UseAdaptive|UseCMS|StringDeduplication|NUMA)\w+|Z[A-Z]\w+
  |Use(Serial|Parallel|ParallelOld|ParNew|ConcMarkSweep|G1|Z|Shenandoah|Epsilon)GC|Parallel(GC|CMS|RefProc|Old)\w+
  |(Min|Max|Initial|SoftMax)HeapSize|(Min|Max|Initial|DefaultMax)RAM\w*|(Max)?(New|Perm|Metaspace)Size|OldSize
  |(Min|Max)(Heap|Metaspace)(FreeRatio|Expansion)|MinHeapDeltaBytes|NewRatio|\w*SurvivorRatio|\w+TenuringThreshold
  |(Always|Never)Tenure|PretenureSizeThreshold|MaxGC\w+|ConcGCThreads|InitiatingHeapOccupancyPercent
  |\w*TLAB\w*|\w*PLAB\w*|DisableExplicitGC|ExplicitGC\w+|ScavengeBeforeFullGC|UseGC\w+|UseDynamicNumberOfGCThreads
  |BindGCTaskThreadsToCPUs|HeapSizePerGCThread|UseMaximumCompactionOnSystemGC|UsePSAdaptiveSurvivorSizePolicy
  |(Young|Tenured)GenerationSize\w+|MarkStackSize\w*|MarkSweep\w+|SoftRefLRUPolicyMSPerMB|ReferencesPerThread
  |RefDiscoveryPolicy|ClassUnloading\w*|UseStringDeduplication|AlwaysPreTouch|AggressiveHeap|UseNUMA\w*
  |UseLargePages\w*|UseTransparentHugePages|UseHugeTLBFS|UseSHM|LargePageSizeInBytes|UseCompressed(Oops|ClassPointers)
  |UseCompactObjectHeaders|CompressedClassSpaceSize|ObjectAlignmentInBytes|MaxDirectMemorySize|ThreadStackSize
  |ReservedCodeCacheSize|SweeperThreshold|UseContainerSupport|UseCGroupMemoryLimitForHeap|ActiveProcessorCount
  |(Always|Never)ActAsServerClassMachine|(HeapDump|PrintClassHistogram)(Before|After)FullGC|Verify(Before|After|During)GC
  |(HeapDump|Exit|Crash)OnOutOfMemoryError|PerfDisableSharedMem|IdleTuning\w+|Unlock(Experimental|Diagnostic)VMOptions
  |ErgoHeapSizeLimit|GPGC\w+|AdaptiveGCThreading|TransparentHugePage|OriginalJDK8HeapSizeCompatibilityMode

# Heap and collector settings that no recommended set can carry: options without a model, and the keys of other
# launchers. Only the group that matches is shown, so it must not match free text.
uncarried: >-
  (?<![\w.:-])(?:(-X(?:maxf|minf|incgc|concgc|optionsfile)|-XX:\+Use(?:GPGC|C4|NoGC)\b|-XX:AllocateHeapAt)
  |(?!-[XD])(?=\w{0,60}[.-]|m[axin]+HeapSize\s*=\s*["'])[\w.-]{0,60}?
  ((?i:(?:max|min|init|initial|driver|executor|java|jvm)[._-]?(?:memory|heap)|heap[._-]?(?:size|max)|JvmM[sx]))
  [\w.-]{0,20}(?=["']?[\s=:>]{1,9}["']?[\d$%]))

# Flags that count bytes, and so print as 512m.
sizes: >-
  \w*(Heap|New|Old|Perm|Metaspace|Region|TLAB|Space|Memory|Cache|MarkStack|File)Size|MaxRAM|MarkStackSizeMax
  |LargePageSizeInBytes|PretenureSizeThreshold|M(in|ax)MetaspaceExpansion|MinHeapDeltaBytes|HeapSizePerGCThread

# The unit that a small bare number most likely lacks, and the numbers for which that is a safe guess.
usual_units:
  G1HeapRegionSize: [m, 1, 512]
  (Min|Max|Initial|SoftMax)HeapSize|(Max)?NewSize|OldSize|MaxDirectMemorySize|MaxRAM: [m, 64, 65535]
  (Max)?(Perm|Metaspace)Size|CompressedClassSpaceSize|ReservedCodeCacheSize: [m, 16, 4096]
  ThreadStackSize: [k, 128, 16384]

# The only text values that may be shown, with the JDKs that take each and the unlock that it needs.
choices:
  ShenandoahGCHeuristics:
    adaptive: &from_8 {jdks: [8, 99]}
    static: *from_8
    compact: *from_8
    aggressive: {<<: *from_8, gate: diagnostic}
  ShenandoahGCMode:
    satb: *from_8
    iu: {jdks: [8, 23], gate: experimental}
    passive: {<<: *from_8, gate: diagnostic}
    generational: {jdks: [24, 99]}
  G1LogLevel: {none: {}, fine: {}, finer: {}, finest: {}}

# The first flag of each collector is the one to advise.
selectors:
  serial: [UseSerialGC]
  parallel: [UseParallelGC, UseParallelOldGC]
  cms: [UseConcMarkSweepGC, UseParNewGC]
  g1: [UseG1GC]
  zgc: [UseZGC]
  shenandoah: [UseShenandoahGC]
  epsilon: [UseEpsilonGC]

# ParNew is only a young collector. Without CMS it runs beside another's old one, and its log may pass for either.
selects_alone:
  UseParNewGC: serial

# What runs when no flag selects a collector: on most machines, and on a small one. The first row counts.
default_collectors:
  - {jdks: [0, 8], usual: parallel, small: serial}
  - {jdks: [9, 26], usual: g1, small: serial}
  - {usual: g1, small: g1}

# A collector's threads are (count × times + plus) ÷ over, and at least one. The count is that of the CPUs, or with
# `by_workers` that of the threads in a pause. The first row counts.
threads:
  ParallelGCThreads:
    - {collectors: [zgc], times: 3, plus: 4, over: 5}
    - {collectors: [shenandoah], over: 2}
    - {times: 5, plus: 24, over: 8}  # all of the first eight CPUs, and five eighths of the rest
  ConcGCThreads:
    - {collectors: [zgc], jdks: [17, 999], plus: 3, over: 4}
    - {collectors: [zgc], plus: 7, over: 8}
    - {collectors: [shenandoah], over: 4}
    - {collectors: [g1], by_workers: true, plus: 2, over: 4}
    - {collectors: [cms], by_workers: true, plus: 3, over: 4}

# Collectors that vendors add to older JDKs, with the table that their flags are then taken from.
backports:
  shenandoah: {jdks: [8, 11], names: '\w*Shenandoah\w*', from: 17}

# JDK 8 checks its options before a collector adjusts the defaults, which are then as under `unadjusted`. Some ranges
# are checked only by the flag's first owner; `unowned` stands in where it has none.
checks_on_8: {unadjusted: serial, unowned: g1}

# The collectors that read a flag. The first match counts; a flag without one serves them all.
owners:
  G1\w+|InitiatingHeapOccupancyPercent|GCPauseIntervalMillis: [g1]
  (CMS|UseCMS|FLS|PrintCMS|PrintFLS|ParallelCMS)\w+|ParGCCardsPerStrideChunk|ExplicitGCInvokesConcurrentAndUnloadsClasses: [cms]
  Z[A-Z]\w+: [zgc]
  Shenandoah\w+: [shenandoah]
  Epsilon\w+: [epsilon]
  (Initial|Min)SurvivorRatio|UseMaximumCompactionOnSystemGC|UsePSAdaptiveSurvivorSizePolicy|ParallelOld\w+: [parallel]
  MaxGCPauseMillis: [g1, parallel, cms]
  ExplicitGCInvokesConcurrent: [g1, cms, shenandoah, zgc]
  PretenureSizeThreshold: [serial, cms]
  ConcGCThreads: [g1, cms, zgc, shenandoah]
  ParallelGCThreads: [g1, parallel, cms, zgc, shenandoah]
  NewRatio|(Target)?SurvivorRatio: [g1, parallel, cms, serial]

# The rows of the next three sections hold for any JVM, unless they narrow that down:
#   jdks: the first and the last        with: flags that are set to these values, or to `any`
#   collectors: one of these runs       without: switches that are not on

# What a JVM refuses or overlooks. A row holds when its flag is set, and is `below`, is `above` or `reaches` the
# bound, if there is one. A bound is a number or another flag. Of two rows of one kind for a flag, the first counts.
limits:
  # Just above these sizes a JVM may still fail, depending on what it loads.
  - {flag: MaxHeapSize, below: 1m, jdks: [7, 8],
     reason: &too_small "It is too small: on Linux x64 the JVM needs {below} or more."}
  - {flag: MaxHeapSize, below: 2m, jdks: [9, 11], reason: *too_small}
  - {flag: MaxHeapSize, below: 3m, jdks: [12, 99], reason: *too_small}
  - {flag: InitialHeapSize, below: 1m, zero_is_default: true, reason: *too_small}
  # Another `platform` may take what this one refuses.
  - {flag: ThreadStackSize, below: 232k, jdks: [7, 8], platform: true, reason: *too_small}
  - {flag: ThreadStackSize, below: 136k, jdks: [9, 11], platform: true, reason: *too_small}
  - {flag: ThreadStackSize, below: 136k, jdks: [12, 99], platform: true, zero_is_default: true, reason: *too_small}
  - {flag: MaxMetaspaceSize, below: 9m, jdks: [7, 11], reason: *too_small}
  - {flag: MaxMetaspaceSize, below: 128k, jdks: [12, 99], reason: *too_small}
  - {flag: MetaspaceSize, below: 256k, jdks: [7, 8], reason: *too_small}
  - {flag: ReservedCodeCacheSize, below: 2m, reason: *too_small}
  - {flag: NewSize, below: 64k, jdks: [7, 17], collectors: [serial, cms], zero_is_default: true, reason: *too_small}

  - {flag: ReservedCodeCacheSize, above: 2g, reason: &too_large "It may be at most {above}."}
  - {flag: CompressedClassSpaceSize, above: 3g, jdks: [7, 8], reason: *too_large}
  - {flag: NewRatio, below: 1, collectors: [serial, parallel, cms], reason: It must be at least 1.}
  - {flag: ParallelGCThreads, below: 1, collectors: [g1, parallel, cms, zgc, shenandoah],
     reason: &no_thread "{collector} needs at least one such thread."}
  - {flag: ConcGCThreads, below: 1, collectors: [zgc, shenandoah], reason: *no_thread}

  # With `cut`, the bound takes the value's place.
  - {flag: G1ReservePercent, above: 50, jdks: [7, 8], collectors: [g1], kind: ineffective, cut: true,
     reason: The JVM cuts it to 50.}
  - {flag: NewSize, reaches: MaxHeapSize, kind: ineffective,
     reason: &no_room "It leaves no room for the old generation in {MaxHeapSize}, so the JVM cuts it."}
  - {flag: MaxNewSize, reaches: MaxHeapSize, kind: ineffective, reason: *no_room}
  - {flag: MaxNewSize, below: NewSize, zero_is_default: true, kind: ineffective,
     reason: "It is below {NewSize}, which wins."}
  - {flag: NewRatio, with: {MaxNewSize: any}, kind: ineffective, reason: "{MaxNewSize} overrides it."}
  - {flag: NewRatio, with: {NewSize: any}, collectors: [g1], kind: ineffective, reason: "{NewSize} overrides it."}
  - {flag: CompressedClassSpaceSize, with: {UseCompressedClassPointers: false}, kind: ineffective,
     reason: &wide_pointers It does nothing without compressed class pointers.}
  - {flag: CompressedClassSpaceSize, with: {UseCompressedOops: false}, jdks: [7, 11], kind: ineffective,
     reason: *wide_pointers}
  - {flag: CompressedClassSpaceSize, collectors: [zgc], jdks: [7, 11], kind: ineffective, reason: *wide_pointers}
  - {flag: CompressedClassSpaceSize, above: MaxMetaspaceSize, jdks: [22, 99], kind: ineffective,
     reason: The JVM cuts it to fit MaxMetaspaceSize.}
  - {flag: UseStringDeduplication, with: {UseStringDeduplication: true}, collectors: [epsilon], kind: ineffective,
     reason: &no_deduplication "{collector} on JDK {jdk} does not deduplicate strings."}
  - {flag: UseStringDeduplication, with: {UseStringDeduplication: true}, collectors: [serial, parallel, cms, zgc],
     jdks: [7, 17], kind: ineffective, reason: *no_deduplication}
  - {flag: LargePageSizeInBytes, without: [UseLargePages, UseTransparentHugePages], kind: ineffective,
     reason: "It does nothing without -XX:+UseLargePages."}

# The first flag may not exceed the second. `refused` says where a JVM does not start otherwise; `{}` is anywhere.
# A plan keeps the `planned` pairs in order even on the JDKs that would start regardless.
ordered:
  - flags: [ConcGCThreads, ParallelGCThreads]
    planned: true
    refused:
      - {collectors: [g1], jdks: [7, 17]}
      - {collectors: [cms], jdks: [9, 99]}
      - {collectors: [shenandoah], with: {ParallelGCThreads: any}}
  - {flags: [G1NewSizePercent, G1MaxNewSizePercent], planned: true, refused: [{collectors: [g1]}]}
  - {flags: [MinHeapFreeRatio, MaxHeapFreeRatio], planned: true, refused: [{}]}
  - {flags: [MetaspaceSize, MaxMetaspaceSize], planned: true, refused: []}
  - {flags: [PermSize, MaxPermSize], planned: true, refused: []}
  - {flags: [InitialRAMPercentage, MaxRAMPercentage], planned: true, refused: []}
  - {flags: [SoftMaxHeapSize, MaxHeapSize], planned: true, refused: [{}]}
  - {flags: [InitialHeapSize, MaxHeapSize], refused: [{}]}
  - {flags: [MinHeapSize, MaxHeapSize], refused: [{}]}
  - {flags: [MinHeapSize, InitialHeapSize], refused: [{}]}
  - {flags: [MinMetaspaceFreeRatio, MaxMetaspaceFreeRatio], refused: [{}]}
  - flags: [InitialTenuringThreshold, MaxTenuringThreshold]
    refused:
      - {collectors: [parallel], with: {InitialTenuringThreshold: any}}
      - {jdks: [7, 8], with: {InitialTenuringThreshold: any}}

# In bytes; the first row counts. G1 allows half a region.
largest_tlab:
  - {collectors: [zgc], jdks: [22, 99], size: 262144}
  - {collectors: [zgc], with: {ZGenerational: true}, size: 262144}
  - {collectors: [zgc], size: 2097152}
  # One of this many regions, which is a power of two from `size` to `most`.
  - {collectors: [shenandoah], regions: 2048, size: 262144, most: 33554432}

# Constants that a JVM adds to a listing of its flags, each with the values that give it away. read/additions.py has
# the sizes and counts that it derives.
added_to_listings:
  GCDrainStackTargetSize: {GCDrainStackTargetSize: 64}
  MarkStackSize: {MarkStackSize: 4194304}
  MarkStackSizeMax: {MarkStackSizeMax: 536870912}
  UseLargePagesIndividualAllocation: {UseLargePagesIndividualAllocation: false}
  G1RemSetHowlMaxNumBuckets: {G1RemSetHowlMaxNumBuckets: 8}
  AlwaysTenure: {AlwaysTenure: false}
  NeverTenure: {NeverTenure: false}
  OldPLABSize: {OldPLABSize: 16, UseConcMarkSweepGC: true}
  UseCompressedOops: {UseCompressedOops: true}
  UseCompressedClassPointers: {UseCompressedClassPointers: true}
  ReservedCodeCacheSize: {ReservedCodeCacheSize: 251658240}
  UseParNewGC: {UseParNewGC: true, UseConcMarkSweepGC: true}
  MaxTenuringThreshold: {MaxTenuringThreshold: 6, UseConcMarkSweepGC: true}
  UseParallelOldGC: {UseParallelOldGC: true, UseParallelGC: true}

# What a plan removes when it sets a flag, and why.
displaces:
  - {flag: NewSize, others: [NewRatio], note: -Xmn overrides it.}
  - {flag: NewSize, others: [mns, mnx], note: OpenJ9 refuses it beside -Xmn.}
  - {flag: MaxNewSize, others: [NewRatio], note: MaxNewSize overrides it.}
  - {flag: NewRatio, others: [NewSize, MaxNewSize], note: It would override NewRatio.}

# Flags that several collectors read, but whose values do not carry over from one to another.
collector_tuning: (Max)?NewSize|NewRatio|(Target)?SurvivorRatio|\w+TenuringThreshold|ConcGCThreads|GCTimeRatio|UseAdaptiveSizePolicy|TLABSize|OldSize|(Always|Never)Tenure|(Old|Young)PLABSize
# Raising these costs nothing, whatever the other flags.
only_spare_collections: MetaspaceSize|PermSize
# What to say with a change of collector when the flags are not known.
leaving: >-
  The JVM does not start with two collectors selected, so remove whichever flags chose {old}. Remove its tuning too, which
  would hold {new} back: -Xmn, NewSize, MaxNewSize, NewRatio, SurvivorRatio and MaxTenuringThreshold. If System.gc() is
  concurrent now, -XX:+ExplicitGCInvokesConcurrent keeps it so.

# A JDK between the measured ones is judged by both neighbours, except where it is known to follow one.
# 7 stands for the table derived from 8's for JDK 6 and 7.
follows:
  - {names: '(CMS|UseCMS|FLS|ParGC)\w+|UseConcMarkSweepGC', jdks: [12, 13], table: 11}
  - {names: 'UseZGC|Z[A-Z]\w+|UseShenandoahGC|Shenandoah\w+', jdks: [15, 16], table: 17}
  - {names: 'ZGenerational', jdks: [22], table: 21}
  - {names: '\w*(Perm|Metaspace)\w+|CMSClassUnloadingEnabled', jdks: [6, 7], table: 7}

# How each JDK that was not measured differs from a neighbour. docs/development/flags.md names the sources. A flag that
# becomes `ignored` in one of these releases is gone in the next.
releases:
  7:
    from: 8
    added: {PermSize: [uintx, ""], MaxPermSize: [uintx, ""]}
    ignored: []
    removed: >-
      \w*Metaspace\w+|\w*CompressedClass\w+|\w+RAMPercentage|\w*StringDeduplication\w*|UseContainerSupport
      |ActiveProcessorCount|UseCGroupMemoryLimitForHeap|G1(Max)?NewSizePercent|(Exit|Crash)OnOutOfMemoryError
      |ClassUnloadingWithConcurrentMark|PrintGCID|PrintGCCause
    defaults: {CMSClassUnloadingEnabled: false}
    launcher: {}
  26:
    from: 25
    added: {}
    deprecated: [AggressiveHeap, MaxRAM, AlwaysActAsServerClassMachine, NeverActAsServerClassMachine,
      ParallelRefProcEnabled, ParallelRefProcBalancingEnabled, PSChunkLargeArrays]
    ignored: [LockingMode, UseOprofile, G1UpdateBufferSize, ShenandoahPacing, PretenureSizeThreshold,
      HeapMaximumCompactionInterval, AdaptiveSizeMajorGCDecayTimeScale, AdaptiveSizePolicyInitializingSteps,
      AdaptiveSizePolicyOutputInterval, AdaptiveSizeThroughPutPolicy, AdaptiveTimeWeight, PausePadding, SurvivorPadding,
      TenuredGenerationSizeIncrement, TenuredGenerationSizeSupplement, TenuredGenerationSizeSupplementDecay,
      UseAdaptiveGenerationSizePolicyAtMajorCollection, UseAdaptiveGenerationSizePolicyAtMinorCollection,
      UseAdaptiveSizeDecayMajorGCCost, UseAdaptiveSizePolicyFootprintGoal, UseAdaptiveSizePolicyWithSystemGC,
      UsePSAdaptiveSurvivorSizePolicy]
    removed: UseLinuxPosixThreadCPUClocks|PerfDataSamplingInterval|ZGenerational|ZMarkStackSpaceLimit
    defaults: {InitialRAMPercentage: 0.0, GCTimeRatio: {g1: null}}  # G1's heap sizing was redone
    launcher: {--enable-final-field-mutation: accepted, --illegal-final-field-mutation: accepted}
  27:
    from: 26
    added: {G1IHOP: [uint, "", 0, 100]}
    deprecated: [AlwaysCompileLoopMethods]
    ignored: [AggressiveHeap, MaxRAM, AlwaysActAsServerClassMachine, NeverActAsServerClassMachine,
      ParallelRefProcEnabled, ParallelRefProcBalancingEnabled, PSChunkLargeArrays, UseCompressedClassPointers,
      NewSizeThreadIncrease, UseXMMForArrayCopy, UseNewLongLShift, ShenandoahAdaptiveSampleFrequencyHz,
      ShenandoahAdaptiveSampleSizeSeconds, ShenandoahAdaptiveInitialSpikeThreshold, ShenandoahAdaptiveDecayFactor]
    removed: \w*JVMCI\w*|UseGraalJIT
    defaults: {UseCompactObjectHeaders: true, MinHeapFreeRatio: {g1: 0}, MaxHeapFreeRatio: {g1: 100}}
    launcher: {-noverify: refused, "-Xverify:none": refused, -noclassgc: refused, -verifyremote: refused}

# Renamed flags. The rules and the plan go by the former name.
former_names:
  G1IHOP: InitiatingHeapOccupancyPercent

# Options that the measured builds lack or lock. Listing one keeps it from passing for a typo.
elsewhere:
  - builds: aarch64
    names: >-
      Use(SVE|LSE|Neon|CRC32|SIMDFor\w+|BlockZeroing|BarriersForVolatile|BranchProtection|SimpleArrayEquals)
      |OnSpinWait\w+|BlockZeroingLowLimit|AvoidUnalignedAccesses|NearCpool|SoftwarePrefetchHintDistance
      |UseCryptoPmullForCRC32|AlwaysMergeDMB|TraceTraps|NeoverseN1ICacheErratumMitigation|UseSingleICacheInvalidation
  - builds: POWER or RISC-V
    names: UseRV\w+|UseZ[a-z][a-z\d]+|UseConservativeFence|UseCtxFencei|CacheLineSize|\w+PPC64|SuperwordUseVSX
  - builds: Windows
    names: UseAllWindowsProcessorGroups|EnableAllLargePageSizesForWindows|UseOSErrorReporting|UseUTCFileTimestamp
  - {builds: macOS, names: 'UseBsdPosixThreadCPUClocks|StressWXHealing'}
  - {builds: GraalVM, names: '\w*JVMCI\w*|UseGraalJIT|-graal|-truffle', jdks: [8, 26]}
  - builds: OpenJ9
    names: >-
      IdleTuning\w+|\w*JITServer\w*|\w*CRIU\w*|\w*SharedCache\w*|Share[A-Z]\w*Classes|UseGCStartupHints|UseNoGC
      |TransparentHugePage|AdaptiveGCThreading|ParallelGCMaxThreads|OriginalJDK8HeapSizeCompatibilityMode
      |ClassRelationshipVerifier|HeapManagementMXBeanCompatibility|IgnoreUnrecognizedXXColonOptions|GlobalLockReservation
      |codecachetotal\w*|HandleSIG\w+|ShareClasses(En|Dis)ableBCI|DisclaimJitScratch|EnableCPUMonitor|InterleaveMemory
      |JITInlineWatches|LazySymbolResolution|LegacyXLogOption|PageAlignDirectMemory|PositiveIdentityHash|ReadIPInfoForRAS
      |ReduceCPUMonitorOverhead|RuntimeInstrumentation|VMLockClassLoader
  - {builds: 'Temurin, Corretto, Red Hat and most builds but Oracle''s', names: 'UseShenandoahGC|Shenandoah\w+', jdks: [8, 11]}
  - {builds: Oracle's JDK, names: 'UnlockCommercialFeatures|ResourceManagement\w*', jdks: [7, 11]}
  - {builds: builds that have it backported, names: UseCompactObjectHeaders, jdks: [17, 23]}
  - builds: some vendors' builds
    names: >-
      CRaC\w+|CPUFeatures|AllowEnhancedClassRedefinition|HotswapAgent|\w*GPGC\w*|UseC4|UseZST|\w*Falcon\w*|UseWisp2?
      |\w*Vitals\w*|UseCRS|-(dcevm|zing|zero|minimal|j9|d32)

# What took the place of a removed flag. The value carries over; a fraction becomes a percentage.
successors:
  MaxRAMFraction: MaxRAMPercentage
  DefaultMaxRAMFraction: MaxRAMPercentage
  MinRAMFraction: MinRAMPercentage
  InitialRAMFraction: InitialRAMPercentage
  UseConcMarkSweepGC: UseG1GC
  UseParallelOldGC: UseParallelGC
  ExplicitGCInvokesConcurrentAndUnloadsClasses: ExplicitGCInvokesConcurrent
  ParallelCMSThreads: ConcGCThreads

# Options outside -XX that take no value, or whose value is private. The tables say which JDK takes which.
launcher:
  plain: [-server, -client, -d64, -showversion, -version, -ea, -da, -esa, -dsa, -enableassertions, -disableassertions,
    -noverify, -verbose, -Xint, -Xmixed, -Xcomp, -Xbatch, -Xrs, -Xdebug, -Xnoagent, -Xfuture, -Xincgc, -Xconcgc, -Xprof,
    -Xdiag, -XshowSettings, -Xverify:none, -Xverify:all, -Xverify:remote, -Xshare:off, -Xshare:auto, -Xcheck:jni,
    --enable-preview, -verify, -verifyremote, -debug, -prof, -cs, -checksource, -noasyncgc, -Xverify, -Xconcurrentio,
    -Xsqnopause, -Xoptimize, -Xusealtsigs, -Xnoconcgc, -Xnoincgc, -Xboundthreads, -jre-restrict-search,
    -no-jre-restrict-search]
  # Short forms of -XX flags.
  sizes: {-Xmx: MaxHeapSize, -Xms: InitialHeapSize, -Xmn: NewSize, -Xss: ThreadStackSize}
  switches: {-Xnoclassgc: [ClassUnloading, false], "-verbose:gc": [PrintGC, true]}
  # What the launcher turns into another option.
  old_spellings: {-mx: -Xmx, -ms: -Xms, -ss: -Xss, -verbosegc: "-verbose:gc", -noclassgc: -Xnoclassgc}
  # Each with a harmless value to try it with.
  valued:
    --add-opens: java.base/java.lang=ALL-UNNAMED
    --add-exports: java.base/java.lang=ALL-UNNAMED
    --add-reads: java.base=ALL-UNNAMED
    --add-modules: java.base
    --enable-native-access: ALL-UNNAMED
    --illegal-access: deny
    --enable-final-field-mutation: ALL-UNNAMED
    --illegal-final-field-mutation: deny
  unchecked: >-
    -D.*|-(javaagent|agentlib|agentpath|verbose|splash|ea|da|enableassertions|disableassertions|XshowSettings|Xshare|Xdock):.*
    |-X(run|bootclasspath|maxf|minf|oss|maxjitcodesize|startOnFirstThread|internalversion|Xaltjvm).*|-oss\d.*|-version:.*
    |--(class-path|module-path|upgrade-module-path|patch-module|limit-modules|source|finalization|sun-misc-\S+|illegal-native-access)=.*
    |--(version|show-version|dry-run|full-version|help(-extra)?|(list|validate)-modules|show-module-resolution)
    |--(disable-@files|permit-illegal-access|describe-module=.*)|-(fullversion|help|h|\?|X)|-(enable|disable)systemassertions
  takes_next_word: [-cp, -classpath, --class-path, -p, --module-path, --upgrade-module-path, --patch-module,
    --limit-modules, --source, --describe-module]

shell:
  # Words in front of an assignment or of bare options.
  preamble: [export, set, local, declare, readonly, env, exec, nohup, "-", $, Picked, up, "NOTE:", ENV, ARG, CMD,
    ENTRYPOINT, "args:", "command:"]
  # Commands and Dockerfile instructions that do not start the application.
  other_commands: [cd, echo, "@echo", printf, mkdir, rm, cp, chown, chmod, touch, sleep, ulimit, umask, trap, wait, exit,
    test, which, tee, grep, ":", "[", "[[", "]", "],", FROM, RUN, COPY, ADD, WORKDIR, USER, EXPOSE, LABEL, VOLUME, SHELL,
    HEALTHCHECK, STOPSIGNAL, MAINTAINER]

openj9:
  memory: >-
    -Xgcpolicy:[a-z]{1,12}|-Xgc:[\w=,.]{1,200}|-X(mns|mnx|mos|mox|mo|mca|mco|mcrs|mine|maxe|softmx|concurrentslack|iss|mso)\d{1,20}[kKmMgG]?
    |-X(gcthreads|gcmaxthreads|concurrentlevel|concurrentbackground)\d{1,4}|-X(maxt|mint|loainitial|loamaximum|loaminimum)[\d.]{1,6}
    |-X(no)?(compressedrefs|loa|compactgc|compactexplicitgc)|-X(disable|enable)(explicitgc|excessivegc)|-Xalwaysclassgc
  private: -X(shareclasses|sc|dump|jit|aot|tune|quickstart|trace|jcl|lockword|codecache|lp|healthcenter|optionsfile|mxcl|ssi|no(jit|aot)).*
  # The -XX names that OpenJ9 honours.
  shared: (Initial|Max)HeapSize|(Max)?NewSize|ThreadStackSize|(Initial|Max)RAMPercentage|UseContainerSupport|MaxDirectMemorySize|DisableExplicitGC|(Parallel|Conc)GCThreads|ActiveProcessorCount|ClassUnloading|AlwaysPreTouch|UseCompressedOops|(HeapDump|Exit)OnOutOfMemoryError
