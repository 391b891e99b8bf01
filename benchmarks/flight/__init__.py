"""Measures of the Flight Recorder reader; docs/flight-recorder.md has the commands and the figures."""
