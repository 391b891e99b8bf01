"""How close the forecasts come to what real applications did. See docs/evidence/forecasts.md."""
