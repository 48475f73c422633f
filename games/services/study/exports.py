"""Files to take away: a race's standings, and all of a player's games."""

import csv
import io
import re
import zipfile

from django.utils import timezone

from games.models import Player, Race
from games.services.races import standings
from games.services.study import records

# Where a spreadsheet could begin a formula. In much of Europe it also splits cells at a semicolon.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')


def standings_csv(race: Race) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["place", "name", "bot", "status", "home", "time_ms", "player", "game"])
    for row in standings.everyone(race):
        player = row["player"]
        who = [_FORMULA.sub("'", player["name"]), "yes" if player["bot"] else "no"]
        result = [row["status"], row["home"], row["time_ms"]]
        writer.writerow([row["place"], *who, *result, player["id"], row["game"]])
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    return text.getvalue().encode("utf-8-sig")


def games_zip(player: Player) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for game, record in records.export_all(player):
            archive.writestr(f"{timezone.localdate(game.created_at)}-{game.id}.rfg", record)
    return data.getvalue()
