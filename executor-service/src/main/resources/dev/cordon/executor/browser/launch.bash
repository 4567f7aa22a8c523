#!/bin/bash
# What a command runs whose text is cordon-browser: a headless Chromium that uses the run's proxy.
# It needs nothing but Bash and mkdir of the image.
set -eu

port=9223
profile=/tmp/.cordon/browser
authorities=/tmp/.cordon/ca-added.pem

for name in chromium chromium-browser google-chrome google-chrome-stable ''; do
  program=$(type -P "$name") && break
done
if [[ -z $program ]]; then
  echo "cordon: the sandbox has no chromium, chromium-browser or google-chrome on its PATH;" \
    "install Chromium on the node, or name an image that has it" >&2
  exit 127
fi
if (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null; then
  echo "cordon: something listens on port $port already, which the browser needs" >&2
  exit 1
fi

# The sandbox's authority and the node's added ones, as JSON strings of base64.
trusted=
if [[ -r $authorities ]]; then
  while read -r line; do
    case $line in
      -----BEGIN*) trusted+=${trusted:+,}\" ;;
      -----END*) trusted+=\" ;;
      *) trusted+=$line ;;
    esac
  done <"$authorities"
fi

mkdir -p "$profile/Default"
printf '%s' '{
  "certificates": {"ca_certificates": ['"$trusted"']},
  "alternate_error_pages": {"enabled": false},
  "autofill": {"profile_enabled": false, "credit_card_enabled": false},
  "browser": {"enable_spellchecking": false},
  "credentials_enable_service": false,
  "net": {"network_prediction_options": 2},
  "profile": {"password_manager_leak_detection": false},
  "safebrowsing": {"enabled": false},
  "search": {"suggest_enabled": false},
  "signin": {"allowed": false, "allowed_on_next_startup": false},
  "spellcheck": {"dictionaries": [], "dictionary": ""},
  "translate": {"enabled": false}
}' >"$profile/Default/Preferences"

# Chromium refuses this port before it connects, so a service that has no switch is sent there.
nowhere=http://127.0.0.1:1
features=(
  AimEnabled AimServerEligibilityEnabled AutofillServerCommunication HttpsUpgrades
  HttpsFirstBalancedModeAutoEnable MediaRouter NetworkTimeServiceQuerying OptimizationHints
  PreconnectToSearch Translate WebUIOmniboxAimPopup WebUIOmniboxPopup
)
options=(
  --headless --window-size="1280,887" --user-data-dir="$profile" --remote-debugging-port="$port"
  # Its own sandbox needs user namespaces, which Cordon's refuses.
  --no-sandbox --disable-gpu --disable-dev-shm-usage --disable-smooth-scrolling --log-level=3
  --proxy-server=http://127.0.0.1:3128 --disable-quic
  # Left to itself it would also go direct to link-local addresses, which would not be recorded.
  --proxy-bypass-list="<-loopback>;localhost;*.localhost;127.0.0.0/8;[::1];0.0.0.0;$HOSTNAME"
  --no-first-run --no-default-browser-check --password-store=basic --no-pings
  --disable-background-networking --disable-component-update --disable-sync --disable-breakpad
  --disable-default-apps --disable-extensions --disable-component-extensions-with-background-pages
  --disable-client-side-phishing-detection --disable-domain-reliability --disable-field-trial-config
  --disable-features="$(IFS=,; echo "${features[*]}")"
  --gaia-url="$nowhere" --gcm-checkin-url="$nowhere" --component-updater="url-source=$nowhere"
)

# With these the profile, the caches and the crash reports stay out of the home, and so of snapshots.
export XDG_CONFIG_HOME=$profile/config XDG_CACHE_HOME=$profile/cache XDG_DATA_HOME=$profile/data
exec "$program" "${options[@]}" about:blank
