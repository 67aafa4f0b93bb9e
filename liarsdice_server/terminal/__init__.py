"""Where the terminal game was released. Its modules are forwarded with no need to set Django up."""

from liarsdice_server import forwards

forwards.install(within=f"{__name__}.")
