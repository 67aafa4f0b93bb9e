"""The admin site: who gets in, and the routes that belong to no model."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.cache import never_cache
from unfold.sites import UnfoldAdminSite

from dashboard import site_page
from dashboard.actions.catalogue import ACTIONS
from dashboard.actions.confirmation import confirm
from dashboard.next_page import next_page
from dashboard.sign_in import two_step
from dashboard.sign_in.own_password import OwnPassword
from players.pages import cookies


class OperatorSite(UnfoldAdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        """Require the second step on every page, even of a session begun outside the admin."""
        return self._gave_password(request) and two_step.is_cleared(request)

    def _gave_password(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and not cookies.session_outlived_its_token(request)

    def extra_urls(self) -> list[URLPattern]:
        return [
            # These two are open to an operator who still owes the second step.
            path("two-step/", never_cache(self.second_step), name="two_step"),
            path("logout/", self.logout, name="logout"),
            path("site/", self.admin_view(site_page.show), name="site"),
            *(
                path(
                    f"act/{action.name}/{'<str:object_id>/' if action.model else ''}",
                    self.admin_view(confirm),
                    {"action": action},
                    name=action.name,
                )
                for action in ACTIONS
            ),
        ]

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        halfway = self._gave_password(request) and not two_step.is_cleared(request)
        if halfway and request.method != "POST":
            return redirect_to_login(next_page(request), reverse("admin:two_step"))
        if cookies.session_outlived_its_token(request):
            request.session.flush()
        return super().login(request, extra_context)

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """Sign out of the admin, and of the browser app if it is signed in as this operator."""
        operator, sign_in = request.user, cookies.held(request)
        own = sign_in is not None and sign_in.player == operator
        response = super().logout(request, extra_context)
        if own and request.method == "POST" and not request.user.is_authenticated:
            cookies.end(request, response)
        return response

    def second_step(self, request: HttpRequest) -> HttpResponse:
        if not self._gave_password(request):
            return redirect_to_login(next_page(request), reverse("admin:login"))
        return two_step.page(request)

    def password_change(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> Any:
        return OwnPassword.as_view(
            success_url=reverse("admin:password_change_done"),
            extra_context=self.each_context(request) | (extra_context or {}),
        )(request)

    def extra_context(self, context: dict[str, Any], request: HttpRequest) -> dict[str, Any]:
        context["account_links"] = [
            {"title": "Change password", "link": reverse("admin:password_change")},
            {"title": "Two-step sign-in", "link": reverse("admin:two_step")},
        ]
        return context
