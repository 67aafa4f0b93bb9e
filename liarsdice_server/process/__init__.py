"""What every process has: background jobs, logs and its limit on open files."""
