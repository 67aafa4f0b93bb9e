"""OAuth's device flow (RFC 8628): a person signs a program in from a browser somewhere else."""

from collections.abc import Sequence
from time import monotonic

from liarsdice_client._async.connection import Connection, Routes
from liarsdice_client._async.runtime import sleep
from liarsdice_client.errors import Refused
from liarsdice_client.models import DeviceCode, OAuthTokens
from liarsdice_client.wire import given

DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"
SLOWER_BY_SECONDS = 5


class DeviceRoutes(Routes):
    async def start_device_sign_in(
        self, client_id: str, *, scopes: Sequence[str] | None = None
    ) -> DeviceCode:
        """Return a `user_code` to show, which the person enters at `verification_uri`."""
        form = given(client_id=client_id, scope=" ".join(scopes) if scopes else None)
        return await self._anonymous().ask(
            DeviceCode, "POST", "/oauth/device", form=form, repeatable=True
        )

    async def finish_device_sign_in(self, client_id: str, code: DeviceCode) -> OAuthTokens:
        """Wait for the person's answer. This client then has their token, and keeps it fresh."""
        tokens = latest = await self._await_approval(client_id, code)

        async def renew(refused: str) -> str | None:
            nonlocal latest
            if refused != latest.access_token or not latest.refresh_token:
                return None
            latest = await self.refresh_tokens(client_id, latest.refresh_token)
            return latest.access_token

        self._api.token, self._api.renew_token = tokens.access_token, renew
        return tokens

    async def refresh_tokens(self, client_id: str, refresh_token: str) -> OAuthTokens:
        """Exchange a refresh token, which works once, for a new pair."""
        return await self._grant(client_id, "refresh_token", refresh_token=refresh_token)

    async def revoke_tokens(self, client_id: str, refresh_token: str) -> None:
        """End an OAuth sign-in."""
        form = {"client_id": client_id, "token": refresh_token}
        await self._anonymous().send("POST", "/oauth/revoke", form=form, repeatable=True)

    async def _await_approval(self, client_id: str, code: DeviceCode) -> OAuthTokens:
        interval, expires_at = code.interval, monotonic() + code.expires_in
        while monotonic() < expires_at:
            await sleep(interval)
            try:
                return await self._grant(client_id, DEVICE_GRANT, device_code=code.device_code)
            except Refused as refusal:
                if refusal.code == "slow_down":
                    interval += SLOWER_BY_SECONDS
                elif refusal.code != "authorization_pending":
                    raise
        raise Refused({"code": "expired_token", "status": 400, "detail": "The code has expired."})

    async def _grant(self, client_id: str, grant_type: str, **proof: str) -> OAuthTokens:
        form = {"client_id": client_id, "grant_type": grant_type, **proof}
        return await self._anonymous().ask(
            OAuthTokens, "POST", "/oauth/token", form=form, repeatable=grant_type == DEVICE_GRANT
        )

    def _anonymous(self) -> Connection:
        connection = Connection(self._api.line)
        connection.language = self._api.language
        return connection
