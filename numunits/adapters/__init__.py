"""Thin adapters to evaluation and training frameworks. Each module imports only the framework that it serves."""
