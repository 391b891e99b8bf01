"""How much input is accepted. Past a limit, the input is refused by name."""

LINE_BYTES = 16 << 20  # the rest of a longer line is only searched for GC output
GC_LINE_BYTES = 32_000  # a longer line is application output
UNPACKED_BYTES = 16 << 30  # one file after decompression, or all members of the archives together
FILES = 20_000
ARCHIVE_NESTING = 3
RUNS = 5_000
YAML_BYTES = 256 << 10
YAML_NODES = 20_000  # counted with every alias expanded
YAML_DEPTH = 20
DEPLOYMENT_BYTES = 8 << 20
PARTIAL_LINES = 300_000  # of a crash report, a native memory summary, jstat or a GC monitor
RECORDING_CHUNK_BYTES = 256 << 20  # of a Flight Recorder file; the JVM starts a new chunk after about 12 MiB
RECORDING_CHUNKS = 5_000  # in one file
RECORDING_CHUNK_EVENTS = 10_000_000
RECORDING_METADATA_BYTES = 4 << 20  # the JDK's own takes about 100 KiB
