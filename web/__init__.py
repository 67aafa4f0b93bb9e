"""The browser table: one page, whose scripts use only the public API."""
