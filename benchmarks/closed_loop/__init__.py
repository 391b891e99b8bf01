"""Runs gcadvise's advice back through the JVM. docs/closed-loop.md has the method and the results."""
