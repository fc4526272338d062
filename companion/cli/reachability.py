"""The doctor's check of what may keep a phone from reaching this machine."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.messages import Message, Refusal, msg
from companion.web.access.addresses import networks

WINDOWS_RULES = r"SYSTEM\CurrentControlSet\Services\SharedAccess\Parameters\FirewallPolicy\FirewallRules"
UFW_SETTINGS = Path("/etc/ufw/ufw.conf")


def network() -> Message:
    """The addresses, and what is known of VPNs and firewalls. Only a rule that surely blocks is a fault."""
    # A venv's python.exe only starts the one that it was made from, and that is the one that listens.
    if is_blocked(Path(sys.base_prefix, "python.exe"), _windows_rules()):
        raise Refusal(
            msg("Windows’ firewall blocks Python. Open “Allow an app through Windows Firewall”, and tick it.")
        )
    if not (found := networks()):
        return msg("This computer is on no network, so no phone or tablet can reach it.")
    findings = [msg("Other devices reach it at {address}.", address=found[0].address)]
    if found[1:]:
        findings.append(msg("It also has {addresses}.", addresses=[each.address for each in found[1:]]))
    if any(each.is_virtual and each.is_default for each in found):
        findings.append(msg("A VPN seems to be on, and may shut out the home network."))
    if _has_ufw():
        findings.append(msg("The firewall ufw is on, and must allow both ports."))
    findings.append(msg("If a phone cannot, look for a firewall, a guest Wi-Fi or a VPN on the phone."))
    return _joined(*findings)


def is_blocked(program: Path, rules: Iterable[str]) -> bool:
    """Whether one of Windows' firewall rules shuts the program out. Declining its question makes one."""
    blocking = {"action=block", "active=true", "dir=in", f"app={program}".lower()}
    return any(blocking <= set(rule.lower().split("|")) for rule in rules)


def _windows_rules() -> list[str]:
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, WINDOWS_RULES) as rules:
            return [str(winreg.EnumValue(rules, place)[1]) for place in range(winreg.QueryInfoKey(rules)[1])]
    return []


def _has_ufw() -> bool:
    with suppress(OSError):
        return b"\nENABLED=yes" in b"\n" + UFW_SETTINGS.read_bytes()
    return False


def _joined(first: Message, *others: Message) -> Message:
    return msg("{problem} {advice}", problem=first, advice=_joined(*others)) if others else first
