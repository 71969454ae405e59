# Sourced by the scripts beside it. Each need_* function gets one thing if it is missing, or says how to.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
tools="$PWD/.tools"
act_version=0.2.87

have() { command -v "$1" >/dev/null; }

give_up() {
  printf '%s\n' "$@" >&2
  exit 3
}

# Installers are noisy, so their output is shown only when they fail.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  printf '%s\n' "$output" >&2
  return 1
}

from_debian() {
  have apt-get || return
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || return
    as_root=(sudo -n "${as_root[@]}")
  fi
  echo "Installing $* with apt-get" >&2
  # One unreachable source fails the update, though the package may come from another.
  quietly "${as_root[@]}" apt-get update || true
  quietly "${as_root[@]}" apt-get install -y --no-install-recommends "$@"
}

# from_conda_forge FOLDER PACKAGE…
from_conda_forge() {
  have micromamba || return
  echo "Installing ${*:2} from conda-forge into .tools/$1" >&2
  rm -rf "${tools:?}/$1"
  quietly micromamba create -y -p "$tools/$1" --override-channels -c conda-forge "${@:2}" || return
  hash -r
}

# use_tool FOLDER CHECK: passes if CHECK does, with the machine's own programs or else with those in .tools/FOLDER.
use_tool() {
  "$2" && return
  [ -d "$tools/$1/bin" ] || return
  export PATH="$tools/$1/bin:$PATH"
  "$2"
}

# conda_tool FOLDER CHECK PACKAGE…
conda_tool() { use_tool "$1" "$2" || { from_conda_forge "$1" "${@:3}" && use_tool "$1" "$2"; }; }

has_node() { have node && [ "$(node -p 'parseInt(process.versions.node)')" -ge 24 ]; }

need_node() {
  conda_tool node has_node nodejs=24 ||
    give_up "Node 24 or newer is needed, and this machine has $(node --version 2>/dev/null || echo none)." \
      'Install it (`nvm install 24`, or from nodejs.org), or install micromamba and run this again.'
}

need_packages() {
  node scripts/check-packages.js && return
  echo 'Installing the npm packages' >&2
  quietly npm ci --include=dev --ignore-scripts --no-audit --no-fund || give_up '`npm ci` failed; its output is above.'
}

has_browser() {
  local name
  for name in chromium chromium-browser google-chrome google-chrome-stable \
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome' '/Applications/Chromium.app/Contents/MacOS/Chromium'; do
    have "$name" && return
  done
}

need_browser() {
  has_browser || from_debian chromium fonts-liberation ||
    give_up 'Chrome or Chromium is needed on PATH.' \
      'Debian: `sudo apt-get install chromium`. Ubuntu: `sudo snap install chromium`. macOS: `brew install --cask google-chrome`.'
}

# Debian keeps the server's programs off PATH.
has_postgres() { compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || have initdb; }

need_postgres() {
  use_tool postgres has_postgres && return
  # Root runs the server as another user, who may be unable to read .tools/. Anyone else is spared a system service.
  if [ "$(id -u)" = 0 ]; then from_debian postgresql && return; fi
  conda_tool postgres has_postgres postgresql || from_debian postgresql ||
    give_up 'The tests need the PostgreSQL server programs (initdb on PATH).' \
      'Debian or Ubuntu: `sudo apt-get install postgresql`. macOS: `brew install postgresql`.'
}

# Debian keeps the server in /usr/sbin, which may be off PATH.
has_mysql() { have mariadbd || have mysqld || [ -x /usr/sbin/mariadbd ]; }

# The core package is the server alone, with no system service.
need_mysql() {
  use_tool mysql has_mysql || from_debian mariadb-server-core || conda_tool mysql has_mysql mysql-server ||
    give_up 'The tests need a MariaDB or MySQL server (mariadbd or mysqld on PATH).' \
      'Debian or Ubuntu: `sudo apt-get install mariadb-server-core`. macOS: `brew install mariadb`.'
}

has_mailpit() { have mailpit; }

