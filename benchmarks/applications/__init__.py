"""Scores the advice on real applications: see docs/evidence/applications.md."""
