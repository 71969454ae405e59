#!/bin/sh
# Runs the Gitea that is installed under $GITEA_PREFIX, with one administrator and no outside connections.
set -eu
cd "$DATA"
cat > gitea.ini <<INI
WORK_PATH = $DATA
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $PORT
ROOT_URL = http://127.0.0.1:$PORT/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = $DATA/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
${MORE_SETTINGS:-}
INI
export HOME="$DATA" PATH="$GITEA_PREFIX/bin:$PATH"
gitea -c "$DATA/gitea.ini" migrate
gitea -c "$DATA/gitea.ini" admin user create --admin --must-change-password=false \
  --username keeper --password throwaway-Keeper-7 --email keeper@example.test
exec gitea -c "$DATA/gitea.ini" web
