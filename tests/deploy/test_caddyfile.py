import inspect
import json
import re

from waitress.adjustments import Adjustments

from pbem.web import server
from tests.deploy import caddy, files

CADDYFILE = files.read("Caddyfile")


def test_caddy_accepts_it_and_rejects_a_broken_one(tmp_path):
    """Validating opens no port, and asks no certificate authority."""
    assert caddy.run(tmp_path, "validate", CADDYFILE).returncode == 0
    broken = caddy.run(tmp_path, "validate", files.changed(CADDYFILE, "keepalive", "keepalife"))
    assert broken.returncode and "keepalife" in broken.stderr


def test_caddy_drops_a_stalled_upload_and_an_idle_connection_before_the_web_server_does(tmp_path):
    (site,) = json.loads(caddy.run(tmp_path, "adapt", CADDYFILE).stdout)["apps"]["http"][
        "servers"
    ].values()
    proxy = site["routes"][0]["handle"][0]["routes"][0]["handle"][-1]
    seconds = proxy["transport"]["keep_alive"]["idle_timeout"] / 10**9
    gunicorn = int(re.search(r'"keepalive": (\d+)', inspect.getsource(server))[1])
    assert seconds < min(gunicorn, Adjustments.channel_timeout)
    assert site["read_timeout"] == 30 * 10**9
