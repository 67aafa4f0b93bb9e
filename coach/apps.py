"""Adds the coach's hooks to the server when it starts."""

from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        from coach.selectors import puzzles
        from coach.services import forgetting
        from games.selectors import personal_data
        from games.services import closing, pruning

        closing.before_leaving_games.add(forgetting.erase)
        personal_data.puzzles_of_player.add(puzzles.personal_data)
        pruning.outlived_elsewhere.add(forgetting.outlived)
