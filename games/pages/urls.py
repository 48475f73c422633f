"""The pages' routes."""

from django.urls import path

from games.pages import account, browse, practice, races, sessions, table

urlpatterns = [
    path("", races.home),
    path("races", races.dailies),
    path("races/<name>", races.race),
    path("races/<name>/replay", races.replay),
    path("races/<name>/standings.csv", races.standings_csv),
    path("practice", practice.practice),
    path("deals/<number>", practice.deal),
    path("import", practice.import_record),
    path("watch", browse.watch),
    path("games", browse.games),
    path("players/<player_id>", browse.profile),
    path("login", sessions.log_in),
    path("signup", sessions.sign_up),
    path("logout", sessions.log_out),
    path("account", account.account),
    path("account/name", account.rename),
    path("account/password", account.change_password),
    path("account/tokens", account.issue_token),
    path("account/tokens/<int:token_id>/revoke", account.revoke_token),
    path("account/delete", account.delete),
    path("account/games.zip", account.games_zip),
    path("games/<game_id>", table.game, name="game"),
    path("compare/<first_id>/<second_id>", table.compare, name="compare"),
    path("how-to-play", table.how_to_play, name="how-to-play"),
]
