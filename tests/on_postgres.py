"""`python -m tests.on_postgres ARGS` runs pytest on a throwaway PostgreSQL server."""

import os
import subprocess
import sys

from tests.services import Postgres, postgres_programs

if __name__ == "__main__":
    if not postgres_programs():
        sys.exit("PostgreSQL is not installed.")
    with Postgres(fsync=False) as postgres:
        env = {"DATABASE_URL": postgres.new_database(), "SEVENS_TEST_POSTGRES": postgres.url()}
        command = [sys.executable, "-m", "pytest", *sys.argv[1:]]
        sys.exit(subprocess.run(command, env=os.environ | env).returncode)
