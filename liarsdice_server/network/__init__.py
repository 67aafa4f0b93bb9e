"""This server's own addresses, and the requests that it sends out."""
