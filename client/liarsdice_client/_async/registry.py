"""The apps that you have registered, and those that may act for you."""

from collections.abc import Sequence

from liarsdice_client._async.connection import Routes
from liarsdice_client._async.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.models import AppCard, AuthorizedApp, NewAppCard
from liarsdice_client.wire import given


class RegistryRoutes(Routes):
    async def register_app(
        self, name: str, *, redirect_uris: Sequence[str] | None = None, service: bool | None = None
    ) -> NewAppCard:
        """A service app's `client_secret` is shown only now, and works once it is approved."""
        body = given(name=name, redirect_uris=redirect_uris, service=service)
        return await self._api.ask(NewAppCard, "POST", path("apps"), body=body)

    def apps(self) -> Items[AppCard]:
        return self._api.each(AppCard, path("apps"))

    async def rotate_app_secret(self, app_id: str) -> NewAppCard:
        return await self._api.ask(NewAppCard, "POST", path("apps", app_id, "secret"))

    async def delete_app(self, app_id: str) -> None:
        await self._api.send("DELETE", path("apps", app_id))

    def authorized_apps(self) -> Items[AuthorizedApp]:
        return self._api.each(AuthorizedApp, path("me", "apps"))

    async def revoke_app(self, app_id: str) -> None:
        await self._api.send("DELETE", path("me", "apps", app_id))
