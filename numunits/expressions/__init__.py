"""From text to expression trees, and from trees to exact values."""
