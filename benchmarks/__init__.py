"""Measurements of gcadvise, and the tools that make their inputs."""
