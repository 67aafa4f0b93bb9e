"""Adds the clubs' jobs, notices and hooks to the server when it starts."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import notices, tasks
        from clubs.selectors import access, for_other_apps
        from clubs.services import members
        from games.selectors import access as game_access
        from games.selectors import personal_data
        from games.services import closing, club_tables
        from liarsdice_server.process import background
        from notices import kinds
        from tournaments import clubs as tournament_clubs

        background.JOBS.extend(tasks.JOBS)
        kinds.register(notices.KINDS)
        closing.before_leaving_games.add(members.erase)
        club_tables.setup_of_club.add(for_other_apps.table_setup)
        game_access.games_watched.add(for_other_apps.games_watched)
        game_access.is_in_club.add(access.is_member)
        personal_data.clubs_of_player.add(for_other_apps.personal_data)
        tournament_clubs.by_id.add(for_other_apps.by_id)
        tournament_clubs.is_member.add(access.is_member)
        tournament_clubs.joined_by.add(for_other_apps.joined_by)
        tournament_clubs.organised_by.add(for_other_apps.organised_by)
        tournament_clubs.organises.add(access.may_organise)
