"""A post office on loopback: aiosmtpd takes all mail, and Dovecot serves the host's mailbox over TLS."""

import grp
import imaplib
import os
import pwd
import shutil
import smtplib
import ssl
import subprocess
import tempfile
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.servers import Server, eventually, free_port, listening, program

MAILBOX, PASSWORD = "judge@club.example", "sesame"

DOVECOT = """
base_dir = {home}/run
state_dir = {home}/run
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{home}/cert.pem
ssl_key = <{home}/key.pem
default_internal_user = {user.pw_name}
default_internal_group = {group}
default_login_user = {user.pw_name}
first_valid_uid = 1
mail_location = maildir:{home}/mail/box
mail_fsync = never
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user.pw_uid} gid={user.pw_gid} home={home}/mail
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


class PostOffice:
    def __init__(self):
        self.received, self.refused, self.smtp_port, self.imap_port = [], set(), free_port(), free_port()

    def __enter__(self):
        dovecot, openssl = program("dovecot"), program("openssl")
        self.home = home = Path(tempfile.mkdtemp(prefix="tj"))  # short, and open to Dovecot's user
        home.chmod(0o755)
        user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
        (home / "mail").mkdir()
        os.chown(home / "mail", user.pw_uid, user.pw_gid)
        certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -days 2"
        certify += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
        subprocess.run([openssl, *certify.split()], cwd=home, check=True, capture_output=True)
        self.trusting = ssl.create_default_context(cafile=home / "cert.pem")
        group = grp.getgrgid(user.pw_gid).gr_name
        text = DOVECOT.format(home=home, user=user, group=group, port=self.imap_port, password=PASSWORD)
        (home / "dovecot.conf").write_text(text)
        self.dovecot = subprocess.Popen([dovecot, "-F", "-c", home / "dovecot.conf"])
        eventually(lambda: listening(self.imap_port))
        self.imap = imaplib.IMAP4_SSL("127.0.0.1", self.imap_port, ssl_context=self.trusting)
        self.imap.login(MAILBOX, PASSWORD)
        self.open()
        return self

    def open(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.home / "cert.pem", self.home / "key.pem")
        self.smtp = Controller(
            self,
            "127.0.0.1",
            self.smtp_port,
            ready_timeout=30,
            server_hostname="post.example",
            tls_context=context,
            authenticator=lambda *given: AuthResult(success=given[-1].password == PASSWORD.encode()),
        )
        self.smtp.start()

    def close(self):
        self.smtp.stop()

    def __exit__(self, *_):
        self.close()
        self.imap.logout()
        self.dovecot.terminate()
        self.dovecot.wait()
        shutil.rmtree(self.home, ignore_errors=True)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        [to] = envelope.rcpt_tos
        if to in self.refused:
            return "550 no such mailbox"
        if to == MAILBOX:
            self.deliver(envelope.content)
        else:
            assert session.authenticated
            self.received.append((to, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def deliver(self, data, arrived=None):
        assert self.imap.append("INBOX", None, arrived, data)[0] == "OK"

    def settings(self, trusted=True):
        return f"""
            [mail]
            address = "{MAILBOX}"
            smtp = {{ host = "127.0.0.1", port = {self.smtp_port}, security = "starttls" }}
            imap = {{ host = "127.0.0.1", port = {self.imap_port} }}
            poll = 0.05
            {f'certificate = "{self.home}/cert.pem"' if trusted else ""}
        """

    def host(self, folder, **settings):
        (folder / "host.toml").write_text(self.settings(**settings))
        return Server(folder, env=os.environ | {"TABLEJUDGE_MAIL_PASSWORD": PASSWORD})

    def mail(self, address):
        return [message for to, message in self.received if to == address]

    def send(self, message):
        with smtplib.SMTP("127.0.0.1", self.smtp_port, "home.example") as smtp:
            smtp.send_message(message)

    def ask(self, notice, words, **keywords):
        """Reply, and wait for the answer to it."""
        before = len(self.mail(notice["To"]))
        self.send(reply(notice, words, **keywords))
        return eventually(lambda: self.mail(notice["To"])[before:])[0]


def text_of(message):
    return message.get_body(("plain",)).get_content().replace("\r\n", "\n")


def reply(notice, words, file=None, headers=()):
    """As a mail program writes it, and from an address that the host has never heard of."""
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = (
        "me@phone.example",
        MAILBOX,
        f"Re: {notice['Subject']}",
    )
    message["In-Reply-To"], message["Message-ID"] = notice["Message-ID"], make_msgid(domain="phone.example")
    for name, value in dict(headers).items():
        message[name] = value
    quoted = "".join(f"> {line}\n" for line in text_of(notice).splitlines())
    message.set_content(f"{words}\n\nOn Sat, 2 Jan 2027 at 10:00, Tablejudge <{MAILBOX}>\nwrote:\n{quoted}")
    if file:
        message.add_attachment(file, "application", "octet-stream", filename="PILOT.TFR")
    return message
