"""From the events of a run to its workload."""
