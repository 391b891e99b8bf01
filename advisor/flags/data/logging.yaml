# GC logging options. `legacy` is for JDK 8 and older, `unified` holds -Xlog selections for 9 and newer, and `xml`
# the parts of OpenJ9's one option.
baseline:
  xml: "-Xverbosegclog:gc-%Y%m%d-%H%M%S-%pid.xml"
  legacy: ["-XX:+PrintGCDetails", "-XX:+PrintGCDateStamps"]
  unified: ["gc*", safepoint]
  decorators: [time, uptime, level, tags]

# `only` limits a need to the collectors that print it.
needs:
  details: {}
  timestamps: {}
  tenuring: {legacy: ["-XX:+PrintTenuringDistribution"], unified: [gc+age=trace]}
  tlab: {legacy: ["-XX:+PrintTLAB"], unified: [gc+tlab=debug]}
  tlab-threads: {legacy: ["-XX:+PrintTLAB"], unified: [gc+tlab=trace]}
  heap: {legacy: ["-XX:+PrintHeapAtGC"], unified: [gc+heap=debug]}
  references: {legacy: ["-XX:+PrintReferenceGC"], unified: ["gc+ref*=debug"]}
  ergonomics: {legacy: ["-XX:+PrintAdaptiveSizePolicy"], unified: ["gc+ergo*=debug"]}
  humongous: {legacy: ["-XX:+PrintAdaptiveSizePolicy"], unified: [gc+humongous=debug], only: [g1]}
  phases: {unified: [gc+phases=debug]}
  liveness: {legacy: ["-XX:+G1PrintRegionLivenessInfo"], unified: [gc+liveness=trace], only: [g1]}
  marking: {legacy: ["-XX:+G1SummarizeConcMark"], unified: [gc+marking=trace], only: [g1]}
  free-lists: {legacy: ["-XX:PrintFLSStatistics=1"], unified: [gc+freelist+stats=debug], only: [cms]}
  safepoints: {legacy: ["-XX:+PrintGCApplicationStoppedTime"]}
  jni: {legacy: ["-XX:+PrintJNIGCStalls"], unified: [gc+jni=debug]}
  cms-failures: {unified: [gc=debug], only: [cms]}
  rotation:
    legacy: ["-XX:+UseGCLogFileRotation", "-XX:NumberOfGCLogFiles=10", "-XX:GCLogFileSize=20m"]
    settings: [filecount=10, filesize=20m]
    xml: ",10,10000"
  async: {}

# Later JDKs still know each of these tags, but without that flag they warn that nothing prints under them.
gone_with: {gc+freelist+stats: UseConcMarkSweepGC}

# The -Xlog selections that print what a JDK 8 flag printed.
translations:
  PrintGC: [gc]
  PrintGCDetails: ["gc*"]
  PrintHeapAtGC: [gc+heap=debug]
  PrintHeapAtGCExtended: [gc+heap=trace]
  PrintTenuringDistribution: [gc+age=trace]
  PrintTLAB: [gc+tlab=trace]
  PrintPLAB: [gc+plab=debug]
  PrintOldPLAB: [gc+plab=trace]
  PrintAdaptiveSizePolicy: ["gc+ergo*=debug"]
  PrintReferenceGC: ["gc+ref*=debug"]
  PrintGCApplicationStoppedTime: [safepoint]
  PrintGCApplicationConcurrentTime: [safepoint]
  PrintSafepointStatistics: [safepoint]
  PrintFLSStatistics: [gc+freelist+stats=debug]
  PrintPromotionFailure: [gc+promotion=debug]
  PrintJNIGCStalls: [gc+jni=debug]
  PrintGCTaskTimeStamps: ["gc+task*=debug"]
  G1PrintRegionLivenessInfo: [gc+liveness=trace]
  G1PrintHeapRegions: [gc+region=trace]
  G1SummarizeConcMark: [gc+marking=trace]
  G1SummarizeRSetStats: ["gc+remset*=trace"]
  G1LogLevel: [gc+phases=debug]
