"""Which service each run belongs to."""
