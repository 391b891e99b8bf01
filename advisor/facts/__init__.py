"""Events and flags to named measurements. `measurements.Facts` is the way in."""
