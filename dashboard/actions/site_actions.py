"""Administrators' actions on the site itself: who may join it, and what it says."""

from functools import partial

from django.conf import settings

from dashboard.actions import site_forms
from dashboard.actions.action import OPERATE, Action
from liarsdice_server.models import Site
from players import links
from players.models import SignUpLink
from players.services import admission, site

_on_site = partial(Action, permission=OPERATE, model=None, applies=lambda *_: True, only_for="")

SITE_ACTIONS = (
    _on_site(
        name="make_link",
        label="Make an invitation link",
        icon="add_link",
        place="joining",
        applies=lambda *_: settings.REGISTRATION == "invite",
        only_for="a server whose LIARSDICE_REGISTRATION is invite",
        effect="Whoever has the link can make an account, until it is used up, expires or is"
        " revoked.",
        done="Give this link to those whom you invite. It is not shown again.",
        service=admission.make_link,
        form=site_forms.LinkForm,
        gives_link=True,
    ),
    Action(
        name="revoke_link",
        label="Revoke",
        icon="link_off",
        permission=OPERATE,
        model=SignUpLink,
        applies=lambda link, _: link.status == "open",
        only_for="an invitation link that still works",
        effect="It makes no more accounts. Those that it has made stay. This cannot be undone.",
        done="The link is revoked.",
        service=admission.revoke_link,
        settled=lambda link: link.revoked_at is not None,
        drastic=True,
    ),
    _on_site(
        name="add_player",
        label="Add a player",
        icon="person_add",
        place="joining",
        effect="The account is made now, even if registration is closed. You get a one-time link"
        " for its owner.",
        done="Give this link to the new player, who chooses a password there. It works once,"
        f" within {links.RECOVERY.lasts.days} days, and is not shown again. Recover account gives"
        " another.",
        service=admission.add_player,
        form=site_forms.NewPlayerForm,
        gives_link=True,
    ),
    _on_site(
        name="describe_site",
        label="Name and contact",
        icon="edit",
        place="identity",
        effect="The name heads every page and mail. The contact is public: players are sent to"
        " it for help, and security.txt gives it.",
        done="The name and contact are saved.",
        service=site.describe,
        form=site_forms.IdentityForm,
    ),
    _on_site(
        name="post_notice",
        label="Post a notice",
        icon="campaign",
        place="notice",
        effect="Every screen shows it within a minute, to visitors too, until it ends or the"
        " reader dismisses it. It replaces any earlier notice.",
        done="The notice is posted.",
        service=site.post_notice,
        form=site_forms.NoticeForm,
    ),
    _on_site(
        name="end_notice",
        label="End the notice",
        icon="close",
        place="notice",
        applies=lambda *_: bool(Site.current().shown_notice),
        only_for="a notice that is still shown",
        effect="It leaves every screen within a minute.",
        done="The notice has ended.",
        service=site.end_notice,
    ),
    _on_site(
        name="write_privacy",
        label="Edit privacy",
        icon="edit",
        place="pages",
        effect="This is the page at /privacy. Your text is shown as you write it, in any language.",
        done="The privacy page is saved.",
        service=site.write_privacy,
        form=site_forms.PrivacyForm,
    ),
    _on_site(
        name="write_terms",
        label="Edit terms",
        icon="edit",
        place="pages",
        effect="This is the page at /terms. Your text is shown as you write it, in any language.",
        done="The terms are saved.",
        service=site.write_terms,
        form=site_forms.TermsForm,
    ),
)
