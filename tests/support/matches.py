"""Quick matches for tests."""

from tests.support.clients import Game, ok


def queue(player, **pool):
    return ok(player.post("/matchmaking", pool), 201)


def existing(game_id, *players):
    game = Game.__new__(Game)
    game.id, game.path, game.players = game_id, f"/games/{game_id}", list(players)
    return game


def quick_match(*players, **pool):
    tickets = [queue(player, max_seats=len(players), **pool) for player in players]
    return existing(tickets[-1]["game"], *players)


def all_move(game):
    for quantity, _ in enumerate(game.players, 1):
        ok(game.bid(quantity, 2))
    return game
