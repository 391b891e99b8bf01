"""GC logs recorded from real JVMs, and the workload and recorder that make them."""
