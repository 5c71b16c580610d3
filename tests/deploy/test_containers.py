"""What the compose file and the Dockerfile promise, short of running them."""

import ipaddress
import re
from pathlib import Path

import pytest

from tests.deploy import compose, files, image

NEEDED = {
    "PBEM_BASE_URL": "https://games.example.org",
    "PBEM_SECRET_KEY": "k" * 32,
    "PBEM_SMTP_URL": "smtp://172.29.87.1",
    "POSTGRES_PASSWORD": "p" * 32,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return compose.project(tmp_path_factory.mktemp("compose"), files.settings(**NEEDED))


def test_compose_rejects_a_broken_file(tmp_path):
    broken = files.changed(files.read("compose.yaml"), "healthcheck:", "healthchek:")
    result = compose.config(tmp_path, files.settings(**NEEDED), broken)
    assert result.returncode and "healthchek" in result.stderr


@pytest.mark.parametrize("lacking", NEEDED)
def test_compose_names_the_setting_that_it_lacks(lacking, tmp_path):
    given = {name: value for name, value in NEEDED.items() if name != lacking}
    result = compose.config(tmp_path, files.settings(**given))
    assert result.returncode
    assert f"{lacking} is missing a value: set it in deploy/.env" in result.stderr


def test_only_caddy_faces_the_world_and_it_knows_no_secret(project):
    services = project["services"]
    published = {
        (name, port["host_ip"], port["published"], port["target"])
        for name, service in services.items()
        for port in service.get("ports", [])
    }
    assert published == {
        ("web", "127.0.0.1", "8000", 8000),
        ("listener", "127.0.0.1", "8025", 8025),
    }
    assert [name for name, service in services.items() if "network_mode" in service] == ["caddy"]
    assert list(services["caddy"]["environment"]) == ["PBEM_BASE_URL"]


def test_postfix_and_the_settings_file_know_the_network_of_compose(project):
    (network,) = project["networks"]["default"]["ipam"]["config"]
    trusted = re.search("^mynetworks = (.*)", files.read("postfix/main.cf"), re.MULTILINE)[1]
    assert trusted.split() == ["127.0.0.1/32", "[::1]/128", network["subnet"]]
    assert ipaddress.ip_address(network["gateway"]) in ipaddress.ip_network(network["subnet"])
    assert f"smtp://{network['gateway']}\n" in files.read("pbem.env.example")


def test_git_ignores_what_the_operator_keeps_beside_the_compose_file(project):
    mounts = project["services"]["pbem"]["volumes"]
    kept = {"/deploy/.env", *(f"/deploy/{Path(mount['source']).name}/" for mount in mounts)}
    assert len(kept) == 3 and kept <= set((files.ROOT / ".gitignore").read_text().split())


def test_a_build_sees_only_what_the_dockerfile_copies():
    lines = files.read("Dockerfile.dockerignore").splitlines()
    rules = [line for line in lines if not line.startswith("#")]
    assert rules == ["*", *(f"!{path}" for path in image.sources()), "**/__pycache__"]
    assert not {".", "deploy"} & set(image.sources())


def test_the_image_does_not_run_as_root():
    assert all(int(number) >= 1000 for number in image.last("USER").split(":"))
