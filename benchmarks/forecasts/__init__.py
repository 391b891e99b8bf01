"""How close the forecasts come to what real applications did. See docs/forecasts.md."""
