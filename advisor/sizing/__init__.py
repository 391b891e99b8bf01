"""Forecasts: a log's workload, replayed under other settings. See docs/reference/forecasts.md."""
