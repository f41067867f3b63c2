import re
import subprocess

from playwright.sync_api import expect

from tablejudge.host.http.lan import lan_address
from tests.browser import shell
from tests.servers import Server, eventually, free_port, listening, program

NGINX = """
daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
  server {
    listen 127.0.0.1:PUBLIC;
    location /club/ {
      proxy_pass http://127.0.0.1:HOST/;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection "upgrade";
    }
  }
}
"""
# What "caddy reverse-proxy" does, but on loopback alone, with a certificate that nothing is told to trust.
CADDY = """{
\tadmin off
\tlocal_certs
\tskip_install_trust
\tocsp_stapling off
\tauto_https disable_redirects
\tservers {
\t\tprotocols h1 h2
\t}
}
games.localhost:PUBLIC {
\tbind 127.0.0.1
\treverse_proxy 127.0.0.1:HOST
}
"""


def resign_to(loser, winner):
    shell.button(loser, "Resign").click()
    shell.button(loser, "Yes, resign").click()
    expect(shell.heading(winner)).to_have_text("Game over: you win")


def test_links_and_sockets_work_behind_a_reverse_proxy(tmp_path, visit):
    nginx, port = program("nginx"), free_port()
    public = f"http://games.localhost:{port}/club/"  # Chromium itself resolves *.localhost to loopback
    with Server(tmp_path / "data", "--public-url", public) as server:
        (tmp_path / "nginx.conf").write_text(
            NGINX.replace("PUBLIC", str(port)).replace("HOST", str(server.port))
        )
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                eventually(lambda: listening(port))
                maker = visit(server.url)
                shell.new_table(maker, "Imperial Battlechess")
                assert shell.invite_link(maker).startswith(f"{public}#/join/")
                friend = visit(shell.invite_link(maker))
                shell.button(friend, "Take this seat").click()
                resign_to(maker, friend)
            finally:
                proxy.terminate()


def test_the_https_recipe_works_with_caddy(tmp_path, visit):
    caddy, port = program("caddy"), free_port()
    public = f"https://games.localhost:{port}/"
    with Server(tmp_path / "data", "--public-url", public) as server:
        (tmp_path / "Caddyfile").write_text(
            CADDY.replace("PUBLIC", str(port)).replace("HOST", str(server.port))
        )
        with subprocess.Popen([caddy, "run"], cwd=tmp_path, env={"HOME": str(tmp_path)}) as proxy:
            try:
                eventually(lambda: listening(port) and any(tmp_path.rglob("games.localhost.json")))
                maker = visit(public, ignore_https_errors=True)
                shell.new_table(maker, "Imperial Battlechess")
                assert shell.invite_link(maker).startswith(f"{public}#/join/")
                friend = visit(shell.invite_link(maker), ignore_https_errors=True)
                shell.button(friend, "Take this seat").click()
                expect(shell.button(friend, "Resign")).to_be_visible()
                friend.reload()
                resign_to(maker, friend)
                [cookie] = friend.context.cookies()
                assert cookie["name"].startswith("__Host-")
                assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Strict")
            finally:
                proxy.terminate()


def test_lan_links_copy_and_profiles_work_over_plain_http(tmp_path, visit):
    with Server(tmp_path, "--lan") as server:
        shared = re.search(r"Others reach it at (\S+)", server.process.stdout.readline())[1]
        assert shared == f"http://{lan_address()}:{server.port}/"
        maker = visit(shared)
        assert maker.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
        shell.new_table(maker, "Imperial Battlechess")
        shell.button(maker, "Copy").click()
        maker.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
        maker.keyboard.press("Control+V")
        copied = maker.evaluate("document.activeElement.value")
        assert copied == shell.invite_link(maker)
        assert copied.startswith(f"{shared}#/join/")
        friend = visit(copied, phone=True)
        shell.button(friend, "Take this seat").click()
        expect(shell.heading(friend)).to_be_visible()
        friend.evaluate("localStorage.clear()")
        friend.reload()
        resign_to(maker, friend)
