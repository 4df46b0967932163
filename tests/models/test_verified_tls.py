"""ssl_ca, for dbt and the sender alike."""

import pytest
import trustme

from tests.conftest import NO_SYNCING, missing
from tests.support.servers import running_server, server_command
from tests.support.shop import Shop


@pytest.fixture(scope="module", params=["mariadb", pytest.param("mysql", marks=pytest.mark.mysql)])
def certified(request, tmp_path_factory):
    """A server whose certificate is for 127.0.0.1 alone, and the folder with its authority and with another."""
    if not server_command(request.param):
        missing(f"{request.param} is not installed")
    folder, authority = tmp_path_factory.mktemp("certified"), trustme.CA(key_type=trustme.KeyType.RSA)
    authority.cert_pem.write_to_path(folder / "ours.pem")
    trustme.CA().cert_pem.write_to_path(folder / "other.pem")
    certificate = authority.issue_cert("127.0.0.1", key_type=trustme.KeyType.RSA)
    certificate.private_key_and_cert_chain_pem.write_to_path(pem := folder / "server.pem")
    with running_server(request.param, folder, *NO_SYNCING, f"--ssl-cert={pem}", f"--ssl-key={pem}") as server:
        yield server, folder


def connect_with_both(shop, passes):
    return shop.dbt("debug", "--connection", passes=passes), shop.sender("ledger", "init", passes=passes)


def edit_profile(shop, old, new):
    profile = shop.folder / "profiles.yml"
    profile.write_text(profile.read_text().replace(old, new))


def test_only_the_right_authority_and_host_name_are_taken(certified, tmp_path):
    server, folder = certified
    shop = Shop(tmp_path, server)

    shop.set(db_ssl_ca=folder / "ours.pem")
    connect_with_both(shop, passes=True)

    for host, authority in (("127.0.0.1", "other.pem"), ("localhost", "ours.pem")):
        shop.set(db_host=host, db_ssl_ca=folder / authority)
        for said in (*connect_with_both(shop, passes=False), shop.sender("report", "report.html", passes=False)):
            assert "certificate verify failed" in said
    shop.set(ledger_url=f"mysql://root@localhost:{server.port}/{shop.schema}_ledger")
    assert "certificate verify failed" in shop.sender("ledger", "init", passes=False)


def test_ssl_ca_is_never_passed_over(mariadb, tmp_path):
    shop = Shop(tmp_path, mariadb)
    shop.set(db_ssl_ca="ca.pem")
    assert all("cannot use ca.pem" in said for said in connect_with_both(shop, passes=False))

    trustme.CA().cert_pem.write_to_path(tmp_path / "ca.pem")
    assert all("SSL is required" in said for said in connect_with_both(shop, passes=False))  # this server has none

    edit_profile(shop, "type: pickpost_", "type: ")
    for key, variable in (("ssl_ca: ca.pem #", ""), ("#", "ca.pem")):
        edit_profile(shop, "ssl_ca:", key)
        shop.set(db_ssl_ca=variable)
        assert "would not verify" in shop.dbt("build", passes=False)
        assert "would not verify" in shop.sender("ledger", "init", passes=False)

    shop.set(db_ssl_ca="")  # and the profile is now as 0.2.0 wrote it
    shop.dbt("show", "--inline", "select 1 as one")
    shop.sender("ledger", "init")
