#!/usr/bin/env bash
# Writes the C++ file that builds the SQL into the server.
# Usage: embed_sql.sh OUTPUT CITUS_SQL MIGRATION...
set -euo pipefail
output=$1 citus=$2
shift 2
literal() { printf 'R"sql(%s)sql"' "$(cat "$1")"; }
{
  echo '#include "storage/postgres/embedded_sql.h"'
  echo "const char* entitled::storage::CitusSql() { return $(literal "$citus"); }"
  echo 'std::vector<const char*> entitled::storage::Migrations() { return {'
  for migration in "$@"; do echo "$(literal "$migration"),"; done
  echo '}; }'
} >"$output"
