"""HTTPS behind a real nginx, set up as the deployment page says."""

import re
import shutil
import socket
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.limits import UPLOADS
from games.capacity import limits
from sevens_site.serving.routes import route_of
from tests.accounts.test_avatars import encoded, photo
from tests.remote import TRUST, play_out
from tests.server import Server, eventually
from tests.servers.manual import block
from tests.servers.play import sign_up, sit_down
from tests.services import free_port
from tests.site.test_guards import paths

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
    "-subj /CN=sevens -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
%s
http {
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
    %s
}
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("nginx and openssl are not both installed")
    folder, port, plain_port = tmp_path_factory.mktemp("proxy"), free_port(), free_port()
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    TRUST.load_verify_locations(folder / "fullchain.pem")
    url = f"https://127.0.0.1:{port}"
    with Server(folder, SEVENS_PUBLIC_URL=url) as server:
        config = block("proxy_pass")
        for theirs, ours in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "listen 80;": f"listen 127.0.0.1:{plain_port};",
            "127.0.0.1:8000;": f"127.0.0.1:{server.port};",
            "/etc/ssl/sevens": str(folder),
        }.items():
            assert theirs in config
            config = config.replace(theirs, ours)
        (folder / "nginx.conf").write_text(AROUND % (block("worker_connections"), config))
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                eventually(lambda: nginx.poll() is not None or is_listening(port))
                assert nginx.poll() is None
                yield SimpleNamespace(url=url, behind=server, plain_port=plain_port)
            finally:
                nginx.terminate()


def test_a_whole_game_over_https_and_secure_sockets(site, remote):
    people = sit_down(remote, site, site, cpus=1)
    assert (
        f"{site.url}/table/{people[0].key}/" in people[0].http.get(f"/table/{people[0].key}/").text
    )
    play_out(people)
    with pytest.raises(InvalidStatus, match="403"):
        people[0].connect(site.url.replace("https", "http"))


def test_every_cookie_is_secure(site, remote):
    person = remote(server=site).open_table("Mio")
    person.send("/", players=4, level="easy", preset="standard")
    reply = sign_up(person, "Ada")
    cookies = {cookie.name: cookie.secure for cookie in person.http.cookies.jar}
    assert {"sessionid", "csrftoken", "sevens_guest", "sevens_choices"} <= set(cookies)
    assert all(cookies.values()), cookies
    assert reply.headers["Strict-Transport-Security"] == "max-age=31536000"  # this host alone


def test_a_large_picture_gets_through(site, remote):
    person = remote(server=site)
    sign_up(person, "Bo")
    picture = encoded(photo()) + bytes(20_000_000)
    reply = person.send("/accounts/profile/picture/", files={"avatar": ("me.png", picture)})
    assert reply.status_code == 302


def test_plain_http_is_redirected_except_for_health(site):
    with httpx.Client(trust_env=False, timeout=30) as client:
        for plain in (f"http://127.0.0.1:{site.plain_port}", site.behind.url):
            assert client.get(f"{plain}/rules/").headers["location"].startswith("https://")
        health = client.get(f"{site.behind.url}/healthz")
    assert health.status_code == 200
    assert health.json() == {"database": "ok", "channel_layer": "ok"}


def test_check_deploy_is_clean(site):
    done = site.behind.manage("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr
    assert "no issues (2 silenced)" in done.stdout


def test_nginx_holds_more_sockets_than_debians_default_allows(site, remote):
    with ExitStack() as stack:
        for _ in range(20):
            person = remote(server=site).open_table("Mio")
            for _ in range(20):
                stack.enter_context(person.connect().socket)
        assert person.http.get("/rules/").status_code == 200


def test_nginx_waits_as_long_as_the_slowest_lane():
    seconds = int(re.search(r"proxy_read_timeout (\d+)s", block("proxy_pass"))[1])
    every = [lane for route in map(route_of, paths()) for lane in (route.lane, route.posts_lane)]
    assert seconds > max(lane.patience for lane in every)


def test_a_visitor_has_only_so_many_sockets(site, remote):
    person = remote(server=site).open_table("Mio")
    sockets = [person.connect().socket for _ in range(limits.SOCKETS.per_visitor)]
    with pytest.raises(ConnectionClosed, match="4429"):
        person.connect()
    remote(person.key, site).connect()  # a classmate

    def reconnects():
        try:
            return person.connect()
        except ConnectionClosed:
            return None

    for opened in sockets:
        opened.close()
    eventually(reconnects)


def test_the_limit_on_an_address_follows_the_client_not_the_proxy(site):
    def upload(client, number):
        headers = {
            "Cookie": f"csrftoken={'a' * 32}; sevens_guest={number:032}",
            "X-CSRFToken": "a" * 32,
            "Origin": site.url,
            "X-Forwarded-For": f"192.0.2.{number % 250}",  # which must count for nothing
        }
        return client.post(f"{site.url}/replay/", headers=headers).status_code

    def client_at(address):
        transport = httpx.HTTPTransport(local_address=address, verify=TRUST)
        return httpx.Client(transport=transport, timeout=30, trust_env=False)

    most = UPLOADS.per_address
    with client_at("127.0.0.2") as school, client_at("127.0.0.3") as home:
        assert [upload(school, number) for number in range(most + 1)] == [400] * most + [429]
        assert upload(home, most + 1) == 400
