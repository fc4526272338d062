"""The certificate for HTTPS, which the server signs itself.

A browser warns of it once, whatever it names, and again if it is replaced.
So it is kept when the address changes.
"""

import ipaddress
import ssl
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.store.faults import faults
from companion.store.files import make_folder, write_whole

CERTIFICATE_FILE = "certificate.pem"  # With its key.
# Fixed, since a Pi cannot trust its clock. Apple allows a long life only if it began before July 2019.
VALID_FROM, VALID_UNTIL = datetime(2019, 1, 1), datetime(2099, 1, 1)


def certificate_in(folder: Path, names: Iterable[str]) -> Path:
    """The path of the certificate. If it is missing or damaged, one is made for these names."""
    path = folder / CERTIFICATE_FILE
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, password="")
    except OSError:
        with faults():
            make_folder(folder)
            write_whole(path, _made_for(names))
    return path


def _made_for(names: Iterable[str]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    us = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Dice Companion")])
    certificate = (
        x509.CertificateBuilder(
            us, us, key.public_key(), x509.random_serial_number(), VALID_FROM, VALID_UNTIL
        )
        .add_extension(x509.SubjectAlternativeName(map(_general, filter(str.isascii, names))), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return secret + certificate.public_bytes(Encoding.PEM)


def _general(name: str) -> x509.GeneralName:
    with suppress(ValueError):
        return x509.IPAddress(ipaddress.ip_address(name))
    return x509.DNSName(name)
