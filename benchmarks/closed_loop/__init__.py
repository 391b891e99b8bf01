"""Runs gcadvise's advice back through the JVM. docs/evidence/closed-loop.md has the method and the results."""
