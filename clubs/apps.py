"""Adds the clubs' jobs, notices and hooks to the server when it starts."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import hooks, notices, season_notices, tasks
        from clubs.selectors import access, for_other_apps
        from clubs.selectors import seasons as season_selectors
        from clubs.services import members, season_evenings, seasons
        from games.selectors import access as game_access
        from games.selectors import personal_data
        from games.services import closing, club_tables
        from liarsdice_server.process import background
        from notices import kinds
        from tournaments import clubs as tournament_clubs

        background.JOBS.extend(tasks.JOBS)
        kinds.register((*notices.KINDS, *season_notices.KINDS))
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

        hooks.closing.add(seasons.end_all)
        hooks.erasing_words.add(seasons.erase_words)
        hooks.words_of.add(season_selectors.words_of)
        tournament_clubs.added_to_season.add(season_evenings.adopt)
        tournament_clubs.club_of_season.add(season_selectors.club_of)
        tournament_clubs.edited.add(season_evenings.follow_edit)
        tournament_clubs.ended.add(season_evenings.follow_end)
        tournament_clubs.season_names.add(season_selectors.names)
