"""Plays a turn with an installed `pbem`: python -m tests.live.installed PATH_OF_PBEM FOLDER."""

import os
import re
import sys
from pathlib import Path

from harness.post_office import PostOffice
from harness.service import Service, Visitor, questions


def main(pbem, folder):
    os.chdir(folder)  # Nothing of the checkout may be within its reach.
    office = PostOffice()
    service = Service(Path(folder), pbem, smtp_url=f"smtp://127.0.0.1:{office.port}")
    with office.open(), service.serving():
        service.new_game("--language", "de", "anna@example.org", "bot:easy")
        turn = next(questions(office.mails))
        assert turn.subject.startswith("Dein Zug") and b"image/png" in turn.data
        assets = re.findall(r'"(/static/[^"]+)"', Visitor().get(turn.board))
        assert assets and all(Visitor().download(service.url + path) for path in assets)
        Visitor().press(turn.link("?move="))
        assert service.game()["decision"] > int(turn["X-PBEM-Decision"])
    print("The installed package played a turn.")


if __name__ == "__main__":
    main(*sys.argv[1:])
