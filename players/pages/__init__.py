"""Server-rendered pages, under /account/."""
