#!/usr/bin/env bash
set -euo pipefail

usage() {
  cat <<'END'
Usage: sudo deploy/install.sh [OPTION]

Installs Dice Companion as a service, or upgrades it and keeps the games.

  --hotspot [COUNTRY]  also offer a Wi-Fi of the Pi's own wherever it finds no other.
                       COUNTRY, such as SE, is needed if the Pi has no Wi-Fi country yet
  --no-hotspot         stop offering it
  --uninstall          remove Dice Companion, but keep the games
END
}

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
NAME=dice-companion
PROGRAMS=/opt/$NAME
DATA=/var/lib/$NAME
COMMAND=/usr/local/bin/$NAME
UNIT_FOLDER=/etc/systemd/system
UNITS=("$NAME.service" "$NAME-power.path" "$NAME-power.service")
REJOIN=$NAME-rejoin.service
ANNOUNCEMENT=/etc/avahi/services/$NAME.service
HOTSPOT_PROFILE=/etc/NetworkManager/system-connections/$NAME.nmconnection
HOTSPOT_SETTINGS=/etc/$NAME-hotspot
HOTSPOT_NAME="Dice Companion"
KERNEL_OPTIONS=/boot/firmware/cmdline.txt

step() { printf '\n== %s\n' "$*"; }

fail() {
  printf '%s\n' "$*" >&2
  exit 1
}

check_machine() {
  ((EUID == 0)) || fail "This needs root. Run: sudo $0 $*"
  [[ -d /run/systemd/system ]] || fail "This needs a system that runs systemd, such as Raspberry Pi OS."
  [[ $(getconf LONG_BIT) == 64 ]] || fail "This needs the 64-bit Raspberry Pi OS, Bookworm or later."
}

apt_install() {
  apt-get update -qq || echo "Could not refresh the package lists. Trying those at hand."
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" ||
    fail "Could not install $*. Is the Pi on the internet?"
}

add_user() {
  id "$NAME" &>/dev/null ||
    useradd --system --user-group --groups video --home-dir "$DATA" --shell /usr/sbin/nologin "$NAME"
}

# Beside the release that is running, which a failure therefore leaves alone.
build() {
  local release=$1
  tar -C "$SOURCE" --exclude='./.*' --exclude=__pycache__ -c . | tar -C "$release" --no-same-owner -x &&
    chmod -R u=rwX,go=rX "$release" &&
    /usr/bin/python3 "$release/run" --version &&
    /usr/bin/python3 -m compileall -q "$release/companion" &&
    "$release/.venv/bin/$NAME" serve --help >/dev/null
}

install_program() {
  local release
  mkdir -p "$PROGRAMS"
  release=$(mktemp -d "$PROGRAMS/release-XXXXXX")
  if ! build "$release"; then
    rm -rf "$release"
    fail "The installation failed, for the reason above. An earlier one is left as it was."
  fi
  sync
  ln -sfn "$release" "$PROGRAMS/current"
}

remove_old_releases() {
  find "$PROGRAMS" -maxdepth 1 -name 'release-*' ! -path "$(readlink "$PROGRAMS/current")" -exec rm -rf {} +
}

install_service() {
  install -D -m 755 "$SOURCE/deploy/$NAME" "$COMMAND"
  install -D -m 644 "$SOURCE/deploy/avahi.xml" "$ANNOUNCEMENT"
  install -m 644 -t "$UNIT_FOLDER" "${UNITS[@]/#/$SOURCE/deploy/}"
  systemctl daemon-reload
  systemctl enable --quiet --now avahi-daemon || echo "The .local name will not work: avahi did not start."
  systemctl enable --quiet "$NAME"
  if [[ -e $HOTSPOT_PROFILE ]]; then install_rejoining; fi
}

# A Pi's kernel ignores the service's memory limit unless it is asked not to. The options must stay one line.
count_memory() {
  if [[ -f $KERNEL_OPTIONS ]] && ! grep -q 'cgroup_enable=memory' "$KERNEL_OPTIONS"; then
    sed -i '1s/[[:space:]]*$/ cgroup_enable=memory/' "$KERNEL_OPTIONS"
    sync
    echo "The service's memory limit holds from the next boot."
  fi
}

install_rejoining() {
  install -m 644 -t "$UNIT_FOLDER" "$SOURCE/deploy/$REJOIN"
  systemctl enable --quiet "$REJOIN"
  systemctl restart "$REJOIN"
}

# systemctl waits until the server says that it is listening.
start_service() {
  systemctl restart "$NAME" &&
    curl --silent --fail --output /dev/null --noproxy '*' --max-time 60 http://127.0.0.1:8000/api/table
}

