"""The blocking client. All but `runtime` is made from `_async` by `make format`."""