need_mailpit() {
  conda_tool mailpit has_mailpit mailpit ||
    give_up 'The tests need Mailpit on PATH.' \
      'Get it from https://github.com/axllent/mailpit/releases, or install micromamba and run this again.'
}

has_act() { have act && [[ "$(act --version)" == *" $act_version" ]]; }

need_act() {
  conda_tool act has_act "act=$act_version" ||
    give_up "The tests need act $act_version on PATH." \
      "Get it from https://github.com/nektos/act/releases/tag/v$act_version, or install micromamba and run this again."
}

# A real app with a known bug, and the release that mends it.
need_gitea() {
  local version
  for version in 1.25.4 1.25.5; do
    [ -x "$tools/gitea-$version/bin/gitea" ] || from_conda_forge "gitea-$version" "gitea=$version" ||
      give_up "The tests need Gitea $version as .tools/gitea-$version/bin/gitea." \
        'Put it there from https://github.com/go-gitea/gitea/releases, or install micromamba and run this again.'
  done
}

has_pytest() { [ -x "$tools/python/bin/pytest" ] && [ -x "$tools/python/bin/coverage" ]; }

# For the recipes of docs/coverage.md. They stay off PATH, so that no other test finds them.
need_other_runtimes() {
  has_pytest || from_conda_forge python python=3.13 pytest coverage ||
    give_up 'The tests need pytest and coverage.py in .tools/python/bin.' \
      'Run `python3 -m venv .tools/python && .tools/python/bin/pip install pytest coverage`, or install micromamba.'
  have go || [ -x "$tools/go/bin/go" ] || from_conda_forge go go-nocgo ||
    give_up 'The tests need Go.' 'Get it from https://go.dev/dl, or install micromamba and run this again.'
}

# need_packages_in FOLDER: for what only some tests use, and is too heavy for the root package.json.
need_packages_in() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
  echo "Installing the npm packages of $1" >&2
  quietly npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund --prefer-offline ||
    give_up "\`npm ci\` failed in $1; its output is above."
  cp "$1/package-lock.json" "$1/node_modules/.installed"
}

has_workflow_linters() { have actionlint && have zizmor; }

need_workflow_linters() {
  conda_tool linters has_workflow_linters actionlint=1.7.12 zizmor=1.23.1 ||
    give_up 'actionlint and zizmor are needed on PATH.' 'macOS: `brew install actionlint zizmor`. Or install micromamba and run this again.'
}

need_program() {
  have "$1" || from_debian "$1" ||
    give_up "The tests need $1 on PATH." "Debian or Ubuntu: \`sudo apt-get install $1\`. macOS: \`brew install $1\`."
}

# conda-forge's Node is built without its start-up snapshot, and takes twice as long to start unless it is given one.
use_node_snapshot() {
  [ "$(node -p process.config.variables.node_use_node_snapshot)" = false ] || return 0
  local folder="$PWD/node_modules/.cache"
  mkdir -p "$folder"
  node --snapshot-blob "$folder/node.blob" --build-snapshot node:generate_default_snapshot
  # Helper threads only cost time on a busy machine. NODE_OPTIONS cannot hold this flag, which needs a snapshot of its own.
  export TEST_NODE_FLAG=--single-threaded TEST_NODE_SNAPSHOT="$folder/single-threaded.blob"
  node "$TEST_NODE_FLAG" --snapshot-blob "$TEST_NODE_SNAPSHOT" --build-snapshot node:generate_default_snapshot
  export NODE_OPTIONS="--snapshot-blob=\"$folder/node.blob\" ${NODE_OPTIONS:-}"
}

set_up_demo() {
  need_node
  need_packages
  need_browser
}

# None of these changes PATH, so they can be installed in the background.
need_test_subjects() {
  need_packages_in test/runtime/device/tools
  need_packages_in test/runtime/widgets
  need_packages_in test/flows/suites/runners
  need_gitea
  need_other_runtimes
}

set_up_tests() {
  need_node
  need_test_subjects &
  local subjects=$!
  set_up_demo
  need_program git
  need_program curl
  need_postgres
  need_mysql
  wait "$subjects"
  need_mailpit
  need_act
}
