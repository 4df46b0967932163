"""A ledger in which customers have been mailed, and the reports that come back about such mails."""

from sender.core.addresses import address_hash
from sender.core.links import KEY_HEADER, Links, message_key_of
from tests.support.marts import Project, address

SECRET = "a-secret-for-tests-0123456789abcdef"


class LinksByMessageKey(Links):
    """Remembers the link key behind each message key, so that a test can do with the one."""

    link_keys = {}  # noqa: RUF012

    def new_message_key(self):
        link_key = self.new_link_key()
        self.link_keys[message_key_of(link_key)] = link_key
        return message_key_of(link_key)

    def unsubscribe(self, key, *more):
        return super().unsubscribe(self.link_keys.get(key, key), *more)

    def click(self, key, *more):
        return super().click(self.link_keys.get(key, key), *more)


LINKS = LinksByMessageKey("", SECRET)


def project_with_ledger(request, folder, **options):
    """For a fixture whose parameter is `sqlite`, `mariadb` or `mysql`."""
    server = None if request.param == "sqlite" else request.getfixturevalue(request.param)
    project = Project(folder, server=server, **options)
    project.set(secret=SECRET)
    project.run("ledger", "init")
    return project


def record_mail(project, customer_id, *, email=None, urls=(), environment="prod", reply="250 OK"):
    """Writes a sent delivery with a pick for each of `urls`, and returns its message key."""
    key, email = LINKS.new_message_key(), email or address(customer_id)
    project.ledger(
        "insert into deliveries (push_id, environment, message_key, customer_id, email, address_hash, segment, "
        "push_day, status, sent_at, reply) values (1, :environment, :key, :customer_id, :email, :hash, 'regular', "
        "'2027-03-01', 'sent', '2027-03-01 09:00:00', :reply)",
        environment=environment,
        key=key,
        customer_id=str(customer_id),
        email=email,
        hash=address_hash(email),
        reply=reply,
    )
    for position, url in enumerate(urls, start=1):
        project.ledger(
            "insert into picks select delivery_id, :position, 'item', 'favorite', 'Popular', :url from deliveries "
            "where message_key = :key",
            position=position,
            url=url,
            key=key,
        )
    return key


def suppressed(project):
    return project.ledger("select email, cause from suppressions order by email")


def responses(project):
    return project.ledger(
        "select customer_id, kind, position from responses join deliveries using (delivery_id) order by response_id"
    )


def original(key):
    return f"From: picks@shop.example\nMessage-ID: <{key}@shop.example>\n{KEY_HEADER}: {key}\nSubject: Picks\n\nHello\n"


def report(report_type, fields, returned, returned_type="message/rfc822"):
    return (
        "From: MAILER-DAEMON@relay.example\nTo: picks@shop.example\nSubject: About your mail\nMIME-Version: 1.0\n"
        f'Content-Type: multipart/report; report-type={report_type}; boundary="part"\n\n'
        "--part\nContent-Type: text/plain\n\nThis is about a mail that you sent.\n\n"
        f"--part\nContent-Type: message/{report_type}\n\n{fields}\n"
        f"--part\nContent-Type: {returned_type}\n\n{returned}\n--part--\n"
    ).encode()


def bounce(returned, recipient, *, status="5.1.1", action="failed", reply=None, more="", **options):
    fields = (
        "Reporting-MTA: dns; relay.example\n\n"
        f"Final-Recipient: rfc822; {recipient}\n{more}Action: {action}\nStatus: {status}\n"
        f"Diagnostic-Code: smtp; {reply or f'550 {status}'} <{recipient}>:\n    Recipient refused\n"
    )
    return report(options.pop("report_type", "delivery-status"), fields, returned, **options)


def complaint(returned, feedback_type="abuse"):
    return report("feedback-report", f"Feedback-Type: {feedback_type}\nUser-Agent: Loop/1\nVersion: 1\n", returned)
