"""Reading and writing pictures, patterns and image sets. Nothing here knows a model."""
