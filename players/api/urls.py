"""Account routes, under /api/v1."""

from django.urls import path

from players.api import (
    accounts,
    apps,
    email,
    languages,
    leaderboard,
    members,
    push,
    site,
    tokens,
    webhooks,
)

urlpatterns = [
    path("players", accounts.Players.as_view()),
    path("guests", accounts.Guests.as_view()),
    path("tokens", tokens.Tokens.as_view()),
    path("tokens/<id:token_id>", tokens.OneToken.as_view()),
    path("apps", apps.Apps.as_view()),
    path("apps/<id:app_id>", apps.OneApp.as_view()),
    path("apps/<id:app_id>/secret", apps.Secret.as_view()),
    path("app/players", members.Members.as_view()),
    path("app/webhooks", webhooks.AppWebhooks.as_view()),
    path("app/webhooks/<id:webhook_id>", webhooks.OneAppWebhook.as_view()),
    path("app/webhooks/<id:webhook_id>/deliveries", webhooks.AppDeliveries.as_view()),
    path("app/webhooks/<id:webhook_id>/test", webhooks.AppWebhookTest.as_view()),
    path("me/apps", apps.MyApps.as_view()),
    path("me/apps/<id:app_id>", apps.MyApp.as_view()),
    path("site", site.ThisSite.as_view()),
    path("languages", languages.Languages.as_view()),
    path("leaderboard", leaderboard.Leaderboard.as_view()),
    path("me/stream-tickets", tokens.StreamTickets.as_view()),
    path("me/password", accounts.MyPassword.as_view()),
    path("me/email-confirmations", email.MyConfirmation.as_view()),
    path("email-confirmations", email.Confirmations.as_view()),
    path("password-resets", email.PasswordResets.as_view()),
    path("password-resets/complete", email.PasswordResetCompletion.as_view()),
    path("push-key", push.Key.as_view()),
    path("me/push-subscriptions", push.Subscriptions.as_view()),
    path("me/push-subscriptions/<id:subscription_id>", push.OneSubscription.as_view()),
    path("me/webhooks", webhooks.Webhooks.as_view()),
    path("me/webhooks/<id:webhook_id>", webhooks.OneWebhook.as_view()),
    path("me/webhooks/<id:webhook_id>/deliveries", webhooks.Deliveries.as_view()),
    path("me/webhooks/<id:webhook_id>/test", webhooks.WebhookTest.as_view()),
]
