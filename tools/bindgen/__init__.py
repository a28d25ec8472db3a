"""Generates the bindings' raw layers from the C headers. `./dev bindings` runs it."""
