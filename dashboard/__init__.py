"""The operator's site: pages, actions, sign-in, probes and sample data."""
