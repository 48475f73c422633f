"""The pages' routes."""

from django.urls import path

from games.pages import account, browse, events, leagues, practice, races, screen, sessions, table

urlpatterns = [
    path("", races.home, name="home"),
    path("races", races.dailies, name="dailies"),
    path("races/new", events.new, name="new-race"),
    path("races/<name>", races.race, name="race"),
    path("races/<name>/qr.svg", events.qr_code, name="race-qr"),
    path("races/<name>/event.ics", events.calendar_file, name="race-calendar"),
    path("races/<name>/screen", screen.screen, name="race-screen"),
    path("races/<name>/replay", races.replay, name="race-replay"),
    path("races/<name>/standings.csv", races.standings_csv, name="standings-csv"),
    path("races/<name>/figures", leagues.race_figures, name="race-figures"),
    path("seasons/<season>", leagues.season, name="season"),
    path("leagues", leagues.mine, name="leagues"),
    path("leagues/<league_id>", leagues.league, name="league"),
    path("leagues/<league_id>/table.csv", leagues.league_csv, name="league-csv"),
    path("practice", practice.practice, name="practice"),
    path("deals/<number>", practice.deal, name="deal"),
    path("import", practice.import_record, name="import"),
    path("watch", browse.watch, name="watch"),
    path("games", browse.games, name="games"),
    path("players/<player_id>", browse.profile, name="profile"),
    path("login", sessions.log_in, name="login"),
    path("signup", sessions.sign_up, name="signup"),
    path("logout", sessions.log_out, name="logout"),
    path("account", account.account, name="account"),
    path("account/name", account.rename, name="rename"),
    path("account/password", account.change_password, name="change-password"),
    path("account/tokens", account.issue_token, name="issue-token"),
    path("account/tokens/<int:token_id>/revoke", account.revoke_token, name="revoke-token"),
    path("account/delete", account.delete, name="delete-account"),
    path("account/games.zip", account.games_zip, name="games-zip"),
    path("games/<game_id>", table.game, name="game"),
    path("compare/<first_id>/<second_id>", table.compare, name="compare"),
    path("how-to-play", table.how_to_play, name="how-to-play"),
]
