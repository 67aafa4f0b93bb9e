"""Adds the tournaments' jobs, notices and hooks to the server when it starts."""

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.live import tournament_parts
        from games.selectors import access as game_access
        from games.selectors import personal_data
        from games.services import bot_queue, closing, endings, moderation
        from liarsdice_server.process import background
        from notices import kinds
        from players.services import programs
        from tournaments import notices, own_news, tasks
        from tournaments.selectors import access, results
        from tournaments.services import entries
        from tournaments.services.results import record_result

        background.JOBS.extend(tasks.JOBS)
        kinds.register(notices.KINDS)
        bot_queue.organisers_of_tournaments.add(access.organisers_of)
        closing.before_leaving_games.add(entries.erase)
        endings.record_tournament_result.add(record_result)
        game_access.may_watch.add(access.may_watch)
        game_access.games_watched.add(access.games_watched)
        moderation.after_suspension.add(entries.put_out_suspended)
        personal_data.tournaments_of_player.add(results.personal_data)
        tournament_parts.query.add(own_news.parts_played)
        # First, so that an entrant is told to withdraw and not just to leave their table.
        programs.before_becoming_program.add(entries.prepare_for_program, first=True)
