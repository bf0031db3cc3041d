"""The lesson format, put together from the tabs."""
