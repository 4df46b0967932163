"""Takes a provider's list of bounces, complaints or unsubscribes as feedback on the latest mail to each address."""

from collections.abc import Sequence

from sqlalchemy import Engine

from sender.core.addresses import address_hash
from sender.core.profile import Profile
from sender.ledger.channels import IMPORT, last_heard, note_heard
from sender.ledger.suppressions import FOLLOW_THE_CUSTOMER, opt_out, suppress_all
from sender.list_care.feedback import Cause, Feedback, has_drawn, mails_to, recent_mail_to, record
from sender.warehouse.connect import open_warehouse
from sender.warehouse.customers import owners_among


def import_feedback(profile: Profile, ledger: Engine, addresses: Sequence[str], cause: Cause) -> int:
    """All of them or none. Returns how many were not suppressed before."""
    owners = []
    if cause in FOLLOW_THE_CUSTOMER:
        with open_warehouse(profile) as warehouse:
            owners = owners_among(warehouse, addresses)
    with ledger.begin() as connection:
        new = suppress_all(connection, addresses, cause)
        for address in set(addresses):
            # A provider's list keeps growing, so each import holds the earlier ones again.
            if (mail := recent_mail_to(connection, address)) and not has_drawn(connection, mail, cause):
                record(connection, mail, Feedback(cause, None, reply="The address is in an imported list of bounces."))
            elif cause in FOLLOW_THE_CUSTOMER and (mail := connection.execute(mails_to(address).limit(1)).first()):
                owners.append((mail.customer_id, address))
        for customer_id, address in owners:
            opt_out(connection, customer_id, address_hash(address), cause)
        if cause != "unsubscribe" and (new or not last_heard(connection)):  # the same file again shows nothing
            note_heard(connection, IMPORT)
    return new
