"""What is worked out from play: odds, forecasts and summaries."""
