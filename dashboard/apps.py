"""Installs the admin with our own site, our own pages only, and the operators' roles."""

from importlib import import_module

from django.apps import apps
from django.contrib import admin
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate


class OperatorAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "dashboard.site.OperatorSite"

    def ready(self) -> None:
        from players.services import roles

        import_module("dashboard.pages")
        super().ready()
        # Libraries register forms that show and edit groups, tokens and authenticator keys.
        for model in filter(admin.site.is_registered, apps.get_models()):
            if model._meta.app_label not in roles.VIEWED_APPS:
                admin.site.unregister(model)
        post_migrate.connect(roles.update_role_permissions, sender=self)
