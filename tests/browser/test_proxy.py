import subprocess

from playwright.sync_api import expect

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
                shell.button(maker, "Resign").click()
                shell.button(maker, "Yes, resign").click()
                expect(shell.heading(friend)).to_have_text("Game over: you win")
            finally:
                proxy.terminate()