add_hotspot() {
  command -v nmcli >/dev/null || fail "The hotspot needs NetworkManager, which Raspberry Pi OS comes with."
  apt_install dnsmasq-base iw
  settle_country "${1-}"
  [[ -e $HOTSPOT_PROFILE && -e $HOTSPOT_SETTINGS ]] || make_hotspot
  tune_hotspot
}

keep_hotspot() {
  [[ -e $HOTSPOT_PROFILE ]] || return 0
  apt_install iw
  tune_hotspot
}

# Raspberry Pi OS keeps the radio off until it knows whose rules to follow. That is not ours to guess.
settle_country() {
  if [[ $1 ]]; then
    raspi-config nonint do_wifi_country "${1^^}" || fail "raspi-config could not set the Wi-Fi country to $1."
  elif [[ ! $(iw reg get) =~ country\ [A-Z]{2}: ]]; then
    fail "The hotspot needs a Wi-Fi country. Give yours, as in: sudo $0 --hotspot SE"
  fi
}

# The lowest priority makes NetworkManager choose any known Wi-Fi first.
make_hotspot() {
  local password profile
  password=$(/usr/bin/python3 -c 'import secrets; print(secrets.token_hex(6))')
  profile=$(
    nmcli --offline connection add type wifi con-name "$NAME" ssid "$HOTSPOT_NAME" \
      connection.autoconnect-priority -999 wifi.mode ap wifi.band bg \
      ipv4.method shared ipv4.addresses 10.42.0.1/24 ipv6.method disabled \
      wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.psk "$password"
  )
  write_secret "$HOTSPOT_PROFILE" "$profile"
  write_secret "$HOTSPOT_SETTINGS" \
    "DICE_COMPANION_HOTSPOT_NAME=\"$HOTSPOT_NAME\"" "DICE_COMPANION_HOTSPOT_PASSWORD=$password"
}

# Also for a hotspot made by an earlier release. The Pi's chip cannot protect management frames as an
# access point, and channel 6 is allowed in every country.
tune_hotspot() {
  local profile
  profile=$(nmcli --offline connection modify wifi-sec.pmf disable wifi.channel 6 <"$HOTSPOT_PROFILE")
  write_secret "$HOTSPOT_PROFILE" "$profile"
  nmcli connection reload
}

write_secret() { (umask 077 && printf '%s\n' "${@:2}" >"$1"); }

remove_hotspot() {
  [[ -e $HOTSPOT_PROFILE || -e $HOTSPOT_SETTINGS ]] || return 0
  systemctl disable --quiet --now "$REJOIN" 2>/dev/null || true
  rm -f "$HOTSPOT_PROFILE" "$HOTSPOT_SETTINGS" "$UNIT_FOLDER/$REJOIN"
  nmcli connection reload || true
}

invite() {
  "$COMMAND" doctor || true
  echo
  "$COMMAND" pair
  if [[ -e $HOTSPOT_SETTINGS ]]; then
    echo "Away from home, join the Wi-Fi \"$HOTSPOT_NAME\" and open http://10.42.0.1:8000"
    sed -n 's/.*PASSWORD=/Its password is /p' "$HOTSPOT_SETTINGS"
  fi
}

# The arguments say what to do about the hotspot.
install_all() {
  step "Installing the system's packages"
  apt_install avahi-daemon curl python3-venv
  "$@"
  add_user
  step "Installing Dice Companion in $PROGRAMS"
  install_program
  step "Starting the service"
  install_service
  count_memory
  start_service || fail "The service did not start. To see why, run: journalctl -u $NAME"
  remove_old_releases
  invite
}

uninstall() {
  systemctl disable --quiet "$NAME" 2>/dev/null || true
  systemctl stop "${UNITS[@]}" 2>/dev/null || true
  rm -rf "$PROGRAMS" "$COMMAND" "$ANNOUNCEMENT" "${UNITS[@]/#/$UNIT_FOLDER/}"
  remove_hotspot
  systemctl daemon-reload
  if id "$NAME" &>/dev/null; then userdel "$NAME"; fi
  # Or the next user to be given that number would own the games.
  if [[ -d $DATA ]]; then chown -R root: "$DATA"; fi
  echo "Dice Companion is removed. The games are kept in $DATA; to delete them, run: sudo rm -r $DATA"
}

main() {
  local action
  case "$*" in
    "") action=(install_all keep_hotspot) ;;
    --hotspot | --hotspot\ [A-Za-z][A-Za-z]) action=(install_all add_hotspot "${2-}") ;;
    --no-hotspot) action=(install_all remove_hotspot) ;;
    --uninstall) action=(uninstall) ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && exit 2 ;;
  esac
  check_machine "$@"
  umask 022
  "${action[@]}"
}

[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
