"""Prometheus metrics, added up over every process of a deployment."""
