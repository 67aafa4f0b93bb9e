"""The drill: many clients play while the servers are killed, and then everything is checked."""
