"""Puzzle and progress routes, under /api/v1."""

from django.urls import path

from coach.api import progress, puzzles

urlpatterns = [
    path("me/progress", progress.MyProgress.as_view()),
    path("me/puzzles", puzzles.MyPuzzles.as_view()),
    path("puzzles/daily", puzzles.DailyPuzzle.as_view()),
    path("puzzles/next", puzzles.NextPuzzle.as_view()),
    path("puzzles/<id:puzzle_id>/attempts", puzzles.Attempts.as_view()),
]
