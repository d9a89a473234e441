"""What checking science adds to checking numbers: units that bind, measured values, given values and constants."""
