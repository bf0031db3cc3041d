"""The classic applet."""
