"""Exact numbers: rationals and their digits, intervals for irrationals, and the functions on both."""
