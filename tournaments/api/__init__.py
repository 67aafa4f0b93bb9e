"""The routes of tournaments. Each parses a request, then calls a service or a selector."""
